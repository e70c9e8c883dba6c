//! Parts of the formula that share no unset variable.

use super::state::State;
use crate::{ClauseSink, Cnf, Var};

/// Names a component exactly, by its variables and those of its clauses that have lost a literal.
/// Its other clauses are the ones that lie wholly within its variables.
///
/// It holds the gaps between the sorted numbers, seven bits to a byte. Clauses are numbered after
/// all the variables.
#[derive(PartialEq, Eq, Hash)]
pub struct Key(Box<[u8]>);

impl Key {
    pub fn new(numbers: &mut [usize]) -> Key {
        numbers.sort_unstable();
        let (mut bytes, mut previous) = (Vec::with_capacity(numbers.len()), 0);
        for &number in &*numbers {
            let mut gap = number - std::mem::replace(&mut previous, number);
            while gap >= 0x80 {
                bytes.push(gap as u8 | 0x80);
                gap >>= 7;
            }
            bytes.push(gap as u8);
        }
        Key(bytes.into())
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    /// Its variables, in a formula that has `var_count`.
    pub fn vars(&self, var_count: usize) -> impl Iterator<Item = Var> {
        let gaps = self.0.split_inclusive(|&byte| byte < 0x80).map(|bytes| {
            bytes.iter().rev().fold(0, |gap, &byte| gap << 7 | usize::from(byte & 0x7f))
        });
        gaps.scan(0, move |number, gap| {
            *number += gap;
            (*number < var_count).then(|| Var::new(*number))
        })
    }
}

/// Finds components one at a time.
pub struct Finder {
    /// The variables of the last component found.
    pub vars: Vec<Var>,
    /// Its clauses.
    pub clauses: Vec<usize>,
    round: u64,
    var_seen: Vec<u64>,
    clause_seen: Vec<u64>,
    numbers: Vec<usize>,
}

impl Finder {
    pub fn new(cnf: &Cnf) -> Finder {
        Finder {
            vars: Vec::new(),
            clauses: Vec::new(),
            round: 0,
            var_seen: vec![0; cnf.var_count()],
            clause_seen: vec![0; cnf.len()],
            numbers: Vec::new(),
        }
    }

    /// Forgets which components have been found.
    pub fn restart(&mut self) {
        self.round += 1;
    }

    /// Finds the component of `start`. False if it has a value, or was found before.
    pub fn find(&mut self, state: &State, start: Var) -> bool {
        if !state.is_unset(start) || self.var_seen[start.index()] == self.round {
            return false;
        }
        self.var_seen[start.index()] = self.round;
        self.vars.clear();
        self.clauses.clear();
        self.vars.push(start);
        let mut next = 0;
        while let Some(&var) = self.vars.get(next) {
            next += 1;
            for lit in [var.positive(), var.negative()] {
                for &clause in state.occurrences.of(lit) {
                    self.visit(state, clause as usize);
                }
            }
        }
        true
    }

    #[inline]
    fn visit(&mut self, state: &State, clause: usize) {
        if state.is_satisfied(clause) || self.clause_seen[clause] == self.round {
            return;
        }
        self.clause_seen[clause] = self.round;
        self.clauses.push(clause);
        for lit in state.rest_of(clause) {
            if std::mem::replace(&mut self.var_seen[lit.var().index()], self.round) != self.round {
                self.vars.push(lit.var());
            }
        }
    }

    /// The key of the last component found.
    pub fn key(&mut self, state: &State) -> Key {
        let shortened = self.clauses.iter().filter(|&&c| state.width(c) < state.cnf[c].len());
        self.numbers.clear();
        self.numbers.extend(self.vars.iter().map(|var| var.index()));
        self.numbers.extend(shortened.map(|clause| state.cnf.var_count() + clause));
        Key::new(&mut self.numbers)
    }
}
