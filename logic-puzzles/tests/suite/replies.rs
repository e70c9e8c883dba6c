//! The commands for rules, called as a front end calls them, with no program.

use logic_programs::commands::{asp, example, gdl};
use logic_puzzles::{Engine, Source};
use serde_json::{json, to_value};

#[test]
fn a_program_warns_at_its_place_and_can_be_written_twice() {
    let sources = vec![Source::new("one", "a."), Source::new("two", "\nb :- typo.")];
    let reply = asp::run(&asp::Request::new(sources), &Engine::default()).unwrap();
    assert!(reply.warnings()[0].place().starts_with("two, line 2,"));
    assert_eq!(to_value(&reply).unwrap()["answers"], json!([{"atoms": ["a"], "costs": []}]));
    let mut text = Vec::new();
    reply.write_text(&mut text).unwrap();
    assert!(text.starts_with(b"Answer: 1\na\nSATISFIABLE"));
    assert_eq!(reply.summary().models, 1);
}

#[test]
fn a_game_is_played_line_by_line() {
    let nim = Source::new("nim", example::show(Some("nim")).unwrap().to_string());
    let request = gdl::Request::new(nim, gdl::Question::Model);
    let prepared = gdl::read(request, &Engine::default()).unwrap();
    let gdl::Reply::Model(machine) = prepared.reply().unwrap() else { panic!() };
    let mut play = machine.play(None).unwrap();
    let opening = play.take_text();
    play.enter(Some("take 1"));
    assert!(play.take_text().starts_with("second plays take(3).\n"));
    play.enter(Some("undo"));
    assert_eq!(opening.split_once('\n').unwrap().1, play.take_text());
    play.enter(Some("quit"));
    assert!(play.is_over());
}
