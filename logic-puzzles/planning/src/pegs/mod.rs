//! Peg solitaire: jump until one peg is left.

pub mod command;
mod reading;
mod solving;
mod text;

use std::fmt;

/// A place on the board. It displays as a column letter and a row number, such as `d4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hole {
    row: i32,
    /// On a triangular grid, the columns run down and to the left.
    column: i32,
}

impl fmt::Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", ('a'..).nth(self.column as usize).unwrap_or('?'), self.row + 1)
    }
}

/// A peg jumps over its neighbour, which is taken, into the empty hole beyond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Jump {
    /// Where the peg was.
    pub from: Hole,
    /// The peg that is taken.
    pub over: Hole,
    /// Where it lands.
    pub to: Hole,
}

impl Jump {
    fn holes(self) -> [Hole; 3] {
        [self.from, self.over, self.to]
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

/// Holes on a square or triangular grid, some with pegs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    is_triangular: bool,
    /// Both in reading order.
    holes: Vec<Hole>,
    pegs: Vec<Hole>,
}

impl Board {
    /// The cross of 33 holes, with the centre empty.
    pub fn english() -> Board {
        let is_inner = |line| (2..5).contains(&line);
        Board::full_but(Hole { row: 3, column: 3 }, 7, false, |h| {
            is_inner(h.row) || is_inner(h.column)
        })
    }

    /// The triangle of 15 holes, with the top empty.
    pub fn triangle() -> Board {
        Board::full_but(Hole { row: 0, column: 0 }, 5, true, |hole| hole.column <= hole.row)
    }

    fn full_but(empty: Hole, side: i32, is_triangular: bool, has: impl Fn(&Hole) -> bool) -> Board {
        let square = (0..side).flat_map(|row| (0..side).map(move |column| Hole { row, column }));
        let holes: Vec<Hole> = square.filter(has).collect();
        let pegs = holes.iter().copied().filter(|&hole| hole != empty).collect();
        Board { is_triangular, holes, pegs }
    }

    /// The hole with a name such as `d4`.
    pub fn hole(&self, name: &str) -> Option<Hole> {
        self.holes.iter().copied().find(|hole| hole.to_string().eq_ignore_ascii_case(name.trim()))
    }

    /// Every hole, in reading order.
    pub fn holes(&self) -> &[Hole] {
        &self.holes
    }

    /// The holes that have pegs, in reading order.
    pub fn pegs(&self) -> &[Hole] {
        &self.pegs
    }

    /// Every jump that the shape of the board has room for.
    pub fn jumps(&self) -> Vec<Jump> {
        let ways = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1)];
        let ways = &ways[..if self.is_triangular { 6 } else { 4 }];
        let jump = |from: Hole, (down, across): (i32, i32)| {
            let at = |n| Hole { row: from.row + n * down, column: from.column + n * across };
            Jump { from, over: at(1), to: at(2) }
        };
        let all = self.holes.iter().flat_map(|&from| ways.iter().map(move |&way| jump(from, way)));
        all.filter(|jump| jump.holes().iter().all(|hole| self.holes.contains(hole))).collect()
    }

    /// The board after `jump`; `None` if it cannot be made.
    pub fn after(&self, jump: Jump) -> Option<Board> {
        let is_allowed = jump.holes().map(|hole| self.pegs.contains(&hole)) == [true, true, false];
        (is_allowed && self.jumps().contains(&jump)).then(|| {
            let has_peg = |hole: &Hole| self.pegs.contains(hole) != jump.holes().contains(hole);
            Board { pegs: self.holes.iter().copied().filter(has_peg).collect(), ..self.clone() }
        })
    }

    /// Where it is drawn, in characters from an arbitrary left edge.
    fn offset(&self, hole: Hole) -> i32 {
        2 * hole.column - if self.is_triangular { hole.row } else { 0 }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let left = self.holes.iter().map(|&hole| self.offset(hole)).min().unwrap_or(0);
        for row in 0..=self.holes.last().map_or(0, |hole| hole.row) {
            let mut line = String::new();
            for &hole in self.holes.iter().filter(|hole| hole.row == row) {
                line += &" ".repeat((self.offset(hole) - left) as usize - line.len());
                line.push(if self.pegs.contains(&hole) { 'x' } else { '.' });
            }
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}
