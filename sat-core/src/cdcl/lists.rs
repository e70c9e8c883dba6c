//! A list for each literal, all in one pool.
//!
//! A list that outgrows its room moves to the pool's end. Compacting closes the gaps.

use super::collect::retain_by_var;
use crate::Lit;

/// A list's start must fit a word, with room for lists to move before the solver next checks.
const CAPACITY: usize = 1 << 30;
const MIN_ROOM_AFTER_A_MOVE: u32 = 4;
/// The pool is compacted when it has this many percent of what its lists need.
const MAX_BLOAT_PERCENT: usize = 170;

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

/// The room that a list of `len` items gets, so that it can grow a little.
fn room_for(len: u32) -> u32 {
    len + len / 4 + 1
}

#[derive(Default)]
pub(super) struct Lists<T> {
    /// By literal.
    pub spans: Vec<Span>,
    pub pool: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Empty lists for `vars` variables.
    pub fn new(vars: usize) -> Lists<T> {
        Lists { spans: vec![Span::default(); 2 * vars], pool: Vec::new() }
    }

    pub fn add_var(&mut self) {
        self.spans.extend([Span::default(); 2]);
    }

    pub fn is_full(&self) -> bool {
        self.pool.len() > CAPACITY
    }

    #[inline]
    pub fn of(&self, lit: Lit) -> &[T] {
        &self.pool[self.spans[lit.index()].range()]
    }

    #[inline]
    pub fn push(&mut self, lit: Lit, item: T) {
        if self.spans[lit.index()].len == self.spans[lit.index()].room {
            self.move_to_end(lit);
        }
        let span = &mut self.spans[lit.index()];
        self.pool[span.range().end] = item;
        span.len += 1;
    }

    #[cold]
    fn move_to_end(&mut self, lit: Lit) {
        let span = &mut self.spans[lit.index()];
        let start = self.pool.len();
        self.pool.extend_from_within(span.range());
        span.room = (span.len + span.len / 2).max(MIN_ROOM_AFTER_A_MOVE);
        self.pool.resize(start + span.room as usize, T::default());
        // Propagation reads the pool unchecked, so a start must never wrap around.
        assert!(u32::try_from(self.pool.len()).is_ok(), "the pool is past its capacity");
        span.start = start as u32;
    }

    #[inline]
    pub fn retain(&mut self, lit: Lit, mut keep: impl FnMut(T) -> bool) {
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

    /// Drops the lists of the variables that do not stay, and changes the items of the rest.
    pub fn renumber(&mut self, stays: &[bool], rename: impl Fn(&mut T)) {
        retain_by_var(&mut self.spans, stays, 2);
        for span in &self.spans {
            self.pool[span.range()].iter_mut().for_each(&rename);
        }
    }

    /// Lays the lists out in the order of their literals, with room for `expected(lit)` more items.
    pub fn reserve(&mut self, expected: impl Fn(Lit) -> u32) {
        // The items are set aside without their gaps, which takes less memory than a second pool.
        let mut items = Vec::with_capacity(self.spans.iter().map(|span| span.len as usize).sum());
        self.spans.iter().for_each(|span| items.extend_from_slice(&self.pool[span.range()]));
        let mut total = 0;
        for (lit, span) in Lit::first(self.spans.len() / 2).zip(&mut self.spans) {
            span.start = total as u32;
            span.room = room_for(span.len + expected(lit));
            total += span.room as usize;
        }
        assert!(u32::try_from(total).is_ok(), "the pool is past its capacity");
        self.pool.resize(total, T::default());
        self.pool.shrink_to_fit();
        let mut rest = &items[..];
        for span in &self.spans {
            let (list, later) = rest.split_at(span.len as usize);
            self.pool[span.range()].copy_from_slice(list);
            rest = later;
        }
    }

    pub fn compact_if_bloated(&mut self) {
        let needed: usize = self.spans.iter().map(|span| span.len as usize + 1).sum();
        if self.pool.len() / MAX_BLOAT_PERCENT <= needed / 100 {
            return;
        }
        // A start and its list in one word sort faster than a pair.
        let key = |(span, index): (&Span, u64)| u64::from(span.start) << u32::BITS | index;
        let mut in_pool_order: Vec<u64> = self.spans.iter().zip(0..).map(key).collect();
        in_pool_order.sort_unstable();
        let mut end = 0;
        for key in in_pool_order {
            let span = &mut self.spans[key as u32 as usize];
            self.pool.copy_within(span.range(), end as usize);
            // No list gains room, so none can run into the next.
            *span = Span { start: end, len: span.len, room: span.room.min(room_for(span.len)) };
            end += span.room;
        }
        self.pool.truncate(end as usize);
    }
}
