//! A knowledge base: tell it formulas, ask it what follows.

use super::{Models, backbone, minimal_core};
use crate::encode::Tseitin;
use crate::formula::Atoms;
use crate::{Cdcl, Formula, Interrupt, Lit, Model, Solver, Unknown, Var};

/// What a knowledge base says of a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// True in every model.
    Entailed,
    /// False in every model.
    Refuted,
    /// True in some models and false in others.
    Open,
    /// The premises have no model, so they entail the formula and its negation alike.
    Inconsistent,
}

/// Premises, and a solver that answers questions about them by refutation.
///
/// Premises are numbered from 0 in the order they were told. A number is never reused.
///
/// It can be sent to another thread if its solver can, as the default one can.
#[derive(Debug)]
pub struct KnowledgeBase<S = Cdcl> {
    solver: S,
    encoder: Tseitin,
    /// Each premise is assumed, not asserted, so it can be retracted or blamed.
    premises: Vec<Option<(Formula, Lit)>>,
}

impl Default for KnowledgeBase {
    fn default() -> KnowledgeBase {
        KnowledgeBase::new()
    }
}

impl KnowledgeBase {
    /// An empty knowledge base on the default solver.
    pub fn new() -> KnowledgeBase {
        KnowledgeBase::with_solver(Cdcl::new())
    }
}

impl<S: Solver> KnowledgeBase<S> {
    /// An empty knowledge base on `solver`.
    pub fn with_solver(solver: S) -> KnowledgeBase<S> {
        KnowledgeBase { solver, encoder: Tseitin::new(), premises: Vec::new() }
    }

    /// Lets `interrupt` stop later questions.
    pub fn set_interrupt(&mut self, interrupt: Interrupt) {
        self.solver.set_interrupt(interrupt);
    }

    /// Adds a premise and returns its number.
    pub fn tell(&mut self, premise: &Formula) -> usize {
        let lit = self.define(premise);
        self.premises.push(Some((premise.clone(), lit)));
        self.premises.len() - 1
    }

    /// Takes back the premise with this number, and returns it if it was there.
    pub fn retract(&mut self, number: usize) -> Option<Formula> {
        Some(self.premises.get_mut(number)?.take()?.0)
    }

    /// The premises in force, with their numbers.
    pub fn premises(&self) -> impl Iterator<Item = (usize, &Formula)> {
        self.premises
            .iter()
            .enumerate()
            .filter_map(|(number, slot)| Some((number, &slot.as_ref()?.0)))
    }

    /// The atoms of everything told or asked so far, by which models are read.
    pub fn atoms(&self) -> &Atoms {
        self.encoder.atoms()
    }

    /// Whether the premises entail `query`, refute it, or leave it open.
    pub fn ask(&mut self, query: &Formula) -> Result<Verdict, Unknown> {
        let can_be_false = self.model_with(&!query)?.is_some();
        Ok(match (self.model_with(query)?.is_some(), can_be_false) {
            (true, true) => Verdict::Open,
            (true, false) => Verdict::Entailed,
            (false, true) => Verdict::Refuted,
            (false, false) => Verdict::Inconsistent,
        })
    }

    /// Whether `query` is true in every model of the premises.
    pub fn entails(&mut self, query: &Formula) -> Result<bool, Unknown> {
        Ok(self.model_with(&!query)?.is_none())
    }

    /// A model of the premises, if they are consistent.
    pub fn model(&mut self) -> Result<Option<Model>, Unknown> {
        self.solver.solve_assuming(&self.assumptions()).into_model()
    }

    /// A model of the premises and `extra`. For a countermodel to `query`, pass `!query`.
    pub fn model_with(&mut self, extra: &Formula) -> Result<Option<Model>, Unknown> {
        let mut assumptions = self.assumptions();
        assumptions.push(self.define(extra));
        self.solver.solve_assuming(&assumptions).into_model()
    }

    /// The numbers of some premises that entail `query`, none of them redundant; `None` if it is not
    /// entailed. To explain an inconsistency, ask why `false`.
    pub fn why(&mut self, query: &Formula) -> Result<Option<Vec<usize>>, Unknown> {
        let (denial, assumptions) = (!self.define(query), self.assumptions());
        let Some(core) = minimal_core(&mut self.solver, &[denial], &assumptions)? else {
            return Ok(None);
        };
        let mut core = core.into_iter().peekable();
        let numbered = self.premises().map(|(number, _)| number).zip(assumptions);
        Ok(Some(
            numbered.filter_map(|(number, lit)| core.next_if_eq(&lit).map(|_| number)).collect(),
        ))
    }

    /// The literals over the premises' atoms that are true in every model; `None` if there is no
    /// model.
    pub fn settled(&mut self) -> Result<Option<Vec<Lit>>, Unknown> {
        let (assumptions, vars) = (self.assumptions(), self.premise_vars());
        backbone(&mut self.solver, &assumptions, &vars)
    }

    /// Every model, as literals over the premises' atoms.
    pub fn models(&mut self) -> Models<'_, S> {
        let (assumptions, vars) = (self.assumptions(), self.premise_vars());
        Models::new(&mut self.solver, &assumptions, &vars)
    }

    fn define(&mut self, formula: &Formula) -> Lit {
        self.encoder.define(&mut self.solver, formula)
    }

    fn assumptions(&self) -> Vec<Lit> {
        self.premises.iter().flatten().map(|&(_, lit)| lit).collect()
    }

    fn premise_vars(&self) -> Vec<Var> {
        let all = Formula::all(self.premises().map(|(_, premise)| premise.clone()));
        all.atoms().into_iter().filter_map(|name| self.atoms().var(name)).collect()
    }
}
