//! A student's file of answers.

use crate::TextError;
use crate::text::{read_normalised, without_comment};

/// The number that `line` starts with, after `Q` or `Question` if `labelled`, and what follows.
fn numbered(line: &str, labelled: bool) -> Option<(usize, &str)> {
    let strip = |label: &str| {
        line.get(..label.len())
            .filter(|start| start.eq_ignore_ascii_case(label))
            .map(|_| line[label.len()..].trim_start())
    };
    let rest = if labelled { strip("question").or_else(|| strip("q"))? } else { line };
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = rest[..rest.len() - after.len()].parse().ok()?;
    let answer = after.trim_start().strip_prefix(['.', ':', ')']);
    answer
        .or((labelled && (after.is_empty() || after.starts_with(char::is_whitespace)))
            .then_some(after))
        .map(|answer| (number, answer))
}

/// Splits a file into the answers to `count` questions; one that is missing is empty.
///
/// An answer starts with `Q1.` and runs to the next such label. If no line has one, a plain `1.`
/// starts an answer. Text before the first answer, such as a name, is passed over.
pub fn read_answers(text: &str, count: usize) -> Result<Vec<String>, TextError> {
    read_normalised(text, |text| split_answers(text, count))
}

fn split_answers(text: &str, count: usize) -> Result<Vec<String>, TextError> {
    let lines = || text.lines().map(without_comment);
    let labelled = lines().any(|line| numbered(line, true).is_some());
    let (mut answers, mut current) = (vec![None::<String>; count], None);
    for line in lines() {
        let mut rest = line;
        if let Some((number, answer)) = numbered(line, labelled) {
            match number.checked_sub(1).and_then(|index| answers.get(index)) {
                None => {
                    return Err(TextError::at(
                        text,
                        line,
                        format!("there is no question {number}; the sheet has {count}"),
                    ));
                }
                Some(Some(_)) => {
                    let message = format!(
                        "question {number} is answered twice; start each answer with Q and its number, once"
                    );
                    return Err(TextError::at(text, line, message));
                }
                Some(None) => (current, rest) = (Some(number - 1), answer),
            }
        }
        if let Some(index) = current {
            answers[index].get_or_insert_default().extend([rest, "\n"]);
        }
    }
    if current.is_none() {
        return Err(TextError::new(
            text,
            0..0,
            "there is no answer here; start each with Q and its number, as in `Q1. valid`",
        ));
    }
    Ok(answers.into_iter().map(|answer| answer.unwrap_or_default().trim().to_owned()).collect())
}
