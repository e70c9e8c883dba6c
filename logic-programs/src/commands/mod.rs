//! What `logic asp`, `logic gdl` and `logic example` do, for any front end.
//!
//! A reply serialises to the command's JSON, and can be written as its text. A list that may have
//! no end is made while the reply is written, so it need not fit in memory. If the engine's
//! interrupt fires meanwhile, the list ends there and the output is still well formed.

pub mod asp;
pub mod example;
pub mod gdl;
mod lists;

use casefile_io::{Engine, Source};

use crate::{Diagnostic, Limits};

fn locate_warnings(warnings: &[Diagnostic], sources: &[Source]) -> Vec<Diagnostic> {
    warnings.iter().map(|warning| warning.clone().in_sources(sources)).collect()
}

fn limits(ground_rules: usize, engine: &Engine) -> Limits {
    Limits { ground_rules, interrupt: engine.interrupt().clone(), ..Limits::default() }
}
