//! What `logic asp`, `logic gdl` and `logic example` do, for any front end.
//!
//! A reply serialises to the command's JSON, and can be written as its text. A list that may have
//! no end is made while the reply is written, so it need not fit in memory. If the engine's
//! interrupt fires meanwhile, the list ends there and the output is still well formed.

pub mod asp;
pub mod example;
pub mod gdl;
mod lists;

use std::fmt::{self, Display};

use casefile_io::{Engine, Located, Severity, Source};
use serde::Serialize;

use crate::{Diagnostic, Limits};

/// Something that was accepted, but may be a slip. It displays as a terminal shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Warning {
    /// About one place in a text.
    At(Located),
    /// About the input as a whole.
    General(String),
}

impl Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Warning::At(place) => out.write_str(&place.render(Severity::Warning)),
            Warning::General(doubt) => write!(out, "warning: {doubt}"),
        }
    }
}

fn locate_warnings(warnings: &[Diagnostic], sources: &[Source]) -> Vec<Warning> {
    let locate = |warning: &Diagnostic| match warning.locate(sources) {
        Some(place) => Warning::At(place),
        None => Warning::General(warning.to_string()),
    };
    warnings.iter().map(locate).collect()
}

fn limits(ground_rules: usize, engine: &Engine) -> Limits {
    Limits { ground_rules, interrupt: engine.interrupt().clone(), ..Limits::default() }
}
