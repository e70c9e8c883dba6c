//! The engine of the course and puzzle pages. It is apart from the notepad's, so that a player
//! never downloads it. After a fault of ours the page starts a new worker.

mod cnf;

use wasm_bindgen::prelude::*;

/// Answers one of the calls of `logic_puzzles::pages`.
#[wasm_bindgen]
pub fn respond(name: &str, request: &str, files: &[u8]) -> Result<String, JsError> {
    Ok(logic_puzzles::pages::respond(name, request, files)?)
}

/// The text of a file. It throws a string, which is for the user, if the file has none.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    casefile_io::decode(bytes).map_err(|error| error.to_string())
}
