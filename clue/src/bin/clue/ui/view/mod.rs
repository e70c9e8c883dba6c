//! Drawing. Only the terminal's own colours are used, and every colour repeats what a sign says,
//! so it reads on light, dark and colourless terminals.

mod entry;
mod forms;
mod grid;
mod panels;
mod text;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::commands::{AT_AN_ENTRY, AT_THE_GRID, Binding, Command};
use super::table::{Mode, Table};
use super::{App, Saving, Screen};
use crate::wording;
use grid::Grid;

/// The least width of a column of panels beside the grid.
const SIDE_WIDTH: u16 = 36;
/// Rows kept for panels under a grid that has no room beside it.
const PANEL_ROWS: u16 = 7;

pub fn draw(app: &App, frame: &mut Frame) {
    let [top, body, bottom] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)])
            .areas(frame.area());
    let keys = match &app.screen {
        _ if app.hidden => {
            return frame
                .render_widget(text::keys(&[("Tab", "shows the notepad")], bottom.width), bottom);
        }
        Screen::Menu { choices, selected } => {
            forms::menu(choices, *selected, app.complaint.as_deref(), frame, body)
        }
        Screen::Setup(form) => forms::setup(form, frame, body),
        Screen::Table(table) => draw_table(table, frame, body),
    };
    frame.render_widget(status(app), top);
    let keys: Vec<(&str, &str)> = keys.iter().map(|(key, word)| (key.as_str(), *word)).collect();
    frame.render_widget(text::keys(&keys, bottom.width), bottom);
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        frame
            .buffer_mut()
            .content
            .iter_mut()
            .for_each(|cell| cell.fg = ratatui::style::Color::Reset);
    }
}

