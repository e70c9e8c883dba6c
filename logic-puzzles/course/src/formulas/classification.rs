//! Whether a formula or an argument is always, sometimes or never true.

use casefile_io::{CommandError, Engine};
use sat_core::Formula;

use crate::input::argument::Argument;
use crate::input::reader::Input;
use crate::input::requests::ArgumentRequest;
use crate::semantics::assignment::Assignment;
use crate::semantics::questions::find_model;

/// A formula or an argument, with a case on each side where there is one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Classification {
    /// How it was read. A lone formula is the conclusion of no premises.
    pub argument: Argument,
    /// Whether it was given as an argument.
    pub is_argument: bool,
    /// Values that make the premises and the conclusion true.
    pub model: Option<Assignment>,
    /// Values that make the premises true and the conclusion false.
    pub countermodel: Option<Assignment>,
}

impl Classification {
    /// The verdict, as a sentence.
    pub fn verdict(&self) -> &'static str {
        match (self.is_argument, &self.countermodel, &self.model) {
            (true, Some(_), _) => {
                "Not valid: the premises can be true while the conclusion is false."
            }
            (true, None, Some(_)) => "Valid: the conclusion is true whenever the premises are.",
            (true, None, None) => "Valid, because the premises cannot all be true.",
            (false, None, _) => "Valid: it is true in every row, so it is a tautology.",
            (false, Some(_), Some(_)) => "Contingent: it can be true, and it can be false.",
            (false, Some(_), None) => "Unsatisfiable: it is false in every row.",
        }
    }
}

/// Classifies a formula or an argument.
pub fn classify(
    request: &ArgumentRequest,
    engine: &Engine,
) -> Result<Classification, CommandError> {
    let find = |argument: &Argument| -> Result<Classification, CommandError> {
        Ok(Classification {
            argument: argument.clone(),
            is_argument: request.has_conclusion(),
            model: find_model(&Formula::all(argument.formulas().cloned()), engine)?,
            countermodel: find_model(&argument.denial(), engine)?,
        })
    };
    let (argument, _) = Input::new(engine, request.sources())
        .read(|reader| reader.argument_or_formula(request))?
        .agreed(|argument| Ok(find(argument)?.verdict()))?;
    find(&argument)
}

/// Reads a formula or an argument that has only one reading.
pub fn read_argument(request: &ArgumentRequest, engine: &Engine) -> Result<Argument, CommandError> {
    let candidates =
        Input::new(engine, request.sources()).read(|reader| reader.argument_or_formula(request))?;
    Ok(candidates.only()?.0)
}
