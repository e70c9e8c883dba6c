//! Local search through the solver: force one broken goal, and let everything else stay as near to
//! the present model as the clauses allow (Polosat: Nadel, 2020).

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::best::Best;
use crate::{Answer, Lit, Model, SearchControl, Unknown};

const CONFLICTS_PER_MOVE: u64 = 300;
/// After a pass without gain, one move in so many is taken although it costs more.
const MOVES_PER_SETBACK: u32 = 20;
/// Improving gets half of the effort. What it has spent since its last success counts so many times more.
const FRUITLESS_PENALTY: u64 = 10;

pub struct Improver {
    /// The goals of the soft clauses themselves.
    goals: Vec<Lit>,
    /// The variables of the problem, without those of the search.
    vars: usize,
    present: Model,
    present_cost: u128,
    /// The cost of the best model when `present` was last set to it.
    best_cost: u128,
    untried: Vec<Lit>,
    is_stuck: bool,
    rng: Xoshiro256PlusPlus,
    /// The effort that it has taken in all, and up to its last success.
    effort: u64,
    effort_at_success: u64,
}

impl Improver {
    pub fn new(goals: Vec<Lit>, vars: usize) -> Improver {
        Improver {
            goals,
            vars,
            present: Model::default(),
            present_cost: u128::MAX,
            best_cost: u128::MAX,
            untried: Vec::new(),
            is_stuck: false,
            rng: Xoshiro256PlusPlus::seed_from_u64(0),
            effort: 0,
            effort_at_success: 0,
        }
    }

    /// Whether it has had less than its share of `total_effort`.
    pub fn is_due(&self, total_effort: u64) -> bool {
        let fruitless = self.effort - self.effort_at_success;
        2 * self.effort + FRUITLESS_PENALTY * fruitless < total_effort
    }

    /// Tries one move.
    pub fn step(&mut self, solver: &mut dyn SearchControl, best: &mut Best) -> Result<(), Unknown> {
        if let Some(model) = best.model.as_ref().filter(|_| best.cost < self.best_cost) {
            self.present = model.clone();
            self.present_cost = best.cost;
            self.best_cost = best.cost;
            self.is_stuck = false;
        }
        let before = solver.effort();
        self.effort += self.vars as u64;
        let Some(goal) = self.next_goal() else { return Ok(()) };
        self.present.lits().take(self.vars).for_each(|lit| solver.prefer(lit));
        if self.rng.random() {
            self.goals.iter().for_each(|&goal| solver.prefer(goal));
        }
        let answer = solver.solve_within(&[goal], CONFLICTS_PER_MOVE);
        self.effort += solver.effort() - before;
        match answer {
            Answer::Sat(model) => self.consider(model, best),
            Answer::Unsat(_) | Answer::Unknown(Unknown::SearchLimit) => {}
            Answer::Unknown(why) => return Err(why),
        }
        Ok(())
    }

    fn next_goal(&mut self) -> Option<Lit> {
        while let Some(goal) = self.untried.pop() {
            if !self.present.holds(goal) {
                return Some(goal);
            }
        }
        self.is_stuck = true;
        self.untried.clone_from(&self.goals);
        self.untried.shuffle(&mut self.rng);
        None
    }

    fn consider(&mut self, model: Model, best: &mut Best) {
        let cost = best.offer(&model);
        if cost < self.best_cost {
            self.effort_at_success = self.effort;
        }
        let takes_setback = self.is_stuck && self.rng.random_ratio(1, MOVES_PER_SETBACK);
        if cost <= self.present_cost || takes_setback {
            self.present = model;
            self.present_cost = cost;
            self.is_stuck = false;
        }
    }
}
