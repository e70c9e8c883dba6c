//! The entry being typed, and the choices for its current part.

use casefile_clue::{Game, Place};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::super::draft::{Kind, Part, Value};
use super::super::form::{Form, Reading, Target, letters};
use super::super::table::Table;
use super::text::{flow, heading, wrap};

/// Past this, the choices narrow as letters are typed.
const MOST_CHOICE_LINES: usize = 4;

fn placeholder(part: Part, reading: &Reading, game: &Game) -> String {
    match part {
        Part::Card(index) if matches!(reading.draft.kind(), Kind::Suggests | Kind::Accuses) => {
            let name = &game.setup().deck().categories()[index].name;
            format!("{}?", name.strip_suffix('s').unwrap_or(name))
        }
        Part::Card(_) => "card?".to_owned(),
        Part::Shower => "who?".to_owned(),
        Part::ShownCard(_) => "which card?".to_owned(),
        Part::Verdict => "right or wrong?".to_owned(),
        _ => "?".to_owned(),
    }
}

pub fn lines(form: &Form, table: &Table, columns: u16) -> Vec<Line<'static>> {
    let (context, reading, game) = (table.context(form.target), form.shown(), &table.game);
    let parts = reading.draft.parts(context).into_iter().map(|part| {
        let lead = match part {
            Part::Shower => "· shown by ".to_owned(),
            Part::Answer(seat) => format!("· {} ", game.setup().name(seat)),
            Part::Verdict => "· ".to_owned(),
            _ => String::new(),
        };
        let value = reading
            .draft
            .value(part, context)
            .map(|value| value.label(game).trim_start_matches(['?', '+']).to_owned());
        let text = match value {
            _ if part == reading.part && !reading.typed.is_empty() => {
                format!("[{}…]", reading.typed).reversed()
            }
            value if part == reading.part => {
                format!("[{}]", value.unwrap_or_else(|| placeholder(part, reading, game)))
                    .reversed()
            }
            Some(value) if part == Part::Kind => value.into(),
            Some(value) => value.bold(),
            None => placeholder(part, reading, game).dim(),
        };
        Line::from(vec![lead.into(), text])
    });
    let title = match form.target {
        Target::End if reading.draft.kind() == Kind::Holds && game.entries().is_empty() => {
            "Your cards".to_owned()
        }
        Target::End => format!("Entry {}", game.entries().len() + 1),
        Target::Before(number) => format!("A new entry before {number}"),
        Target::InPlaceOf(number) => format!("Correcting entry {number}"),
    };
    let mut choices = flow(choices(reading, table, form.target), 2, 0, columns);
    if choices.len() > MOST_CHOICE_LINES {
        choices
            .splice(MOST_CHOICE_LINES - 1.., [Line::from("… and more; type to narrow them".dim())]);
    }
    let has_choice = |me| {
        context.known.is_some_and(|known| {
            (known.certain(Place::Hand(me)) & reading.draft.cards(game)).len() > 1
        })
    };
    let advised = reading
        .draft
        .parts(context)
        .into_iter()
        .find_map(|part| reading.draft.advised_card(part, game));
    let hint = match (
        form.refused,
        advised.filter(|_| game.setup().me().is_some_and(has_choice)),
        reading.draft.event(context),
    ) {
        (Some(key), ..) => format!("Nothing here goes on with {key:?}."),
        (_, Some((card, reason)), _) => {
            format!("Best to show {}: {reason}", game.setup().deck().mention(card))
        }
        // In practice the event holds the answer, which is not to be seen before it is asked for.
        (.., Some(_)) if game.practice_deal().is_some() => "Enter plays it.".to_owned(),
        (.., Some(event)) => format!("Enter saves: {}", event.describe(game.setup())),
        _ => String::new(),
    };
    [vec![heading(&title, columns)], flow(parts, 1, 2, columns), choices, wrap(&hint, columns)]
        .concat()
}

/// The options that are left, each with the letters that pick it in capitals and underlined.
fn choices(reading: &Reading, table: &Table, target: Target) -> Vec<Line<'static>> {
    let left = reading.matches(&reading.typed, table.context(target));
    let spellings: Vec<String> =
        left.iter().map(|(value, _)| letters(value.label(&table.game))).collect();
    let choice = |(value, _): &(Value, String)| {
        let label = value.label(&table.game);
        let is_enough = |&end: &usize| {
            spellings.iter().filter(|other| other.starts_with(&letters(&label[..end]))).count() == 1
        };
        let end = label
            .char_indices()
            .map(|(at, c)| at + c.len_utf8())
            .find(is_enough)
            .unwrap_or(label.len());
        Line::from(vec![
            label[..end].to_uppercase().bold().underlined().cyan(),
            Span::from(label[end..].to_owned()),
        ])
    };
    left.iter().map(choice).collect()
}
