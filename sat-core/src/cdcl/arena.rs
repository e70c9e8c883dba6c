//! Clauses of three or more literals, laid end to end in one array.
//!
//! A clause is three header words (flags, length, where the last search for a watch stopped) and
//! its literals, of which the first two are watched.

use crate::Lit;

pub(super) const HEADER: usize = 3;
pub(super) const LENGTH: usize = 1;
pub(super) const SEARCHED: usize = 2;

/// The search for a watch starts after the two literals that are watched.
const FIRST_UNWATCHED: u32 = 2;
/// Fills the words that a shortened clause leaves. No header starts with it.
const FILLER: u32 = u32::MAX;

// The flags word holds, from the low bits up: these two bits, each `Flag`, `used` and the glue.
pub(super) const GARBAGE: u32 = 1;
const LEARNED: u32 = 1 << 1;
const USED_SHIFT: u32 = 8;
const GLUE_SHIFT: u32 = 13;

/// What a clause's `used` count is set to when it takes part in a conflict.
pub(super) const JUST_USED: u32 = 31;

/// References must leave the top bit of a word free for reasons, with room for one more clause.
const CAPACITY: usize = (1 << 31) - (1 << 29);

/// Where a clause starts in the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct ClauseRef(pub u32);

impl ClauseRef {
    /// Stands in a watch for a binary clause, whose other literal is the blocker.
    pub const BINARY: ClauseRef = ClauseRef(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be looked at.
    pub blocker: Lit,
    pub clause: ClauseRef,
}

impl Watch {
    #[inline]
    pub fn is_binary(self) -> bool {
        self.clause == ClauseRef::BINARY
    }
}

/// Marks that techniques put on a clause.
#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// It is the reason of an assignment; set only during a reduction.
    Reason = 1 << 2,
    /// Vivification has tried it in the current round.
    Vivified = 1 << 3,
    /// What it subsumes has been removed.
    Subsuming = 1 << 4,
}

#[derive(Default)]
pub(super) struct Arena {
    pub words: Vec<Lit>,
    /// No learned clause starts before this.
    pub first_learned: usize,
}

impl Arena {
    #[inline]
    pub fn add(&mut self, lits: &[Lit], glue: Option<u32>) -> ClauseRef {
        let clause = ClauseRef(self.words.len() as u32);
        let flags = glue.map_or(0, |glue| {
            LEARNED | JUST_USED << USED_SHIFT | glue.min(u32::MAX >> GLUE_SHIFT) << GLUE_SHIFT
        });
        self.words.extend([flags, lits.len() as u32, FIRST_UNWATCHED].map(Lit::from_raw));
        self.words.extend_from_slice(lits);
        if glue.is_none() && self.first_learned == clause.index() {
            self.first_learned = self.words.len();
        }
        clause
    }

    pub fn is_full(&self) -> bool {
        self.words.len() > CAPACITY
    }

    #[inline]
    pub fn len(&self, clause: ClauseRef) -> usize {
        self.words[clause.index() + LENGTH].index()
    }

    #[inline]
    pub fn lits(&self, clause: ClauseRef) -> &[Lit] {
        &self.words[clause.index() + HEADER..][..self.len(clause)]
    }

    #[inline]
    pub fn lits_mut(&mut self, clause: ClauseRef) -> &mut [Lit] {
        let length = self.len(clause);
        &mut self.words[clause.index() + HEADER..][..length]
    }

    #[inline]
    fn flags(&self, clause: ClauseRef) -> u32 {
        self.words[clause.index()].raw()
    }

    #[inline]
    fn set_bits(&mut self, clause: ClauseRef, mask: u32, bits: u32) {
        self.words[clause.index()] = Lit::from_raw(self.flags(clause) & !mask | bits);
    }

    #[inline]
    pub fn is_garbage(&self, clause: ClauseRef) -> bool {
        self.flags(clause) & GARBAGE != 0
    }

    pub fn mark_garbage(&mut self, clause: ClauseRef) {
        self.set_bits(clause, GARBAGE, GARBAGE);
    }

    #[inline]
    pub fn is_learned(&self, clause: ClauseRef) -> bool {
        self.flags(clause) & LEARNED != 0
    }

    #[inline]
    pub fn has(&self, clause: ClauseRef, flag: Flag) -> bool {
        self.flags(clause) & flag as u32 != 0
    }

    #[inline]
    pub fn set(&mut self, clause: ClauseRef, flag: Flag, on: bool) {
        self.set_bits(clause, flag as u32, if on { flag as u32 } else { 0 });
    }

    /// How many decision levels a learned clause spans, less one. Lower is better.
    #[inline]
    pub fn glue(&self, clause: ClauseRef) -> u32 {
        self.flags(clause) >> GLUE_SHIFT
    }

    #[inline]
    pub fn lower_glue(&mut self, clause: ClauseRef, glue: u32) {
        self.set_bits(clause, u32::MAX << GLUE_SHIFT, glue.min(self.glue(clause)) << GLUE_SHIFT);
    }

    /// Counts down from [`JUST_USED`] at each reduction.
    #[inline]
    pub fn used(&self, clause: ClauseRef) -> u32 {
        self.flags(clause) >> USED_SHIFT & JUST_USED
    }

    #[inline]
    pub fn set_used(&mut self, clause: ClauseRef, used: u32) {
        self.set_bits(clause, JUST_USED << USED_SHIFT, used << USED_SHIFT);
    }

    /// Cuts a clause to its first `length` literals, three or more.
    pub fn truncate(&mut self, clause: ClauseRef, length: usize) {
        debug_assert!(length > 2);
        self.lits_mut(clause)[length..].fill(Lit::from_raw(FILLER));
        self.words[clause.index() + LENGTH] = Lit::from_raw(length as u32);
        self.words[clause.index() + SEARCHED] = Lit::from_raw(FIRST_UNWATCHED);
    }

    /// The first live clause at or after the word `*at`, which is then moved past it.
    #[inline]
    pub fn next_clause(&self, at: &mut usize) -> Option<ClauseRef> {
        loop {
            if self.words.get(*at)?.raw() == FILLER {
                *at += 1;
                continue;
            }
            let clause = ClauseRef(*at as u32);
            *at += HEADER + self.len(clause);
            if !self.is_garbage(clause) {
                return Some(clause);
            }
        }
    }

    /// The live clauses from the word `start` on.
    pub fn clauses_from(&self, mut start: usize) -> impl Iterator<Item = ClauseRef> {
        std::iter::from_fn(move || self.next_clause(&mut start))
    }

    /// The live clauses that are not learned.
    pub fn irredundant(&self) -> impl Iterator<Item = ClauseRef> {
        self.clauses_from(0).filter(|&clause| !self.is_learned(clause))
    }
}
