//! `dimacs optimize`.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use casefile_dimacs::optimize::{self, Problem, Solution};
use casefile_io::cli::{self, Common, Failure};
use sat_core::Unknown;
use serde_json::{Value, json};

use crate::formula::FormulaFile;
use crate::question::{CompleteBackend, Status};

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.help("A WCNF or OPB file, plain or packed with gzip, xz or bzip2; `-` for standard input")))]
#[command(
    after_help = "Exit status: 30 optimum found, 10 satisfiable, 20 unsatisfiable, 0 unknown, 1 error.\n\n\
    Example:\n  dimacs optimize problem.wcnf --time-limit 60"
)]
pub struct Arguments {
    #[command(flatten)]
    file: FormulaFile,
    /// Do not print the values
    #[arg(long, short = 'n')]
    no_model: bool,
    #[command(flatten)]
    backend: CompleteBackend,
}

/// What is known so far. The watchdog reports it if the search does not stop in time.
struct Progress {
    problem: OnceLock<Problem>,
    best: Mutex<Option<Solution>>,
    json: bool,
    no_model: bool,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut dyn Write) -> Result<u8, Failure> {
        let (problem, best) = Default::default();
        let progress =
            Arc::new(Progress { problem, best, json: common.json, no_model: self.no_model });
        let watched = Arc::clone(&progress);
        let work = common.start(move |why| {
            watched.report(&mut io::stdout(), Some(why)).unwrap_or(Status::Unknown as u8)
        });
        let problem =
            optimize::read(self.file.open()?).map_err(|error| self.file.refusal(error))?;
        self.file.warn(problem.warnings())?;
        let problem = progress.problem.get_or_init(|| problem);
        let mut solver = self.backend.unchecked_solver(common);
        let mut written = Ok(());
        let found = problem.solve(&mut *solver, work.interrupt(), |solution| {
            let mut best = progress.best.lock().unwrap_or_else(PoisonError::into_inner);
            *best = Some(solution.clone());
            if let Some(cost) = solution.cost().filter(|_| !common.json && written.is_ok()) {
                written = writeln!(out, "o {cost}").and_then(|()| out.flush());
            }
        });
        drop(work);
        written?;
        match found {
            Err(why @ Unknown::Failed(_)) => Err(Failure::input(why)),
            found => Ok(progress.report(out, found.err())?),
        }
    }
}

impl Progress {
    /// Prints the answer and returns the exit status. Unless it was `stopped`, the search is complete.
    fn report(&self, out: &mut dyn Write, stopped: Option<Unknown>) -> io::Result<u8> {
        let best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        let cost = best.as_ref().and_then(Solution::cost);
        let status = match (&*best, &stopped) {
            (None, Some(_)) => Status::Unknown,
            (Some(_), None) if cost.is_some() => Status::Optimum,
            (best, _) => Status::of(best.is_some()),
        };
        stopped.iter().for_each(|why| cli::note(&format!("stopped: {why}")));
        let shown = self.problem.get().zip(best.as_ref()).filter(|_| !self.no_model);
        if self.json {
            let mut object =
                json!({"status": status.name(), "cost": cost.map(|cost| cost.to_string())});
            if let Some((problem, solution)) = shown {
                object["values"] = Value::from_iter(problem.values(solution));
            }
            stopped.iter().for_each(|why| object["reason"] = why.to_string().into());
            cli::write_json(out, &object)?;
        } else {
            writeln!(out, "s {}", status.name())?;
            shown.iter().try_for_each(|(problem, solution)| problem.write_values(out, solution))?;
        }
        out.flush()?;
        Ok(status as u8)
    }
}
