//! A scrambled Rubik's cube in the fewest turns.

use casefile_io::{CommandError, Engine, Source};
use serde::Serialize;

use super::{Cube, Size, Turn, parse_turns};
use crate::command::{Clauses, DEFAULT_MAX_STEPS, breaks_the_rules, read, shortest_plan};

/// A scrambled cube.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The turns that scrambled it.
    pub scramble: Source,
    /// Which cube it is.
    pub size: Size,
    /// Give up beyond plans of this length.
    pub max_steps: usize,
}

impl Request {
    /// The cube of `size` after `scramble`.
    pub fn new(scramble: Source, size: Size) -> Request {
        Request { scramble, size, max_steps: DEFAULT_MAX_STEPS }
    }

    fn cube(&self) -> Result<Cube, CommandError> {
        Ok(Cube::solved(self.size).after(&read(&self.scramble, parse_turns)?))
    }
}

/// A shortest solution.
#[derive(Clone, Debug, Serialize)]
pub struct CubeAnswer {
    size: u8,
    pub(super) moves: Vec<String>,
    /// The start, and the cube after each turn.
    #[serde(skip)]
    pub(super) cubes: Vec<Cube>,
}

/// Finds the fewest turns.
pub fn solve(request: &Request, engine: &Engine) -> Result<CubeAnswer, CommandError> {
    let cube = request.cube()?;
    let plan = shortest_plan(&cube.problem(), "turn", request.max_steps, engine)?;
    let turns = plan.filter(|turns| cube.after(turns).is_solved()).ok_or_else(breaks_the_rules)?;
    Ok(CubeAnswer {
        size: if request.size == Size::Two { 2 } else { 3 },
        moves: turns.iter().map(Turn::to_string).collect(),
        cubes: (0..=turns.len()).map(|made| cube.after(&turns[..made])).collect(),
    })
}

/// The clauses for plans of `length` turns.
pub fn clauses(request: &Request, length: usize) -> Result<Clauses, CommandError> {
    Clauses::for_plans(&request.cube()?.problem(), length)
}
