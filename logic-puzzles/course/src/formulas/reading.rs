//! `parse` and `table`: what a formula says, without a solver.

use casefile_io::{Advice, CommandError, Engine};
use sat_core::Formula;
use sat_core::formula::Notation;
use serde::Serialize;

use super::tables::{TableTooLarge, TruthTable};
use crate::input::argument::{has_turnstile, outside_brackets};
use crate::input::reader::{Input, Reader, only_formula};
use crate::input::requests::FormulaRequest;
use crate::output::json;
use crate::output::reply::{Reply, Stop};

const ROWS_BETWEEN_INTERRUPT_CHECKS: usize = 64;

/// A formula in each notation, with every bracket written.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reading {
    pub(crate) ascii: String,
    pub(crate) unicode: String,
    pub(crate) latex: String,
    atoms: Vec<String>,
}

/// Shows how a formula is read.
pub fn parse(request: &FormulaRequest, engine: &Engine) -> Result<Reply<Reading>, CommandError> {
    let (formula, warnings) = only_formula(request, engine)?;
    let written = |notation| formula.display(notation).fully_bracketed().to_string();
    let reading = Reading {
        ascii: written(Notation::Ascii),
        unicode: written(Notation::Unicode),
        latex: written(Notation::Latex),
        atoms: formula.atoms().into_iter().map(str::to_owned).collect(),
    };
    Ok(Reply::new(reading, warnings))
}

/// A request for [`table`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableRequest {
    formulas: Vec<FormulaRequest>,
    false_first: bool,
    under_connectives: bool,
}

impl TableRequest {
    /// One table for all of `formulas`. A list or an argument stands for each of its formulas.
    pub fn new(formulas: impl IntoIterator<Item = impl Into<FormulaRequest>>) -> TableRequest {
        let formulas = formulas.into_iter().map(Into::into).collect();
        TableRequest { formulas, false_first: false, under_connectives: false }
    }

    /// Whether to start from the row in which all atoms are false, and count up.
    #[must_use]
    pub fn with_false_first(self, false_first: bool) -> TableRequest {
        TableRequest { false_first, ..self }
    }

    /// Whether to write each formula once, with a value under each atom and connective.
    #[must_use]
    pub fn with_values_under_connectives(self, under_connectives: bool) -> TableRequest {
        TableRequest { under_connectives, ..self }
    }
}

/// A truth table, or its first rows if the work was interrupted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// The atoms, then each other subformula after its operands.
    #[serde(serialize_with = "json::texts")]
    pub columns: Vec<Formula>,
    /// A value for each column.
    pub rows: Vec<Vec<bool>>,
    #[serde(skip_serializing_if = "is_true")]
    pub(crate) complete: bool,
    /// The formulas to write with values under their connectives, if that was asked for.
    #[serde(skip)]
    pub(crate) spread: Vec<Formula>,
}

fn is_true(value: &bool) -> bool {
    *value
}

fn read_columns(
    requests: &[FormulaRequest],
    reader: &mut Reader,
) -> Result<Vec<Formula>, CommandError> {
    let is_list = |text: &str| has_turnstile(text) || outside_brackets(text).any(|(_, c)| c == ',');
    let mut formulas = Vec::new();
    for request in requests {
        match (reader.formula(request), request.source()) {
            (Err(_), Some(source)) if is_list(&source.text) => {
                formulas.extend(reader.parts(source)?.into_formulas())
            }
            (formula, _) => formulas.push(formula?),
        }
    }
    Ok(formulas)
}

/// Makes a truth table, with a column for each subformula.
pub fn table(request: &TableRequest, engine: &Engine) -> Result<Reply<Table>, CommandError> {
    let sources = request.formulas.iter().filter_map(FormulaRequest::source);
    let (formulas, warnings) = Input::new(engine, sources)
        .read(|reader| read_columns(&request.formulas, reader))?
        .only()?;
    let whole = TruthTable::new(&formulas).map_err(|error| {
        CommandError::limit(error).advise(Advice::command(
            "logic valid",
            "answers without a table, as do `sat`, `equiv` and `models`",
        ))
    })?;
    let stop = Stop::default();
    let mut rows = Vec::new();
    if request.under_connectives && !whole.has_room_to_spread(&formulas) {
        return Err(CommandError::limit(TableTooLarge::Columns));
    }
    for row in whole.rows_from(!request.false_first) {
        let is_due = !rows.is_empty() && rows.len().is_multiple_of(ROWS_BETWEEN_INTERRUPT_CHECKS);
        if is_due && let Err(why) = engine.interrupt().check() {
            stop.record(why);
            break;
        }
        rows.push(row);
    }
    let spread = if request.under_connectives { formulas } else { Vec::new() };
    let columns = whole.columns().to_vec();
    let table = Table { columns, rows, complete: !stop.is_interrupt(), spread };
    Ok(Reply::new(table, warnings).with_stop(stop))
}
