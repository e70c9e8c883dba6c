//! What there is to say about a user's input: where, why, and what to do.

use std::fmt::{self, Display};
use std::ops::Range;

use sat_core::formula::{ParseError, Syntax};

use crate::{Alternative, Normalised};

/// Of a very long line, only this many bytes on each side of the place are kept.
const CONTEXT_BYTES: usize = 160;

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

    /// A diagnostic about the bytes `span`.
    pub fn locate(&self, span: Range<usize>, cause: impl Display) -> Diagnostic {
        Diagnostic::new(cause).spanning(&self.text, span).in_source(self)
    }
}

/// A fault in some input, or a remark on it. Every reader reports this one type, and a front end
/// words it last. It displays as one line, with the advice that holds in any front end.
///
/// ```
/// use casefile_io::{Diagnostic, Source};
///
/// let source = Source::new("rules.txt", "p -> q\nq & & r");
/// let error = Diagnostic::new("a formula is missing").advise("remove one `&`");
/// let error = error.spanning(&source.text, 11..12);
/// assert_eq!(error.to_string(), "line 2: a formula is missing; remove one `&`");
/// assert_eq!(error.in_source(&source).excerpt().map(|excerpt| excerpt.column), Some(5));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub advice: Vec<Advice>,
    /// From 1.
    pub line: Option<usize>,
    /// The bytes at fault, in the text that was read.
    pub span: Option<Range<usize>>,
    excerpt: Option<Box<Excerpt>>,
}

/// Something that the user can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// What holds in any front end, such as how to mend the text.
    General(String),
    /// Ask another command, such as `logic tseitin`.
    Command {
        /// With the name of its program.
        command: &'static str,
        /// What it does, such as "gives clauses of linear size".
        effect: String,
    },
    /// Change a setting of the request.
    Setting {
        /// Its name, such as "limit".
        name: &'static str,
        /// What to set it to; `None` for a setting that is only on or off.
        value: Option<String>,
        /// What that does, such as "lists up to 500".
        effect: String,
    },
    /// Raise the limit of this name, such as "max-states".
    Raise(&'static str),
    /// Use one of these notations, in which the text can be read.
    Notation(Vec<Syntax>),
    /// Choose this reading. The other is a piece of advice too.
    Choose(Box<Alternative>),
}

impl Advice {
    /// An [`Advice::Command`].
    pub fn command(command: &'static str, effect: impl Into<String>) -> Advice {
        Advice::Command { command, effect: effect.into() }
    }

    /// An [`Advice::Setting`] that is switched on.
    pub fn switch_on(name: &'static str, effect: impl Into<String>) -> Advice {
        Advice::Setting { name, value: None, effect: effect.into() }
    }

    /// An [`Advice::Setting`] that takes a value.
    pub fn set(name: &'static str, value: impl Display, effect: impl Into<String>) -> Advice {
        Advice::Setting { name, value: Some(value.to_string()), effect: effect.into() }
    }

    /// It in words that need no particular front end, if there are any.
    fn in_general_words(&self) -> Option<String> {
        match self {
            Advice::General(words) => Some(words.clone()),
            Advice::Notation(names) => {
                Some(format!("or use the {} notation", crate::list(names, "or")))
            }
            Advice::Command { .. }
            | Advice::Setting { .. }
            | Advice::Raise(_)
            | Advice::Choose(_) => None,
        }
    }
}

impl From<String> for Advice {
    fn from(words: String) -> Advice {
        Advice::General(words)
    }
}

impl From<&str> for Advice {
    fn from(words: &str) -> Advice {
        Advice::General(words.to_owned())
    }
}

/// The line of a [`Source`] around the bytes at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The name of the source.
    pub file: String,
    /// In characters, from 1.
    pub column: usize,
    /// The line up to those bytes.
    pub before: String,
    /// Those of them that are on the line.
    pub marked: String,
    /// The rest of the line.
    pub after: String,
}

impl Diagnostic {
    /// One that has no place yet.
    pub fn new(cause: impl Display) -> Diagnostic {
        Diagnostic {
            cause: cause.to_string(),
            advice: Vec::new(),
            line: None,
            span: None,
            excerpt: None,
        }
    }

    /// With one more piece of advice.
    #[must_use]
    pub fn advise(mut self, advice: impl Into<Advice>) -> Diagnostic {
        self.advice.push(advice.into());
        self
    }

    /// With a cause that starts by naming what it is about, such as "question 3".
    #[must_use]
    pub fn about(self, subject: impl Display) -> Diagnostic {
        Diagnostic { cause: format!("{subject}: {}", self.cause), ..self }
    }

