//! The grid of cards and places. It folds into two blocks where the window is short, and scrolls
//! with the cursor where that is not enough.

use std::ops::Range;

use casefile_clue::session::View;
use casefile_clue::session::view::{Column, Panel, Row, Section};
use casefile_clue::{Card, Place, State};
use casefile_io::{pad, width};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::super::table::{Overlay, Table};
use super::text::{clip, heading};

const NARROW_CELL: usize = 4;
const WIDE_CELL: usize = 7;
const NARROWEST_LABEL: usize = 8;
const WIDEST_LABEL: usize = 20;

#[derive(Clone, Copy)]
enum GridLine<'a> {
    Heading(&'a Section),
    Card(&'a Row),
}

struct Block<'a> {
    lines: Vec<GridLine<'a>>,
    label_width: usize,
}

pub struct Grid<'a> {
    table: &'a Table,
    view: &'a View,
    blocks: Vec<Block<'a>>,
    cell_width: usize,
    /// The indices of the hands on show; the case file always is.
    hands: Range<usize>,
}

fn block(sections: &[Section]) -> Block<'_> {
    let mut lines = Vec::new();
    for section in sections {
        lines.push(GridLine::Heading(section));
        lines.extend(section.rows.iter().map(GridLine::Card));
    }
    let rows = sections.iter().flat_map(|section| &section.rows);
    let widest = rows.map(|row| width(&row.short_label)).max().unwrap_or(0);
    Block { lines, label_width: widest.clamp(NARROWEST_LABEL, WIDEST_LABEL) }
}

impl<'a> Grid<'a> {
    /// The roomiest layout that leaves `spare_rows` under it, or else panels beside it.
    pub fn fit(table: &'a Table, view: &'a View, area: Rect, spare_rows: u16) -> Grid<'a> {
        let (sections, seats) = (&view.grid.sections, view.grid.columns.len() - 1);
        let grid = |blocks| Grid { table, view, blocks, cell_width: NARROW_CELL, hands: 0..seats };
        let halves = (1..sections.len())
            .rev()
            .map(|split| grid(vec![block(&sections[..split]), block(&sections[split..])]));
        let mut single = grid(vec![block(sections)]);
        if single.height() + spare_rows / 2 > area.height
            && let Some(folded) = halves.min_by_key(Grid::height)
            && folded.width() <= area.width
        {
            return folded;
        }
        let names = view.grid.columns[..seats].iter().map(|column| width(&column.name) + 1);
        let longest_name = names.max().unwrap_or(0);
        let room = usize::from(area.width).saturating_sub(single.blocks[0].label_width);
        let beside_panels = room.saturating_sub(usize::from(super::SIDE_WIDTH) + 2) / (seats + 1);
        let roomy = if beside_panels >= NARROW_CELL { beside_panels } else { room / (seats + 1) };
        single.cell_width =
            longest_name.clamp(NARROW_CELL + 1, WIDE_CELL).min(roomy.max(NARROW_CELL));
        let visible = (room / single.cell_width).saturating_sub(1).clamp(1, seats);
        let cursor = match table.cursor() {
            Some((_, Place::Hand(seat))) => seat.index(),
            _ => seats - 1,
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
        self.blocks.iter().map(|block| block.lines.len()).max().unwrap_or(0) as u16
    }

    /// Whether the likeliest case files fit under the second block.
    pub fn shows_solutions(&self) -> bool {
        self.blocks.get(1).is_some_and(|block| block.lines.len() + 3 <= usize::from(self.height()))
    }

    /// The indices of the columns on show.
    fn columns(&self) -> impl Iterator<Item = usize> {
        self.hands.clone().chain([self.view.grid.columns.len() - 1])
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let mut x = area.x;
        for (index, block) in self.blocks.iter().enumerate() {
            let block_area = Rect { x, width: self.block_width(block), ..area }.intersection(area);
            let mut lines = self.visible_lines(block, usize::from(area.height));
            if index == 1 && self.shows_solutions() && !self.view.likeliest.is_empty() {
                lines.push(heading("Likeliest", block_area.width));
                lines.extend(self.view.likeliest.iter().map(|it| it.to_string().into()));
            }
            frame.render_widget(Paragraph::new(lines), block_area);
            x += self.block_width(block) + 1;
        }
    }

