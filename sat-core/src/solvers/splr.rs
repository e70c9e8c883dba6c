//! The splr crate behind our interface.
//!
//! Reusing its solver is unsound, so each call builds a new one with the assumptions as unit
//! clauses. It runs on its own thread, because it keeps time in whole seconds only, cannot be
//! interrupted, and panics on some formulas.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use splr::{Certificate, Config, SolveIF, SolverError};

use crate::lit::vars_needed;
use crate::{Answer, ClauseSink, Cnf, Interrupt, Lit, Model, Solver, Unknown};

const POLL: Duration = Duration::from_millis(10);
const NO_DEADLINE: Duration = Duration::from_secs(1 << 40);
/// It minimises clauses recursively.
const STACK_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Splr {
    cnf: Cnf,
    interrupt: Interrupt,
}

fn run(clauses: &[Vec<i32>], time_left: Duration) -> Result<Certificate, SolverError> {
    let config =
        Config { c_timeout: time_left.as_secs_f64() + 1.0, quiet_mode: true, ..Config::default() };
    // Unlike `add_clause`, this constructor does not forget a conflict among the units.
    match splr::Solver::try_from((config, clauses))
        .map_or_else(|early| early, |mut solver| solver.solve())
    {
        Err(
            SolverError::EmptyClause
            | SolverError::Inconsistent
            | SolverError::RootLevelConflict(_),
        ) => Ok(Certificate::UNSAT),
        result => result,
    }
}

impl Splr {
    fn solve_afresh(&self, assumptions: &[Lit]) -> Result<Answer, Unknown> {
        self.interrupt.check()?;
        let failed = |what: &dyn std::fmt::Debug| Unknown::Failed(format!("splr: {what:?}"));
        let clauses = self.cnf.clauses().chain(assumptions.chunks(1));
        let numbers: Vec<Vec<i32>> =
            clauses.map(|clause| clause.iter().map(|lit| lit.to_dimacs()).collect()).collect();
        let mut values = vec![false; self.cnf.var_count()];
        if numbers.is_empty() {
            return Ok(Answer::Sat(values.into_iter().collect()));
        }
        let (sender, receiver) = mpsc::channel();
        let time_left = self.interrupt.time_left().unwrap_or(NO_DEADLINE).min(NO_DEADLINE);
        std::thread::Builder::new()
            .name("splr".to_owned())
            .stack_size(STACK_BYTES)
            .spawn(move || sender.send(run(&numbers, time_left)))
            .map_err(|error| failed(&error))?;
        let certificate = loop {
            match receiver.recv_timeout(POLL) {
                Ok(Err(SolverError::TimeOut)) => return Err(Unknown::TimeLimit),
                Ok(result) => break result.map_err(|error| failed(&error))?,
                Err(RecvTimeoutError::Timeout) => self.interrupt.check()?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Unknown::Failed("splr panicked".to_owned()));
                }
            }
        };
        let Certificate::SAT(numbers) = certificate else {
            return Ok(Answer::Unsat(assumptions.to_vec()));
        };
        for lit in numbers.into_iter().filter_map(Lit::from_dimacs) {
            if let Some(value) = values.get_mut(lit.var().index()) {
                *value = lit.is_positive();
            }
        }
        let model: Model = values.into_iter().collect();
        if model.check(self.cnf.clauses(), assumptions).is_err() {
            return Err(Unknown::Failed("splr gave a wrong model".to_owned()));
        }
        Ok(Answer::Sat(model))
    }
}

super::keeps_clauses!(Splr);

impl Solver for Splr {
    fn solve_assuming(&mut self, assumptions: &[Lit]) -> Answer {
        self.ensure_vars(vars_needed(assumptions));
        self.solve_afresh(assumptions).unwrap_or_else(Answer::Unknown)
    }

    fn set_interrupt(&mut self, interrupt: Interrupt) {
        self.interrupt = interrupt;
    }
}
