//! The checkers' own literals, numbered densely, and their values.

use std::collections::HashMap;
use std::ops::Not;

use sat_core::{ClauseSink, Cnf};

/// Twice the variable's index, plus 1 if negated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Code(pub u32);

impl Code {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn var(self) -> usize {
        self.index() / 2
    }
}

impl Not for Code {
    type Output = Code;

    fn not(self) -> Code {
        Code(self.0 ^ 1)
    }
}

pub(super) struct Assignment {
    /// Variables up to this keep their number. Others get the next free one, so that a huge
    /// number costs no more than a small one.
    direct: u32,
    renamed: HashMap<u32, u32>,
    original_names: Vec<u32>,
    /// By literal: 1 true, -1 false, 0 open.
    values: Vec<i8>,
    pub trail: Vec<Code>,
}

impl Assignment {
    pub fn new(cnf: &Cnf) -> Assignment {
        let direct = cnf.var_count().min(cnf.lit_count());
        Assignment {
            direct: direct as u32,
            renamed: HashMap::new(),
            original_names: Vec::new(),
            values: vec![0; 2 * direct],
            trail: Vec::new(),
        }
    }

    /// One more than the highest literal's index.
    pub fn lit_count(&self) -> usize {
        self.values.len()
    }

    /// The code of `lit`, which is not 0.
    #[inline]
    pub fn code(&mut self, lit: i32) -> Code {
        let name = lit.unsigned_abs();
        let var = if name <= self.direct { name - 1 } else { self.rename(name) };
        Code(2 * var + u32::from(lit < 0))
    }

    fn rename(&mut self, name: u32) -> u32 {
        *self.renamed.entry(name).or_insert_with(|| {
            self.original_names.push(name);
            self.values.extend([0, 0]);
            (self.values.len() / 2 - 1) as u32
        })
    }

    /// Replaces `clause` by the codes of `lits`, sorted and each once.
    pub fn encode(&mut self, lits: impl Iterator<Item = i32>, clause: &mut Vec<Code>) {
        clause.clear();
        clause.extend(lits.map(|lit| self.code(lit)));
        clause.sort_unstable();
        clause.dedup();
    }

    pub fn dimacs(&self, lit: Code) -> i32 {
        let name = match lit.var().checked_sub(self.direct as usize) {
            Some(index) => self.original_names[index] as i32,
            None => lit.var() as i32 + 1,
        };
        if lit.0 & 1 == 1 { -name } else { name }
    }

    #[inline]
    pub fn is_true(&self, lit: Code) -> bool {
        self.values[lit.index()] > 0
    }

    #[inline]
    pub fn is_false(&self, lit: Code) -> bool {
        self.values[lit.index()] < 0
    }

    #[inline]
    pub fn is_open(&self, lit: Code) -> bool {
        self.values[lit.index()] == 0
    }

    /// Makes the open literal `lit` true.
    #[inline]
    pub fn set(&mut self, lit: Code) {
        self.values[lit.index()] = 1;
        self.values[(!lit).index()] = -1;
        self.trail.push(lit);
    }

    pub fn undo_to(&mut self, length: usize) {
        for lit in self.trail.drain(length..) {
            self.values[lit.index()] = 0;
            self.values[(!lit).index()] = 0;
        }
    }
}
