//! A solver that is fed one number at a time.

use std::collections::HashSet;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use sat_core::{Answer, Cdcl, ClauseSink, Interrupt, Lit, Model, Solver};

const SATISFIABLE: i32 = 10;
const UNSATISFIABLE: i32 = 20;
const UNKNOWN: i32 = 0;

#[derive(Default)]
pub struct State {
    solver: Cdcl,
    clause: Vec<Lit>,
    assumptions: Vec<Lit>,
    model: Option<Model>,
    failed: HashSet<Lit>,
    terminate: Option<Terminate>,
    /// Something was lost, so no later answer could be trusted.
    pub is_broken: bool,
}

pub type Terminate = Arc<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>;

impl State {
    fn literal(&mut self, number: i32) -> Option<Lit> {
        let lit = Lit::from_dimacs(number);
        self.is_broken |= lit.is_none();
        lit
    }

    pub fn add(&mut self, number: i32) {
        if number == 0 {
            self.solver.add_clause(&self.clause);
            self.clause.clear();
        } else if let Some(lit) = self.literal(number) {
            self.clause.push(lit);
        }
    }

    pub fn assume(&mut self, number: i32) {
        if let Some(lit) = self.literal(number) {
            self.assumptions.push(lit);
        }
    }

    pub fn solve(&mut self) -> i32 {
        let assumptions = std::mem::take(&mut self.assumptions);
        self.model = None;
        self.failed.clear();
        if !self.clause.is_empty() {
            return UNKNOWN;
        }
        // An interrupt stays triggered, so each call gets its own.
        self.solver.set_interrupt(match self.terminate.clone() {
            Some(terminate) => Interrupt::from_callback(move || terminate()),
            None => Interrupt::new(),
        });
        match self.solver.solve_assuming(&assumptions) {
            Answer::Sat(model) => {
                self.model = Some(model);
                SATISFIABLE
            }
            Answer::Unsat(failed) => {
                self.failed.extend(failed);
                UNSATISFIABLE
            }
            Answer::Unknown(_) => UNKNOWN,
        }
    }

    pub fn value(&self, number: i32) -> i32 {
        match (&self.model, Lit::from_dimacs(number)) {
            (Some(model), Some(lit)) => lit.negated_if(!model.holds(lit)).to_dimacs(),
            _ => 0,
        }
    }

    pub fn has_failed(&self, number: i32) -> bool {
        Lit::from_dimacs(number).is_some_and(|lit| self.failed.contains(&lit))
    }

    pub fn set_terminate(&mut self, terminate: Option<Terminate>) {
        self.terminate = terminate;
    }

    /// `learn` gets each clause as numbers that end with 0.
    pub fn set_learn(
        &mut self,
        longest: usize,
        mut learn: impl FnMut(&mut [i32]) + Send + 'static,
    ) {
        let mut numbers = Vec::new();
        self.solver.on_learn(longest, move |clause| {
            numbers.clear();
            numbers.extend(clause.iter().map(|lit| lit.to_dimacs()).chain([0]));
            learn(&mut numbers);
        });
    }
}
