//! One line of a written proof: a number, a clause and a justification.

use casefile_io::{Diagnostic, unquoted};
use sat_core::Formula;
use sat_core::formula::Syntax;

use crate::input::notation::Dialect;

const EMPTY_CLAUSE: &[&str] = &[
    "□",
    "◻",
    "☐",
    "■",
    "∎",
    "▢",
    "∅",
    "()",
    "empty",
    "empty clause",
    "the empty clause",
    "nil",
    "contradiction",
    "\\box",
    "\\square",
    "\\emptyset",
    "\\varnothing",
];
const GIVEN_WORDS: &[&str] = &[
    "premise",
    "premises",
    "premiss",
    "given",
    "hypothesis",
    "hyp",
    "assumption",
    "axiom",
    "input",
    "kb",
    "fact",
    "negated",
    "negation",
    "neg",
    "goal",
    "conclusion",
    "query",
    "definition",
];
const RESOLUTION_WORDS: &[&str] =
    &["r", "res", "resolve", "resolved", "resolving", "resolvent", "resolution"];
const LINKING_WORDS: &[&str] = &[
    "from", "of", "the", "by", "and", "with", "using", "not", "line", "lines", "step", "steps",
    "clause", "clauses", "cnf",
];
const MAX_JUSTIFICATION_WORDS: usize = 16;

pub enum Justification {
    Unstated,
    Given,
    /// Resolution, with the steps cited and the atom named, if any.
    Resolved(Vec<usize>, Option<Formula>),
}

pub struct Line {
    pub number: Option<usize>,
    pub formula: Formula,
    pub justification: Justification,
}

/// Reads `line`, a slice of `text`. A word for which `is_atom` holds never means the empty clause.
pub fn read_line(
    text: &str,
    line: &str,
    dialect: &Dialect,
    is_atom: &dyn Fn(&str) -> bool,
) -> Result<Line, Diagnostic> {
    let (number, rest) = split_number(line).map_or((None, line), |(n, rest)| (Some(n), rest));
    // Boolean algebra would read a word of the reason as a product, so there the split comes first.
    let whole = read_clause(text, rest, dialect, is_atom).and_then(|formula| {
        let hides_reason = dialect.syntax() == Syntax::Boolean && has_justification(rest);
        if hides_reason {
            Err(Diagnostic::new("expected a clause").at(text, rest))
        } else {
            Ok(formula)
        }
    });
    let mut error = match whole {
        Ok(formula) => return Ok(Line { number, formula, justification: Justification::Unstated }),
        Err(error) => error,
    };
    error =
        error.advise("a line is a clause, then perhaps `premise`, `negated goal` or `from 1, 2`");
    let starts = rest.match_indices([' ', '\t', '(', '[']).map(|(at, _)| at).filter(|&at| at > 0);
    let starts = starts.filter(|&at| !rest[..at].ends_with(' '));
    let splits = starts.filter_map(|at| Some((&rest[..at], read_justification(&rest[at..])?)));
    for (tried, (clause, justification)) in splits.take(MAX_JUSTIFICATION_WORDS).enumerate() {
        match read_clause(text, clause, dialect, is_atom) {
            Ok(formula) => return Ok(Line { number, formula, justification }),
            Err(first) if tried == 0 => error = first,
            Err(_) => {}
        }
    }
    Err(error)
}

/// Whether `line` ends with a reason for a step, in whatever notation its clause is.
pub(crate) fn has_justification(line: &str) -> bool {
    let starts = line.match_indices([' ', '\t', '(', '[']).map(|(at, _)| at);
    starts.rev().take(MAX_JUSTIFICATION_WORDS).any(|at| read_justification(&line[at..]).is_some())
}

/// Splits off `3.`, `3)`, `(3)`, `[3]`, `3:`, `C3:` or a bare `3`.
fn split_number(line: &str) -> Option<(usize, &str)> {
    let start = line.strip_prefix(['(', '[']).unwrap_or(line);
    let digits = start.strip_prefix(['C', 'c']).unwrap_or(start);
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = digits[..digits.len() - after.len()].parse().ok()?;
    // `C3` is an atom, unless a full stop or a colon follows.
    let rest = match digits.len() < start.len() {
        true => after.strip_prefix(['.', ':'])?,
        false => after.trim_start().trim_start_matches(['.', ':', ')', ']']),
    };
    (rest.len() < after.len() && !rest.is_empty()).then(|| (number, rest.trim_start()))
}

fn read_clause(
    text: &str,
    part: &str,
    dialect: &Dialect,
    is_atom: &dyn Fn(&str) -> bool,
) -> Result<Formula, Diagnostic> {
    let part = part.trim_end_matches(|c: char| c.is_whitespace() || ",;:.-–—".contains(c));
    if EMPTY_CLAUSE.iter().any(|sign| sign.eq_ignore_ascii_case(part)) && !is_atom(part) {
        return Ok(Formula::constant(false));
    }
    let inside = |(open, close)| part.strip_prefix(open)?.strip_suffix(close);
    let Some(set) = [("{", "}"), ("[", "]"), ("\\{", "\\}")].into_iter().find_map(inside) else {
        return parse(text, part, dialect);
    };
    if set.trim().is_empty() {
        return Ok(Formula::constant(false));
    }
    let commas = unquoted(set).filter(|&(at, c)| c == ',' && !dialect.has_comma_in_name(set, at));
    let mut start = 0;
    let read_member = |end: usize| {
        let member = &set[start..end];
        start = end + 1;
        parse(text, member, dialect)
    };
    let ends = commas.map(|(at, _)| at).chain([set.len()]);
    let members: Result<Vec<Formula>, _> = ends.map(read_member).collect();
    members.map(Formula::any).or_else(|error| parse(text, part, dialect).map_err(|_| error))
}

/// Most lines are tried whole before they are split, and placing an error reads all the text
/// before it. So the line number is left for the caller to fill in, once.
fn parse(text: &str, part: &str, dialect: &Dialect) -> Result<Formula, Diagnostic> {
    dialect.read(part, part).map_err(|mut error| {
        let offset = casefile_io::span_of(text, part).start;
        error.span = error.span.map(|span| span.start + offset..span.end + offset);
        error
    })
}

fn read_justification(part: &str) -> Option<Justification> {
    let is_gap = |c: char| c.is_whitespace() || ",;:.()[]+&-–—~¬".contains(c);
    let mut given = false;
    let mut resolved = false;
    let mut cited = Vec::new();
    let mut pivot = None;
    // What follows a conjunction belongs to the formula.
    if part.trim_start().starts_with('&') {
        return None;
    }
    for (count, word) in part.split(is_gap).filter(|word| !word.is_empty()).enumerate() {
        let among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        if count == MAX_JUSTIFICATION_WORDS || (count == 0 && among(&["and"])) {
            return None;
        } else if let Ok(number) = word.trim_start_matches(['C', 'c']).parse() {
            cited.push(number);
        } else if among(&["on"]) {
            let end = word.as_ptr() as usize - part.as_ptr() as usize + word.len();
            let atom = part[end..].trim_end_matches(is_gap).parse::<Formula>().ok()?;
            (resolved, pivot) = (true, Some(atom));
            break;
        } else if among(GIVEN_WORDS) {
            given = true;
        } else if among(RESOLUTION_WORDS) {
            resolved = true;
        } else if !among(LINKING_WORDS) {
            return None;
        }
    }
    if given && !resolved {
        Some(Justification::Given)
    } else {
        (resolved || !cited.is_empty()).then_some(Justification::Resolved(cited, pivot))
    }
}