    /// About the bytes `span` of `text`.
    #[must_use]
    pub fn spanning(self, text: &str, span: Range<usize>) -> Diagnostic {
        let line_ends = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Diagnostic { line: Some(line_ends + 1), span: Some(span), ..self }
    }

    /// About `part`, which is a slice of `text`.
    #[must_use]
    pub fn at(self, text: &str, part: &str) -> Diagnostic {
        self.spanning(text, span_of(text, part))
    }

    /// About a whole line, for a reader that keeps no text.
    #[must_use]
    pub fn on_line(self, line: usize) -> Diagnostic {
        Diagnostic { line: Some(line), ..self }
    }

    /// This one, which came from reading only the slice `part`, placed in all of `text`.
    #[must_use]
    pub fn within(self, text: &str, part: &str) -> Diagnostic {
        let start = span_of(text, part).start;
        let span = self.span.clone().unwrap_or(0..part.len());
        self.spanning(text, start + span.start..start + span.end)
    }

    /// This one, which came from reading the normalised `text`, placed in the text as written.
    #[must_use]
    pub fn in_original(self, text: &Normalised) -> Diagnostic {
        match self.span.clone() {
            Some(span) => self.spanning(text.original(), text.original_span(span)),
            None => self,
        }
    }

    /// With the name and the line of `source`, whose text was read. Without a span, its cause
    /// starts with that name.
    #[must_use]
    pub fn in_source(self, source: &Source) -> Diagnostic {
        let Some(span) = self.span.clone() else {
            return self.about(&source.name);
        };
        let text = &source.text;
        let at = text.floor_char_boundary(span.start);
        let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[at..].find('\n').map_or(text.len(), |newline| at + newline);
        let start = text.floor_char_boundary(at.saturating_sub(CONTEXT_BYTES)).max(line_start);
        let end = text.floor_char_boundary(at + CONTEXT_BYTES).min(line_end);
        let mark_end = text.floor_char_boundary(span.end.clamp(at, end));
        let excerpt = Excerpt {
            file: source.name.clone(),
            column: text[line_start..at].chars().count() + 1,
            before: text[start..at].to_owned(),
            marked: text[at..mark_end].to_owned(),
            after: text[mark_end..end].to_owned(),
        };
        Diagnostic { excerpt: Some(Box::new(excerpt)), ..self.spanning(text, span) }
    }

    /// The line at fault, once it has been [placed in its source](Diagnostic::in_source).
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.excerpt.as_deref()
    }

    /// The readings to choose from, if the text has two.
    pub fn alternatives(&self) -> impl Iterator<Item = &Alternative> {
        self.advice.iter().filter_map(|advice| match advice {
            Advice::Choose(alternative) => Some(&**alternative),
            _ => None,
        })
    }

    /// The cause and the advice that holds in any front end, without the place.
    pub fn message(&self) -> String {
        self.message_with(|_| None)
    }

    /// The same, with a front end's own words for the advice that `own_words` has any for.
    pub fn message_with(&self, own_words: impl Fn(&Advice) -> Option<String>) -> String {
        let mut message = self.cause.clone();
        for advice in &self.advice {
            if let Some(words) = own_words(advice).or_else(|| advice.in_general_words()) {
                message += "; ";
                message += &words;
            }
        }
        message
    }

    /// What stands before the message to say where, such as "a.txt, line 2, column 5: ".
    pub fn place(&self) -> String {
        match (self.line, self.excerpt()) {
            (Some(line), Some(Excerpt { file, column, .. })) => {
                format!("{file}, line {line}, column {column}: ")
            }
            (Some(line), None) => format!("line {line}: "),
            (None, _) => String::new(),
        }
    }
}

/// The bytes of `text` that its slice `part` covers.
pub fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize).min(text.len());
    start..start + part.len()
}

/// Its span is in the formula's own text; see [`Diagnostic::within`].
impl From<ParseError> for Diagnostic {
    fn from(error: ParseError) -> Diagnostic {
        let advice = error.advice().map(Advice::from).into_iter().collect();
        Diagnostic { advice, span: Some(error.span()), ..Diagnostic::new(error.cause()) }
    }
}

impl From<sat_core::Unknown> for Diagnostic {
    fn from(why: sat_core::Unknown) -> Diagnostic {
        Diagnostic::new(why)
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place(), self.message())
    }
}

impl std::error::Error for Diagnostic {}

/// Gives `read` the text as it looks, without odd spaces, invisible marks or loose accents, and
/// places any error in the text as it was written.
pub fn read_normalised<T>(
    text: &str,
    read: impl FnOnce(&str) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    let text = Normalised::new(text);
    read(text.as_str()).map_err(|error| error.in_original(&text))
}
