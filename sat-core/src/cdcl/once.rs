//! Solving a whole formula once. No clause or assumption can follow, so the solver may rule out
//! symmetric models, and its proof may define new variables.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use super::Cdcl;
use crate::{Answer, ClauseSink, Cnf, Var};

/// What the first solver of a portfolio did to the formula, which the others must do too.
#[derive(Default)]
pub(crate) struct Opening {
    /// The clauses that break symmetries, in the user's literals.
    pub(super) clauses: Cnf,
    names: Vec<Var>,
}

impl Cdcl {
    /// Takes `cnf` as all the clauses that there will be. `next_name` counts the names in the proof.
    /// After an interrupt some clauses are missing, and the solver must not be asked.
    pub(crate) fn load_once(
        &mut self,
        cnf: &Cnf,
        next_name: &Arc<AtomicUsize>,
    ) -> Result<(), crate::Unknown> {
        self.assume(&[]);
        self.options.single_call = true;
        self.is_solved_once = true;
        if let Some(proof) = &mut self.proof {
            proof.next_name = Some(Arc::clone(next_name));
        }
        self.load(cnf, &self.interrupt.clone())
    }

    /// Looks for structure before search blurs it. It may settle the formula.
    pub(crate) fn open(&mut self) -> Opening {
        let clauses = if self.is_lucky() { Cnf::new() } else { self.examine_structure() };
        self.exchange();
        let names = self.proof.as_ref().map(|proof| proof.names.clone()).unwrap_or_default();
        Opening { clauses, names }
    }

    /// The first solver's clauses in the proof subsume this one's, under the same new names.
    pub(crate) fn follow(&mut self, opening: &Opening) {
        if let Some(proof) = &mut self.proof {
            proof.names.clone_from(&opening.names);
        }
        opening.clauses.clauses().for_each(|clause| self.add_clause(clause));
        self.take_over_structure();
    }

    /// Whether to leave the solver unfit for search. No call follows an interrupted single one, so
    /// it need not spend seconds on watching a large formula again.
    pub(super) fn abandons(&mut self) -> bool {
        if self.is_solved_once && self.abandoned.is_none() {
            self.abandoned = self.interrupt.check().err();
        }
        self.abandoned.is_some()
    }

    pub(crate) fn finish_once(&mut self) -> Answer {
        self.preprocess();
        self.search()
    }
}
