//! The puzzles' commands, run as a program.

use crate::program::logic;

#[test]
fn coins_playing_names_the_coin_of_the_table() {
    let case = &logic(&["coins", "--json"], "").json()["outcomes"][9];
    let results: String = case["down"]
        .as_array()
        .unwrap()
        .iter()
        .map(|tilt| format!("what?\n{}\n", tilt.as_str().unwrap()))
        .collect();
    let run = logic(&["coins", "--play"], &results);
    assert!(run.status == 0 && run.out.ends_with("Coin 5 is light.\n"), "{}", run.out);
}

#[test]
fn cube_answers_and_a_limit_is_no_answer() {
    let answer = logic(&["cube", "-", "--json"], "R U’\n").json();
    assert_eq!(answer["moves"], serde_json::json!(["U", "R'"]));
    assert_eq!(logic(&["cube", "R U F", "--max-steps", "2"], "").status, 3);
}

#[test]
fn pegs_plays_the_central_game() {
    let answer = logic(&["pegs", "english", "--finish", "D4", "--json"], "").json();
    assert_eq!(answer["jumps"].as_array().unwrap().len(), 31);
    assert_eq!(answer["finish"], "d4");
    assert_eq!(logic(&["pegs", "--finish", "c4", "--json"], "").json()["solvable"], false);
    assert_eq!(logic(&["pegs", "--finish", "a1"], "").status, 2);
}

#[test]
fn sokoban_picks_a_level_and_never_calls_a_limit_a_no() {
    let file = "; Stuck\n#####\n#@.$#\n#####\n\n#######\n#@ $ .#\n#######\nTitle: Hall\n";
    let run = |more: &[&str]| logic(&[&["sokoban", "-", "--json"], more].concat(), file);
    let (first, second) = (run(&[]).json(), run(&["--level", "2"]).json());
    assert!(first["solvable"] == false && first["title"] == "Stuck", "{first}");
    assert!(second["moves"] == "rRR" && second["pushes"] == 2 && second["title"] == "Hall");
    assert_eq!(run(&["--level", "2", "--max-steps", "1"]).status, 3);
    assert!(run(&["--level", "3"]).err.contains("2 levels"));
}

#[test]
fn sokoban_says_which_method_found_it() {
    let method = |more: &[&str]| {
        logic(&[&["sokoban", "-", "--json"], more].concat(), "6#|#@$-.#|6#").json()["method"]
            .clone()
    };
    assert_eq!([method(&[]), method(&["--backend", "cdcl"])], ["search", "sat"]);
}

#[test]
fn tiles_answers_and_a_limit_is_no_answer() {
    let answer = logic(&["tiles", "-", "--json"], "1 2 5\n3 4 8\n6 0 7\n").json();
    assert_eq!(answer["moves"].as_array().unwrap().len(), 5);
    assert_eq!(logic(&["tiles", "0 2 / 1 3", "--json"], "").json()["solvable"], false);
    assert_eq!(logic(&["tiles", "1 2 5 / 3 4 8 / 6 0 7", "--max-steps", "4"], "").status, 3);
}

#[test]
fn tour_answers_in_json_and_refuses_a_start_off_the_board() {
    let answer = logic(&["tour", "--size", "8", "--closed", "--start", "2,3", "--json"], "").json();
    assert_eq!(answer["squares"].as_array().unwrap().len(), 64);
    assert_eq!(answer["squares"][0], serde_json::json!([2, 3]));
    assert_eq!(logic(&["tour", "--size", "4", "--json"], "").json()["possible"], false);
    assert_eq!(logic(&["tour", "--size", "5", "--start", "0,1"], "").status, 2);
}
