//! Errors in text, and files of formulas.

use std::ops::Range;

use casefile_io::{Normalised, is_blank};
use sat_core::Formula;
use sat_core::formula::Syntax;

use crate::course::notation::read_formula;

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
}

impl TextError {
    /// An error about the bytes `span` of `text`.
    pub(crate) fn new(text: &str, span: Range<usize>, message: impl ToString) -> TextError {
        let line = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
        TextError { line, span, message: message.to_string() }
    }

    /// An error about `part`, which is a slice of `text`.
    pub(crate) fn at(text: &str, part: &str, message: impl ToString) -> TextError {
        let start = (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len());
        TextError::new(text, start..start + part.len(), message)
    }

    /// This error about the normalised `text`, placed in the text as it was written.
    pub(crate) fn in_original(self, text: &Normalised) -> TextError {
        TextError::new(text.original(), text.original_span(self.span), self.message)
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

/// A formula of a knowledge base.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Premise {
    /// Its line in the file, from 1.
    pub line: usize,
    /// What it says.
    pub formula: Formula,
}

/// Reads a knowledge base: a formula on each line, with `#` comments.
pub fn read_premises(text: &str) -> Result<Vec<Premise>, TextError> {
    read_premises_in(text, Syntax::Standard)
}

pub(crate) fn read_premises_in(text: &str, syntax: Syntax) -> Result<Vec<Premise>, TextError> {
    read_normalised(text, |text| {
        let lines = text.lines().map(without_comment).zip(1..).filter(|(part, _)| !part.is_empty());
        let read = |(part, line)| Ok(Premise { line, formula: read_formula(text, part, syntax)? });
        lines.map(read).collect()
    })
}
