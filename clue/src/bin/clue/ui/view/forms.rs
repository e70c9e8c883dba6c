//! The opening menu and the set-up form.

use casefile_clue::session::Field;
use casefile_io::{pad, printable, width};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::super::Start;
use super::super::setup_form::SetupForm;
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

/// Where a long text starts, so that the caret stays within `room` columns.
fn visible_from(text: &str, caret: usize, room: usize) -> usize {
    const LONGEST_CHARACTER: usize = 4;
    let fits = |&start: &usize| text.is_char_boundary(start) && width(&text[start..caret]) <= room;
    (caret.saturating_sub(LONGEST_CHARACTER * room)..caret).find(fits).unwrap_or(caret)
}

pub fn setup(form: &SetupForm, frame: &mut Frame, area: Rect) -> Keys {
    let (review, room) = (form.review(), usize::from(area.width).saturating_sub(LABEL_WIDTH + 1));
    let mut lines = vec![heading("The table", area.width), Line::default()];
    for row in form.table.fields() {
        let (is_current, text) = (row == form.row, form.text(row));
        let start = if is_current { visible_from(text, form.caret, room) } else { 0 };
        let options = form.table.options(row);
        let value = match options.get(form.table.chosen(row)) {
            Some(option) if is_current => format!("‹ {option} ›").reversed(),
            Some(option) => option.clone().into(),
            None if row == Field::Sizes && text.is_empty() => {
                review.sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(", ").dim()
            }
            None => text[start..].to_owned().into(),
        };
        if is_current && options.is_empty() {
            let x = area.x + (LABEL_WIDTH + width(&text[start..form.caret])) as u16;
            frame.set_cursor_position((x, area.y + lines.len() as u16));
        }
        let marker = if is_current { '>' } else { ' ' };
        let label = pad(&format!("{marker} {}", row.label()), LABEL_WIDTH);
        lines.push(Line::from(vec![if is_current { label.bold() } else { label.into() }, value]));
    }
    lines.push(Line::default());
    lines.extend(wrap(form.row.hint(), area.width));
    lines.push(Line::default());
    if let Some(cause) = &form.complaint {
        let refusal = wrap(&format!("Not yet: {}.", printable(cause)), area.width);
        lines.extend(refusal.into_iter().map(|line| line.red().bold()));
    } else if let Some(cause) = &review.problem {
        lines.extend(wrap(&format!("To do: {}.", printable(cause)), area.width));
    } else {
        lines.extend(wrap(&review.summary.unwrap_or_default(), area.width));
    }
    frame.render_widget(Paragraph::new(lines), area);
    keys(&[
        ("↑ ↓", "row"),
        ("← →", "choose"),
        ("Enter", if form.enter_finishes() { "done" } else { "next" }),
        ("Esc", "cancel"),
    ])
}
