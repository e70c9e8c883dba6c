//! The cave as it really is.

use std::fmt;
use std::str::FromStr;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::ENTRANCE;
use crate::grid::read_rows;
use crate::{Diagnostic, Size, Square};
use casefile_io::read_normalised;

const LONGEST_SIDE: usize = 16;
const PIT_CHANCE: f64 = 0.2;

/// Pits, one wumpus and one heap of gold. As text, each square is `.` or some of `P`, `W` and `G`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cave {
    size: Size,
    pits: Vec<Square>,
    wumpus: Square,
    gold: Square,
}

/// What can be sensed on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Percept {
    /// A pit is beside it.
    pub breeze: bool,
    /// The wumpus, alive or dead, is on it or beside it.
    pub stench: bool,
    /// The gold is on it.
    pub glitter: bool,
    /// The arrow has just killed the wumpus.
    pub scream: bool,
}

/// A cave that is too small or too large.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cave has at least 2 squares, and sides of at most {LONGEST_SIDE}")]
#[non_exhaustive]
pub struct CaveSizeError;

fn check(size: Size) -> Result<(), CaveSizeError> {
    let fits = size.area() > 1 && size.rows().max(size.columns()) <= LONGEST_SIDE;
    fits.then_some(()).ok_or(CaveSizeError)
}

impl Cave {
    /// Beyond the entrance, one square in five has a pit, and the wumpus and the gold are anywhere.
    pub fn random(size: Size, seed: u64) -> Result<Cave, CaveSizeError> {
        check(size)?;
        let mut rng = Rng::seed_from_u64(seed);
        let pits = size.squares().skip(1).filter(|_| rng.random_bool(PIT_CHANCE)).collect();
        let [wumpus, gold] = [(); 2].map(|()| size.square(rng.random_range(1..size.area())));
        Ok(Cave { size, pits, wumpus, gold })
    }

    /// Its shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `square` has a pit.
    pub fn has_pit(&self, square: Square) -> bool {
        self.pits.contains(&square)
    }

    /// Whether the wumpus is on `square`.
    pub fn has_wumpus(&self, square: Square) -> bool {
        self.wumpus == square
    }

    pub(super) fn percept(&self, at: Square, scream: bool) -> Percept {
        Percept {
            breeze: self.size.beside(at).any(|near| self.has_pit(near)),
            stench: self.size.beside(at).chain([at]).any(|near| self.has_wumpus(near)),
            glitter: self.gold == at,
            scream,
        }
    }
}

/// The squares crossed by an arrow shot from `from` at its neighbour `at`.
pub fn flight(size: Size, from: Square, at: Square) -> impl Iterator<Item = Square> {
    let by = (at.row as isize - from.row as isize, at.column as isize - from.column as isize);
    std::iter::successors(Some(at), move |&square| size.step(square, by))
}

impl FromStr for Cave {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Cave, Diagnostic> {
        read_normalised(text, read_cave)
    }
}

fn read_cave(text: &str) -> Result<Cave, Diagnostic> {
    let (size, rows) = read_rows(text, |line| {
        if let Some(mark) =
            line.matches(|c: char| !c.is_whitespace() && !".PWGpwg".contains(c)).next()
        {
            let message = "write P for a pit, W for the wumpus, G for the gold and . for nothing";
            return Err(Diagnostic::new(message).at(text, mark));
        }
        let squares: Vec<&str> = match line.contains(char::is_whitespace) {
            true => line.split_whitespace().collect(),
            false => line.matches(|_| true).collect(),
        };
        let read = |square: &str| {
            if square.len() > 1 && square.contains('.') {
                let cause = "put spaces between all the squares of a row, or between none";
                return Err(Diagnostic::new(cause).at(text, square));
            }
            Ok((square.to_ascii_uppercase(), casefile_io::span_of(text, square)))
        };
        if squares.len() > LONGEST_SIDE {
            return Err(Diagnostic::new(CaveSizeError).at(text, line));
        }
        squares.into_iter().map(read).collect()
    })?;
    check(size).map_err(|error| Diagnostic::new(error).spanning(text, 0..0))?;
    let squares: Vec<_> = size.squares().zip(rows.iter().rev().flatten()).collect();
    let (_, (entrance, span)) = squares[size.index(ENTRANCE)];
    if entrance.contains(['P', 'W']) {
        return Err(Diagnostic::new("the agent enters at the bottom left")
            .advise("keep pits and the wumpus off it")
            .spanning(text, span.clone()));
    }
    let with = |mark: char| squares.iter().filter(move |(_, (marks, _))| marks.contains(mark));
    let only = |mark| match with(mark).collect::<Vec<_>>()[..] {
        [(square, _)] => Ok(*square),
        [] => Err(Diagnostic::new(format!("the cave has no {mark}"))
            .advise("add one")
            .spanning(text, 0..0)),
        [(_, (_, span)), ..] => {
            Err(Diagnostic::new(format!("a cave has only one {mark}")).spanning(text, span.clone()))
        }
    };
    Ok(Cave {
        size,
        pits: with('P').map(|entry| entry.0).collect(),
        wumpus: only('W')?,
        gold: only('G')?,
    })
}

impl fmt::Display for Cave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let marks = |square| {
            let all = [
                (self.has_pit(square), 'P'),
                (self.wumpus == square, 'W'),
                (self.gold == square, 'G'),
            ];
            let marks: String = all.iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
            format!("{:2}", if marks.is_empty() { "." } else { &marks })
        };
        let squares: Vec<String> = self.size.squares().map(marks).collect();
        squares
            .chunks(self.size.columns())
            .rev()
            .try_for_each(|row| writeln!(f, "{}", row.join(" ").trim_end()))
    }
}
