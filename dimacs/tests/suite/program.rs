//! The `dimacs` program.

use std::io::Write;
use std::process::{Command, Stdio};

pub use casefile_runner::Run;

#[track_caller]
pub fn dimacs(arguments: &[&str], input: &str) -> Run {
    casefile_runner::run(env!("CARGO_BIN_EXE_dimacs"), arguments, input)
}

#[test]
fn answers_follow_the_competition_format() {
    for backend in ["cdcl", "dpll", "walksat", "novelty", "varisat", "splr"] {
        let run = dimacs(&["-", "--backend", backend], "p cnf 3 2\n1 2 0\n-1 0\n");
        assert_eq!(
            (run.status, run.out.as_str()),
            (10, "s SATISFIABLE\nv -1 2 -3 0\n"),
            "{backend}"
        );
    }
    let run = dimacs(&["solve", "-"], "p cnf 1 2\n1 0\n-1 0\n");
    assert_eq!((run.status, run.out.as_str()), (20, "s UNSATISFIABLE\n"));
}

#[test]
fn strict_turns_a_warning_into_an_error() {
    let (lenient, strict) = (dimacs(&["-"], "1 0\n"), dimacs(&["-", "--strict"], "1 0\n"));
    assert!(lenient.status == 10 && lenient.err.starts_with("warning: standard input: line 1"));
    assert!(strict.status == 1 && strict.out.is_empty() && strict.err.starts_with("error: "));
}

#[test]
fn a_few_huge_variables_are_no_burden() {
    let run = dimacs(&["-"], "p cnf 268435456 3\n268435456 7 0\n-268435456 0\n-7 0\n");
    assert_eq!(run.status, 20);
    let run = dimacs(&["-"], "p cnf 100000 2\n100000 7 0\n-7 0\n");
    assert!(run.out.ends_with(" 100000 0\n") && run.out.contains(" -7 "));
}

#[test]
fn the_time_limit_holds_even_while_input_is_awaited() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dimacs"));
    let mut child = command
        .args(["-", "--time-limit", "0.05"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let _still_open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"s UNKNOWN\n"[..]));
}

#[test]
fn incremental_files_and_assumptions_are_answered_in_turn() {
    let run = dimacs(&["-", "--threads", "2"], "p inccnf\n1 2 0\na -1 0\n-2 0\na -1 0\n");
    assert_eq!(run.out, "s SATISFIABLE\nv -1 2 0\ns UNSATISFIABLE\nc failed assumptions: -1 0\n");
    assert_eq!(run.status, 10, "one query is satisfiable");
    assert_eq!(dimacs(&["-"], "p inccnf\n1 0\n2 0\na -1 0\na -2 0\n").status, 20);
    let run = dimacs(&["-", "--assume", "-2", "--json"], "p cnf 2 1\n1 2 0\n");
    assert_eq!((run.status, run.out.trim()), (10, r#"{"status":"SATISFIABLE","model":[1,-2]}"#));
}

#[test]
fn a_memory_limit_gives_unknown() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dimacs"));
    command.args(["-", "--memory-limit", "30"]).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, clauses) = (child.stdin.take().unwrap(), "1 2 3 0\n".repeat(10_000));
    assert!((0..10_000).any(|_| input.write_all(clauses.as_bytes()).is_err()));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"s UNKNOWN\n"[..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("memory limit"));
}
