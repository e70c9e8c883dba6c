//! A game being played, and the reasoning that it asks for.

use std::cell::RefCell;

use casefile_clue::session::{Action, Effect, Job, Lane, TableForm, View};
use casefile_clue::{CommandError, Engine, Session};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::files::SavedGame;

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

thread_local! {
    /// The game that this worker has open.
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

fn with_session<T>(
    work: impl FnOnce(&mut Session) -> Result<T, CommandError>,
) -> Result<T, CommandError> {
    // A page that asks a worker with no game has lost its own, and recovers as from a crash.
    SESSION.with_borrow_mut(|session| work(session.as_mut().expect_throw("no game is open")))
}

/// Opens a saved game, or else the demo.
pub(crate) fn open(saved: Option<String>) -> Result<Update, CommandError> {
    SESSION.set(Some(match saved {
        Some(text) => Session::new(text.parse().map_err(CommandError::request)?),
        None => Session::demo(),
    }));
    with_session(|session| Ok(update(session)))
}

pub(crate) fn send(message: Message) -> Result<Update, CommandError> {
    with_session(|session| {
        match message {
            Message::Act(action) => session.act(action),
            Message::Receive(report) => {
                session.receive(serde_json::from_str(&report).unwrap_throw())
            }
            Message::Saved => session.saved(),
            Message::SaveFailed(cause) => session.save_failed(&cause, None),
        }
        Ok(update(session))
    })
}

/// What has happened since the last update.
fn update(session: &mut Session) -> Update {
    let mut update = Update { view: session.view(), saves: Vec::new(), jobs: Vec::new() };
    while let Some(effect) = session.next_effect() {
        match effect {
            Effect::Save(game) => update.saves.push(SavedGame::of(&game)),
            Effect::Run(job) => update.jobs.push(Order {
                lane: job.lane(),
                job: serde_json::to_string(&job).unwrap_throw(),
                if_crashed: serde_json::to_string(&job.crashed()).unwrap_throw(),
            }),
            other => wasm_bindgen::throw_str(&format!("the site cannot do {other:?}")),
        }
    }
    update
}

/// The game as it stands.
pub(crate) fn game((): ()) -> Result<SavedGame, CommandError> {
    with_session(|session| Ok(SavedGame::of(session.game())))
}

/// What the whole table saw of it.
pub(crate) fn public_game((): ()) -> Result<SavedGame, CommandError> {
    with_session(|session| Ok(SavedGame::of(&session.game().public())))
}

/// The form to correct, or why the table is fixed.
pub(crate) fn table_form((): ()) -> Result<TableForm, CommandError> {
    with_session(|session| session.table_form().map_err(CommandError::request))
}

/// The form for another game at this table.
pub(crate) fn rematch_form((): ()) -> Result<TableForm, CommandError> {
    with_session(|session| Ok(session.rematch_form()))
}

/// Says why the entries cannot stand at this table, if they cannot.
pub(crate) fn check_table(form: TableForm) -> Result<(), CommandError> {
    with_session(|session| session.check_table(&form).map_err(CommandError::request))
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
    serde_json::from_str::<Job>(job)?.run(
        &Engine::default(),
        |report| match serde_json::to_string(&report) {
            Ok(text) => reports.post(&text),
            Err(error) => result = Err(error.into()),
        },
    );
    result
}
