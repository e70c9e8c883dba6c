//! `chain`.

use std::cell::Cell;

use casefile_io::{Advice, CommandError, Diagnostic, Engine};
use sat_core::Formula;
use sat_core::horn::{Attempt, NotHorn, Rule, Rules};
use serde::ser::{SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

use crate::input::reader::agreed_argument;
use crate::input::requests::{ArgumentRequest, formulas};
use crate::output::json::{self, List, Text};
use crate::output::listing::Listing;
use crate::output::reply::Reply;
use crate::semantics::wording::plain;

/// A request for [`chain`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ChainRequest {
    argument: ArgumentRequest,
    backward: bool,
    steps: usize,
}

impl ChainRequest {
    /// How many steps are shown unless another number is asked for.
    pub const USUAL_STEPS: usize = 1000;

    /// Chains forward. The premises must be Horn formulas, and the conclusion an atom or `false`.
    pub fn new(argument: ArgumentRequest) -> ChainRequest {
        ChainRequest { argument, backward: false, steps: ChainRequest::USUAL_STEPS }
    }

    /// Whether to work back from the atom.
    #[must_use]
    pub fn with_backward(self, backward: bool) -> ChainRequest {
        ChainRequest { backward, ..self }
    }

    /// Shows at most this many steps. The search still runs to its end.
    #[must_use]
    pub fn with_steps(self, steps: usize) -> ChainRequest {
        ChainRequest { steps, ..self }
    }
}

/// What chaining derived, and the steps that it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Derivation {
    rules: Rules,
    /// The line of each premise.
    lines: Vec<usize>,
    pub(crate) goal: Formula,
    pub(crate) backward: bool,
    /// `None` if the search was interrupted.
    pub(crate) entailed: Option<bool>,
    pub(crate) fired: Vec<Rule>,
    pub(crate) listing: Listing,
}

pub(crate) struct ChainStep<'a> {
    /// From 1.
    pub number: usize,
    pub depth: usize,
    pub atom: &'a Formula,
    pub working: String,
}

/// Derives an atom from Horn clauses. If it is interrupted, the reply has steps but no verdict.
pub fn chain(request: &ChainRequest, engine: &Engine) -> Result<Reply<Derivation>, CommandError> {
    let (premises, goal, warnings) = agreed_argument(&request.argument, engine)?;
    let lines: Vec<usize> = premises.iter().map(|premise| premise.number).collect();
    let rules = Rules::new(&formulas(&premises))
        .map_err(|error| not_horn(&request.argument, lines[error.premise], &error))?;
    if goal.as_atom().is_none() && goal != Formula::constant(false) {
        return Err(CommandError::request("chaining derives one atom")
            .advise(Advice::command("logic prove", "takes any goal")));
    }

    let backward = request.backward;
    let mut taken = 0;
    let search = if backward {
        rules.backward(&goal, engine.interrupt(), |_, _, _| taken += 1)
    } else {
        let chain = rules.forward(&goal);
        taken = chain.fired.len();
        Ok(chain)
    };
    let listing = Listing::new(taken, request.steps, engine.interrupt());
    let stop = listing.stop.clone();
    let notes = listing.notes();
    let (entailed, fired) = match search {
        Ok(chain) => (Some(chain.proved), chain.fired.into_iter().cloned().collect()),
        Err(why) => {
            stop.record(why);
            (None, Vec::new())
        }
    };
    let derivation = Derivation { rules, lines, goal, backward, entailed, fired, listing };
    Ok(Reply::new(derivation, warnings).with_notes(notes).with_stop(stop))
}

/// Marks the whole of `line`, if the premises are a file.
fn not_horn(request: &ArgumentRequest, line: usize, error: &NotHorn) -> Diagnostic {
    let refusal =
        Diagnostic::new(error).advise(Advice::command("logic prove", "takes any formula"));
    match request {
        ArgumentRequest::Apart { premises, .. } => {
            let written = premises.text.lines().nth(line - 1).unwrap_or(&premises.text);
            refusal.at(&premises.text, written).in_source(premises)
        }
        _ => refusal.about(format!("premise {line}")),
    }
}

