//! The current assignment, in the order it was made.
//!
//! With chronological backtracking a literal's level can be lower than that of its neighbours on
//! the trail. Such a literal survives a backtrack past its position and is propagated again.

use super::Cdcl;
use super::arena::ClauseRef;
use crate::{Lit, Var};

// A literal's value. Propagation compares it with zero.
pub(super) const TRUE: i8 = 1;
pub(super) const FALSE: i8 = -1;
pub(super) const UNASSIGNED: i8 = 0;

/// Why a literal is true, packed in a word: a clause in the arena, or the other (false) literal
/// of a binary clause, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Reason(u32);

pub(super) enum Cause {
    /// A decision, or a fact at the root.
    None,
    Binary(Lit),
    Clause(ClauseRef),
}

impl Reason {
    pub const NONE: Reason = Reason(u32::MAX);
    const BINARY_BIT: u32 = 1 << 31;

    #[inline]
    pub fn binary(other: Lit) -> Reason {
        Reason(other.raw() | Reason::BINARY_BIT)
    }

    #[inline]
    pub fn clause(clause: ClauseRef) -> Reason {
        Reason(clause.0)
    }

    #[inline]
    pub fn cause(self) -> Cause {
        if self.0 & Reason::BINARY_BIT == 0 {
            Cause::Clause(ClauseRef(self.0))
        } else if self == Reason::NONE {
            Cause::None
        } else {
            Cause::Binary(Lit::from_raw(self.0 & !Reason::BINARY_BIT))
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Assigned {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
    /// Conflict analysis keeps its marks here, in the cache line it reads anyway.
    pub marks: u32,
}

impl Assigned {
    pub const NEVER: Assigned = Assigned { level: 0, position: 0, reason: Reason::NONE, marks: 0 };
}

#[derive(Default)]
pub(super) struct Trail {
    /// By literal.
    pub values: Vec<i8>,
    /// By variable; stale once it is unassigned.
    pub assigned: Vec<Assigned>,
    pub lits: Vec<Lit>,
    /// How much of `lits` has been propagated.
    pub propagated: usize,
    /// Where each decision level starts in `lits`.
    pub starts: Vec<u32>,
    /// Some literal may have a lower level than its position suggests.
    pub out_of_order: bool,
}

impl Trail {
    #[inline]
    pub fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    #[inline]
    pub fn of(&self, lit: Lit) -> &Assigned {
        &self.assigned[lit.var().index()]
    }

    #[inline]
    pub fn of_mut(&mut self, lit: Lit) -> &mut Assigned {
        &mut self.assigned[lit.var().index()]
    }

    #[inline]
    pub fn is_free(&self, var: Var) -> bool {
        self.values[var.positive().index()] == UNASSIGNED
    }

    #[inline]
    pub fn push(&mut self, lit: Lit, level: u32, reason: Reason) {
        debug_assert_eq!(self.values[lit.index()], UNASSIGNED);
        self.values[lit.index()] = TRUE;
        self.values[(!lit).index()] = FALSE;
        *self.of_mut(lit) = Assigned { level, position: self.lits.len() as u32, reason, marks: 0 };
        self.lits.push(lit);
    }

    pub fn open_level(&mut self) {
        self.starts.push(self.lits.len() as u32);
    }

    #[inline]
    pub fn decide(&mut self, lit: Lit) {
        self.open_level();
        self.push(lit, self.level(), Reason::NONE);
    }

    /// Undoes the levels above `level`, and reports each literal that it unassigns.
    #[inline]
    pub fn undo_above(&mut self, level: u32, mut on_unassign: impl FnMut(Lit)) {
        let Some(&start) = self.starts.get(level as usize) else { return };
        let mut kept = start as usize;
        for position in start as usize..self.lits.len() {
            let lit = self.lits[position];
            if self.out_of_order && self.of(lit).level <= level {
                self.of_mut(lit).position = kept as u32;
                self.lits[kept] = lit;
                kept += 1;
            } else {
                self.values[lit.index()] = UNASSIGNED;
                self.values[(!lit).index()] = UNASSIGNED;
                on_unassign(lit);
            }
        }
        self.lits.truncate(kept);
        self.starts.truncate(level as usize);
        self.propagated = self.propagated.min(start as usize);
        self.out_of_order &= level > 0;
    }
}

impl Cdcl {
    #[inline]
    pub(super) fn value(&self, lit: Lit) -> i8 {
        self.trail.values[lit.index()]
    }

    #[inline]
    pub(super) fn is_true(&self, lit: Lit) -> bool {
        self.value(lit) > UNASSIGNED
    }

    #[inline]
    pub(super) fn is_false(&self, lit: Lit) -> bool {
        self.value(lit) < UNASSIGNED
    }

    #[inline]
    pub(super) fn is_unassigned(&self, lit: Lit) -> bool {
        self.value(lit) == UNASSIGNED
    }

    /// Whether `lit` is true because `clause` implied it.
    #[inline]
    pub(super) fn is_implied_by(&self, lit: Lit, clause: ClauseRef) -> bool {
        self.is_true(lit) && self.trail.of(lit).reason == Reason::clause(clause)
    }

    /// Makes `lit` true for good.
    pub(super) fn assign_unit(&mut self, lit: Lit) {
        self.trail.out_of_order |= self.trail.level() > 0;
        self.trail.push(lit, 0, Reason::NONE);
        self.note_unit(lit);
    }

    /// Puts a root literal in the proof, so that its reason can be deleted.
    pub(super) fn note_unit(&mut self, lit: Lit) {
        self.trail.of_mut(lit).reason = Reason::NONE;
        self.stats.fixed += 1;
        self.log_add(&[lit]);
        self.offer(&[lit], 0);
    }

    /// Undoes the levels above `level`, saving phases and making their variables eligible again.
    #[inline]
    pub(super) fn backtrack(&mut self, level: u32) {
        if level >= self.trail.level() {
            return;
        }
        let saved = &mut self.phases.saved;
        let heap = &mut self.heap;
        let queue = &mut self.queue;
        if self.mode.stable {
            self.trail.undo_above(level, |lit| {
                saved[lit.var().index()] = lit.is_positive();
                heap.insert(lit.var());
            });
        } else {
            self.trail.undo_above(level, |lit| {
                saved[lit.var().index()] = lit.is_positive();
                queue.note_unassigned(lit.var());
            });
        }
    }

    /// Returns to the root and propagates there. False if the clauses are refuted.
    pub(super) fn settle_at_root(&mut self) -> bool {
        self.backtrack(0);
        if !self.inconsistent && self.propagate().is_some() {
            self.refute();
        }
        !self.inconsistent
    }
}
