//! Sliding tiles: the 8-puzzle, the 15-puzzle and other rectangles.

pub mod command;
mod text;

use std::fmt;
use std::str::FromStr;

use casefile_io::{Diagnostic, count_of, read_normalised, without_comment};
use itertools::Itertools;
use sat_core::ClauseSink;
use sat_core::encode::{self, Cardinality};

use crate::planner::{Fact, Problem, Step};

const MAX_CELLS: usize = 36;
const HOLE: usize = 0;

/// The way a tile slides into the hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The tile below the hole moves.
    Up,
    /// The tile above the hole moves.
    Down,
    /// The tile to the right of the hole moves.
    Left,
    /// The tile to the left of the hole moves.
    Right,
}

/// A move: whichever tile is on one cell slides into the hole beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    from: usize,
    to: usize,
}

impl Slide {
    /// The way the tile goes.
    pub fn direction(self) -> Direction {
        match (self.from.abs_diff(self.to) == 1, self.from > self.to) {
            (true, true) => Direction::Left,
            (true, false) => Direction::Right,
            (false, true) => Direction::Up,
            (false, false) => Direction::Down,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Direction::Up => "up",
            Direction::Down => "down",
            Direction::Left => "left",
            Direction::Right => "right",
        })
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the tile on cell {} slides {}", self.from + 1, self.direction())
    }
}

/// A rectangle of numbered tiles with one hole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    /// Row by row.
    tiles: Vec<usize>,
}

impl FromStr for Board {
    type Err = Diagnostic;

    /// Reads rows of numbers, on lines or between `/`. The hole is `0`, `_`, `.` or `x`.
    /// A single row of 9 or 16 numbers, say, is a square.
    fn from_str(text: &str) -> Result<Board, Diagnostic> {
        read_normalised(text, read_board)
    }
}

fn read_board(text: &str) -> Result<Board, Diagnostic> {
    let is_gap = |c: char| c.is_whitespace() || ",|[]\"“”".contains(c);
    let rows: Vec<Vec<&str>> = text
        .split(['\n', '\r'])
        .flat_map(|line| without_comment(line).split(['/', ';']))
        .map(|row| row.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>())
        .filter(|row| !row.is_empty())
        .collect();
    let words = rows.concat();
    if let Some(word) = words.get(MAX_CELLS) {
        return Err(Diagnostic::new(format!("the limit is {MAX_CELLS} cells")).at(text, word));
    }
    let width = if rows.len() > 1 { rows[0].len() } else { words.len().isqrt() };
    if width < 2 || (rows.len() == 1 && width * width != words.len()) {
        let message = "a board needs at least 2 rows of 2 numbers, as in \"1 2 / 0 3\"";
        return Err(Diagnostic::new(message).at(text, words.first().unwrap_or(&&text[..0])));
    }
    if let Some(row) = rows.iter().skip(1).find(|row| row.len() != width) {
        let found = count_of(row.len(), "cell");
        return Err(Diagnostic::new(format!("this row has {found} and the first {width}"))
            .advise("the hole is 0")
            .at(text, row[0]));
    }
    let mut tiles = Vec::new();
    for &word in &words {
        let tile = match word {
            "_" | "." | "x" | "X" | "-" | "*" => Some(HOLE),
            _ => word.parse().ok().filter(|&tile| tile < words.len()),
        };
        let error = match tile {
            Some(tile) if !tiles.contains(&tile) => {
                tiles.push(tile);
                continue;
            }
            Some(HOLE) => Diagnostic::new("a second hole").advise("a board has one"),
            Some(tile) => Diagnostic::new(format!("tile {tile} is on the board twice")),
            None => Diagnostic::new(format!(
                "expected a tile from 1 to {}, or 0 for the hole",
                words.len() - 1
            )),
        };
        return Err(error.at(text, word));
    }
    Ok(Board { width, tiles })
}

impl Board {
    /// The board of this shape with the hole first and the tiles in order after it.
    pub fn ordered(&self) -> Board {
        Board { width: self.width, tiles: (0..self.tiles.len()).collect() }
    }

    /// The tiles, with 0 for the hole.
    pub fn rows(&self) -> impl Iterator<Item = &[usize]> {
        self.tiles.chunks(self.width)
    }

    /// The tile that moves and the board afterwards; `None` if the move cannot be made.
    pub fn after(&self, direction: Direction) -> Option<(usize, Board)> {
        let hole = self.cell_of(HOLE);
        let from = match direction {
            Direction::Up => hole + self.width,
            Direction::Down => hole.checked_sub(self.width)?,
            Direction::Left => hole + 1,
            Direction::Right => hole.checked_sub(1)?,
        };
        let tile = *self.tiles.get(from)?;
        if self.distance(from, hole) != 1 {
            return None;
        }
        let mut next = self.clone();
        next.tiles.swap(from, hole);
        Some((tile, next))
    }

