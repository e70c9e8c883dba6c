//! The grid of cards and places. It folds into two blocks where the window is short, and scrolls
//! with the cursor where that is not enough.

use std::ops::Range;

use casefile_clue::{Card, Place, Setup, State};
use casefile_io::{pad, width};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::super::table::{Mode, Table};
use super::text::{clip, heading};
use crate::wording;

const NARROW_CELL: usize = 4;
const WIDE_CELL: usize = 7;
const WIDEST_LABEL: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    /// The heading of the category with this index.
    Heading(usize),
    Card(Card),
}

struct Block {
    rows: Vec<Row>,
    label_width: usize,
}

pub struct Grid<'a> {
    table: &'a Table,
    blocks: Vec<Block>,
    cell_width: usize,
    /// The indices of the hands on show; the case file always is.
    hands: Range<usize>,
}

/// "Billiard Room" is clear without its second word.
fn short_label(setup: &Setup, card: Card) -> &str {
    let label = setup.deck().label(card);
    label.strip_suffix(" Room").filter(|_| setup.deck().edition_name().is_some()).unwrap_or(label)
}

fn block(setup: &Setup, categories: Range<usize>) -> Block {
    let cards = |index: usize| setup.deck().categories()[index].cards.iter();
    let widest =
        categories.clone().flat_map(cards).map(|card| width(short_label(setup, card))).max();
    let rows = categories
        .flat_map(|index| [Row::Heading(index)].into_iter().chain(cards(index).map(Row::Card)));
    Block { rows: rows.collect(), label_width: widest.unwrap_or(0).clamp(8, WIDEST_LABEL) }
}

impl<'a> Grid<'a> {
    /// The roomiest layout that leaves `spare_rows` under it, or else panels beside it.
    pub fn fit(table: &'a Table, area: Rect, spare_rows: u16) -> Grid<'a> {
        let setup = table.game.setup();
        let (categories, seats) = (setup.deck().categories().len(), setup.players().len());
        let grid =
            |blocks: Vec<Block>| Grid { table, blocks, cell_width: NARROW_CELL, hands: 0..seats };
        let halves = (1..categories)
            .rev()
            .map(|split| grid(vec![block(setup, 0..split), block(setup, split..categories)]));
        let mut single = grid(vec![block(setup, 0..categories)]);
        if single.height() + spare_rows / 2 > area.height
            && let Some(folded) =
                halves.min_by_key(Grid::height).filter(|folded| folded.width() <= area.width)
        {
            return folded;
        }
        let longest_name =
            setup.players().iter().map(|player| width(&player.name) + 1).max().unwrap_or(0);
        let room = usize::from(area.width).saturating_sub(single.blocks[0].label_width);
        let beside_panels = room.saturating_sub(usize::from(super::SIDE_WIDTH) + 2) / (seats + 1);
        let roomy = if beside_panels >= NARROW_CELL { beside_panels } else { room / (seats + 1) };
        single.cell_width =
            longest_name.clamp(NARROW_CELL + 1, WIDE_CELL).min(roomy.max(NARROW_CELL));
        let visible = (room / single.cell_width).saturating_sub(1).clamp(1, seats);
        let cursor = if let Some((_, Place::Hand(seat))) = table.cursor() {
            seat.index()
        } else {
            seats - 1
        };
        let first = (cursor + 1).saturating_sub(visible);
        Grid { hands: first..first + visible, ..single }
    }

    fn block_width(&self, block: &Block) -> u16 {
        (block.label_width + self.cell_width * (self.hands.len() + 1)) as u16
    }

    pub fn width(&self) -> u16 {
        self.blocks.iter().map(|block| self.block_width(block) + 1).sum::<u16>() - 1
    }

    pub fn height(&self) -> u16 {
        self.blocks.iter().map(|block| block.rows.len()).max().unwrap_or(0) as u16
    }

    /// Whether the likeliest case files fit under the second block.
    pub fn shows_solutions(&self) -> bool {
        self.blocks.get(1).is_some_and(|block| block.rows.len() + 3 <= usize::from(self.height()))
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        let hands = self.table.game.setup().seats().skip(self.hands.start).take(self.hands.len());
        hands.map(Place::Hand).chain([Place::Case])
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let (mut x, rows) = (area.x, usize::from(area.height));
        let cursor = self.table.cursor().map(|(card, _)| Row::Card(card));
        for (index, block) in self.blocks.iter().enumerate() {
            let at = block.rows.iter().position(|&row| Some(row) == cursor).unwrap_or(0);
            let first = at.saturating_sub(rows / 2).min(block.rows.len().saturating_sub(rows));
            let mut shown: Vec<Row> = block.rows.iter().copied().skip(first).take(rows).collect();
            // The names of the columns stay in sight.
            if let (Some(top), Some(&row)) = (
                shown.first_mut(),
                block.rows[..=first.min(block.rows.len() - 1)]
                    .iter()
                    .rfind(|row| matches!(row, Row::Heading(_))),
            ) {
                *top = row;
            }
            let mut lines: Vec<Line> =
                shown.into_iter().map(|row| self.line(row, block.label_width)).collect();
            let block_area = Rect { x, width: self.block_width(block), ..area }.intersection(area);
            if let Some(last) = lines.last_mut().filter(|_| first + rows < block.rows.len()) {
                *last = Line::from(
                    format!("↓ {} more rows", block.rows.len() + 1 - first - rows).dim(),
                );
            }
            if index == 1 && self.shows_solutions() && !self.table.analysis.solutions.is_empty() {
                lines.push(heading("Likeliest", block_area.width));
                lines.extend(self.table.analysis.solutions.iter().map(|solution| {
                    wording::solution(self.table.game.setup().deck(), solution).into()
                }));
            }
            frame.render_widget(ratatui::widgets::Paragraph::new(lines), block_area);
            x += self.block_width(block) + 1;
        }
    }

    fn line(&self, row: Row, label_width: usize) -> Line<'static> {
        let setup = self.table.game.setup();
        let label = |text: &str| pad(clip(text, label_width), label_width);
        match row {
            Row::Heading(index) => {
                let scrolls = if self.hands.len() < setup.players().len() { " ↔" } else { "" };
                let title =
                    label(&(setup.deck().categories()[index].name.to_uppercase() + scrolls));
                [title.bold().underlined()]
                    .into_iter()
                    .chain(self.places().map(|place| self.column_heading(place)))
                    .collect()
            }
            Row::Card(card) if setup.face_up().contains(card) => {
                let is_cursor = self.cursor_place(card).is_some();
                Line::from(vec![
                    label(short_label(setup, card)).dim(),
                    if is_cursor { "[face up]".reversed() } else { " face up".dim() },
                ])
            }
            Row::Card(card) => {
                let style = match self
                    .table
                    .analysis
                    .marks
                    .as_ref()
                    .map(|marks| marks.state(card, Place::Case))
                {
                    Some(State::Yes) => Style::new().bold().green(),
                    Some(State::No) => Style::new().dim(),
                    _ => Style::new(),
                };
                [Span::styled(label(short_label(setup, card)), style)]
                    .into_iter()
                    .chain(self.places().map(|place| self.cell(card, place)))
                    .collect()
            }
        }
    }

