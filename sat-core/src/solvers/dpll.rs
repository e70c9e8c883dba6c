//! The Davis–Putnam–Logemann–Loveland procedure.

use std::cmp::Reverse;

use crate::lit::vars_needed;
use crate::occurrences::Occurrences;
use crate::{Answer, ClauseSink, Cnf, Interrupt, Lit, Solver, Var};

/// Backtracking search with unit propagation and pure literals, and no learning.
///
/// It branches on the variable that has been in the most false clauses, the lowest-numbered one
/// at first, and tries true before false.
#[derive(Clone, Debug, Default)]
pub struct Dpll {
    cnf: Cnf,
    interrupt: Interrupt,
}

/// One step of [`Dpll::solve_traced`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DpllStep<'a> {
    /// The literal is guessed.
    Decide(Lit),
    /// The literal is the last one left in this clause.
    Propagate(Lit, &'a [Lit]),
    /// The literal's negation is in no clause that is still open.
    Pure(Lit),
    /// This clause is false.
    Conflict(&'a [Lit]),
    /// The latest guess is undone, and its negation, this literal, is taken.
    Backtrack(Lit),
    /// There is no guess left to undo.
    Fail,
}

impl Dpll {
    /// An empty solver.
    pub fn new() -> Dpll {
        Dpll::default()
    }

    /// Solves, and reports each step to `trace`.
    pub fn solve_traced(&self, mut trace: impl FnMut(DpllStep)) -> Answer {
        self.search(&[], &mut trace)
    }

    fn search(&self, assumptions: &[Lit], trace: &mut dyn FnMut(DpllStep)) -> Answer {
        let occurrences = Occurrences::new(&self.cnf);
        let mut state = State::new(&self.cnf, &occurrences);
        for &lit in assumptions {
            match state.value(lit) {
                None => state.assign(lit),
                Some(true) => {}
                Some(false) => return Answer::Unsat(vec![!lit, lit]),
            }
        }
        // The trail position of each guess whose other value has not been tried.
        let mut guesses: Vec<usize> = Vec::new();
        loop {
            if let Err(why) = self.interrupt.check() {
                return Answer::Unknown(why);
            }
            if let Some(clause) = state.propagate(trace) {
                trace(DpllStep::Conflict(clause));
                clause.iter().for_each(|lit| state.failures[lit.var().index()] += 1);
                let Some(position) = guesses.pop() else {
                    trace(DpllStep::Fail);
                    return Answer::Unsat(assumptions.to_vec());
                };
                let guess = state.undo_from(position);
                trace(DpllStep::Backtrack(!guess));
                state.assign(!guess);
            } else if let Some(var) = state.assign_pure_and_choose(trace) {
                trace(DpllStep::Decide(var.positive()));
                guesses.push(state.trail.len());
                state.assign(var.positive());
            } else if state.open_clauses == 0 {
                return Answer::Sat(
                    state.values.iter().map(|&value| value == Some(true)).collect(),
                );
            }
        }
    }
}

/// A partial assignment, with counts that say at once which clauses are unit and which literals
/// are pure.
struct State<'a> {
    cnf: &'a Cnf,
    occurrences: &'a Occurrences,
    values: Vec<Option<bool>>,
    trail: Vec<Lit>,
    /// By clause.
    true_lits: Vec<usize>,
    false_lits: Vec<usize>,
    open_clauses: usize,
    /// By literal: the clauses with it that are not yet satisfied.
    open_occurrences: Vec<usize>,
    /// Clauses that may be unit or false.
    suspects: std::collections::VecDeque<usize>,
    /// By variable: how many false clauses it has been in.
    failures: Vec<u64>,
}

