//! What a reader reports about a file.

use std::{fmt, io};

use sat_core::Var;

use crate::FileFormat;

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
    /// Part of the file seems to be missing. [`relaxed`](crate::ReadOptions::relaxed) takes it as it is.
    #[error("line {line}: {message}")]
    #[non_exhaustive]
    CutShort {
        /// Where, from 1.
        line: u64,
        /// The cause, and what to do.
        message: String,
    },
    /// The file has two readings, which give different answers.
    #[error("line {line}: {message}")]
    #[non_exhaustive]
    Ambiguous {
        /// Where, from 1.
        line: u64,
        /// The readings.
        message: String,
        /// The [formats](crate::ReadOptions::format) to choose from, if that settles it.
        formats: Vec<FileFormat>,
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

    pub(crate) fn zero_as_variable(line: u64) -> ReadError {
        ReadError::at(
            line,
            "0 seems to be a variable here, but it can only end a clause; \
             number the variables from 1, or put each clause on a line of its own",
        )
    }

    pub(crate) fn cnf_or_wcnf() -> ReadError {
        ReadError::Ambiguous {
            line: 1,
            message: "there is no header, so each clause could start with a literal (CNF) \
                      or with a weight (WCNF)"
                .to_owned(),
            formats: vec![FileFormat::Cnf, FileFormat::Wcnf],
        }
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
    /// The file may be cut short, and was taken as it is.
    pub is_cut_short: bool,
}

impl Warning {
    pub(crate) fn at(line: u64, message: impl Into<String>) -> Warning {
        Warning { line, message: message.into(), is_cut_short: false }
    }

    /// The variables go beyond those declared, first on `line`.
    pub(crate) fn excess_vars(line: u64, declared: usize, highest: usize) -> Warning {
        let message =
            format!("the header declares {declared} variables, but they go up to {highest}");
        Warning::at(line, message)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
