//! The requests that several commands take, and reading the texts in them.

use sat_core::Formula;
use sat_core::formula::Syntax;
use serde::Serialize;

use super::argument::{Argument, has_turnstile, read_parts};
use super::minterms::{self, Function};
use super::reply::Note;
use super::{json, notation};
use crate::order::sorted_atoms;
use crate::text::read_premises_in;
use crate::{CommandError, Engine, Source, TextError};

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
    conclusion: Option<Source>,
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

pub(crate) fn locate(source: &Source, error: TextError) -> CommandError {
    source.locate(error.span, error.message).into()
}

/// Reads the texts of one request, and gathers the notes on them.
pub(crate) struct Reader {
    syntax: Syntax,
    pub notes: Vec<Note>,
}

impl Reader {
    pub fn new(engine: &Engine) -> Reader {
        Reader { syntax: engine.syntax(), notes: Vec::new() }
    }

    fn note(&mut self, note: Option<Note>) {
        let new = note.filter(|note| !self.notes.contains(note));
        self.notes.extend(new);
    }

    /// Notes the first doubt about any of `formulas`.
    fn review<'a>(&mut self, formulas: impl IntoIterator<Item = &'a Formula>) {
        let syntax = self.syntax;
        self.note(formulas.into_iter().find_map(|formula| notation::doubt(formula, syntax)));
    }

    pub fn formula(&mut self, source: &Source) -> Result<Formula, CommandError> {
        if !minterms::is_list(&source.text) {
            return self.written_formula(source);
        }
        let function = self.function(source)?;
        match function.dont_care {
            None => Ok(function.formula),
            Some(_) => Err(dont_cares_need_minimal()),
        }
    }

    fn written_formula(&mut self, source: &Source) -> Result<Formula, CommandError> {
        let written = source.text.trim_end();
        let formula = notation::read_formula(&source.text, written, self.syntax)
            .map_err(|error| locate(source, error))?;
        self.review([&formula]);
        self.note(notation::doubt_on_constants(&formula, self.syntax));
        self.note(notation::doubt_on_turnstile(written));
        Ok(formula)
    }

    /// A formula, or a list of rows that may have don't-cares.
    pub fn function(&mut self, source: &Source) -> Result<Function, CommandError> {
        if minterms::is_list(&source.text) {
            return minterms::read(&source.text).map_err(|error| locate(source, error));
        }
        let formula = self.written_formula(source)?;
        let atoms = sorted_atoms(&formula).into_iter().map(str::to_owned).collect();
        Ok(Function { atoms, formula, dont_care: None })
    }

    /// The premises of `source`, numbered by their lines.
    pub fn premises(&mut self, source: &Source) -> Result<Vec<NumberedPremise>, CommandError> {
        let premises =
            read_premises_in(&source.text, self.syntax).map_err(|error| locate(source, error))?;
        self.review(premises.iter().map(|premise| &premise.formula));
        let numbered = premises
            .into_iter()
            .map(|premise| NumberedPremise { number: premise.line, formula: premise.formula });
        Ok(numbered.collect())
    }

    /// The premises, numbered by their lines or else in order, and the conclusion.
    pub fn numbered_argument(
        &mut self,
        request: &ArgumentRequest,
    ) -> Result<(Vec<NumberedPremise>, Formula), CommandError> {
        let source = &request.premises;
        if let Some(conclusion) = &request.conclusion {
            return Ok((self.knowledge_base(source)?, self.formula(conclusion)?));
        }
        let argument =
            Argument::read(&source.text, self.syntax).map_err(|error| locate(source, error))?;
        self.review(argument.formulas());
        let numbered = argument.premises.into_iter().zip(1..);
        let numbered = numbered.map(|(formula, number)| NumberedPremise { number, formula });
        Ok((numbered.collect(), argument.conclusion))
    }

    pub fn argument(&mut self, request: &ArgumentRequest) -> Result<Argument, CommandError> {
        let (premises, conclusion) = self.numbered_argument(request)?;
        Ok(Argument { premises: formulas(&premises), conclusion })
    }

    /// An argument, or a list of formulas that has no conclusion.
    pub fn list_or_argument(
        &mut self,
        request: &ArgumentRequest,
    ) -> Result<(Vec<Formula>, Option<Formula>), CommandError> {
        if request.conclusion.is_some() {
            let argument = self.argument(request)?;
            return Ok((argument.premises, Some(argument.conclusion)));
        }
        let source = &request.premises;
        let (list, conclusion) =
            read_parts(&source.text, self.syntax).map_err(|error| locate(source, error))?;
        if list.is_empty() && conclusion.is_none() {
            return Err(CommandError::request(format!("{} holds no formula", source.name)));
        }
        self.review(list.iter().chain(&conclusion));
        Ok((list, conclusion))
    }

    /// Premises of which there should be at least one.
    pub fn knowledge_base(
        &mut self,
        source: &Source,
    ) -> Result<Vec<NumberedPremise>, CommandError> {
        let premises = self.premises(source)?;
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

pub(super) fn dont_cares_need_minimal() -> CommandError {
    CommandError::request("only a CNF or DNF with --minimal can make use of don't-cares")
}
