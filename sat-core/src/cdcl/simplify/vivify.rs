//! Vivification: assume a clause's literals false, one by one, and propagate without the clause.
//! A conflict, or a literal that gets a value by itself, shows that fewer literals will do.
//!
//! Literals are taken most frequent first and the clauses are sorted likewise, so neighbours share
//! their first decisions.

use std::cmp::Reverse;

use super::super::Cdcl;
use super::super::arena::{ClauseRef, Flag};
use super::super::propagate::Conflict;
use super::super::trail::{Cause, Reason};
use crate::{ClauseSink, Cnf, Lit};

/// Shares of the search's ticks: for the three tiers of learned clauses, then for the others.
const EFFORTS: [f64; 4] = [0.06, 0.06, 0.02, 0.04];
const IRREDUNDANT_TIER: usize = 3;
const CLAUSES_BETWEEN_POLLS: usize = 256;
const MIN_TICKS: f64 = 1_000_000.0;
/// A clause costs at least this, so no more are sorted than the budget can reach.
const TICKS_PER_CLAUSE: u64 = 20;

/// What came of making a clause's literals false.
#[derive(Clone, Copy)]
enum Outcome {
    Conflict(Conflict),
    /// The earlier ones made this one true.
    Implied(Lit),
    AllFalse,
}

impl Cdcl {
    pub(super) fn vivify(&mut self, search_ticks: u64) {
        let (first, second) = self.reduction.tiers(false);
        let mut limit = self.stats.ticks;
        for (tier, effort) in EFFORTS.into_iter().enumerate() {
            limit += (effort * (search_ticks as f64).max(MIN_TICKS)) as u64;
            let arena = &self.arena;
            let tier_of = |clause| {
                if arena.is_learned(clause) {
                    [first, second]
                        .iter()
                        .filter(|&&max_glue| arena.glue(clause) > max_glue)
                        .count()
                } else {
                    IRREDUNDANT_TIER
                }
            };
            let clauses = arena
                .clauses_from(if tier == IRREDUNDANT_TIER { 0 } else { arena.first_learned })
                .filter(|&clause| tier_of(clause) == tier)
                .collect();
            self.vivify_all(clauses, limit);
            if self.inconsistent {
                return;
            }
        }
        self.analysis.recent.clear();
    }

    fn vivify_all(&mut self, mut clauses: Vec<ClauseRef>, limit: u64) {
        // Those not yet tried go first. When there are none, a new round begins.
        if clauses.iter().all(|&clause| self.arena.has(clause, Flag::Vivified)) {
            clauses.iter().for_each(|&clause| self.arena.set(clause, Flag::Vivified, false));
        }
        clauses.sort_by_key(|&clause| self.arena.has(clause, Flag::Vivified));
        clauses.truncate((limit.saturating_sub(self.stats.ticks) / TICKS_PER_CLAUSE) as usize);
        let mut counts = vec![0u32; 2 * self.vars()];
        for lit in clauses.iter().flat_map(|&clause| self.arena.lits(clause)) {
            counts[lit.index()] += 1;
        }
        let rank = |lit: &Lit| (Reverse(counts[lit.index()]), *lit);
        let mut sorted = Cnf::new();
        let mut lits = Vec::new();
        for &clause in &clauses {
            self.arena.lits(clause).clone_into(&mut lits);
            lits.sort_unstable_by_key(rank);
            sorted.add_clause(&lits);
        }
        let mut order: Vec<usize> = (0..clauses.len()).collect();
        order.sort_by_cached_key(|&index| {
            (
                self.arena.has(clauses[index], Flag::Vivified),
                [0, 1, 2].map(|at| rank(&sorted[index][at])),
            )
        });
        for index in order {
            if self.stats.ticks > limit
                || self.inconsistent
                || index % CLAUSES_BETWEEN_POLLS == 0 && self.interrupt.check().is_err()
            {
                break;
            }
            self.stats.ticks += sorted[index].len() as u64;
            self.arena.set(clauses[index], Flag::Vivified, true);
            self.vivify_clause(clauses[index], &sorted[index]);
        }
        self.trail.undo_above(0, |_| {});
    }

