//! What several commands are asked about. Each is text as a person wrote it, or is parsed already.

use casefile_io::Source;
use sat_core::Formula;
use serde::{Serialize, Serializer};

use super::argument::{Argument, has_turnstile};

/// One formula.
#[derive(Clone, Debug)]
pub enum FormulaRequest {
    /// It is read by the engine's conventions.
    Written(Source),
    /// It is taken as it is.
    Parsed(Formula),
}

impl From<Source> for FormulaRequest {
    fn from(source: Source) -> FormulaRequest {
        FormulaRequest::Written(source)
    }
}

impl From<Formula> for FormulaRequest {
    fn from(formula: Formula) -> FormulaRequest {
        FormulaRequest::Parsed(formula)
    }
}

impl FormulaRequest {
    pub(crate) fn source(&self) -> Option<&Source> {
        match self {
            FormulaRequest::Written(source) => Some(source),
            FormulaRequest::Parsed(_) => None,
        }
    }
}

/// Premises and a conclusion.
#[derive(Clone, Debug)]
pub enum ArgumentRequest {
    /// One text, such as `A -> B, ~B |- ~A`. A lone formula is a conclusion.
    Written(Source),
    /// A knowledge base and a formula.
    Apart {
        /// A formula on each line.
        premises: Source,
        /// One formula.
        conclusion: Source,
    },
    /// It is taken as it is.
    Parsed(Argument),
}

impl ArgumentRequest {
    /// Whether a conclusion is given apart, or is marked by a sign such as `|-`.
    pub fn has_conclusion(&self) -> bool {
        match self {
            ArgumentRequest::Written(source) => has_turnstile(&source.text),
            ArgumentRequest::Apart { .. } | ArgumentRequest::Parsed(_) => true,
        }
    }

    pub(crate) fn sources(&self) -> Vec<&Source> {
        match self {
            ArgumentRequest::Written(source) => vec![source],
            ArgumentRequest::Apart { premises, conclusion } => vec![premises, conclusion],
            ArgumentRequest::Parsed(_) => Vec::new(),
        }
    }
}

/// A formula, or a knowledge base in its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// One formula.
    Formula(FormulaRequest),
    /// A formula on each line, all of which hold.
    Premises(Source),
}

impl Subject {
    pub(crate) fn is_formula(&self) -> bool {
        matches!(self, Subject::Formula(_))
    }

    pub(crate) fn source(&self) -> Option<&Source> {
        match self {
            Subject::Formula(formula) => formula.source(),
            Subject::Premises(source) => Some(source),
        }
    }
}

/// A premise, and the number by which the user knows it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct NumberedPremise {
    pub number: usize,
    #[serde(serialize_with = "as_text")]
    pub formula: Formula,
}

fn as_text<S: Serializer>(formula: &Formula, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(formula)
}

pub(crate) fn formulas(premises: &[NumberedPremise]) -> Vec<Formula> {
    premises.iter().map(|premise| premise.formula.clone()).collect()
}

pub(crate) fn conjunction(premises: &[NumberedPremise]) -> Formula {
    Formula::all(formulas(premises))
}
