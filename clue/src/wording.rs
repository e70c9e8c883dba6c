//! Phrases that the notepad and the commands share.

use std::fmt;

use casefile_io::count_of;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{Deck, EntryNumber, Game, Odds, Solution};

/// A share that is neither 0 nor 1 is never rounded to either.
pub fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "<1".to_owned(),
        100.0 if share < 1.0 => "99".to_owned(),
        rounded => format!("{rounded:.0}"),
    }
}

/// The same for an open cell, whose estimated share may be 0 or 1 though it is not proved.
pub fn open_percent(share: f64) -> String {
    percent(share.clamp(f64::EPSILON, 1.0 - f64::EPSILON))
}

/// An entry after its number, which takes `columns`.
pub fn quoted(game: &Game, number: EntryNumber, columns: usize) -> String {
    let event = &game.entries()[number.index()].event;
    format!("{number:>columns$}. {}", event.describe(game.setup()))
}

/// How many deals fit, and whether the odds are exact.
pub fn deals(odds: &Odds) -> String {
    let digits = odds.deals();
    let number = if digits.len() > 12 || !odds.is_exact() && digits.len() > 3 {
        format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
    } else {
        digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
    };
    match digits.as_str() {
        _ if !odds.is_exact() => {
            format!("about {number} deals, odds estimated ±{:.1}", 200.0 * odds.largest_error())
        }
        "1" => "1 deal".to_owned(),
        _ => format!("{number} deals"),
    }
}

/// A case file, and how likely it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Likely {
    /// Such as "25".
    pub percent: String,
    /// Its cards.
    pub cards: String,
}

impl Likely {
    pub(crate) fn new(deck: &Deck, solution: &Solution) -> Likely {
        Likely { percent: percent(solution.probability), cards: deck.labels(solution.cards) }
    }
}

impl fmt::Display for Likely {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>3}% {}", self.percent, self.cards)
    }
}

impl Game {
    /// How far the game is: "3 entries", or "finished".
    pub fn progress(&self) -> String {
        match self.winner() {
            Some(_) => "finished".to_owned(),
            None => count_of(self.entries().len(), "entry"),
        }
    }

    /// How far the game is and who plays, for a list of games: "(3 entries): Ann, Bo, Cy".
    pub fn summary(&self) -> String {
        let names = self.setup().seats().map(|seat| self.setup().name(seat)).join(", ");
        format!("({}): {names}", self.progress())
    }
}
