//! Runs a program for a test. It depends on no other crate of the workspace, so any may use it.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::process::{Command, Stdio};

/// How a program ended, and what it printed.
#[derive(Debug)]
pub struct Run {
    /// The exit status.
    pub status: i32,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

impl Run {
    /// Runs `command` to its end, with `input` as standard input. Fails if it cannot start, is
    /// ended by a signal, or prints anything but UTF-8.
    pub fn of(command: &mut Command, input: &[u8]) -> io::Result<Run> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let mut pipe = child.stdin.take().expect("standard input is piped");
        let output = std::thread::scope(|scope| {
            // A program may fill its output pipe before it has read everything, so a thread writes.
            // One that refuses its arguments reads nothing, so a failed write is no fault.
            scope.spawn(move || pipe.write_all(input).ok());
            child.wait_with_output()
        })?;
        let text = |bytes| String::from_utf8(bytes).map_err(io::Error::other);
        let (out, err) = (text(output.stdout)?, text(output.stderr)?);
        match output.status.code() {
            Some(status) => Ok(Run { status, out, err }),
            None => Err(io::Error::other(format!("ended by {}: {err}", output.status))),
        }
    }

    /// Standard output as one JSON value. Panics if it is anything else.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        match serde_json::from_str(&self.out) {
            Ok(value) => value,
            Err(error) => panic!("{error}: {}{}", self.out, self.err),
        }
    }
}

/// Runs `program` as [`Run::of`] does, and panics where that fails.
#[track_caller]
pub fn run(program: impl AsRef<OsStr>, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(program);
    match Run::of(command.args(arguments), input.as_ref()) {
        Ok(run) => run,
        Err(error) => panic!("{command:?}: {error}"),
    }
}
