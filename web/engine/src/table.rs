//! The form that sets up a table.

use casefile_clue::Session;
use casefile_clue::session::{Field, TableForm, TableReview};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::files::SavedGame;
use crate::{Json, from_json, outcome, to_json};

/// What to show of a form.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TableView {
    fields: Vec<FieldView>,
    suspects: Vec<String>,
    cards: Vec<String>,
    review: TableReview,
}

/// A line of the form.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FieldView {
    field: Field,
    label: &'static str,
    hint: &'static str,
    options: Vec<String>,
    chosen: usize,
}

/// The `TableForm` to start from.
#[wasm_bindgen]
pub fn blank_form(for_practice: bool) -> Json {
    to_json(&if for_practice { TableForm::for_practice() } else { TableForm::default() })
}

/// The `TableView` of a form.
#[wasm_bindgen]
pub fn view_table(form: &str) -> Json {
    let form: TableForm = from_json(form)?;
    let line = |field: Field| FieldView {
        field,
        label: field.label(),
        hint: field.hint(),
        options: form.options(field),
        chosen: form.chosen(field),
    };
    to_json(&TableView {
        fields: form.fields().into_iter().map(line).collect(),
        suspects: form.suspects(),
        cards: form.cards(),
        review: form.review(),
    })
}

/// The form with the option at `position` chosen.
#[wasm_bindgen]
pub fn choose(form: &str, field: &str, position: usize) -> Json {
    let mut form: TableForm = from_json(form)?;
    form.choose(from_json(field)?, position);
    to_json(&form)
}

/// The `SavedGame` that starts at this table, or what is wrong with the form.
#[wasm_bindgen]
pub fn start_game(form: &str, seed: u32) -> Json {
    let session = Session::start(&from_json(form)?, seed.into());
    outcome(session.map(|session| SavedGame::of(session.game())))
}
