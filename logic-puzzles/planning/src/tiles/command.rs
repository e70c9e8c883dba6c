//! A sliding-tile puzzle in the fewest moves.

use casefile_io::{CommandError, Engine, Source};
use serde::Serialize;

use super::{Board, Slide};
use crate::command::{Clauses, DEFAULT_MAX_STEPS, breaks_the_rules, read, shortest_plan};
use crate::planner::Problem;

/// A board, and the board to reach.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Rows of numbers, with 0 as the hole.
    pub board: Source,
    /// If `None`, the hole first and then the tiles in order.
    pub goal: Option<Source>,
    /// A front end's words for how to set another goal, which the text shows beside the default one.
    pub goal_hint: Option<String>,
    /// Give up beyond plans of this length.
    pub max_steps: usize,
}

struct Puzzle {
    start: Board,
    goal: Board,
    problem: Problem<Slide>,
}

impl Request {
    /// From `board` to the default goal.
    pub fn new(board: Source) -> Request {
        Request { board, goal: None, goal_hint: None, max_steps: DEFAULT_MAX_STEPS }
    }

    fn puzzle(&self) -> Result<Puzzle, CommandError> {
        let start: Board = read(&self.board, str::parse)?;
        let goal = match &self.goal {
            Some(goal) => read(goal, str::parse)?,
            None => start.ordered(),
        };
        let problem = start.problem(&goal).ok_or_else(|| {
            CommandError::request("the goal must have as many rows and columns as the board")
        })?;
        Ok(Puzzle { start, goal, problem })
    }
}

/// A shortest solution, or the fact that there is none.
#[derive(Clone, Debug, Serialize)]
pub struct TilesAnswer {
    pub(super) solvable: bool,
    pub(super) goal: Vec<Vec<usize>>,
    pub(super) moves: Vec<Move>,
    #[serde(skip)]
    pub(super) is_default_goal: bool,
    #[serde(skip)]
    pub(super) goal_hint: Option<String>,
    /// The start, and the board after each move.
    #[serde(skip)]
    pub(super) boards: Vec<Board>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Move {
    pub tile: usize,
    pub direction: String,
}

/// Finds the fewest moves, or proves that the goal cannot be reached.
pub fn solve(request: &Request, engine: &Engine) -> Result<TilesAnswer, CommandError> {
    let Puzzle { start, goal, problem } = request.puzzle()?;
    let plan = shortest_plan(&problem, "move", request.max_steps, engine)?;
    let mut moves = Vec::new();
    let mut boards = vec![start.clone()];
    let mut board = start;
    for direction in plan.iter().flatten().map(|slide| slide.direction()) {
        let (tile, next) = board.after(direction).ok_or_else(breaks_the_rules)?;
        moves.push(Move { tile, direction: direction.to_string() });
        boards.push(next.clone());
        board = next;
    }
    if plan.is_some() && board != goal {
        return Err(breaks_the_rules());
    }
    Ok(TilesAnswer {
        solvable: plan.is_some(),
        goal: goal.rows().map(<[usize]>::to_vec).collect(),
        moves,
        is_default_goal: request.goal.is_none(),
        goal_hint: request.goal_hint.clone(),
        boards,
    })
}

/// The clauses for plans of `length` moves.
pub fn clauses(request: &Request, length: usize) -> Result<Clauses, CommandError> {
    Clauses::for_plans(&request.puzzle()?.problem, length)
}
