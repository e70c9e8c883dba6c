//! Games as files.

use casefile_clue::{CommandError, Game, Source};
use serde::{Deserialize, Serialize};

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

/// A saved or typed game, with the name that a message calls it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameFile {
    name: String,
    text: String,
}

pub(crate) fn read_game(file: GameFile) -> Result<SavedGame, CommandError> {
    // The page shows no excerpt of a file, so the place is part of the message.
    let game = Game::read(&Source::new(file.name, file.text)).map_err(CommandError::request)?;
    Ok(SavedGame::of(&game))
}

/// A saved game as DIMACS CNF.
pub(crate) fn to_dimacs(saved: String) -> Result<String, CommandError> {
    let (cnf, legend) = saved.parse::<Game>().map_err(CommandError::request)?.to_cnf();
    let mut file = Vec::new();
    casefile_dimacs::write_cnf(&mut file, &cnf, &legend).map_err(CommandError::request)?;
    String::from_utf8(file).map_err(CommandError::request)
}
