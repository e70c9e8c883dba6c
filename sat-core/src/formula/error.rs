//! Text that is not a formula.

use std::fmt;
use std::ops::Range;

/// Text that is not a formula: where, why, and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    span: Range<usize>,
    cause: String,
    advice: Option<String>,
}

impl ParseError {
    /// One that has no place yet.
    pub(super) fn new(cause: impl Into<String>) -> ParseError {
        ParseError { span: 0..0, cause: cause.into(), advice: None }
    }

    pub(super) fn at(self, span: Range<usize>) -> ParseError {
        ParseError { span, ..self }
    }

    pub(super) fn advise(self, advice: impl Into<String>) -> ParseError {
        ParseError { advice: Some(advice.into()), ..self }
    }

    /// The bytes at fault. Empty at the end of the text.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What to write instead, if that can be said.
    pub fn advice(&self) -> Option<&str> {
        self.advice.as_deref()
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.advice {
            Some(advice) => write!(f, "{}; {advice}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ParseError {}
