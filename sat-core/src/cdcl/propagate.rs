//! Unit propagation with two watched literals: where most of the time goes.
//!
//! This is the only `unsafe` code in the crate; docs/performance.md has its gain. It rests on one invariant, which debug builds
//! check: every literal in a watch, a live clause or the trail belongs to a variable that
//! `values`, `assigned` and `watches` cover, and every watch of a long clause points at a header
//! in the arena whose first two literals include the watched one, unless it is garbage. The room of
//! every watch list lies within the pool, and apart from that of the others.
#![allow(unsafe_code)]

use super::Cdcl;
use super::arena::{ClauseRef, GARBAGE, HEADER, LENGTH, SEARCHED, Watch};
use super::lists::Span;
use super::trail::{Assigned, FALSE, Reason, TRUE, Trail};
use crate::Lit;

/// A clause whose literals are all false.
#[derive(Clone, Copy, Debug)]
pub(super) enum Conflict {
    Binary([Lit; 2]),
    Clause(ClauseRef),
}

const WATCHES_PER_CACHE_LINE: usize = 16;

impl Cdcl {
    /// Propagates until nothing more follows or a clause is false.
    #[inline]
    pub(super) fn propagate(&mut self) -> Option<Conflict> {
        self.propagate_ignoring(ClauseRef::BINARY)
    }

    /// Propagates as if the long clause `ignored` were not there.
    pub(super) fn propagate_ignoring(&mut self, ignored: ClauseRef) -> Option<Conflict> {
        let first_new = self.trail.lits.len();
        let first_propagated = self.trail.propagated;
        self.trail.lits.reserve(self.vars() - first_new);
        let mut conflict = None;
        while conflict.is_none() && self.trail.propagated < self.trail.lits.len() {
            let falsified = !self.trail.lits[self.trail.propagated];
            self.trail.propagated += 1;
            // SAFETY: the module's invariant holds between calls, and the trail has room.
            conflict = unsafe { self.visit_watches(falsified, ignored) };
            while let Some((lit, watch)) = self.postponed_watches.pop() {
                self.watches.push(lit, watch);
            }
        }
        self.stats.propagations += (self.trail.propagated - first_propagated) as u64;
        if conflict.is_some() {
            // Its watches were left half visited, and it may outlive the backtrack.
            self.trail.propagated -= 1;
        }
        if self.trail.level() == 0 || self.trail.out_of_order {
            for position in first_new..self.trail.lits.len() {
                let lit = self.trail.lits[position];
                if self.trail.of(lit).level == 0 {
                    self.note_unit(lit);
                }
            }
        }
        conflict
    }

