//! Knowledge bases, sheets, answers, written proofs and trees. No proof shows what does not follow.
#![no_main]

use libfuzzer_sys::fuzz_target;
use logic_puzzles::course::{self, ArgumentRequest, DeductionRequest, Sheet, Subject};
use logic_puzzles::{Engine, Source, course::exercises, proofs};
use sat_core::Formula;

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = casefile_io::decode(bytes) else { return };
    let _ = exercises::read_answers(&text, 5);
    let premises: [Formula; 3] = ["p | q", "p -> r", "q -> r"].map(|it| it.parse().unwrap());
    let _ = proofs::check(&premises, &Formula::atom("r"), &text);
    assert!(proofs::check(&premises, &Formula::atom("p"), &text).is_err());

    let (source, engine) = (&Source::new("the input", text), &Engine::default());
    let _ = course::count(&Subject::Premises(source.clone()), engine);
    let _ = course::entails(&ArgumentRequest::written(source.clone()), engine);
    let invalid = ArgumentRequest::written(Source::new("the argument", "p | q, p -> r |- r"));
    let _ = (Sheet::read(source), course::check_tree(&invalid, source, engine));
    let verdict = course::check_deduction(&DeductionRequest::new(invalid), source, engine);
    assert!(!verdict.is_ok_and(|reply| reply.answer().is_correct()));
});
