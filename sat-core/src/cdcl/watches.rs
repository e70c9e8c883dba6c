//! The watch lists of all literals, in one pool.
//!
//! A list that outgrows its room moves to the pool's end. Repacking closes the gaps.

use super::arena::{ClauseRef, Watch};
use super::collect::retain_by_var;
use crate::Lit;

/// A list's start must fit a word, with room for lists to move before the solver next checks.
const CAPACITY: usize = 1 << 30;
const MIN_ROOM_AFTER_A_MOVE: u32 = 4;
/// The pool is repacked when it is this many times larger than its lists need.
const MAX_BLOAT: usize = 3;
const UNUSED: Watch = Watch { blocker: Lit::from_raw(0), clause: ClauseRef::BINARY };

/// A list's place in the pool.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub start: u32,
    pub len: u32,
    pub room: u32,
}

impl Span {
    #[inline]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Default)]
pub(super) struct Watches {
    /// By literal: the clauses to visit when it becomes false.
    pub spans: Vec<Span>,
    pub pool: Vec<Watch>,
    /// Watches for lists that were full while propagation held pointers into the pool.
    pub postponed: Vec<(Lit, Watch)>,
}

impl Watches {
    pub fn add_var(&mut self) {
        self.spans.extend([Span::default(); 2]);
    }

    pub fn is_full(&self) -> bool {
        self.pool.len() > CAPACITY
    }

    #[inline]
    pub fn of(&self, lit: Lit) -> &[Watch] {
        &self.pool[self.spans[lit.index()].range()]
    }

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

    #[inline]
    pub fn push(&mut self, lit: Lit, watch: Watch) {
        if self.spans[lit.index()].len == self.spans[lit.index()].room {
            self.move_to_end(lit);
        }
        let span = &mut self.spans[lit.index()];
        self.pool[span.range().end] = watch;
        span.len += 1;
    }

    #[cold]
    fn move_to_end(&mut self, lit: Lit) {
        let span = &mut self.spans[lit.index()];
        let start = self.pool.len();
        self.pool.extend_from_within(span.range());
        span.room = (2 * span.len).max(MIN_ROOM_AFTER_A_MOVE);
        self.pool.resize(start + span.room as usize, UNUSED);
        // Propagation reads the pool unchecked, so a start must never wrap around.
        assert!(u32::try_from(self.pool.len()).is_ok(), "the watch pool is past its capacity");
        span.start = start as u32;
    }

    #[cold]
    pub fn push_postponed(&mut self) {
        while let Some((lit, watch)) = self.postponed.pop() {
            self.push(lit, watch);
        }
    }

    #[inline]
    pub fn retain(&mut self, lit: Lit, mut keep: impl FnMut(Watch) -> bool) {
        let span = &mut self.spans[lit.index()];
        let list = &mut self.pool[span.range()];
        let mut kept = 0;
        for at in 0..list.len() {
            // Copying first saves a branch that is hard to predict.
            list[kept] = list[at];
            kept += usize::from(keep(list[at]));
        }
        span.len = kept as u32;
    }

    /// Empties every list, and frees the pool.
    pub fn clear(&mut self) {
        self.spans.fill(Span::default());
        self.pool = Vec::new();
    }

    /// Drops the lists of the variables that do not stay, and renames the literals in the rest.
    pub fn renumber(&mut self, stays: &[bool], rename: impl Fn(&mut Lit)) {
        retain_by_var(&mut self.spans, stays, 2);
        for span in &self.spans {
            self.pool[span.range()].iter_mut().for_each(|watch| rename(&mut watch.blocker));
        }
    }

    /// Lays the lists out in order, with room for `expected(lit)` more watches and a quarter over.
    pub fn repack(&mut self, expected: impl Fn(Lit) -> u32) {
        let lits = Lit::first(self.spans.len() / 2);
        let room = |lit: Lit, span: &Span| {
            let needed = span.len + expected(lit);
            needed + needed / 4 + 1
        };
        let total = lits.clone().zip(&self.spans).map(|(lit, span)| room(lit, span) as usize).sum();
        assert!(u32::try_from(total).is_ok(), "the watch pool is past its capacity");
        let mut pool = Vec::with_capacity(total);
        for (lit, span) in lits.zip(&mut self.spans) {
            let start = pool.len();
            pool.extend_from_slice(&self.pool[span.range()]);
            *span = Span { start: start as u32, len: span.len, room: room(lit, span) };
            pool.resize(start + span.room as usize, UNUSED);
        }
        self.pool = pool;
    }

    pub fn repack_if_bloated(&mut self) {
        let needed: usize = self.spans.iter().map(|span| span.len as usize + 1).sum();
        if self.pool.len() > MAX_BLOAT * needed {
            self.repack(|_| 0);
        }
    }
}
