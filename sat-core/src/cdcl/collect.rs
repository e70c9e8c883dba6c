//! Garbage collection: closing the gaps in the arena, and dropping settled variables.

use super::Cdcl;
use super::arena::{ClauseRef, HEADER};
use super::load::CLAUSES_BETWEEN_POLLS;
use super::trail::Reason;
use crate::{Lit, Var};

impl Cdcl {
    /// Packs the arena from the word `start` on, and watches the clauses there anew.
    pub(super) fn collect_garbage(&mut self, start: usize) {
        self.unwatch_from(start);
        self.pack_arena(start);
        self.watch_from(start);
        self.watches.compact_if_bloated();
    }

    fn unwatch_from(&mut self, start: usize) {
        for lit in Lit::first(self.vars()) {
            self.watches.retain(lit, |watch| watch.is_binary() || watch.clause.index() < start);
        }
    }

    /// Watches `binaries` and the long clauses, none of which has a watch yet.
    pub(super) fn watch_all(&mut self, binaries: &[[Lit; 2]]) {
        // Counting first gives each list its room at once, so that none has to move.
        let mut counts = vec![0; 2 * self.vars()];
        let is_whole = self.visit_watched_pairs(binaries, |_, pair, _| {
            pair.iter().for_each(|lit| counts[lit.index()] += 1);
        });
        if is_whole {
            self.watches.reserve(|lit| counts[lit.index()]);
            self.visit_watched_pairs(binaries, |solver, [first, second], clause| {
                solver.watch(first, second, clause);
            });
        }
    }

    /// Visits `binaries`, then the first two literals of each long clause. False if it gave up.
    fn visit_watched_pairs(
        &mut self,
        binaries: &[[Lit; 2]],
        mut visit: impl FnMut(&mut Cdcl, [Lit; 2], ClauseRef),
    ) -> bool {
        for batch in binaries.chunks(CLAUSES_BETWEEN_POLLS) {
            if self.abandons() {
                return false;
            }
            batch.iter().for_each(|&pair| visit(self, pair, ClauseRef::BINARY));
        }
        let mut at = 0;
        let mut visited = 0;
        while let Some(clause) = self.arena.next_clause(&mut at) {
            if visited % CLAUSES_BETWEEN_POLLS == 0 && self.abandons() {
                return false;
            }
            visited += 1;
            let lits = self.arena.lits(clause);
            visit(self, [lits[0], lits[1]], clause);
        }
        true
    }

    fn watch_from(&mut self, mut at: usize) {
        while let Some(clause) = self.arena.next_clause(&mut at) {
            let lits = self.arena.lits(clause);
            self.watch(lits[0], lits[1], clause);
        }
    }

    pub(super) fn pack_arena(&mut self, start: usize) {
        self.analysis.recent.clear();
        let mut read = start;
        let mut write = start;
        let mut first_learned = None;
        while let Some(clause) = self.arena.next_clause(&mut read) {
            let moved = ClauseRef(write as u32);
            // A clause can be the reason only of a literal that it watches.
            for &lit in &self.arena.lits(clause)[..2] {
                if self.is_implied_by(lit, clause) {
                    self.trail.of_mut(lit).reason = Reason::clause(moved);
                }
            }
            if self.arena.is_learned(clause) {
                first_learned.get_or_insert(write);
            }
            let words = HEADER + self.arena.len(clause);
            self.arena.words.copy_within(clause.index()..clause.index() + words, write);
            write += words;
        }
        self.arena.words.truncate(write);
        self.arena.first_learned = first_learned.unwrap_or(write);
    }

    /// At a root with no reasons: packs the arena with the learned clauses last, so that a reduction
    /// need not move the others.
    fn pack_learned_last(&mut self) {
        let mut learned = Vec::new();
        let mut at = self.arena.first_learned;
        while let Some(clause) = self.arena.next_clause(&mut at) {
            if self.arena.is_learned(clause) {
                learned.extend_from_slice(&self.arena.words[clause.index()..at]);
                self.arena.mark_garbage(clause);
            }
        }
        self.pack_arena(0);
        self.arena.words.extend(learned);
        self.arena.words.shrink_to_fit();
    }

    /// At a fully propagated root: rebuilds, if any value was proved since that was last done.
    pub(super) fn clean(&mut self) {
        if self.stats.fixed > self.reduction.fixed_at_cleaning {
            self.rebuild();
        }
    }

