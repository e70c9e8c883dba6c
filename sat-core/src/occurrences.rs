//! Which clauses each literal occurs in.

use crate::{ClauseSink, Cnf, Lit, Var};

/// The indices of each literal's clauses, all in one array.
pub(crate) struct Occurrences {
    starts: Vec<usize>,
    clauses: Vec<u32>,
}

impl Occurrences {
    pub fn new(cnf: &Cnf) -> Occurrences {
        Occurrences::of_clauses(cnf.var_count(), cnf.clauses())
    }

    pub fn of_clauses<'a>(
        vars: usize,
        all: impl DoubleEndedIterator<Item = &'a [Lit]> + ExactSizeIterator + Clone,
    ) -> Occurrences {
        let mut starts = vec![0; 2 * vars + 1];
        for lit in all.clone().flatten() {
            starts[lit.index()] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut clauses = vec![0; starts[2 * vars]];
        for (index, clause) in all.enumerate().rev() {
            for lit in clause {
                starts[lit.index()] -= 1;
                clauses[starts[lit.index()]] = index as u32;
            }
        }
        Occurrences { starts, clauses }
    }

    #[inline]
    pub fn of(&self, lit: Lit) -> &[u32] {
        &self.clauses[self.starts[lit.index()]..self.starts[lit.index() + 1]]
    }

    /// The clauses that have `var`, the positive ones first.
    #[inline]
    pub fn of_var(&self, var: Var) -> &[u32] {
        &self.clauses[self.starts[var.positive().index()]..self.starts[var.negative().index() + 1]]
    }
}
