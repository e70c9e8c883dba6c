//! The commands, called as a front end calls them.

use casefile_planning::{CommandError, Engine, Illustrated, Source, coins, hanoi, sokoban, tiles};
use serde_json::to_value;

#[test]
fn one_reply_gives_the_json_the_text_and_the_pictures() {
    let request = sokoban::command::Request::new(Source::new("level", "7#|#@-$-.#|7#"));
    let reply = sokoban::command::solve(&request, &Engine::default()).unwrap();
    assert_eq!(to_value(&reply).unwrap()["moves"], "rRR");
    assert_eq!(
        reply.to_string(),
        "Solved in 2 pushes, proved the fewest, with 3 moves.\nrRR\nMethod: a search over pushes.\n"
    );
    let pictures: Vec<String> = reply.pictures().collect();
    let captions: Vec<&str> =
        pictures.iter().filter_map(|picture| picture.lines().next()).collect();
    assert_eq!(captions, ["start", "1. rR", "2. R"]);
}

#[test]
fn a_fault_has_its_place_and_a_limit_is_no_answer() {
    let engine = Engine::default();
    let request = tiles::command::Request::new(Source::new("mine", "1 2\n3 what"));
    let Err(CommandError::Input(fault)) = tiles::command::solve(&request, &engine) else {
        panic!()
    };
    assert_eq!(fault.place(), "mine, line 2, column 3: ");

    let mut request = hanoi::command::Request::default();
    request.disks = Some(3);
    request.max_steps = 6;
    let Err(CommandError::Limit(cause)) = hanoi::command::solve(&request, &engine) else {
        panic!()
    };
    assert!(cause.message().ends_with("at least 7 moves"), "{cause}");
}

#[test]
fn a_play_with_the_coins_names_each_odd_coin() {
    let reply = coins::command::solve(&coins::Puzzle::new(12, 3), &Engine::default()).unwrap();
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
