//! The Wumpus world: an agent looks for gold among pits and a monster, which it senses only from
//! the squares beside them. It enters at row 1, column 1, the bottom left.

mod agent;
mod cave;
pub mod command;
mod text;

use sat_core::{Interrupt, Solver, Unknown};

use crate::Square;
use agent::Agent;
pub use cave::{Cave, CaveSizeError, Percept};

const ENTRANCE: Square = Square { row: 1, column: 1 };
const GOLD: i64 = 1000;
const DEATH: i64 = -1000;
const ARROW: i64 = -10;

/// What the agent decides.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Go to a square proved safe.
    Explore {
        /// The square.
        to: Square,
        /// The facts that entail its safety, none of them spare.
        because: Vec<String>,
    },
    /// Go to the square of least risk, as none is proved safe.
    Gamble {
        /// The square.
        to: Square,
        /// The chance of dying there.
        risk: f64,
    },
    /// Shoot the arrow, which flies on to the wall.
    Shoot {
        /// Where the agent stands.
        from: Square,
        /// The first square that the arrow crosses.
        at: Square,
        /// The chance that the wumpus is on that square.
        chance: f64,
    },
    /// Walk back and climb out, taking the gold if it is here.
    Leave,
}

/// What the agent can prove about a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Belief {
    /// It has been there.
    Visited,
    /// It could go there unharmed.
    Safe,
    /// There is a pit.
    Pit,
    /// The wumpus is there, alive.
    Wumpus,
    /// None of these.
    Open,
}

/// A decision and what led to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// Where the agent is.
    pub at: Square,
    /// What it senses.
    pub percept: Percept,
    /// What it then knows, row by row from the bottom.
    pub beliefs: Vec<Belief>,
    /// What it does.
    pub action: Action,
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// The agent climbed out with the gold.
    Gold,
    /// It climbed out without.
    EmptyHanded,
    /// It fell into a pit.
    Fell,
    /// It met the wumpus.
    Eaten,
}

/// A whole game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Game {
    /// The decisions in order.
    pub turns: Vec<Turn>,
    /// How it ended.
    pub ending: Ending,
    /// 1000 for the gold, -1000 for dying, -10 for the arrow, -1 for a step, a grab or the climb.
    pub score: i64,
}

/// Lets the agent, which is told only the size of `cave` and its own percepts, play one game.
pub fn play(cave: &Cave, solver: Box<dyn Solver>, interrupt: &Interrupt) -> Result<Game, Unknown> {
    let mut agent = Agent::new(cave.size(), solver);
    let mut at = ENTRANCE;
    let mut turns = Vec::new();
    let mut score = 0;
    let mut killed = false;
    let mut scream = false;
    loop {
        interrupt.check()?;
        let percept = cave.percept(at, std::mem::take(&mut scream));
        agent.perceive(at, percept)?;
        let action = agent.decide(at, percept, interrupt)?;
        let goal = match action {
            Action::Explore { to, .. } | Action::Gamble { to, .. } => to,
            Action::Shoot { from, .. } => from,
            Action::Leave => ENTRANCE,
        };
        let steps = agent.distances(at)[cave.size().index(goal)];
        score -= steps.ok_or_else(|| Unknown::Failed("the agent has no route".to_owned()))?;
        let ending = match action {
            Action::Shoot { from, at, .. } => {
                killed = cave::flight(cave.size(), from, at).any(|square| cave.has_wumpus(square));
                scream = killed;
                score += ARROW;
                None
            }
            Action::Leave if percept.glitter => Some((Ending::Gold, GOLD - 2)),
            Action::Leave => Some((Ending::EmptyHanded, -1)),
            _ if cave.has_pit(goal) => Some((Ending::Fell, DEATH)),
            _ => (cave.has_wumpus(goal) && !killed).then_some((Ending::Eaten, DEATH)),
        };
        turns.push(Turn { at, percept, beliefs: agent.beliefs.clone(), action });
        if let Some((ending, points)) = ending {
            return Ok(Game { turns, ending, score: score + points });
        }
        at = goal;
    }
}
