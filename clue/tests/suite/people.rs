//! Games with real people: names as they are said, turns half heard, slips and tells.

use casefile_clue::report::{Question, answer, answer_with_hunches};
use casefile_clue::session::Action;
use casefile_clue::session::view::Panel;
use casefile_clue::{Advice, CardSet, Effort, Engine, Event, Game, Odds, Place, Session};
use serde_json::{Value, json};

use crate::session::FrontEnd;
use crate::support::{all_deals, fits, held, random_game, small_setup, table_of};

const TABLE: &str = "players Ida, Jon and Kai\nme Ida\nhand green white rope pipe hall study\n";

fn game(text: &str) -> Game {
    text.parse().unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn saved(text: &str) -> Value {
    serde_json::from_str(&game(text).to_json()).unwrap()
}

fn ask(game: &Game, question: Question) -> Value {
    serde_json::to_value(answer(game, &question, &Engine::default()).unwrap()).unwrap()
}

fn hunches(game: &Game) -> Value {
    let reply = answer_with_hunches(game, &Question::Notepad, &Engine::default());
    serde_json::to_value(reply.unwrap()).unwrap()
}

#[test]
fn names_are_read_as_they_are_said() {
    let german = "category Täter: Frau Weiß, Herr Grün and Oberst Gelb\ncategory Räume: Küche, Saal\nplayers Ida 2, Jon 1\n";
    let chef = "edition 2023\nplayers Ida, Jon, Kai\n";
    let master = "edition master\nplayers Ida, Jon, Kai\n";
    let namesakes = "players White, Nora, Kai\nme Kai\n";
    for (table, said, meant) in [
        (TABLE, "Jon: Mrs Peacock, the library, knife; Kai", "Jon: peacock knife library; Kai"),
        (TABLE, "Jon: mr. green revolver hall; Ida", "Jon: green revolver hall; Ida"),
        (german, "Ida: weiss kuche; Jon", "Ida: Frau Weiß, Küche; Jon"),
        (chef, "Ida: chef white, rope, hall; Jon", "Ida: white rope hall; Jon"),
        (chef, "Ida: Solicitor Peacock, rope, hall; Jon", "Ida: peacock rope hall; Jon"),
        (TABLE, "Kai: plum rope hall; no", "Kai: plum rope hall; nobody"),
        (namesakes, "Kai: plum rope hall; no one", "Kai: plum rope hall; nobody"),
        (master, "Ida: M. Brunette, Rope, Studio; Jon", "Ida: brunette rope studio; Jon"),
        (master, "Ida: Mme. Rose, Rope, Studio; Jon", "Ida: rose rope studio; Jon"),
    ] {
        assert_eq!(game(&format!("{table}{said}")), game(&format!("{table}{meant}")), "{said}");
    }
    let turn = &saved(&format!("{namesakes}Kai: white rope hall; Nora shows: white"))["events"][0];
    assert_eq!(turn["showed"], json!([{"player": "Nora", "card": "white"}]));
    assert_eq!(game(TABLE).setup().players().len(), 3);
}

#[test]
fn only_a_game_that_needs_it_is_saved_as_version_2() {
    assert_eq!(saved(&format!("{TABLE}Jon: plum rope hall; missed\nKai has knife"))["version"], 1);
    for line in [
        "Jon: plum knife lounge; someone shows",
        "Jon: plum ? lounge; Kai shows",
        "Jon accuses ? ? ?; wrong",
        "Jon skips",
        "case has knife",
        "case lacks knife",
        "Jon has one of plum, knife",
        "Ida is in hall",
        "note Jon: hums when he bluffs",
    ] {
        let text = format!("{TABLE}{line}");
        assert_eq!(saved(&text)["version"], 2, "{line}");
        assert_eq!(game(&game(&text).to_json()), game(&text), "{line}");
    }
}

#[test]
fn a_certainty_rests_on_exactly_the_passes_that_it_needs() {
    let mut needed = 0;
    for seed in 0..240 {
        let setup = small_setup(seed);
        let setup = setup.clone().seen_by(setup.seats().next()).unwrap();
        let (game, deals) = (random_game(&setup, 14, 0.0, seed), all_deals(&setup));
        let odds = Odds::compute(&game, None, &Effort::default()).unwrap();
        let advice = Advice::compute(&game, &odds, CardSet::EMPTY, &Effort::default()).unwrap();
        let Some(case_file) = advice.accuse else { continue };
        let events: Vec<Event> = game.events().map(|(_, event)| event.clone()).collect();
        let mut expected = Vec::new();
        for index in 0..events.len() {
            let Event::Suggest(turn) = &events[index] else { continue };
            for seat in setup.answerers(turn.player).filter(|&seat| Some(seat) != setup.me()) {
                let mut without = events.clone();
                if let Event::Suggest(turn) = &mut without[index] {
                    turn.passed.retain(|&other| other != seat);
                }
                let mut others = deals.iter().filter(|deal| held(deal, Place::Case) != case_file);
                if others.any(|deal| without.iter().all(|event| fits(&setup, deal, event))) {
                    expected.push((index, seat));
                }
            }
        }
        let found: Vec<_> =
            advice.rests_on.iter().map(|it| (it.entry.index(), it.player)).collect();
        assert_eq!(found, expected, "seed {seed}");
        needed += expected.len();
    }
    assert!(needed > 10, "{needed}");
}

#[test]
fn a_clash_starts_with_the_overlooked_card_and_is_mended_there() {
    let text = format!(
        "{TABLE}Ida: plum knife lounge; Kai shows knife\nIda: plum rope hall; Jon shows plum"
    );
    let mut front = FrontEnd::new(Session::new(game(&text)));
    let Panel::Clash(clash) = front.session.view().panel else { panic!("no clash") };
    assert_eq!(clash.suspects[0].slip.as_deref(), Some("Jon may have overlooked Plum"));
    front.act(Action::Mend(clash.suspects[0].entry.number));
    assert!(!front.session.view().status.has_clash);
    let mended = text.replace("; Kai shows knife", "; Jon skipped; Kai shows knife");
    assert_eq!(front.saved, Some(game(&mended)));
}

#[test]
fn hunches_change_no_mark_and_are_never_certain_unless_proved() {
    for seed in 0..30 {
        let setup = if seed < 6 { table_of("classic", 4) } else { small_setup(seed) };
        let game = random_game(&setup, seed as usize % 12 + 4, 0.0, seed);
        let (plain, read) = (ask(&game, Question::Notepad), hunches(&game));
        for (card, places) in read["cards"].as_object().unwrap() {
            for (place, cell) in places.as_object().unwrap() {
                let (hunch, before) =
                    (cell["hunch"].as_f64().unwrap(), &plain["cards"][card][place]);
                assert_eq!((&cell["state"], &cell["p"]), (&before["state"], &before["p"]));
                assert_eq!(
                    (hunch == 0.0, hunch == 1.0),
                    (cell["state"] == "no", cell["state"] == "yes")
                );
            }
        }
    }
}

#[test]
fn one_who_goes_unanswered_and_does_not_accuse_probably_holds_a_card() {
    let round = "Jon: peacock knife library; nobody\nKai skips\nIda skips\n";
    let reply = hunches(&game(&format!("{TABLE}{round}{round}")));
    let named = json!(["peacock", "knife", "library"]);
    assert_eq!(reply["solutions"][0]["cards"], named);
    let held = |card: &str| reply["cards"][card]["Jon"]["hunch"].as_f64().unwrap();
    assert!(held("peacock") + held("knife") + held("library") > 0.95, "{reply}");
}

#[test]
fn a_review_finds_when_the_case_file_became_certain() {
    let open = format!("{TABLE}Ida: plum knife hall; nobody\nJon skips\nKai skips\n");
    assert_eq!(ask(&game(&open), Question::Review)["certain_after"], Value::Null);
    let solved =
        format!("{open}Ida: green rope lounge; nobody\nJon: plum rope hall; Ida shows rope");
    let review = ask(&game(&solved), Question::Review);
    assert_eq!((&review["certain_after"], &review["told_most"]["event"]), (&json!(5), &json!(2)));
}

#[test]
fn advice_keeps_to_the_rooms_near_my_token() {
    let called = game(
        &format!("{TABLE}tokens Ida Plum\nJon: plum knife kitchen; Kai")
            .replace("hand green white rope pipe hall study\n", ""),
    );
    let advice = ask(&called, Question::Advise { rooms: Vec::new() });
    for suggestion in advice["suggestions"].as_array().unwrap() {
        let room = suggestion["cards"][2].as_str().unwrap();
        assert!(["kitchen", "ballroom", "dining", "study"].contains(&room), "{advice}");
    }
    assert_eq!(called.rooms_in_reach().len(), 4);
}
