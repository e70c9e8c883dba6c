//! Rubik's cube, 2x2x2 and 3x3x3: shortest solutions, counting any turn of a face as one move.

pub mod command;
mod encoding;
mod text;

use std::fmt;

use casefile_io::{Diagnostic, read_normalised, without_comment};
use itertools::Itertools;

const MAX_TURNS: usize = 10_000;

/// Towards the right, the top and the front.
type Vector = [i8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Face {
    letter: char,
    axis: usize,
    side: i8,
}

const fn face(letter: char, axis: usize, side: i8) -> Face {
    Face { letter, axis, side }
}

const FACES: [Face; 6] = [
    face('U', 1, 1),
    face('R', 0, 1),
    face('F', 2, 1),
    face('D', 1, -1),
    face('L', 0, -1),
    face('B', 2, -1),
];

/// A place for a sticker: on which piece, and facing which way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Spot {
    piece: Vector,
    facing: Vector,
}

impl Spot {
    fn face_letter(self) -> char {
        FACES.iter().find(|face| self.facing[face.axis] == face.side).map_or('?', |f| f.letter)
    }
}

/// A turn of one face, such as `R`, `R2` or `R'`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    face: Face,
    /// Clockwise, from 1 to 3.
    quarters: u8,
}

impl Turn {
    fn moves(self, spot: Spot) -> bool {
        spot.piece[self.face.axis] == self.face.side
    }

    /// Where `spot` goes if the whole cube turns with the face.
    fn rotate(self, spot: Spot) -> Spot {
        let Face { axis, side, .. } = self.face;
        let a = (axis + 1) % 3;
        let b = (axis + 2) % 3;
        let rotate = |mut vector: Vector| {
            for _ in 0..self.quarters {
                // A quarter turn: each new coordinate needs the old value of the other.
                (vector[a], vector[b]) = (side * vector[b], -side * vector[a]);
            }
            vector
        };
        Spot { piece: rotate(spot.piece), facing: rotate(spot.facing) }
    }

    fn carry(self, spot: Spot) -> Spot {
        if self.moves(spot) { self.rotate(spot) } else { spot }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.face.letter, ["", "2", "'"][usize::from(self.quarters - 1)])
    }
}

/// Reads turns such as `R U2 F'`. Spaces and commas between them are optional.
pub fn parse_turns(text: &str) -> Result<Vec<Turn>, Diagnostic> {
    read_normalised(text, read_turns)
}

fn read_turns(text: &str) -> Result<Vec<Turn>, Diagnostic> {
    let mut turns = Vec::new();
    for line in text.split(['\n', '\r']).map(without_comment) {
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let mut letters = line.char_indices().peekable();
        while let Some((at, letter)) = letters.find(|&(_, c)| !is_gap(c)) {
            let fault = |error: Diagnostic| error.at(text, &line[at..][..letter.len_utf8()]);
            let Some(&face) = FACES.iter().find(|face| face.letter == letter) else {
                return Err(fault(match letter {
                    'u' | 'r' | 'f' | 'd' | 'l' | 'b' => {
                        Diagnostic::new("a small letter means a wide turn, which is not read")
                            .advise("write a face in capitals")
                    }
                    'w' | 'M' | 'E' | 'S' | 'x' | 'y' | 'z' => {
                        Diagnostic::new("wide turns, slices and rotations are not read")
                            .advise("use U, D, L, R, F and B")
                    }
                    _ => Diagnostic::new(
                        "expected a turn: U, D, L, R, F or B, alone or followed by ' or 2",
                    ),
                }));
            };
            let half = letters.next_if(|&(_, c)| "2²".contains(c)).is_some();
            let back = letters.next_if(|&(_, c)| "'’‘′`´ʼ".contains(c)).is_some();
            if turns.len() == MAX_TURNS {
                return Err(fault(Diagnostic::new(format!("the limit is {MAX_TURNS} turns"))));
            }
            turns.push(Turn { face, quarters: if half { 2 } else { 1 + 2 * u8::from(back) } });
        }
    }
    Ok(turns)
}

/// Which cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Size {
    /// 2x2x2. It has no centres, so it may end up facing any way.
    Two,
    /// 3x3x3.
    Three,
}

impl Size {
    fn layers(self) -> &'static [i8] {
        match self {
            Size::Two => &[-1, 1],
            Size::Three => &[-1, 0, 1],
        }
    }

    /// The spots of the face with this letter, as it lies in the unfolded cube.
    fn rows(self, letter: char) -> Vec<Vec<Spot>> {
        let spot = |down: i8, across: i8| {
            let (piece, facing) = match letter {
                'U' => ([across, 1, down], [0, 1, 0]),
                'D' => ([across, -1, -down], [0, -1, 0]),
                'L' => ([-1, -down, across], [-1, 0, 0]),
                'R' => ([1, -down, -across], [1, 0, 0]),
                'F' => ([across, -down, 1], [0, 0, 1]),
                _ => ([-across, -down, -1], [0, 0, -1]),
            };
            Spot { piece, facing }
        };
        let row = |&down| self.layers().iter().map(|&across| spot(down, across)).collect();
        self.layers().iter().map(row).collect()
    }

    fn spots(self) -> Vec<Spot> {
        FACES.iter().flat_map(|face| self.rows(face.letter).concat()).collect()
    }
}

/// A cube. It displays unfolded, each sticker as the letter of the face where it began.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    size: Size,
    /// Where each sticker is now, in the order of `Size::spots`.
    stickers: Vec<Spot>,
}

impl Cube {
    /// An unscrambled cube.
    pub fn solved(size: Size) -> Cube {
        Cube { size, stickers: size.spots() }
    }

    /// The cube after these turns.
    pub fn after(&self, turns: &[Turn]) -> Cube {
        let carry = |&spot: &Spot| turns.iter().fold(spot, |spot, turn| turn.carry(spot));
        Cube { size: self.size, stickers: self.stickers.iter().map(carry).collect() }
    }

    /// Whether each face shows one colour.
    pub fn is_solved(&self) -> bool {
        let mut colours = self.stickers.chunks(self.stickers.len() / FACES.len());
        colours.all(|colour| colour.iter().all(|spot| spot.facing == colour[0].facing))
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let homes = self.size.spots();
        let side = self.size.layers().len();
        let colour = |spot: &Spot| {
            let sticker = self.stickers.iter().position(|now| now == spot);
            sticker.map_or('?', |sticker| homes[sticker].face_letter())
        };
        for band in [" U", "LFRB", " D"] {
            for row in 0..side {
                let part = |letter| match letter {
                    ' ' => " ".repeat(side),
                    _ => self.size.rows(letter)[row].iter().map(colour).collect(),
                };
                writeln!(f, "{}", band.chars().map(part).join(" "))?;
            }
        }
        Ok(())
    }
}
