//! The proof editor. Its rows are numbered as in a book, with no line between two subproofs.

use casefile_io::{CommandError, Conventions, Engine, Source};
use itertools::Itertools;
use logic_puzzles::course::deduction::{
    self, DeductionCheck, DeductionRequest, Degree, INDENT, Rule, Rules, SEPARATOR, Step,
    WrittenLine,
};
use logic_puzzles::course::{Argument, ArgumentRequest, formulas};
use sat_core::formula::Notation;
use serde::{Deserialize, Serialize};

use crate::typed::Typed;

const MAX_ROWS: usize = 300;

/// A line as it is being typed.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Row {
    depth: usize,
    formula: String,
    /// The rule, and what it cites.
    reason: String,
}

impl Row {
    pub fn of(step: &Step) -> Row {
        let formula = step.formula.display(Notation::Unicode).fully_bracketed().to_string();
        let reason = format!("{} {}", step.rule.description().unicode, step.cited());
        Row { depth: step.depth, formula, reason: reason.trim_end().to_owned() }
    }

    /// The premises, which a proof starts with.
    pub fn premises(argument: &Argument) -> Vec<Row> {
        let step = |formula: &sat_core::Formula| Step {
            depth: 0,
            formula: formula.clone(),
            rule: Rule::Premise,
            citations: Vec::new(),
        };
        argument.premises.iter().map(|premise| Row::of(&step(premise))).collect()
    }

    fn is_blank(&self) -> bool {
        self.formula.trim().is_empty()
    }

    fn is_assumption(&self) -> bool {
        deduction::rule_of(&self.reason) == Some(Rule::Assumption)
    }

    fn margin(&self) -> String {
        INDENT.repeat(self.depth.min(MAX_ROWS))
    }
}

/// `reason` with each line number replaced. One that has no new number becomes `?`.
fn renumbered(reason: &str, new: impl Fn(usize) -> Option<usize>) -> String {
    let characters: Vec<char> = reason.chars().collect();
    let runs =
        characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter);
    let replace = |run: String| match run.parse() {
        Ok(number) => new(number).map_or("?".to_owned(), |number| number.to_string()),
        Err(_) => run,
    };
    runs.map(replace).collect()
}

/// `rows` in Carnap's text form, without the blank ones.
pub fn text_form(rows: &[Row]) -> String {
    let mut numbers = Vec::new();
    let mut last = 0;
    let mut previous_depth = 0;
    let mut separated = Vec::new();
    for row in rows {
        let opens_sibling =
            !row.is_blank() && row.is_assumption() && (1..=previous_depth).contains(&row.depth);
        if !row.is_blank() {
            last += 1 + usize::from(opens_sibling);
            previous_depth = row.depth;
        }
        numbers.push((!row.is_blank()).then_some(last));
        separated.push(opens_sibling);
    }
    let line = |(row, is_separated): (&Row, bool)| {
        let separator = if is_separated {
            format!("{}{SEPARATOR}\n", &row.margin()[INDENT.len()..])
        } else {
            String::new()
        };
        let reason = renumbered(row.reason.trim(), |old| *numbers.get(old.wrapping_sub(1))?);
        format!("{separator}{}{} :{reason}\n", row.margin(), row.formula.trim())
    };
    rows.iter().zip(separated).filter(|(row, _)| !row.is_blank()).map(line).collect()
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Attempt {
    argument: Typed,
    /// Whether the argument is a sheet's, and so is in the plain notation, whatever the rows are in.
    is_set: bool,
    rules: String,
    rows: Vec<Row>,
}

impl Attempt {
    fn request(&self) -> Result<DeductionRequest, CommandError> {
        let mut argument = ArgumentRequest::Written(self.argument.source()?);
        if self.is_set {
            let plain = Engine::default().with_conventions(Conventions::PLAIN);
            argument = ArgumentRequest::Parsed(formulas::read_argument(&argument, &plain)?);
        }
        Ok(DeductionRequest::new(argument).with_rules(self.rules.parse()?))
    }

    /// The rows that are filled in, with their numbers.
    fn proof(&self) -> Result<Source, CommandError> {
        if self.rows.len() > MAX_ROWS {
            return Err(too_long());
        }
        let filled = self.rows.iter().zip(1..).filter(|(row, _)| !row.is_blank());
        let line = |(row, number): (&Row, usize)| {
            format!("{number:>3}. {}{} :{}\n", row.margin(), row.formula.trim(), row.reason)
        };
        Ok(Source::new("the proof", filled.map(line).collect::<String>()))
    }
}

/// `sentence` with the signs that the editor's buttons type. What it quotes stays as it was typed.
fn with_book_signs(sentence: &str) -> String {
    const SIGNS: [(&str, &str); 6] =
        [("<->", "↔"), ("->", "→"), ("/\\", "∧"), ("\\/", "∨"), ("_|_", "⊥"), ("~", "¬")];
    let replace = |(index, part): (usize, &str)| {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            return part.to_owned();
        }
        SIGNS.iter().fold(part.to_owned(), |part, (ascii, sign)| part.replace(ascii, sign))
    };
    sentence.split('`').enumerate().map(replace).join("`")
}

