//! Free notes on cards and players. They mean nothing to the reasoner.

use casefile_io::printable;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{Card, Game, GameError, Seat, Setup};

pub(crate) const LONGEST_NOTE: usize = 500;

/// What a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Subject {
    /// A card.
    Card(Card),
    /// A player.
    Player(Seat),
}

impl Subject {
    /// The card's or the player's name. Empty for those of another game.
    pub fn name(self, setup: &Setup) -> &str {
        match self {
            Subject::Card(card) => setup.deck().label(card),
            Subject::Player(seat) => setup.name(seat),
        }
    }
}

impl Game {
    /// The note on `subject`, if there is one.
    pub fn note_on(&self, subject: Subject) -> Option<&str> {
        self.notes.get(&subject).map(String::as_str)
    }

    /// Replaces the note on `subject` by one line of up to 500 characters. A blank one removes it.
    pub fn set_note(&mut self, subject: Subject, text: &str) -> Result<(), GameError> {
        let text = text.split_whitespace().join(" ");
        let fault = if subject.name(&self.setup).is_empty() {
            "the note is on a card or a seat of another game".to_owned()
        } else if text.chars().count() > LONGEST_NOTE {
            format!("a note may have at most {LONGEST_NOTE} characters")
        } else if printable(&text) != text {
            "the note holds a control character; remove it".to_owned()
        } else {
            if text.is_empty() {
                self.notes.remove(&subject);
            } else {
                self.notes.insert(subject, text);
            }
            return Ok(());
        };
        Err(GameError::Event(fault))
    }
}
