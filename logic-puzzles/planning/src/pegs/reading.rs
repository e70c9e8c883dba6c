//! Boards drawn in text.

use std::str::FromStr;

use super::{Board, Hole};
use casefile_io::{Diagnostic, read_normalised};

const MAX_HOLES: usize = 100;
const MAX_COLUMNS: i32 = 26;
/// Of the drawing, in lines and in characters.
const MAX_EXTENT: i32 = 200;
const PEGS: &str = "xX*1●";
const EMPTY: &str = "._0○";
/// Players use these for pegs and for empty holes; the other marks tell which.
const RINGS: &str = "oO";

struct Mark<'a> {
    line: i32,
    offset: i32,
    text: &'a str,
}

impl FromStr for Board {
    type Err = Diagnostic;

    /// Reads a drawing: `x` is a peg, `.` an empty hole, and a space or `#` is off the board.
    /// `o` is whichever of the two the drawing has no other mark for. If the holes are spaced
    /// and each row is shifted by one character from the last, the grid is triangular.
    fn from_str(text: &str) -> Result<Board, Diagnostic> {
        read_normalised(text, read_board)
    }
}

fn read_board(text: &str) -> Result<Board, Diagnostic> {
    let marks = marks(text)?;
    let find = |set: &str| marks.iter().find(|mark| set.contains(mark.text));
    if let (Some(ring), Some(_), Some(_)) = (find(RINGS), find(PEGS), find(EMPTY)) {
        return Err(Diagnostic::new("this could be a peg or an empty hole")
            .advise("write x or .")
            .at(text, ring.text));
    }
    let peg_marks = if find(PEGS).is_some() { PEGS } else { RINGS };
    let Some(first) = find(peg_marks).and(marks.first()) else {
        return Err(Diagnostic::new("the board has no peg")
            .advise("draw one as x")
            .spanning(text, 0..0));
    };
    let touch =
        |pair: &[Mark]| pair[0].line == pair[1].line && pair[0].offset + 1 == pair[1].offset;
    let is_spaced = !marks.windows(2).any(touch);
    let is_shifted = |mark: &Mark| (mark.offset - first.offset) % 2 != 0;
    let is_triangular = is_spaced && marks.iter().any(is_shifted);
    let mut holes = Vec::new();
    for mark in &marks {
        let row = mark.line - first.line;
        let across = mark.offset - first.offset + if is_triangular { row } else { 0 };
        if is_spaced && across % 2 != 0 {
            return Err(Diagnostic::new("this hole is out of line").advise("put the holes in columns, or for a triangular grid shift every row by one space").at(text, mark.text));
        }
        holes.push(Hole { row, column: if is_spaced { across / 2 } else { across } });
    }
    let left = holes.iter().map(|hole| hole.column).min().unwrap_or(0);
    let mut pegs = Vec::new();
    let mut row = 0;
    for (hole, mark) in holes.iter_mut().zip(&marks) {
        hole.column -= left;
        if hole.column >= MAX_COLUMNS {
            return Err(
                Diagnostic::new(format!("the limit is {MAX_COLUMNS} columns")).at(text, mark.text)
            );
        } else if hole.row > row + 1 {
            return Err(Diagnostic::new("a line without holes cuts the board in two")
                .advise("remove it")
                .at(text, mark.text));
        }
        row = hole.row;
        pegs.extend(peg_marks.contains(mark.text).then_some(*hole));
    }
    Ok(Board { is_triangular, holes, pegs })
}

fn marks(text: &str) -> Result<Vec<Mark<'_>>, Diagnostic> {
    let mut marks = Vec::new();
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (content, line) in lines.zip(0..) {
        for ((at, symbol), offset) in content.trim_end().char_indices().zip(0..) {
            let part = &content[at..][..symbol.len_utf8()];
            let error = match symbol {
                _ if line.max(offset) >= MAX_EXTENT => Diagnostic::new(format!(
                    "the limit is {MAX_EXTENT} lines of {MAX_EXTENT} characters"
                )),
                ' ' | '#' => continue,
                '\t' => Diagnostic::new("a tab hides which column this is").advise("use spaces"),
                _ if ![PEGS, EMPTY, RINGS].iter().any(|set| set.contains(symbol)) => {
                    Diagnostic::new("expected x for a peg, . for an empty hole, or a space")
                }
                _ if marks.len() == MAX_HOLES => {
                    Diagnostic::new(format!("the limit is {MAX_HOLES} holes"))
                }
                _ => {
                    marks.push(Mark { line, offset, text: part });
                    continue;
                }
            };
            return Err(error.at(text, part));
        }
    }
    Ok(marks)
}
