//! Parity constraints, recovered from their clauses and solved by Gaussian elimination.
//!
//! Resolution needs exponentially many steps on some systems of linear equations that elimination
//! settles at once. A sum of equations holds in every model, so it can refute the formula, fix
//! variables or equate them. A solution of the equations also becomes the saved phases, which solves
//! a formula that is nothing else. Joining it to a solver goes back to Soos, Nohl and Castelluccia,
//! "Extending SAT solvers to cryptographic problems" (2009).

mod matrix;
mod proof;

use rustc_hash::FxHashMap;

use super::super::Cdcl;
use super::super::proof::Lemmas;
use super::super::view::OpenClauses;
use crate::equations::{Equation, find_equations};
use crate::union_find::UnionFind;
use crate::{Unknown, Var};
use matrix::{Sum, reduce};

/// Search ticks that pay for one row operation on a 64-bit word.
const TICKS_PER_WORD: u64 = 20;
/// Parity constraints are dominant if they account for more than this percentage of the clauses.
const DOMINANT_PERCENT: usize = 90;
/// Operations that search need not pay for.
const FREE_WORDS: u64 = 10_000_000;
const FREE_WORDS_IF_DOMINANT: u64 = 4_000_000_000;
/// Proving a sum costs about as much as this many operations for each equation in it.
const WORDS_PER_PROVED_EQUATION: u64 = 1000;

/// What the last look for parity constraints found.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Presence {
    /// Nothing that led to a conclusion.
    #[default]
    Idle,
    Fruitful,
    /// They are most of the formula.
    Dominant,
}

/// Groups the equations that are linked by shared variables.
fn systems(equations: Vec<Equation>, vars: usize) -> Vec<Vec<Equation>> {
    let mut linked = UnionFind::new(vars);
    for pair in equations.iter().flat_map(|equation| equation.vars.windows(2)) {
        linked.merge(pair[0].index(), pair[1].index());
    }
    let mut systems: FxHashMap<usize, Vec<Equation>> = FxHashMap::default();
    for equation in equations {
        systems.entry(linked.find(equation.vars[0].index())).or_default().push(equation);
    }
    systems.into_values().filter(|system| system.len() > 1).collect()
}

impl Cdcl {
    pub(super) fn solve_parities(&mut self, search_ticks: u64) {
        self.clean();
        let cnf = OpenClauses::new(&self.arena, &self.watches);
        let (equations, covered) = find_equations(&cnf, cnf.len());
        let is_dominant = 100 * covered > DOMINANT_PERCENT * cnf.len();
        let least = if is_dominant { FREE_WORDS_IF_DOMINANT } else { FREE_WORDS };
        let mut budget = least + search_ticks / TICKS_PER_WORD;
        let before = self.stats.parities;
        let may_conclude = self.may_define();
        let is_proved = self.proof.is_some();
        for system in systems(equations, self.vars()) {
            let sums = reduce(&system, may_conclude && is_proved, &mut budget, &self.interrupt);
            for sum in sums.unwrap_or_default() {
                if is_dominant {
                    self.solve_in_phases(&sum.equation);
                }
                let cost = WORDS_PER_PROVED_EQUATION * sum.terms.len() as u64;
                let length = sum.equation.vars.len();
                // A refutation is worth any cost. A unit or an equivalence must fit the budget.
                let is_worth_proving = length == 0 || length <= 2 && cost <= budget;
                if may_conclude && !self.inconsistent && is_worth_proving {
                    budget = budget.saturating_sub(cost);
                    self.stats.parities += u64::from(self.conclude(&system, &sum).is_ok());
                }
            }
        }
        self.schedule.parity = if is_dominant {
            Presence::Dominant
        } else if self.stats.parities > before {
            Presence::Fruitful
        } else {
            Presence::Idle
        };
    }

    /// Sets the phase of the first variable, which is in no other equation, so that this one holds.
    fn solve_in_phases(&mut self, equation: &Equation) {
        let Some((first, rest)) = equation.vars.split_first() else { return };
        let value = rest.iter().fold(equation.odd, |odd, var| odd ^ self.phases.saved[var.index()]);
        self.phases.prefer(first.lit(value));
        rest.iter().for_each(|var| self.phases.target[var.index()] = None);
    }

    /// Adds the clauses of a sum of at most two variables.
    fn conclude(&mut self, system: &[Equation], sum: &Sum) -> Result<(), Unknown> {
        let mut lemmas = Lemmas::default();
        if let Some(proof) = &mut self.proof {
            let named = |&term: &usize| {
                let name = |var: &Var| proof.name(self.variables.export(var.positive())).var();
                let mut vars: Vec<Var> = system[term].vars.iter().map(name).collect();
                vars.sort_unstable();
                Equation { vars, odd: system[term].odd }
            };
            let terms: Vec<Equation> = sum.terms.iter().map(named).collect();
            lemmas = proof::prove_sum(proof, &terms, &self.interrupt)?;
        }
        let odd = sum.equation.odd;
        match sum.equation.vars[..] {
            [] => self.refute(),
            [only] => self.derive(&[only.lit(odd)]),
            [first, second, ..] => {
                for value in [true, false] {
                    self.derive(&[first.lit(value), second.lit(value == odd)]);
                }
            }
        }
        if let Some(proof) = &mut self.proof {
            lemmas.delete(proof);
        }
        Ok(())
    }
}
