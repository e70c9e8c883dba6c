//! Errors and warnings, with their places.

use std::fmt::Display;

use casefile_io::{Advice, CommandError, Diagnostic, Source};
use sat_core::Unknown;

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is at fault.
    #[error(transparent)]
    Text(Diagnostic),
    /// Grounding passed a limit at this rule.
    #[error(transparent)]
    Grounding(Diagnostic),
    /// The request does not fit the program or game: an illegal move, say.
    #[error(transparent)]
    Request(Diagnostic),
    /// The work passed the limit named.
    #[error(transparent)]
    Limit(Diagnostic),
    /// The solver stopped, or the interrupt fired.
    #[error(transparent)]
    Stopped(#[from] Unknown),
}

impl Error {
    pub(crate) fn request(cause: impl Display) -> Error {
        Error::Request(Diagnostic::new(cause))
    }

    pub(crate) fn limit(cause: impl Display) -> Error {
        Error::Limit(Diagnostic::new(cause))
    }

    /// With one more piece of advice.
    pub(crate) fn advise(mut self, advice: impl Into<Advice>) -> Error {
        match &mut self {
            Error::Text(fault)
            | Error::Grounding(fault)
            | Error::Request(fault)
            | Error::Limit(fault) => {
                fault.advice.push(advice.into());
            }
            Error::Stopped(_) => {}
        }
        self
    }

    /// As a command reports it, with any place looked up in `sources`.
    pub(crate) fn in_sources(self, sources: &[Source]) -> CommandError {
        match self {
            Error::Text(fault) | Error::Request(fault) => {
                CommandError::Input(fault.in_sources(sources))
            }
            Error::Grounding(limit) | Error::Limit(limit) => {
                CommandError::Limit(limit.in_sources(sources))
            }
            Error::Stopped(why) => CommandError::Stopped(why),
        }
    }
}

impl From<Error> for CommandError {
    fn from(error: Error) -> CommandError {
        error.in_sources(&[])
    }
}

/// A stretch of one of the texts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub text: usize,
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

impl Place {
    pub fn to(self, last: Place) -> Place {
        Place { end: last.end, ..self }
    }

    pub fn say(self, cause: impl Display) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(cause).on_line(self.line);
        diagnostic.span = Some(self.start..self.end);
        diagnostic.text_index = self.text;
        diagnostic
    }

    /// An error here that `fault`, which has no place yet, describes.
    pub fn report(self, fault: &Diagnostic) -> Error {
        let mut placed = self.say(&fault.cause);
        placed.advice.clone_from(&fault.advice);
        Error::Text(placed)
    }

    pub fn error(self, cause: impl Display) -> Error {
        Error::Text(self.say(cause))
    }
}