    /// At a fully propagated root: removes satisfied clauses and false literals, drops the
    /// variables that are settled, and renumbers the rest.
    pub(super) fn rebuild(&mut self) {
        debug_assert!(self.trail.level() == 0 && self.trail.propagated == self.trail.lits.len());
        self.reduction.fixed_at_cleaning = self.stats.fixed;
        self.reduction.ticks_at_cleaning = self.stats.ticks;
        self.unwatch_from(0);
        self.remove_root_literals();
        self.pack_learned_last();
        self.drop_settled_variables();
        self.watch_all(&[]);
    }

    fn remove_root_literals(&mut self) {
        let mut at = 0;
        let mut kept = Vec::new();
        while let Some(clause) = self.arena.next_clause(&mut at) {
            let lits = self.arena.lits(clause);
            if lits.iter().any(|&lit| self.is_true(lit)) {
                self.discard(clause);
            } else if lits.iter().any(|&lit| self.is_false(lit)) {
                kept.clear();
                kept.extend(lits.iter().filter(|&&lit| self.is_unassigned(lit)));
                self.shorten_unwatched(clause, &kept);
            }
        }
        // Only binary clauses are still watched. Each has two watches, but is deleted once.
        let mut watches = std::mem::take(&mut self.watches);
        for lit in Lit::first(self.vars()) {
            watches.retain(lit, |watch| {
                let open = self.is_unassigned(lit) && self.is_unassigned(watch.blocker);
                if !open && lit < watch.blocker {
                    self.log_delete(&[lit, watch.blocker]);
                }
                open
            });
        }
        self.watches = watches;
    }

    /// Replaces a long clause that has no watches by `lits`, two or more that follow from the
    /// clauses. If they are two, the new binary clause is watched.
    pub(super) fn shorten_unwatched(&mut self, clause: ClauseRef, lits: &[Lit]) {
        self.log_add(lits);
        if lits.len() == 2 {
            self.discard(clause);
            self.attach(lits, None);
            return;
        }
        self.log_delete_stored(clause);
        self.arena.lits_mut(clause)[..lits.len()].copy_from_slice(lits);
        self.arena.truncate(clause, lits.len());
        self.arena.lower_glue(clause, lits.len() as u32 - 1);
    }

    /// An assumed variable stays, so that the assumptions keep their meaning.
    fn drop_settled_variables(&mut self) {
        let mut stays: Vec<bool> = Var::first(self.vars())
            .map(|var| self.trail.is_free(var) && !self.variables.is_removed(var))
            .collect();
        self.assumptions.iter().for_each(|lit| stays[lit.var().index()] = true);
        let kept: Vec<Var> = Var::first(self.vars()).filter(|var| stays[var.index()]).collect();
        if kept.len() == self.vars() {
            return;
        }
        let mut new_vars = vec![Var::new(0); self.vars()];
        kept.iter().enumerate().for_each(|(index, var)| new_vars[var.index()] = Var::new(index));
        let rename = |lit: &mut Lit| *lit = new_vars[lit.var().index()].lit(lit.is_positive());

        self.variables.renumber(&kept, &self.trail);
        let mut at = 0;
        while let Some(clause) = self.arena.next_clause(&mut at) {
            self.arena.lits_mut(clause).iter_mut().for_each(rename);
        }
        self.watches.renumber(&stays, |watch| rename(&mut watch.blocker));
        self.assumptions.iter_mut().for_each(rename);

        let trail = &mut self.trail;
        trail.lits.retain(|lit| stays[lit.var().index()]);
        trail.lits.iter_mut().for_each(rename);
        trail.propagated = trail.lits.len();
        retain_by_var(&mut trail.values, &stays, 2);
        retain_by_var(&mut trail.assigned, &stays, 1);

        let order = self.queue.order().into_iter().filter(|var| stays[var.index()]);
        self.queue = super::queue::Queue::from_order(
            &order.map(|var| new_vars[var.index()]).collect::<Vec<_>>(),
        );
        self.heap.renumber(&kept);
        self.phases.retain(&stays);
        self.refill_decision_order();
    }
}

/// Keeps the entries of the variables that stay, in a table with `per_var` entries for each.
pub(super) fn retain_by_var<T>(table: &mut Vec<T>, stays: &[bool], per_var: usize) {
    let mut index = 0..;
    table.retain(|_| index.next().is_some_and(|index| stays[index / per_var]));
    table.shrink_to_fit();
}
