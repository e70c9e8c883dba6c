//! `parse` and `table`: what a formula says, without a solver.

use sat_core::Formula;
use sat_core::formula::Notation;
use serde::Serialize;

use crate::argument::{has_turnstile, outside_brackets};
use crate::input::FormulaRequest;
use crate::json;
use crate::reader::{Input, Reader, only_formula};
use crate::reply::{Reply, Stop};
use crate::tables::{TableTooLarge, TruthTable};
use crate::{CommandError, Engine, Source};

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
    let (formula, notes) = only_formula(&request.formula, engine)?;
    let written = |notation| formula.display(notation).fully_bracketed().to_string();
    let reading = Reading {
        ascii: written(Notation::Ascii),
        unicode: written(Notation::Unicode),
        latex: written(Notation::Latex),
        atoms: formula.atoms().into_iter().map(str::to_owned).collect(),
    };
    Ok(Reply::new(reading, notes))
}

/// A request for [`table`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableRequest {
    formulas: Vec<Source>,
    false_first: bool,
    under_connectives: bool,
}

impl TableRequest {
    /// One table for all of `formulas`. A list or an argument stands for each of its formulas.
    pub fn new(formulas: impl IntoIterator<Item = Source>) -> TableRequest {
        let formulas = formulas.into_iter().collect();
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
    #[serde(serialize_with = "json::texts")]
    pub(crate) columns: Vec<Formula>,
    pub(crate) rows: Vec<Vec<bool>>,
    #[serde(skip_serializing_if = "is_true")]
    pub(crate) complete: bool,
    /// The formulas to write with values under their connectives, if that was asked for.
    #[serde(skip)]
    pub(crate) spread: Vec<Formula>,
}

fn is_true(value: &bool) -> bool {
    *value
}

fn read_columns(sources: &[Source], reader: &mut Reader) -> Result<Vec<Formula>, CommandError> {
    let mut formulas = Vec::new();
    for source in sources {
        let is_list =
            || has_turnstile(&source.text) || outside_brackets(&source.text).any(|(_, c)| c == ',');
        match reader.formula(source) {
            Err(_) if is_list() => formulas.extend(reader.parts(source)?.into_formulas()),
            formula => formulas.push(formula?),
        }
    }
    Ok(formulas)
}

/// Makes a truth table, with a column for each subformula.
pub fn table(request: &TableRequest, engine: &Engine) -> Result<Reply<Table>, CommandError> {
    let sources = &request.formulas;
    let (formulas, notes) =
        Input::new(engine, sources).read(|reader| read_columns(sources, reader))?.only()?;
    let whole = TruthTable::new(&formulas).map_err(|error| {
        CommandError::limit(error)
            .advise("`logic valid`, `sat`, `equiv` and `models` answer without a table")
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
    Ok(Reply::new(table, notes).with_stop(stop))
}
