//! The clauses of variables that were eliminated or substituted.
//!
//! They give those variables values that extend a model, and they come back if a later clause or
//! assumption mentions the variable. All literals here are the user's.

use std::ops::Range;

use super::Cdcl;
use super::variables::Slot;
use crate::{ClauseSink, Cnf, Lit, Var};

#[derive(Default)]
pub(super) struct Extension {
    clauses: Cnf,
    /// Each removed variable and its clauses, oldest first. Empty once it has come back.
    groups: Vec<(Var, Range<usize>)>,
    /// Clauses on their way back.
    returning: Vec<usize>,
}

impl Extension {
    /// A variable's clauses mention only variables that were removed later, or not at all.
    pub fn extend(&self, values: &mut [bool]) {
        for (var, clauses) in self.groups.iter().rev() {
            let is_false = |index: usize| {
                self.clauses[index].iter().all(|lit| values[lit.var().index()] != lit.is_positive())
            };
            // The resolvents hold, so the false clauses all want the other value, and no true one
            // needs this one.
            if clauses.clone().any(is_false) {
                values[var.index()] ^= true;
            }
        }
    }

    pub fn recall(&mut self, group: u32) {
        self.returning.extend(std::mem::take(&mut self.groups[group as usize].1));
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

    /// Removes `var`, whose `clauses` clauses were just set aside. A rebuild must follow.
    pub(super) fn remove_variable(&mut self, var: Var, clauses: usize) {
        let user = self.variables.export(var.positive()).var();
        let extension = &mut self.extension;
        self.variables.set_slot(user, Slot::Removed(extension.groups.len() as u32));
        extension.groups.push((user, extension.clauses.len() - clauses..extension.clauses.len()));
    }

    /// Adds the clauses of recalled variables again, which may recall others.
    pub(super) fn restore_recalled(&mut self) {
        while let Some(index) = self.extension.returning.pop() {
            let clause = self.extension.clauses[index].to_vec();
            self.add_user_clause(&clause);
        }
    }
}
