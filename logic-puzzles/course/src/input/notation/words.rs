//! Finding the words of a formula's text, and the letters that they may stand for.

use std::borrow::Cow;
use std::ops::Range;

use casefile_io::unquoted;
use sat_core::formula::is_reserved;
use unicode_normalization::UnicodeNormalization;

pub(super) const PRIMES: [char; 3] = ['\'', '’', '′'];
/// The combining macron and the combining overline.
const BARS: [char; 2] = ['\u{304}', '\u{305}'];
const BAR_COMMANDS: [&str; 2] = ["\\overline", "\\bar"];
const BOLD_COMMANDS: [&str; 3] = ["\\mathbf", "\\textbf", "\\boldsymbol"];
const NAME_COMMANDS: [&str; 5] = ["\\mathit", "\\mathrm", "\\text", "\\textit", "\\operatorname"];
const NEGATIONS: [&str; 9] = ["~", "¬", "∼", "˜", "￢", "!", "-", "\\neg", "\\lnot"];

/// A name or a LaTeX command that is not in quotes.
pub(super) struct Word<'a> {
    /// The whole text.
    text: &'a str,
    pub span: Range<usize>,
    pub kind: WordKind<'a>,
}

pub(super) enum WordKind<'a> {
    /// A name, [with plain letters](with_plain_letters).
    Name(Cow<'a, str>),
    /// `\overline` or `\bar`.
    Bar,
    /// A bold `T`, `F`, `t` or `c`, which books keep for the constants.
    Constant(bool),
}

/// The words of `text` that the parser gives no meaning of its own.
pub(super) fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut resume = 0;
    unquoted(text).filter_map(move |(start, first)| {
        if start < resume {
            return None;
        }
        let rest = &text[start..];
        let (length, kind) = match first {
            '\\' => command(rest),
            _ if first.is_alphabetic() => name(rest),
            // Neither `2nd` nor `_x` has a word in it.
            _ if continues_name(first) && !PRIMES.contains(&first) => (name_length(rest), None),
            _ => return None,
        };
        resume = start + length;
        Some(Word { text, span: start..resume, kind: kind? })
    })
}

fn continues_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\u{300}'..='\u{36f}') || PRIMES.contains(&c)
}

/// Whether the byte `at` of `text` is a comma between two digits, as in `B1,1`.
pub(super) fn is_comma_between_digits(text: &str, at: usize) -> bool {
    text[..at].ends_with(char::is_numeric)
        && text[at..].strip_prefix(',').is_some_and(|after| after.starts_with(char::is_numeric))
}

/// With any subscript in braces, and any commas between its digits.
fn name_length(text: &str) -> usize {
    let mut is_in_braces = false;
    for (at, c) in text.char_indices() {
        match c {
            '{' if text[..at].ends_with('_') => is_in_braces = true,
            '}' if is_in_braces => is_in_braces = false,
            ',' | ' ' if is_in_braces => {}
            _ if continues_name(c) || is_comma_between_digits(text, at) => {}
            _ => return at,
        }
    }
    text.len()
}

fn name(text: &str) -> (usize, Option<WordKind<'_>>) {
    let written = &text[..name_length(text)];
    let kind = match written {
        "𝐓" | "𝐭" => Some(WordKind::Constant(true)),
        "𝐅" | "𝐜" => Some(WordKind::Constant(false)),
        _ if is_reserved(written) => None,
        _ => Some(WordKind::Name(with_plain_letters(written))),
    };
    (written.len(), kind)
}

