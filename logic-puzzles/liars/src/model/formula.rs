//! Rewriting claims.

use sat_core::Formula;
use sat_core::formula::Kind;

/// The negation of `formula`, never a double one.
pub fn negated(formula: Formula) -> Formula {
    match formula.kind() {
        Kind::Not(operand) => operand.clone(),
        _ => !formula,
    }
}

/// `formula` with each atom that `replacement` knows replaced.
pub fn substitute(formula: &Formula, replacement: impl Fn(&str) -> Option<Formula>) -> Formula {
    formula.fold(|part, operands: &[Formula]| match part.kind() {
        Kind::Constant(_) => part.clone(),
        Kind::Atom(name) => replacement(name).unwrap_or_else(|| part.clone()),
        Kind::Not(_) => negated(operands[0].clone()),
        Kind::Binary(op, _) => Formula::binary(*op, operands[0].clone(), operands[1].clone()),
        Kind::Count(bound, k, _) => Kind::Count(*bound, *k, operands.to_vec()).into(),
    })
}
