//! A user's text, and what there is to say about a place in it.

use std::fmt::{self, Display};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use sat_core::formula::Notation;
use serde::Serialize;

use crate::{Alternative, Setting, printable};

/// Of a very long line, only this many bytes on each side of the place are shown.
const CONTEXT_BYTES: usize = 160;

/// Readers word a message as the cause, this, and what to do.
const BEFORE_ADVICE: &str = "; ";

/// A text that the user gave, with the name that messages call it.
#[derive(Clone, Debug)]
pub struct Source {
    /// A path, or a description such as "the formula".
    pub name: String,
    /// The decoded text.
    pub text: String,
}

impl Source {
    /// `text`, which messages call `name`.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { name: name.into(), text: text.into() }
    }

    /// Places a message at the bytes `span`. What follows its first semicolon is the advice.
    pub fn locate(&self, span: Range<usize>, message: impl Display) -> Located {
        let text = &self.text;
        let at = text.floor_char_boundary(span.start);
        let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[at..].find('\n').map_or(text.len(), |newline| at + newline);
        let start = text.floor_char_boundary(at.saturating_sub(CONTEXT_BYTES)).max(line_start);
        let end = text.floor_char_boundary(at + CONTEXT_BYTES).min(line_end);
        let mark_end = text.floor_char_boundary(span.end.clamp(at, end));
        let message = message.to_string();
        let (cause, advice) = split_advice(&message);
        Located {
            file: self.name.clone(),
            line: text[..at].matches('\n').count() + 1,
            column: text[line_start..at].chars().count() + 1,
            cause: cause.to_owned(),
            advice: advice.map(str::to_owned),
            alternatives: Box::default(),
            excerpt: Box::new(Excerpt {
                before: text[start..at].to_owned(),
                marked: text[at..mark_end].to_owned(),
                after: text[mark_end..end].to_owned(),
            }),
        }
    }
}

/// A semicolon between quotation marks is the user's own text, and starts no advice.
fn split_advice(message: &str) -> (&str, Option<&str>) {
    let is_unquoted = |at: &usize| {
        let before = &message[..*at];
        ['`', '"'].iter().all(|&quote| before.matches(quote).count().is_multiple_of(2))
    };
    let semicolons = message.match_indices(BEFORE_ADVICE).map(|(at, _)| at);
    match semicolons.take(CONTEXT_BYTES).find(is_unquoted) {
        Some(at) => (&message[..at], Some(&message[at + BEFORE_ADVICE.len()..])),
        None => (message, None),
    }
}

/// A fault or a doubt at one place in a [`Source`].
///
/// ```
/// use casefile_io::Source;
///
/// let source = Source::new("rules.txt", "p -> q\nq & & r");
/// let error = source.locate(11..12, "a formula is missing; remove one `&`");
/// assert_eq!((error.line, error.column), (2, 5));
/// assert_eq!(error.cause, "a formula is missing");
/// assert_eq!(error.advice.as_deref(), Some("remove one `&`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Located {
    /// The name of the source.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub advice: Option<String>,
    /// The readings to choose from, if the text has two.
    #[serde(skip)]
    pub alternatives: Box<[Alternative]>,
    excerpt: Box<Excerpt>,
}

/// The line around the place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Excerpt {
    before: String,
    marked: String,
    after: String,
}

/// How a rendered [`Located`] is headed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is used, but may not mean what was intended.
    Warning,
    /// A limit was reached here. The caller supplies the heading.
    Limit,
}

impl Located {
    /// The line before the place, the place, and the line after it.
    pub fn excerpt(&self) -> [&str; 3] {
        [&self.excerpt.before, &self.excerpt.marked, &self.excerpt.after]
    }

    /// The message, then the line with the place marked under it.
    pub fn render(&self, severity: Severity) -> String {
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Limit => Level::ERROR.no_name(),
        };
        let Excerpt { before, marked, after } = &*self.excerpt;
        let line = format!("{before}{marked}{after}");
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source(&line).line_start(self.line).annotation(mark);
        let title = level.primary_title(self.to_string());
        let mut rendered = Renderer::plain().render(&[title.element(snippet)]);
        rendered.extend(self.alternatives.iter().map(offer));
        rendered
    }
}

/// The lines that offer `alternative` in a terminal.
fn offer(alternative: &Alternative) -> String {
    let mut lines = format!("\nIf {}:", alternative.meaning());
    for formula in &alternative.formulas {
        let written = formula.display(Notation::Ascii).textbook().to_string();
        lines += &format!("\n  read as  {}", printable(&written));
    }
    if let Some(result) = &alternative.result {
        lines += &format!("\n  result   {}", printable(result));
    }
    let conventions = alternative.conventions;
    let way = match alternative.setting {
        Setting::Request => format!("--notation {conventions}"),
        Setting::Sheet => format!("the line `Notation: {conventions}` at the top of the sheet"),
        Setting::Repl => format!("the command `notation {conventions}`"),
    };
    lines + &format!("\n  choose it with {way}")
}

impl Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}, column {}: {}", self.file, self.line, self.column, self.cause)?;
        match &self.advice {
            Some(advice) => write!(f, "{BEFORE_ADVICE}{advice}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Located {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_semicolon_starts_no_advice() {
        let error = Source::new("f", "a; b").locate(0..4, "`a; b` is no name; write one word");
        assert_eq!(error.cause, "`a; b` is no name");
        assert_eq!(error.to_string(), "f, line 1, column 1: `a; b` is no name; write one word");
    }

    #[test]
    fn a_span_past_the_end_or_inside_a_character_is_rendered() {
        let source = Source::new("f", "é\nü");
        assert!(source.locate(1..99, "odd").render(Severity::Error).contains("line 1, column 1"));
        assert!(source.locate(99..99, "odd").render(Severity::Error).contains("line 2, column 2"));
    }
}
