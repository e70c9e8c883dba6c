//! The entry that is being made, as keys and taps change it.

use itertools::Itertools;

use super::reading::Reading;
use super::typing::{Doubt, Typing};
use super::{Context, Draft, Edit, Kind, Part, Target, Value};
use crate::Event;

/// Keys past so many in a run are dropped. The longest hand takes a fraction of it.
const MOST_KEYS: usize = 2_000;

#[derive(Clone)]
pub(in crate::session) struct Form {
    pub target: Target,
    typing: Typing,
    /// The state before each key of the run, for Backspace.
    earlier: Vec<Typing>,
    doubt: Option<Doubt>,
}

impl Form {
    pub fn new(target: Target, draft: Draft, part: Part) -> Form {
        let typing = Typing::new(Reading::new(draft, part));
        Form { target, typing, earlier: Vec::new(), doubt: None }
    }

    pub fn shown(&self, context: Context) -> Reading {
        self.typing.shown(context)
    }

    /// Why what was typed cannot be taken, if that is so.
    pub fn refusal(&self, context: Context) -> Option<String> {
        let names = |reading: &Reading| {
            let parts = reading.draft.parts(context).into_iter().filter(|&part| part != Part::Kind);
            let values = parts.filter_map(|part| reading.draft.value(part, context));
            values.map(|value| value.label(context.game.setup())).join(", ")
        };
        match &self.doubt {
            Some(Doubt::Unclear(cause)) => Some(cause.clone()),
            Some(Doubt::TwoReadings(both)) => Some(format!(
                "That reads two ways. Press 1 for {}; or 2 for {}.",
                names(&both[0]),
                names(&both[1])
            )),
            None => self.typing.refusal(context),
        }
    }

    /// Returns the event if the entry is to be recorded.
    pub fn apply(&mut self, edit: Edit, context: Context) -> Option<Event> {
        match (edit, self.doubt.take()) {
            (Edit::Type(key @ ('1' | '2')), Some(Doubt::TwoReadings(both))) => {
                let [first, second] = *both;
                let Reading { draft, part, .. } = if key == '1' { first } else { second };
                *self = Form::new(self.target, draft, part);
            }
            (Edit::Type(_), _) if self.earlier.len() >= MOST_KEYS => {}
            (Edit::Type(key), _) => {
                let next = self.typing.with_key(key, context);
                self.earlier.push(std::mem::replace(&mut self.typing, next));
            }
            (Edit::Backspace, _) if !self.earlier.is_empty() => self.typing = self.earlier.pop()?,
            (Edit::Confirm, _) => return self.confirm(context),
            _ => return self.steer(edit, context),
        }
        None
    }

    fn confirm(&mut self, context: Context) -> Option<Event> {
        let mut reading =
            self.typing.finish(context).map_err(|doubt| self.doubt = Some(doubt)).ok()?;
        if let Some(event) = reading.draft.event(context) {
            return Some(event);
        }
        // Enter alone accepts the value on show.
        if self.earlier.is_empty()
            && let Some(value) = reading.draft.value(reading.part, context)
        {
            reading.take(reading.part, value, context);
        }
        *self = Form::new(self.target, reading.draft, reading.part);
        None
    }

    /// Any edit but a letter ends the run of letters.
    fn steer(&mut self, edit: Edit, context: Context) -> Option<Event> {
        let Reading { draft, part, .. } = self.shown(context);
        let mut reading = Reading::new(draft, part);
        let (parts, options) =
            (reading.draft.parts(context), reading.draft.options(part, context.game));
        let at = parts.iter().position(|&other| other == part).unwrap_or(0);
        match edit {
            Edit::Choose(value) | Edit::Pick(value) if options.contains(&value) => {
                reading.take(part, value, context);
            }
            Edit::Focus(wanted) if parts.contains(&wanted) => reading.part = wanted,
            Edit::Backspace | Edit::PreviousPart => reading.part = parts[at.saturating_sub(1)],
            Edit::NextPart => reading.part = parts[(at + 1).min(parts.len() - 1)],
            Edit::FirstPart => reading.part = parts[0],
            Edit::LastPart => reading.part = parts[parts.len() - 1],
            Edit::NextValue => cycle(&mut reading, options.iter().copied(), context),
            Edit::PreviousValue => cycle(&mut reading, options.iter().rev().copied(), context),
            _ => {}
        }
        // A whole hand or a correction is worth a look before it is recorded.
        let is_done = matches!(edit, Edit::Pick(value) if options.contains(&value))
            && reading.draft.parts(context).last() == Some(&part)
            && reading.draft.kind() != Kind::Holds
            && !matches!(self.target, Target::InPlaceOf(_));
        let event = reading.draft.event(context).filter(|_| is_done);
        *self = Form::new(self.target, reading.draft, reading.part);
        event
    }
}

/// Changes the current part to the option after its own.
fn cycle(reading: &mut Reading, options: impl Iterator<Item = Value> + Clone, context: Context) {
    let current = reading.draft.value(reading.part, context);
    let position = options.clone().position(|value| Some(value) == current);
    if let Some(next) = options.cycle().nth(position.map_or(0, |at| at + 1)) {
        reading.draft.choose(reading.part, next, context.game);
    }
}
