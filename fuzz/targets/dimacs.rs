//! CNF files read back as written, and their models hold.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sat_core::{Answer, Cdcl, ClauseSink, Cnf, Solver};

fuzz_target!(|bytes: &[u8]| {
    let (mut cnf, mut again, mut written) = (Cnf::new(), Cnf::new(), Vec::new());
    if casefile_dimacs::read(bytes, &mut cnf).is_err() || cnf.var_count() > 10_000 {
        return;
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
