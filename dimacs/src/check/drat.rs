//! Checking DRAT backwards.
//!
//! The steps are first taken on trust until unit propagation meets a conflict. They are then undone
//! from the last, and a lemma is checked only if the conflict, or a lemma checked before, used it.
//! If there is no conflict, every lemma is checked, to tell a wrong proof from an unfinished one.

use sat_core::{Cnf, Interrupt};

use super::assignment::Code;
use super::database::{Clause, Database};
use super::steps::{Action, Step, StepReader};
use super::table::Table;
use super::trimmed::{Fact, Trimmed};
use super::{CheckError, Verified, poll, quoted};

enum Change {
    Added { clause: Clause, first: Option<Code>, trail_before: u32, position: u64 },
    Deleted(Clause),
}

/// Why some assumptions cannot hold.
#[derive(Clone, Copy)]
enum Conflict {
    FalseClause(Clause),
    TrueLiteral(Code),
}

pub(super) struct Checker<'a> {
    cnf: &'a Cnf,
    reader: StepReader<'a>,
    trimmed: Option<&'a mut Trimmed>,
    interrupt: &'a Interrupt,
    verified: Verified,
    database: Database,
    history: Vec<Change>,
    /// How much of the trail holds without assumptions.
    root: usize,
    /// By variable: its value at the root has been used, so its reason joins the core in turn.
    needed: Vec<bool>,
    /// By variable: met while tracing the current conflict. `touched` lists them.
    seen: Vec<bool>,
    touched: Vec<Code>,
    /// What the last conflict rests on, in the reverse of the order of use.
    hints: Vec<Fact>,
    /// By literal: the core clauses with it. Empty until the first RAT step.
    occurrences: Vec<Vec<Clause>>,
}

