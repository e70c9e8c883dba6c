//! A Sokoban level in the fewest pushes or moves.

use casefile_io::{CommandError, Engine, Source};
use sat_core::Unknown;
use serde::Serialize;

use super::{Fewest, Level, Move, Stopped};
use crate::command::{
    Clauses, DEFAULT_MAX_STEPS, breaks_the_rules, read, shortest_plan, stopped_short,
};

/// A level, and what to minimise.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// XSB levels, or one level as facts.
    pub levels: Source,
    /// Which level, from 1.
    pub level: usize,
    /// What to minimise.
    pub fewest: Fewest,
    /// Give up beyond plans of this length.
    pub max_steps: usize,
    /// Use the SAT planner, and not a search over pushes. An engine with its own solver does too.
    pub by_sat: bool,
}

impl Request {
    /// The fewest pushes for the first of `levels`.
    pub fn new(levels: Source) -> Request {
        Request {
            levels,
            level: 1,
            fewest: Fewest::Pushes,
            max_steps: DEFAULT_MAX_STEPS,
            by_sat: false,
        }
    }

    fn read_level(&self) -> Result<Level, CommandError> {
        read(&self.levels, |text| Level::parse(text, self.level))
    }
}

/// A shortest solution, or the fact that there is none.
#[derive(Clone, Debug, Serialize)]
pub struct Reply {
    solvable: bool,
    pub(super) pushes: Option<usize>,
    /// In LURD notation.
    pub(super) moves: Option<String>,

    pub(super) fewest: Fewest,
    pub(super) level: usize,
    pub(super) levels: usize,
    pub(super) title: Option<String>,
    pub(super) method: Method,
    /// The start, and the board after each push.
    #[serde(skip)]
    pub(super) boards: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Method {
    Search,
    Sat,
}

/// The search is far quicker, but the planner needs little memory, and takes over if that runs out.
fn find_plan(
    level: &Level,
    request: &Request,
    engine: &Engine,
) -> Result<(Option<Vec<Move>>, Method), CommandError> {
    let step = if request.fewest == Fewest::Moves { "move" } else { "push" };
    if !request.by_sat && engine.chosen_solver().is_none() {
        engine.progress("searching");
        match level.search(request.fewest, request.max_steps, engine.interrupt()) {
            Ok(plan) => return Ok((plan, Method::Search)),
            Err(Stopped { why: Unknown::MemoryLimit, .. }) => {}
            Err(Stopped { why, at_least }) => return Err(stopped_short(why, at_least, step)),
        }
    }
    Ok((
        shortest_plan(&level.problem(request.fewest), step, request.max_steps, engine)?,
        Method::Sat,
    ))
}

/// Solves the level, or proves that it cannot be solved.
pub fn solve(request: &Request, engine: &Engine) -> Result<Reply, CommandError> {
    let level = request.read_level()?;
    let (plan, method) = find_plan(&level, request, engine)?;
    let solution =
        plan.map(|moves| level.replay(&moves).ok_or_else(breaks_the_rules)).transpose()?;
    let (moves, boards) = solution.map(|solution| (solution.lurd, solution.boards)).unzip();
    Ok(Reply {
        solvable: moves.is_some(),
        pushes: boards.as_ref().map(|boards| boards.len() - 1),
        moves,
        fewest: request.fewest,
        level: request.level,
        levels: level.levels_in_file(),
        title: level.title().map(str::to_owned),
        method,
        boards: boards.unwrap_or_default(),
    })
}

/// The clauses for plans of `length` pushes, or moves.
pub fn clauses(request: &Request, length: usize) -> Result<Clauses, CommandError> {
    Clauses::for_plans(&request.read_level()?.problem(request.fewest), length)
}
