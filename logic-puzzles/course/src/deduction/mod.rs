//! Natural deduction in Fitch's style, with the rules of *forall x: Calgary*.
//!
//! [`check`] and [`search`] share only the names of the rules: a proof that is found is written
//! out as text, and read and checked like a student's.

pub mod check;
pub mod commands;
pub mod hint;
mod inference;
pub mod read;
pub mod rule;
mod scopes;
pub mod search;
pub mod step;

/// The most lines that a proof may have.
pub const MAX_LINES: usize = 5_000;
