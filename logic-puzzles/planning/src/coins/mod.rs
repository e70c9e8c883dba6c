//! The odd coin: find which of several coins is heavier or lighter, with weighings fixed in advance.
//!
//! ```
//! use casefile_planning::coins::{Puzzle, Tilt};
//!
//! let scheme = Puzzle::new(12, 3).solve(&|| sat_core::Backend::default().solver())?.expect("possible");
//! assert_eq!(scheme.weighings().len(), 3);
//! assert!(scheme.verdict(&[Tilt::Level, Tilt::Level, Tilt::Left]).is_some());
//! # Ok::<(), casefile_planning::coins::Error>(())
//! ```

mod adversary;
pub mod command;
mod play;
mod synthesis;
mod text;

use std::collections::HashSet;
use std::fmt;

pub use adversary::Cases;
use itertools::Itertools;
use sat_core::{Cnf, Solver, Unknown};
use serde::Serialize;

/// The most weighings that a scheme is sought for: enough for over a thousand coins.
const MAX_WEIGHINGS: usize = 7;

/// Why a puzzle was not decided.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There must be a coin.
    #[error("there must be at least one coin")]
    NoCoins,
    /// The coins need more than seven weighings.
    #[error("schemes of more than {MAX_WEIGHINGS} weighings are not sought")]
    TooLarge,
    /// The solver stopped.
    #[error(transparent)]
    Stopped(#[from] Unknown),
}

/// How the odd coin differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Fault {
    /// It weighs more.
    Heavy,
    /// It weighs less.
    Light,
}

/// Which pan goes down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Tilt {
    /// The left one.
    Left,
    /// Neither.
    Level,
    /// The right one.
    Right,
}

/// A coin, numbered from 1. Coin 0 is the spare one, known to be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Coin(pub usize);

impl Coin {
    /// The spare true coin.
    pub const SPARE: Coin = Coin(0);
}

/// One of the coins is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// How many coins are suspect.
    pub coins: usize,
    /// How many weighings are allowed.
    pub weighings: usize,
    /// The fault, if it is known beforehand.
    pub known: Option<Fault>,
    /// Whether there is one more coin, known to be true.
    pub spare: bool,
}

/// The same number of coins on each pan.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Weighing {
    /// On the left pan.
    pub left: Vec<Coin>,
    /// On the right pan.
    pub right: Vec<Coin>,
}

impl fmt::Display for Weighing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let name = |&coin: &Coin| match coin {
            Coin::SPARE => "spare".to_owned(),
            Coin(number) => number.to_string(),
        };
        let pan = |coins: &[Coin]| coins.iter().map(name).join(" ");
        write!(out, "{}  against  {}", pan(&self.left), pan(&self.right))
    }
}

impl Weighing {
    /// What the balance shows if `coin` is the odd one, and has `fault`.
    fn tilt(&self, (coin, fault): (Coin, Fault)) -> Tilt {
        match (self.left.contains(&coin), self.right.contains(&coin), fault) {
            (true, false, Fault::Heavy) | (false, true, Fault::Light) => Tilt::Left,
            (true, false, Fault::Light) | (false, true, Fault::Heavy) => Tilt::Right,
            _ => Tilt::Level,
        }
    }
}

/// Weighings whose outcomes name the odd coin and its fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scheme {
    puzzle: Puzzle,
    weighings: Vec<Weighing>,
}

impl Puzzle {
    /// The classic puzzle: the fault is unknown, and there is no spare coin.
    pub fn new(coins: usize, weighings: usize) -> Puzzle {
        Puzzle { coins, weighings, known: None, spare: false }
    }

    fn cases(&self) -> impl Iterator<Item = (Coin, Fault)> + use<> {
        let known = self.known;
        let faults = [Fault::Heavy, Fault::Light]
            .into_iter()
            .filter(move |&fault| known.is_none_or(|known| known == fault));
        (1..=self.coins).flat_map(move |coin| faults.clone().map(move |fault| (Coin(coin), fault)))
    }

    /// Whether there are more cases than outcomes, which needs no solver to see.
    pub fn has_too_many_cases(&self) -> bool {
        let outcomes =
            u32::try_from(self.weighings).ok().and_then(|weighings| 3u128.checked_pow(weighings));
        outcomes.is_some_and(|outcomes| {
            self.coins as u128 * if self.known.is_some() { 1 } else { 2 } > outcomes
        })
    }

    /// A scheme with as few weighings as possible, checked against every case; `None` if it is
    /// proved that the weighings allowed are not enough.
    pub fn solve(&self, new_solver: &dyn Fn() -> Box<dyn Solver>) -> Result<Option<Scheme>, Error> {
        // A second weighing adds nothing where the coins can be put on the pans in one way only.
        let is_hopeless = self.coins <= 2 && self.known.is_none() && !self.spare;
        if self.coins == 0 {
            return Err(Error::NoCoins);
        } else if self.has_too_many_cases() {
            return Ok(None);
        }
        for weighings in 0..=if is_hopeless { self.weighings.min(2) } else { self.weighings } {
            let tighter = Puzzle { weighings, ..*self };
            if weighings > MAX_WEIGHINGS {
                return Err(Error::TooLarge);
            } else if !tighter.has_too_many_cases()
                && let Some(weighings) = synthesis::find(&tighter, new_solver)?
            {
                let scheme = Scheme { puzzle: *self, weighings };
                return if scheme.works() {
                    Ok(Some(scheme))
                } else {
                    Err(Unknown::Failed("its scheme does not work".to_owned()).into())
                };
            }
        }
        Ok(None)
    }

    /// Clauses that have a model exactly if a scheme exists.
    pub fn to_cnf(&self) -> Result<Cnf, Error> {
        if self.weighings > MAX_WEIGHINGS {
            Err(Error::TooLarge)
        } else {
            Ok(synthesis::clauses(self))
        }
    }
}

impl Scheme {
    /// The weighings, which can be made in any order.
    pub fn weighings(&self) -> &[Weighing] {
        &self.weighings
    }

    /// Every case, with what the balance then shows.
    pub fn outcomes(&self) -> impl Iterator<Item = (Coin, Fault, Vec<Tilt>)> {
        self.puzzle.cases().map(|(odd, fault)| {
            let tilts = self.weighings.iter().map(|weighing| weighing.tilt((odd, fault)));
            (odd, fault, tilts.collect())
        })
    }

    /// The case that gives these results; `None` if none does.
    pub fn verdict(&self, results: &[Tilt]) -> Option<(Coin, Fault)> {
        self.outcomes().find(|outcome| outcome.2 == results).map(|(coin, fault, _)| (coin, fault))
    }

    fn works(&self) -> bool {
        let mut seen = HashSet::new();
        self.weighings.iter().all(|weighing| weighing.left.len() == weighing.right.len())
            && self.outcomes().all(|outcome| seen.insert(outcome.2))
    }
}
