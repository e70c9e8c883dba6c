//! The pieces into which a formula's text is split.

use super::Bound;
use super::syntax::Operator;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Atom(String),
    Number(usize),
    Constant(bool),
    Not,
    /// A negation that follows its operand.
    Prime,
    Binary(Operator),
    Count(Bound),
    /// Holds the bracket that closes it.
    Open(char),
    Close(char),
    Comma,
    Question,
    Colon,
    End,
}

impl Token {
    pub fn starts_operand(&self) -> bool {
        use Token::{Atom, Constant, Count, Not, Number, Open};
        matches!(self, Atom(_) | Number(_) | Constant(_) | Not | Count(_) | Open(_))
    }
}
