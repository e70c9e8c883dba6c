//! The presses as text, and the board after each.

use std::fmt::{self, Display};

use casefile_io::count_of;
use itertools::Itertools;

use super::command::LightsOutAnswer;
use super::{Fewest, Outcome};
use crate::drawing::{Illustrated, Pictures, step_by_step};
use crate::{Size, Square};

/// Past this, a picture for each press would fill many screens.
const MAX_LAMPS_DRAWN: usize = 150;

impl Display for LightsOutAnswer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let LightsOutAnswer { board, outcome } = self;
        match outcome {
            Outcome::Impossible(lamps) => {
                let lit = lamps.iter().filter(|&&lamp| board.is_lit(lamp)).count();
                let marks = map(board.size(), lamps, |at| if board.is_lit(at) { "1" } else { "0" });
                write!(
                    out,
                    "No solution. Every press switches an even number of the lamps shown below,\n\
                     and an odd number of them ({lit}) are lit, so they can never all be dark.\n\n\
                     {marks}"
                )
            }
            Outcome::Solved { presses, .. } if presses.is_empty() => {
                writeln!(out, "Every lamp is dark already.")
            }
            Outcome::Solved { presses, fewest } => {
                let count = count_of(presses.len(), "press");
                let proof = match fewest {
                    Fewest::Solver => "proved the fewest by the solver",
                    Fewest::Compared => "proved the fewest by comparing all solutions",
                    Fewest::Unproved => {
                        "not proved the fewest: there are too many solutions to compare"
                    }
                };
                let marks = map(board.size(), presses, |_| "x");
                write!(out, "{count}, {proof}. Press each x, in any order.\n\n{marks}")
            }
        }
    }
}

impl Illustrated for LightsOutAnswer {
    fn pictures(&self) -> Pictures<'_> {
        let presses = match &self.outcome {
            Outcome::Solved { presses, .. } => presses.as_slice(),
            Outcome::Impossible(_) => &[],
        };
        if presses.is_empty() || self.board.size().area() > MAX_LAMPS_DRAWN {
            return Box::new(std::iter::empty());
        }
        let mut board = self.board.clone();
        let mut boards = vec![board.clone()];
        for &square in presses {
            board.press(square);
            boards.push(board.clone());
        }
        step_by_step(presses.iter().map(Square::to_string), boards)
    }
}

/// A board with a mark on each of the sorted `squares`.
fn map(size: Size, squares: &[Square], mark: impl Fn(Square) -> &'static str) -> String {
    let cell = |square| if squares.binary_search(&square).is_ok() { mark(square) } else { "." };
    let line = |row| {
        let mut cells = (1..=size.columns()).map(|column| cell(Square { row, column }));
        cells.join(" ") + "\n"
    };
    (1..=size.rows()).map(line).collect()
}