/// The footer's keys, each with its word. The last is always shown.
type Keys = Vec<(String, &'static str)>;

fn keys(pairs: &[(&str, &'static str)]) -> Keys {
    pairs.iter().map(|&(key, word)| (key.to_owned(), word)).collect()
}

fn bound<'a>(bindings: impl IntoIterator<Item = &'a Binding>) -> Keys {
    bindings.into_iter().map(|binding| (binding.key.to_string(), binding.word)).collect()
}

fn status(app: &App) -> Line<'static> {
    let Screen::Table(table) = &app.screen else { return Line::from("Casefile".bold()) };
    let (game, setup, analysis) = (&table.game, table.game.setup(), &table.analysis);
    let mut parts: Vec<Span> = Vec::new();
    if let Saving::Failed(cause) = &app.saving {
        parts.push(format!(" NOT SAVED: {cause} ").red().bold().reversed());
    }
    parts.push(match (&table.mode, game.winner(), game.next_player()) {
        (Mode::History(number), ..) => format!(" As it was after entry {number} ").reversed(),
        (_, Some(winner), _) => format!("{} won", setup.name(winner)).bold(),
        (.., Some(next)) if setup.me() == Some(next) => "Your turn".bold(),
        (.., Some(next)) => format!("{}'s turn", setup.name(next)).bold(),
        (.., None) => "Everyone is out".bold(),
    });
    parts.push(match (&analysis.clash, &analysis.odds, &analysis.failure) {
        (Some(_), ..) => {
            " ENTRIES CLASH: these marks are from before; press c ".red().bold().reversed()
        }
        (_, Some(odds), _) => wording::deals(odds).into(),
        (.., Some(cause)) => format!("no odds: {cause}").into(),
        _ if analysis.is_current => "counting…".into(),
        _ => "reasoning… (the marks may be old)".into(),
    });
    match app.saving {
        Saving::Saved => parts.push("saved".into()),
        Saving::Off => parts.push("demo, not saved".into()),
        Saving::Failed(_) => {}
    }
    parts.into_iter().flat_map(|part| [" · ".into(), part]).skip(1).collect()
}

fn draw_table(table: &Table, frame: &mut Frame, body: Rect) -> Keys {
    let (focus, keys) = match &table.mode {
        Mode::Setup(form) => return forms::setup(form, frame, body),
        Mode::Grid => {
            let mut keys =
                bound(AT_THE_GRID.iter().filter(|binding| binding.command != Command::Clash));
            if table.awaits_opponent() {
                keys[0] = ("Enter".to_owned(), "next turn");
            }
            keys.insert(keys.len() - 1, ("Tab".to_owned(), "hide"));
            (Vec::new(), keys)
        }
        Mode::Entry(form) => (
            entry::lines(form, table, body.width),
            keys(&[
                ("letters", "pick"),
                ("← →", "part"),
                ("↑ ↓", "change"),
                ("Enter", "save"),
                ("Tab", "hide"),
                ("Esc", "cancel"),
            ]),
        ),
        Mode::History(_) => (
            Vec::new(),
            [keys(&[("↑ ↓", "step")]), bound(&AT_AN_ENTRY[..6]), keys(&[("Esc", "back")])].concat(),
        ),
        Mode::Clash(position) => (
            panels::clash(table, *position, body.width),
            [
                keys(&[("↑ ↓", "entry")]),
                bound(&AT_AN_ENTRY[..5]),
                keys(&[("PgDn", "more"), ("Esc", "later")]),
            ]
            .concat(),
        ),
        Mode::Advice(position) => (
            panels::advice_in_rooms(table, *position, body.width),
            keys(&[
                ("1-9, Space", "tick a room in reach"),
                ("← →", "room"),
                ("s", "suggest"),
                ("Esc", "back"),
            ]),
        ),
        Mode::Page { title, lines } => {
            (panels::page(title, lines, body.width), keys(&[("↑ ↓", "scroll"), ("Esc", "back")]))
        }
    };
    let notice =
        table.notice.iter().flat_map(|notice| text::wrap(notice, body.width)).map(Stylize::bold);
    let focus: Vec<Line> = focus.into_iter().chain(notice).collect();

    let grid = Grid::fit(table, body, PANEL_ROWS);
    let has_side = body.width >= grid.width() + 2 + SIDE_WIDTH;
    let is_prompt = matches!(table.mode, Mode::Entry(_) | Mode::Grid | Mode::History(_));
    let focus_rows = (focus.len().min(usize::from(body.height))) as u16;
    let below = if has_side { focus_rows } else { focus_rows.max(PANEL_ROWS.min(body.height / 2)) };
    let grid_rows = grid.height().min(body.height - if is_prompt { below } else { 0 });
    let grid_area = Rect { width: grid.width().min(body.width), height: grid_rows, ..body };
    grid.draw(frame, grid_area);

    let focus_area = Rect { y: body.bottom() - focus_rows, height: focus_rows, ..body };
    let panels_area = match has_side {
        true => Rect {
            x: grid_area.right() + 2,
            width: body.width - grid_area.width - 2,
            height: body.height - focus_rows,
            ..body
        },
        false => Rect {
            y: grid_area.bottom(),
            height: focus_area.y.saturating_sub(grid_area.bottom()),
            ..body
        },
    };
    frame.render_widget(
        Paragraph::new(panels::overview(table, panels_area, !grid.shows_solutions())),
        panels_area,
    );
    let most_scroll = focus.len() - usize::from(focus_rows);
    table.scroll.set(table.scroll.get().min(most_scroll));
    frame.render_widget(ratatui::widgets::Clear, focus_area);
    frame.render_widget(
        Paragraph::new(focus).scroll((if is_prompt { 0 } else { table.scroll.get() as u16 }, 0)),
        focus_area,
    );
    if table.scroll.get() < most_scroll && focus_rows > 0 {
        frame.render_widget(
            Line::from(" more ↓ ".reversed()).right_aligned(),
            Rect { y: body.bottom() - 1, height: 1, ..body },
        );
    }
    keys
}
