//! `check`: marking a single formula.

use super::grading::Mark;
use super::points::Points;
use crate::course::exercises::{Judgement, mark_formula};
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

/// Checks a student's formula against the one it should mean.
pub fn check(request: &CheckRequest, engine: &Engine) -> Result<Reply<Mark>, CommandError> {
    let mut reader = Reader::new(engine);
    let given = reader.formula(&request.given)?;
    let answer = reader.formula(&request.answer)?;
    let judgement =
        match mark_formula(&given, &answer, request.form).map_err(CommandError::limit)? {
            None => Judgement::Right,
            Some(feedback) => Judgement::Wrong { mistake: feedback.clone(), feedback },
        };
    Ok(Reply::new(Mark::new(judgement, Points::ONE, ""), reader.notes))
}
