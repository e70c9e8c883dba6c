//! Adding the learned clause and jumping back to where it propagates.

use super::arena::ClauseRef;
use super::trail::Reason;
use super::{Cdcl, Technique};
use crate::Lit;

/// A backjump over more levels than this would mostly be redone, so one level is undone instead.
const MAX_JUMP: f64 = 100.0;

/// How many of the latest learned clauses are checked for being subsumed by the next.
const RECENT: usize = 4;

type ClauseCallback = Box<dyn FnMut(&[Lit]) + Send>;

/// Who gets the learned clauses, and up to what length.
pub(super) struct Listener {
    pub callback: ClauseCallback,
    pub max_length: usize,
}

impl Cdcl {
    pub(super) fn learn(&mut self, glue: u32) {
        let mut clause = std::mem::take(&mut self.analysis.clause);
        // The clause propagates at the highest level of its other literals. That one is watched.
        let mut jump = 0;
        if let Some(second) = (1..clause.len()).max_by_key(|&at| self.trail.of(clause[at]).level) {
            clause.swap(1, second);
            jump = self.trail.of(clause[1]).level;
        }
        if let Some(listener) = &mut self.listener
            && clause.len() <= listener.max_length
        {
            (listener.callback)(self.variables.export_all(&clause));
        }
        self.phases.note_consistent_prefix(&self.trail, self.mode.stable);
        self.backjump(self.trail.level(), jump);
        if clause.len() == 1 {
            self.assign_unit(clause[0]);
        } else {
            self.log_add(&clause);
            self.offer(&clause, glue);
            let added = self.attach(&clause, Some(glue));
            let reason =
                if clause.len() == 2 { Reason::binary(clause[1]) } else { Reason::clause(added) };
            self.assert_at(clause[0], jump, reason);
            self.subsume_recent(&clause, added);
        }
        self.analysis.clause = clause;
    }

    /// Leaves the level of a conflict, for `jump` unless that is far.
    pub(super) fn backjump(&mut self, conflict_level: u32, jump: u32) {
        let far = u64::from(conflict_level - jump) > self.options.interval(MAX_JUMP);
        let chronological = far && self.uses(Technique::Chronological);
        self.backtrack(if chronological { conflict_level - 1 } else { jump });
    }

    /// Makes `lit` true at `level`, which may be below the current one.
    pub(super) fn assert_at(&mut self, lit: Lit, level: u32, reason: Reason) {
        if level == 0 {
            self.assign_unit(lit);
        } else {
            self.trail.out_of_order |= level < self.trail.level();
            self.trail.push(lit, level, reason);
        }
    }

    /// A learned clause often subsumes one learned just before it.
    fn subsume_recent(&mut self, clause: &[Lit], added: ClauseRef) {
        // A mark is by variable, so it has to tell the sign too.
        let mark = |lit: Lit| 1 + u32::from(lit.is_positive());
        for &lit in clause {
            self.trail.of_mut(lit).marks = mark(lit);
        }
        let mut recent = std::mem::take(&mut self.analysis.recent);
        recent.retain(|&older| {
            let lits = self.arena.lits(older);
            let subsumed = lits.len() > clause.len()
                && lits.iter().filter(|&&lit| self.trail.of(lit).marks == mark(lit)).count()
                    == clause.len()
                && !self.is_reason(older);
            if subsumed {
                self.discard(older);
            }
            !subsumed
        });
        for &lit in clause {
            self.trail.of_mut(lit).marks = 0;
        }
        if added != ClauseRef::BINARY {
            recent.truncate(RECENT - 1);
            recent.insert(0, added);
        }
        self.analysis.recent = recent;
    }

    fn is_reason(&self, clause: ClauseRef) -> bool {
        self.arena.lits(clause)[..2].iter().any(|&lit| self.is_implied_by(lit, clause))
    }
}
