//! Reading a written proof, one line at a time.
//!
//! A line is `formula :RULE citations`, indented for each subproof that it is in. Lines may also be
//! numbered, and bars may stand for the indentation.

use casefile_io::{Conventions, Diagnostic, Normalised, list, unquoted};
use sat_core::Formula;

use super::MAX_LINES;
use super::rule::{RULES, Rule};
use super::scopes::{Margin, Outline, Role};
use super::step::{Citation, INDENT, LineNumber, SEPARATOR, Step};
use crate::input::margin::{self, Numbered};
use crate::input::notation::Dialect;

const DASHES: [char; 5] = ['-', '–', '—', '−', '─'];
const BARS: [char; 4] = ['|', '│', '├', '┃'];
/// No justification has more words than this.
const MAX_JUSTIFICATION_WORDS: usize = 12;

/// A proof as it was written.
#[derive(Clone, Debug)]
pub struct Proof {
    pub lines: Vec<Line>,
    pub outline: Outline,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: LineNumber,
    /// Its place in the file, from 1.
    pub file_line: usize,
    /// What stands before its formula: any number, and the indentation.
    margin: String,
    /// `None` for a separator.
    pub claim: Option<Claim>,
}

/// Each part is as it was read, or else why it could not be.
#[derive(Clone, Debug)]
pub struct Claim {
    pub formula: Result<Formula, String>,
    pub justification: Result<Justification, String>,
    pub written_formula: String,
    pub written_justification: String,
}

#[derive(Clone, Debug)]
pub struct Justification {
    pub rule: Rule,
    pub citations: Vec<Citation>,
}

impl Line {
    pub fn formula(&self) -> Option<&Formula> {
        self.claim.as_ref()?.formula.as_ref().ok()
    }

    fn role(&self) -> Role {
        match self.claim.as_ref().map(|claim| &claim.justification) {
            None => Role::Separator,
            Some(Ok(Justification { rule: Rule::Assumption, .. })) => Role::Assumption,
            Some(_) => Role::Step,
        }
    }
}

impl Proof {
    /// Only a proof that is too long is an error. Blank lines and comments have no number.
    pub fn read(text: &str, dialect: &Dialect) -> Result<Proof, Diagnostic> {
        let normalised = Normalised::new(text);
        let written = normalised.as_str().lines().map(margin::before_remark).zip(1..);
        let written: Vec<(&str, usize)> = written.filter(|(line, _)| !is_void(line)).collect();
        if let Some((line, _)) = written.get(MAX_LINES) {
            let message = format!("a proof may have up to {MAX_LINES} lines");
            return Err(Diagnostic::new(message)
                .at(normalised.as_str(), line)
                .in_original(&normalised));
        }
        let is_numbered = has_numbers(written.iter().map(|(line, _)| *line));
        let mut lines = Vec::<Line>::new();
        let mut bars = Vec::new();
        let mut columns = Vec::new();
        let mut gaps = Vec::new();
        for (text, file_line) in written {
            let numbered =
                if is_numbered { margin::split_number(text) } else { Numbered::none(text) };
            let body =
                numbered.rest.trim_start_matches(|c: char| c.is_whitespace() || BARS.contains(&c));
            let before = &text[..text.len() - body.len()];
            let previous = lines.last().map_or(0, |line| line.number);
            let line = Line {
                number: numbered.number.unwrap_or(if is_numbered {
                    previous
                } else {
                    previous + 1
                }),
                file_line,
                margin: before.to_owned(),
                claim: (!is_separator(body)).then(|| read_claim(body.trim_end(), dialect)),
            };
            let column = margin::width(before);
            let role = line.role();
            bars.push(Margin { indent: before.matches(BARS).count(), role });
            columns.push(Margin { indent: column, role });
            gaps.push(Margin { indent: column.saturating_sub(numbered.digits), role });
            lines.push(line);
        }
        // Depth may be shown by bars, by the formulas' columns, or by how far each is from its number.
        let has_bars = bars.iter().any(|margin| margin.indent > 0);
        let outlines = [has_bars.then_some(bars), Some(columns), Some(gaps)].into_iter().flatten();
        let outline =
            outlines.map(|margins| Outline::new(&margins)).min_by_key(Outline::fault_count);
        Ok(Proof { lines, outline: outline.unwrap_or_else(|| Outline::new(&[])) })
    }

