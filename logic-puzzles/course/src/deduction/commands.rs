//! `deduce`, `check-deduction` and `hint`.

use casefile_io::{Advice, CommandError, Conventions, Engine, Source};
use sat_core::formula::{Connective, Kind};
use sat_core::{Formula, Unknown};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::check::{Review, review};
use super::hint::{Outlook, next_rule, outlook, strategy};
use super::rule::Rules;
use super::search::{self, Start};
use super::step::{Step, quoted, text_form};
use crate::input::argument::Argument;
use crate::input::reader::{Input, agreed_argument, validity};
use crate::input::requests::{ArgumentRequest, formulas};
use crate::output::reply::Reply;
use crate::semantics::assignment::Assignment;
use crate::semantics::questions::find_model;
use crate::semantics::wording::values;

/// The most atoms and connectives in an argument for which a proof is sought.
const MAX_SIZE: u64 = 500;
/// The same for the lines of a proof that a hint is asked for, with its argument.
const MAX_SIZE_FOR_HINTS: u64 = 3_000;

/// A request for [`deduce`], [`check_deduction`] or [`hint`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeductionRequest {
    argument: ArgumentRequest,
    rules: Rules,
}

impl DeductionRequest {
    /// About `argument`, with all the rules.
    pub fn new(argument: ArgumentRequest) -> DeductionRequest {
        DeductionRequest { argument, rules: Rules::default() }
    }

    /// With only these rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> DeductionRequest {
        DeductionRequest { rules, ..self }
    }
}

/// A natural deduction or a countermodel, either of which has been checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Deduction(pub(crate) Result<Vec<Step>, Assignment>);

impl Deduction {
    /// The lines of the proof; `None` if the argument is not valid.
    pub fn steps(&self) -> Option<&[Step]> {
        self.0.as_deref().ok()
    }

    /// The proof in Carnap's text form; `None` if the argument is not valid.
    pub fn text(&self) -> Option<String> {
        self.0.as_deref().ok().map(text_form)
    }

    /// Values that make the premises true and the conclusion false; `None` if it is proved.
    pub fn countermodel(&self) -> Option<&Assignment> {
        self.0.as_ref().err()
    }

    pub(crate) fn find(
        argument: &Argument,
        rules: Rules,
        engine: &Engine,
    ) -> Result<Deduction, CommandError> {
        Deduction::find_with(argument, rules, search::FULL_EFFORT, engine)
    }

    /// `effort` is how many goals may be visited in search of a shorter proof.
    pub(crate) fn find_with(
        argument: &Argument,
        rules: Rules,
        effort: usize,
        engine: &Engine,
    ) -> Result<Deduction, CommandError> {
        if let Some(countermodel) = find_model(&argument.denial(), engine)? {
            return Ok(Deduction(Err(countermodel)));
        }
        require_rules_for(argument)?;
        let start = Start { premises: argument.premises.clone(), ..Start::default() };
        let steps =
            search::find(&start, &argument.conclusion, 1, rules, effort, engine.interrupt());
        let steps = steps.map_err(refusal)?.ok_or_else(|| no_proof(rules))?;
        let standard = engine.clone().with_conventions(Conventions::PLAIN);
        let review = review(argument, rules, &text_form(&steps), &standard)
            .map_err(|_| refusal(Unknown::SearchLimit))?;
        match review.faults.first() {
            None if review.is_correct() => Ok(Deduction(Ok(steps))),
            // The search repeats a line where a subproof must end with it.
            _ if !steps.iter().all(|step| rules.allows(step.rule)) => Err(no_proof(rules)),
            fault => Err(CommandError::limit(format!(
                "internal error: the proof found fails its check: {fault:?}"
            ))),
        }
    }
}

fn no_proof(rules: Rules) -> CommandError {
    if Rules::BASIC.iter().all(|rule| rules.allows(rule)) {
        return refusal(Unknown::SearchLimit);
    }
    CommandError::limit(format!(
        "the argument is valid, but no proof was found with the rules {rules}"
    ))
    .advise("allow more")
}

