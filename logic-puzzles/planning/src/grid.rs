//! Rectangular boards and their squares.

use std::fmt;
use std::str::FromStr;

use crate::Diagnostic;
use casefile_io::without_comment;

const LONGEST_SIDE: usize = 1000;

/// A square of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    /// Its row, from 1.
    pub row: usize,
    /// Its column, from 1.
    pub column: usize,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.row, self.column)
    }
}

/// As `[row, column]`.
impl serde::Serialize for Square {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.column].serialize(serializer)
    }
}

/// The shape of a board, written `8` or `5x6`, rows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    rows: usize,
    columns: usize,
}

/// A size that is malformed or out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is N or ROWSxCOLUMNS, such as 8 or 5x6, with sides from 1 to {LONGEST_SIDE}")]
#[non_exhaustive]
pub struct SizeError;

impl Size {
    /// Each side is from 1 to 1,000.
    pub fn new(rows: usize, columns: usize) -> Result<Size, SizeError> {
        let fits = [rows, columns].iter().all(|side| (1..=LONGEST_SIDE).contains(side));
        fits.then_some(Size { rows, columns }).ok_or(SizeError)
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of squares.
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// Whether `square` is on the board.
    pub fn contains(self, square: Square) -> bool {
        (1..=self.rows).contains(&square.row) && (1..=self.columns).contains(&square.column)
    }

    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.area()).map(move |index| self.square(index))
    }

    pub(crate) fn square(self, index: usize) -> Square {
        Square { row: index / self.columns + 1, column: index % self.columns + 1 }
    }

    pub(crate) fn index(self, square: Square) -> usize {
        (square.row - 1) * self.columns + square.column - 1
    }

    pub(crate) fn step(self, from: Square, (rows, columns): (isize, isize)) -> Option<Square> {
        let row = from.row.checked_add_signed(rows)?;
        let to = Square { row, column: from.column.checked_add_signed(columns)? };
        self.contains(to).then_some(to)
    }

    /// The squares that share a side with `square`.
    pub(crate) fn beside(self, square: Square) -> impl Iterator<Item = Square> {
        [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter_map(move |by| self.step(square, by))
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |part: &str| part.trim().parse().map_err(|_| SizeError);
        Size::new(side(rows)?, side(columns)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// Reads a row from each line that holds more than a `#` comment.
pub(crate) fn read_rows<T>(
    text: &str,
    mut read_row: impl FnMut(&str) -> Result<Vec<T>, Diagnostic>,
) -> Result<(Size, Vec<Vec<T>>), Diagnostic> {
    let mut rows: Vec<Vec<T>> = Vec::new();
    let mut size = None;
    for line in text.split(['\n', '\r']).map(without_comment).filter(|line| !line.is_empty()) {
        let row = read_row(line)?;
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            let found = casefile_io::count_of(row.len(), "square");
            let wanted = first.len();
            return Err(Diagnostic::new(format!(
                "this row has {found} and the first has {wanted}"
            ))
            .advise("make them equal")
            .at(text, line));
        }
        size = Some(Size::new(rows.len() + 1, row.len()).map_err(|_| {
            Diagnostic::new(format!("a side has from 1 to {LONGEST_SIDE} squares")).at(text, line)
        })?);
        rows.push(row);
    }
    let empty = || {
        Diagnostic::new("there is no board").advise("write a row on each line").spanning(text, 0..0)
    };
    Ok((size.ok_or_else(empty)?, rows))
}
