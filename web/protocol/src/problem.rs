//! What a page is told when its user's input is at fault.

use casefile_io::{Alternative, CommandError};
use serde::Serialize;

use crate::shown;

/// Why a call has no reply.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Problem {
    message: String,
    place: Option<Place>,
    /// The readings to choose from, if there are two.
    readings: Vec<Offer>,
}

/// One of two readings whose results differ.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Offer {
    meaning: String,
    formulas: Vec<String>,
    result: Option<String>,
    /// The choices that select it, each with its name and what it says.
    choices: Vec<(&'static str, &'static str)>,
    /// The whole notation with those choices made.
    notation: String,
}

impl From<&Alternative> for Offer {
    fn from(alternative: &Alternative) -> Offer {
        Offer {
            meaning: alternative.meaning(),
            formulas: alternative.formulas.iter().map(shown).collect(),
            result: alternative.result.clone(),
            choices: alternative
                .choices
                .iter()
                .map(|choice| (choice.name(), choice.meaning()))
                .collect(),
            notation: alternative.conventions.to_string(),
        }
    }
}

/// The line that is at fault, around the words that are.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Place {
    line: usize,
    before: String,
    marked: String,
    after: String,
}

impl From<CommandError> for Problem {
    fn from(error: CommandError) -> Problem {
        let diagnostic = error.into_diagnostic();
        let place = diagnostic.line.zip(diagnostic.excerpt()).map(|(line, excerpt)| Place {
            line,
            before: excerpt.before.clone(),
            marked: excerpt.marked.clone(),
            after: excerpt.after.clone(),
        });
        let readings = diagnostic.alternatives().map(Offer::from).collect();
        Problem { message: diagnostic.message(), place, readings }
    }
}