fn refusal(why: Unknown) -> CommandError {
    match why {
        Unknown::SearchLimit => CommandError::limit(
            "the argument is valid, but no proof was found within the limit of its length",
        )
        .advise(Advice::command("logic prove", "gives one by resolution")),
        _ => why.into(),
    }
}

/// Refuses what the rules cannot take apart, and what is far beyond a course.
fn require_rules_for(argument: &Argument) -> Result<(), CommandError> {
    if argument.formulas().map(Formula::size).fold(0, u64::saturating_add) > MAX_SIZE {
        return Err(CommandError::limit(format!("the argument is valid, but a proof is sought only for up to {MAX_SIZE} atoms and connectives")).advise(Advice::command("logic prove", "gives one by resolution")));
    }
    let missing = |part: &Formula| match part.kind() {
        Kind::Binary(Connective::Xor, _) => Some(("xor", "write `~(A <-> B)`".into())),
        Kind::Count(..) => Some(("counting", Advice::command("logic nnf", "writes it out"))),
        Kind::Constant(true) => Some(("the constant true", "write `~_|_`".into())),
        _ => None,
    };
    match argument.formulas().flat_map(Formula::subformulas).find_map(missing) {
        Some((what, advice)) => {
            Err(CommandError::request(format!("natural deduction has no rule for {what}"))
                .advise(advice))
        }
        None => Ok(()),
    }
}

impl Serialize for Deduction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Deduction", 4)?;
        fields.serialize_field("proved", &self.0.is_ok())?;
        fields.serialize_field("text", &self.text())?;
        fields.serialize_field("steps", self.0.as_deref().unwrap_or_default())?;
        fields.serialize_field("countermodel", &self.countermodel())?;
        fields.end()
    }
}

/// Finds a natural deduction with no unused line, or gives a countermodel.
pub fn deduce(
    request: &DeductionRequest,
    engine: &Engine,
) -> Result<Reply<Deduction>, CommandError> {
    let (premises, conclusion, warnings) = agreed_argument(&request.argument, engine)?;
    let argument = Argument { premises: formulas(&premises), conclusion };
    Ok(Reply::new(Deduction::find(&argument, request.rules, engine)?, warnings))
}

/// Whether a written natural deduction is right, and each line that is not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeductionCheck {
    /// What it should prove, as that was read.
    pub argument: Argument,
    /// The verdict on each line.
    pub review: Review,
}

impl DeductionCheck {
    /// What two readings must agree on.
    fn result(&self, engine: &Engine) -> Result<String, CommandError> {
        Ok(match self.review.faults.first() {
            Some(fault) => format!("line {} does not hold", fault.line),
            None if self.review.is_correct() => "the proof is correct".to_owned(),
            None => format!(
                "the proof is unfinished, and the argument is {}",
                validity(&self.argument, engine)?
            ),
        })
    }
}

impl Serialize for DeductionCheck {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("DeductionCheck", 4)?;
        fields.serialize_field("correct", &self.review.is_correct())?;
        fields.serialize_field("line", &self.review.faults.first().map(|fault| fault.line))?;
        fields.serialize_field("faults", &self.review.faults)?;
        fields.serialize_field("unfinished", &self.review.unfinished)?;
        fields.end()
    }
}

/// Checks each line of `proof`. A line that cannot be read is a bad line, and no error.
pub fn check_deduction(
    request: &DeductionRequest,
    proof: &Source,
    engine: &Engine,
) -> Result<Reply<DeductionCheck>, CommandError> {
    let candidates =
        Input::new(engine, request.argument.sources()).with_working(proof).read(|reader| {
            let argument = reader.argument(&request.argument)?;
            let review = review(&argument, request.rules, &proof.text, &reader.engine)
                .map_err(|error| error.in_source(proof))?;
            Ok(DeductionCheck { argument, review })
        })?;
    let (check, warnings) = candidates.agreed(|check| check.result(engine))?;
    Ok(Reply::new(check, warnings))
}

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Degree {
    /// The current goal, and how to go about it
    #[default]
    Strategy,
    /// Also the rule of the next line
    Rule,
    /// Also the next line
    Line,
}

