//! Which clauses each literal occurs in.

use crate::{ClauseSink, Cnf, Lit};

/// The indices of each literal's clauses, all in one array.
pub(crate) struct Occurrences {
    starts: Vec<usize>,
    clauses: Vec<u32>,
}

impl Occurrences {
    pub fn new(cnf: &Cnf) -> Occurrences {
        let mut starts = vec![0; 2 * cnf.var_count() + 1];
        for lit in cnf.clauses().flatten() {
            starts[lit.index()] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut clauses = vec![0; cnf.lit_count()];
        for (index, clause) in cnf.clauses().enumerate().rev() {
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
}