    /// Planning the way to `goal`; `None` if it has another shape. Where parity rules the goal
    /// out, the problem has no moves, so that it is found impossible at once.
    pub fn problem(&self, goal: &Board) -> Option<Problem<Slide>> {
        let cells = self.tiles.len();
        (goal.width == self.width && goal.tiles.len() == cells).then_some(())?;
        let mut problem = Problem::new();
        let mut fluent = |tile: usize, cell: usize| {
            let name = format!("tile {tile} on cell {}", cell + 1);
            let fact = problem.fluent(name, self.tiles[cell] == tile);
            problem.goal(if goal.tiles[cell] == tile { fact } else { !fact });
            fact
        };
        let on: Vec<Vec<Fact>> =
            (0..cells).map(|tile| (0..cells).map(|cell| fluent(tile, cell)).collect()).collect();
        if !self.has_parity_of(goal) {
            return Some(problem);
        }
        let slides = (0..cells).flat_map(|from| (0..cells).map(move |to| Slide { from, to }));
        let slides: Vec<Slide> =
            slides.filter(|slide| self.distance(slide.from, slide.to) == 1).collect();
        for &slide @ Slide { from, to } in &slides {
            let action = problem.action(slide);
            action.needs(on[HOLE][to]).sets(!on[HOLE][to]).sets(on[HOLE][from]);
            for tile in &on[1..] {
                action.copies(tile[from], tile[to]).sets(!tile[from]);
            }
        }
        problem.hint(move |step| {
            for &Slide { from, to } in &slides {
                let made = step.moves(1, |slide| *slide == Slide { from, to });
                let undone = step.moves(0, |slide| *slide == Slide { from: to, to: from });
                made.iter().zip(undone).for_each(|(&a, b)| step.add_clause(&[!a, !b]));
            }
        });
        // Each move takes one tile one cell nearer to its place, or one further from it.
        let away = |tile| self.distance(self.cell_of(tile), goal.cell_of(tile));
        problem.lengths((1..cells).map(away).sum(), 2);
        let goal = goal.clone();
        problem.hint(move |step| goal.bound_distance(&on, step));
        Some(problem)
    }

    /// The moves left are at least the sum of the tiles' distances from their places on `self`.
    fn bound_distance(&self, on: &[Vec<Fact>], step: &mut Step<Slide>) {
        let mut units = Vec::new();
        for (tile, facts) in on.iter().enumerate() {
            let places: Vec<_> = facts.iter().map(|&fact| step.after(fact)).collect();
            encode::exactly(step, &places, 1, Cardinality::Pairwise);
            let rivals: Vec<_> = on.iter().map(|other| step.after(other[tile])).collect();
            encode::exactly(step, &rivals, 1, Cardinality::Pairwise);
            let home = self.cell_of(tile);
            for distance in (1..).take_while(|_| tile != HOLE) {
                let far = (0..on.len()).filter(|&cell| self.distance(cell, home) >= distance);
                let far: Vec<_> = far.map(|cell| places[cell]).collect();
                if far.is_empty() {
                    break;
                }
                units.push(encode::or(step, &far));
            }
        }
        for (moves, more) in encode::unary_count(step, &units, units.len()).into_iter().enumerate()
        {
            let ends = step.ends_within(moves);
            step.add_clause(&[!more, !ends]);
        }
    }

    /// A move swaps two cells and takes the hole one step, so the two parities change together.
    fn has_parity_of(&self, goal: &Board) -> bool {
        let homes: Vec<usize> = self.tiles.iter().map(|&tile| goal.cell_of(tile)).collect();
        let inversions: usize =
            (0..homes.len()).map(|i| homes[..i].iter().filter(|&&h| h > homes[i]).count()).sum();
        inversions % 2 == self.distance(self.cell_of(HOLE), goal.cell_of(HOLE)) % 2
    }

    fn cell_of(&self, tile: usize) -> usize {
        self.tiles.iter().take_while(|&&other| other != tile).count()
    }

    fn distance(&self, a: usize, b: usize) -> usize {
        (a / self.width).abs_diff(b / self.width) + (a % self.width).abs_diff(b % self.width)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = (self.tiles.len() - 1).to_string().len();
        let cell = |&tile: &usize| match tile {
            HOLE => format!("{:>digits$}", "."),
            _ => format!("{tile:>digits$}"),
        };
        self.rows().try_for_each(|row| writeln!(f, "{}", row.iter().map(cell).join(" ")))
    }
}
