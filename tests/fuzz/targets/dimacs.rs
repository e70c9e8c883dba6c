//! CNF files read back as written, and their models hold.
#![no_main]

use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use sat_core::{Answer, Cdcl, ClauseSink, Cnf, Interrupt, Solver, Var};

fuzz_target!(|bytes: &[u8]| {
    let (mut cnf, mut again, mut written) = (Cnf::new(), Cnf::new(), Vec::new());
    let Ok(summary) = casefile_dimacs::read(bytes, &mut cnf) else { return };
    if summary.vars > 10_000 {
        return;
    }
    if let Ok(counting) = summary.counting(None) {
        let interrupt = Interrupt::new().with_time_limit(Duration::from_secs(1));
        let vars = summary.shown.clone().unwrap_or_else(|| Var::first(summary.vars).collect());
        _ = counting.count(&cnf, &summary, &vars, &interrupt);
    }
    casefile_dimacs::write_cnf(&mut written, &cnf, "").unwrap();
    casefile_dimacs::read(&written[..], &mut again).unwrap();
    assert!(cnf.clauses().eq(again.clauses()));
    let mut solver = Cdcl::new();
    cnf.clauses().for_each(|clause| solver.add_clause(clause));
    if let Answer::Sat(model) = solver.solve() {
        assert_eq!(cnf.first_falsified(&model), None);
    }
});
