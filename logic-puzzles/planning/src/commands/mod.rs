//! What the puzzles' commands do, for any front end.
//!
//! Each module has a `solve` from a request to a reply. The reply serialises to the command's
//! JSON, displays as its text, and is [illustrated](crate::render::Illustrated).
//!
//! ```
//! use casefile_planning::Engine;
//! use casefile_planning::commands::hanoi;
//!
//! let mut request = hanoi::Request::default();
//! request.disks = Some(2);
//! let reply = hanoi::solve(&request, &Engine::default())?;
//! assert_eq!(serde_json::to_string(&reply)?, r#"{"moves":[[1,3],[1,2],[3,2]]}"#);
//! assert!(reply.to_string().starts_with("Solved in 3 moves"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod coins;
pub mod cube;
pub mod hanoi;
pub mod lights_out;
pub mod pegs;
pub mod sokoban;
pub mod tiles;
pub mod tour;
pub mod wumpus;

use std::fmt::Display;

use casefile_io::{CommandError, Engine, Source, count_of};
use sat_core::{Cnf, Unknown};

use crate::Diagnostic;
use crate::planner::{Outcome, Problem, Search};

/// The longest plan that a request looks for, unless it says otherwise.
const DEFAULT_MAX_STEPS: usize = 1000;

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
    fn for_plans<M: Display>(problem: &Problem<M>, length: usize) -> Result<Clauses, CommandError> {
        match problem.to_cnf(length) {
            Some((cnf, legend)) => Ok(Clauses { cnf, legend }),
            None => Err(CommandError::limit("the clauses would have too many variables")),
        }
    }
}

/// Reads `source` with `parse`, and gives any error its place.
fn read<T>(
    source: &Source,
    parse: impl FnOnce(&str) -> Result<T, Diagnostic>,
) -> Result<T, CommandError> {
    parse(&source.text).map_err(|error| error.in_source(source).into())
}

/// The moves of a shortest plan, or `None` if it is proved that there is none. A limit is an
/// error, never an answer. `step` is the puzzle's word for a move.
fn shortest_plan<M: Clone>(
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

fn stopped_short(why: Unknown, at_least: usize, step: &str) -> CommandError {
    let why = match why {
        Unknown::SearchLimit => "--max-steps was reached".to_owned(),
        other => other.to_string(),
    };
    let least = count_of(at_least, step);
    CommandError::limit(why).advise(format!("a solution, if there is one, needs at least {least}"))
}

/// For a plan that fails its replay by the puzzle's own rules.
fn breaks_the_rules() -> CommandError {
    CommandError::limit("the solver's answer breaks the rules")
}
