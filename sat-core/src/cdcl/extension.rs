//! The clauses of variables that were eliminated or substituted.
//!
//! They give those variables values that extend a model, and they come back if a later clause or
//! assumption mentions the variable. All literals here are the user's.

use std::ops::Range;

use super::Cdcl;
use super::variables::Slot;
use crate::{ClauseSink, Cnf, Lit};

/// A removed variable.
struct Group {
    /// Its value, unless one of its clauses needs the other.
    usual: Lit,
    is_back: bool,
    /// Its clauses start where those of the group before it end.
    end: usize,
}

#[derive(Default)]
pub(super) struct Extension {
    clauses: Cnf,
    /// Oldest first.
    groups: Vec<Group>,
    /// Clauses on their way back.
    returning: Vec<usize>,
}

impl Extension {
    fn clauses_of(&self, group: usize) -> Range<usize> {
        let start = group.checked_sub(1).map_or(0, |before| self.groups[before].end);
        start..self.groups[group].end
    }

    /// A variable's clauses mention only variables that were removed later, or not at all.
    pub fn extend(&self, values: &mut [bool]) {
        for (index, group) in
            self.groups.iter().enumerate().rev().filter(|(_, group)| !group.is_back)
        {
            let var = group.usual.var();
            values[var.index()] = group.usual.is_positive();
            let is_false = |index: usize| {
                self.clauses[index].iter().all(|lit| values[lit.var().index()] != lit.is_positive())
            };
            // The resolvents hold, so the false clauses all want the other value, and no true one
            // needs this one.
            if self.clauses_of(index).any(is_false) {
                values[var.index()] ^= true;
            }
        }
    }

    pub fn recall(&mut self, group: u32) {
        self.groups[group as usize].is_back = true;
        self.returning.extend(self.clauses_of(group as usize));
    }
}

impl Cdcl {
    /// Keeps a clause of the variable that is about to be removed.
    pub(super) fn set_aside(&mut self, lits: &[Lit]) {
        self.extension.clauses.add_clause(self.variables.export_all(lits));
        // A proof cannot take a clause back, so it loses one only if no later call can need it.
        if self.options.single_call {
            self.log_delete(lits);
        }
    }

    /// Removes the variable of `usual`. Its clauses were just set aside, though those with `usual` may
    /// have been left out if it can never come back. A rebuild must follow.
    pub(super) fn remove_variable(&mut self, usual: Lit) {
        let usual = self.variables.export(usual);
        let extension = &mut self.extension;
        self.variables.set_slot(usual.var(), Slot::Removed(extension.groups.len() as u32));
        extension.groups.push(Group { usual, is_back: false, end: extension.clauses.len() });
    }

    /// Adds the clauses of recalled variables again, which may recall others.
    pub(super) fn restore_recalled(&mut self) {
        while let Some(index) = self.extension.returning.pop() {
            let clause = self.extension.clauses[index].to_vec();
            self.add_user_clause(&clause);
        }
    }
}
