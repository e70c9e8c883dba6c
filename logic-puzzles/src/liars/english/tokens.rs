//! English text as words, punctuation and sentences.

use std::ops::Range;

use super::lexicon::in_class;
use crate::TextError;

pub const OPEN: &str = "<";
pub const CLOSE: &str = ">";

#[derive(Clone, Debug)]
pub struct Token {
    /// In lower case, with contractions spelt out and every quote as [`OPEN`] or [`CLOSE`].
    pub word: String,
    pub span: Range<usize>,
    pub capital: bool,
    /// How many line ends come just before it.
    pub breaks: usize,
    /// How many quotations it is inside; a quote is outside its own.
    pub depth: usize,
}

impl Token {
    pub fn is_word(&self) -> bool {
        self.word.starts_with(char::is_alphanumeric)
    }

    pub fn is_stop(&self) -> bool {
        matches!(self.word.as_str(), "." | "?" | "!")
    }
}

pub fn span_of(tokens: &[Token]) -> Range<usize> {
    tokens.first().map_or(0, |t| t.span.start)..tokens.last().map_or(0, |t| t.span.end)
}

/// The length of the comment, bullet or item number that `line` starts with.
fn margin(line: &str) -> usize {
    if line.starts_with('#') {
        return line.find(['\n', '\r']).unwrap_or(line.len());
    }
    let first = line.split(char::is_whitespace).next().unwrap_or_default();
    let number = first.trim_start_matches('(').strip_suffix(['.', ')']);
    let numbered = number.is_some_and(|number| number.parse::<u16>().is_ok());
    if numbered || matches!(first, "-" | "*" | "•") { first.len() } else { 0 }
}

fn word_length(rest: &str) -> usize {
    let inner = |at: usize, c: char| {
        c.is_alphanumeric()
            || ('\u{300}'..='\u{36f}').contains(&c)
            || "'’-_".contains(c) && rest[at + c.len_utf8()..].starts_with(char::is_alphanumeric)
    };
    let end = rest.char_indices().find(|&(at, c)| !inner(at, c)).map_or(rest.len(), |(at, _)| at);
    let title = ["Mr", "Mrs", "Ms", "Dr"].contains(&&rest[..end]) && rest[end..].starts_with('.');
    end + usize::from(title)
}

/// The words that `written` stands for, each with the bytes it takes.
fn expand(written: &str) -> Vec<(String, usize)> {
    let word = written.to_lowercase().replace('’', "'");
    let Some((stem, ending)) = word.rsplit_once('\'') else { return vec![(word, written.len())] };
    let (stem, ending) = match (stem, ending) {
        ("won", "t") => ("will", "not"),
        ("can", "t") => ("can", "not"),
        (_, "t") if stem.ends_with('n') => (&stem[..stem.len() - 1], "not"),
        (_, "m") => (stem, "am"),
        (_, "re") => (stem, "are"),
        (_, "d") => (stem, "would"),
        ("it" | "he" | "she" | "that" | "there" | "who" | "what", "s") => (stem, "is"),
        (_, "s") => (stem, "'s"),
        _ => return vec![(word, written.len())],
    };
    let split = written.rfind(['\'', '’']).unwrap_or(0);
    vec![(stem.to_owned(), split), (ending.to_owned(), written.len() - split)]
}

pub fn tokenize(text: &str) -> Result<Vec<Token>, TextError> {
    let mut tokens: Vec<Token> = Vec::new();
    // Each open quote: whether it is double, and where.
    let mut quotes: Vec<(bool, Range<usize>)> = Vec::new();
    let (mut at, mut breaks) = (0, 0);
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        if c.is_whitespace() {
            breaks += usize::from(c == '\n' || c == '\r' && !rest.starts_with("\r\n"));
            at += c.len_utf8();
            continue;
        }
        if (breaks > 0 || tokens.is_empty()) && margin(rest) > 0 {
            at += margin(rest);
            continue;
        }
        let mut depth = quotes.len();
        let words = if c.is_alphanumeric() {
            expand(&rest[..word_length(rest)])
        } else if "\"“”„«»'`‘’".contains(c) {
            let doubled = rest.starts_with("``") || rest.starts_with("''");
            let length = if doubled { 2 } else { c.len_utf8() };
            let double = doubled || "\"“”„«»".contains(c);
            let starts_word = text[..at].ends_with(char::is_whitespace)
                && rest[length..].starts_with(char::is_alphanumeric);
            let word = if quotes.last().is_some_and(|open| open.0 == double) && !starts_word {
                quotes.pop();
                depth -= 1;
                CLOSE
            } else if !double && text[..at].ends_with('s') {
                "'s"
            } else {
                quotes.push((double, at..at + length));
                OPEN
            };
            vec![(word.to_owned(), length)]
        } else {
            let word = match c {
                '–' | '—' => "-".to_owned(),
                '<' | '>' => format!("\\{c}"),
                _ => c.to_string(),
            };
            vec![(word, c.len_utf8())]
        };
        for (word, length) in words {
            let capital = text[at..].starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
            tokens.push(Token { word, span: at..at + length, capital, breaks, depth });
            (at, breaks) = (at + length, 0);
        }
    }
    match quotes.into_iter().next() {
        Some((_, span)) => Err(TextError::new(text, span, "this quotation is never closed")),
        None => Ok(tokens),
    }
}

/// The sentences, each with its final stop.
pub fn sentences(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut found, mut start) = (Vec::new(), 0);
    for end in 1..=tokens.len() {
        if ends_sentence(&tokens[start..end], &tokens[end..]) {
            found.push(&tokens[start..end]);
            start = end;
        }
    }
    found.retain(|sentence| !sentence.iter().all(Token::is_stop));
    found
}

fn ends_sentence(so_far: &[Token], rest: &[Token]) -> bool {
    let (Some(last), Some(next)) = (so_far.last(), rest.first()) else { return true };
    if last.depth > 0 || last.word == OPEN {
        return false;
    }
    if last.is_stop() {
        return true;
    }
    let fresh = next.capital || next.word == OPEN;
    if last.word == CLOSE {
        // The speaker is still to come after a leading quotation, or after "Asked ...".
        let unattributed = so_far[0].word == OPEN
            && so_far.iter().rev().skip(1).all(|t| t.depth > 0 || t.word == OPEN);
        let asked = so_far.iter().take(2).any(|token| in_class("asked", &token.word))
            && in_class("asked", &so_far[0].word);
        let after_comma = so_far.iter().rev().nth(1).is_some_and(|token| token.word == ",");
        return fresh && !unattributed && !asked && !after_comma;
    }
    let speech = rest.get(1).is_some_and(|t| t.word == ":" || in_class("say", &t.word));
    let unfinished = in_class("unfinished", &last.word) && !(last.capital && last.word == "a");
    let question = next.capital && in_class("wh", &next.word);
    next.breaks > 1 && !unfinished
        || next.breaks > 0 && fresh && (speech || question) && (!unfinished || last.word == ":")
}
