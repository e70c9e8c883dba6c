//! Which clauses a proof may start from: those of a premise's CNF, or of the negated goal's.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use sat_core::Formula;
use sat_core::resolution::Problem;

use super::clause::Clause;
use crate::formulas::normal_forms::{Form, convert};

const MAX_LITERALS: usize = 250_000;
/// Only a formula up to this size is converted one law at a time, as a student would.
const MAX_SIZE_BY_HAND: u64 = 60;

pub struct Sources<'a> {
    premises: &'a [Formula],
    goal: &'a Formula,
    /// For each atom, the premises that have it. The goal comes after the last.
    mentioning: FxHashMap<&'a str, Vec<usize>>,
    /// The clauses that the prover would start from.
    converted: OnceCell<FxHashSet<Clause>>,
    /// For each premise and the goal, the clauses that other ways of converting it give.
    converted_otherwise: Vec<OnceCell<FxHashSet<Clause>>>,
}

impl<'a> Sources<'a> {
    pub fn new(premises: &'a [Formula], goal: &'a Formula) -> Sources<'a> {
        let mut mentioning: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (position, formula) in premises.iter().chain([goal]).enumerate() {
            for atom in formula.atoms() {
                mentioning.entry(atom).or_default().push(position);
            }
        }
        let converted_otherwise = vec![OnceCell::new(); premises.len() + 1];
        Sources { premises, goal, mentioning, converted: OnceCell::new(), converted_otherwise }
    }

    pub fn has_atom(&self, name: &str) -> bool {
        self.mentioning.contains_key(name)
    }

    pub fn atoms(&self) -> Vec<&'a str> {
        let mut atoms: Vec<&str> = self.mentioning.keys().copied().collect();
        atoms.sort_unstable();
        atoms
    }

    /// Whether `clause` would be allowed had the goal not been negated.
    pub fn is_goal(&self, clause: &Clause) -> bool {
        Clause::of(self.goal).as_ref() == Some(clause)
    }

    /// Whether converting a single premise, or the negated goal, gives `clause`.
    pub fn allow(&self, clause: &Clause) -> bool {
        if self.converted().contains(clause) {
            return true;
        }
        let mentions = clause.0.iter().map(|literal| self.mentioning.get(&*literal.atom));
        let Some(mentions) = mentions.collect::<Option<Vec<_>>>() else { return false };
        // Distribution gives clauses that are always true, and they prove nothing.
        if clause.clashes(clause).next().is_some() {
            return true;
        }
        let fewest = mentions.into_iter().min_by_key(|positions| positions.len());
        fewest.into_iter().flatten().any(|&position| {
            let formula = || self.premises.get(position).cloned().unwrap_or_else(|| !self.goal);
            self.converted_otherwise[position]
                .get_or_init(|| all_clauses(&formula()))
                .contains(clause)
        })
    }

    fn converted(&self) -> &FxHashSet<Clause> {
        self.converted.get_or_init(|| {
            let problem = Problem::new(self.premises, self.goal).unwrap_or_default();
            problem
                .clauses()
                .clauses()
                .filter_map(|lits| Clause::of(&problem.formula(lits)))
                .collect()
        })
    }
}

/// A CNF is not unique: a biconditional has two expansions, and one may tidy up on the way.
fn all_clauses(formula: &Formula) -> FxHashSet<Clause> {
    let mut starts = vec![formula.clone()];
    starts.extend((!formula).nnf().map(|negation| !negation));
    if formula.size() <= MAX_SIZE_BY_HAND {
        let steps = convert(formula, Form::Cnf).unwrap_or_default();
        starts.extend(steps.into_iter().map(|step| step.formula));
    }
    let mut clauses = FxHashSet::default();
    for (cnf, atoms) in starts.iter().filter_map(|start| start.cnf(MAX_LITERALS).ok()) {
        let named = |lits: &[_]| Formula::any(lits.iter().filter_map(|&lit| atoms.formula(lit)));
        clauses.extend(cnf.clauses().filter_map(|lits| Clause::of(&named(lits))));
    }
    clauses
}
