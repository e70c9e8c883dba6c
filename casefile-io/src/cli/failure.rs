//! Why a program ends early.

use std::fmt::Display;
use std::io;
use std::path::Path;

use super::{Severity, render};
use crate::{CommandError, Diagnostic, Source};

/// Why a program could not do its job.
#[derive(Debug)]
pub enum Failure {
    /// The input or the command line is at fault.
    BadInput(String),
    /// The same, with a message that is complete.
    Rendered(String),
    /// A limit or Ctrl-C stopped the work.
    Stopped(String),
    /// Nobody reads the output any more.
    ClosedPipe,
}

impl Failure {
    /// Bad input.
    pub fn input(cause: impl Display) -> Failure {
        Failure::BadInput(cause.to_string())
    }

    /// Bad input in the file at `path`.
    pub fn in_file(path: &Path, cause: impl Display) -> Failure {
        Failure::BadInput(format!("{}: {cause}", super::input_name(path)))
    }

    /// Stopped by a limit.
    pub fn stopped(cause: impl Display) -> Failure {
        Failure::Stopped(cause.to_string())
    }

    /// Writes the message on standard error, and returns the exit status.
    pub fn report(self, statuses: super::Statuses) -> u8 {
        let (status, message) = match self {
            Failure::ClosedPipe => return 0,
            Failure::BadInput(message) => (statuses.bad_input, format!("error: {message}")),
            Failure::Rendered(message) => (statuses.bad_input, message),
            Failure::Stopped(message) => (statuses.stopped, format!("stopped: {message}")),
        };
        super::note(&message);
        status
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::BadInput(format!("cannot write the output: {error}")),
        }
    }
}

impl From<crate::output::OutputError> for Failure {
    fn from(error: crate::output::OutputError) -> Failure {
        Failure::input(error)
    }
}

impl From<sat_core::Unknown> for Failure {
    fn from(why: sat_core::Unknown) -> Failure {
        Failure::stopped(why)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::Rendered(render(&error, Severity::Error))
    }
}

impl From<CommandError> for Failure {
    fn from(error: CommandError) -> Failure {
        match error {
            CommandError::Input(fault) => fault.into(),
            CommandError::Inputs { understood, faults } => {
                let mut paragraphs = vec![understood];
                paragraphs.extend(faults.iter().map(|fault| render(fault, Severity::Error)));
                Failure::Rendered(paragraphs.join("\n\n"))
            }
            CommandError::Limit(limit) => Failure::Stopped(render(&limit, Severity::Limit)),
            CommandError::Stopped(why) => why.into(),
        }
    }
}

impl Source {
    /// Reads the file at `path`, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Source, Failure> {
        let text = crate::read_text(path).map_err(|error| match error {
            crate::ReadError::Io(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Failure::in_file(
                    path,
                    "there is no such file; name a file here, or - for standard input",
                )
            }
            _ => Failure::in_file(path, error),
        })?;
        Ok(Source { name: super::input_name(path), text })
    }
}
