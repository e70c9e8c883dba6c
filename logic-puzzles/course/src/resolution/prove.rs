//! `prove`.

use casefile_io::{Advice, CommandError, Engine};
use sat_core::resolution::{Origin, Outcome, Problem, Reason, Step};
use sat_core::{Formula, Lit, Model, Unknown};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::input::reader::agreed_argument;
use crate::input::requests::{ArgumentRequest, NumberedPremise, formulas};
use crate::output::json::{self, List, Text};
use crate::output::reply::Reply;

/// A resolution proof or a countermodel, either of which has been checked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProofSearch {
    premises: Vec<NumberedPremise>,
    pub(crate) goal: Formula,
    /// The clauses, with their names and origins.
    pub problem: Problem,
    /// The steps, or the countermodel.
    pub outcome: Outcome,
}

/// Proves a formula from a knowledge base by resolution, or gives a countermodel.
pub fn prove(
    request: &ArgumentRequest,
    engine: &Engine,
) -> Result<Reply<ProofSearch>, CommandError> {
    let (premises, goal, warnings) = agreed_argument(request, engine)?;
    let problem = Problem::new(&formulas(&premises), &goal).map_err(CommandError::request)?;
    let outcome = problem.prove(&mut engine.solver(), engine.interrupt()).map_err(refusal)?;
    let search = ProofSearch { premises, goal, problem, outcome };
    search.verify()?;
    Ok(Reply::new(search, warnings))
}

fn refusal(why: Unknown) -> CommandError {
    match why {
        Unknown::SearchLimit => {
            CommandError::limit("no proof was found within the limit of its size")
                .advise(Advice::command("logic entails", "answers without one"))
        }
        _ => why.into(),
    }
}

impl ProofSearch {
    fn verify(&self) -> Result<(), CommandError> {
        let premises = formulas(&self.premises);
        match &self.outcome {
            Outcome::Proved(steps) => super::check(&premises, &self.goal, &self.written(steps))
                .map_err(|fault| {
                    CommandError::limit(format!(
                        "internal error: the proof found fails its check: {fault}"
                    ))
                }),
            Outcome::Countermodel(model) => {
                let atoms = self.problem.atoms();
                let value = |name: &str| atoms.var(name).is_some_and(|var| model.value(var));
                if self.goal.eval(value) || !premises.iter().all(|premise| premise.eval(value)) {
                    return Err(CommandError::limit("internal error: the countermodel is not one"));
                }
                Ok(())
            }
        }
    }

    /// `steps` in the form that `check-proof` reads.
    pub(crate) fn written(&self, steps: &[Step]) -> String {
        super::write_steps(&self.problem, steps, |at| self.cite(Origin::Premise(at)))
    }

    /// Where a given clause comes from, in words.
    pub fn cite(&self, origin: Origin) -> String {
        match origin {
            Origin::Premise(at) => format!("premise, line {}", self.premises[at].number),
            Origin::NegatedGoal => "negated goal".to_owned(),
            Origin::Definition(at) => format!("definition {}", at + 1),
        }
    }

    /// The values of the user's own atoms.
    pub(crate) fn values(&self, model: &Model) -> Vec<(String, bool)> {
        let own = self.problem.atoms().iter().take(self.problem.own_atom_count());
        own.map(|(name, var)| (name.to_owned(), model.value(var))).collect()
    }

    fn step_record(&self, step: &Step) -> StepRecord {
        let name = |lit: Lit| self.problem.formula(&[lit]).to_string();
        let clause = step.clause.iter().copied().map(name).collect();
        let mut record = StepRecord { clause, ..StepRecord::default() };
        match step.reason {
            Reason::Resolved(parents, on) => {
                record.from = parents.iter().map(|at| at + 1).collect();
                record.on = Some(name(on.positive()));
            }
            Reason::Given(position) => match self.problem.origin(position) {
                Origin::NegatedGoal => record.source = Some("negated goal"),
                Origin::Definition(_) => record.source = Some("definition"),
                Origin::Premise(at) => {
                    record.source = Some("premise");
                    record.line = Some(self.premises[at].number);
                }
            },
        }
        record
    }
}

#[derive(Default, Serialize)]
struct StepRecord {
    clause: Vec<String>,
    from: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl Serialize for ProofSearch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (steps, values) = match &self.outcome {
            Outcome::Proved(steps) => (steps.as_slice(), None),
            Outcome::Countermodel(model) => (&[][..], Some(self.values(model))),
        };
        let proved = values.is_none();
        let mut fields = serializer.serialize_struct("ProofSearch", 3 + usize::from(proved))?;
        fields.serialize_field("proved", &proved)?;
        let records = || steps.iter().map(|step| self.step_record(step));
        fields.serialize_field("steps", &List(records))?;
        if proved {
            let definitions = || self.problem.definitions().iter().map(Text);
            fields.serialize_field("definitions", &List(definitions))?;
        }
        fields.serialize_field("countermodel", &values.as_deref().map(json::object))?;
        fields.end()
    }
}
