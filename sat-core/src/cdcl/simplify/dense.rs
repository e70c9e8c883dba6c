//! The clauses with full occurrence lists instead of watches, as elimination and subsumption need.
//!
//! Binary clauses live in the arena meanwhile. Learned clauses are left out, and no live clause has
//! an assigned literal once `propagate` has returned.

use super::super::Cdcl;
use super::super::arena::{ClauseRef, Flag, HEADER};
use super::super::lists::Lists;
use crate::{Lit, Var};

/// Garbage is collected when it is one word of the arena in so many, and not before it has this size.
const WORDS_PER_GARBAGE: usize = 3;
const MIN_GARBAGE_WORDS: f64 = 50_000.0;
/// A full list is cleared of garbage, rather than moved, if one entry in so many is garbage.
const ENTRIES_PER_GARBAGE: u32 = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Occurrence {
    pub clause: ClauseRef,
    /// A bit for each variable of the clause, modulo 32. Another clause can be a subset only if
    /// its bits are.
    pub signature: u32,
}

pub(super) fn signature(lits: &[Lit]) -> u32 {
    lits.iter().fold(0, |bits, lit| bits | 1 << (lit.var().index() % u32::BITS as usize))
}

pub(super) struct Dense<'a> {
    pub solver: &'a mut Cdcl,
    /// By literal. Garbage clauses are dropped lazily.
    pub occurrences: Lists<Occurrence>,
    /// By literal: its live clauses.
    pub counts: Vec<u32>,
    /// Scratch space by literal, all false between uses.
    pub marks: Vec<bool>,
    /// Clauses that are new or shorter, and so may subsume others.
    pub unchecked: Vec<ClauseRef>,
    /// Variables that have lost a clause.
    pub touched: Vec<Var>,
    pub ticks: u64,
    poll_at: u64,
    propagated: usize,
    garbage_words: usize,
}

