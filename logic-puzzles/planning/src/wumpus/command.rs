//! A logical agent in the Wumpus world: one game, or the score over many.

use casefile_io::{CommandError, Engine, Source};
use serde::{Serialize, Serializer};

use super::{Action, Cave, Ending, Game, Percept, Turn, play};
use crate::command::read;
use crate::{Size, Square};

/// The cave to explore.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Request {
    /// One drawn with `P`, `W`, `G` and dots.
    Drawn(Source),
    /// One of this size, made from the engine's seed.
    Seeded(Size),
}

/// A game, turn by turn.
#[derive(Clone, Debug)]
pub struct Exploration {
    pub(super) cave: Cave,
    pub(super) game: Game,
}

/// Lets the agent explore one cave.
pub fn solve(request: &Request, engine: &Engine) -> Result<Exploration, CommandError> {
    let cave = match request {
        Request::Drawn(drawing) => read(drawing, str::parse)?,
        Request::Seeded(size) => seeded_cave(*size, 0, engine)?,
    };
    engine.progress("exploring");
    let game = play(&cave, engine.solver(), engine.interrupt())?;
    Ok(Exploration { cave, game })
}

fn seeded_cave(size: Size, offset: u32, engine: &Engine) -> Result<Cave, CommandError> {
    let seed = engine.seed().unwrap_or(0).wrapping_add(offset.into());
    Cave::random(size, seed).map_err(CommandError::request)
}

/// How the agent did over many caves. It displays as the command's text.
#[derive(Clone, Debug, Serialize)]
pub struct Tally {
    #[serde(skip)]
    pub(super) size: Size,
    pub(super) games: u32,
    pub(super) gold: u32,
    pub(super) empty_handed: u32,
    pub(super) died: u32,
    pub(super) died_on_proved_safe: u32,
    pub(super) mean_score: f64,
}

/// Plays `games` caves of `size`, with seeds counting up from the engine's.
pub fn tally(size: Size, games: u32, engine: &Engine) -> Result<Tally, CommandError> {
    if games == 0 {
        return Err(CommandError::request("play at least one game"));
    }
    let mut tally = Tally {
        size,
        games,
        gold: 0,
        empty_handed: 0,
        died: 0,
        died_on_proved_safe: 0,
        mean_score: 0.0,
    };
    let mut total_score = 0;
    for played in 0..games {
        engine.progress(format!("cave {} of {games}", played + 1));
        let cave = seeded_cave(size, played, engine)?;
        let game = play(&cave, engine.solver(), engine.interrupt())?;
        total_score += game.score;
        match game.ending {
            Ending::Gold => tally.gold += 1,
            Ending::EmptyHanded => tally.empty_handed += 1,
            Ending::Fell | Ending::Eaten => {
                tally.died += 1;
                let last = game.turns.last().map(|turn| &turn.action);
                if !matches!(last, Some(Action::Gamble { .. })) {
                    tally.died_on_proved_safe += 1;
                }
            }
        }
    }
    tally.mean_score = total_score as f64 / f64::from(games);
    Ok(tally)
}

/// The names of what is sensed.
pub(super) fn senses(Percept { breeze, stench, glitter, scream }: Percept) -> Vec<&'static str> {
    let all = [(breeze, "breeze"), (stench, "stench"), (glitter, "glitter"), (scream, "scream")];
    all.into_iter().filter_map(|(is_sensed, name)| is_sensed.then_some(name)).collect()
}

#[derive(Serialize)]
struct TurnRecord<'t> {
    #[serde(flatten)]
    action: ActionRecord<'t>,
    at: Square,
    senses: Vec<&'static str>,
}

#[derive(Serialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum ActionRecord<'t> {
    Explore { to: Square, because: &'t [String] },
    Gamble { to: Square, risk: f64 },
    Shoot { from: Square, to: Square, chance: f64 },
    Leave,
}

fn record(turn: &Turn) -> TurnRecord<'_> {
    let action = match turn.action {
        Action::Explore { to, ref because } => ActionRecord::Explore { to, because },
        Action::Gamble { to, risk } => ActionRecord::Gamble { to, risk },
        Action::Shoot { from, at, chance } => ActionRecord::Shoot { from, to: at, chance },
        Action::Leave => ActionRecord::Leave,
    };
    TurnRecord { action, at: turn.at, senses: senses(turn.percept) }
}

#[derive(Serialize)]
struct GameRecord<'g> {
    cave: Vec<&'g str>,
    turns: Vec<TurnRecord<'g>>,
    ending: Ending,
    score: i64,
}

impl Serialize for Exploration {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cave = self.cave.to_string();
        let game = GameRecord {
            cave: cave.lines().collect(),
            turns: self.game.turns.iter().map(record).collect(),
            ending: self.game.ending,
            score: self.game.score,
        };
        game.serialize(serializer)
    }
}
