//! The steps of an argument, as they are found and as they are told.

use sat_core::{Formula, Lit};

/// A sentence of the reasoning.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// How many suppositions are in force before it.
    pub depth: usize,
    /// Whether `claim` is supposed, for the deeper steps that follow, rather than shown.
    #[serde(skip)]
    pub supposes: bool,
    /// What it supposes or shows; the constant false for a contradiction.
    #[serde(skip)]
    pub claim: Formula,
    /// The sentence. It numbers statements from 1.
    pub text: String,
}

pub struct Inference {
    /// `None` for a contradiction.
    pub shown: Option<Lit>,
    pub given: Vec<Lit>,
    pub by: Reason,
}

pub enum Reason {
    /// Nobody is of two kinds.
    OneKind,
    Statements(Vec<usize>),
    /// The opposite leads to a contradiction.
    Refutation(Vec<Inference>),
}
