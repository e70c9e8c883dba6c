//! What the site's pages ask and are shown. It serves the site alone, and may change with it.
//!
//! Each call takes JSON and gives `{"Ok": reply}` or `{"Err": problem}`. The pages' TypeScript
//! types are generated from the Rust ones: after changing one, run
//! `BLESS=1 cargo test -p logic-puzzles --lib typescript`.

mod coins;
#[cfg(test)]
mod declarations;
mod editor;
mod marking;
mod sheets;
mod solvers;
#[cfg(test)]
mod typescript;
mod workbench;

use casefile_io::Alternative;
use sat_core::Formula;
use sat_core::formula::Notation;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::liars::page as liars;
use crate::{CommandError, Engine, Source};

/// The most bytes of a formula or an argument on a page.
const MAX_TYPED_BYTES: usize = 10_000;

/// Lists each call with its function, and makes [`respond`] from the list.
macro_rules! calls {
    ($($name:literal => $function:path,)*) => {
        /// Answers the call `name`. `files` holds the bytes of any files that `request` lists.
        /// An error is a fault of the page, not of its user.
        pub fn respond(name: &str, request: &str, files: &[u8]) -> serde_json::Result<String> {
            match name {
                $($name => answer($function, request),)*
                MARK_CLASS => answer(|request| marking::mark_class(request, files), request),
                _ => Err(serde::de::Error::custom(format!("there is no call {name}"))),
            }
        }

        #[cfg(test)]
        fn declare_calls(calls: &mut typescript::Calls) {
            $(calls.add($name, $function);)*
            calls.add(MARK_CLASS, |request| marking::mark_class(request, &[]));
        }
    };
}

/// The one call that takes files.
const MARK_CLASS: &str = "markClass";

calls! {
    "overview" => workbench::overview,
    "working" => workbench::working,
    "checkProof" => editor::check,
    "hint" => editor::hint,
    "readProof" => editor::read,
    "openSheet" => sheets::open,
    "setNotation" => sheets::set_notation,
    "generateSheet" => sheets::generate,
    "markAnswers" => marking::mark_answers,
    "readPuzzle" => liars::read,
    "solvePuzzle" => liars::solve,
    "generatePuzzle" => liars::generate,
    "weigh" => coins::weigh,
    "trace" => solvers::trace,
}

fn answer<Request: DeserializeOwned, Reply: Serialize>(
    function: impl FnOnce(Request) -> Result<Reply, CommandError>,
    request: &str,
) -> serde_json::Result<String> {
    serde_json::to_string(&function(serde_json::from_str(request)?).map_err(Problem::from))
}

/// Why a call has no reply.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Problem {
    message: String,
    place: Option<Place>,
    /// The readings to choose from, if there are two.
    readings: Vec<Offer>,
}

/// One of two readings whose results differ.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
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

/// A formula or an argument as it was typed.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Typed {
    text: String,
    notation: String,
}

impl Typed {
    fn source(&self) -> Result<Source, CommandError> {
        if self.text.len() > MAX_TYPED_BYTES {
            return Err(CommandError::limit(format!(
                "a page takes up to {MAX_TYPED_BYTES} bytes here, and the program more"
            )));
        }
        Ok(Source::new("what you typed", &self.text))
    }

    fn engine(&self) -> Result<Engine, CommandError> {
        Ok(Engine::default()
            .with_conventions(self.notation.parse().map_err(CommandError::request)?))
    }
}

/// `formula` with a book's signs and brackets.
pub(crate) fn shown(formula: &Formula) -> String {
    formula.display(Notation::Unicode).textbook().to_string()
}

/// What `write` writes.
fn written(
    write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
) -> Result<String, CommandError> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(CommandError::request)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
