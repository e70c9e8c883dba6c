//! What each opponent must already know.

use std::fmt;

use casefile_io::Engine;
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::names;
use crate::{Game, ReasonError};

#[derive(Debug, Serialize)]
pub(super) struct Opponents {
    /// By name.
    opponents: IndexMap<String, Opponent>,
}

#[derive(Debug, Serialize)]
struct Opponent {
    shown: Vec<String>,
    /// The name of each card's place.
    located: IndexMap<String, String>,
    not_in_case: Vec<String>,
    #[serde(skip)]
    lines: Vec<String>,
}

impl Opponents {
    pub fn new(game: &Game, engine: &Engine) -> Result<Opponents, ReasonError> {
        let (setup, deck) = (game.setup(), game.setup().deck());
        let mut opponents = IndexMap::new();
        for seat in setup.opponents() {
            let known = game.known_to(seat, engine.interrupt())?;
            let located = known.located.iter().map(|&(card, place)| {
                (deck.name(card).to_owned(), setup.place_name(place).to_owned())
            });
            let opponent = Opponent {
                shown: names(deck, game.shown_to(seat)),
                located: located.collect(),
                not_in_case: names(deck, known.not_in_case),
                lines: known.lines(game, seat),
            };
            opponents.insert(setup.name(seat).to_owned(), opponent);
        }
        Ok(Opponents { opponents })
    }
}

impl fmt::Display for Opponents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut paragraphs = self.opponents.values().map(|opponent| opponent.lines.join("\n"));
        f.write_str(&paragraphs.join("\n"))
    }
}