impl<'a> Checker<'a> {
    pub fn new(
        cnf: &'a Cnf,
        reader: StepReader<'a>,
        trimmed: Option<&'a mut Trimmed>,
        interrupt: &'a Interrupt,
    ) -> Checker<'a> {
        Checker {
            cnf,
            verified: Verified::start(&reader),
            reader,
            trimmed,
            interrupt,
            database: Database::new(cnf),
            history: Vec::new(),
            root: 0,
            needed: Vec::new(),
            seen: Vec::new(),
            touched: Vec::new(),
            hints: Vec::new(),
            occurrences: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<Verified, CheckError> {
        let conflict = self.forward()?;
        self.backward(conflict)?;
        conflict.map(|_| self.verified).ok_or_else(CheckError::unfinished)
    }

    /// Takes the steps on trust, and returns the first clause that is false at the root.
    fn forward(&mut self) -> Result<Option<Clause>, CheckError> {
        let mut table = Table::default();
        let mut lits = Vec::new();
        let mut step = Step::default();
        for (count, original) in self.cnf.clauses().enumerate() {
            poll(count, self.interrupt)?;
            self.database.assignment.encode(original.iter().map(|lit| lit.to_dimacs()), &mut lits);
            let clause = self.database.store(&lits)?;
            table.insert(&lits, clause);
            if let Some(conflict) = self.introduce(clause) {
                return Ok(Some(conflict));
            }
        }
        while let Some(action) = self.reader.next(&mut step)? {
            poll(self.history.len() + self.verified.ignored_deletions, self.interrupt)?;
            self.database.assignment.encode(step.lits.iter().copied(), &mut lits);
            if action == Action::Delete {
                match table.remove(&lits, &self.database) {
                    Some(clause) => {
                        self.database.deactivate(clause);
                        self.history.push(Change::Deleted(clause));
                    }
                    None => self.verified.ignored_deletions += 1,
                }
                continue;
            }
            let clause = self.database.store(&lits)?;
            table.insert(&lits, clause);
            self.verified.lemmas += 1;
            self.history.push(Change::Added {
                clause,
                first: step.lits.first().map(|&lit| self.database.assignment.code(lit)),
                trail_before: self.database.assignment.trail.len() as u32,
                position: self.reader.position,
            });
            if let Some(conflict) = self.introduce(clause) {
                return Ok(Some(conflict));
            }
        }
        Ok(None)
    }

    /// Activates a new clause and propagates what it implies.
    fn introduce(&mut self, clause: Clause) -> Option<Clause> {
        self.database.activate(clause);
        let assignment = &self.database.assignment;
        let lits = self.database.lits(clause);
        let is_false = |slot: usize| lits.get(slot).is_none_or(|&lit| assignment.is_false(lit));
        if is_false(0) {
            Some(clause)
        } else if is_false(1) && assignment.is_open(lits[0]) {
            let from = assignment.trail.len();
            self.database.assign(lits[0], Some(clause));
            self.database.propagate(from)
        } else {
            None
        }
    }

    fn backward(&mut self, conflict: Option<Clause>) -> Result<(), CheckError> {
        self.database.drop_stale_watches();
        self.needed = vec![false; self.database.assignment.lit_count() / 2];
        self.seen = self.needed.clone();
        self.root = self.database.assignment.trail.len();
        if let Some(conflict) = conflict {
            self.trace(Conflict::FalseClause(conflict), &[]);
            self.record(Fact::Contradiction, &[]);
        } else {
            self.database.add_all_to_core();
        }
        while let Some(change) = self.history.pop() {
            poll(self.history.len(), self.interrupt)?;
            match change {
                Change::Deleted(clause) => self.database.activate(clause),
                Change::Added { clause, first, trail_before, position } => {
                    self.shrink_root(trail_before as usize);
                    self.database.deactivate(clause);
                    if self.database.is_core(clause) {
                        self.check_lemma(clause, first)
                            .map_err(|reason| self.reader.reject_at(position, reason))?;
                    }
                }
            }
        }
        self.shrink_root(0);
        Ok(())
    }

    /// Undoes values at the root, and derives the ones that were used from their reasons.
    fn shrink_root(&mut self, length: usize) {
        while self.root > length {
            let lit = self.database.assignment.trail[self.root - 1];
            if self.needed[lit.var()]
                && let Some(reason) = self.database.reason(lit)
            {
                self.trace(Conflict::FalseClause(reason), &[lit]);
                self.record(Fact::Unit(lit.var() as u32), &[lit]);
            }
            self.root -= 1;
        }
        self.database.assignment.undo_to(length);
    }

    fn check_lemma(&mut self, clause: Clause, first: Option<Code>) -> Result<(), String> {
        self.verified.checked += 1;
        let mut lits = self.database.lits(clause).to_vec();
        if let Some(conflict) = self.falsify(&lits) {
            self.trace(conflict, &lits);
            self.record(self.fact(clause), &lits);
        } else {
            // The pivot is meant to be the first literal, but not every solver puts it there.
            lits.sort_by_key(|&lit| (Some(lit) != first, lit));
            let Some(pivot) = lits.iter().position(|&pivot| self.has_rat(pivot)) else {
                let lits = quoted(lits.iter().map(|&lit| self.database.assignment.dimacs(lit)));
                return Err(format!(
                    "the clause {lits} does not follow by unit propagation or by the RAT rule"
                ));
            };
            lits.swap(0, pivot);
            self.record(self.fact(clause), &lits);
            self.verified.rat += 1;
        }
        self.database.assignment.undo_to(self.root);
        Ok(())
    }

    /// Assumes that `lits` are all false, and propagates.
    fn falsify(&mut self, lits: &[Code]) -> Option<Conflict> {
        let from = self.database.assignment.trail.len();
        for &lit in lits {
            if self.database.assignment.is_true(lit) {
                return Some(Conflict::TrueLiteral(lit));
            } else if self.database.assignment.is_open(lit) {
                self.database.assign(!lit, None);
            }
        }
        self.database.propagate(from).map(Conflict::FalseClause)
    }

    /// With the lemma assumed false: whether each resolvent on `pivot` follows by propagation.
    /// Clauses outside the core are not used after this step, so they count as deleted. It leaves
    /// in `hints` each partner with what its resolvent rests on.
    fn has_rat(&mut self, pivot: Code) -> bool {
        // The reason for a value at the root may not be in the core yet, and never passes.
        if self.database.position(pivot) < self.root {
            return false;
        }
        if self.occurrences.is_empty() {
            self.occurrences = vec![Vec::new(); self.database.assignment.lit_count()];
            let core = self.database.clauses().filter(|&clause| self.database.is_core(clause));
            for clause in core.collect::<Vec<_>>() {
                self.note_occurrences(clause);
            }
        }
        let partners = &mut self.occurrences[(!pivot).index()];
        partners.retain(|&clause| self.database.is_active(clause));
        // Hints are kept in reverse, and LRAT lists partners from the oldest.
        partners.sort_unstable_by_key(|&clause| std::cmp::Reverse(self.database.number(clause)));
        let assumed = self.database.assignment.trail.len();
        let mut cases = Vec::new();
        let holds = partners.clone().into_iter().all(|partner| {
            let mut rest = self.database.lits(partner).to_vec();
            rest.retain(|&lit| lit != !pivot);
            let conflict = self.falsify(&rest).inspect(|&conflict| self.trace(conflict, &[]));
            self.database.assignment.undo_to(assumed);
            cases.append(&mut self.hints);
            cases.extend([self.fact(partner), Fact::Partner]);
            conflict.is_some()
        });
        self.hints = cases;
        holds
    }

    fn note_occurrences(&mut self, clause: Clause) {
        for lit in self.database.lits(clause) {
            self.occurrences[lit.index()].push(clause);
        }
    }

    /// Puts what `conflict` rests on in the core and in `hints`. The literals of `lemma` are false
    /// by assumption, and need no reason.
    fn trace(&mut self, conflict: Conflict, lemma: &[Code]) {
        self.hints.clear();
        match conflict {
            Conflict::TrueLiteral(lit) => self.touch(lit),
            Conflict::FalseClause(clause) => {
                lemma.iter().for_each(|lit| self.seen[lit.var()] = true);
                self.use_clause(clause);
            }
        }
        for at in (self.root..self.database.assignment.trail.len()).rev() {
            let lit = self.database.assignment.trail[at];
            if self.seen[lit.var()]
                && let Some(reason) = self.database.reason(lit)
            {
                self.use_clause(reason);
            }
        }
        lemma.iter().for_each(|lit| self.seen[lit.var()] = false);
        for lit in self.touched.drain(..) {
            self.seen[lit.var()] = false;
            if self.database.position(lit) < self.root {
                self.needed[lit.var()] = true;
                self.hints.push(Fact::Unit(lit.var() as u32));
            }
        }
    }

    fn touch(&mut self, lit: Code) {
        if !std::mem::replace(&mut self.seen[lit.var()], true) {
            self.touched.push(lit);
        }
    }

    fn use_clause(&mut self, clause: Clause) {
        if self.database.add_to_core(clause) && !self.occurrences.is_empty() {
            self.note_occurrences(clause);
        }
        self.hints.push(self.fact(clause));
        for at in 0..self.database.lits(clause).len() {
            self.touch(self.database.lits(clause)[at]);
        }
    }

    fn fact(&self, clause: Clause) -> Fact {
        Fact::Clause(self.database.number(clause) as u32)
    }

    fn record(&mut self, fact: Fact, lits: &[Code]) {
        if let Some(trimmed) = &mut self.trimmed {
            let lits = lits.iter().map(|&lit| self.database.assignment.dimacs(lit));
            trimmed.prepend(fact, lits, self.hints.iter().rev().copied());
        }
    }
}
