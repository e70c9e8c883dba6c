//! Reading a written tree.
//!
//! Each formula has a line, which may start with a number and end with `:` and the number of the
//! line that it comes from. `+` starts a branch, and branches of one split have their `+` in the
//! same column. `x` or `closed` ends a branch that is closed, and `open` one that is finished.

use casefile_io::{Normalised, before_comment, unquoted};
use sat_core::Formula;

use super::{MAX_DEPTH, MAX_LINES};
use crate::input::margin;
use crate::input::notation::Dialect;

const BRANCH_SIGNS: [char; 3] = ['+', '├', '└'];
const CLOSED_SIGNS: &[&str] = &["closed", "×", "✗", "✘", "⊗", "*"];
const OPEN_SIGNS: &[&str] = &["open", "↑", "○"];
const TICKS: [char; 3] = ['✓', '✔', '√'];

/// A line, by its place in the file from 1, and why it cannot be read.
pub type Misreading = (usize, String);

pub enum Content {
    Formula(Formula),
    Closed,
    Open,
}

pub struct Line {
    pub file_line: usize,
    pub number: Option<usize>,
    pub content: Content,
    pub cites: Vec<usize>,
}

#[derive(Default)]
pub struct Branch {
    pub lines: Vec<Line>,
    pub branches: Vec<Branch>,
}

/// A word for which `is_atom` holds is read as a formula, and not as the end of a branch.
pub fn read(
    text: &str,
    dialect: &Dialect,
    is_atom: &dyn Fn(&str) -> bool,
) -> Result<Branch, Misreading> {
    let text = Normalised::new(text);
    let mut root = Branch::default();
    // The branches that the current line is on, each with the column of its sign.
    let mut open: Vec<(usize, Branch)> = Vec::new();
    let is_margin = |c: char| c.is_whitespace() || ['│', '|'].contains(&c);
    let written = text.as_str().lines().map(before_comment).zip(1..);
    let written =
        written.filter(|(line, _)| !line.chars().all(is_margin) && !line.trim().starts_with("```"));
    for (count, (line, file_line)) in written.enumerate() {
        // Each branch may have a line for its end.
        if count == 2 * MAX_LINES || open.len() > MAX_DEPTH {
            let limit = format!(
                "A tree may have {MAX_LINES} lines, and a branch may split {MAX_DEPTH} times."
            );
            return Err((file_line, limit));
        }
        let mut body = line.trim_start_matches(is_margin);
        if let Some(rest) = body.strip_prefix(BRANCH_SIGNS) {
            let column = margin::width(&line[..line.len() - body.len()]);
            close_from(column, &mut open, &mut root);
            open.push((column, Branch::default()));
            body = rest.trim_start_matches(|c: char| c == '─' || c.is_whitespace());
        }
        let line =
            read_line(body, file_line, dialect, is_atom).map_err(|cause| (file_line, cause))?;
        open.last_mut().map_or(&mut root, |(_, branch)| branch).lines.push(line);
    }
    close_from(0, &mut open, &mut root);
    Ok(root)
}

/// Ends the branches whose signs are in `column` or to its right.
fn close_from(column: usize, open: &mut Vec<(usize, Branch)>, root: &mut Branch) {
    while let Some((_, branch)) = open.pop_if(|(at, _)| *at >= column) {
        open.last_mut().map_or(&mut *root, |(_, parent)| parent).branches.push(branch);
    }
}

fn read_line(
    body: &str,
    file_line: usize,
    dialect: &Dialect,
    is_atom: &dyn Fn(&str) -> bool,
) -> Result<Line, String> {
    let numbered = margin::split_number(body);
    let colon = unquoted(numbered.rest).filter(|&(_, c)| c == ':').last();
    let (claim, reason) = numbered.rest.split_at(colon.map_or(numbered.rest.len(), |(at, _)| at));
    let claim = claim.trim_matches(|c: char| c.is_whitespace() || TICKS.contains(&c));
    let is_one_of = |signs: &[&str]| {
        signs.iter().any(|sign| sign.eq_ignore_ascii_case(claim)) && !is_atom(claim)
    };
    let content = if is_one_of(CLOSED_SIGNS) || is_one_of(&["x"]) {
        Content::Closed
    } else if is_one_of(OPEN_SIGNS) || is_one_of(&["o"]) {
        Content::Open
    } else {
        let formula = dialect.read(claim, claim);
        Content::Formula(
            formula.map_err(|error| format!("The formula cannot be read: {}.", error.message()))?,
        )
    };
    let cites =
        reason.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    Ok(Line { file_line, number: numbered.number, content, cites: cites.collect() })
}
