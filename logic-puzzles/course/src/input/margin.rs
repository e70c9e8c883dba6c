//! The start of a line of a proof or a tree: its number and its indentation.

use casefile_io::before_comment;

const TAB_STOP: usize = 4;

pub(crate) struct Numbered<'a> {
    pub number: Option<usize>,
    pub digits: usize,
    /// What follows the number and its full stop or bracket.
    pub rest: &'a str,
}

impl Numbered<'_> {
    pub fn none(line: &str) -> Numbered<'_> {
        Numbered { number: None, digits: 0, rest: line }
    }
}

/// Splits off `3.`, `3)`, `(3)` or a bare `3`, if something follows it.
pub(crate) fn split_number(line: &str) -> Numbered<'_> {
    let start = line.trim_start();
    let digits = start.strip_prefix('(').unwrap_or(start);
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if digits.len() < start.len() {
        after.strip_prefix(')')
    } else {
        after.strip_prefix(['.', ')']).or(after.starts_with([' ', '\t', '|', '│']).then_some(after))
    };
    let digits = &digits[..digits.len() - after.len()];
    match (digits.parse(), rest) {
        (Ok(number), Some(rest)) if !rest.trim().is_empty() => {
            Numbered { number: Some(number), digits: digits.len(), rest }
        }
        _ => Numbered::none(line),
    }
}

/// How many columns `margin` takes.
pub(crate) fn width(margin: &str) -> usize {
    let advance =
        |column: usize, c| if c == '\t' { (column / TAB_STOP + 1) * TAB_STOP } else { column + 1 };
    margin.chars().fold(0, advance)
}

/// `line` up to its comment. Some books write `#` for a contradiction, and a rule then follows it.
pub(crate) fn before_remark(line: &str) -> &str {
    let before = before_comment(line);
    let has_rule = line[before.len()..]
        .strip_prefix('#')
        .is_some_and(|rest| rest.trim_start().starts_with(':'));
    if has_rule { line } else { before }
}
