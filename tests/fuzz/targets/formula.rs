//! Formulas read back from every notation they print in.
#![no_main]

use libfuzzer_sys::fuzz_target;
use sat_core::Formula;
use sat_core::formula::Notation;

fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = casefile_io::decode(bytes) else { return };
    match text.parse::<Formula>() {
        Err(error) => assert!(text.get(error.span()).is_some()),
        Ok(formula) => {
            for notation in [Notation::Ascii, Notation::Unicode] {
                assert_eq!(formula.display(notation).to_string().parse().as_ref(), Ok(&formula));
            }
            let _ = (
                formula.tseitin(),
                formula.cnf(1_000),
                formula.display(Notation::Latex).to_string(),
            );
        }
    }
});
