//! The notepad's engine for the site. All the work is done by `casefile-clue`.
//!
//! Values cross as JSON, whose TypeScript types are generated (`typescript.rs`). What a user can
//! get wrong comes back as `{"Err": message}`. An exception is always a fault of ours, after which
//! the page starts a new worker.

#[cfg(test)]
#[path = "../../../logic-puzzles/src/pages/declarations.rs"]
mod declarations;
mod files;
mod notepad;
mod table;
#[cfg(test)]
mod typescript;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsError;

/// What a function hands to the page.
type Json = Result<String, JsError>;

fn to_json(value: &impl Serialize) -> Json {
    Ok(serde_json::to_string(value)?)
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, JsError> {
    Ok(serde_json::from_str(text)?)
}

/// The value, or the message that says why there is none.
fn outcome(result: Result<impl Serialize, impl ToString>) -> Json {
    to_json(&result.map_err(|error| error.to_string()))
}
