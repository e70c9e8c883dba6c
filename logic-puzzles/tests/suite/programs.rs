//! `logic asp` and `logic gdl` as scripts and players meet them.

use crate::program::logic;

#[test]
fn asp_exits_as_clingo_does() {
    let cases: [(&[&str], &str, i32, &str); 7] = [
        (&[], "{ a }.", 10, "Models       : 1+"),
        (&["-n", "0"], "{ a }.", 30, "Models       : 2\n"),
        (&["0"], "{ a; b }.", 30, "Models       : 4\n"),
        (&[], "a :- not a.", 20, "UNSATISFIABLE"),
        (
            &["-c", "n=3"],
            "1 { p(2..n) }. #minimize { X : p(X) }.",
            30,
            "p(2)\nOptimization: 2\nOPTIMUM FOUND",
        ),
        (&[], "a :- ", 65, ""),
        (&["--max-rules", "100"], "p(0). p(X+1) :- p(X).", 1, ""),
    ];
    for (flags, text, status, shown) in cases {
        let run = logic(&[&["asp", "-"], flags].concat(), text);
        assert!(
            run.status == status && run.out.contains(shown),
            "{text}: {} {}{}",
            run.status,
            run.out,
            run.err
        );
    }
}

#[test]
fn a_slip_in_nim_is_punished_and_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nim.gdl");
    std::fs::write(&path, logic(&["example", "nim"], "").out).unwrap();
    let run = logic(
        &["gdl", "play", path.to_str().unwrap()],
        "4\nundo\nfly\nTake 1\n(take 1)\ntake(1)\n",
    );
    assert!(
        run.out.contains("second plays take(3)") && run.out.ends_with("first 0, second 100.\n"),
        "{}",
        run.out
    );
}

#[test]
fn a_game_with_too_many_states_is_won_by_sat() {
    let game = logic(&["example", "switches"], "").out;
    let found = logic(&["gdl", "win", "-", "--json", "--max-states", "1000"], &game).json();
    assert_eq!(
        (found["method"].as_str(), found["wins"][0].as_array().map(Vec::len)),
        (Some("sat"), Some(8))
    );
    assert_eq!(logic(&["gdl", "count", "-", "--max-states", "1000"], &game).status, 3);
}
