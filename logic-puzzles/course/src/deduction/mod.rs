//! Natural deduction in Fitch's style, with the rules of *forall x: Calgary*.
//!
//! The checker and the search share only the names of the rules: a proof that is found is written
//! out as text, and read and checked like a student's.

pub(crate) mod check;
mod commands;
mod hint;
mod inference;
pub(crate) mod read;
mod rule;
mod scopes;
pub(crate) mod search;
mod step;
pub(crate) mod text;

pub use check::{Fault, Review};
pub use commands::{
    Deduction, DeductionCheck, DeductionRequest, Degree, Hint, check_deduction, deduce, hint,
};
pub use read::{WrittenLine, rule_of, written_lines};
pub use rule::{Description, Rule, Rules};
pub use step::{Citation, INDENT, SEPARATOR, Step};

/// The most lines that a proof may have.
pub const MAX_LINES: usize = 5_000;