    /// A name cut so short that it could be another player's gets the seat's number.
    fn column_heading(&self, place: Place) -> Span<'static> {
        let (setup, room) = (self.table.game.setup(), self.cell_width - 1);
        let Place::Hand(seat) = place else {
            return pad(if room < 4 { " Env" } else { " Case" }, self.cell_width)
                .bold()
                .underlined();
        };
        let short = clip(setup.name(seat), room);
        let name = match setup
            .seats()
            .any(|other| other != seat && clip(setup.name(other), room) == short)
        {
            true => format!(
                "{}{}",
                clip(short, room - (seat.index() + 1).to_string().len()),
                seat.index() + 1
            ),
            false => short.to_owned(),
        };
        let heading = pad(&format!(" {name}"), self.cell_width).underlined();
        if setup.me() == Some(seat) { heading.bold().cyan() } else { heading.bold() }
    }

    fn cursor_place(&self, card: Card) -> Option<Place> {
        self.table
            .cursor()
            .filter(|cursor| {
                cursor.0 == card && matches!(self.table.mode, Mode::Grid | Mode::Page { .. })
            })
            .map(|cursor| cursor.1)
    }

    fn cell(&self, card: Card, place: Place) -> Span<'static> {
        let analysis = &self.table.analysis;
        let state = analysis.marks.as_ref().map_or(State::Open, |marks| marks.state(card, place));
        let is_new =
            analysis.marks_before.as_ref().is_some_and(|before| before.state(card, place) != state);
        let odds = analysis.odds.as_ref().filter(|_| self.table.all_odds || place == Place::Case);
        let (text, style) = match state {
            State::Yes => (" ✓".to_owned(), Style::new().bold().green()),
            State::No => {
                (" ×".to_owned(), if is_new { Style::new().bold() } else { Style::new().dim() })
            }
            State::Open => {
                let share = odds.map(|odds| {
                    wording::percent(odds.probability(card, place).clamp(1e-9, 1.0 - 1e-9))
                });
                (
                    format!("{:>2}", share.unwrap_or_default()),
                    if place == Place::Case { Style::new().bold() } else { Style::new() },
                )
            }
        };
        let (text, style) = match (self.cursor_place(card) == Some(place), is_new) {
            (true, _) => (format!("[{text}]"), style.not_dim().reversed()),
            (false, true) => {
                (format!(" {text}*"), if state == State::No { style.magenta() } else { style })
            }
            (false, false) => (format!(" {text} "), style),
        };
        Span::styled(pad(&text, self.cell_width), style)
    }
}
