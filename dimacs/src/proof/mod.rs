//! Proof files: DRAT and LRAT, each as text or binary.

mod read;
mod recognise;
mod write;

pub(crate) use read::{Action, Step, StepReader};
pub use recognise::is_proof;
pub use write::DratWriter;
pub(crate) use write::LratWriter;

/// What the steps of a proof hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Clauses alone; the checker finds out why each follows.
    Drat,
    /// Numbered clauses, each with the numbers of those it follows from.
    Lrat,
}

/// How the numbers of a proof are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// In decimal, a step to a line.
    Text,
    /// Seven bits to a byte.
    Binary,
}

impl Format {
    /// `DRAT` or `LRAT`.
    pub fn name(self) -> &'static str {
        match self {
            Format::Drat => "DRAT",
            Format::Lrat => "LRAT",
        }
    }
}

impl Encoding {
    /// `text` or `binary`.
    pub fn name(self) -> &'static str {
        match self {
            Encoding::Text => "text",
            Encoding::Binary => "binary",
        }
    }
}
