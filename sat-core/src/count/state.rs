//! A partial assignment, closed under unit propagation.

use crate::occurrences::Occurrences;
use crate::{ClauseSink, Cnf, Lit, Var};

/// How many literals of a clause are true, and how many are not false.
#[derive(Clone, Copy)]
struct Tally {
    holding: u32,
    possible: u32,
}

/// It keeps tallies rather than watches, since finding components asks about every clause.
pub struct State<'a> {
    pub cnf: &'a Cnf,
    pub occurrences: Occurrences,
    tallies: Vec<Tally>,
    is_set: Vec<bool>,
    trail: Vec<Lit>,
    units: Vec<usize>,
}

impl<'a> State<'a> {
    pub fn new(cnf: &'a Cnf) -> State<'a> {
        let tally = |clause: &[Lit]| Tally { holding: 0, possible: clause.len() as u32 };
        State {
            cnf,
            occurrences: Occurrences::new(cnf),
            tallies: cnf.clauses().map(tally).collect(),
            is_set: vec![false; cnf.var_count()],
            trail: Vec::new(),
            units: Vec::new(),
        }
    }

    pub fn is_unset(&self, var: Var) -> bool {
        !self.is_set[var.index()]
    }

    pub fn is_satisfied(&self, clause: usize) -> bool {
        self.tallies[clause].holding > 0
    }

    /// The literals of `clause` that have no value.
    pub fn rest_of(&self, clause: usize) -> impl Iterator<Item = Lit> {
        self.cnf[clause].iter().copied().filter(|lit| self.is_unset(lit.var()))
    }

    /// How many literals of `clause` are not false.
    pub fn width(&self, clause: usize) -> usize {
        self.tallies[clause].possible as usize
    }

    /// A point to `undo` to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Sets `lit`, unless its variable has a value, and what follows. False at a conflict.
    pub fn assume(&mut self, lit: Lit) -> bool {
        self.units.clear();
        let mut consistent = !self.is_unset(lit.var()) || self.set(lit);
        while consistent && let Some(clause) = self.units.pop() {
            if !self.is_satisfied(clause) {
                let last = self.rest_of(clause).next();
                consistent = last.is_some_and(|last| self.set(last));
            }
        }
        consistent
    }

    fn set(&mut self, lit: Lit) -> bool {
        self.is_set[lit.var().index()] = true;
        self.trail.push(lit);
        for &clause in self.occurrences.of(lit) {
            self.tallies[clause as usize].holding += 1;
        }
        let mut consistent = true;
        for &clause in self.occurrences.of(!lit) {
            let tally = &mut self.tallies[clause as usize];
            tally.possible -= 1;
            consistent &= tally.possible > 0;
            if tally.possible == 1 && tally.holding == 0 {
                self.units.push(clause as usize);
            }
        }
        consistent
    }

    pub fn undo(&mut self, mark: usize) {
        for lit in self.trail.drain(mark..) {
            self.is_set[lit.var().index()] = false;
            for &clause in self.occurrences.of(lit) {
                self.tallies[clause as usize].holding -= 1;
            }
            for &clause in self.occurrences.of(!lit) {
                self.tallies[clause as usize].possible += 1;
            }
        }
    }
}
