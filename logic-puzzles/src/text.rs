//! Errors in text, and its quotes and comments.

use std::ops::Range;

use casefile_io::{Alternative, Normalised, is_blank};
use sat_core::Formula;

/// Text that could not be read: where, why, and what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct TextError {
    /// Where, from 1.
    pub line: usize,
    /// The bytes at fault.
    pub span: Range<usize>,
    /// The cause, and what to do.
    pub message: String,
    /// The readings to choose from, if the text has two.
    pub(crate) alternatives: Box<[Alternative]>,
}

impl TextError {
    /// An error about the bytes `span` of `text`.
    pub(crate) fn new(text: &str, span: Range<usize>, message: impl ToString) -> TextError {
        let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
        TextError { line, span, message: message.to_string(), alternatives: Box::default() }
    }

    /// An error about `part`, which is a slice of `text`.
    pub(crate) fn at(text: &str, part: &str, message: impl ToString) -> TextError {
        let start = (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len());
        TextError::new(text, start..start + part.len(), message)
    }

    /// This error about the normalised `text`, placed in the text as it was written.
    pub(crate) fn in_original(self, text: &Normalised) -> TextError {
        let placed = TextError::new(text.original(), text.original_span(self.span), self.message);
        TextError { alternatives: self.alternatives, ..placed }
    }
}

/// Gives `read` the text as it looks, without odd spaces, invisible marks or loose accents, and
/// places any error in the text as it was written.
pub(crate) fn read_normalised<T>(
    text: &str,
    read: impl FnOnce(&str) -> Result<T, TextError>,
) -> Result<T, TextError> {
    let text = Normalised::new(text);
    read(text.as_str()).map_err(|error| error.in_original(&text))
}

/// Parses `part`, a slice of `text`, and places any error in `text`.
pub(crate) fn formula_in(text: &str, part: &str) -> Result<Formula, TextError> {
    part.parse().map_err(|error: sat_core::formula::ParseError| {
        TextError::at(text, &part[error.span()], error)
    })
}

/// The characters of `text` that are not in a quoted name, with their places.
pub(crate) fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quoted, mut escaped) = (false, false);
    text.char_indices().filter(move |&(_, c)| {
        quoted ^= !escaped && matches!(c, '"' | '“' | '”');
        escaped = !escaped && c == '\\';
        !quoted
    })
}

/// `line` up to its `#` comment. A `#` in a quoted name starts none.
pub(crate) fn before_comment(line: &str) -> &str {
    unquoted(line).find(|&(_, c)| c == '#').map_or(line, |(at, _)| &line[..at])
}

/// The same, trimmed.
pub(crate) fn without_comment(line: &str) -> &str {
    before_comment(line).trim_matches(is_blank)
}
