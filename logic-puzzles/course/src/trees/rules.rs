//! How a formula is taken apart in a tree.

use sat_core::Formula;
use sat_core::formula::Connective::{And, Iff, Implies, Or, Xor};
use sat_core::formula::Kind;

/// The lines that `formula` gives: one list for each branch. There are none for a literal.
pub fn branches(formula: &Formula) -> Vec<Vec<Formula>> {
    let (is_true, inner) = match formula.kind() {
        Kind::Not(inner) => (false, inner),
        _ => (true, formula),
    };
    let (connective, a, b) = match inner.kind() {
        Kind::Not(twice_negated) => return vec![vec![twice_negated.clone()]],
        Kind::Binary(connective, [a, b]) => (*connective, a.clone(), b.clone()),
        _ => return Vec::new(),
    };
    match (connective, is_true) {
        (And, true) => vec![vec![a, b]],
        (Or, false) => vec![vec![!a, !b]],
        (Implies, false) => vec![vec![a, !b]],
        (And, false) => vec![vec![!a], vec![!b]],
        (Or, true) => vec![vec![a], vec![b]],
        (Implies, true) => vec![vec![!a], vec![b]],
        (Iff, true) | (Xor, false) => vec![vec![a.clone(), b.clone()], vec![!a, !b]],
        (Iff, false) | (Xor, true) => vec![vec![a.clone(), !&b], vec![!a, b]],
    }
}

/// Whether `formula` closes a branch by itself.
pub fn is_absurd(formula: &Formula) -> bool {
    match formula.kind() {
        Kind::Not(inner) => matches!(inner.kind(), Kind::Constant(true)),
        kind => matches!(kind, Kind::Constant(false)),
    }
}
