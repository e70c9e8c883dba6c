//! Files that may be cut short, or that have two readings.

use serde_json::json;

use crate::program::dimacs;
use crate::questions::ask;

const CNF_COMMANDS: [&str; 7] =
    ["solve", "count", "models", "backbone", "core", "stats", "optimize"];

#[track_caller]
fn assert_refused(arguments: &[&str], text: &str, cause: &str) {
    let run = dimacs(&[arguments, &["-"]].concat(), text);
    let is_refused = run.status == 1 && run.out.is_empty() && run.err.contains(cause);
    assert!(is_refused, "{arguments:?} {text:?}: {run:?}");
}

#[test]
fn every_command_refuses_a_cut_file_unless_it_is_relaxed() {
    let model = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&model, "v 1 2 3 0\n").unwrap();
    let check = vec!["check", "--model", model.path().to_str().unwrap()];
    for text in [
        "p cnf 3 3\n1 -3 0\n2 3 0\n",
        "p cnf 3 2\n1 -3 0\n2 3\n",
        "p cnf 3 1\n1 -3 0\nc p weight 3 0.7",
        "p cnf 3 1\n1 -3 0\nc p weight 3 0\n",
        "p cnf 3 1\n1 -3 0\nc p show 2 3\n\n",
        "p cnf 3 1\n1 -3 0\nc ind 2",
        "p cnf 3 1\n1 -3 0\nc MUST MULTIPLY BY 10",
    ] {
        for command in CNF_COMMANDS.iter().map(|&command| vec![command]).chain([check.clone()]) {
            assert_refused(&command, text, "--relaxed");
            let answer = ask(&[&command[..], &["--relaxed"]].concat(), text);
            assert_eq!(answer["relaxed"], true, "{command:?} {text:?}");
            assert!(answer["warnings"][0].as_str().unwrap().contains("cut short"));
        }
    }
    assert_eq!(ask(&["solve", "--relaxed"], "p cnf 1 1\n1 0\n")["relaxed"], json!(null));
}

#[test]
fn no_cut_of_a_file_with_a_header_gets_an_answer() {
    for (command, text) in [
        ("solve", "p cnf 12 3\n1 -12 0\nx2 10 0\n-10 11 0"),
        ("count", "c t pmc\np cnf 12 1\n1 -12 0\nc p show 1 10 0"),
        ("count", "c t wmc\np cnf 12 1\n1 -12 0\nc p weight 12 0.05 0"),
        ("count", "p wcnf 12 1\n1 -12 0\nw 12 0.05 0"),
        ("count", "p pcnf 12 1 2\n1 -12 0\nvp 1 10 0"),
        ("optimize", "p wcnf 12 2 90\n90 1 -12 0\n10 12 0"),
        ("optimize", "c \"ncls\": 2,\nh 1 -12 0\n10 12 0"),
        ("optimize", "* #variable= 2 #constraint= 1\nmin: 2 x1 ;\n+1 x1 +10 x2 >= 10 ;"),
    ] {
        assert!([10, 30].contains(&dimacs(&[command, "-", "--strict"], text).status), "{text}");
        for length in text.find('\n').unwrap()..text.len() {
            assert_refused(&[command], &text[..length], "error");
        }
    }
    assert_refused(&["solve"], "p inccnf\n1 2 0\na -1", "cut short");
    assert_refused(&["solve"], "p cnf 2 1\n1 -", "cut short");
}

#[test]
fn a_missing_zero_is_no_cut_where_more_follows() {
    let text = "p cnf 2 1\nc p weight 1 0.25\nc p show 1\n1 2 0\n";
    assert_eq!(ask(&["count", "--strict"], text)["weight"], "1");
}

