//! What can go wrong.

use std::fmt::Display;

use casefile_io::{Advice, Diagnostic};
use sat_core::Unknown;

/// A deck, set-up or event that makes no sense, whatever the other entries say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// No card, player or edition has this name, or several do.
    #[error(transparent)]
    Name(Diagnostic),
    /// The deck or the table is impossible, or passes a limit.
    #[error(transparent)]
    Setup(Diagnostic),
    /// The event is not one that can happen.
    #[error(transparent)]
    Event(Diagnostic),
}

impl GameError {
    pub(crate) fn name(cause: impl Display) -> GameError {
        GameError::Name(Diagnostic::new(cause))
    }

    pub(crate) fn setup(cause: impl Display) -> GameError {
        GameError::Setup(Diagnostic::new(cause))
    }

    pub(crate) fn event(cause: impl Display) -> GameError {
        GameError::Event(Diagnostic::new(cause))
    }

    /// With one more piece of advice.
    pub(crate) fn advise(mut self, advice: impl Into<Advice>) -> GameError {
        let (GameError::Name(fault) | GameError::Setup(fault) | GameError::Event(fault)) =
            &mut self;
        fault.advice.push(advice.into());
        self
    }
}

impl From<GameError> for Diagnostic {
    fn from(error: GameError) -> Diagnostic {
        let (GameError::Name(fault) | GameError::Setup(fault) | GameError::Event(fault)) = error;
        fault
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
