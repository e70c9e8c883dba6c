//! `dimacs count`.

use std::io::Write;

use casefile_io::cli::{self, Common, Failure};
use sat_core::{Var, count_models};
use serde_json::json;

use crate::formula::{Assume, FormulaFile};
use crate::projection::Projection;
use crate::question::{self, Status};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dimacs count problem.cnf --project 1-20 --assume '3 -4'")]
pub struct Arguments {
    #[command(flatten)]
    file: FormulaFile,
    #[command(flatten)]
    projection: Projection,
    #[command(flatten)]
    assume: Assume,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut dyn Write) -> Result<u8, Failure> {
        let counted = question::attempt(common, "counting", |interrupt| {
            let formula = question::read(&self.file, &self.assume.lits())?;
            if formula.summary.has_weights {
                return Err(question::refusal(
                    &self.file,
                    "weighted counting is not supported; remove the `c p weight` lines to count \
                     the models",
                ));
            }
            let vars = self.projection.vars(&formula)?;
            let inner: Vec<Var> = vars.iter().filter_map(|&var| formula.inner(var)).collect();
            let free = vars.len() - inner.len();
            let count = count_models(&formula.cnf, Some(&inner), interrupt)? << free;
            Ok((count.to_string(), vars.len(), formula.summary.vars))
        })?;
        let Some((count, vars, declared)) = counted else { return Ok(Status::Unknown as u8) };
        let (status, projected) = (Status::of(count != "0"), vars < declared);
        if common.json {
            let value = json!({
                "status": status.name(), "count": count, "variables": vars, "projected": projected,
            });
            cli::write_json(out, &value)?;
        } else {
            writeln!(out, "s {}", status.name())?;
            writeln!(out, "c s type {}", if projected { "pmc" } else { "mc" })?;
            writeln!(out, "c s exact arb int {count}")?;
        }
        Ok(status as u8)
    }
}
