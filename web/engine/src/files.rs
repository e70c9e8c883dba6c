//! Games as files.

use casefile_clue::{Game, Source};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Json, outcome};

/// A game as it is stored, with what a list of games says of it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SavedGame {
    /// The saved file.
    text: String,
    players: Vec<String>,
    /// Such as "3 entries".
    progress: String,
    is_practice: bool,
}

impl SavedGame {
    pub(crate) fn of(game: &Game) -> SavedGame {
        let setup = game.setup();
        SavedGame {
            text: game.to_json(),
            players: setup.seats().map(|seat| setup.name(seat).to_owned()).collect(),
            progress: game.progress(),
            is_practice: game.practice_deal().is_some(),
        }
    }
}

/// The text of a file, or why it has none.
#[wasm_bindgen]
pub fn decode(name: &str, bytes: &[u8]) -> Json {
    outcome(casefile_io::decode(bytes).map_err(|error| format!("{name}: {error}")))
}

/// The `SavedGame` in the text of a saved or typed game, or what is wrong with it.
#[wasm_bindgen]
pub fn read_game(name: &str, text: &str) -> Json {
    outcome(Game::read(&Source::new(name, text)).map(|game| SavedGame::of(&game)))
}

/// A saved game as DIMACS CNF.
#[wasm_bindgen]
pub fn to_dimacs(saved: &str) -> Result<String, JsError> {
    let (cnf, legend) = saved.parse::<Game>()?.to_cnf();
    let mut file = Vec::new();
    casefile_dimacs::write_cnf(&mut file, &cnf, &legend)?;
    Ok(String::from_utf8(file)?)
}
