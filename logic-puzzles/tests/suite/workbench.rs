//! The commands about formulas, as their users meet them.

use serde_json::json;

use crate::program::logic;

#[test]
fn a_formula_may_start_with_a_minus_and_options_may_follow() {
    let table = logic(&["table", "-p10", "-p2", "--json"], "").json();
    assert_eq!(table["columns"], json!(["p2", "p10", "~p10", "~p2"]));
    assert_eq!(table["rows"][1], json!([true, false, true, false]));
    assert_eq!(logic(&["valid", "--p -> p", "--json"], "").json()["valid"], true);
    assert_eq!(logic(&["table", "p", "--jsno"], "").status, 2);
    assert_eq!(logic(&["equiv", "-", "-"], "p").status, 2);
}

#[test]
fn entailment_names_lines_or_gives_a_countermodel_over_all_atoms() {
    let entails = |kb, goal| logic(&["entails", "-", goal, "--json"], kb).json();
    assert_eq!(entails("# rules\np -> q\nr\n\np", "q")["premises"], json!([2, 5]));
    assert_eq!(entails("p", "q")["countermodel"], json!({"p": true, "q": false}));
    assert_eq!(entails("p\nq\n~p", "q")["consistent"], false);
}

#[test]
fn what_would_explode_is_refused_with_the_alternative() {
    let pairs = (0..40).map(|i| format!("a{i} & b{i}")).collect::<Vec<_>>().join(" | ");
    for (command, advice) in [("table", "logic valid"), ("cnf", "tseitin"), ("models", "--limit")] {
        let run = logic(&[command, &pairs], "");
        assert!(run.status == 3 && run.out.is_empty() && run.err.contains(advice), "{}", run.err);
    }
}

#[test]
fn dimacs_keeps_atoms_that_drop_out() {
    let run = logic(&["cnf", "--dimacs", "(p -> p) & ~q"], "");
    assert_eq!(run.out, "c 1 p\nc 2 q\np cnf 2 1\n-2 0\n");
}

#[test]
fn the_repl_outlives_errors() {
    let lines =
        "tell p -> q\ntell p &\nfly\nload no.kb\nTELL p\nask q\nretract 9\nretract p\nask q";
    let run = logic(&["repl"], lines);
    assert_eq!((run.status, run.err.matches("error:").count()), (0, 4), "{}", run.err);
    assert!(run.out.contains("Yes: q follows.\nRetracted 2. p\nUnknown"), "{}", run.out);
}
