//! A solver for the questions that simplification asks about all models. Its clauses stay as they
//! were at the start: each later formula has the same models, less some variables.

use super::super::problem::Problem;
use crate::{
    Answer, Cdcl, ClauseSink, Cnf, Interrupt, Lit, Model, SearchControl, Solver, Unknown, Var,
};

const CONFLICTS_PER_QUESTION: u64 = 1000;
/// The effort after which no more questions of one kind are answered.
const EFFORT: u64 = 100_000_000;

pub struct Oracle {
    solver: Cdcl,
    cnf: Cnf,
    /// By literal: some model has it.
    is_possible: Vec<bool>,
    /// By variable: two models differ in it alone, or the budget did not suffice to rule that out.
    is_flippable: Vec<bool>,
    /// The effort spent on reading models.
    reading: u64,
    effort_limit: u64,
}

impl Oracle {
    /// `None` if there is no model.
    pub fn new(problem: &Problem, interrupt: &Interrupt) -> Result<Option<Oracle>, Unknown> {
        let mut solver = Cdcl::new();
        solver.set_interrupt(interrupt.clone());
        solver.add_cnf(&problem.cnf);
        let Some(model) = solver.solve().into_model()? else { return Ok(None) };
        let mut oracle = Oracle {
            effort_limit: solver.effort() + EFFORT,
            solver,
            cnf: problem.cnf.clone(),
            is_possible: vec![false; 2 * problem.var_count()],
            is_flippable: vec![false; problem.var_count()],
            reading: 0,
        };
        oracle.learn_from(&model);
        Ok(Some(oracle))
    }

    fn effort(&self) -> u64 {
        self.solver.effort() + self.reading
    }

    fn learn_from(&mut self, model: &Model) {
        self.reading += self.cnf.lit_count() as u64 / 4;
        let mut is_needed = vec![false; self.cnf.var_count()];
        for clause in self.cnf.clauses() {
            let mut holding = clause.iter().filter(|&&lit| model.holds(lit));
            if let (Some(only), None) = (holding.next(), holding.next()) {
                is_needed[only.var().index()] = true;
            }
        }
        for (lit, is_needed) in model.lits().zip(is_needed) {
            self.is_possible[lit.index()] = true;
            self.is_possible[(!lit).index()] |= !is_needed;
            self.is_flippable[lit.var().index()] |= !is_needed;
        }
    }

    /// Whether it is shown, within the budget, that no model has `lit`.
    fn refutes(&mut self, lit: Lit) -> Result<bool, Unknown> {
        match self.solver.solve_within(&[lit], CONFLICTS_PER_QUESTION) {
            Answer::Unsat(_) => return Ok(true),
            Answer::Sat(model) => self.learn_from(&model),
            Answer::Unknown(Unknown::SearchLimit) => {}
            Answer::Unknown(why) => return Err(why),
        }
        Ok(false)
    }

    /// Literals that every model has: all of them, unless the budget runs out.
    pub fn backbone(&mut self) -> Result<Vec<Lit>, Unknown> {
        let all = Lit::first(self.cnf.var_count());
        let (mut backbone, mut hints_are_stale) = (Vec::new(), true);
        for lit in all.clone() {
            if self.is_possible[lit.index()] || self.effort() > self.effort_limit {
                continue;
            }
            // A model that differs in many places rules out many candidates at once.
            if hints_are_stale {
                let unseen = all.clone().filter(|other| !self.is_possible[other.index()]);
                unseen.for_each(|other| self.solver.prefer(other));
            }
            hints_are_stale = !self.refutes(lit)?;
            if !hints_are_stale {
                self.solver.add_clause(&[!lit]);
                backbone.push(!lit);
            }
        }
        self.effort_limit = self.effort() + EFFORT;
        Ok(backbone)
    }

    /// Whether it is shown that the other variables of its `clauses` determine `var`. Both of its
    /// values are possible only where the rest of each of those clauses holds.
    pub fn is_determined<'a>(
        &mut self,
        var: Var,
        clauses: impl Iterator<Item = &'a [Lit]> + Clone,
        interrupt: &Interrupt,
    ) -> Result<bool, Unknown> {
        if self.is_flippable[var.index()] {
            return Ok(false);
        } else if super::gates::is_output(var, clauses.clone(), interrupt)? {
            return Ok(true);
        } else if self.effort() > self.effort_limit {
            return Ok(false);
        }
        let selector = self.solver.new_lit();
        for clause in clauses {
            let replace = |&lit: &Lit| if lit.var() == var { !selector } else { lit };
            self.solver.add_clause(&clause.iter().map(replace).collect::<Vec<_>>());
        }
        let is_determined = self.refutes(selector)?;
        self.solver.add_clause(&[!selector]);
        // Removing other variables cannot make it determined, so it is not asked about again.
        self.is_flippable[var.index()] = !is_determined;
        Ok(is_determined)
    }
}
