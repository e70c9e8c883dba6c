//! Saved and typed games, and decks. A game that is read is saved whole.
#![no_main]

use casefile_clue::{Deck, Game};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = casefile_io::decode(bytes) else { return };
    let _ = text.parse::<Deck>();
    if let Ok(game) = text.parse::<Game>() {
        assert_eq!(game.to_json().parse::<Game>().as_ref(), Ok(&game));
        game.events().for_each(|(_, event)| drop(event.describe(game.setup())));
    }
});
