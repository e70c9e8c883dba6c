//! The odd coin. The request is a [`Puzzle`].

use casefile_io::{CommandError, Engine};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Clauses;
use crate::coins::{Coin, Error, Fault, Puzzle, Scheme, Tilt, Weighing};

/// A scheme of weighings, or the fact that there is none.
#[derive(Clone, Debug)]
pub struct Reply {
    pub(crate) puzzle: Puzzle,
    pub(crate) scheme: Option<Scheme>,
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
        let mut play =
            Play { scheme: self.scheme.clone()?, results: Vec::new(), text: String::new() };
        play.ask_or_conclude();
        Some(play)
    }
}

/// Asks for the result of each weighing, and names the coin. Show [`Play::take_text`], then
/// [`Play::enter`] the person's line, until it [is over](Play::is_over).
#[derive(Clone, Debug)]
pub struct Play {
    scheme: Scheme,
    results: Vec<Tilt>,
    /// What has not been shown yet.
    text: String,
}

impl Play {
    /// What there is to show since the last call.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// Whether every result is in.
    pub fn is_over(&self) -> bool {
        self.results.len() == self.scheme.weighings().len()
    }

    /// Takes the result of a weighing. `None` is the end of the input, which comes too early.
    pub fn enter(&mut self, line: Option<&str>) -> Result<(), CommandError> {
        if self.is_over() {
            return Ok(());
        }
        let Some(line) = line else {
            return Err(CommandError::request("the input ended before the last result"));
        };
        match parse_tilt(line) {
            Some(tilt) => self.results.push(tilt),
            None => self.text += "Answer l, r or n.\n",
        }
        self.ask_or_conclude();
        Ok(())
    }

    fn ask_or_conclude(&mut self) {
        let line = match self.scheme.weighings().get(self.results.len()) {
            Some(next) => {
                format!("Weigh {}. Which pan goes down: left, right or neither?\n", pans(next))
            }
            None => match self.scheme.verdict(&self.results) {
                Some((Coin(coin), fault)) => format!("Coin {coin} is {}.\n", fault_name(fault)),
                None => "No single odd coin gives those results; check the weighings.\n".to_owned(),
            },
        };
        self.text += &line;
    }
}

fn parse_tilt(line: &str) -> Option<Tilt> {
    match line.trim().to_lowercase().as_str() {
        "l" | "left" => Some(Tilt::Left),
        "r" | "right" => Some(Tilt::Right),
        "n" | "neither" | "=" | "level" | "b" | "balanced" | "balance" | "equal" | "even" => {
            Some(Tilt::Level)
        }
        _ => None,
    }
}

pub(crate) fn fault_name(fault: Fault) -> &'static str {
    match fault {
        Fault::Heavy => "heavy",
        Fault::Light => "light",
    }
}

pub(crate) fn tilt_name(tilt: Tilt) -> &'static str {
    match tilt {
        Tilt::Left => "left",
        Tilt::Level => "level",
        Tilt::Right => "right",
    }
}

/// What lies on each pan.
pub(crate) fn pans(weighing: &Weighing) -> String {
    let name = |&coin: &Coin| match coin {
        Coin::SPARE => "spare".to_owned(),
        Coin(number) => number.to_string(),
    };
    let pan = |coins: &[Coin]| Vec::from_iter(coins.iter().map(name)).join(" ");
    format!("{}  against  {}", pan(&weighing.left), pan(&weighing.right))
}

#[derive(Serialize)]
struct WeighingRecord {
    left: Vec<usize>,
    right: Vec<usize>,
}

#[derive(Serialize)]
struct OutcomeRecord {
    coin: usize,
    fault: &'static str,
    down: Vec<&'static str>,
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numbers = |coins: &[Coin]| coins.iter().map(|&Coin(number)| number).collect();
        let weighings = self.scheme.iter().flat_map(Scheme::weighings).map(|weighing| {
            WeighingRecord { left: numbers(&weighing.left), right: numbers(&weighing.right) }
        });
        let outcomes = self.scheme.iter().flat_map(Scheme::outcomes);
        let outcomes = outcomes.map(|(Coin(coin), fault, tilts)| OutcomeRecord {
            coin,
            fault: fault_name(fault),
            down: tilts.into_iter().map(tilt_name).collect(),
        });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("possible", &self.scheme.is_some())?;
        map.serialize_entry("weighings", &Vec::from_iter(weighings))?;
        map.serialize_entry("outcomes", &Vec::from_iter(outcomes))?;
        map.end()
    }
}
