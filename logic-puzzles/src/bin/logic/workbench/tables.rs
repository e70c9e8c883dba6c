//! `parse`, `table` and `models`.

use std::io::Write;

use casefile_io::cli::Failure;
use casefile_io::{count_of, printable};
use logic_puzzles::questions::list_models;
use logic_puzzles::tables::TruthTable;
use sat_core::Formula;
use sat_core::formula::Notation;
use serde_json::{Value, json};

use super::arguments::Subject;
use super::wording::{values_json, write_reading};
use crate::context::Context;
use logic_puzzles::render::Format;

pub fn parse(formula: &Formula, context: &mut Context) -> Result<(), Failure> {
    let [ascii, unicode, latex] = [Notation::Ascii, Notation::Unicode, Notation::Latex]
        .map(|notation| formula.display(notation).fully_bracketed().to_string());
    if context.json {
        let atoms = formula.atoms();
        return context.write_json(
            &json!({"ascii": ascii, "unicode": unicode, "latex": latex, "atoms": atoms}),
        );
    }
    let text = format!("ASCII:   {ascii}\nUnicode: {unicode}\nLaTeX:   {latex}");
    Ok(writeln!(context, "{}", printable(&text))?)
}

fn cells(values: impl IntoIterator<Item = bool>) -> Vec<String> {
    values.into_iter().map(|value| if value { "T" } else { "F" }.to_owned()).collect()
}

pub fn table(formulas: &[Formula], format: Format, context: &mut Context) -> Result<(), Failure> {
    let table = TruthTable::new(formulas).map_err(|error| {
        Failure::stopped(format!(
            "{error}; `logic valid`, `sat`, `equiv` and `models` answer without a table"
        ))
    })?;
    if context.json {
        let columns: Vec<String> = table.columns().iter().map(Formula::to_string).collect();
        let rows: Value = table.rows().collect();
        return context.write_json(&json!({"columns": columns, "rows": rows}));
    }
    let headings: Vec<String> = table.columns().iter().map(|part| format.formula(part)).collect();
    let rows: Vec<Vec<String>> = table.rows().map(cells).collect();
    Ok(format.table(context, &headings, &rows)?)
}

pub fn models(
    subject: &Subject,
    asked: Option<usize>,
    format: Format,
    context: &mut Context,
) -> Result<(), Failure> {
    const USUAL_LIMIT: usize = 10_000;
    /// The list is held in memory, to be sorted.
    const MAX_CELLS: usize = 2_000_000;
    let formula = subject.read()?;
    let room = (MAX_CELLS / formula.atoms().len().max(1)).max(1);
    let limit = asked.unwrap_or(USUAL_LIMIT).min(room);
    let mut models = list_models(&formula, limit + 1, context.solver())?;
    let complete = models.len() <= limit;
    if !complete && asked != Some(limit) {
        return Err(Failure::stopped(format!(
            "there are more than {}; `--limit N` lists up to {room}, and `logic count` counts them",
            count_of(limit, "model")
        )));
    }
    models.truncate(limit);
    if context.json {
        let models: Value = models.iter().map(values_json).collect();
        return context.write_json(&json!({"models": models, "complete": complete}));
    }
    if format == Format::Text && subject.is_formula() {
        write_reading(context, &formula)?;
    }
    if let Some(first) = models.first().filter(|model| model.iter().next().is_some()) {
        let headings: Vec<String> =
            first.iter().map(|(name, _)| format.formula(&Formula::atom(name))).collect();
        let rows: Vec<Vec<String>> =
            models.iter().map(|model| cells(model.iter().map(|(_, value)| value))).collect();
        format.table(context, &headings, &rows)?;
        writeln!(context)?;
    }
    let ending = if complete { "" } else { " shown; there are more" };
    Ok(writeln!(context, "{}{ending}.", count_of(models.len(), "model"))?)
}
