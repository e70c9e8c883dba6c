//! `dimacs models`.

use std::io::Write;
use std::num::NonZeroU64;

use casefile_io::cli::{self, Common, Failure};
use sat_core::reason::Models;
use sat_core::{ClauseSink, Lit, Solver, Var};
use serde_json::json;

use crate::file::FormulaFile;
use crate::formula::Assume;
use crate::projection::Projection;
use crate::question::{self, CompleteBackend, Status};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dimacs models problem.cnf --project 1-9 --limit 100")]
pub struct Arguments {
    #[command(flatten)]
    file: FormulaFile,
    /// List no more than this many
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    projection: Projection,
    #[command(flatten)]
    assume: Assume,
    #[command(flatten)]
    backend: CompleteBackend,
}

/// How the list ends.
enum Ending {
    Complete,
    Limit,
    Stopped(sat_core::Unknown),
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut dyn Write) -> Result<u8, Failure> {
        let started = question::attempt(common, "solving", |interrupt| {
            let formula = question::read(&self.file, &self.assume.lits())?;
            let vars = self.projection.vars(&formula)?;
            let warnings = formula.summary.check_projection(self.projection.is_given());
            self.file.warn(&warnings.map_err(|error| self.file.fault(error))?)?;
            if formula.summary.has_multiplier() {
                cli::note(
                    "note: the file has a multiplier, so each model stands for several of another formula",
                );
            }
            let mut solver = self.backend.solver(common, interrupt);
            solver.add_cnf(&formula.cnf);
            let status = Status::of(solver.solve().into_model()?.is_some());
            Ok((formula, vars, solver, status, interrupt.clone()))
        })?;
        let Some((formula, vars, mut solver, status, interrupt)) = started else {
            return Ok(Status::Unknown as u8);
        };
        match common.json {
            true => write!(out, r#"{{"status":"{}","models":["#, status.name())?,
            false => writeln!(out, "s {}", status.name())?,
        }
        let (bound, free): (Vec<usize>, Vec<usize>) =
            (0..vars.len()).partition(|&place| formula.inner(vars[place]).is_some());
        let inner: Vec<Var> = vars.iter().filter_map(|&var| formula.inner(var)).collect();
        let mut models = Models::new(&mut solver, &[], &inner);
        let mut lits: Vec<Lit> = vars.iter().map(|var| var.negative()).collect();
        let mut listed = 0;
        let ending = loop {
            if matches!(status, Status::Unsatisfiable) {
                break Ending::Complete;
            } else if self.limit.is_some_and(|limit| listed == limit.get()) {
                break Ending::Limit;
            } else if let Err(why) = interrupt.check() {
                break Ending::Stopped(why);
            }
            if listed == 0 || !count_up(&mut lits, &free) {
                // The next model may be long in coming.
                out.flush()?;
                match models.next() {
                    None => break Ending::Complete,
                    Some(Err(why)) => break Ending::Stopped(why),
                    Some(Ok(model)) => {
                        for (&place, lit) in bound.iter().zip(model) {
                            lits[place] = formula.numbering.outward(lit);
                        }
                    }
                }
            }
            if common.json {
                let comma = if listed == 0 { "" } else { "," };
                write!(out, "{comma}{}", json!(question::numbers(&lits)))?;
            } else {
                casefile_dimacs::write_values(out, lits.iter().copied())?;
            }
            listed += 1;
        };
        let is_complete = matches!(ending, Ending::Complete);
        if common.json {
            let remarks = self.file.remarks.continuation();
            writeln!(out, r#"],"complete":{is_complete}{remarks}}}"#)?;
        } else {
            let plural = if listed == 1 { "" } else { "s" };
            let extent = if is_complete { " in all" } else { " listed; there may be more" };
            writeln!(out, "c {listed} model{plural}{extent}")?;
        }
        let Ending::Stopped(why) = ending else { return Ok(status as u8) };
        out.flush()?;
        cli::note(&format!("stopped: {why}"));
        Ok(Status::Unknown as u8)
    }
}

/// Steps the literals at `places` like a binary counter. False when it wraps round.
fn count_up(lits: &mut [Lit], places: &[usize]) -> bool {
    places.iter().rev().any(|&place| {
        lits[place] = !lits[place];
        lits[place].is_positive()
    })
}
