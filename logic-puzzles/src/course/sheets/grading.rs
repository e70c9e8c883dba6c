//! `check` and `grade`.

use std::fmt::Display;

use serde::Serialize;

use super::Sheet;
use crate::course::exercises::{mark_formula, read_answers};
use crate::course::input::Reader;
use crate::course::normal_forms::Form;
use crate::course::reply::Reply;
use crate::{CommandError, Engine, Source};

/// A request for [`check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckRequest {
    given: Source,
    answer: Source,
    form: Option<Form>,
}

impl CheckRequest {
    /// `answer` must mean what `given` does.
    pub fn new(given: Source, answer: Source) -> CheckRequest {
        CheckRequest { given, answer, form: None }
    }

    /// It must also be in this form.
    #[must_use]
    pub fn with_form(self, form: Option<Form>) -> CheckRequest {
        CheckRequest { form, ..self }
    }
}

/// Whether one answer is right, and if not, why.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    pub(crate) correct: bool,
    pub(crate) feedback: Option<String>,
}

impl Mark {
    fn from_fault(feedback: Option<String>) -> Mark {
        Mark { correct: feedback.is_none(), feedback }
    }
}

/// Checks a student's formula against the one it should mean.
pub fn check(request: &CheckRequest, engine: &Engine) -> Result<Reply<Mark>, CommandError> {
    let mut reader = Reader::new(engine);
    let given = reader.formula(&request.given)?;
    let answer = reader.formula(&request.answer)?;
    let fault = mark_formula(&given, &answer, request.form).map_err(CommandError::limit)?;
    Ok(Reply::new(Mark::from_fault(fault), reader.notes))
}

/// What one student handed in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Submission {
    student: String,
    /// The answers, or why there is no text.
    text: Result<String, String>,
}

impl Submission {
    /// A file of answers, named after its student.
    pub fn new(answers: Source) -> Submission {
        Submission { student: answers.name, text: Ok(answers.text) }
    }

    /// A file that could not be read.
    pub fn unreadable(student: impl Into<String>, cause: impl Display) -> Submission {
        Submission { student: student.into(), text: Err(cause.to_string()) }
    }
}

/// The marks of a class.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grades {
    pub(crate) questions: usize,
    pub(crate) students: Vec<Paper>,
}

impl Grades {
    /// Each student whose work could not be marked, and why.
    pub fn unmarked(&self) -> impl Iterator<Item = (&str, &str)> {
        self.students.iter().filter_map(|paper| Some((&*paper.student, paper.error.as_deref()?)))
    }
}

/// One student's marks. With an error, there is no score and no answer.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Paper {
    pub student: String,
    pub score: Option<usize>,
    pub answers: Vec<Mark>,
    pub error: Option<String>,
}

/// Marks each submission in turn. One that cannot be read gets no score, and stops no other.
pub fn grade(
    sheet: &Sheet,
    submissions: impl IntoIterator<Item = Submission>,
    engine: &Engine,
) -> Result<Reply<Grades>, CommandError> {
    let mut students = Vec::new();
    for submission in submissions {
        engine.interrupt().check()?;
        students.push(mark_paper(sheet, submission)?);
    }
    Ok(Reply::new(Grades { questions: sheet.exercises.len(), students }, Vec::new()))
}

fn mark_paper(sheet: &Sheet, submission: Submission) -> Result<Paper, CommandError> {
    let Submission { student, text } = submission;
    let written = text.and_then(|text| {
        read_answers(&text, sheet.exercises.len()).map_err(|error| error.to_string())
    });
    let written = match written {
        Ok(written) => written,
        Err(cause) => {
            return Ok(Paper { student, score: None, answers: Vec::new(), error: Some(cause) });
        }
    };
    let mut answers = Vec::new();
    for ((exercise, answer), number) in sheet.exercises.iter().zip(written).zip(1..) {
        let fault = exercise.mark(&answer).map_err(|error| {
            CommandError::request(format!("question {number} cannot be marked: {error}"))
        })?;
        answers.push(Mark::from_fault(fault));
    }
    let score = answers.iter().filter(|mark| mark.correct).count();
    Ok(Paper { student, score: Some(score), answers, error: None })
}