#[test]
fn zero_is_no_variable() {
    for (command, text) in [
        ("solve", "p cnf 3 2\n0 1 0\n-1 2 0\n"),
        ("solve", "p cnf 3 2\n-1 2 0\n1 0 0\n"),
        ("solve", "p cnf 3 2\n1 0 2 0\n-1 0 -2 0\n"),
        ("solve", "p cnf 3 1\n-0 1 0\n"),
        ("solve", "-1 0 2 0\n-2 1 0\n"),
        ("solve", "0 1 0\n"),
        ("solve", "p inccnf\n0 1 0\na 1 0\n"),
        ("solve", "p inccnf\n2 1 0\na 0 1 0\n"),
        ("count", "p cnf 2 1\nc p show 0 1 0\n1 2 0\n"),
        ("optimize", "h 0 2 0\n4 -2 0\n"),
        ("optimize", "4 1 0 2 0\n"),
        ("optimize", "p wcnf 2 2 9\n9 1 0 0\n3 2 0\n"),
        ("optimize", "p wcnf 2 2 9\n9 0 1 0\n3 2 0\n"),
        ("optimize", "p cnf 2 1\n0 1 0\n"),
    ] {
        assert_refused(&[command], text, "number the variables from 1");
    }
    for packed in
        ["p cnf 2 3\n1 0 2 0\n-1 2 0\n", "-1 0 2 0 -1 2 0\n", "p cnf 2 2\n1 0 2 0 1 2 0\n"]
    {
        assert_eq!(dimacs(&["-"], packed).status, 10, "{packed}");
    }
}

#[test]
fn a_missing_weight_is_that_of_the_files_format() {
    // The models are 1 2, 1 -2 and -1 2.
    for text in ["p wcnf 2 1\nw 2 0.1 0\n1 2 0\n", "p wcnf 2 1\n1 2 0\nw 2 0.1 0\n"] {
        assert_eq!(ask(&["count", "--strict"], text)["weight"], "1.2");
    }
    let either = "p cnf 2 1\nw 2 0.1 0\n1 2 0\n";
    assert_refused(&["count"], either, "1.1 as mc2021, but 1.2 as mc2020; choose with --format");
    for (format, weight) in [("mc2020", "1.2"), ("mc2021", "1.1"), ("cachet", "0.55")] {
        assert_eq!(ask(&["count", "--format", format], either)["weight"], weight);
    }
    let unweighted = "p wcnf 2 1\n1 2 0\n";
    assert_refused(&["count"], unweighted, "--format mc2020");
    assert_eq!(ask(&["count", "--format", "mc2020"], unweighted)["count"], "3");
}

#[test]
fn readings_that_agree_give_their_answer() {
    assert_eq!(ask(&["count", "--strict"], "p cnf 1 1\nw 1 0.1 0\n1 0\n")["weight"], "0.1");
    let determined = "c t mc\np cnf 2 2\nc ind 1 0\n1 2 0\n-1 -2 0\n";
    assert_eq!(ask(&["count", "--strict"], determined)["count"], "2");
}

#[test]
fn optionally_shown_variables_keep_their_weights() {
    let text = "p cnf 3 2\n1 3 0\n-1 -3 0\nc p weight 3 2 0\nc p weight -3 5 0\n\
                c p show 1 0\nc p optshow 1 3 0\n";
    assert_eq!(ask(&["count", "--strict"], text)["weight"], "7");
}

#[test]
fn clauses_or_weights_are_not_guessed() {
    // As CNF it has a model. As WCNF the last two clauses contradict each other.
    let text = "1 2 0\n2 1 0\n2 -1 0\n";
    assert_refused(&["core"], text, "--format cnf or --format wcnf");
    assert_eq!(ask(&["core", "--format", "cnf"], text)["core"], json!(null));
    assert_eq!(ask(&["core", "--format", "wcnf"], text)["numbers"], json!([2, 3]));
    assert_eq!(ask(&["optimize", "--format", "cnf"], text)["cost"], "0");

    let file = tempfile::Builder::new().suffix(".cnf").tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    let path = file.path().to_str().unwrap();
    assert_eq!(dimacs(&["core", path], "").status, 10);
    assert!(dimacs(&["optimize", path], "").err.contains("--format cnf or --format wcnf"));
}

#[test]
fn optimize_keeps_to_the_size_limit_of_json() {
    let text = "h 20000001 0\n2 -1 0\n";
    assert_refused(&["optimize", "--json"], text, "--json lists at most 20000000 variables");
    assert_eq!(ask(&["optimize", "--no-model"], text)["cost"], "0");
}
