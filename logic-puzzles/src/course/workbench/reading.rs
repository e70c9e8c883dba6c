//! `parse` and `table`: what a formula says, without a solver.

use sat_core::Formula;
use sat_core::formula::Notation;
use serde::Serialize;

use crate::course::input::{FormulaRequest, Reader};
use crate::course::json;
use crate::course::reply::{Reply, Stop};
use crate::course::tables::TruthTable;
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
pub fn parse(request: &FormulaRequest, _: &Engine) -> Result<Reply<Reading>, CommandError> {
    let mut reader = Reader::default();
    let formula = reader.formula(&request.formula)?;
    let written = |notation| formula.display(notation).fully_bracketed().to_string();
    let reading = Reading {
        ascii: written(Notation::Ascii),
        unicode: written(Notation::Unicode),
        latex: written(Notation::Latex),
        atoms: formula.atoms().into_iter().map(str::to_owned).collect(),
    };
    Ok(Reply::new(reading, reader.notes))
}

/// A request for [`table`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableRequest {
    formulas: Vec<Source>,
}

impl TableRequest {
    /// One table for all of `formulas`.
    pub fn new(formulas: impl IntoIterator<Item = Source>) -> TableRequest {
        TableRequest { formulas: formulas.into_iter().collect() }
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
}

fn is_true(value: &bool) -> bool {
    *value
}

/// Makes a truth table, with a column for each subformula.
pub fn table(request: &TableRequest, engine: &Engine) -> Result<Reply<Table>, CommandError> {
    let mut reader = Reader::default();
    let formulas = request.formulas.iter().map(|source| reader.formula(source));
    let formulas: Vec<Formula> = formulas.collect::<Result<_, _>>()?;
    let whole = TruthTable::new(&formulas).map_err(|error| {
        CommandError::limit(format!(
            "{error}; `logic valid`, `sat`, `equiv` and `models` answer without a table"
        ))
    })?;
    let stop = Stop::default();
    let mut rows = Vec::new();
    for row in whole.rows() {
        let is_due = !rows.is_empty() && rows.len().is_multiple_of(ROWS_BETWEEN_INTERRUPT_CHECKS);
        if is_due && let Err(why) = engine.interrupt().check() {
            stop.record(why);
            break;
        }
        rows.push(row);
    }
    let table = Table { columns: whole.columns().to_vec(), rows, complete: !stop.is_interrupt() };
    Ok(Reply::new(table, reader.notes).with_stop(stop))
}
