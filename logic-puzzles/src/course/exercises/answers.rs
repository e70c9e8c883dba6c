//! Splitting a student's file into its answers.

use super::Exercise;
use crate::TextError;
use crate::course::deduction::read::{read_justification, split_claim};
use crate::course::margin::before_remark;
use crate::course::proofs;
use crate::text::read_normalised;

const MARKDOWN_MARKS: [char; 5] = ['#', '*', '_', '>', ' '];
const LABEL_WORDS: [&str; 6] = ["question", "exercise", "problem", "answer", "q", "task"];

/// The start of an answer.
struct Label<'a> {
    number: usize,
    /// Whether a word such as `Q` comes before the number.
    has_word: bool,
    /// What follows the number, such as `.` or `)`.
    mark: Option<char>,
    rest: &'a str,
}

fn label(line: &str) -> Option<Label<'_>> {
    let is_heading = line.trim_start().starts_with('#');
    let start = line.trim_start().trim_start_matches(MARKDOWN_MARKS);
    let after_word = LABEL_WORDS.iter().find_map(|word| {
        let rest = start
            .get(..word.len())
            .filter(|typed| typed.eq_ignore_ascii_case(word))
            .map(|_| &start[word.len()..])?;
        Some(rest.trim_start_matches([' ', '.', '#']))
    });
    let digits = after_word.unwrap_or(start.strip_prefix('(').unwrap_or(start));
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = digits[..digits.len() - after.len()].parse().ok()?;
    let marked = after.trim_start_matches(['*', '_', ' ']);
    let mark = marked.chars().next().filter(|c| ".:)".contains(*c));
    let is_dashed = after_word.is_some() && marked.starts_with(['–', '—']);
    let rest = match mark {
        Some(_) => marked[1..].trim_start_matches([')', '*']),
        None if is_dashed => marked.trim_start_matches(['–', '—']),
        None if after.trim_matches(MARKDOWN_MARKS).is_empty()
            && (is_heading || after_word.is_some()) =>
        {
            ""
        }
        // `q 1` may give the atom q a value, and `Q1 & Q2` is a formula.
        None if after_word.is_some()
            && after.starts_with([' ', '\t', '*'])
            && !start.starts_with("q ")
            && !marked.starts_with(['&', '|', '='])
            && !marked.starts_with("->") =>
        {
            after.trim_start_matches('*')
        }
        None => return None,
    };
    let is_comment =
        line.trim_start().starts_with("# ") && after_word.is_none() && !rest.trim().is_empty();
    (!is_comment).then_some(Label { number, has_word: after_word.is_some(), mark, rest })
}

/// What a student wrote for one question.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    /// Its lines keep their columns: spaces stand in for the label.
    pub text: String,
    pub is_repeated: bool,
}

impl Answer {
    /// Takes in the answer to the same question from another file.
    pub fn merge(&mut self, other: Answer) {
        if self.text.trim().is_empty() {
            *self = other;
        } else if !other.text.trim().is_empty() && other.text.trim() != self.text.trim() {
            self.text += &other.text;
            self.is_repeated = true;
        }
    }

    /// Its text for a person to read, cut short if it is very long.
    pub fn shown(&self) -> String {
        const MOST_BYTES: usize = 20_000;
        let text = &self.text[..self.text.floor_char_boundary(MOST_BYTES)];
        let text = text.strip_prefix('\n').unwrap_or(text.trim_start());
        text.trim_start_matches('\n').trim_end().to_owned()
    }
}

/// The answers of a file, and the first line that answers a question a second time.
struct Split {
    answers: Vec<Answer>,
    repetition: Option<TextError>,
}

/// Splits a file into the answers to `count` questions; one that is missing is empty.
///
/// An answer starts with `Q1.`, or with a plain `1.` or `1)`, and runs to the next label. Text
/// before the first answer, such as a name, is passed over.
pub fn read_answers(text: &str, count: usize) -> Result<Vec<String>, TextError> {
    read_normalised(text, |text| {
        let Split { answers, repetition } = split(text, &vec![None; count])?;
        repetition
            .map_or(Ok(answers.iter().map(|answer| answer.text.trim().to_owned()).collect()), Err)
    })
}

