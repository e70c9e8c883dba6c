//! Game descriptions, with the last line also tried as a move and as a question.
#![no_main]

mod limits;

use libfuzzer_sys::fuzz_target;
use logic_programs::gdl::Game;
use sat_core::Backend;

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = casefile_io::decode(bytes) else { return };
    let limits = limits::small();
    let (rules, last) = text.trim_end().rsplit_once('\n').unwrap_or((&text, ""));
    let Ok(game) = Game::parse(rules, &limits) else { return };
    let mut knowledge = game.knowledge();
    let _ = (knowledge.play(last), knowledge.ask(last));
    let _ = game.wins_by_sat(Backend::Cdcl.solver(), 3).map(|mut wins| wins.next());
    if let Ok(model) = game.explore() {
        let _ = (model.counts(), model.checks(), model.wins().map(|mut wins| wins.next()));
        game.roles().for_each(|(role, _)| drop(model.strategy(role)));
    }
});
