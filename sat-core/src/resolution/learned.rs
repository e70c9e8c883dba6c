//! A refutation read off a run of clause learning, whose every learned clause is a chain of
//! resolutions.

use rustc_hash::FxHashMap;

use super::{Reason, Step, given_steps, steps_used};
use crate::solvers::learning::{self, solve_traced};
use crate::{Cnf, Interrupt, Unknown};

const MAX_STEPS: usize = 2_000_000;
const MAX_LITS: usize = 50_000_000;

/// `None` if `cnf` has a model.
pub fn refute(cnf: &Cnf, interrupt: &Interrupt) -> Result<Option<Vec<Step>>, Unknown> {
    let mut steps = given_steps(cnf);
    let mut step_of_clause: Vec<usize> = (0..steps.len()).collect();
    let mut derived = FxHashMap::default();
    let mut current = 0;
    let mut lits = 0;
    let limit = interrupt.child();
    let answer = solve_traced(cnf, &limit, |event| match event {
        _ if steps.len() > MAX_STEPS || lits > MAX_LITS => limit.trigger(),
        learning::Step::Conflict(clause, _) => current = step_of_clause[clause],
        learning::Step::Resolve { with, on, resolvent } => {
            let reason = Reason::Resolved([current, step_of_clause[with]], on);
            current = *derived.entry(resolvent.to_vec()).or_insert_with(|| {
                lits += resolvent.len();
                steps.push(Step { clause: resolvent.to_vec(), reason });
                steps.len() - 1
            });
        }
        learning::Step::Learn { .. } => step_of_clause.push(current),
        _ => {}
    });
    interrupt.check()?;
    limit.check().map_err(|_| Unknown::SearchLimit)?;
    Ok(answer.into_model()?.is_none().then(|| steps_used(steps, current)))
}
