//! What a reader reports about a file.

use std::fmt::Display;
use std::io;

use casefile_io::{Advice, Diagnostic};
use sat_core::Var;

/// A file that could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Reading or unpacking failed.
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    /// The text is at fault.
    #[error(transparent)]
    Syntax(#[from] Diagnostic),
    /// The text is WCNF or OPB, which [`optimize::read`](crate::optimize::read) takes.
    #[error(transparent)]
    Optimization(Diagnostic),
    /// Part of the file seems to be missing. [`relaxed`](crate::ReadOptions::relaxed) takes it as it is.
    #[error(transparent)]
    CutShort(Diagnostic),
    /// The file has two readings, which give different answers. Its advice names the
    /// [formats](crate::ReadOptions::format) to choose from, if that settles it.
    #[error(transparent)]
    Ambiguous(Diagnostic),
}

impl ReadError {
    /// What there is to say, for a front end to word.
    pub fn into_diagnostic(self) -> Diagnostic {
        match self {
            ReadError::Io(_) => Diagnostic::new(self),
            ReadError::Syntax(fault)
            | ReadError::Optimization(fault)
            | ReadError::CutShort(fault)
            | ReadError::Ambiguous(fault) => fault,
        }
    }

    pub(crate) fn at(line: u64, cause: impl Display) -> ReadError {
        ReadError::Syntax(on_line(line, cause))
    }

    /// With one more piece of advice.
    pub(crate) fn advise(mut self, advice: impl Into<Advice>) -> ReadError {
        match &mut self {
            ReadError::Io(_) => {}
            ReadError::Syntax(fault)
            | ReadError::Optimization(fault)
            | ReadError::CutShort(fault)
            | ReadError::Ambiguous(fault) => fault.advice.push(advice.into()),
        }
        self
    }

    pub(crate) fn too_many_vars(line: u64, declared: impl Display) -> ReadError {
        ReadError::at(line, format!("the header declares {declared} variables"))
            .advise(format!("the limit is {}", Var::LIMIT))
    }

    pub(crate) fn lone_zero(line: u64) -> ReadError {
        let cause = "this lone 0 is either an empty clause beyond the declared count, which no values \
                     satisfy, or a left-over trailer";
        ReadError::at(line, cause).advise("delete it, or count it in the header")
    }

    pub(crate) fn zero_as_variable(line: u64) -> ReadError {
        ReadError::at(line, "0 seems to be a variable here, but it can only end a clause")
            .advise("number the variables from 1, or put each clause on a line of its own")
    }

    /// `finding` says which format the text seems to be in.
    pub(crate) fn other_format(line: u64, finding: &str) -> ReadError {
        ReadError::Optimization(on_line(line, finding).advise(use_optimize("reads it")))
    }
}

/// These readers keep no text, so a line is all the place that a diagnostic has.
pub(crate) fn on_line(line: u64, cause: impl Display) -> Diagnostic {
    Diagnostic::new(cause).on_line(usize::try_from(line).unwrap_or(usize::MAX))
}

pub(crate) fn use_optimize(effect: &str) -> Advice {
    Advice::command("dimacs optimize", effect)
}

/// The warning that the variables go beyond those declared, first on `line`.
pub(crate) fn excess_vars(line: u64, declared: usize, highest: usize) -> Diagnostic {
    on_line(line, format!("the header declares {declared} variables, but they go up to {highest}"))
}
