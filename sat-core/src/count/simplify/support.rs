//! Hidden variables that the counted ones determine through the formula as a whole.
//!
//! Padoa's test: take two copies of the formula that share the counted variables. A variable is
//! determined if its two copies cannot differ.

use super::super::problem::{Problem, Role};
use crate::{Answer, Cdcl, ClauseSink, Interrupt, Lit, SearchControl, Solver, Unknown, Var};

const CONFLICTS_PER_VARIABLE: u64 = 500;
const EFFORT: u64 = 100_000_000;

/// Shows each such variable, which leaves the count as it is and lets the search cut there.
pub fn show_determined(problem: &mut Problem, interrupt: &Interrupt) -> Result<(), Unknown> {
    let vars = problem.var_count();
    let mut untested: Vec<Var> =
        problem.used_vars().filter(|&var| problem.role(var).is_hidden()).collect();
    if untested.is_empty() || 2 * vars > Var::LIMIT {
        return Ok(());
    }
    let twin = |lit: Lit| Var::new(vars + lit.var().index()).lit(lit.is_positive());
    let mut solver = Cdcl::new();
    solver.set_interrupt(interrupt.clone());
    solver.add_cnf(&problem.cnf);
    for clause in problem.cnf.clauses() {
        let copy = |&lit: &Lit| if problem.role(lit.var()).is_hidden() { twin(lit) } else { lit };
        let copied: Vec<Lit> = clause.iter().map(copy).collect();
        if copied != clause {
            solver.add_clause(&copied);
        }
    }
    // Gates mostly come after their inputs, and what is shown of an input helps with the gate.
    untested.reverse();
    while let Some(var) = untested.pop().filter(|_| solver.effort() <= EFFORT) {
        let lit = var.positive();
        match solver.solve_within(&[lit, !twin(lit)], CONFLICTS_PER_VARIABLE) {
            Answer::Unsat(_) => {
                problem.roles[var.index()] = Role::Shown;
                solver.add_clause(&[!lit, twin(lit)]);
                solver.add_clause(&[lit, !twin(lit)]);
            }
            Answer::Sat(model) => {
                untested.retain(|&other| model.value(other) == model.holds(twin(other.positive())));
            }
            Answer::Unknown(Unknown::SearchLimit) => {}
            Answer::Unknown(why) => return Err(why),
        }
    }
    Ok(())
}
