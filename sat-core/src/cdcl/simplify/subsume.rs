//! Subsumption: a clause makes any clause that contains it redundant, and shortens any that
//! contains it with one literal negated.

use super::super::Technique;
use super::super::arena::{ClauseRef, Flag};
use super::dense::{Dense, signature};
use crate::Lit;

/// A clause whose every variable occurs more often than this is not worth checking.
const MAX_OCCURRENCES: u32 = 1000;
const OCCURRENCES_PER_TICK: u64 = 8;

impl Dense<'_> {
    /// Checks the clauses that are new or shorter, until the ticks reach `limit`.
    pub(super) fn subsume(&mut self, limit: u64) {
        self.propagate();
        while let Some(clause) = self.unchecked.pop() {
            if self.ticks > limit || self.should_stop() || !self.solver.uses(Technique::Subsume) {
                self.unchecked.clear();
                return;
            } else if !self.solver.arena.is_garbage(clause) {
                self.solver.arena.set(clause, Flag::Subsuming, true);
                for (other, redundant) in self.subsumed_by(clause) {
                    self.solver.stats.subsumed += 1;
                    match redundant {
                        None => self.remove(other),
                        Some(lit) => self.strengthen(other, lit),
                    }
                }
                self.propagate();
            }
        }
    }

    /// Each clause that `clause` subsumes, or shortens by the literal given.
    fn subsumed_by(&mut self, clause: ClauseRef) -> Vec<(ClauseRef, Option<Lit>)> {
        let arena = &self.solver.arena;
        let mut found = Vec::new();
        let lits = arena.lits(clause);
        let count = |lit: &Lit| self.counts[lit.index()] + self.counts[(!*lit).index()];
        self.ticks += 2;
        // Any clause that it subsumes or shortens has each of its variables, so one list will do.
        let Some(rarest) =
            lits.iter().copied().min_by_key(count).filter(|lit| count(lit) <= MAX_OCCURRENCES)
        else {
            return found;
        };
        let bits = signature(lits);
        lits.iter().for_each(|lit| self.marks[lit.index()] = true);
        for list in [self.occurrences.of(rarest), self.occurrences.of(!rarest)] {
            self.ticks += 1 + list.len() as u64 / OCCURRENCES_PER_TICK;
            for other in list
                .iter()
                .filter(|other| bits & !other.signature == 0 && other.clause != clause)
                .map(|other| other.clause)
            {
                self.ticks += 1;
                let other_lits = arena.lits(other);
                if arena.is_garbage(other) || other_lits.len() < lits.len() {
                    continue;
                }
                let shared = other_lits.iter().filter(|lit| self.marks[lit.index()]).count();
                if shared == lits.len() {
                    found.push((other, None));
                } else if shared + 1 == lits.len()
                    && let Some(&redundant) =
                        other_lits.iter().find(|&&lit| self.marks[(!lit).index()])
                {
                    found.push((other, Some(redundant)));
                }
            }
        }
        lits.iter().for_each(|lit| self.marks[lit.index()] = false);
        found
    }
}
