//! `entails` and `settle`: what follows from a knowledge base.

use std::collections::BTreeSet;

use casefile_io::{CommandError, Diagnostic, Engine, nearest};
use sat_core::{Formula, Unknown};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::input::reader::{Input, agreed_argument};
use crate::input::requests::{ArgumentRequest, NumberedPremise, Subject, conjunction, formulas};
use crate::output::json;
use crate::output::reply::Reply;
use crate::semantics::assignment::Assignment;
use crate::semantics::questions::{self, Entailment, Settled, entailment};
use crate::semantics::wording::atom;

const MAX_NOTES_ON_NEW_ATOMS: usize = 3;

/// Whether a conclusion follows from premises, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Consequence {
    pub(crate) conclusion: Formula,
    pub(crate) grounds: Grounds,
}

/// Of the premises listed, none is redundant.
#[derive(Clone, Debug)]
pub(crate) enum Grounds {
    Follows(Vec<NumberedPremise>),
    Inconsistent(Vec<NumberedPremise>),
    Countermodel(Assignment),
}

impl Consequence {
    /// Values that make the premises true and the conclusion false; `None` if it follows.
    pub fn countermodel(&self) -> Option<&Assignment> {
        match &self.grounds {
            Grounds::Countermodel(model) => Some(model),
            Grounds::Follows(_) | Grounds::Inconsistent(_) => None,
        }
    }

    pub(super) fn find(
        premises: &[NumberedPremise],
        conclusion: Formula,
        warnings: Vec<Diagnostic>,
        engine: &Engine,
    ) -> Result<Reply<Consequence>, CommandError> {
        let mut notes = Vec::new();
        let grounds = match entailment(&formulas(premises), &conclusion, engine)? {
            Entailment::Follows(needed) => Grounds::Follows(select(premises, &needed)),
            Entailment::Inconsistent(needed) => Grounds::Inconsistent(select(premises, &needed)),
            Entailment::Countermodel(model) => {
                notes = notes_on_new_atoms(premises, &conclusion);
                Grounds::Countermodel(model)
            }
        };
        Ok(Reply::new(Consequence { conclusion, grounds }, warnings).with_notes(notes))
    }
}

impl Serialize for Consequence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let needed = match &self.grounds {
            Grounds::Follows(needed) | Grounds::Inconsistent(needed) => Some(numbers(needed)),
            Grounds::Countermodel(_) => None,
        };
        let mut fields = serializer.serialize_struct("Consequence", 4)?;
        fields.serialize_field("entailed", &needed.is_some())?;
        fields.serialize_field("countermodel", &self.countermodel())?;
        fields.serialize_field("consistent", &!matches!(self.grounds, Grounds::Inconsistent(_)))?;
        fields.serialize_field("premises", &needed)?;
        fields.end()
    }
}

/// Says whether a formula follows from a knowledge base, and from which lines.
pub fn entails(
    request: &ArgumentRequest,
    engine: &Engine,
) -> Result<Reply<Consequence>, CommandError> {
    let (premises, conclusion, warnings) = agreed_argument(request, engine)?;
    Consequence::find(&premises, conclusion, warnings, engine)
}

/// What a knowledge base settles about each atom, or the premises that contradict each other.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settlement(pub(crate) Finding);

#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Atoms(Vec<Settled>),
    Conflict(Vec<NumberedPremise>),
}

impl Settlement {
    pub(super) fn find(
        premises: &[NumberedPremise],
        engine: &Engine,
    ) -> Result<Settlement, Unknown> {
        if let Some(atoms) = questions::settle(&conjunction(premises), engine)? {
            return Ok(Settlement(Finding::Atoms(atoms)));
        }
        match entailment(&formulas(premises), &Formula::constant(false), engine)? {
            Entailment::Inconsistent(conflict) => {
                Ok(Settlement(Finding::Conflict(select(premises, &conflict))))
            }
            _ => Err(Unknown::Failed("it contradicted itself".to_owned())),
        }
    }
}

impl Serialize for Settlement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (atoms, conflict) = match &self.0 {
            Finding::Atoms(atoms) => (Some(json::object(atoms)), None),
            Finding::Conflict(premises) => (None, Some(numbers(premises))),
        };
        let mut fields = serializer.serialize_struct("Settlement", 3)?;
        fields.serialize_field("consistent", &conflict.is_none())?;
        fields.serialize_field("atoms", &atoms)?;
        fields.serialize_field("conflict", &conflict)?;
        fields.end()
    }
}

/// Shows which atoms are true in every model, which in none, and which are open.
pub fn settle(subject: &Subject, engine: &Engine) -> Result<Reply<Settlement>, CommandError> {
    let candidates =
        Input::new(engine, subject.source()).read(|reader| reader.numbered_subject(subject))?;
    let (premises, warnings) = candidates.only()?;
    Ok(Reply::new(Settlement::find(&premises, engine)?, warnings))
}

fn select(premises: &[NumberedPremise], indices: &[usize]) -> Vec<NumberedPremise> {
    indices.iter().map(|&index| premises[index].clone()).collect()
}

fn numbers(premises: &[NumberedPremise]) -> Vec<usize> {
    premises.iter().map(|premise| premise.number).collect()
}

/// Points out atoms of `question` that no premise has, which are often slips.
pub(super) fn notes_on_new_atoms(
    premises: &[NumberedPremise],
    question: &Formula,
) -> Vec<Diagnostic> {
    let all = conjunction(premises);
    let known: BTreeSet<&str> = all.atoms().into_iter().collect();
    let note = |name: &str| {
        let note = Diagnostic::new(format!("no premise mentions {}", atom(name)));
        match nearest(name, known.iter().copied()).first() {
            Some(guess) => note.advise(format!("did you mean {}?", atom(guess))),
            None => note,
        }
    };
    let new = question.atoms().into_iter().filter(|name| !known.contains(name));
    new.take(MAX_NOTES_ON_NEW_ATOMS).map(note).collect()
}
