//! `dimacs count`.

use std::io::{self, Write};

use casefile_io::cli::{self, Common, Failure};
use sat_core::{Cdcl, ClauseSink, Cnf, Fraction, Interrupt, Solver, Unknown, count_weighted};
use serde_json::json;

use crate::formula::{Assume, FormulaFile};
use crate::projection::Projection;
use crate::proof::clauses_as_in_file;
use crate::question::{self, Status};

/// A weighted count is rounded to so many, and is also given as an exact fraction.
const SIGNIFICANT_DIGITS: u32 = 50;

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

struct Counted {
    status: Status,
    count: Fraction,
    vars: usize,
    is_projected: bool,
    is_weighted: bool,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut dyn Write) -> Result<u8, Failure> {
        let counted = question::attempt(common, "counting", |interrupt| {
            let formula = question::read(&self.file, &self.assume.lits())?;
            let vars = self.projection.vars(&formula)?;
            let counting = formula.summary.counting(self.projection.is_given().then_some(&vars));
            let counting = counting.map_err(|error| self.file.refusal(error))?;
            self.file.warn(&counting.warnings)?;
            let cnf = clauses_as_in_file(&formula);
            let count = count_weighted(&cnf, Some(&vars), &counting.weights, interrupt)?;
            // Weights can be 0 or cancel out.
            let may_hide_models = formula.summary.has_weights || formula.summary.has_multiplier();
            let has_model =
                count != 0.into() || may_hide_models && is_satisfiable(&formula.cnf, interrupt)?;
            Ok(Counted {
                status: Status::of(has_model),
                is_weighted: formula.summary.has_weights || !count.is_integer(),
                is_projected: vars.len() < formula.summary.vars,
                vars: vars.len(),
                count,
            })
        })?;
        let Some(counted) = counted else { return Ok(Status::Unknown as u8) };
        if common.json {
            counted.write_json(out)?
        } else {
            counted.write_text(out)?
        }
        Ok(counted.status as u8)
    }
}

fn is_satisfiable(cnf: &Cnf, interrupt: &Interrupt) -> Result<bool, Unknown> {
    let mut solver = Cdcl::new();
    solver.set_interrupt(interrupt.clone());
    solver.add_cnf(cnf);
    Ok(solver.solve().into_model()?.is_some())
}

impl Counted {
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut object = json!({ "status": self.status.name() });
        if self.is_weighted {
            object["weight"] = self.count.to_decimal(SIGNIFICANT_DIGITS).into();
            object["fraction"] = self.count.to_string().into();
        } else {
            object["count"] = self.count.to_string().into();
        }
        object["variables"] = self.vars.into();
        object["projected"] = self.is_projected.into();
        cli::write_json(out, &object)
    }

    /// The lines of the Model Counting Competition.
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let projected = if self.is_projected { "p" } else { "" };
        let weighted = if self.is_weighted { "w" } else { "" };
        let negative = if self.count < 0.into() { "neg" } else { "" };
        writeln!(out, "s {}", self.status.name())?;
        writeln!(out, "c s type {projected}{weighted}mc")?;
        writeln!(out, "c s {negative}log10-estimate {:.9}", self.count.log10())?;
        if self.is_weighted {
            writeln!(out, "c s exact arb frac {}", self.count)?;
            writeln!(out, "c s exact arb float {}", self.count.to_decimal(SIGNIFICANT_DIGITS))
        } else {
            writeln!(out, "c s exact arb int {}", self.count)
        }
    }
}
