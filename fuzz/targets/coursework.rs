//! Knowledge bases, answers and written proofs. No proof shows what does not follow.
#![no_main]

use libfuzzer_sys::fuzz_target;
use logic_puzzles::{exercises, proofs, read_premises};
use sat_core::Formula;

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = casefile_io::decode(bytes) else { return };
    let _ = (read_premises(&text), exercises::read_answers(&text, 5));
    let premises: [Formula; 3] = ["p | q", "p -> r", "q -> r"].map(|it| it.parse().unwrap());
    let _ = proofs::check(&premises, &Formula::atom("r"), &text);
    assert!(proofs::check(&premises, &Formula::atom("p"), &text).is_err());
});
