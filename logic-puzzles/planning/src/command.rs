//! What the puzzles' commands share: reading a source, running the planner, and writing clauses.

use std::fmt::Display;

use casefile_io::{Advice, CommandError, Engine, Source, count_of};
use sat_core::{Cnf, Unknown};

use crate::Diagnostic;
use crate::planner::{Outcome, Problem, Search};

/// The longest plan that a request looks for, unless it says otherwise.
pub(crate) const DEFAULT_MAX_STEPS: usize = 1000;

/// A puzzle as clauses, for another solver.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clauses {
    /// The clauses.
    pub cnf: Cnf,
    /// What the variables mean, in lines.
    pub legend: String,
}

impl Clauses {
    pub(crate) fn for_plans<M: Display>(
        problem: &Problem<M>,
        length: usize,
    ) -> Result<Clauses, CommandError> {
        match problem.to_cnf(length) {
            Some((cnf, legend)) => Ok(Clauses { cnf, legend }),
            None => Err(CommandError::limit("the clauses would have too many variables")),
        }
    }
}

/// Reads `source` with `parse`, and gives any error its place.
pub(crate) fn read<T>(
    source: &Source,
    parse: impl FnOnce(&str) -> Result<T, Diagnostic>,
) -> Result<T, CommandError> {
    parse(&source.text).map_err(|error| error.in_source(source).into())
}

/// The moves of a shortest plan, or `None` if it is proved that there is none. A limit is an
/// error, never an answer. `step` is the puzzle's word for a move.
pub(crate) fn shortest_plan<M: Clone>(
    problem: &Problem<M>,
    step: &str,
    max_steps: usize,
    engine: &Engine,
) -> Result<Option<Vec<M>>, CommandError> {
    engine.progress("planning");
    let search = Search {
        solver: engine.solver(),
        max_length: max_steps,
        on_length: Box::new(|length| engine.progress(format!("trying {}", count_of(length, step)))),
    };
    match problem.solve(search) {
        Outcome::Shortest(plan) => Ok(Some(plan.moves)),
        Outcome::Impossible => Ok(None),
        Outcome::Stopped { why, at_least } => Err(stopped_short(why, at_least, step)),
    }
}

pub(crate) fn stopped_short(why: Unknown, at_least: usize, step: &str) -> CommandError {
    let bound = format!("a solution, if there is one, needs at least {}", count_of(at_least, step));
    match why {
        Unknown::SearchLimit => CommandError::limit("the limit on steps was reached")
            .advise(bound)
            .advise(Advice::Raise("max-steps")),
        other => CommandError::limit(other).advise(bound),
    }
}

/// For a plan that fails its replay by the puzzle's own rules.
pub(crate) fn breaks_the_rules() -> CommandError {
    CommandError::limit("the solver's answer breaks the rules")
}
