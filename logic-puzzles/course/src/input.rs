//! The requests that several commands take.

use sat_core::Formula;
use serde::Serialize;

use super::argument::has_turnstile;
use super::json;
use crate::{CommandError, Diagnostic, Source};

/// A request about one formula.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FormulaRequest {
    pub(super) formula: Source,
}

impl FormulaRequest {
    /// About `formula`.
    pub fn new(formula: Source) -> FormulaRequest {
        FormulaRequest { formula }
    }
}

/// A request about premises and a conclusion.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ArgumentRequest {
    /// The premises, or the whole argument.
    pub(super) premises: Source,
    pub(super) conclusion: Option<Source>,
}

impl ArgumentRequest {
    /// `premises` has a formula on each line.
    pub fn new(premises: Source, conclusion: Source) -> ArgumentRequest {
        ArgumentRequest { premises, conclusion: Some(conclusion) }
    }

    /// An argument in one text, such as `A -> B, ~B |- ~A`. A lone formula is a conclusion.
    pub fn written(argument: Source) -> ArgumentRequest {
        ArgumentRequest { premises: argument, conclusion: None }
    }

    /// Whether a conclusion is given apart, or is marked by a sign such as `|-`.
    pub fn has_conclusion(&self) -> bool {
        self.conclusion.is_some() || has_turnstile(&self.premises.text)
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = &Source> {
        [&self.premises].into_iter().chain(&self.conclusion)
    }
}

/// A formula, or a knowledge base in its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// One formula.
    Formula(Source),
    /// A formula on each line, all of which hold.
    Premises(Source),
}

impl Subject {
    pub(super) fn is_formula(&self) -> bool {
        matches!(self, Subject::Formula(_))
    }

    pub(super) fn source(&self) -> &Source {
        match self {
            Subject::Formula(source) | Subject::Premises(source) => source,
        }
    }
}

/// A premise, and the number by which the user knows it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct NumberedPremise {
    pub number: usize,
    #[serde(serialize_with = "json::text")]
    pub formula: Formula,
}

pub(super) fn formulas(premises: &[NumberedPremise]) -> Vec<Formula> {
    premises.iter().map(|premise| premise.formula.clone()).collect()
}

pub(super) fn conjunction(premises: &[NumberedPremise]) -> Formula {
    Formula::all(formulas(premises))
}

pub(crate) fn locate(source: &Source, error: Diagnostic) -> CommandError {
    error.in_source(source).into()
}

pub(super) fn dont_cares_need_minimal() -> CommandError {
    CommandError::request("only a CNF or DNF with --minimal can make use of don't-cares")
}
