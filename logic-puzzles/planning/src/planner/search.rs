//! Trying one length after another on the same solver.

use sat_core::{Answer, Backend, Model, Solver, Unknown};

use super::Problem;
use super::replay::{State, Sweep};
use super::unroll::Unrolling;

/// Actions that the sweep tries at a length, for each move of that length.
const SWEEP_ACTIONS: usize = 20_000;

/// How to look for a plan.
#[non_exhaustive]
pub struct Search<'a> {
    /// An empty solver. Set its interrupt to limit the time.
    pub solver: Box<dyn Solver>,
    /// The longest plan to look for; 1,000 unless set.
    pub max_length: usize,
    /// Told each length as it is tried.
    pub on_length: Box<dyn FnMut(usize) + 'a>,
}

impl Default for Search<'_> {
    fn default() -> Self {
        Search {
            solver: Backend::default().solver(),
            max_length: 1000,
            on_length: Box::new(|_| {}),
        }
    }
}

/// Moves that reach the goal. They have been replayed by the problem's plain rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan<M> {
    /// In order.
    pub moves: Vec<M>,
}

/// What the search proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<M> {
    /// A plan, and no shorter one exists.
    Shortest(Plan<M>),
    /// No plan of any length exists.
    Impossible,
    /// A limit was reached, which says nothing about longer plans.
    Stopped {
        /// Which limit.
        why: Unknown,
        /// No plan has fewer moves than this.
        at_least: usize,
    },
}

impl<M: Clone> Problem<M> {
    /// Finds a shortest plan, or proves that there is none, or reaches a limit.
    pub fn solve(&self, Search { mut solver, max_length, mut on_length }: Search) -> Outcome<M> {
        let (mut length, stride) = self.lengths;
        if let Some(flaw) = self.flaw() {
            return Outcome::Stopped { why: Unknown::Failed(flaw.to_owned()), at_least: 0 };
        }
        let mut unrolling = Unrolling::default();
        let mut sweep = Sweep::new(self.initial_state());
        while length <= max_length {
            on_length(length);
            let Some(ends) = unrolling.reach(self, length, &mut solver) else {
                return Outcome::Stopped { why: Unknown::MemoryLimit, at_least: length };
            };
            let why = loop {
                match solver.solve_assuming(&[ends]) {
                    // Not even the goal is to blame: no sequence of this many moves can be made.
                    Answer::Unsat(failed) if failed.is_empty() => return Outcome::Impossible,
                    Answer::Unsat(_) => break None,
                    Answer::Unknown(why) => break Some(why),
                    Answer::Sat(model) => match self.replay(&unrolling, &model) {
                        Ok(plan) => return Outcome::Shortest(plan),
                        Err((time, state))
                            if unrolling.forbid_circle(self, &model, time, &state, &mut solver) => {
                        }
                        Err(_) => {
                            break Some(Unknown::Failed("its plan breaks the rules".to_owned()));
                        }
                    },
                }
            };
            if let Some(why) = why {
                return Outcome::Stopped { why, at_least: length };
            } else if sweep.rules_out_goal(self, SWEEP_ACTIONS.saturating_mul(length + 1)) {
                return Outcome::Impossible;
            }
            length = length.saturating_add(stride);
        }
        Outcome::Stopped { why: Unknown::SearchLimit, at_least: length }
    }

    /// The model's plan, or the time and the state at which it goes wrong.
    fn replay(&self, unrolling: &Unrolling, model: &Model) -> Result<Plan<M>, (usize, State)> {
        let mut plan = Plan { moves: Vec::new() };
        let mut state = self.initial_state();
        for action in unrolling.chosen(model).into_iter().map(|index| &self.actions[index]) {
            let Some(next) = self.after(&state, action) else {
                return Err((plan.moves.len(), state));
            };
            state = next;
            plan.moves.push(action.label.clone());
        }
        if !self.is_goal(&state) {
            return Err((plan.moves.len(), state));
        }

        Ok(plan)
    }
}
