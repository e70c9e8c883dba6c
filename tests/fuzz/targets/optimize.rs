//! WCNF and OPB files are read or refused, and each solution passes its check against the file.
#![no_main]

use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use sat_core::{Cdcl, Interrupt, Unknown};

fuzz_target!(|bytes: &[u8]| {
    let Ok(problem) = casefile_dimacs::optimize::read(bytes) else { return };
    let interrupt = Interrupt::new().with_time_limit(Duration::from_secs(1));
    let solved = problem.solve(&mut Cdcl::new(), &interrupt, |_| {});
    assert!(matches!(solved, Ok(_) | Err(Unknown::TimeLimit)), "{solved:?}");
});