    fn vivify_clause(&mut self, clause: ClauseRef, lits: &[Lit]) {
        if lits.iter().any(|&lit| self.is_true(lit) && self.trail.of(lit).level == 0) {
            self.discard(clause);
            return;
        }
        // What is left of the trail must not rest on the clause itself.
        if let Some(&lit) = lits.iter().find(|&&lit| self.is_implied_by(lit, clause)) {
            self.trail.undo_above(self.trail.of(lit).level - 1, |_| {});
        }
        let outcome = self.assume_false(clause, lits);
        let mut implied = None;
        let mut uses_learned = false;
        match outcome {
            Outcome::Conflict(Conflict::Binary(pair)) => self.see_ancestors(&pair),
            Outcome::Conflict(Conflict::Clause(other)) => {
                uses_learned = self.arena.is_learned(other);
                let falsified = self.arena.lits(other).to_vec();
                self.see_ancestors(&falsified);
            }
            Outcome::Implied(lit) => {
                implied = Some(lit);
                self.see_ancestors(&[lit]);
            }
            Outcome::AllFalse => self.see_ancestors(lits),
        }
        // Only the decisions that the outcome rests on are needed.
        let is_decision = |lit: Lit| {
            self.is_false(lit)
                && self.trail.of(lit).marks != 0
                && self.trail.of(lit).reason == Reason::NONE
        };
        let mut needed: Vec<Lit> =
            lits.iter().copied().filter(|&lit| is_decision(lit) || Some(lit) == implied).collect();
        uses_learned =
            uses_learned || self.analysis.seen.iter().any(|&lit| self.has_learned_reason(lit));
        self.analysis.clear_marks(&mut self.trail);

        let follows = !matches!(outcome, Outcome::AllFalse);
        if let Outcome::Conflict(_) = outcome {
            self.trail.undo_above(self.trail.level() - 1, |_| {});
        } else if !follows && needed.len() == lits.len() && self.last_decision_is_forced(clause) {
            needed.pop();
        }
        // A clause of the formula may go only if it follows without learned ones, which may go too.
        let is_redundant = if self.arena.is_learned(clause) {
            implied.is_some()
        } else {
            follows && !uses_learned
        };
        if needed.len() < lits.len() {
            self.replace_vivified(clause, needed);
        } else if is_redundant {
            self.stats.vivified += 1;
            self.discard(clause);
        }
    }

    fn has_learned_reason(&self, lit: Lit) -> bool {
        matches!(self.trail.of(lit).reason.cause(), Cause::Clause(reason) if self.arena.is_learned(reason))
    }

    /// Stops at a conflict, or at a literal that is true.
    fn assume_false(&mut self, clause: ClauseRef, lits: &[Lit]) -> Outcome {
        let mut level = 0;
        for &lit in lits {
            if self.is_unassigned(lit) || self.trail.of(lit).level > level {
                // The last clause may have made the same decision at this level.
                let reusable = self
                    .trail
                    .starts
                    .get(level as usize)
                    .is_some_and(|&start| self.trail.lits[start as usize] == !lit);
                level += 1;
                if !reusable {
                    self.trail.undo_above(level - 1, |_| {});
                    self.trail.decide(!lit);
                    if let Some(conflict) = self.propagate_ignoring(clause) {
                        return Outcome::Conflict(conflict);
                    }
                }
            } else if self.is_true(lit) {
                return Outcome::Implied(lit);
            }
        }
        self.trail.undo_above(level, |_| {});
        Outcome::AllFalse
    }

    /// If making the last literal true gives a conflict, the clause can never be satisfied by it alone.
    fn last_decision_is_forced(&mut self, clause: ClauseRef) -> bool {
        let level = self.trail.level() - 1;
        let decision = self.trail.lits[self.trail.starts[level as usize] as usize];
        self.trail.undo_above(level, |_| {});
        self.trail.decide(!decision);
        let is_forced = self.propagate_ignoring(clause).is_some();
        self.trail.undo_above(level, |_| {});
        is_forced
    }

    fn replace_vivified(&mut self, clause: ClauseRef, mut lits: Vec<Lit>) {
        self.stats.vivified += 1;
        self.trail.undo_above(0, |_| {});
        if lits.len() > 1 {
            self.log_add(&lits);
        }
        let glue = self
            .arena
            .is_learned(clause)
            .then(|| self.arena.glue(clause).min(lits.len().saturating_sub(1) as u32));
        self.offer(&lits, glue.unwrap_or(u32::MAX));
        self.add_at_root(&mut lits, glue);
        self.discard(clause);
        self.settle_at_root();
    }
}
