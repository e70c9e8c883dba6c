//! What the puzzles' texts share: pictures side by side, and the sentence for a plan.

use std::fmt::{self, Display};
use std::io::{self, Write};

use casefile_io::{count_of, pad, printable, width};

const PAGE_WIDTH: usize = 79;
/// The columns between pictures.
const GAP: usize = 3;

/// Pictures, each drawn when it is asked for. One is a few lines of text, its caption first.
pub type Pictures<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// A reply that can be drawn step by step.
pub trait Illustrated {
    /// The pictures for a page.
    fn pictures(&self) -> Pictures<'_>;

    /// The pictures for an animation.
    fn frames(&self) -> Pictures<'_> {
        self.pictures()
    }

    /// Writes the pictures side by side, in rows that fit a page.
    fn write_pictures(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut row = Vec::new();
        let mut row_width = 0;
        for picture in self.pictures() {
            let columns = picture.lines().map(width).max().unwrap_or(0) + GAP;
            if row_width + columns > PAGE_WIDTH + GAP {
                write_row(&row, out)?;
                row.clear();
                row_width = 0;
            }
            row.push(Panel { picture, columns });
            row_width += columns;
        }
        write_row(&row, out)
    }
}

/// A picture, and the room that it takes in its row.
struct Panel {
    picture: String,
    columns: usize,
}

fn write_row(row: &[Panel], out: &mut dyn Write) -> io::Result<()> {
    let Some(height) = row.iter().map(|panel| panel.picture.lines().count()).max() else {
        return Ok(());
    };
    writeln!(out)?;
    for index in 0..height {
        let cell =
            |panel: &Panel| pad(panel.picture.lines().nth(index).unwrap_or(""), panel.columns);
        let line: String = row.iter().map(cell).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

pub(crate) fn picture(caption: impl Display, drawing: impl Display) -> String {
    printable(&format!("{caption}\n{drawing}")).into_owned()
}

/// The first of `boards` as the start, and each of the others under the move that led to it.
pub(crate) fn step_by_step<'a>(
    moves: impl IntoIterator<Item = String, IntoIter: 'a>,
    boards: impl IntoIterator<Item: Display, IntoIter: 'a>,
) -> Pictures<'a> {
    let captions = std::iter::once("start".to_owned()).chain(moves);
    Box::new(captions.zip(boards).map(|(caption, board)| picture(caption, board)))
}

/// The sentence for a shortest plan. `step` is the puzzle's word for a move.
pub(crate) fn write_solved(
    moves: &[String],
    step: &str,
    gap: &str,
    out: &mut fmt::Formatter,
) -> fmt::Result {
    write!(out, "Solved in {}, proved the fewest", count_of(moves.len(), step))?;
    if moves.is_empty() { writeln!(out, ".") } else { writeln!(out, ": {}", moves.join(gap)) }
}

pub(crate) fn write_in_lines(
    words: &[String],
    per_line: usize,
    out: &mut fmt::Formatter,
) -> fmt::Result {
    words.chunks(per_line).try_for_each(|line| writeln!(out, "{}", line.join(" ")))
}
