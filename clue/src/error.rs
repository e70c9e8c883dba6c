//! What can go wrong.

use std::ops::Range;

use sat_core::Unknown;

/// A deck, set-up or event that makes no sense, whatever the other entries say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// No card, player or edition has this name, or several do.
    #[error("{0}")]
    Name(String),
    /// The deck or the table is impossible, or passes a limit.
    #[error("{0}")]
    Setup(String),
    /// The event is not one that can happen.
    #[error("{0}")]
    Event(String),
}

/// A saved or typed game that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct ParseError {
    /// Where, from 1.
    pub line: usize,
    /// The bytes at fault.
    pub span: Range<usize>,
    /// The cause, and what to do.
    pub message: String,
}

impl ParseError {
    /// An error about `part`, which is a slice of `text`.
    pub(crate) fn at(text: &str, part: &str, message: impl ToString) -> ParseError {
        let start = (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len());
        let line = text.as_bytes()[..start].iter().filter(|&&byte| byte == b'\n').count() + 1;
        ParseError { line, span: start..start + part.len(), message: message.to_string() }
    }
}

/// Why a question about a game has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReasonError {
    /// No deal fits the entries. [`ClueReasoner::conflict`](crate::ClueReasoner::conflict) says
    /// which of them clash.
    #[error("the entries contradict each other")]
    Contradiction,
    /// The work was stopped.
    #[error(transparent)]
    Stopped(#[from] Unknown),
    /// The question is about a card or a seat of some other game.
    #[error(transparent)]
    Invalid(#[from] GameError),
}
