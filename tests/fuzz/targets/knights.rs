//! Puzzles in English and in formal notation.
#![no_main]

use libfuzzer_sys::fuzz_target;
use logic_puzzles::liars::Puzzle;
use sat_core::Backend;

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = casefile_io::decode(bytes) else { return };
    match text.parse::<Puzzle>() {
        Err(error) => assert!(error.span.is_some_and(|span| text.get(span).is_some())),
        Ok(puzzle) => drop(puzzle.solve(Backend::Cdcl.solver(), 4).unwrap()),
    }
});
