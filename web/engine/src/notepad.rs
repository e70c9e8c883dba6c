//! A game being played, and the reasoning that it asks for.

use casefile_clue::session::{Action, Effect, Job, Lane, View};
use casefile_clue::{Engine, Session};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::files::SavedGame;
use crate::{Json, from_json, outcome, to_json};

/// What the page tells a session.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Message {
    Act(Action),
    /// A report from a job.
    Receive(String),
    Saved,
    /// With its cause.
    SaveFailed(String),
}

/// What the page is to show and to do.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Update {
    view: View,
    saves: Vec<SavedGame>,
    jobs: Vec<Order>,
}

/// A job for another worker. The page does not look inside it or its reports.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Order {
    lane: Lane,
    job: String,
    /// The report to hand back if that worker crashes.
    if_crashed: String,
}

/// A game being played.
#[wasm_bindgen]
pub struct Notepad(Session);

#[wasm_bindgen]
impl Notepad {
    /// Opens a saved game, or else the demo.
    #[wasm_bindgen(constructor)]
    pub fn new(saved: Option<String>) -> Result<Notepad, JsError> {
        Ok(Notepad(match saved {
            Some(text) => Session::new(text.parse()?),
            None => Session::demo(),
        }))
    }

    /// Takes in a `Message`.
    pub fn send(&mut self, message: &str) -> Result<(), JsError> {
        match from_json(message)? {
            Message::Act(action) => self.0.act(action),
            Message::Receive(report) => self.0.receive(from_json(&report)?),
            Message::Saved => self.0.saved(),
            Message::SaveFailed(cause) => self.0.save_failed(&cause, None),
        }
        Ok(())
    }

    /// The `Update` since the last one.
    pub fn update(&mut self) -> Json {
        let mut update = Update { view: self.0.view(), saves: Vec::new(), jobs: Vec::new() };
        while let Some(effect) = self.0.next_effect() {
            match effect {
                Effect::Save(game) => update.saves.push(SavedGame::of(&game)),
                Effect::Run(job) => update.jobs.push(Order {
                    lane: job.lane(),
                    job: to_json(&job)?,
                    if_crashed: to_json(&job.crashed())?,
                }),
                other => return Err(JsError::new(&format!("the site cannot do {other:?}"))),
            }
        }
        to_json(&update)
    }

    /// The `SavedGame` as it stands.
    pub fn game(&self) -> Json {
        to_json(&SavedGame::of(self.0.game()))
    }

    /// The `SavedGame` of what the whole table saw.
    pub fn public_game(&self) -> Json {
        to_json(&SavedGame::of(&self.0.game().public()))
    }

    /// The `TableForm` to correct, or why the table is fixed.
    pub fn table_form(&self) -> Json {
        outcome(self.0.table_form())
    }

    /// The `TableForm` for another game at this table.
    pub fn rematch_form(&self) -> Json {
        to_json(&self.0.rematch_form())
    }

    /// Whether the entries can stand at this table, or why not.
    pub fn check_table(&self, form: &str) -> Json {
        outcome(self.0.check_table(&from_json(form)?))
    }
}

#[wasm_bindgen]
extern "C" {
    /// Takes a job's reports.
    #[wasm_bindgen(typescript_type = "{ post(report: string): void }")]
    pub type Reports;

    #[wasm_bindgen(method)]
    fn post(this: &Reports, report: &str);
}

/// Runs the job of an `Order`, and posts each report as soon as it is ready.
#[wasm_bindgen]
pub fn run_job(job: &str, reports: &Reports) -> Result<(), JsError> {
    let mut result = Ok(());
    from_json::<Job>(job)?.run(&Engine::default(), |report| match to_json(&report) {
        Ok(text) => reports.post(&text),
        Err(error) => result = Err(error),
    });
    result
}
