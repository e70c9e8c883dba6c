//! What stands beside or under the grid: history, advice, clashes and pages of text.

use casefile_clue::{EntryNumber, Place};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::super::table::{Mode, Table};
use super::text::{flow, heading, wrap};
use crate::wording;

type Lines = Vec<Line<'static>>;

fn entry(table: &Table, number: EntryNumber, selected: bool, remark: &str, columns: u16) -> Lines {
    let entry = &table.game.entries()[number.index()];
    let (marker, aside) =
        (if selected { '>' } else { ' ' }, if entry.aside { "(aside) " } else { "" });
    let words = format!("{aside}{}{remark}", entry.event.describe(table.game.setup()));
    let words =
        [format!("{marker}{number:>2}.")].into_iter().chain(words.split(' ').map(str::to_owned));
    let style = |line: Line<'static>| {
        if selected {
            line.reversed()
        } else if entry.aside {
            line.dim()
        } else {
            line
        }
    };
    flow(words.map(Line::from), 1, 5, columns).into_iter().map(style).collect()
}

/// The latest entries that fit, or those around the one selected.
fn history(table: &Table, rows: usize, columns: u16) -> Lines {
    let selected = if let Mode::History(number) = table.mode { Some(number) } else { None };
    let count = table.game.entries().len();
    let lines_of = |index: usize| {
        entry(
            table,
            EntryNumber::from_index(index),
            selected.is_some_and(|number| number.index() == index),
            "",
            columns,
        )
    };
    let Some(centre) =
        selected.map(EntryNumber::index).or(count.checked_sub(1)).filter(|_| rows > 1)
    else {
        return Vec::new();
    };
    let (mut lines, mut shown) = (lines_of(centre), centre..centre + 1);
    loop {
        let (before, after) =
            (shown.start.checked_sub(1), Some(shown.end).filter(|&next| next < count));
        let Some(index) = (if centre - shown.start < shown.end - centre {
            before.or(after)
        } else {
            after.or(before)
        }) else {
            break;
        };
        let more = lines_of(index);
        if lines.len() + more.len() >= rows {
            break;
        }
        (lines, shown) = if index < centre {
            ([more, lines].concat(), index..shown.end)
        } else {
            ([lines, more].concat(), shown.start..index + 1)
        };
    }
    [vec![heading("History", columns)], lines].concat()
}

fn advice(table: &Table, suggestions: usize, columns: u16) -> Lines {
    let (game, deck) = (&table.game, table.game.setup().deck());
    let is_over =
        game.winner().is_some() || game.setup().me().is_some_and(|me| !game.takes_turns(me));
    let sentences = match (&table.analysis.advice, game.practice_deal()) {
        (_, Some(deal)) if is_over => {
            vec![format!("The case file held {}.", deck.labels(deal.cards(Place::Case)))]
        }
        (Some(advice), _) if advice.accuse.is_some() => {
            return wrap(&wording::accusing(deck, advice), columns)
                .into_iter()
                .map(|line| line.bold().green())
                .collect();
        }
        (Some(advice), _) => {
            let best = advice.suggestions.iter().take(suggestions);
            best.map(|best| format!("Suggest {}: {}", deck.labels(best.cards), best.reason))
                .chain((suggestions > 1).then(|| wording::accusing(deck, advice)))
                .collect()
        }
        (None, _) if table.analysis.clash.is_some() => {
            vec!["There is no advice while entries clash.".to_owned()]
        }
        (None, _) => vec![
            table
                .analysis
                .failure
                .as_ref()
                .map_or("Thinking…".to_owned(), |cause| format!("No advice: {cause}.")),
        ],
    };
    sentences.iter().flat_map(|sentence| wrap(sentence, columns)).collect()
}

/// Advice, odds and history, as far as they fit in `area`.
pub fn overview(table: &Table, area: Rect, with_solutions: bool) -> Lines {
    let (rows, columns, mut lines) = (usize::from(area.height), area.width, Vec::new());
    let is_roomy = rows >= 14;
    if is_roomy && with_solutions && !table.analysis.solutions.is_empty() {
        lines.push(heading("Likeliest", columns));
        lines.extend(
            table
                .analysis
                .solutions
                .iter()
                .take(rows / 6)
                .map(|solution| wording::solution(table.game.setup().deck(), solution).into()),
        );
    }
    if matches!(table.mode, Mode::Grid) && !table.game.entries().is_empty()
        || is_roomy && !matches!(table.mode, Mode::Advice(_))
    {
        lines.push(heading("Advice", columns));
        lines.extend(advice(table, if is_roomy { 2 } else { 1 }, columns));
    }
    lines.extend(history(table, rows.saturating_sub(lines.len()), columns));
    lines
}

pub fn advice_in_rooms(table: &Table, position: usize, columns: u16) -> Lines {
    let deck = table.game.setup().deck();
    let rooms = deck.rooms().cards.iter().enumerate().map(|(index, room)| {
        let key = if index < 10 { ((index + 1) % 10).to_string() } else { " ".to_owned() };
        let text = format!(
            "[{}] {}",
            if table.rooms.contains(room) { 'x' } else { ' ' },
            deck.label(room)
        );
        Line::from(vec![
            key.bold().cyan(),
            if index == position { text.reversed() } else { text.into() },
        ])
    });
    let title = if table.rooms.is_empty() {
        "Advice, for any room"
    } else {
        "Advice, for the ticked rooms"
    };
    [vec![heading(title, columns)], advice(table, 4, columns), flow(rooms, 2, 0, columns)].concat()
}

pub fn clash(table: &Table, position: usize, columns: u16) -> Lines {
    let Some(clash) = &table.analysis.clash else { return Vec::new() };
    let mut lines = vec![heading("These entries cannot all be true", columns)];
    for (index, number) in clash.entries.iter().enumerate() {
        lines.extend(entry(
            table,
            *number,
            index == position,
            if clash.repairs.contains(number) { " ◆" } else { "" },
            columns,
        ));
    }
    let advice = if clash.repairs.is_empty() {
        "More than one entry is wrong."
    } else {
        "Correcting any one entry marked ◆ can resolve it."
    };
    lines.extend(wrap(advice, columns).into_iter().map(Stylize::bold));
    lines.extend(clash.steps.iter().flat_map(|step| wrap(step, columns)));
    lines
}

pub fn page(title: &str, lines: &[String], columns: u16) -> Lines {
    let fit = |line: &String| {
        if casefile_io::width(line) <= usize::from(columns) {
            vec![line.clone().into()]
        } else {
            wrap(line, columns)
        }
    };
    let body: Lines = if lines.is_empty() {
        vec!["Thinking…".into()]
    } else {
        lines.iter().flat_map(fit).collect()
    };
    [vec![heading(title, columns)], body].concat()
}