    /// What to add so that `step` is the next line, in the layout that the proof has.
    pub fn continuation(&self, step: &Step) -> String {
        let steps = || self.lines.iter().enumerate().rev().filter(|(_, line)| line.claim.is_some());
        let Some((last, last_line)) = steps().next() else { return step.text(0) };
        let at_depth = |depth| steps().find(|&(index, _)| self.outline.depth_of(index) == depth);
        let next_number = (last_line.number + 1).to_string();
        let margin_of = |(_, line): (usize, &Line)| {
            line.margin.replacen(&line.number.to_string(), &next_number, 1)
        };
        let outer = step.depth.checked_sub(1).and_then(at_depth).map(margin_of);
        let unit = if steps().any(|(_, line)| line.margin.contains(BARS)) { "| " } else { INDENT };
        let previous_depth = self.outline.depth_of(last);
        let own =
            if step.depth <= previous_depth { at_depth(step.depth).map(margin_of) } else { None };
        let margin = own
            .or_else(|| Some(outer.clone()? + unit))
            .unwrap_or_else(|| INDENT.repeat(step.depth));
        let is_numbered = last_line.margin.contains(|c: char| c.is_ascii_digit());
        let separator = match step.opens_sibling(previous_depth) && !is_numbered {
            true => format!("{}{SEPARATOR}\n", outer.unwrap_or_default()),
            false => String::new(),
        };
        format!("{separator}{margin}{}", Step { depth: 0, ..step.clone() }.line())
    }

    /// The same proof with its lines numbered as an editor does, blank ones too. `None` if that
    /// changes nothing, or they have numbers of their own.
    pub fn numbered_as_in_file(&self) -> Option<Proof> {
        let is_counted = self.lines.iter().zip(1..).all(|(line, number)| line.number == number);
        let differs = self.lines.iter().any(|line| line.number != line.file_line);
        let renumber = |line: &Line| Line { number: line.file_line, ..line.clone() };
        let lines = self.lines.iter().map(renumber).collect();
        (is_counted && differs).then(|| Proof { lines, outline: self.outline.clone() })
    }

    /// Where the line with this number is in `lines`.
    pub fn index_of(&self, number: LineNumber) -> Option<usize> {
        let index = self.lines.partition_point(|line| line.number < number);
        self.lines.get(index).filter(|line| line.number == number).map(|_| index)
    }
}

fn is_void(line: &str) -> bool {
    let content = line.trim_matches(|c: char| c.is_whitespace() || BARS.contains(&c));
    content.is_empty()
        || content.starts_with("```")
        || content.replace('.', "").eq_ignore_ascii_case("qed")
}

pub fn is_separator(body: &str) -> bool {
    let is_stroke =
        |c: char| DASHES.contains(&c) || BARS.contains(&c) || c == '_' || c.is_whitespace();
    body.chars().all(is_stroke) && !body.contains("_|_")
}

/// Whether every step starts with a number that is higher than the one before.
fn has_numbers<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let steps = lines.filter(|line| !is_separator(line));
    let numbers: Option<Vec<usize>> = steps.map(|line| margin::split_number(line).number).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b))
}

fn read_claim(body: &str, dialect: &Dialect) -> Claim {
    let (formula, justification) = split_claim(body, dialect);
    let written_formula = formula.to_owned();
    let written_justification = justification.to_owned();
    let formula = dialect.read(formula, formula).map_err(|error| {
        let is_numbered = margin::split_number(formula).number.is_some();
        let advice = if is_numbered { "; number every line in rising order, or none" } else { "" };
        format!("The formula cannot be read: {}{advice}.", error.message())
    });
    Claim {
        formula,
        justification: read_justification(justification),
        written_formula,
        written_justification,
    }
}

