//! Checking LRAT: each step in turn, by following its hints.

use rustc_hash::FxHashMap;
use sat_core::{Cnf, Interrupt};

use super::assignment::{Assignment, Code};
use super::steps::{Action, Step, StepReader};
use super::{CheckError, Verified, poll, quoted};

pub(super) fn check(
    cnf: &Cnf,
    mut reader: StepReader,
    interrupt: &Interrupt,
) -> Result<Verified, CheckError> {
    let mut verified = Verified::start(&reader);
    let mut checker = Checker { assignment: Assignment::new(cnf), clauses: Clauses::default() };
    let mut lits = Vec::new();
    let mut step = Step::default();
    for (index, original) in cnf.clauses().enumerate() {
        poll(index, interrupt)?;
        if original.is_empty() {
            return Ok(verified);
        }
        checker.assignment.encode(original.iter().map(|lit| lit.to_dimacs()), &mut lits);
        checker.clauses.insert(index as i64 + 1, &lits);
    }
    for count in 0.. {
        poll(count, interrupt)?;
        match reader.next(&mut step)? {
            None => break,
            Some(Action::Delete) => {
                let missing = step.ids.iter().filter(|&&id| !checker.clauses.remove(id));
                verified.ignored_deletions += missing.count();
            }
            Some(Action::Add) => {
                checker.assignment.encode(step.lits.iter().copied(), &mut lits);
                let rule = checker.justify(&step, &lits).map_err(|why| {
                    let lits = quoted(step.lits.iter().copied());
                    reader.reject(format!("clause {}, {lits}, is not justified: {why}", step.id))
                })?;
                verified.lemmas += 1;
                verified.checked += 1;
                verified.rat += usize::from(rule == Rule::Rat);
                if lits.is_empty() {
                    return Ok(verified);
                }
                checker.assignment.undo_to(0);
                checker.clauses.insert(step.id, &lits);
            }
        }
    }
    Err(CheckError::unfinished())
}

#[derive(Default)]
struct Clauses {
    by_id: FxHashMap<i64, Box<[Code]>>,
    /// By literal: how many clauses have it.
    counts: Vec<usize>,
}

impl Clauses {
    /// `sorted` is not empty.
    fn insert(&mut self, id: i64, sorted: &[Code]) {
        let needed = sorted.last().map_or(0, |last| last.index() + 1);
        self.counts.resize(self.counts.len().max(needed), 0);
        sorted.iter().for_each(|lit| self.counts[lit.index()] += 1);
        self.by_id.insert(id, sorted.into());
    }

    fn remove(&mut self, id: i64) -> bool {
        let removed = self.by_id.remove(&id);
        removed.iter().flatten().for_each(|lit| self.counts[lit.index()] -= 1);
        removed.is_some()
    }

    fn get(&self, id: i64) -> Result<&[Code], String> {
        let clause = self.by_id.get(&id).map(|lits| &lits[..]);
        clause.ok_or_else(|| format!("there is no clause {id}, or it has been deleted"))
    }
}

#[derive(PartialEq)]
enum Rule {
    Propagation,
    Rat,
}

struct Checker {
    assignment: Assignment,
    clauses: Clauses,
}

/// Assumes that `lits` are false. Returns whether that is contradictory.
fn falsify(assignment: &mut Assignment, mut lits: impl Iterator<Item = Code>) -> bool {
    lits.any(|lit| {
        if assignment.is_open(lit) {
            assignment.set(!lit);
        }
        assignment.is_true(lit)
    })
}

impl Checker {
    fn justify(&mut self, step: &Step, lits: &[Code]) -> Result<Rule, String> {
        if step.id <= 0 || self.clauses.by_id.contains_key(&step.id) {
            return Err("its id must be positive and not in use".to_owned());
        }
        let (units, cases) = step.ids.split_at(step.ids.iter().take_while(|&&id| id > 0).count());
        if falsify(&mut self.assignment, lits.iter().copied()) || self.follow(units)? {
            return Ok(Rule::Propagation);
        }
        const NO_CONFLICT: &str = "its hints lead to no conflict";
        let pivot = self.assignment.code(*step.lits.first().ok_or(NO_CONFLICT)?);
        match self.uncovered_partner(pivot, cases)? {
            None => Ok(Rule::Rat),
            Some(_) if cases.is_empty() => Err(NO_CONFLICT.to_owned()),
            Some(id) => Err(format!("it has no hints for its resolvent with clause {id}")),
        }
    }

    /// Takes each hint as a unit. Returns whether one of them is false.
    fn follow(&mut self, hints: &[i64]) -> Result<bool, String> {
        for &id in hints {
            let mut left =
                self.clauses.get(id)?.iter().filter(|&&lit| !self.assignment.is_false(lit));
            match (left.next(), left.next()) {
                (None, _) => return Ok(true),
                (Some(&lit), None) if self.assignment.is_open(lit) => self.assignment.set(lit),
                (Some(_), None) => {}
                _ => return Err(format!("the hint {id} is neither a unit nor false")),
            }
        }
        Ok(false)
    }

    /// Checks the RAT `cases`, each a negated id and its hints. Returns a clause that resolves on
    /// `pivot`, has no case and needs one.
    fn uncovered_partner(&mut self, pivot: Code, cases: &[i64]) -> Result<Option<i64>, String> {
        let assumed = self.assignment.trail.len();
        let mut covered = Vec::new();
        for case in cases.chunk_by(|_, &next| next > 0) {
            let id = case[0].saturating_neg();
            let partner = self.clauses.get(id)?;
            if !partner.contains(&!pivot) {
                return Err(format!("clause {id} does not hold the negation of its first literal"));
            }
            let rest = partner.iter().copied().filter(|&lit| lit != !pivot);
            if !falsify(&mut self.assignment, rest) && !self.follow(&case[1..])? {
                return Err(format!(
                    "the hints for its resolvent with clause {id} lead to no conflict"
                ));
            }
            self.assignment.undo_to(assumed);
            covered.push(id);
        }
        covered.sort_unstable();
        covered.dedup();
        if covered.len() == self.clauses.counts.get((!pivot).index()).copied().unwrap_or(0) {
            return Ok(None);
        }
        let uncovered = self.clauses.by_id.iter().filter(|(id, lits)| {
            lits.contains(&!pivot)
                && covered.binary_search(id).is_err()
                && !lits.iter().any(|&lit| lit != !pivot && self.assignment.is_true(lit))
        });
        Ok(uncovered.map(|(&id, _)| id).min())
    }
}
