//! Other programs as solvers.

use std::time::{Duration, Instant};

use casefile_dimacs::SolverChoice;
use sat_core::{Answer, ClauseSink, Interrupt, Solver, Unknown, Var};

/// A solver that holds the clause `1 2`.
fn solver(command: &str) -> Box<dyn Solver> {
    let mut solver = format!("external:{command}").parse::<SolverChoice>().unwrap().solver(0);
    solver.add_clause(&[Var::new(0).positive(), Var::new(1).positive()]);
    solver
}

#[cfg(feature = "cli")]
#[test]
fn the_formula_arrives_as_a_file_or_on_standard_input() {
    let (a, b) = (Var::new(0).negative(), Var::new(1).negative());
    for arguments in ["", "solve {} --strict", "- < {}", "- <{}"] {
        let mut solver = solver(&format!("'{}' {arguments}", env!("CARGO_BIN_EXE_dimacs")));
        assert_eq!(solver.solve_assuming(&[a, b]), Answer::Unsat(vec![a, b]));
        assert_eq!(solver.solve_assuming(&[a]), Answer::Sat([false, true].into_iter().collect()));
    }
}

#[test]
fn a_faulty_program_is_never_believed() {
    let script = |text| format!("sh -c '{text}'");
    for (command, cause) in [
        ("/no/such/solver".to_owned(), "cannot start"),
        (script("echo hello; echo out of luck >&2; exit 1"), "it said: out of luck"),
        (script("echo s SATISFIABLE"), "no model"),
        (script("echo s SATISFIABLE; echo v -1 -2 0"), "clause 1 false"),
        (script("echo s SATISFIABLE; echo v 1 x 0"), "`x`"),
        (script("echo s SATISFIABLE; echo v 1 3 0"), "`3`"),
        (script("echo s SATISFIABLE; echo v -1 1 0"), "contradict"),
        (script("echo s SATISFIABLE; echo s UNSATISFIABLE"), "contradict"),
        (script("echo s UNSATISFIABLE; exit 10"), "does not fit"),
    ] {
        let answer = solver(&command).solve();
        let is_named = matches!(&answer, Answer::Unknown(Unknown::Failed(m)) if m.contains(cause));
        assert!(is_named, "{command}: {answer:?}");
    }
}

#[test]
fn an_interrupt_ends_the_program() {
    let (mut solver, start) = (solver("sh -c 'exec sleep 60'"), Instant::now());
    solver.set_interrupt(Interrupt::new().with_time_limit(Duration::from_millis(100)));
    assert_eq!(solver.solve(), Answer::Unknown(Unknown::TimeLimit));
    assert!(start.elapsed() < Duration::from_secs(20));
}

#[test]
fn names_are_read_and_written() {
    for name in ["dpll", "external:ssh cluster 'a b' < {}"] {
        assert_eq!(name.parse::<SolverChoice>().unwrap().to_string(), name);
    }
    for name in ["kissat", "external:", "external:< {}", "external:a 'b"] {
        assert!(name.parse::<SolverChoice>().is_err(), "{name}");
    }
}
