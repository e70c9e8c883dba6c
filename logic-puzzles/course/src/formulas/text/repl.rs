//! The answers of the REPL.

use std::io::{self, Write};

use casefile_io::{Format, count_of};

use crate::formulas::repl::{Asked, ReplAnswer, Said};
use crate::output::Render;
use crate::output::words::{echo, model, write_premise, write_premises};

impl Render for ReplAnswer {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match &self.0 {
            Said::Told { told, formula } => write_premise(out, format, *told, formula),
            Said::Retracted { retracted, formula } => {
                writeln!(out, "Retracted {retracted}. {}", echo(format, formula))
            }
            Said::Loaded { loaded } => writeln!(out, "Loaded {}.", count_of(*loaded, "premise")),
            Said::Listed { premises } if premises.is_empty() => {
                writeln!(out, "There are no premises.")
            }
            Said::Listed { premises } => write_premises(out, format, premises),
            Said::Help { help } => writeln!(out, "{help}"),
            Said::Notation { notation } => writeln!(out, "The notation is now {notation}."),
            Said::Asked(asked) => write_asked(out, format, asked),
            Said::Why(consequence) => consequence.render(format, out),
            Said::Settled(settlement) => settlement.render(format, out),
        }
    }
}

fn write_asked(out: &mut dyn Write, format: Format, asked: &Asked) -> io::Result<()> {
    let question = &asked.question;
    match (&asked.model, &asked.countermodel) {
        (Some(_), None) => writeln!(out, "Yes: {} follows.", echo(format, question)),
        (None, Some(_)) => writeln!(out, "No: {} follows.", echo(format, &!question)),
        (None, None) => writeln!(out, "The premises are inconsistent; `why false` shows where."),
        (Some(if_true), Some(if_false)) => {
            writeln!(out, "Unknown: {} is", echo(format, question))?;
            writeln!(out, "  true when {}", model(format, if_true))?;
            writeln!(out, "  false when {}", model(format, if_false))
        }
    }
}
