//! What a command gives back: its answer, and what there is to say beside it.

use std::sync::{Arc, OnceLock};

use casefile_io::{CommandError, Diagnostic};
use sat_core::Unknown;
use serde::Serialize;

/// A command's answer, with any warnings and notes. It serialises as the answer alone.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Reply<T> {
    answer: T,
    #[serde(skip)]
    warnings: Vec<Diagnostic>,
    #[serde(skip)]
    notes: Vec<Diagnostic>,
    #[serde(skip)]
    stop: Stop,
}

impl<T> Reply<T> {
    pub(crate) fn new(answer: T, warnings: Vec<Diagnostic>) -> Reply<T> {
        Reply { answer, warnings, notes: Vec::new(), stop: Stop::default() }
    }

    pub(crate) fn with_notes(self, notes: Vec<Diagnostic>) -> Reply<T> {
        Reply { notes, ..self }
    }

    pub(crate) fn with_stop(self, stop: Stop) -> Reply<T> {
        Reply { stop, ..self }
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Reply<U> {
        Reply {
            answer: change(self.answer),
            warnings: self.warnings,
            notes: self.notes,
            stop: self.stop,
        }
    }

    pub(crate) fn try_map<U, E>(
        self,
        change: impl FnOnce(T) -> Result<U, E>,
    ) -> Result<Reply<U>, E> {
        let Reply { answer, warnings, notes, stop } = self;
        Ok(Reply { answer: change(answer)?, warnings, notes, stop })
    }

    /// What was asked for.
    pub fn answer(&self) -> &T {
        &self.answer
    }

    /// What may be a slip in the input, to show before the answer.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// What may explain an unwelcome answer, to show after it.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// Why the answer is incomplete, if it is. Ask after writing it: long lists of steps are
    /// produced as they are written, and the interrupt can cut them short.
    pub fn stopped(&self) -> Option<&CommandError> {
        self.stop.0.get()
    }
}

/// The first reason for which an answer was cut short. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop(Arc<OnceLock<CommandError>>);

impl Stop {
    pub(crate) fn record(&self, why: impl Into<CommandError>) {
        self.0.get_or_init(|| why.into());
    }

    /// Whether the time limit or the user cut the answer short.
    pub(crate) fn is_interrupt(&self) -> bool {
        matches!(self.0.get(), Some(CommandError::Stopped(why)) if is_interrupt(why))
    }
}

/// Whether `why` came from outside the work, so that what was found before it still stands.
pub(crate) fn is_interrupt(why: &Unknown) -> bool {
    matches!(why, Unknown::Interrupted | Unknown::TimeLimit)
}