/// The length of the LaTeX command that starts `text`, with a name that it sets in a font.
fn command(text: &str) -> (usize, Option<WordKind<'_>>) {
    let after = text[1..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let command = &text[..text.len() - after.len()];
    if BAR_COMMANDS.contains(&command) {
        return (command.len(), Some(WordKind::Bar));
    }
    let is_bold = BOLD_COMMANDS.contains(&command);
    let is_font = is_bold || NAME_COMMANDS.contains(&command);
    let inside = match after.strip_prefix('{') {
        Some(inside) if is_font => inside,
        _ => return (command.len(), None),
    };
    let argument = &inside[..inside.find(['{', '}']).unwrap_or(0)];
    let kind = match argument {
        "T" | "t" if is_bold => Some(WordKind::Constant(true)),
        "F" | "c" if is_bold => Some(WordKind::Constant(false)),
        _ if Letter::all_of(argument).is_some_and(|letters| letters.len() == 1) => {
            Some(WordKind::Name(argument.into()))
        }
        _ => None,
    };
    (command.len() + argument.len() + "{}".len(), kind)
}

/// `text` with ordinary letters and digits for the mathematical ones and the subscripts that come
/// from pasting, so that `𝑝₁` is `p1`.
pub(crate) fn with_plain_letters(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::new();
    for c in text.chars() {
        match c {
            '₀'..='₉' | 'ℎ' | '\u{1d400}'..='\u{1d7ff}' => {
                plain.extend([c].into_iter().nfkc())
            }
            '’' | '′' => plain.push('\''),
            _ => plain.push(c),
        }
    }
    plain.into()
}

impl Word<'_> {
    pub fn written(&self) -> &str {
        &self.text[self.span.clone()]
    }

    /// Whether it stands where only a connective can.
    pub fn follows_operand(&self) -> bool {
        let before = self.text[..self.span.start].trim_end();
        let earlier = before.trim_end_matches(continues_name);
        match &before[earlier.len()..] {
            "" => before.ends_with([')', ']', '}', '"', '”', '⊤', '⊥']),
            word => is_operand(word) && !earlier.ends_with('\\'),
        }
    }

    /// Whether only a connective can stand before what follows it.
    pub fn precedes_operand(&self) -> bool {
        let after = self.text[self.span.end..].trim_start();
        match &after[..name_length(after)] {
            "" if after.starts_with(['(', '[', '{', '"', '“', '⊤', '⊥']) => true,
            "" => NEGATIONS.iter().filter_map(|sign| after.strip_prefix(sign)).any(|negated| {
                // `->`, `-->` and `!=` are no negations.
                !negated.trim_start_matches('-').starts_with(['>', '='])
            }),
            word => is_operand(word),
        }
    }
}

fn is_operand(word: &str) -> bool {
    !is_reserved(word) && !word.eq_ignore_ascii_case("v")
}

/// One letter of a word with the marks that belong to it, such as `p`, `A1'` or `q̄`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Letter {
    pub base: char,
    /// With its index.
    pub name: String,
    pub is_barred: bool,
    pub primes: usize,
}

impl Letter {
    /// The letters of `word`; `None` if it holds anything else, as `is_wet` and `Zoë` do.
    pub fn all_of(word: &str) -> Option<Vec<Letter>> {
        let mut letters: Vec<Letter> = Vec::new();
        let mut is_in_braces = false;
        for c in word.nfd() {
            let last = letters.last_mut();
            if !is_in_braces && (c.is_ascii_alphabetic() || matches!(c, 'α'..='ω' | 'Α'..='Ω'))
            {
                if last.is_some_and(|last| last.name.ends_with('_')) {
                    return None;
                }
                letters.push(Letter { base: c, name: c.into(), is_barred: false, primes: 0 });
                continue;
            }
            let last = last?;
            match c {
                '\'' => last.primes += 1,
                _ if BARS.contains(&c) && !last.is_barred => last.is_barred = true,
                _ if last.primes > 0 => return None,
                _ if is_in_braces || c.is_ascii_digit() || "_,{".contains(c) => last.name.push(c),
                _ => return None,
            }
            is_in_braces = c == '{' || is_in_braces && c != '}';
        }
        Some(letters)
    }

    /// Whether it can be the sign for "or".
    pub fn is_v(&self) -> bool {
        self.name.eq_ignore_ascii_case("v") && !self.is_marked()
    }

    pub fn is_marked(&self) -> bool {
        self.is_barred || self.primes > 0
    }
}
