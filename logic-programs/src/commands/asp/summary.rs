//! How a search went.

use std::io::{self, Write};

use sat_core::Unknown;
use serde::Serialize;
use serde::ser::SerializeMap;

/// How a search went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many answers were found.
    pub models: u64,
    /// Whether it is known that there are no more.
    pub is_exhausted: bool,
    /// What cut the search short.
    pub stopped: Option<Unknown>,
    /// Whether the least cost is proved.
    pub(super) has_optimum: bool,
}

/// The size of the ground program, and the time since reading began.
#[derive(Serialize)]
pub(super) struct Statistics {
    pub rules: usize,
    pub atoms: usize,
    pub seconds: f64,
    pub solving_seconds: f64,
}

impl Statistics {
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Statistics { rules, atoms, seconds, solving_seconds } = self;
        writeln!(out, "Time         : {seconds:.3}s (Solving: {solving_seconds:.2}s)")?;
        writeln!(out, "Rules        : {rules}\nAtoms        : {atoms}")
    }
}

impl Summary {
    pub(super) fn result(&self) -> &'static str {
        match self.models {
            0 if self.is_exhausted => "UNSATISFIABLE",
            0 => "UNKNOWN",
            _ if self.has_optimum => "OPTIMUM FOUND",
            _ => "SATISFIABLE",
        }
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let more = if self.is_exhausted { "" } else { "+" };
        writeln!(out, "{}\n\nModels       : {}{more}", self.result(), self.models)
    }

    pub(super) fn serialize_into<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("result", self.result())?;
        map.serialize_entry("models", &self.models.to_string())?;
        map.serialize_entry("exhausted", &self.is_exhausted)
    }
}
