//! Removing a variable by resolving its clauses with each other. That keeps the count if the
//! variable is hidden, or has no weight and is determined by counted variables.

use super::super::problem::{Problem, Role};
use super::oracle::Oracle;
use crate::lit::{normalize, resolve};
use crate::{Interrupt, Lit, Unknown, Var};

/// A variable with more pairs of clauses than this is left alone.
const MAX_PAIRS: usize = 400;
/// So is one with a clause longer than this.
const MAX_CLAUSE_LENGTH: usize = 100;
/// The resolvents may outnumber the clauses that they replace by so many.
const ALLOWED_GROWTH: usize = 4;
/// A resolvent may be this long, or as long as a clause that it replaces.
const ALLOWED_LENGTH: usize = 8;

/// Clauses that can be added and removed.
struct Clauses {
    /// A removed one is empty.
    all: Vec<Vec<Lit>>,
    /// By literal. Removed clauses stay until the list is next read.
    occurrences: Vec<Vec<usize>>,
}

impl Clauses {
    fn add(&mut self, clause: Vec<Lit>) {
        clause.iter().for_each(|lit| self.occurrences[lit.index()].push(self.all.len()));
        self.all.push(clause);
    }

    fn with(&self, lit: Lit) -> impl Iterator<Item = &[Lit]> + Clone {
        let clauses = self.occurrences[lit.index()].iter().map(|&index| &self.all[index][..]);
        clauses.filter(|clause| !clause.is_empty())
    }

    fn of(&self, var: Var) -> impl Iterator<Item = &[Lit]> + Clone {
        self.with(var.positive()).chain(self.with(var.negative()))
    }

    fn pairs(&self, var: Var) -> usize {
        self.with(var.positive()).count().saturating_mul(self.with(var.negative()).count())
    }

    fn remove_all_of(&mut self, var: Var) {
        for lit in [var.positive(), var.negative()] {
            for index in std::mem::take(&mut self.occurrences[lit.index()]) {
                self.all[index] = Vec::new();
            }
        }
    }

    /// The clauses that would replace those of `var`, unless they would be worse.
    fn resolvents(&self, var: Var) -> Option<Vec<Vec<Lit>>> {
        let longest = self.of(var).map(<[Lit]>::len).max()?;
        if self.pairs(var) > MAX_PAIRS || longest > MAX_CLAUSE_LENGTH {
            return None;
        }
        let mut all = Vec::new();
        for positive in self.with(var.positive()) {
            for negative in self.with(var.negative()) {
                let mut resolvent = resolve(positive, negative, var);
                if normalize(&mut resolvent) {
                    all.push(resolvent);
                }
            }
        }
        all.sort_by_key(Vec::len);
        let allowed = self.of(var).count() + ALLOWED_GROWTH;
        let mut kept: Vec<Vec<Lit>> = Vec::new();
        for resolvent in all {
            let subsumes = |other: &Vec<Lit>| other.iter().all(|lit| resolvent.contains(lit));
            if kept.iter().any(subsumes) {
                continue;
            } else if kept.len() == allowed || resolvent.len() > longest.max(ALLOWED_LENGTH) {
                return None;
            }
            kept.push(resolvent);
        }
        Some(kept)
    }
}

/// The formula must have a model.
pub fn eliminate(
    problem: &mut Problem,
    oracle: &mut Oracle,
    interrupt: &Interrupt,
) -> Result<(), Unknown> {
    let mut clauses =
        Clauses { all: Vec::new(), occurrences: vec![Vec::new(); 2 * problem.var_count()] };
    problem.cnf.clauses().for_each(|clause| clauses.add(clause.to_vec()));
    let mut candidates: Vec<Var> = problem
        .used_vars()
        .filter(|&var| !matches!(problem.role(var), Role::Weighted(_)))
        .collect();
    candidates.sort_by_cached_key(|&var| (!problem.role(var).is_hidden(), clauses.pairs(var)));
    for var in candidates {
        interrupt.check()?;
        let Some(resolvents) = clauses.resolvents(var) else { continue };
        let is_hidden = |var: Var| problem.role(var).is_hidden();
        let has_hidden_neighbour = || clauses.of(var).flatten().any(|lit| is_hidden(lit.var()));
        if is_hidden(var)
            || !has_hidden_neighbour() && oracle.is_determined(var, clauses.of(var), interrupt)?
        {
            problem.retire(var);
            clauses.remove_all_of(var);
            resolvents.into_iter().for_each(|resolvent| clauses.add(resolvent));
        }
    }
    problem.set_clauses(clauses.all.iter().filter(|clause| !clause.is_empty()));
    Ok(())
}
