//! How the roles of a play choose their moves: perfectly if the game is small enough to solve, and
//! otherwise by sampling for a while.

use std::time::Duration;

use casefile_io::{CommandError, Engine};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::{Interrupt, Unknown};

use super::Prepared;
use crate::Error;
use crate::gdl::{Game, Model, Role, State, Strategy};

/// Listing the states may take as long as so many moves.
const MOVES_TO_SOLVE: u32 = 5;

/// A game that is ready to be played.
pub struct Opponents<'g> {
    game: &'g Game,
    /// `None` if the states are too many.
    model: Option<Model<'g>>,
    thinking: Duration,
    engine: &'g Engine,
}

impl Prepared {
    /// Perfect opponents if the states can be listed within the limits and five times `thinking`.
    /// Otherwise they take that long for each move.
    pub fn opponents(&self, thinking: Duration) -> Result<Opponents<'_>, CommandError> {
        let Prepared { game, engine, .. } = self;
        game.require_open_and_certain()?;
        let until =
            engine.interrupt().clone().with_time_limit(thinking.saturating_mul(MOVES_TO_SOLVE));
        let model = match game.explore_until(&until) {
            Ok(model) => Some(model),
            Err(Error::Limit(_) | Error::Stopped(Unknown::TimeLimit)) => None,
            Err(other) => return Err(other.into()),
        };
        engine.interrupt().check().map_err(Error::from)?;
        Ok(Opponents { game, model, thinking, engine })
    }
}

impl Opponents<'_> {
    pub(super) fn game(&self) -> &Game {
        self.game
    }

    /// What chooses their moves in one play.
    pub(super) fn judge(&self) -> Result<Judge<'_>, CommandError> {
        Ok(match &self.model {
            Some(model) => Judge::perfect(self.game, model)?,
            None => Judge::Sampling(Sampler {
                game: self.game,
                thinking: self.thinking,
                interrupt: self.engine.interrupt().clone(),
                rng: Xoshiro256PlusPlus::seed_from_u64(self.engine.seed().unwrap_or(0)),
            }),
        })
    }
}

pub(super) enum Judge<'m> {
    /// With a strategy for each role.
    Perfect(&'m Model<'m>, Vec<Strategy<'m, 'm>>),
    Sampling(Sampler<'m>),
}

pub(super) struct Sampler<'m> {
    game: &'m Game,
    thinking: Duration,
    interrupt: Interrupt,
    rng: Xoshiro256PlusPlus,
}

impl<'m> Sampler<'m> {
    fn rank(&mut self, state: &State) -> Result<Vec<Vec<(&'m str, f64)>>, Error> {
        self.game.sample(
            state,
            &self.interrupt.clone().with_time_limit(self.thinking),
            &mut self.rng,
        )
    }
}

impl<'m> Judge<'m> {
    pub fn perfect(game: &'m Game, model: &'m Model<'m>) -> Result<Judge<'m>, Error> {
        let strategies = game.roles().map(|(role, _)| model.strategy(role));
        Ok(Judge::Perfect(model, strategies.collect::<Result<_, _>>()?))
    }

    /// What a person should know of the opponents.
    pub fn introduction(&self) -> String {
        match self {
            Judge::Perfect(..) => String::new(),
            Judge::Sampling(Sampler { thinking, .. }) => format!(
                "This game is too large to solve, so moves are judged by random plays, for {} s each time.\n",
                thinking.as_secs_f64()
            ),
        }
    }

    /// A move for each role.
    pub fn choices(&mut self, state: &State) -> Result<Vec<&'m str>, Error> {
        Ok(match self {
            Judge::Perfect(model, strategies) => strategies
                .iter()
                .filter_map(|strategy| strategy.choice(model.find(state)?))
                .collect(),
            Judge::Sampling(sampler) => {
                sampler.rank(state)?.iter().filter_map(|moves| Some(moves.first()?.0)).collect()
            }
        })
    }

    pub fn hint(&mut self, state: &State, role: Role) -> Result<String, Error> {
        const MAX_ESTIMATES: usize = 10;
        let (lead, options): (_, Vec<String>) = match self {
            Judge::Perfect(model, strategies) => {
                let options = model
                    .find(state)
                    .into_iter()
                    .flat_map(|state| strategies[role.index()].options(state));
                (
                    "You can force",
                    options.map(|(action, value)| format!("{action} {value}")).collect(),
                )
            }
            Judge::Sampling(sampler) => {
                let options =
                    sampler.rank(state)?.swap_remove(role.index()).into_iter().take(MAX_ESTIMATES);
                (
                    "Random plays average",
                    options.map(|(action, value)| format!("{action} {value:.0}")).collect(),
                )
            }
        };
        Ok(format!("{lead}: {}", options.join(", ")))
    }
}
