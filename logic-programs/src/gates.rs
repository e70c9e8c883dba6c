//! And and or over a solver's literals, with constants folded and equal gates shared.

use rustc_hash::FxHashMap;
use sat_core::{Lit, Solver, encode};

/// A `&mut Gates<S>` coerces to `&mut Gates`, whatever its solver.
pub(crate) struct Gates<S: ?Sized = dyn Solver> {
    /// Always true.
    pub truth: Lit,
    conjunctions: FxHashMap<Box<[Lit]>, Lit>,
    pub solver: S,
}

impl<S: Solver> Gates<S> {
    pub fn new(mut solver: S) -> Gates<S> {
        let truth = solver.new_lit();
        solver.add_clause(&[truth]);
        Gates { solver, truth, conjunctions: FxHashMap::default() }
    }
}

impl<S: Solver + ?Sized> Gates<S> {
    pub fn constant(&self, value: bool) -> Lit {
        self.truth.negated_if(!value)
    }

    /// Sorted and without constants; `None` if one is false.
    fn conjuncts(&self, lits: impl IntoIterator<Item = Lit>) -> Option<Vec<Lit>> {
        let mut lits: Vec<Lit> = lits.into_iter().filter(|&lit| lit != self.truth).collect();
        lits.sort_unstable();
        lits.dedup();
        (!lits.contains(&!self.truth)).then_some(lits)
    }

    pub fn and(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let Some(lits) = self.conjuncts(lits) else { return !self.truth };
        match lits[..] {
            [] => self.truth,
            [only] => only,
            _ => *self
                .conjunctions
                .entry(lits.into())
                .or_insert_with_key(|lits| encode::and(&mut self.solver, lits)),
        }
    }

    pub fn or(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        !self.and(lits.into_iter().map(|lit| !lit))
    }

    /// Makes `output` equal to the conjunction of `lits`.
    pub fn define(&mut self, output: Lit, lits: &[Lit]) {
        lits.iter().for_each(|&lit| self.clause([!output, lit]));
        self.clause(lits.iter().map(|&lit| !lit).chain([output]));
    }

    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        if let Some(mut lits) = self.conjuncts(lits.into_iter().map(|lit| !lit)) {
            lits.iter_mut().for_each(|lit| *lit = !*lit);
            self.solver.add_clause(&lits);
        }
    }
}
