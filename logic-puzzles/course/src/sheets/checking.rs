//! `check`: marking a single formula.

use sat_core::Formula;

use super::grading::Mark;
use super::points::Points;
use crate::exercises::{Judgement, mark_formula};
use crate::normal_forms::Form;
use crate::reader::Input;
use crate::reply::Reply;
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
    let candidates =
        Input::new(engine, [&request.given]).with_working(&request.answer).read(|reader| {
            let given = reader.formula(&request.given)?;
            let answer = reader.answer(&request.answer, &given)?;
            Ok((given, answer))
        })?;
    let fault = |(given, answer): &(Formula, Formula)| {
        mark_formula(given, answer, request.form).map_err(CommandError::limit)
    };
    let (formulas, notes) = candidates
        .agreed(|formulas| Ok(if fault(formulas)?.is_none() { "right" } else { "wrong" }))?;
    let judgement = match fault(&formulas)? {
        None => Judgement::Right,
        Some(feedback) => Judgement::Wrong { mistake: feedback.clone(), feedback },
    };
    Ok(Reply::new(Mark::new(judgement, Points::ONE, ""), notes))
}
