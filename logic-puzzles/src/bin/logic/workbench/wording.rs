//! Pieces of output that several commands share.

use std::io::{self, Write};

use casefile_io::printable;
use logic_puzzles::questions::Assignment;
use sat_core::Formula;
use serde_json::Value;

use super::arguments::Base;
use logic_puzzles::render::Format;

/// A formula with more atoms and connectives than this is not echoed.
const MAX_ECHO_SIZE: u64 = 200;

/// `formula` with its brackets, or its size if it is huge.
pub fn echo(formula: &Formula) -> String {
    match formula.size() {
        ..=MAX_ECHO_SIZE => Format::Text.formula(formula),
        size => format!("(a formula of {size} atoms and connectives)"),
    }
}

pub fn write_reading(out: &mut dyn Write, formula: &Formula) -> io::Result<()> {
    if formula.size() > MAX_ECHO_SIZE {
        return Ok(());
    }
    writeln!(out, "Read as: {}", echo(formula))
}

pub fn write_premises(out: &mut dyn Write, base: &Base, indices: &[usize]) -> io::Result<()> {
    indices.iter().try_for_each(|&index| {
        writeln!(out, "{:>3}. {}", base.numbers[index], echo(&base.formulas[index]))
    })
}

pub fn atom(name: &str) -> String {
    printable(&Formula::atom(name).to_string()).into_owned()
}

/// "p = true, q = false".
pub fn values(assignment: &Assignment) -> String {
    let values: Vec<String> =
        assignment.iter().map(|(name, value)| format!("{} = {value}", atom(name))).collect();
    if values.is_empty() { "(there are no atoms)".to_owned() } else { values.join(", ") }
}

pub fn values_json(assignment: &Assignment) -> Value {
    assignment.iter().collect()
}
