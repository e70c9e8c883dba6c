//! Listing models.

use crate::{Lit, Model, Solver, Unknown, Var};

/// Lists each assignment to some variables that extends to a model, once.
///
/// It adds no clause, so the solver can go on to other questions.
///
/// ```
/// use sat_core::reason::Models;
/// use sat_core::{Cdcl, ClauseSink};
///
/// let mut solver = Cdcl::new();
/// let (a, b) = (solver.new_var(), solver.new_var());
/// solver.add_clause(&[a.positive(), b.positive()]);
/// assert_eq!(Models::new(&mut solver, &[], &[a, b]).count(), 3);
/// assert_eq!(Models::new(&mut solver, &[], &[a]).count(), 2);
/// ```
#[derive(Debug)]
pub struct Models<'a, S: Solver + ?Sized> {
    solver: &'a mut S,
    vars: Vec<Var>,
    /// The caller's assumptions, then a branch of the search tree over `vars`.
    assumptions: Vec<Lit>,
    /// For each literal of the branch, whether its negation is still to be explored.
    open: Vec<bool>,
    started: bool,
}

impl<'a, S: Solver + ?Sized> Models<'a, S> {
    /// The models of `solver` under `assumptions`, projected on `vars`.
    pub fn new(solver: &'a mut S, assumptions: &[Lit], vars: &[Var]) -> Self {
        solver.ensure_vars(vars.iter().map(|var| var.index() + 1).max().unwrap_or(0));
        Models {
            solver,
            vars: vars.to_vec(),
            assumptions: assumptions.to_vec(),
            open: Vec::new(),
            started: false,
        }
    }

    /// A whole model that extends the next assignment; `None` once all are listed, or after an error.
    ///
    /// It walks a search tree with assumptions instead of adding a clause for each model, so memory
    /// stays flat and the millionth model costs what the first did.
    pub fn next_model(&mut self) -> Result<Option<Model>, Unknown> {
        loop {
            if std::mem::replace(&mut self.started, true) && self.next_branch().is_none() {
                return Ok(None);
            }
            let answer = self.solver.solve_assuming(&self.assumptions).into_model();
            if let Some(model) = answer.inspect_err(|_| self.open.clear())? {
                let unassumed = &self.vars[self.open.len()..];
                self.assumptions.extend(unassumed.iter().map(|&var| var.lit(model.value(var))));
                self.open.resize(self.vars.len(), true);
                return Ok(Some(model));
            }
        }
    }

    /// Moves to the nearest branch that is still unexplored.
    fn next_branch(&mut self) -> Option<()> {
        loop {
            let (open, lit) = (self.open.pop()?, self.assumptions.pop()?);
            if open {
                self.open.push(false);
                self.assumptions.push(!lit);
                return Some(());
            }
        }
    }
}

impl<S: Solver + ?Sized> Iterator for Models<'_, S> {
    /// The true literal of each variable, in the order given. An error ends the list.
    type Item = Result<Vec<Lit>, Unknown>;

    fn next(&mut self) -> Option<Self::Item> {
        let model = self.next_model().transpose()?;
        Some(model.map(|model| self.vars.iter().map(|&var| var.lit(model.value(var))).collect()))
    }
}
