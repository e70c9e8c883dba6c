//! The opening menu and the set-up form.

use casefile_io::{pad, printable, width};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::super::Start;
use super::super::setup_form::{Row, SetupForm};
use super::text::{heading, wrap};
use super::{Keys, keys};

const LABEL_WIDTH: usize = 18;

pub fn menu(
    choices: &[Start],
    selected: usize,
    complaint: Option<&str>,
    frame: &mut Frame,
    area: Rect,
) -> Keys {
    let mut lines =
        vec![heading("A deduction notepad for Clue and Cluedo", area.width), Line::default()];
    lines.extend(choices.iter().enumerate().map(|(index, start)| {
        let text = match start {
            Start::Resume(_, summary) => format!("Resume {}", printable(summary)),
            Start::New => "New game".to_owned(),
            Start::Practice => "Practice against the computer".to_owned(),
            Start::Demo => "Look at a demo".to_owned(),
        };
        if index == selected {
            Line::from(format!("> {text} ").reversed())
        } else {
            format!("  {text}").into()
        }
    }));
    lines.push(Line::default());
    lines.extend(
        wrap(complaint.unwrap_or_default(), area.width).into_iter().map(|line| line.red().bold()),
    );
    frame.render_widget(Paragraph::new(lines), area);
    keys(&[
        ("↑ ↓", "choose"),
        ("Enter", "open"),
        ("n", "new"),
        ("p", "practice"),
        ("d", "demo"),
        ("q", "quit"),
    ])
}

pub fn setup(form: &SetupForm, frame: &mut Frame, area: Rect) -> Keys {
    let (setup, room) = (form.setup(), usize::from(area.width).saturating_sub(LABEL_WIDTH + 1));
    let mut lines = vec![heading("The table", area.width), Line::default()];
    for row in form.rows() {
        let (is_current, mut text) = (row == form.row, form.text(row));
        let label =
            pad(&format!("{} {}", if is_current { '>' } else { ' ' }, row.words().0), LABEL_WIDTH);
        let value = match (form.options(row).get(form.choice(row)), &setup) {
            (Some(option), _) if is_current => format!("‹ {option} ›").reversed(),
            (Some(option), _) => option.clone().into(),
            (None, Ok(setup)) if row == Row::Sizes && text.is_empty() => {
                let sizes = setup
                    .players()
                    .iter()
                    .filter(|player| player.plays)
                    .map(|player| player.cards.to_string());
                sizes.collect::<Vec<_>>().join(", ").dim()
            }
            (None, _) => {
                // A long text slides left, to keep the caret in sight.
                if is_current {
                    let fits = |&start: &usize| {
                        text.is_char_boundary(start) && width(&text[start..form.caret]) <= room
                    };
                    text = &text[(form.caret.saturating_sub(4 * room)..form.caret)
                        .find(fits)
                        .unwrap_or(form.caret)..];
                }
                text.to_owned().into()
            }
        };
        if is_current && form.options(row).is_empty() {
            let before_caret = &text[..text.len() - (form.text(row).len() - form.caret)];
            frame.set_cursor_position((
                area.x + (LABEL_WIDTH + width(before_caret)) as u16,
                area.y + lines.len() as u16,
            ));
        }
        lines.push(Line::from(vec![if is_current { label.bold() } else { label.into() }, value]));
    }
    lines.push(Line::default());
    lines.extend(wrap(form.row.words().1, area.width));
    lines.push(Line::default());
    let verdict = match (&form.complaint, &setup) {
        (Some(cause), _) => wrap(&format!("Not yet: {}.", printable(cause)), area.width)
            .into_iter()
            .map(|line| line.red().bold())
            .collect(),
        (None, Err(cause)) => wrap(&format!("To do: {}.", printable(cause)), area.width),
        (None, Ok(setup)) => {
            let hands: Vec<String> = setup
                .players()
                .iter()
                .map(|player| format!("{} {}", player.name, player.cards))
                .collect();
            wrap(&format!("Cards: {}.", hands.join(", ")), area.width)
        }
    };
    lines.extend(verdict);
    frame.render_widget(Paragraph::new(lines), area);
    keys(&[
        ("↑ ↓", "row"),
        ("← →", "choose"),
        ("Enter", if form.enter_finishes() { "done" } else { "next" }),
        ("Esc", "cancel"),
    ])
}