impl<'a> State<'a> {
    fn new(cnf: &'a Cnf, occurrences: &'a Occurrences) -> State<'a> {
        let lits = Var::first(cnf.var_count()).flat_map(|var| [var.positive(), var.negative()]);
        State {
            cnf,
            occurrences,
            values: vec![None; cnf.var_count()],
            trail: Vec::new(),
            true_lits: vec![0; cnf.len()],
            false_lits: vec![0; cnf.len()],
            open_clauses: cnf.len(),
            open_occurrences: lits.map(|lit| occurrences.of(lit).len()).collect(),
            suspects: (0..cnf.len()).filter(|&clause| cnf[clause].len() <= 1).collect(),
            failures: vec![0; cnf.var_count()],
        }
    }

    fn value(&self, lit: Lit) -> Option<bool> {
        self.values[lit.var().index()].map(|value| value == lit.is_positive())
    }

    fn clauses_with(&self, lit: Lit) -> impl Iterator<Item = usize> + use<'a> {
        self.occurrences.of(lit).iter().map(|&clause| clause as usize)
    }

    fn assign(&mut self, lit: Lit) {
        self.values[lit.var().index()] = Some(lit.is_positive());
        self.trail.push(lit);
        for clause in self.clauses_with(lit) {
            self.true_lits[clause] += 1;
            if self.true_lits[clause] == 1 {
                self.open_clauses -= 1;
                self.cnf[clause].iter().for_each(|lit| self.open_occurrences[lit.index()] -= 1);
            }
        }
        for clause in self.clauses_with(!lit) {
            self.false_lits[clause] += 1;
            if self.false_lits[clause] + 1 >= self.cnf[clause].len() {
                self.suspects.push_back(clause);
            }
        }
    }

    /// Undoes the trail from `position` on, and returns the literal that was there.
    fn undo_from(&mut self, position: usize) -> Lit {
        self.suspects.clear();
        let undone = self.trail.split_off(position);
        for &lit in &undone {
            self.values[lit.var().index()] = None;
            for clause in self.clauses_with(lit) {
                self.true_lits[clause] -= 1;
                if self.true_lits[clause] == 0 {
                    self.open_clauses += 1;
                    self.cnf[clause].iter().for_each(|lit| self.open_occurrences[lit.index()] += 1);
                }
            }
            self.clauses_with(!lit).for_each(|clause| self.false_lits[clause] -= 1);
        }
        undone[0]
    }

    /// Makes the last literal of each unit clause true. Returns a false clause, if one turns up.
    fn propagate(&mut self, trace: &mut dyn FnMut(DpllStep)) -> Option<&'a [Lit]> {
        while let Some(index) = self.suspects.pop_front() {
            if self.true_lits[index] == 0 {
                let clause = &self.cnf[index];
                let Some(&last) = clause.iter().find(|&&lit| self.value(lit).is_none()) else {
                    return Some(clause);
                };
                trace(DpllStep::Propagate(last, clause));
                self.assign(last);
            }
        }
        None
    }

    /// Makes the pure literals true. If there were none, returns the variable to guess.
    fn assign_pure_and_choose(&mut self, trace: &mut dyn FnMut(DpllStep)) -> Option<Var> {
        let mut best = None;
        let before = self.trail.len();
        for var in Var::first(self.values.len()) {
            let occurs = |value| self.open_occurrences[var.lit(value).index()] > 0;
            match (self.values[var.index()], occurs(true), occurs(false)) {
                (Some(_), ..) | (None, false, false) => {}
                (None, true, true) => {
                    best = best.max(Some((self.failures[var.index()], Reverse(var))))
                }
                (None, positive, _) => {
                    trace(DpllStep::Pure(var.lit(positive)));
                    self.assign(var.lit(positive));
                }
            }
        }
        if self.trail.len() != before {
            return None;
        }
        best.map(|(_, Reverse(var))| var)
    }
}

super::keeps_clauses!(Dpll);

impl Solver for Dpll {
    fn solve_assuming(&mut self, assumptions: &[Lit]) -> Answer {
        self.ensure_vars(vars_needed(assumptions));
        self.search(assumptions, &mut |_| {})
    }

    fn set_interrupt(&mut self, interrupt: Interrupt) {
        self.interrupt = interrupt;
    }
}
