//! The clauses that are not learned, numbered from 0 and left where they are.

use std::ops::Index;

use super::arena::{Arena, ClauseRef};
use super::watches::Watches;
use crate::Lit;
use crate::occurrences::Occurrences;

/// After [`Cdcl::clean`](super::Cdcl::clean), none of them has a literal with a value.
pub(super) struct OpenClauses<'a> {
    arena: &'a Arena,
    binary: Vec<[Lit; 2]>,
    long: Vec<ClauseRef>,
    vars: usize,
}

impl<'a> OpenClauses<'a> {
    pub fn new(arena: &'a Arena, watches: &Watches) -> OpenClauses<'a> {
        OpenClauses {
            arena,
            binary: watches.binary_clauses().collect(),
            long: arena.irredundant().collect(),
            vars: watches.spans.len() / 2,
        }
    }

    pub fn len(&self) -> usize {
        self.binary.len() + self.long.len()
    }

    pub fn binary_count(&self) -> usize {
        self.binary.len()
    }

    pub fn vars(&self) -> usize {
        self.vars
    }

    pub fn lit_count(&self) -> usize {
        self.clauses().map(<[Lit]>::len).sum()
    }

    pub fn clauses(&self) -> impl DoubleEndedIterator<Item = &[Lit]> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| &self[index])
    }

    pub fn occurrences(&self) -> Occurrences {
        Occurrences::of_clauses(self.vars, self.clauses())
    }
}

impl Index<usize> for OpenClauses<'_> {
    type Output = [Lit];

    #[inline]
    fn index(&self, index: usize) -> &[Lit] {
        match self.binary.get(index) {
            Some(pair) => pair,
            None => self.arena.lits(self.long[index - self.binary.len()]),
        }
    }
}
