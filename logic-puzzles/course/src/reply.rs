//! What a command gives back: its answer, and what there is to say beside it.

use std::fmt::{self, Display};
use std::sync::{Arc, OnceLock};

use sat_core::Unknown;
use serde::Serialize;

use crate::CommandError;

/// A command's answer, with its notes. It serialises as the answer alone.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Reply<T> {
    answer: T,
    #[serde(skip)]
    notes: Vec<Note>,
    #[serde(skip)]
    hints: Vec<Note>,
    #[serde(skip)]
    stop: Stop,
}

impl<T> Reply<T> {
    pub(super) fn new(answer: T, notes: Vec<Note>) -> Reply<T> {
        Reply { answer, notes, hints: Vec::new(), stop: Stop::default() }
    }

    pub(super) fn with_hints(self, hints: Vec<Note>) -> Reply<T> {
        Reply { hints, ..self }
    }

    pub(super) fn with_stop(self, stop: Stop) -> Reply<T> {
        Reply { stop, ..self }
    }

    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Reply<U> {
        Reply { answer: change(self.answer), notes: self.notes, hints: self.hints, stop: self.stop }
    }

    /// What was asked for.
    pub fn answer(&self) -> &T {
        &self.answer
    }

    /// Doubts about the input, to show before the answer.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// What may explain an unwelcome answer, to show after it.
    pub fn hints(&self) -> &[Note] {
        &self.hints
    }

    /// Why the answer is incomplete, if it is. Ask after writing it: long lists of steps are
    /// produced as they are written, and the interrupt can cut them short.
    pub fn stopped(&self) -> Option<&CommandError> {
        self.stop.0.get()
    }
}

/// A remark on the input. It displays as one line that starts with `note:` or `warning:`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    level: &'static str,
    message: String,
}

impl Note {
    pub(super) fn new(message: impl Into<String>) -> Note {
        Note { level: "note", message: message.into() }
    }

    pub(super) fn warning(message: impl Into<String>) -> Note {
        Note { level: "warning", message: message.into() }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.level, self.message)
    }
}

/// The first reason for which an answer was cut short. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop(Arc<OnceLock<CommandError>>);

impl Stop {
    pub(super) fn record(&self, why: impl Into<CommandError>) {
        self.0.get_or_init(|| why.into());
    }

    /// Whether the time limit or the user cut the answer short.
    pub(crate) fn is_interrupt(&self) -> bool {
        matches!(self.0.get(), Some(CommandError::Stopped(why)) if is_interrupt(why))
    }
}

/// Whether `why` came from outside the work, so that what was found before it still stands.
pub(super) fn is_interrupt(why: &Unknown) -> bool {
    matches!(why, Unknown::Interrupted | Unknown::TimeLimit)
}
