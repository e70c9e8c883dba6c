//! Recursive minimisation: a literal can leave a learned clause if the reasons behind it lead
//! only to other literals of the clause.

use super::Cdcl;
use super::trail::Cause;
use crate::Lit;

/// False whenever the clause's literals are.
pub(super) const IMPLIED: u32 = 1 << 1;
const NOT_IMPLIED: u32 = 1 << 2;

/// Keeps the recursion within the stack.
const MAX_DEPTH: u32 = 500;

impl Cdcl {
    pub(super) fn minimize(&mut self) {
        let mut clause = std::mem::take(&mut self.analysis.clause);
        for &lit in &clause[1..] {
            self.trail.of_mut(lit).marks |= IMPLIED;
        }
        let asserting = clause[0];
        clause.retain(|&lit| lit == asserting || !self.is_redundant(lit));
        self.analysis.clause = clause;
    }

    #[inline]
    pub(super) fn is_redundant(&mut self, lit: Lit) -> bool {
        let level = self.trail.of(lit).level;
        // A literal that is alone on its level rests on that level's decision, which nothing implies.
        self.analysis.level_use[level as usize].count > 1 && self.reason_is_implied(lit, 0)
    }

    #[inline]
    pub(super) fn is_implied(&mut self, lit: Lit, depth: u32) -> bool {
        let assigned = self.trail.of(lit);
        if assigned.level == 0 || assigned.marks & IMPLIED != 0 {
            return true;
        }
        if assigned.marks & NOT_IMPLIED != 0 || depth > MAX_DEPTH {
            return false;
        }
        let implied = self.reason_is_implied(lit, depth);
        // Remembering the result keeps the whole walk linear.
        self.trail.of_mut(lit).marks |= if implied { IMPLIED } else { NOT_IMPLIED };
        self.analysis.marked.push(lit);
        implied
    }

    fn reason_is_implied(&mut self, lit: Lit, depth: u32) -> bool {
        let assigned = self.trail.of(lit);
        // Its reasons lead back to its level's decision unless a literal of the clause is in the way.
        if assigned.position <= self.analysis.level_use[assigned.level as usize].earliest {
            return false;
        }
        match assigned.reason.cause() {
            Cause::None => false,
            Cause::Binary(other) => self.is_implied(other, depth + 1),
            Cause::Clause(clause) => (0..self.arena.len(clause)).all(|at| {
                let other = self.arena.lits(clause)[at];
                other == !lit || self.is_implied(other, depth + 1)
            }),
        }
    }
}
