//! The requests that several commands take, and reading the texts in them.

use sat_core::Formula;
use sat_core::formula::ParseError;
use serde::Serialize;

use super::json;
use super::reply::Note;
use crate::{CommandError, Source, TextError};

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
    pub(super) premises: Source,
    pub(super) conclusion: Source,
}

impl ArgumentRequest {
    /// `premises` has a formula on each line.
    pub fn new(premises: Source, conclusion: Source) -> ArgumentRequest {
        ArgumentRequest { premises, conclusion }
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

pub(super) fn locate(source: &Source, error: TextError) -> CommandError {
    source.locate(error.span, error.message).into()
}

/// The premises of `source`, numbered by their lines.
pub(super) fn read_premises(source: &Source) -> Result<Vec<NumberedPremise>, CommandError> {
    let premises = crate::read_premises(&source.text).map_err(|error| locate(source, error))?;
    let numbered = premises
        .into_iter()
        .map(|premise| NumberedPremise { number: premise.line, formula: premise.formula });
    Ok(numbered.collect())
}

/// Reads the texts of one request, and gathers the notes on them.
#[derive(Default)]
pub(super) struct Reader {
    pub notes: Vec<Note>,
}

impl Reader {
    pub fn formula(&mut self, source: &Source) -> Result<Formula, CommandError> {
        let parsed = source.text.trim_end().parse();
        let formula = parsed.map_err(|error: ParseError| source.locate(error.span(), error))?;
        if may_mean_constants(&formula) {
            let message = "T and F are atoms here; the constants are `true` and `false`";
            self.notes.push(Note::new(message));
        }
        Ok(formula)
    }

    /// Premises of which there should be at least one.
    pub fn knowledge_base(
        &mut self,
        source: &Source,
    ) -> Result<Vec<NumberedPremise>, CommandError> {
        let premises = read_premises(source)?;
        if premises.is_empty() {
            self.notes.push(Note::warning(format!("{} holds no formula", source.name)));
        }
        Ok(premises)
    }

    /// One formula that says all that `subject` does.
    pub fn subject(&mut self, subject: &Subject) -> Result<Formula, CommandError> {
        match subject {
            Subject::Formula(source) => self.formula(source),
            Subject::Premises(source) => Ok(conjunction(&self.knowledge_base(source)?)),
        }
    }
}

/// Among other capitals, T and F are plainly meant as atoms.
fn may_mean_constants(formula: &Formula) -> bool {
    let mut capitals = formula.atoms();
    capitals.retain(|atom| atom.starts_with(char::is_uppercase));
    !capitals.is_empty() && capitals.iter().all(|atom| ["T", "F"].contains(atom))
}
