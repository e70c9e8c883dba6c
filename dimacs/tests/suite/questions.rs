//! `count`, `models`, `backbone`, `core` and `stats`.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::program::dimacs;

pub fn ask(arguments: &[&str], input: &str) -> Value {
    let run = dimacs(&[arguments, &["-", "--json"]].concat(), input);
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}{}", run.out, run.err))
}

fn lists(value: &Value) -> Vec<Vec<i32>> {
    serde_json::from_value(value.clone()).unwrap()
}

/// By brute force over six variables, in order.
fn models(clauses: &[Vec<i32>]) -> Vec<Vec<i32>> {
    let assignment =
        |bits| (1..=6).map(|v| if bits >> (6 - v) & 1 == 1 { v } else { -v }).collect();
    let is_model = |lits: &Vec<i32>| clauses.iter().all(|c| c.iter().any(|l| lits.contains(l)));
    (0..64).map(assignment).filter(is_model).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn answers_agree_with_brute_force(
        clauses in vec(vec((1..6i32, any::<bool>()).prop_map(|(v, s)| if s { v } else { -v }), 2..4), 0..40),
    ) {
        let line = |c: &Vec<i32>| c.iter().map(|l| format!("{l} ")).collect::<String>() + "0\n";
        let body: String = clauses.iter().map(line).collect();
        let (text, expected) = (format!("p cnf 6 {}\n{body}", clauses.len()), models(&clauses));
        prop_assert_eq!(&ask(&["count"], &text)["count"], &json!(expected.len().to_string()));
        let mut listed = lists(&ask(&["models"], &text)["models"]);
        listed.sort();
        prop_assert_eq!(&listed, &expected);
        if let Some(first) = expected.first() {
            let shared = first.iter().filter(|lit| expected.iter().all(|m| m.contains(lit)));
            let shared = json!(shared.collect::<Vec<_>>());
            prop_assert_eq!(&ask(&["backbone"], &text)["backbone"], &shared);
        } else {
            let answer = ask(&["core"], &text);
            let core = lists(&answer["core"]);
            prop_assert!(models(&core).is_empty());
            for index in 0..core.len() {
                let number = answer["numbers"][index].as_u64().unwrap() as usize;
                prop_assert_eq!(&core[index], &clauses[number - 1]);
                prop_assert!(!models(&[&core[..index], &core[index + 1..]].concat()).is_empty());
            }
        }
    }
}

#[test]
fn sparse_variables_keep_their_numbers() {
    let text = "p cnf 268435456 2\n268435456 7 0\n-7 9 0\n";
    let backbone = ask(&["backbone", "--assume", "-9,500"], text);
    assert_eq!(backbone["backbone"], json!([-7, -9, 500, 268435456]));
    assert_eq!(ask(&["count", "--project", "7-9,8,268435456"], text)["count"], "8");
    let models = ask(&["models", "--project", "8,268435456", "--assume", "-7"], text);
    assert_eq!(models["models"], json!([[-8, 268435456], [8, 268435456]]));
    let core = ask(&["core", "--assume", "-9 3", "--assume", "7"], text);
    assert_eq!((&core["numbers"], &core["assumptions"]), (&json!([2]), &json!([-9, 7])));
    assert_eq!(ask(&["stats"], text)["used_variables"], 3);
    assert!(dimacs(&["count", "-"], text).err.contains("the limit is 10000000 variables"));
}

#[test]
fn a_list_says_whether_it_is_complete() {
    let text = "p cnf 60 1\nc p show 1 2 0\n1 2 0\n";
    assert_eq!(ask(&["models"], text)["complete"], true);
    let cut = ask(&["models", "--limit", "2"], text);
    assert_eq!((lists(&cut["models"]).len(), &cut["complete"]), (2, &json!(false)));
    let run = dimacs(&["models", "-", "--project", "1-60", "--time-limit", "0.2"], text);
    assert!(run.status == 0 && run.err.starts_with("stopped"), "{}", run.err);
    assert_eq!(ask(&["count", "--time-limit", "0"], text)["status"], "UNKNOWN");
}

#[test]
fn what_cannot_be_answered_is_refused_by_name() {
    let plain = "p cnf 2 1\n1 2 0\n";
    for (arguments, text, cause) in [
        (&["models"][..], "p inccnf\n1 0\na 1 0\n", "queries"),
        (&["count", "--project", "3"], plain, "variable 3"),
        (&["count", "--project", "2-1"], plain, "rising"),
        (&["count", "--assume", "1 0 2"], plain, "`0` is not a literal"),
        (&["count", "--assume", "3"], plain, "--assume names variable 3"),
        (&["models", "--assume", "-3"], plain, "--assume names variable 3"),
        (&["models"], "p cnf 2 1\nc p show 3 0\n1 2 0\n", "variable 3 is shown"),
        (&["core", "--backend", "walksat"], plain, "cannot show"),
    ] {
        let run = dimacs(&[arguments, &["-"]].concat(), text);
        assert!(run.status == 1 && run.err.contains(cause), "{}", run.err);
    }
}
