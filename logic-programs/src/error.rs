//! Errors and warnings, with their places.

use std::ops::Range;

use casefile_io::{CommandError, Source};
use sat_core::Unknown;

/// Something to say about a place in a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct Diagnostic {
    /// Which text, counting from 0 in the order they were given.
    pub text: usize,
    /// The line, from 1.
    pub line: usize,
    /// The bytes meant.
    pub span: Range<usize>,
    /// The cause, and what to do.
    pub message: String,
}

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
    #[error("{0}")]
    Request(String),
    /// The work passed the limit named.
    #[error("{0}")]
    Limit(String),
    /// The solver stopped, or the interrupt fired.
    #[error(transparent)]
    Stopped(#[from] Unknown),
}

impl Diagnostic {
    /// Its place among the texts that were read; `None` if its text is not among `sources`.
    pub(crate) fn locate(&self, sources: &[Source]) -> Option<casefile_io::Diagnostic> {
        Some(sources.get(self.text)?.locate(self.span.clone(), &self.message))
    }
}

impl Error {
    /// As a command reports it, with any place looked up in `sources`.
    pub(crate) fn in_sources(self, sources: &[Source]) -> CommandError {
        match self {
            Error::Text(fault) => {
                fault.locate(sources).map_or_else(|| CommandError::request(&fault), Into::into)
            }
            Error::Grounding(fault) => match fault.locate(sources) {
                Some(place) => CommandError::Limit(place),
                None => CommandError::limit(fault),
            },
            Error::Request(cause) => CommandError::request(cause),
            Error::Limit(cause) => CommandError::limit(cause),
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

    pub fn say(self, message: impl Into<String>) -> Diagnostic {
        let Place { text, line, start, end } = self;
        Diagnostic { text, line, span: start..end, message: message.into() }
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::Text(self.say(message))
    }
}