fn too_long() -> CommandError {
    CommandError::limit(format!("the editor takes a proof of up to {MAX_ROWS} lines"))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Checked {
    is_correct: bool,
    status: String,
    /// Each bad line's number, and why.
    faults: Vec<(usize, String)>,
    text: String,
    /// What a fresh proof of the argument starts with.
    premises: Vec<Row>,
    /// Each rule allowed, with what it needs.
    rules: Vec<(String, String)>,
}

pub fn check(attempt: Attempt) -> Result<Checked, CommandError> {
    let reply = deduction::check_deduction(
        &attempt.request()?,
        &attempt.proof()?,
        &attempt.argument.engine()?,
    )?;
    let DeductionCheck { argument, review, .. } = reply.answer();
    let rules: Rules = attempt.rules.parse()?;
    let status = match (review.faults.first(), &review.unfinished) {
        (Some(fault), _) => format!("Line {} does not hold.", fault.line),
        (None, Some(missing)) => with_book_signs(missing),
        (None, None) => "Proved: every line holds, and the conclusion is reached.".to_owned(),
    };
    let described = rules.iter().map(Rule::description);
    Ok(Checked {
        is_correct: review.is_correct(),
        status,
        faults: review
            .faults
            .iter()
            .map(|fault| (fault.line, with_book_signs(&fault.reason)))
            .collect(),
        text: text_form(&attempt.rows),
        premises: Row::premises(argument),
        rules: described
            .map(|each| {
                (
                    each.unicode.to_owned(),
                    with_book_signs(&format!("{}: needs {}", each.name, each.needs)),
                )
            })
            .collect(),
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hints {
    /// The strategy, then the rule, if there is a way on.
    sentences: Vec<String>,
    row: Option<Row>,
}

pub fn hint(attempt: Attempt) -> Result<Hints, CommandError> {
    let engine = &attempt.argument.engine()?;
    let reply = deduction::hint(&attempt.request()?, &attempt.proof()?, Degree::Line, engine)?;
    let hint = reply.answer();
    let sentences =
        [&hint.advice].into_iter().chain(&hint.rule).map(|sentence| with_book_signs(sentence));
    Ok(Hints { sentences: sentences.collect(), row: hint.step.as_ref().map(Row::of) })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rows {
    rows: Vec<Row>,
}

/// The rows of a proof in the text form. What cannot be read stays as it was typed.
pub fn read(typed: Typed) -> Result<Rows, CommandError> {
    let source = Source::new("the proof", &typed.text);
    let lines = deduction::written_lines(&source.text, typed.engine()?.conventions())
        .map_err(|error| error.in_source(&source))?;
    if lines.len() > MAX_ROWS {
        return Err(too_long());
    }
    let new_number = |old| lines.iter().position(|line| line.number == old).map(|index| index + 1);
    let row = |line: &WrittenLine| Row {
        depth: line.depth,
        formula: line.formula.clone(),
        reason: renumbered(&line.justification, new_number),
    };
    Ok(Rows { rows: lines.iter().map(row).collect() })
}
