//! The clauses with full occurrence lists instead of watches, as elimination and subsumption need.
//!
//! Binary clauses live in the arena meanwhile. Learned clauses are left out, and no live clause has
//! an assigned literal once `propagate` has returned.

use super::super::Cdcl;
use super::super::arena::{ClauseRef, Flag};
use crate::{Lit, Var};

#[derive(Clone, Copy)]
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
    pub occurrences: Vec<Vec<Occurrence>>,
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
        let mut counts = vec![0u32; 2 * solver.vars()];
        for lit in solver.arena.irredundant().flat_map(|clause| solver.arena.lits(clause)) {
            counts[lit.index()] += 1;
        }
        let mut occurrences: Vec<Vec<Occurrence>> =
            counts.iter().map(|&count| Vec::with_capacity(count as usize)).collect();
        let mut unchecked = Vec::new();
        for clause in solver.arena.irredundant() {
            let lits = solver.arena.lits(clause);
            let occurrence = Occurrence { clause, signature: signature(lits) };
            lits.iter().for_each(|lit| occurrences[lit.index()].push(occurrence));
            if !solver.arena.has(clause, Flag::Subsuming) {
                unchecked.push(clause);
            }
        }
        let marks = vec![false; counts.len()];
        let propagated = solver.trail.lits.len();
        Dense {
            solver,
            occurrences,
            counts,
            marks,
            unchecked,
            touched: Vec::new(),
            ticks: 0,
            poll_at: 0,
            propagated,
        }
    }

    /// Goes back to watches, without the learned clauses that mention a removed variable.
    pub fn leave(self) {
        let Dense { solver, occurrences, .. } = self;
        drop(occurrences);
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
            if self.solver.interrupt.check().is_err() || self.solver.is_full() {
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
        let list = &mut self.occurrences[lit.index()];
        self.ticks += 1 + list.len() as u64;
        list.retain(|occurrence| !self.solver.arena.is_garbage(occurrence.clause));
        list.iter().map(|occurrence| occurrence.clause).collect()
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
        for lit in lits {
            self.occurrences[lit.index()].push(occurrence);
            self.counts[lit.index()] += 1;
        }
        self.unchecked.push(occurrence.clause);
    }

    /// Takes a clause out without telling the proof.
    pub fn unlink(&mut self, clause: ClauseRef) {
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
