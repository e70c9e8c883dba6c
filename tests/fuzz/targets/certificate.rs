//! No text proves a satisfiable formula unsatisfiable, or gives a model of an unsatisfiable one.
#![no_main]

use casefile_dimacs::check;
use libfuzzer_sys::fuzz_target;
use sat_core::{Cnf, Interrupt};

fn cnf(text: &str) -> Cnf {
    let mut cnf = Cnf::new();
    casefile_dimacs::read(text.as_bytes(), &mut cnf).unwrap();
    cnf
}

fuzz_target!(|bytes: &[u8]| {
    let (open, closed) = ("1 2 0 1 -2 0 -1 2 0 -1 -2 3 0", "1 2 0 1 -2 0 -1 2 0 -1 -2 0");
    assert!(check::refutation(&cnf(open), bytes, None, &Interrupt::new()).is_err());
    let _ = check::refutation(&cnf(closed), bytes, None, &Interrupt::new());
    assert!(check::model(&cnf(closed), bytes).is_err());
});
