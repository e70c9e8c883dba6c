//! Arguments on one line, such as `A -> B, ~B |- ~A`.

use std::fmt;
use std::ops::Range;

use casefile_io::is_blank;
use sat_core::Formula;
use sat_core::formula::Syntax;

use super::notation::read_formula;
use super::wording::plain;
use crate::TextError;
use crate::text::{before_comment, read_normalised, unquoted};

/// Longer spellings come before their parts.
const TURNSTILES: &[&str] = &[
    ":|-:",
    "|=",
    "⊢",
    "⊨",
    "⊧",
    "∴",
    "\\vdash",
    "\\vDash",
    "\\models",
    "\\therefore",
    "|–",
    "|—",
    "|−",
];
/// It can also be read as "or not".
const PLAIN_TURNSTILE: &str = "|-";
const TURNSTILE_WORD: &str = "therefore";
const EXAMPLE: &str = "write premises, `|-` and a conclusion, as in `A -> B, ~B |- ~A`";

/// Premises and a conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Argument {
    pub premises: Vec<Formula>,
    pub conclusion: Formula,
}

impl Argument {
    pub fn new(premises: &[Formula], conclusion: &Formula) -> Argument {
        Argument { premises: premises.to_vec(), conclusion: conclusion.clone() }
    }

    /// Reads an argument. One formula alone is a conclusion that has no premise.
    pub fn read(text: &str, syntax: Syntax) -> Result<Argument, TextError> {
        let (mut premises, conclusion) = read_parts(text, syntax)?;
        let lone_formula = || premises.pop().filter(|_| premises.is_empty());
        match conclusion.or_else(lone_formula) {
            Some(conclusion) => Ok(Argument { premises, conclusion }),
            None => {
                let message = format!("this has no conclusion; {EXAMPLE}");
                Err(TextError::new(text, text.len()..text.len(), message))
            }
        }
    }

    /// The formula that is true exactly in its countermodels.
    pub fn denial(&self) -> Formula {
        Formula::all(self.premises.iter().cloned().chain([!&self.conclusion]))
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.premises.iter().chain([&self.conclusion])
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let premises: Vec<String> = self.premises.iter().map(plain).collect();
        let gap = if premises.is_empty() { "" } else { " " };
        write!(f, "{}{gap}|- {}", premises.join(", "), plain(&self.conclusion))
    }
}

/// Whether `text` has a sign that stands before a conclusion.
pub(crate) fn has_turnstile(text: &str) -> bool {
    !turnstiles(&without_comments(text)).is_empty()
}

/// `text` with spaces in place of its comments, so that the rest keeps its place.
fn without_comments(text: &str) -> String {
    let blanked = |line: &str| {
        let content = before_comment(line);
        content.to_owned() + &" ".repeat(line.len() - content.len())
    };
    text.split('\n').map(blanked).collect::<Vec<_>>().join("\n")
}

/// Reads a list of formulas, and the conclusion after it if there is one.
pub(crate) fn read_parts(
    text: &str,
    syntax: Syntax,
) -> Result<(Vec<Formula>, Option<Formula>), TextError> {
    read_normalised(&without_comments(text), |text| {
        let turnstile = match &turnstiles(text)[..] {
            [] => return Ok((read_list(text, text, syntax)?, None)),
            [only] => only.clone(),
            [_, second, ..] => {
                let message = "this is a second turnstile; write one, and `| ~` for \"or not\"";
                return Err(TextError::new(text, second.clone(), message));
            }
        };
        let premises = text[..turnstile.start].trim_end().trim_end_matches('/');
        let premises = read_list(text, premises, syntax)?;
        match &read_list(text, &text[turnstile.end..], syntax)?[..] {
            [conclusion] => Ok((premises, Some(conclusion.clone()))),
            _ => {
                let message = format!("one conclusion must follow this sign; {EXAMPLE}");
                Err(TextError::new(text, turnstile, message))
            }
        }
    })
}

/// The places of the signs that may stand before the conclusion, of the clearest kind there is.
fn turnstiles(text: &str) -> Vec<Range<usize>> {
    let (mut clear, mut spaced, mut plain) = (Vec::<Range<usize>>::new(), Vec::new(), Vec::new());
    for (at, _) in outside_brackets(text) {
        let rest = &text[at..];
        if clear.last().is_some_and(|last| at < last.end) {
            continue;
        } else if let Some(sign) = TURNSTILES.iter().find(|&sign| rest.starts_with(sign)) {
            clear.push(at..at + sign.len());
        } else if is_turnstile_word(text, at) {
            spaced.push(at..at + TURNSTILE_WORD.len());
        } else if let Some(after) = rest.strip_prefix(PLAIN_TURNSTILE) {
            let kind = if after.starts_with(is_blank) { &mut spaced } else { &mut plain };
            kind.push(at..at + PLAIN_TURNSTILE.len());
        }
    }
    clear.extend(spaced);
    if clear.is_empty() { plain } else { clear }
}

fn is_turnstile_word(text: &str, at: usize) -> bool {
    let end = at + TURNSTILE_WORD.len();
    text.get(at..end).is_some_and(|word| word.eq_ignore_ascii_case(TURNSTILE_WORD))
        && !text[..at].ends_with(char::is_alphanumeric)
        && text[end..].starts_with(is_blank)
}

pub(crate) fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0usize;
    unquoted(text).filter(move |&(_, c)| {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    })
}

/// Reads `list`, a slice of `text` in which commas, semicolons or line ends part the formulas.
fn read_list(text: &str, list: &str, syntax: Syntax) -> Result<Vec<Formula>, TextError> {
    // In LaTeX, `\,` and `\;` are spaces.
    let is_separator =
        |&(at, c): &(usize, char)| matches!(c, ',' | ';' | '\n') && !list[..at].ends_with('\\');
    let ends = outside_brackets(list).filter(is_separator).map(|(at, _)| at).chain([list.len()]);
    let (mut formulas, mut start) = (Vec::new(), 0);
    for end in ends {
        let part = list[start..end].trim_matches(|c| is_blank(c) || c == '$');
        if !part.is_empty() {
            formulas.push(read_formula(text, part, syntax)?);
        }
        start = end + 1;
    }
    Ok(formulas)
}
