//! Games in files: saved as JSON, or typed as text.

mod json;
mod saved;
mod typed;
mod words;

use std::str::FromStr;

use crate::{Deck, Game, ParseError};

fn is_json(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with(['{', '['])
}

/// Reads a saved game if the text starts with `{`, and otherwise a typed one.
impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Game, ParseError> {
        if is_json(text) { json::read(text, saved::game) } else { typed::game(text) }
    }
}

/// Reads `{"categories": […]}` as in a saved game, or lines such as `rooms: Attic, Cellar`.
impl FromStr for Deck {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Deck, ParseError> {
        if is_json(text) { json::read(text, saved::deck) } else { typed::deck(text) }
    }
}
