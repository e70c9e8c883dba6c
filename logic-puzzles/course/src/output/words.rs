//! Pieces of output that several answers share.

use std::io::{self, Write};

use casefile_io::{Format, VisitRow, count_of, printable};
use sat_core::Formula;

use crate::input::requests::NumberedPremise;
use crate::semantics::assignment::Assignment;
use crate::semantics::wording;
use crate::semantics::wording::LONGEST_IN_A_SENTENCE;

pub const NO_VERDICT: &str = "Stopped without an answer.";

/// `formula` with its brackets, or its size if it is huge.
pub fn echo(format: Format, formula: &Formula) -> String {
    match formula.size() {
        ..=LONGEST_IN_A_SENTENCE => format.formula(formula),
        size => format!("(a formula of {size} atoms and connectives)"),
    }
}

pub fn write_reading(out: &mut dyn Write, format: Format, formula: &Formula) -> io::Result<()> {
    if formula.size() > LONGEST_IN_A_SENTENCE {
        return Ok(());
    }
    writeln!(out, "Read as: {}", format.formula(formula))
}

pub fn write_premise(
    out: &mut dyn Write,
    format: Format,
    number: usize,
    formula: &Formula,
) -> io::Result<()> {
    writeln!(out, "{number:>3}. {}", echo(format, formula))
}

pub fn write_premises(
    out: &mut dyn Write,
    format: Format,
    premises: &[NumberedPremise],
) -> io::Result<()> {
    premises.iter().try_for_each(|each| write_premise(out, format, each.number, &each.formula))
}

pub fn atom(format: Format, name: &str) -> String {
    match format {
        Format::Text => wording::atom(name),
        Format::Markdown | Format::Latex => format.formula(&Formula::atom(name)),
    }
}

/// "p = true, q = false", or `if_none`.
fn equations<'a>(
    format: Format,
    values: impl Iterator<Item = (&'a str, bool)>,
    if_none: &str,
) -> String {
    let equations: Vec<String> =
        values.map(|(name, value)| format!("{} = {value}", atom(format, name))).collect();
    if equations.is_empty() { if_none.to_owned() } else { equations.join(", ") }
}

/// A model, to stand after a label.
pub fn model(format: Format, model: &Assignment) -> String {
    equations(format, model.iter(), "(there are no atoms)")
}

/// Values, to stand in a sentence.
pub fn values(format: Format, values: &[(String, bool)]) -> String {
    equations(format, values.iter().map(|(name, value)| (name.as_str(), *value)), "any assignment")
}

/// A line on the steps that a listing left out, if any. Of them, `past_limit` were not asked for.
pub fn not_listed(left_out: usize, past_limit: usize) -> String {
    let steps = count_of(left_out, "step");
    match left_out {
        0 => String::new(),
        _ if left_out > past_limit => format!("Not shown: {steps}, as the listing was stopped.\n"),
        _ => format!("Not shown: {steps}.\n"),
    }
}

/// A table and the blank line after it. `rows` is as for [`Format::stream_table`].
pub fn stream_table<T>(
    out: &mut dyn Write,
    format: Format,
    headings: &[&str],
    rows: impl Fn(&mut VisitRow) -> io::Result<T>,
) -> io::Result<T> {
    let headings: Vec<String> = headings.iter().map(|heading| format.text(heading)).collect();
    let result = format.stream_table(out, &headings, rows)?;
    writeln!(out)?;
    Ok(result)
}

/// A table and the blank line after it; nothing if there are no rows.
pub fn write_table(
    out: &mut dyn Write,
    format: Format,
    headings: &[&str],
    rows: &[Vec<String>],
) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    stream_table(out, format, headings, |visit| rows.iter().try_for_each(|row| visit(row)))
}

/// The table of the names that stand for parts of a formula.
pub fn write_definitions(
    out: &mut dyn Write,
    format: Format,
    definitions: &[Formula],
) -> io::Result<()> {
    let row = |(formula, number): (_, usize)| vec![number.to_string(), format.formula(formula)];
    let rows: Vec<Vec<String>> = definitions.iter().zip(1..).map(row).collect();
    write_table(out, format, &["definition", "meaning"], &rows)
}

/// Lines whose spacing matters.
pub fn write_block(out: &mut dyn Write, format: Format, text: &str) -> io::Result<()> {
    let text = printable(text);
    match format {
        Format::Text => write!(out, "{text}"),
        // An indented block has no fence that users' text could close.
        Format::Markdown => {
            writeln!(out)?;
            text.lines().try_for_each(|line| writeln!(out, "    {line}"))
        }
        Format::Latex => text.lines().try_for_each(|line| {
            writeln!(out, "\\par\\noindent\\texttt{{{}}}", format.text(line).replace(' ', "\\ "))
        }),
    }
}
