//! Why a program ends early, and pointing at the place in the input.

use std::fmt::Display;
use std::io;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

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

impl From<sat_core::Unknown> for Failure {
    fn from(why: sat_core::Unknown) -> Failure {
        Failure::stopped(why)
    }
}

/// A text that the user gave, with the name that messages call it.
#[derive(Clone, Debug)]
pub struct Source {
    /// A path, or a description such as "the formula".
    pub name: String,
    /// The decoded text.
    pub text: String,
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

    /// An error that shows its line and marks the bytes `span`.
    pub fn error(&self, span: Range<usize>, message: impl Display) -> Failure {
        Failure::Rendered(self.render(Level::ERROR, span, &message.to_string()))
    }

    /// The same for a limit that was reached there.
    pub fn stopped(&self, span: Range<usize>, message: impl Display) -> Failure {
        Failure::Stopped(self.render(Level::ERROR.no_name(), span, &message.to_string()))
    }

    /// Prints a warning that shows its line and marks the bytes `span`.
    pub fn warn(&self, span: Range<usize>, message: impl Display) {
        super::note(&self.render(Level::WARNING, span, &message.to_string()));
    }

    fn render(&self, level: Level, span: Range<usize>, message: &str) -> String {
        /// Of a very long line, only this many bytes on each side of the place are shown.
        const CONTEXT: usize = 160;
        let text = &self.text;
        let at = text.floor_char_boundary(span.start);
        let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[at..].find('\n').map_or(text.len(), |newline| at + newline);
        let line = text[..at].matches('\n').count() + 1;
        let origin = format!(
            "{}, line {line}, column {}",
            self.name,
            text[line_start..at].chars().count() + 1
        );
        let start = text.floor_char_boundary(at.saturating_sub(CONTEXT)).max(line_start);
        let end = text.floor_char_boundary(at + CONTEXT).min(line_end);
        let marked = at - start..text.floor_char_boundary(span.end.clamp(at, end)) - start;
        let snippet = Snippet::source(&text[start..end])
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(marked));
        Renderer::plain()
            .render(&[level.primary_title(format!("{origin}: {message}")).element(snippet)])
    }
}
