//! The cost as the search rewrites it: a lower bound, plus the weights of the goals that are false.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::SoftClauses;
use crate::lit::normalize;
use crate::{Lit, Solver};

#[derive(Default)]
pub struct Objective {
    pub lower_bound: u128,
    /// Literals that should be true, in the order that they came. A weight may have fallen to 0.
    weights: IndexMap<Lit, u128, FxBuildHasher>,
}

impl Objective {
    /// Gives each clause of several literals a goal that implies it.
    pub fn new(solver: &mut dyn Solver, soft: &SoftClauses) -> Objective {
        let mut objective = Objective::default();
        for (weight, clause) in soft.iter().filter(|&(weight, _)| weight > 0) {
            let mut lits = clause.to_vec();
            if normalize(&mut lits) {
                objective.add_clause(solver, &lits, weight);
            }
        }
        objective
    }

    /// Makes breaking `clause` cost `weight`.
    pub fn add_clause(&mut self, solver: &mut dyn Solver, clause: &[Lit], weight: u128) {
        match *clause {
            [] => self.lower_bound += weight,
            [only] => self.add(only, weight),
            _ => {
                let goal = solver.new_lit();
                solver.add_clause(&[clause, &[!goal]].concat());
                self.add(goal, weight);
            }
        }
    }

    pub fn add(&mut self, goal: Lit, weight: u128) {
        *self.weights.entry(goal).or_default() += weight;
        if self.weight(!goal) > 0 {
            self.charge(&[goal, !goal], 1);
        }
    }

    pub fn weight(&self, goal: Lit) -> u128 {
        self.weights.get(&goal).copied().unwrap_or(0)
    }

    /// Those that have a weight, with it.
    pub fn goals(&self) -> impl Iterator<Item = (Lit, u128)> {
        self.weights.iter().map(|(&goal, &weight)| (goal, weight)).filter(|&(_, weight)| weight > 0)
    }

    pub fn remove(&mut self, goal: Lit) {
        self.weights.insert(goal, 0);
    }

    /// At least `failing` of `goals` are false. Moves the weight that all of them have into the
    /// bound, so many times, and returns it. The caller must add what further failures cost.
    pub fn charge(&mut self, goals: &[Lit], failing: usize) -> u128 {
        let shared = goals.iter().map(|&goal| self.weight(goal)).min().unwrap_or(0);
        goals.iter().for_each(|&goal| *self.weights.entry(goal).or_default() -= shared);
        self.lower_bound += shared * failing as u128;
        shared
    }
}