/// What to do next in a proof, or why it cannot go on.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// Whether lines can be added that finish the proof.
    pub(crate) reachable: bool,
    /// The strategy, or why there is none.
    pub advice: String,
    /// A sentence that names the next rule, if that was asked for.
    pub rule: Option<String>,
    /// What to add to the text form.
    pub(crate) line: Option<String>,
    /// The next line, if that was asked for.
    #[serde(skip)]
    pub step: Option<Step>,
    pub(crate) countermodel: Option<Assignment>,
}

impl Hint {
    fn blocked(advice: String, countermodel: Option<Assignment>) -> Hint {
        Hint { advice, countermodel, ..Hint::default() }
    }

    fn find(
        argument: &Argument,
        rules: Rules,
        review: &Review,
        degree: Degree,
        engine: &Engine,
    ) -> Result<Hint, CommandError> {
        if let Some(model) = find_model(&argument.denial(), engine)? {
            let advice = format!(
                "There is no proof: with {}, the premises are true and the conclusion is false.",
                values(&model)
            );
            return Ok(Hint::blocked(advice, Some(model)));
        } else if let Some(fault) = review.faults.first() {
            let advice = format!("Mend line {} first. {}", fault.line, fault.reason);
            return Ok(Hint::blocked(advice, fault.countermodel.clone()));
        } else if review.is_correct() {
            return Ok(Hint {
                reachable: true,
                advice: "The proof is finished.".to_owned(),
                ..Hint::default()
            });
        }
        require_rules_for(argument)?;
        let proof = &review.proof;
        if proof.lines.iter().filter_map(|line| line.formula()).map(Formula::size).sum::<u64>()
            > MAX_SIZE_FOR_HINTS
        {
            let limit = format!(
                "hints are given for proofs of up to {MAX_SIZE_FOR_HINTS} atoms and connectives"
            );
            return Err(CommandError::limit(limit));
        }
        Ok(match outlook(argument, rules, proof, engine).map_err(refusal)? {
            Outlook::Reachable { steps } => {
                let depth =
                    proof.lines.len().checked_sub(1).map_or(0, |last| proof.outline.depth_of(last));
                let next = |least: Degree| if degree >= least { steps.first() } else { None };
                Hint {
                    reachable: true,
                    advice: strategy(&steps),
                    rule: next(Degree::Rule).map(|step| next_rule(step, depth)),
                    line: next(Degree::Line).map(|step| proof.continuation(step)),
                    step: next(Degree::Line).cloned(),
                    countermodel: None,
                }
            }
            Outlook::Unreachable { start, goal, countermodel } => {
                let advice = format!(
                    "The subproof from line {start} would have to reach {}, and it cannot: with {}, \
                     all that you have there is true and that is false. Take the assumption back.",
                    quoted(&goal),
                    values(&countermodel)
                );
                Hint::blocked(advice, Some(countermodel))
            }
            Outlook::NeedsOtherRules { goal } => {
                let advice = format!(
                    "No way was found from here to {} with the rules {rules}.",
                    quoted(&goal)
                );
                Hint::blocked(advice, None)
            }
        })
    }
}

/// Says how to go on with `proof`, which may be empty.
pub fn hint(
    request: &DeductionRequest,
    proof: &Source,
    degree: Degree,
    engine: &Engine,
) -> Result<Reply<Hint>, CommandError> {
    check_deduction(request, proof, engine)?
        .try_map(|check| Hint::find(&check.argument, request.rules, &check.review, degree, engine))
}
