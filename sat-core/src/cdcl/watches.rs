//! The watch lists: for each literal, the clauses to visit when it becomes false.

use super::arena::{ClauseRef, Watch};
use super::lists::Lists;
use crate::Lit;

pub(super) type Watches = Lists<Watch>;

impl Default for Watch {
    fn default() -> Watch {
        Watch { blocker: Lit::from_raw(0), clause: ClauseRef::BINARY }
    }
}

impl Watches {
    /// The literals that share a binary clause with `lit`.
    pub fn partners(&self, lit: Lit) -> impl Iterator<Item = Lit> {
        self.of(lit).iter().filter(|watch| watch.is_binary()).map(|watch| watch.blocker)
    }

    /// Each binary clause once.
    pub fn binary_clauses(&self) -> impl Iterator<Item = [Lit; 2]> {
        Lit::first(self.spans.len() / 2).flat_map(|lit| {
            self.partners(lit).filter(move |&other| lit < other).map(move |other| [lit, other])
        })
    }
}
