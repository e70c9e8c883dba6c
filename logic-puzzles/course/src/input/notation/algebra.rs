//! Writing a formula as Boolean algebra does.

use sat_core::Formula;
use sat_core::formula::{Notation, Syntax};

/// A formula of "and", "or" and negated atoms, as Boolean algebra writes it.
pub(crate) fn as_boolean_algebra(formula: &Formula) -> Option<String> {
    let mut written = String::new();
    for word in formula.display(Notation::Ascii).to_string().split(' ') {
        let literal = word.trim_matches(['(', ')']);
        written += &match literal {
            "&" => String::new(),
            "|" => " + ".to_owned(),
            "true" => "1".to_owned(),
            "false" => "0".to_owned(),
            _ => match literal.strip_prefix('~') {
                Some(name) => word.replace(literal, &format!("{name}'")),
                None => word.to_owned(),
            },
        };
    }
    // Letters that run together can spell a word, such as `or`.
    (Formula::parse_in(&written, Syntax::Boolean).as_ref() == Ok(formula)).then_some(written)
}