impl<'a> Dense<'a> {
    pub fn enter(solver: &'a mut Cdcl) -> Dense<'a> {
        solver.clean();
        solver.analysis.recent.clear();
        let mut binaries: Vec<[Lit; 2]> = solver.watches.binary_clauses().collect();
        solver.watches.clear();
        binaries.sort_unstable();
        binaries.dedup();
        for pair in binaries {
            solver.arena.add(&pair, None);
        }
        let vars = solver.vars();
        let mut dense = Dense {
            occurrences: Lists::new(vars),
            counts: vec![0; 2 * vars],
            marks: vec![false; 2 * vars],
            unchecked: Vec::new(),
            touched: Vec::new(),
            ticks: 0,
            poll_at: 0,
            propagated: solver.trail.lits.len(),
            garbage_words: 0,
            solver,
        };
        let arena = &dense.solver.arena;
        for clause in arena.irredundant() {
            arena.lits(clause).iter().for_each(|lit| dense.counts[lit.index()] += 1);
            if !arena.has(clause, Flag::Subsuming) {
                dense.unchecked.push(clause);
            }
        }
        dense.list_occurrences();
        dense
    }

    fn list_occurrences(&mut self) {
        self.occurrences.clear();
        self.occurrences.reserve(|lit| self.counts[lit.index()]);
        for clause in self.solver.arena.irredundant() {
            let lits = self.solver.arena.lits(clause);
            let occurrence = Occurrence { clause, signature: signature(lits) };
            lits.iter().for_each(|&lit| self.occurrences.push(lit, occurrence));
        }
    }

    /// Closes the gaps that removed clauses have left, once they are many. That moves every clause.
    pub fn collect_garbage(&mut self) {
        let words = self.solver.arena.words.len();
        let least = self.solver.options.interval(MIN_GARBAGE_WORDS) as usize;
        if self.garbage_words > least.max(words / WORDS_PER_GARBAGE) && self.unchecked.is_empty() {
            self.garbage_words = 0;
            self.solver.pack_arena(0);
            self.list_occurrences();
        }
    }

    /// Goes back to watches, without the learned clauses that mention a removed variable.
    pub fn leave(self) {
        let Dense { solver, occurrences, unchecked, touched, .. } = self;
        drop((occurrences, unchecked, touched));
        if solver.abandons() {
            return;
        }
        let mut at = 0;
        let mut binaries = Vec::new();
        while let Some(clause) = solver.arena.next_clause(&mut at) {
            let lits = solver.arena.lits(clause);
            if let [first, second] = *lits {
                solver.arena.mark_garbage(clause);
                binaries.push([first, second]);
            } else if solver.arena.is_learned(clause)
                && lits.iter().any(|lit| solver.variables.is_removed(lit.var()))
            {
                solver.discard(clause);
            }
        }
        solver.resume_watching(&binaries);
    }

    /// Whether the clauses are refuted, or the solver must stop. It reads the clock now and then.
    pub fn should_stop(&mut self) -> bool {
        const TICKS_BETWEEN_POLLS: u64 = 50_000;
        if self.ticks >= self.poll_at {
            if self.solver.interrupt.check().is_err()
                || self.solver.is_full()
                || self.occurrences.is_full()
            {
                return true;
            }
            self.poll_at = self.ticks + TICKS_BETWEEN_POLLS;
        }
        self.solver.inconsistent
    }

    /// How many live clauses have `var`.
    pub fn occurrences_of(&self, var: Var) -> u32 {
        self.counts[var.positive().index()] + self.counts[var.negative().index()]
    }

    /// The live clauses of `lit`.
    pub fn clauses_of(&mut self, lit: Lit) -> Vec<ClauseRef> {
        self.ticks += 1 + self.occurrences.of(lit).len() as u64;
        self.occurrences.retain(lit, |occurrence| !self.solver.arena.is_garbage(occurrence.clause));
        self.occurrences.of(lit).iter().map(|occurrence| occurrence.clause).collect()
    }

    /// Adds a clause that follows by unit propagation, or is RAT on its first literal.
    pub fn add(&mut self, lits: &[Lit]) {
        if lits.len() < 2 {
            self.solver.derive(lits);
            return;
        }
        self.solver.log_add(lits);
        let occurrence =
            Occurrence { clause: self.solver.arena.add(lits, None), signature: signature(lits) };
        for &lit in lits {
            let span = self.occurrences.spans[lit.index()];
            let garbage = span.len - self.counts[lit.index()];
            if span.len == span.room && garbage > span.len / ENTRIES_PER_GARBAGE {
                self.occurrences.retain(lit, |other| !self.solver.arena.is_garbage(other.clause));
            }
            self.occurrences.push(lit, occurrence);
            self.counts[lit.index()] += 1;
        }
        self.unchecked.push(occurrence.clause);
    }

    /// Takes a clause out without telling the proof.
    pub fn unlink(&mut self, clause: ClauseRef) {
        self.garbage_words += HEADER + self.solver.arena.len(clause);
        for lit in self.solver.arena.lits(clause) {
            self.counts[lit.index()] -= 1;
            self.touched.push(lit.var());
        }
        self.solver.arena.mark_garbage(clause);
    }

    pub fn remove(&mut self, clause: ClauseRef) {
        self.solver.discard(clause);
        self.unlink(clause);
    }

    /// Replaces a clause by itself less `lit`.
    pub fn strengthen(&mut self, clause: ClauseRef, lit: Lit) {
        let rest: Vec<Lit> =
            self.solver.arena.lits(clause).iter().copied().filter(|&other| other != lit).collect();
        self.ticks += rest.len() as u64;
        self.add(&rest);
        self.remove(clause);
    }

    pub fn propagate(&mut self) {
        while !self.solver.inconsistent
            && let Some(&lit) = self.solver.trail.lits.get(self.propagated)
        {
            self.propagated += 1;
            self.clauses_of(lit).into_iter().for_each(|clause| self.remove(clause));
            self.clauses_of(!lit).into_iter().for_each(|clause| self.strengthen(clause, !lit));
        }
    }
}