impl Derivation {
    pub(crate) fn line(&self, rule: &Rule) -> usize {
        self.lines[rule.premise]
    }

    pub(crate) fn is_contradictory(&self) -> bool {
        self.fired.last().is_some_and(|rule| rule.head.as_atom().is_none())
    }

    /// Visits the steps to be shown, with formulas written by `show`. Returns how many are left out.
    pub(crate) fn visit_steps<E>(
        &self,
        show: impl Fn(&Formula) -> String,
        mut visit: impl FnMut(ChainStep) -> Result<(), E>,
    ) -> Result<usize, E> {
        let cite = |rule: &Rule| match rule.body[..] {
            [] => format!("a fact (line {})", self.line(rule)),
            _ => format!("{} (line {})", show(&rule.formula()), self.line(rule)),
        };
        self.listing.replay(|halt, replay| {
            if self.backward {
                // The verdict is known already.
                let _ = self.rules.backward(&self.goal, halt, |depth, atom, attempt| {
                    replay.offer(|number| {
                        visit(ChainStep { number, depth, atom, working: describe(attempt, cite) })
                    });
                });
            } else {
                for rule in &self.fired {
                    replay.offer(|number| {
                        visit(ChainStep { number, depth: 0, atom: &rule.head, working: cite(rule) })
                    });
                }
            }
        })
    }
}

fn describe(attempt: Attempt, cite: impl Fn(&Rule) -> String) -> String {
    match attempt {
        Attempt::Try(rule) => format!("try {}", cite(rule)),
        Attempt::Proved(rule) => format!("holds by {}", cite(rule)),
        Attempt::Known => "holds, as shown above".to_owned(),
        Attempt::Loop => "a loop: it is a goal already".to_owned(),
        Attempt::FailedBefore => "fails, as shown above".to_owned(),
        Attempt::NoRule => "fails: no fact or rule gives it".to_owned(),
        Attempt::Failed => "fails: no rule is left to try".to_owned(),
        Attempt::Again => "start again: a goal that looped has since been proved".to_owned(),
        other => format!("{other:?}"),
    }
}

#[derive(Serialize)]
struct DerivedRecord<'a> {
    atom: Text<&'a Formula>,
    #[serde(serialize_with = "json::texts")]
    from: &'a [Formula],
    line: usize,
}

#[derive(Serialize)]
struct StepRecord<'a> {
    depth: usize,
    atom: Text<&'a Formula>,
    text: String,
}

/// Serialises as the steps, and learns on the way how many are left out.
struct StepRecords<'a> {
    derivation: &'a Derivation,
    left_out: Cell<usize>,
}

impl Serialize for StepRecords<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let left_out = self.derivation.visit_steps(plain, |step| {
            let ChainStep { depth, atom, working, .. } = step;
            list.serialize_element(&StepRecord { depth, atom: Text(atom), text: working })
        })?;
        self.left_out.set(left_out);
        list.end()
    }
}

impl Serialize for Derivation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let derived = || {
            self.fired.iter().map(|rule| DerivedRecord {
                atom: Text(&rule.head),
                from: &rule.body,
                line: self.line(rule),
            })
        };
        let steps = StepRecords { derivation: self, left_out: Cell::new(0) };
        let mut fields = serializer.serialize_struct("Derivation", 5)?;
        fields.serialize_field("entailed", &self.entailed)?;
        fields.serialize_field("contradictory", &self.is_contradictory())?;
        fields.serialize_field("derived", &List(derived))?;
        fields.serialize_field("steps", &steps)?;
        fields.serialize_field("steps_left_out", &steps.left_out.get())?;
        if self.listing.stop.is_interrupt() {
            fields.serialize_field("complete", &false)?;
        }
        fields.end()
    }
}
