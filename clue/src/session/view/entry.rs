//! The entry that is being made, and the choices for its current part.

use serde::Serialize;

use crate::Place;
use crate::session::entry::{Context, Draft, Form, Target, letters};
use crate::session::{Kind, Part, Value};

/// The entry that is being made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EntryView {
    /// Such as "Entry 7".
    pub title: String,
    /// In the order they are asked for.
    pub parts: Vec<PartView>,
    /// The letters typed for the current part so far.
    pub typed: String,
    /// What the current part can still be.
    pub choices: Vec<Choice>,
    /// The most useful thing to say under it.
    pub hint: Option<Hint>,
}

/// A part of the entry.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PartView {
    /// Which.
    pub part: Part,
    /// The words that lead up to it, if it starts a new clause.
    pub lead: Option<String>,
    /// What it is, chosen or inferred.
    pub value: Option<String>,
    /// What stands in its place until then.
    pub placeholder: String,
    /// Whether the choices are for this part.
    pub is_current: bool,
}

/// Something that the current part can be.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// For [`Edit::Choose`](crate::session::Edit::Choose).
    pub value: Value,
    /// The start of its label, which is enough to type.
    pub keys: String,
    /// The rest of its label.
    pub rest: String,
}

/// A line under the entry.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hint {
    /// The last key fitted nothing.
    Refused(String),
    /// Which card to show.
    Advice(String),
    /// The entry is complete, and will read so.
    Ready(String),
    /// The entry is complete, and the computer will answer it.
    ReadyToPlay,
}

impl EntryView {
    pub(super) fn new(form: &Form, context: Context) -> EntryView {
        let reading = form.shown();
        let part = |part: Part| PartView {
            part,
            lead: lead(part, context),
            value: reading
                .draft
                .value(part, context)
                .map(|value| value.label(context.game).trim_start_matches(['?', '+']).to_owned()),
            placeholder: placeholder(part, &reading.draft, context),
            is_current: part == reading.part,
        };
        EntryView {
            title: title(form, context),
            parts: reading.draft.parts(context).into_iter().map(part).collect(),
            typed: reading.typed.clone(),
            choices: choices(form, context),
            hint: hint(form, context),
        }
    }
}

fn title(form: &Form, context: Context) -> String {
    let entries = context.game.entries().len();
    match form.target {
        Target::End if form.shown().draft.kind() == Kind::Holds && entries == 0 => {
            "Your cards".to_owned()
        }
        Target::End => format!("Entry {}", entries + 1),
        Target::Before(number) => format!("A new entry before {number}"),
        Target::InPlaceOf(number) => format!("Correcting entry {number}"),
    }
}

fn lead(part: Part, context: Context) -> Option<String> {
    match part {
        Part::Shower => Some("shown by ".to_owned()),
        Part::Answer(seat) => Some(format!("{} ", context.game.setup().name(seat))),
        Part::Verdict => Some(String::new()),
        _ => None,
    }
}

fn placeholder(part: Part, draft: &Draft, context: Context) -> String {
    match part {
        Part::Card(index) if matches!(draft.kind(), Kind::Suggests | Kind::Accuses) => {
            let name = &context.game.setup().deck().categories()[index].name;
            format!("{}?", name.strip_suffix('s').unwrap_or(name))
        }
        Part::Card(_) => "card?".to_owned(),
        Part::Shower => "who?".to_owned(),
        Part::ShownCard(_) => "which card?".to_owned(),
        Part::Verdict => "right or wrong?".to_owned(),
        _ => "?".to_owned(),
    }
}

fn choices(form: &Form, context: Context) -> Vec<Choice> {
    let left = form.shown().matches(&form.shown().typed, context);
    let spellings: Vec<String> =
        left.iter().map(|(value, _)| letters(value.label(context.game))).collect();
    let choice = |&(value, _): &(Value, String)| {
        let label = value.label(context.game);
        let is_enough = |&end: &usize| {
            let start = letters(&label[..end]);
            spellings.iter().filter(|other| other.starts_with(&start)).count() == 1
        };
        let mut ends = label.char_indices().map(|(at, c)| at + c.len_utf8());
        let (keys, rest) = label.split_at(ends.find(is_enough).unwrap_or(label.len()));
        Choice { value, keys: keys.to_owned(), rest: rest.to_owned() }
    };
    left.iter().map(choice).collect()
}

fn hint(form: &Form, context: Context) -> Option<Hint> {
    let (draft, game) = (&form.shown().draft, context.game);
    if let Some(key) = form.refused {
        return Some(Hint::Refused(format!("Nothing here goes on with {key:?}.")));
    }
    let my_hand =
        context.known.zip(game.setup().me()).map(|(known, me)| known.certain(Place::Hand(me)));
    let i_have_a_choice = my_hand.is_some_and(|hand| (hand & draft.cards(game)).len() > 1);
    let advised = draft.parts(context).into_iter().find_map(|part| draft.advised_card(part, game));
    if let Some((card, reason)) = advised.filter(|_| i_have_a_choice) {
        let card = game.setup().deck().mention(card);
        return Some(Hint::Advice(format!("Best to show {card}: {reason}")));
    }
    let event = draft.event(context)?;
    // In practice the event holds the answer, which is not to be seen before it is asked for.
    if game.practice_deal().is_some() {
        return Some(Hint::ReadyToPlay);
    }
    Some(Hint::Ready(event.describe(game.setup())))
}
