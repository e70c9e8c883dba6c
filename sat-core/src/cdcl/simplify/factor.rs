//! Bounded variable addition, or factoring.
//!
//! Suppose that each of some literals (the factors) forms a clause with each of some sets of literals
//! (the rests). Then either all factors hold or all rests do, and a new variable can say which:
//! factors × rests clauses become factors + rests. Resolving on the new variable gives the old
//! clauses back, so the models are the same on the old variables, and the new clauses are RAT on it.
//! The idea is from Manthey, Heule and Biere, "Automated reencoding of Boolean formulas" (2012).

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::super::arena::ClauseRef;
use super::super::queue::Queue;
use super::super::{Cdcl, Setting};
use super::dense::{Dense, signature};
use crate::{Lit, Var};

/// The fewest clauses of a literal with which a product can save any.
const FEWEST_CLAUSES: u32 = 3;
const LEAST_TICKS: u64 = 100_000;

/// A clause of the first factor.
struct Row {
    clause: ClauseRef,
    /// The clauses that have another literal in that factor's place, sorted by that literal.
    twins: Vec<(Lit, ClauseRef)>,
}

impl Row {
    fn twin(&self, factor: Lit) -> Option<ClauseRef> {
        let at = self.twins.binary_search_by_key(&factor, |twin| twin.0).ok()?;
        Some(self.twins[at].1)
    }
}

fn clauses_saved(factors: usize, rests: usize) -> i64 {
    (factors * rests) as i64 - (factors + rests) as i64
}

impl Cdcl {
    pub(super) fn factor(&mut self, search_ticks: u64) {
        let effort = self.options.share(Setting::FactorEffort, search_ticks);
        let mut dense = Dense::enter(self);
        let old_vars = dense.solver.vars();
        dense.factor_all(effort + LEAST_TICKS);
        // The new variables are decided last, until conflicts show that they matter.
        let mut order = dense.solver.queue.order();
        order.sort_by_key(|var| var.index() < old_vars);
        dense.solver.queue = Queue::from_order(&order);
        dense.leave();
    }
}

impl Dense<'_> {
    /// Tries the most frequent literals first, except those that are as they were at the last try.
    fn factor_all(&mut self, mut budget: u64) {
        let lits = Lit::first(self.solver.vars());
        let mut queue: BinaryHeap<_> = lits.map(|lit| (self.counts[lit.index()], lit)).collect();
        while let Some((queued_count, first)) = queue.pop() {
            let count = self.counts[first.index()];
            if self.ticks > budget || queued_count < FEWEST_CLAUSES || self.should_stop() {
                return;
            } else if count < queued_count {
                queue.push((count, first));
                continue;
            }
            let notes = self.solver.variables.notes(first.var());
            let last_count = &mut notes.clauses_at_factoring[usize::from(first.is_positive())];
            if std::mem::replace(last_count, count as u8) == count as u8 {
                continue;
            }
            let mut rows = self.rows(first, budget);
            let others = choose_factors(&mut rows, &mut self.ticks);
            // Elimination would undo a smaller gain.
            let least = (self.solver.options.count(Setting::FactorGain) as usize)
                .max(self.solver.schedule.allowed_growth + 1);
            let saved = clauses_saved(others.len() + 1, rows.len());
            if saved >= least as i64 {
                let refund = self.solver.options.share(Setting::FactorRefund, saved as u64);
                budget = budget.saturating_add(refund);
                let Some(new) = self.add_variable() else { return };
                self.replace_product(new, first, &others, &rows);
                let changed = others.into_iter().chain([first, new, !new]);
                queue.extend(changed.map(|lit| (self.counts[lit.index()], lit)));
            }
        }
    }

    fn rows(&mut self, first: Lit, budget: u64) -> Vec<Row> {
        let longest = self.solver.options.count(Setting::FactorLength) as usize;
        let mut rows = Vec::new();
        for clause in self.clauses_of(first) {
            if self.ticks <= budget && self.solver.arena.len(clause) <= longest {
                let twins = self.twins(clause, first);
                rows.extend((!twins.is_empty()).then_some(Row { clause, twins }));
            }
        }
        rows
    }

    fn twins(&mut self, clause: ClauseRef, first: Lit) -> Vec<(Lit, ClauseRef)> {
        let (arena, mut twins) = (&self.solver.arena, Vec::new());
        let mut rest = arena.lits(clause).to_vec();
        rest.retain(|&lit| lit != first);
        let Some(rarest) = rest.iter().min_by_key(|lit| self.counts[lit.index()]) else {
            return twins;
        };
        let (bits, list) = (signature(&rest), &self.occurrences[rarest.index()]);
        self.ticks += 2 + list.len() as u64 / 8;
        rest.iter().for_each(|lit| self.marks[lit.index()] = true);
        for other in list.iter().filter(|other| bits & !other.signature == 0) {
            if (other.signature & !bits).count_ones() > 1 {
                continue;
            }
            self.ticks += 1;
            let lits = arena.lits(other.clause);
            let mut strangers = lits.iter().filter(|lit| !self.marks[lit.index()]);
            if lits.len() == rest.len() + 1
                && !arena.is_garbage(other.clause)
                && let (Some(&factor), None) = (strangers.next(), strangers.next())
                && factor.var() != first.var()
            {
                twins.push((factor, other.clause));
            }
        }
        rest.iter().for_each(|lit| self.marks[lit.index()] = false);
        self.ticks += twins.len() as u64;
        twins.sort_unstable();
        twins.dedup_by_key(|twin| twin.0);
        twins
    }

    fn add_variable(&mut self) -> Option<Lit> {
        let new: Var = self.solver.add_own_variable()?;
        self.occurrences.extend([Vec::new(), Vec::new()]);
        self.counts.extend([0, 0]);
        self.marks.extend([false, false]);
        self.solver.stats.factored += 1;
        Some(new.positive())
    }

    fn replace_product(&mut self, new: Lit, first: Lit, others: &[Lit], rows: &[Row]) {
        others.iter().chain([&first]).for_each(|&factor| self.add(&[new, factor]));
        for row in rows {
            let rest = self.solver.arena.lits(row.clause).iter().filter(|&&lit| lit != first);
            let clause: Vec<Lit> = [&!new].into_iter().chain(rest).copied().collect();
            self.add(&clause);
        }
        for row in rows {
            for clause in others.iter().filter_map(|&other| row.twin(other)).chain([row.clause]) {
                // Two rows share their twins if the formula repeats a clause.
                if !self.solver.arena.is_garbage(clause) {
                    self.remove(clause);
                }
            }
        }
        self.touched.clear();
    }
}

/// Adds the factor that keeps most `rows`, for as long as that saves more. Leaves those rows.
fn choose_factors(rows: &mut Vec<Row>, ticks: &mut u64) -> Vec<Lit> {
    let mut rows_with: FxHashMap<Lit, usize> = FxHashMap::default();
    rows.iter().flat_map(|row| &row.twins).for_each(|it| *rows_with.entry(it.0).or_default() += 1);
    let mut others = Vec::new();
    while let Some((count, best)) = rows_with.iter().map(|(&lit, &count)| (count, lit)).max()
        && clauses_saved(others.len() + 2, count) > clauses_saved(others.len() + 1, rows.len())
    {
        *ticks += (rows_with.len() / 8 + rows.len()) as u64;
        rows_with.remove(&best);
        for lost in rows.extract_if(.., |row| row.twin(best).is_none()) {
            for (lit, _) in lost.twins {
                rows_with.entry(lit).and_modify(|count| *count -= 1);
            }
        }
        others.push(best);
    }
    others
}
