//! The odd coin. The request is a [`Puzzle`].

use casefile_io::{CommandError, Engine};
use serde::{Serialize, Serializer};

pub use super::play::Play;
use super::{Coin, Error, Fault, Puzzle, Scheme, Tilt, Weighing};
use crate::command::Clauses;

/// A scheme of weighings, or the fact that there is none.
#[derive(Clone, Debug)]
pub struct Reply {
    pub(super) puzzle: Puzzle,
    pub(super) scheme: Option<Scheme>,
}

/// Finds a scheme with the fewest weighings, or proves that those allowed are not enough.
pub fn solve(puzzle: &Puzzle, engine: &Engine) -> Result<Reply, CommandError> {
    engine.progress("seeking a scheme");
    let scheme = puzzle.solve(&|| engine.solver()).map_err(command_error)?;
    Ok(Reply { puzzle: *puzzle, scheme })
}

/// Clauses that have a model exactly if a scheme exists.
pub fn clauses(puzzle: &Puzzle) -> Result<Clauses, CommandError> {
    let legend = "Variable n + 1 says that a coin has the pattern n: in base 3, a digit a \
                  weighing, 1 left and 2 right.";
    Ok(Clauses { cnf: puzzle.to_cnf().map_err(command_error)?, legend: legend.to_owned() })
}

fn command_error(error: Error) -> CommandError {
    match error {
        Error::NoCoins => CommandError::request(error),
        Error::TooLarge => CommandError::limit(error),
        Error::Stopped(why) => why.into(),
    }
}

impl Reply {
    /// Starts to use the scheme on real coins; `None` if there is no scheme.
    pub fn play(&self) -> Option<Play> {
        self.scheme.clone().map(Play::new)
    }
}

#[derive(Serialize)]
struct Json<'a> {
    possible: bool,
    weighings: &'a [Weighing],
    outcomes: Vec<OutcomeJson>,
}

#[derive(Serialize)]
struct OutcomeJson {
    coin: Coin,
    fault: Fault,
    down: Vec<Tilt>,
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let outcomes = self.scheme.iter().flat_map(Scheme::outcomes);
        let json = Json {
            possible: self.scheme.is_some(),
            weighings: self.scheme.as_ref().map_or(&[], Scheme::weighings),
            outcomes: outcomes
                .map(|(coin, fault, down)| OutcomeJson { coin, fault, down })
                .collect(),
        };
        json.serialize(serializer)
    }
}
