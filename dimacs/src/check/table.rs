//! Finding a clause by its literals, as a DRAT deletion names it.

use rustc_hash::FxHashMap;

use super::assignment::Code;
use super::database::{Clause, Database};

#[derive(Default)]
pub(super) struct Table {
    /// By hash: the newest clause.
    newest: FxHashMap<u32, Clause>,
    /// By clause number: the next older one with the same hash.
    older: Vec<Option<Clause>>,
}

fn hash(sorted: &[Code]) -> u32 {
    let mix = |hash: u64, lit: &Code| {
        (hash.rotate_left(29) ^ u64::from(lit.0)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    (sorted.iter().fold(1, mix) >> 32) as u32
}

impl Table {
    /// Every stored clause must be inserted, in order.
    pub fn insert(&mut self, sorted: &[Code], clause: Clause) {
        self.older.push(self.newest.insert(hash(sorted), clause));
    }

    /// Takes out a clause with these literals that is not a unit.
    pub fn remove(&mut self, sorted: &[Code], database: &Database) -> Option<Clause> {
        let matches = |clause| {
            let lits = database.lits(clause);
            lits.len() == sorted.len() && lits.iter().all(|lit| sorted.binary_search(lit).is_ok())
        };
        let key = hash(sorted);
        let mut newer = None;
        let mut clause = *self.newest.get(&key)?;
        while !matches(clause) {
            newer = Some(clause);
            clause = self.older[database.number(clause)]?;
        }
        if database.is_unit(clause) {
            return None;
        }
        match (newer, self.older[database.number(clause)]) {
            (Some(newer), older) => self.older[database.number(newer)] = older,
            (None, Some(older)) => _ = self.newest.insert(key, older),
            (None, None) => _ = self.newest.remove(&key),
        }
        Some(clause)
    }
}
