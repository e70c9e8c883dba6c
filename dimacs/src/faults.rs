//! What a reader reports about a file.

use std::{fmt, io};

use sat_core::Var;

/// A file that could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Reading or unpacking failed.
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    /// The text is at fault.
    #[error("line {line}: {message}")]
    #[non_exhaustive]
    Syntax {
        /// Where, from 1.
        line: u64,
        /// The cause, and what to do.
        message: String,
        /// The text is WCNF or OPB, which [`optimize::read`](crate::optimize::read) takes.
        is_optimization: bool,
    },
}

impl ReadError {
    pub(crate) fn at(line: u64, message: impl Into<String>) -> ReadError {
        ReadError::Syntax { line, message: message.into(), is_optimization: false }
    }

    pub(crate) fn too_many_vars(line: u64, declared: impl fmt::Display) -> ReadError {
        ReadError::at(
            line,
            format!("the header declares {declared} variables; the limit is {}", Var::LIMIT),
        )
    }

    pub(crate) fn lone_zero(line: u64) -> ReadError {
        ReadError::at(
            line,
            "this lone 0 is either an empty clause beyond the declared count, which no values satisfy, \
             or a left-over trailer; delete it, or count it in the header",
        )
    }

    /// `finding` says which format the text seems to be in.
    pub(crate) fn other_format(line: u64, finding: &str) -> ReadError {
        let message = format!("{finding}; use `dimacs optimize`");
        ReadError::Syntax { line, message, is_optimization: true }
    }
}

/// Something irregular that has only one reasonable reading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Where, from 1.
    pub line: u64,
    /// What was found.
    pub message: String,
}

impl Warning {
    /// The header on `line` gives another number of `things` than were `found`.
    pub(crate) fn wrong_count(line: u64, things: &str, declared: usize, found: usize) -> Warning {
        let doubt = if found < declared { "; the file may be cut short" } else { "" };
        let message =
            format!("the header declares {declared} {things}, but there are {found}{doubt}");
        Warning { line, message }
    }

    /// The variables go beyond those declared, first on `line`.
    pub(crate) fn excess_vars(line: u64, declared: usize, highest: usize) -> Warning {
        let message =
            format!("the header declares {declared} variables, but they go up to {highest}");
        Warning { line, message }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
