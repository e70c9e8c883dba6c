//! `models` and `count`.

use std::num::NonZeroUsize;

use casefile_io::{Advice, CommandError, Engine, count_of, nearest};
use num_bigint::BigUint;
use sat_core::Formula;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::input::notation::with_plain_letters;
use crate::input::reader::Input;
use crate::input::requests::Subject;
use crate::output::json::{self, List, Object};
use crate::output::reply::{Reply, Stop, is_interrupt};
use crate::semantics::order::sorted_atoms;
use crate::semantics::questions::{count_models, visit_models};
use crate::semantics::wording::atom;

const USUAL_LIMIT: usize = 10_000;
/// The list is held in memory to be sorted, at a byte for each value.
const MAX_VALUES: usize = 2_000_000;

/// A request for [`models`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelsRequest {
    subject: Subject,
    limit: Option<NonZeroUsize>,
    over: Vec<String>,
}

impl ModelsRequest {
    /// All the models of `subject`. More than 10,000 are an error.
    pub fn new(subject: Subject) -> ModelsRequest {
        ModelsRequest { subject, limit: None, over: Vec::new() }
    }

    /// At most this many, however many there are.
    #[must_use]
    pub fn with_limit(self, limit: Option<NonZeroUsize>) -> ModelsRequest {
        ModelsRequest { limit, ..self }
    }

    /// Only the values of these atoms, each combination once; all atoms if none is given.
    #[must_use]
    pub fn with_atoms(self, atoms: impl IntoIterator<Item = String>) -> ModelsRequest {
        ModelsRequest { over: atoms.into_iter().collect(), ..self }
    }
}

/// The atoms `wanted`, each once, or else all those of `formula`.
fn chosen_atoms(formula: &Formula, wanted: &[String]) -> Result<Vec<String>, CommandError> {
    let known = sorted_atoms(formula);
    if wanted.is_empty() {
        return Ok(known.into_iter().map(str::to_owned).collect());
    }
    let mut chosen: Vec<String> = Vec::new();
    for name in wanted.iter().map(|name| casefile_io::normalised(name.trim())) {
        let name = if known.contains(&&*name) {
            name.into_owned()
        } else {
            with_plain_letters(&name).into_owned()
        };
        if !known.contains(&&*name) {
            let error = CommandError::request(format!("there is no atom {}", atom(&name)));
            return Err(match nearest(&name, known).first() {
                Some(guess) => error.advise(format!("did you mean {}?", atom(guess))),
                None => error,
            });
        } else if chosen.iter().all(|other| *other != name) {
            chosen.push(name);
        }
    }
    Ok(chosen)
}

/// Models, in the order of a truth table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelList {
    /// `None` for a knowledge base.
    pub(crate) formula: Option<Formula>,
    pub(crate) atoms: Vec<String>,
    /// For each model, a value for each atom.
    pub(crate) rows: Vec<Vec<bool>>,
    pub(crate) extent: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    All,
    UpToLimit,
    Interrupted,
}

impl Serialize for ModelList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let models = || self.rows.iter().map(|row| Object(move || self.atoms.iter().zip(row)));
        let mut fields = serializer.serialize_struct("ModelList", 2)?;
        fields.serialize_field("models", &List(models))?;
        fields.serialize_field("complete", &(self.extent == Extent::All))?;
        fields.end()
    }
}

/// Lists models. If it is interrupted, the reply has those found so far.
pub fn models(request: &ModelsRequest, engine: &Engine) -> Result<Reply<ModelList>, CommandError> {
    let subject = &request.subject;
    let (formula, warnings) =
        Input::new(engine, subject.source()).read(|reader| reader.subject(subject))?.only()?;
    let atoms = chosen_atoms(&formula, &request.over)?;
    let room = (MAX_VALUES / atoms.len().max(1)).max(1);
    let asked = request.limit.map(usize::from);
    let limit = asked.unwrap_or(USUAL_LIMIT).min(room);

    // One model past the limit shows that there are more.
    let mut rows: Vec<Vec<bool>> = Vec::new();
    let search = visit_models(&formula, &atoms, limit + 1, engine, |row| rows.push(row));
    let stop = Stop::default();
    let extent = match search {
        Ok(()) if rows.len() <= limit => Extent::All,
        Ok(()) if asked == Some(limit) => Extent::UpToLimit,
        Ok(()) => return Err(too_many(limit, room)),
        Err(why) if is_interrupt(&why) => {
            stop.record(why);
            Extent::Interrupted
        }
        Err(why) => return Err(why.into()),
    };
    rows.sort_unstable_by(|a, b| b.cmp(a));
    rows.truncate(limit);
    let formula = request.subject.is_formula().then_some(formula);
    Ok(Reply::new(ModelList { formula, atoms, rows, extent }, warnings).with_stop(stop))
}

fn too_many(limit: usize, room: usize) -> CommandError {
    CommandError::limit(format!("there are more than {}", count_of(limit, "model")))
        .advise(Advice::set("limit", "N", format!("lists up to {room}")))
        .advise(Advice::command("logic count", "counts them"))
}

/// How many models there are.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModelCount {
    /// `None` for a knowledge base.
    #[serde(skip)]
    pub(crate) formula: Option<Formula>,
    #[serde(serialize_with = "json::text")]
    pub(crate) count: BigUint,
    pub(crate) atoms: usize,
}

/// Counts the different values that the models give to `atoms`; to all atoms if none is given.
pub fn count(
    subject: &Subject,
    atoms: &[String],
    engine: &Engine,
) -> Result<Reply<ModelCount>, CommandError> {
    let count = |formula: &Formula| {
        let chosen = chosen_atoms(formula, atoms)?;
        Ok::<_, CommandError>((count_models(formula, &chosen, engine)?, chosen.len()))
    };
    let (formula, warnings) = Input::new(engine, subject.source())
        .read(|reader| reader.subject(subject))?
        .agreed(|formula| Ok(format!("a count of {}", count(formula)?.0)))?;
    let (count, atoms) = count(&formula)?;
    let formula = subject.is_formula().then_some(formula);
    Ok(Reply::new(ModelCount { formula, count, atoms }, warnings))
}
