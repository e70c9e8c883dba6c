//! Noticing that a formula was written in another notation than the one it is read in.

use sat_core::Formula;
use sat_core::formula::{Notation, Syntax};

use super::reply::Note;
use super::wording::atom;
use crate::TextError;
use crate::text::unquoted;

/// Small letters further apart than this, as in `ivy`, spell a word and not a disjunction.
const NEIGHBOURING_LETTERS: u8 = 3;

/// Parses `part`, a slice of `text`. An error names the notations in which it would read.
pub(crate) fn read_formula(text: &str, part: &str, syntax: Syntax) -> Result<Formula, TextError> {
    Formula::parse_in(part, syntax).map_err(|error| {
        let at_fault = &part[error.span()];
        let advice = other_notations(part, at_fault, syntax);
        TextError::at(text, at_fault, format!("{error}{advice}"))
    })
}

fn other_notations(written: &str, at_fault: &str, syntax: Syntax) -> String {
    // Boolean algebra reads any run of letters as a product, so only its own signs suggest it.
    let is_boolean_sign = |text: &str| text.starts_with(['+', '*', '’', '′', '\'']);
    let is_likely = |other: &Syntax| match other {
        Syntax::Boolean => is_boolean_sign(at_fault),
        Syntax::Forallx => false,
        _ => *other != syntax,
    };
    let readers = Syntax::ALL.iter().copied().filter(is_likely);
    let readers = readers.filter(|&other| Formula::parse_in(written, other).is_ok());
    let flags: Vec<String> = readers.map(|other| format!("`--notation {other}`")).collect();
    if flags.is_empty() { String::new() } else { format!("; or use {}", flags.join(" or ")) }
}

/// What there is to say if `formula` may not mean what its writer thinks.
pub(crate) fn doubt(formula: &Formula, syntax: Syntax) -> Option<Note> {
    if !matches!(syntax, Syntax::Standard | Syntax::Programmer) {
        return None;
    }
    let atoms = formula.atoms();
    if let Some(name) = atoms.iter().find(|name| looks_like_disjunction(name)) {
        let name = atom(name);
        return Some(Note::warning(format!(
            "{name} is read as one atom; with `--notation textbook`, `v` means \"or\""
        )));
    }
    let primed = atoms.iter().find(|name| name.contains('\''))?;
    atoms.iter().all(|name| looks_like_product(name)).then(|| {
        let name = atom(primed);
        Note::warning(format!(
            "{name} is read as one atom; with `--notation boolean`, a prime means \"not\""
        ))
    })
}

/// Among other capitals, T and F are plainly meant as atoms.
pub(super) fn doubt_on_constants(formula: &Formula, syntax: Syntax) -> Option<Note> {
    let mut capitals = formula.atoms();
    capitals.retain(|atom| atom.starts_with(char::is_uppercase));
    let may_be_constants = capitals.iter().all(|atom| ["T", "F"].contains(atom));
    (syntax != Syntax::Forallx && !capitals.is_empty() && may_be_constants)
        .then(|| Note::new("T and F are atoms here; the constants are `true` and `false`"))
}

/// `p|-q` is a formula, but may be meant as an argument.
pub(super) fn doubt_on_turnstile(written: &str) -> Option<Note> {
    let is_turnstile =
        |(at, _): (usize, char)| written[at..].starts_with("|-") && !written[..at].ends_with('|');
    unquoted(written).any(is_turnstile).then(|| {
        Note::warning("`|-` is read as \"or not\" here; `logic entails` takes an argument")
    })
}

fn looks_like_disjunction(name: &str) -> bool {
    let mut letters = Vec::new();
    for operand in name.split(['v', 'V']) {
        match operand.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_').as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => letters.push(*letter),
            _ => return false,
        }
    }
    let are_neighbours = |pair: &[u8]| pair[0].abs_diff(pair[1]) <= NEIGHBOURING_LETTERS;
    let is_word = ["eve", "ava"].contains(&name);
    letters.len() > 1
        && !is_word
        && (letters.iter().all(u8::is_ascii_uppercase) || letters.windows(2).all(are_neighbours))
}

fn looks_like_product(name: &str) -> bool {
    let letters = name.replace('\'', "");
    letters.len() == 1 || letters.chars().all(|c| c.is_ascii_uppercase())
}

/// A formula of "and", "or" and negated atoms, as Boolean algebra writes it.
pub(crate) fn as_boolean_algebra(formula: &Formula) -> Option<String> {
    let mut written = String::new();
    for word in formula.display(Notation::Ascii).to_string().split(' ') {
        let literal = word.trim_matches(['(', ')']);
        written += &match literal {
            "&" => String::new(),
            "|" => " + ".to_owned(),
            "true" => "1".to_owned(),
            "false" => "0".to_owned(),
            _ => match literal.strip_prefix('~') {
                Some(name) => word.replace(literal, &format!("{name}'")),
                None => word.to_owned(),
            },
        };
    }
    // Letters that run together can spell a word, such as `or`.
    (Formula::parse_in(&written, Syntax::Boolean).as_ref() == Ok(formula)).then_some(written)
}
