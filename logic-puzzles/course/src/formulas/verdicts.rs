//! `sat`, `valid` and `equiv`: questions that one model settles.

use casefile_io::{CommandError, Engine};
use sat_core::Formula;
use serde::Serialize;

use crate::input::reader::{Input, outcome};
use crate::input::requests::FormulaRequest;
use crate::output::reply::Reply;
use crate::semantics::assignment::Assignment;
use crate::semantics::questions::find_model;

/// Whether a formula can be true.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Satisfiability {
    #[serde(skip)]
    pub(crate) formula: Formula,
    satisfiable: bool,
    model: Option<Assignment>,
}

impl Satisfiability {
    /// Values that make it true; `None` if it is unsatisfiable.
    pub fn model(&self) -> Option<&Assignment> {
        self.model.as_ref()
    }
}

/// Says whether a formula can be true, with a model.
pub fn sat(
    request: &FormulaRequest,
    engine: &Engine,
) -> Result<Reply<Satisfiability>, CommandError> {
    let (formula, warnings) = Input::new(engine, request.source())
        .read(|reader| reader.formula(request))?
        .agreed(|formula| outcome(formula, ["satisfiable", "unsatisfiable"], engine))?;
    let model = find_model(&formula, engine)?;
    let answer = Satisfiability { formula, satisfiable: model.is_some(), model };
    Ok(Reply::new(answer, warnings))
}

/// Whether a formula is always true.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Validity {
    #[serde(skip)]
    pub(crate) formula: Formula,
    valid: bool,
    countermodel: Option<Assignment>,
}

impl Validity {
    /// Values that make it false; `None` if it is valid.
    pub fn countermodel(&self) -> Option<&Assignment> {
        self.countermodel.as_ref()
    }
}

/// Says whether a formula is always true, or gives a countermodel.
pub fn valid(request: &FormulaRequest, engine: &Engine) -> Result<Reply<Validity>, CommandError> {
    let (formula, warnings) = Input::new(engine, request.source())
        .read(|reader| reader.formula(request))?
        .agreed(|formula| outcome(&!formula, ["not valid", "valid"], engine))?;
    let countermodel = find_model(&!&formula, engine)?;
    let answer = Validity { formula, valid: countermodel.is_none(), countermodel };
    Ok(Reply::new(answer, warnings))
}

/// A request for [`equiv`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EquivRequest {
    first: FormulaRequest,
    second: FormulaRequest,
}

impl EquivRequest {
    /// Compares these two formulas.
    pub fn new(
        first: impl Into<FormulaRequest>,
        second: impl Into<FormulaRequest>,
    ) -> EquivRequest {
        EquivRequest { first: first.into(), second: second.into() }
    }
}

/// Whether two formulas mean the same.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Equivalence {
    #[serde(skip)]
    pub(crate) first: Formula,
    #[serde(skip)]
    pub(crate) second: Formula,
    equivalent: bool,
    countermodel: Option<Assignment>,
}

impl Equivalence {
    /// Values on which they differ; `None` if they are equivalent.
    pub fn countermodel(&self) -> Option<&Assignment> {
        self.countermodel.as_ref()
    }
}

/// Says whether two formulas mean the same, or shows where they differ.
pub fn equiv(request: &EquivRequest, engine: &Engine) -> Result<Reply<Equivalence>, CommandError> {
    let ((first, second), warnings) =
        Input::new(engine, request.first.source().into_iter().chain(request.second.source()))
            .read(|reader| Ok((reader.formula(&request.first)?, reader.formula(&request.second)?)))?
            .agreed(|(first, second)| {
                outcome(&(first ^ second), ["not equivalent", "equivalent"], engine)
            })?;
    let countermodel = find_model(&(&first ^ &second), engine)?;
    let answer = Equivalence { first, second, equivalent: countermodel.is_none(), countermodel };
    Ok(Reply::new(answer, warnings))
}