    /// # Safety
    /// The module's invariant holds, and the trail has capacity for every variable.
    #[inline(always)]
    unsafe fn visit_watches(&mut self, falsified: Lit, ignored: ClauseRef) -> Option<Conflict> {
        let trail = &mut self.trail;
        let arena_length = self.arena.words.len();
        let arena = self.arena.words.as_mut_ptr();
        let lists =
            Lists { spans: self.watches.spans.as_mut_ptr(), pool: self.watches.pool.as_mut_ptr() };
        let values = trail.values.as_mut_ptr();
        let lit_count = trail.values.len();
        let level = trail.of(falsified).level;
        let mut conflict = None;
        // SAFETY: by the invariant all indices are in bounds. A new watch goes to a literal that
        // is not false, so never to the list being walked. No list moves, so the pool stays put.
        unsafe {
            let value = |lit: Lit| {
                debug_assert!(lit.index() < lit_count);
                *values.add(lit.index())
            };
            let list = lists.spans.add(falsified.index());
            let begin = lists.pool.add((*list).start as usize);
            let length = (*list).len as usize;
            let mut read = begin;
            let mut write = begin;
            let end = begin.add(length);
            let mut ticks = 1 + length.div_ceil(WATCHES_PER_CACHE_LINE) as u64;
            while read != end {
                // Each watch is copied down at once. One that leaves the list steps `write` back.
                let watch = *read;
                *write = watch;
                read = read.add(1);
                write = write.add(1);
                let blocker_value = value(watch.blocker);
                if blocker_value > 0 {
                    continue;
                }
                if watch.is_binary() {
                    if blocker_value < 0 {
                        conflict = Some(Conflict::Binary([falsified, watch.blocker]));
                        break;
                    }
                    assign(trail, values, lists, watch.blocker, level, Reason::binary(falsified));
                    ticks += 1;
                    continue;
                }
                ticks += 1;
                debug_assert!(watch.clause.index() + HEADER < arena_length);
                let header = arena.add(watch.clause.index());
                if (*header).raw() & GARBAGE != 0 {
                    write = write.sub(1);
                    continue;
                }
                let lits = header.add(HEADER);
                debug_assert!(*lits == falsified || *lits.add(1) == falsified);
                // The other watched literal, found without a branch.
                let other = Lit::from_raw((*lits).raw() ^ (*lits.add(1)).raw() ^ falsified.raw());
                let other_value = value(other);
                if other_value > 0 {
                    (*write.sub(1)).blocker = other;
                    continue;
                }
                let length = (*header.add(LENGTH)).index();
                let searched = (*header.add(SEARCHED)).index();
                debug_assert!(
                    searched < length && watch.clause.index() + HEADER + length <= arena_length
                );
                // Resuming where the last search stopped keeps long clauses from taking quadratic
                // time (Gent, 2013).
                let is_open = |&at: &usize| value(*lits.add(at)) >= 0;
                if let Some(at) =
                    (searched..length).find(is_open).or_else(|| (2..searched).find(is_open))
                {
                    let replacement = *lits.add(at);
                    *header.add(SEARCHED) = Lit::from_raw(at as u32);
                    (*lits, *lits.add(1), *lits.add(at)) = (other, replacement, falsified);
                    let moved = Watch { blocker: other, ..watch };
                    let span = &mut *lists.spans.add(replacement.index());
                    if span.len < span.room {
                        *lists.pool.add((span.start + span.len) as usize) = moved;
                        span.len += 1;
                    } else {
                        self.postponed_watches.push((replacement, moved));
                    }
                    write = write.sub(1);
                    ticks += 1;
                } else if watch.clause == ignored {
                    continue;
                } else if other_value < 0 {
                    conflict = Some(Conflict::Clause(watch.clause));
                    break;
                } else {
                    // The clause is unit. On a trail that is out of order, its level is the highest
                    // of its false literals.
                    let mut implied_at = level;
                    if level != trail.level() {
                        let rest = (2..length).map(|at| trail.of(*lits.add(at)).level);
                        implied_at = rest.fold(level, u32::max);
                    }
                    assign(trail, values, lists, other, implied_at, Reason::clause(watch.clause));
                    ticks += 1;
                }
            }
            // A conflict ends the walk early, and the rest of the list must close the gap.
            let unvisited = end.offset_from_unsigned(read);
            if unvisited > 0 {
                std::ptr::copy(read, write, unvisited);
            }
            (*list).len = (write.offset_from_unsigned(begin) + unvisited) as u32;
            self.stats.ticks += ticks;
        }
        conflict
    }
}

#[derive(Clone, Copy)]
struct Lists {
    spans: *mut Span,
    pool: *mut Watch,
}

/// [`Trail::push`] without checks.
///
/// # Safety
/// `lit` is unassigned and in range, `values` and `lists` point at the solver's tables, and the
/// trail has room for one more literal.
#[inline(always)]
unsafe fn assign(
    trail: &mut Trail,
    values: *mut i8,
    lists: Lists,
    lit: Lit,
    level: u32,
    reason: Reason,
) {
    let position = trail.lits.len();
    debug_assert!(position < trail.lits.capacity() && lit.var().index() < trail.assigned.len());
    // SAFETY: promised by the caller. `!lit` is not the literal whose list is being walked, since
    // that one is assigned. A prefetch reads nothing.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(
            lists.pool.add((*lists.spans.add((!lit).index())).start as usize).cast(),
        );
        #[cfg(not(target_arch = "x86_64"))]
        let _ = lists;
        *values.add(lit.index()) = TRUE;
        *values.add((!lit).index()) = FALSE;
        *trail.assigned.get_unchecked_mut(lit.var().index()) =
            Assigned { level, position: position as u32, reason, marks: 0 };
        trail.lits.as_mut_ptr().add(position).write(lit);
        trail.lits.set_len(position + 1);
    }
}