/// The formula and the justification. The colon between them may be left out.
pub fn split_claim<'a>(body: &'a str, dialect: &Dialect) -> (&'a str, &'a str) {
    if let Some((at, _)) = unquoted(body).filter(|&(_, c)| c == ':').last() {
        return (body[..at].trim(), body[at + 1..].trim());
    }
    let starts_word = |&at: &usize| !body[..at].ends_with(char::is_whitespace);
    let gaps = body.rmatch_indices(char::is_whitespace).map(|(at, _)| at).filter(starts_word);
    let splits = gaps.take(MAX_JUSTIFICATION_WORDS).map(|at| (&body[..at], body[at..].trim()));
    let fits = |(formula, rest): &(&str, &str)| {
        read_justification(rest).is_ok() && dialect.parse(formula).is_some()
    };
    splits.filter(fits).last().unwrap_or((body, ""))
}

pub fn read_justification(text: &str) -> Result<Justification, String> {
    // The site's editor leaves this mark for a line that was deleted.
    if text.contains('?') {
        return Err("A citation is missing. Put a line's number in place of the `?`.".to_owned());
    }
    let is_part_of_citations = |c: char| c.is_ascii_digit() || ", ;.()".contains(c);
    let (name, cited) = match text.find(|c: char| c.is_ascii_digit()) {
        // The citations come first, and end at their last digit.
        Some(0) => {
            let end = text.rfind(|c: char| c.is_ascii_digit()).map_or(0, |at| at + 1);
            (&text[end..], &text[..end])
        }
        Some(start) => text.split_at(start),
        None => (text, ""),
    };
    let name = name.trim_matches(is_part_of_citations);
    if name.is_empty() {
        return Err("It names no rule. After the formula, write one such as `:PR` or `:->E 1,2`."
            .to_owned());
    }
    let rule = Rule::named(name).ok_or_else(|| {
        let names = list(RULES.iter().map(|each| each.ascii), "and");
        format!(
            "There is no rule `{}`. The rules are {names}.",
            name.escape_debug().take(40).collect::<String>()
        )
    })?;
    let citations = read_citations(cited).ok_or(
        "The citations cannot be read. Write lines as `1,2`, and a subproof as `3-5`.".to_owned(),
    )?;
    Ok(Justification { rule, citations })
}

fn read_citations(text: &str) -> Option<Vec<Citation>> {
    let ends: Vec<&str> = text.split(DASHES).map(str::trim).collect();
    let joined = ends.join("-").replace("--", "-");
    let words =
        joined.split([',', ' ', '\t', ';', '.', ')']).filter(|word| !["", "and"].contains(word));
    let read = |word: &str| match word.split_once('-') {
        Some((first, last)) => Some(Citation::Subproof(first.parse().ok()?, last.parse().ok()?)),
        None => word.parse().ok().map(Citation::Line),
    };
    words.map(read).collect()
}

/// A line of a proof as it was typed, whether or not it can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenLine {
    /// The number by which it is cited.
    pub number: LineNumber,
    /// How many subproofs it is in.
    pub depth: usize,
    /// Its formula.
    pub formula: String,
    /// Its rule, and what that cites.
    pub justification: String,
}

/// The lines of the proof `text`, without its separators. Only a proof that is too long is an error.
pub fn written_lines(text: &str, conventions: Conventions) -> Result<Vec<WrittenLine>, Diagnostic> {
    let proof = Proof::read(text, &Dialect::for_answer(conventions, []))?;
    let mut lines = Vec::new();
    for (index, line) in proof.lines.into_iter().enumerate() {
        let Some(claim) = line.claim else { continue };
        lines.push(WrittenLine {
            number: line.number,
            depth: proof.outline.depth_of(index),
            formula: claim.written_formula,
            justification: claim.written_justification,
        });
    }
    Ok(lines)
}

/// The rule that a justification such as `->E 1,2` names, if it can be read.
pub fn rule_of(justification: &str) -> Option<Rule> {
    read_justification(justification).ok().map(|justification| justification.rule)
}
