//! Running each solver that can be traced, with its steps in one vocabulary.

use sat_core::solvers::learning::{self, Assignment};
use sat_core::solvers::{Dpll, DpllStep, LocalSearch};
use sat_core::{Answer, ClauseSink, Cnf, Interrupt, Lit, Solver, Var};

use super::steps::{Action, Step};

pub(super) fn dpll(cnf: &Cnf, interrupt: &Interrupt, mut visit: impl FnMut(Step)) -> Answer {
    let mut solver = Dpll::new();
    solver.add_cnf(cnf);
    solver.set_interrupt(interrupt.clone());
    let mut level: usize = 0;
    solver.solve_traced(|step| {
        let action = match step {
            DpllStep::Decide(lit) => {
                level += 1;
                Action::Decide(lit)
            }
            DpllStep::Propagate(lit, clause) => Action::Force { lit, clause },
            DpllStep::Pure(lit) => Action::Pure(lit),
            DpllStep::Conflict(clause) => Action::FalseClause(clause),
            DpllStep::Backtrack(lit) => {
                level = level.saturating_sub(1);
                Action::Backtrack(lit)
            }
            DpllStep::Fail => {
                level = 0;
                Action::OutOfGuesses
            }
            _ => return,
        };
        visit(Step { level, action });
    })
}

pub(super) fn cdcl(cnf: &Cnf, interrupt: &Interrupt, mut visit: impl FnMut(Step)) -> Answer {
    let mut clauses = cnf.clone();
    let mut level = 0;
    learning::solve_traced(cnf, interrupt, |step| {
        let action = match step {
            learning::Step::Assign(Assignment { lit, level: now, reason, .. }) => {
                level = now;
                match reason {
                    None => Action::Decide(lit),
                    Some(clause) => Action::Imply { lit, clause, clauses: &clauses },
                }
            }
            learning::Step::Conflict(clause, trail) => {
                Action::Conflict { clause, clauses: &clauses, trail }
            }
            learning::Step::Resolve { with, on, resolvent } => {
                Action::Resolve { with, on, resolvent }
            }
            learning::Step::Learn { clause: lits, point } => {
                clauses.add_clause(lits);
                Action::Learn { clause: clauses.len() - 1, lits, first_uip: point }
            }
            learning::Step::Backjump(to) => {
                level = to;
                Action::Backjump { clause: clauses.len() - 1 }
            }
            learning::Step::Fail => {
                level = 0;
                Action::EmptyClause
            }
            _ => return,
        };
        visit(Step { level, action });
    })
}

pub(super) fn local_search(
    mut solver: LocalSearch,
    cnf: &Cnf,
    interrupt: &Interrupt,
    mut visit: impl FnMut(Step),
) -> Answer {
    solver.add_cnf(cnf);
    solver.set_interrupt(interrupt.clone());
    let mut started = false;
    let answer = solver.solve_traced(|flip| {
        if !started {
            started = true;
            let vars = Var::first(flip.values.len());
            let lits: Vec<Lit> = vars.map(|var| var.lit(flip.values[var.index()])).collect();
            visit(Step { level: 0, action: Action::Start(&lits) });
        }
        let action = Action::Flip {
            lit: flip.lit,
            repairs: flip.clause,
            false_clauses: flip.false_clauses,
            breaks: flip.breaks,
            random: flip.random,
        };
        visit(Step { level: 0, action });
    });
    // The random start was a model already.
    if !started && let Answer::Sat(model) = &answer {
        let lits: Vec<Lit> = model.lits().collect();
        visit(Step { level: 0, action: Action::Start(&lits) });
    }
    answer
}
