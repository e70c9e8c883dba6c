//! The tours as text, and as numbered boards.

use std::fmt::{self, Display};

use casefile_io::count_of;

use super::Basis;
use super::command::TourAnswer;
use crate::drawing::{Illustrated, Pictures, picture};
use crate::{Size, Square};

impl Display for TourAnswer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let TourAnswer { problem, tours } = self;
        let kind = if problem.closed { "closed tour" } else { "tour" };
        let from = problem.start.map(|start| format!(" from {start}")).unwrap_or_default();
        let board = format!("of the {} board{from}", problem.size);
        let reason = self.reason();
        if matches!(tours.basis, Basis::Colouring(_)) {
            return writeln!(out, "There is no {kind} {board}.\n{reason}");
        }
        if tours.found.is_empty() {
            return writeln!(out, "There is no {kind} {board}: proved by {reason}.");
        }
        let rest = if self.is_exhausted() { " It is proved that there are no more." } else { "" };
        writeln!(out, "{} {board}, found by {reason}.{rest}", count_of(tours.found.len(), kind))
    }
}

impl Illustrated for TourAnswer {
    fn pictures(&self) -> Pictures<'_> {
        let tours = (1..).zip(&self.tours.found);
        Box::new(tours.map(|(number, tour)| draw(number, self.problem.size, tour)))
    }

    /// Each tour grows a square at a time.
    fn frames(&self) -> Pictures<'_> {
        let size = self.problem.size;
        Box::new((1..).zip(&self.tours.found).flat_map(move |(number, tour)| {
            (1..=tour.len()).map(move |steps| draw(number, size, &tour[..steps]))
        }))
    }
}

/// The board with each square's step along `path`.
fn draw(number: usize, size: Size, path: &[Square]) -> String {
    let width = size.area().to_string().len();
    let mut rows = vec![vec![format!("{:>width$}", "."); size.columns()]; size.rows()];
    for (square, step) in path.iter().zip(1..) {
        rows[square.row - 1][square.column - 1] = format!("{step:width$}");
    }
    let board: String = rows.iter().map(|row| row.join(" ") + "\n").collect();
    picture(format_args!("tour {number}"), board)
}