    /// At most `rows` lines of `block`, around the cursor.
    fn visible_lines(&self, block: &Block, rows: usize) -> Vec<Line<'static>> {
        let cursor = self.table.cursor().map(|(card, _)| card);
        let has_cursor =
            |line: &GridLine| matches!(line, GridLine::Card(row) if Some(row.card) == cursor);
        let at = block.lines.iter().position(has_cursor).unwrap_or(0);
        let first = at.saturating_sub(rows / 2).min(block.lines.len().saturating_sub(rows));
        let mut shown: Vec<GridLine> = block.lines.iter().copied().skip(first).take(rows).collect();
        // The names of the columns stay in sight.
        let above = block.lines.iter().take(first + 1);
        let names = above.rev().find(|line| matches!(line, GridLine::Heading(_)));
        if let (Some(top), Some(&names)) = (shown.first_mut(), names) {
            *top = names;
        }
        let mut lines: Vec<Line> =
            shown.into_iter().map(|line| self.line(line, block.label_width)).collect();
        if let Some(last) = lines.last_mut().filter(|_| first + rows < block.lines.len()) {
            let hidden = block.lines.len() + 1 - first - rows;
            *last = Line::from(format!("↓ {hidden} more rows").dim());
        }
        lines
    }

    fn line(&self, line: GridLine, label_width: usize) -> Line<'static> {
        let label = |text: &str| pad(clip(text, label_width), label_width);
        let columns = &self.view.grid.columns;
        match line {
            GridLine::Heading(section) => {
                let scrolls = if self.hands.len() + 1 < columns.len() { " ↔" } else { "" };
                let title = label(&(section.name.to_uppercase() + scrolls)).bold().underlined();
                let heads = self.columns().map(|index| self.column_heading(&columns[index]));
                [title].into_iter().chain(heads).collect()
            }
            GridLine::Card(row) if row.is_face_up => {
                let is_cursor = self.cursor_place(row.card).is_some();
                let remark = if is_cursor { "[face up]".reversed() } else { " face up".dim() };
                Line::from(vec![label(&row.short_label).dim(), remark])
            }
            GridLine::Card(row) => {
                let style = match row.in_case {
                    State::Yes => Style::new().bold().green(),
                    State::No => Style::new().dim(),
                    State::Open => Style::new(),
                };
                let cells = self.columns().map(|index| self.cell(row, index));
                [Span::styled(label(&row.short_label), style)].into_iter().chain(cells).collect()
            }
        }
    }

    /// A name cut so short that it could be another player's gets the seat's number.
    fn column_heading(&self, column: &Column) -> Span<'static> {
        let room = self.cell_width - 1;
        let Place::Hand(seat) = column.place else {
            let name = if room < width(&column.name) { "Env" } else { &column.name };
            return pad(&format!(" {name}"), self.cell_width).bold().underlined();
        };
        let short = clip(&column.name, room);
        let looks_alike = |other: &Column| {
            ![column.place, Place::Case].contains(&other.place) && clip(&other.name, room) == short
        };
        let name = if self.view.grid.columns.iter().any(looks_alike) {
            let number = (seat.index() + 1).to_string();
            format!("{}{number}", clip(short, room - number.len()))
        } else {
            short.to_owned()
        };
        let heading = pad(&format!(" {name}"), self.cell_width).underlined().bold();
        if column.is_me { heading.cyan() } else { heading }
    }

    fn cursor_place(&self, card: Card) -> Option<Place> {
        let is_shown = matches!(self.view.panel, Panel::None | Panel::Page(_))
            && matches!(self.table.overlay, None | Some(Overlay::Help));
        let (row, place) = self.table.cursor()?;
        (is_shown && row == card).then_some(place)
    }

    fn cell(&self, row: &Row, column: usize) -> Span<'static> {
        let (cell, place) = (&row.cells[column], self.view.grid.columns[column].place);
        let percent =
            cell.percent.as_deref().filter(|_| self.table.all_odds || place == Place::Case);
        let (text, style) = match cell.state {
            State::Yes => ("✓", Style::new().bold().green()),
            State::No if cell.is_new => ("×", Style::new().bold().magenta()),
            State::No => ("×", Style::new().dim()),
            State::Open if place == Place::Case => (percent.unwrap_or(""), Style::new().bold()),
            State::Open => (percent.unwrap_or(""), Style::new()),
        };
        let (text, style) = match (self.cursor_place(row.card) == Some(place), cell.is_new) {
            (true, _) => (format!("[{text:>2}]"), style.not_dim().reversed()),
            (false, true) => (format!(" {text:>2}*"), style),
            (false, false) => (format!(" {text:>2} "), style),
        };
        Span::styled(pad(&text, self.cell_width), style)
    }
}
