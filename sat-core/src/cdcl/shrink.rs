//! Shrinking: the literals that a learned clause has on one level can often be replaced by a single
//! one of that level which implies them all. The glue stays the same, and the clause gets shorter.

use super::Cdcl;
use super::analyze::SEEN;
use super::trail::Cause;
use crate::Lit;

/// To be resolved away, unless it is the last one left on its level.
const OPEN: u32 = 1 << 3;

impl Cdcl {
    /// Call it after minimising, whose marks it uses.
    pub(super) fn shrink(&mut self) {
        // With one literal on each level there is nothing to gain.
        if self.analysis.clause.len() == self.analysis.levels.len() + 1 {
            return;
        }
        let mut clause = std::mem::take(&mut self.analysis.clause);
        clause[1..].sort_unstable_by_key(|&lit| self.trail.of(lit).level);
        let mut start = 1;
        let mut kept = 1;
        while start < clause.len() {
            let level = self.trail.of(clause[start]).level;
            let on_level = clause[start..]
                .iter()
                .take_while(|&&lit| self.trail.of(lit).level == level)
                .count();
            let end = start + on_level;
            if on_level > 1
                && let Some(single) = self.dominator(&clause[start..end], level)
            {
                clause[kept] = single;
                kept += 1;
            } else {
                clause.copy_within(start..end, kept);
                kept += on_level;
            }
            start = end;
        }
        clause.truncate(kept);
        self.analysis.clause = clause;
    }

    /// The one literal of `level` that implies all of `lits`: their unique implication point.
    /// Fails if resolving would bring in a literal of a lower level that the clause does not imply.
    fn dominator(&mut self, lits: &[Lit], level: u32) -> Option<Lit> {
        let mut open = 0;
        for &lit in lits {
            self.open_for_shrinking(lit, level, &mut open)?;
        }
        let latest = lits.iter().map(|&lit| self.trail.of(lit).position as usize).max()?;
        for position in (0..=latest).rev() {
            let lit = self.trail.lits[position];
            let assigned = *self.trail.of(lit);
            if assigned.marks & OPEN == 0 || assigned.level != level {
                continue;
            } else if open == 1 {
                if assigned.marks & SEEN == 0 {
                    self.trail.of_mut(lit).marks |= SEEN;
                    self.analysis.seen.push(!lit);
                }
                return Some(!lit);
            }
            open -= 1;
            match assigned.reason.cause() {
                Cause::None => return None,
                Cause::Binary(other) => self.open_for_shrinking(other, level, &mut open)?,
                Cause::Clause(clause) => {
                    for at in 0..self.arena.len(clause) {
                        self.open_for_shrinking(self.arena.lits(clause)[at], level, &mut open)?;
                    }
                }
            }
        }
        None
    }

    #[inline]
    fn open_for_shrinking(&mut self, lit: Lit, level: u32, open: &mut u32) -> Option<()> {
        let assigned = self.trail.of_mut(lit);
        if assigned.level != level {
            return self.is_implied(lit, 1).then_some(());
        } else if assigned.marks & OPEN == 0 {
            assigned.marks |= OPEN;
            self.analysis.marked.push(lit);
            *open += 1;
        }
        Some(())
    }
}