/// The same, but the questions help to tell a numbered step from the next answer.
pub(crate) fn read_answers_to(
    text: &str,
    exercises: &[&Exercise],
) -> Result<Vec<Answer>, TextError> {
    let exercises: Vec<Option<&Exercise>> = exercises.iter().copied().map(Some).collect();
    read_normalised(text, |text| Ok(split(text, &exercises)?.answers))
}

/// Whether `rest`, which follows a number, is a step of the working that `exercise` asks for.
fn is_step(exercise: Option<&Exercise>, rest: &str) -> bool {
    match exercise {
        Some(Exercise::Prove(..)) => proofs::has_justification(rest),
        Some(Exercise::Deduce(..)) => {
            read_justification(split_claim(rest, Default::default()).1).is_ok()
        }
        _ => false,
    }
}

fn split(text: &str, exercises: &[Option<&Exercise>]) -> Result<Split, TextError> {
    let mut repetition = None;
    let count = exercises.len();
    let mut has_worded_label = vec![false; count];
    for label in text.lines().filter_map(label).filter(|label| label.has_word) {
        has_worded_label
            .get_mut(label.number.wrapping_sub(1))
            .into_iter()
            .for_each(|slot| *slot = true);
    }
    let is_worded = has_worded_label.contains(&true);
    let (mut answers, mut current) = (vec![None::<Answer>; count], None::<usize>);
    // The mark of the plain labels so far, and the number and mark of the last numbered step.
    let (mut label_mark, mut last_step) = (None, None::<(usize, Option<char>)>);
    for line in text.lines() {
        let mut content = before_remark(line).trim_end().to_owned();
        if let Some(label) = label(line) {
            let index = label.number.wrapping_sub(1);
            let exercise = current.and_then(|current| exercises[current]);
            let has_steps = matches!(
                exercise,
                Some(Exercise::Prove(..) | Exercise::Deduce(..) | Exercise::Tree(..))
            );
            let is_later = index < count && current.is_none_or(|current| index > current);
            let continues = last_step.map_or(label.number == 1, |(number, mark)| {
                number + 1 == label.number && mark == label.mark
            });
            let is_in_working = has_steps
                && continues
                && (!is_later || label.mark != label_mark || is_step(exercise, label.rest));
            let is_plain_label = match is_worded {
                true => {
                    is_later
                        && !has_worded_label[index]
                        && current.is_some()
                        && (!has_steps || !is_step(exercise, label.rest))
                }
                false => label_mark.is_none_or(|mark| Some(mark) == label.mark) || is_later,
            };
            if label.has_word || is_plain_label && !is_in_working {
                let Some(slot) = answers.get_mut(index) else {
                    let message =
                        format!("there is no question {}; the sheet has {count}", label.number);
                    return Err(TextError::at(text, line, message));
                };
                if let Some(earlier) =
                    slot.as_mut().filter(|earlier| !earlier.text.trim().is_empty())
                {
                    let message = format!(
                        "question {} is answered twice; start each answer with Q and its number, once",
                        label.number
                    );
                    repetition.get_or_insert_with(|| TextError::at(text, line, message));
                    earlier.is_repeated = true;
                }
                label_mark = label_mark.or(label.mark.filter(|_| !label.has_word));
                (current, last_step) = (Some(index), None);
                let columns = line[..line.len() - label.rest.len()].chars().count();
                content =
                    format!("{:columns$}{}", "", before_remark(label.rest)).trim_end().to_owned();
            } else {
                last_step = Some((label.number, label.mark));
            }
        }
        if let Some(index) = current {
            answers[index].get_or_insert_default().text.extend([&content, "\n"]);
        }
    }
    if current.is_none() {
        let message =
            "there is no answer here; start each with Q and its number, as in `Q1. valid`";
        return Err(TextError::new(text, 0..0, message));
    }
    Ok(Split { answers: answers.into_iter().map(Option::unwrap_or_default).collect(), repetition })
}
