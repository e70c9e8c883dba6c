//! Truth trees.

use logic_puzzles::{Engine, Source, course};
use serde_json::{Value, json};

use crate::arguments::{request, samples};

fn check(argument: &str, tree: &str) -> Value {
    json!(
        course::trees::check_tree(
            &request(argument),
            &Source::new("tree", tree),
            &Engine::default()
        )
        .unwrap()
    )
}

#[test]
fn a_tree_closes_exactly_if_the_argument_is_valid() {
    for sample in samples().take(300) {
        let tree = json!(course::trees::tree(&request(&sample.text), &Engine::default()).unwrap());
        assert_eq!(tree["closed"], sample.is_valid, "{}", sample.text);
        let text = tree["text"].as_str().unwrap();
        let forged = if sample.is_valid {
            text.replacen("closed", "open", 1)
        } else {
            text.replace("open", "closed")
        };
        assert_eq!(check(&sample.text, &forged)["correct"], false, "{forged}");
    }
}

#[test]
fn a_tree_needs_no_numbers_and_may_stop_at_an_open_branch() {
    assert_eq!(check("A -> B, ~B |- ~A", "A → B ✓\n¬B\nA\n+ B\n  x\n+ ¬A\n  ×")["closed"], true);
    assert_eq!(check("A | B, C", "A | B\nC\n+ A\n  open\n+ B")["closed"], false);
    assert_eq!(check("x, open |- x", "x\nopen\n~x\n*")["closed"], true);
}

#[test]
fn each_kind_of_fault_is_named() {
    for (tree, line, why) in [
        ("A | B\n~B\nA", json!(3), "starts from ~A"),
        ("A | B\n~B\n~A\nB\nx", json!(4), "splits into"),
        ("A | B\n+ A\n+ ~B", json!(2), "and not these branches"),
        ("A | B\n~A\n+ A\n  x", json!(3), "exactly two"),
        ("A | B\n~A\n+ A\n  x\n+ B\n  x", json!(6), "not closed"),
        ("A | B\n~A\n+ A\n  x\n+ B\n  open", json!(6), "lacks ~B"),
        ("A | B\n~A\n~B\nopen", json!(4), "not been taken apart"),
        ("A | B\n~A\n+ A\n  x\n+ B", Value::Null, "not finished"),
    ] {
        let verdict = check("A | B, ~B |- A", tree);
        assert!(
            verdict["line"] == line && verdict["reason"].as_str().unwrap().contains(why),
            "{tree}\n{verdict}"
        );
    }
}
