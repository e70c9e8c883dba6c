//! The commands for puzzles and rules, called as a front end calls them, with no program.

use logic_programs::commands::{asp, example, gdl};
use logic_puzzles::liars::command as liars;
use logic_puzzles::planning::coins::Puzzle;
use logic_puzzles::planning::commands::{coins, hanoi, sokoban, tiles};
use logic_puzzles::render::planning::Illustrated;
use logic_puzzles::{CommandError, Engine, Source};
use serde_json::{json, to_value};

#[test]
fn one_reply_gives_the_json_the_text_and_the_pictures() {
    let request = sokoban::Request::new(Source::new("level", "7#|#@-$-.#|7#"));
    let reply = sokoban::solve(&request, &Engine::default()).unwrap();
    assert_eq!(to_value(&reply).unwrap()["moves"], "rRR");
    assert_eq!(
        reply.to_string(),
        "Solved in 2 pushes, proved the fewest, with 3 moves.\nrRR\nMethod: a search over pushes.\n"
    );
    let pictures: Vec<String> = reply.pictures().collect();
    let captions: Vec<&str> = pictures.iter().filter_map(|it| it.lines().next()).collect();
    assert_eq!(captions, ["start", "1. rR", "2. R"]);
}

#[test]
fn a_fault_has_its_place_and_a_limit_is_no_answer() {
    let engine = Engine::default();
    let request = tiles::Request::new(Source::new("mine", "1 2\n3 what"));
    let Err(CommandError::Input(fault)) = tiles::solve(&request, &engine) else { panic!() };
    assert_eq!(fault.place(), "mine, line 2, column 3: ");

    let mut request = hanoi::Request::default();
    request.disks = Some(3);
    request.max_steps = 6;
    let Err(CommandError::Limit(cause)) = hanoi::solve(&request, &engine) else { panic!() };
    assert!(cause.message().ends_with("at least 7 moves"), "{cause}");
}

#[test]
fn a_play_with_the_coins_names_each_odd_coin() {
    let reply = coins::solve(&Puzzle::new(12, 3), &Engine::default()).unwrap();
    let scheme = to_value(&reply).unwrap();
    let cases = scheme["outcomes"].as_array().unwrap();
    assert_eq!(cases.len(), 24);
    for case in cases {
        let mut play = reply.play().unwrap();
        play.enter(Some("sideways")).unwrap();
        for pan in case["down"].as_array().unwrap() {
            assert!(!play.is_over());
            play.enter(pan.as_str()).unwrap();
        }
        let verdict = format!("Coin {} is {}.\n", case["coin"], case["fault"].as_str().unwrap());
        assert!(play.is_over() && play.take_text().ends_with(&verdict));
    }
}

#[test]
fn a_liar_puzzle_is_solved() {
    let puzzle = Source::new("puzzle", r#"Ann says, "Bo and I are both knaves.""#);
    let reply = liars::solve(&liars::Request::new(puzzle), &Engine::default()).unwrap();
    assert_eq!(to_value(&reply).unwrap()["solutions"], json!([{"Ann": "knave", "Bo": "knight"}]));
    assert!(reply.to_string().ends_with("  Ann is a knave.\n  Bo is a knight.\n"));
}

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
