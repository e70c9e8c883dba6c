//! Commands that show reasoning step by step: proofs, chaining and solver traces.

mod chain;
mod graph;
mod prove;
mod steps;
mod trace;

use std::io::{self, Write};
use std::path::Path;

use casefile_io::cli::Failure;
use logic_puzzles::Premise;
use sat_core::Formula;

use crate::context::Context;
use logic_puzzles::render::Format;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prove a formula from a knowledge base by resolution, or give a countermodel
    #[command(after_help = "Example:\n  logic prove weather.kb 'wet & cold' --format latex")]
    Prove(prove::Prove),
    /// Check a written resolution proof, and name its first bad step
    #[command(after_help = "Example:\n  logic check-proof weather.kb wet answer.txt\n\n\
        A proof has a step on each line, such as `1. ~rain | wet  premise` or `5. {}  from 3, 4`.")]
    CheckProof(prove::CheckProof),
    /// Derive an atom from Horn clauses by forward or backward chaining
    #[command(after_help = "Example:\n  logic chain weather.kb wet --backward")]
    Chain(chain::Chain),
    /// Show each step that a SAT algorithm takes
    #[command(after_help = "Example:\n  logic trace cdcl '(~p | q) & (~p | ~q) & (p | r)'")]
    Trace(trace::Trace),
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        match self {
            Command::Prove(command) => command.run(context),
            Command::CheckProof(command) => command.run(context),
            Command::Chain(command) => command.run(context),
            Command::Trace(command) => command.run(context),
        }
    }
}

/// A [`Format`], or a graph.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    #[default]
    Text,
    Markdown,
    Latex,
    Dot,
}

impl Layout {
    /// How to write text and formulas; a graph's labels are plain text.
    fn format(self) -> Format {
        match self {
            Layout::Text | Layout::Dot => Format::Text,
            Layout::Markdown => Format::Markdown,
            Layout::Latex => Format::Latex,
        }
    }
}

fn formulas(premises: &[Premise]) -> Vec<Formula> {
    premises.iter().map(|premise| premise.formula.clone()).collect()
}

fn one_standard_input(paths: &[&Path]) -> Result<(), Failure> {
    match paths.iter().filter(|&&path| path == Path::new("-")).count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::input("only one argument can be `-`; put the others in files")),
    }
}

/// A table and the blank line after it; nothing if there are no rows.
fn table(
    out: &mut dyn Write,
    format: Format,
    headings: &[&str],
    rows: &[Vec<String>],
) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    format.table(out, &headings.iter().map(|text| format.text(text)).collect::<Vec<_>>(), rows)?;
    writeln!(out)
}

/// The table of the names that stand for parts of a formula.
fn definitions(out: &mut dyn Write, format: Format, definitions: &[Formula]) -> io::Result<()> {
    let row = |(formula, number): (_, usize)| vec![number.to_string(), format.formula(formula)];
    let rows: Vec<_> = definitions.iter().zip(1..).map(row).collect();
    table(out, format, &["definition", "meaning"], &rows)
}

/// "p = true, q = false".
fn assignment(format: Format, values: &[(String, bool)]) -> String {
    if values.is_empty() {
        return "any assignment".to_owned();
    }
    let pair = |(atom, value): &(String, bool)| {
        format!("{} = {value}", format.formula(&Formula::atom(atom)))
    };
    values.iter().map(pair).collect::<Vec<_>>().join(", ")
}

fn assignment_json(values: &[(String, bool)]) -> serde_json::Value {
    values.iter().cloned().collect()
}
