//! The Towers of Hanoi in the fewest moves.

use casefile_io::{CommandError, Engine, count_of};
use serde::Serialize;

use super::Towers;
use crate::command::{Clauses, DEFAULT_MAX_STEPS, breaks_the_rules, shortest_plan};

const DEFAULT_PEGS: usize = 3;
const START_PEG: usize = 1;
const GOAL_PEG: usize = 2;

/// The towers. Set at least one of `disks`, `start` and `goal`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// How many disks there are.
    pub disks: Option<u16>,
    /// How many pegs there are.
    pub pegs: usize,
    /// The peg of each disk at the start, smallest disk first; all on 1 if `None`.
    pub start: Option<Vec<usize>>,
    /// The same at the end; all on 2 if `None`.
    pub goal: Option<Vec<usize>>,
    /// Give up beyond plans of this length.
    pub max_steps: usize,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            disks: None,
            pegs: DEFAULT_PEGS,
            start: None,
            goal: None,
            max_steps: DEFAULT_MAX_STEPS,
        }
    }
}

impl Request {
    fn towers(&self) -> Result<Towers, CommandError> {
        let listed = self.start.as_ref().or(self.goal.as_ref()).map(Vec::len);
        let disks = self.disks.map(usize::from).or(listed).unwrap_or(0);
        if listed.is_some_and(|listed| listed != disks) {
            let disks = count_of(disks, "disk");
            let cause = format!("the start and the goal must list a peg each for {disks}");
            return Err(CommandError::request(cause));
        }
        let start = self.start.clone().unwrap_or_else(|| vec![START_PEG; disks]);
        let goal = self.goal.clone().unwrap_or_else(|| vec![GOAL_PEG; disks]);
        Ok(Towers::new(self.pegs, start, goal)?)
    }
}

/// A shortest solution.
#[derive(Clone, Debug, Serialize)]
pub struct HanoiAnswer {
    /// Each is the peg left and the peg reached.
    pub(super) moves: Vec<[usize; 2]>,
    #[serde(skip)]
    pub(super) pegs: usize,
    /// The start, and the position after each move.
    #[serde(skip)]
    pub(super) positions: Vec<Vec<usize>>,
}

/// Finds the fewest moves.
pub fn solve(request: &Request, engine: &Engine) -> Result<HanoiAnswer, CommandError> {
    let towers = request.towers()?;
    let plan = shortest_plan(&towers.problem(), "move", request.max_steps, engine)?;
    // Every position can be reached from every other.
    let moves = plan.ok_or_else(breaks_the_rules)?;
    let positions = towers.replay(&moves).ok_or_else(breaks_the_rules)?;
    let moves = moves.iter().map(|step| [step.from, step.to]).collect();
    Ok(HanoiAnswer { moves, pegs: request.pegs, positions })
}

/// The clauses for plans of `length` moves.
pub fn clauses(request: &Request, length: usize) -> Result<Clauses, CommandError> {
    Clauses::for_plans(&request.towers()?.problem(), length)
}
