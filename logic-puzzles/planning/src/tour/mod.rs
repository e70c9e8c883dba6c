//! The knight's tour: visit every square of a rectangle once.

pub mod command;
mod sat;
mod text;
mod warnsdorff;

use casefile_io::CommandError;
use sat_core::{Cnf, Interrupt, Solver, Unknown};

use crate::{Size, Square};

/// Clockwise from "two up, one right", as Ganzfried numbers them.
const JUMPS: [(isize, isize); 8] =
    [(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)];
const CORNER: Square = Square { row: 1, column: 1 };
const MAX_SQUARES_FOR_SAT: usize = 40_000;
const MAX_SQUARES_PREFERRING_SAT: usize = 100;

/// The tours that are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The board.
    pub size: Size,
    /// The first square; any will do if `None`.
    pub start: Option<Square>,
    /// Whether the last square must be a jump from the first.
    pub closed: bool,
    /// How many to find. Tours made of the same jumps count as one.
    pub count: usize,
    /// How to search; chosen to suit if `None`.
    pub method: Option<Method>,
}

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The solver, with subtours merged or forbidden as they appear.
    Sat,
    /// Warnsdorff's rule, for one open tour. The solver takes over if it gets stuck.
    Warnsdorff,
}

/// What gave the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The solver.
    Sat,
    /// Warnsdorff's rule with Ganzfried's move orderings.
    Ganzfried,
    /// Warnsdorff's rule with Pohl's tie-break.
    Pohl,
    /// Warnsdorff's rule with ties broken towards the edge, and dead ends left by reversing a tail.
    Rotations,
    /// This colouring argument, which shows that there is no tour.
    Colouring(&'static str),
}

/// The answer to a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tours {
    /// If there are fewer than were wanted, it is proved that these are all.
    pub found: Vec<Vec<Square>>,
    /// How they were found.
    pub basis: Basis,
}

fn too_large_for_sat() -> CommandError {
    CommandError::request(format!(
        "this needs SAT, which takes boards of up to {MAX_SQUARES_FOR_SAT} squares"
    ))
}

impl Problem {
    /// One tour, from anywhere to anywhere.
    pub fn new(size: Size) -> Problem {
        Problem { size, start: None, closed: false, count: 1, method: None }
    }

    /// Finds the tours, and checks each with [`Problem::is_tour`].
    pub fn solve(
        &self,
        solver: &mut dyn Solver,
        interrupt: &Interrupt,
    ) -> Result<Tours, CommandError> {
        self.check_start()?;
        let one_open = !self.closed && self.count == 1;
        let by_rule = match self.method {
            Some(Method::Warnsdorff) if !one_open => {
                let error = CommandError::request("Warnsdorff's rule finds one open tour");
                return Err(error.advise("use SAT for closed tours or for several"));
            }
            Some(method) => method == Method::Warnsdorff,
            None => one_open && self.size.area() > MAX_SQUARES_PREFERRING_SAT,
        };
        if let Some(argument) = self.colouring_argument() {
            return Ok(Tours { found: Vec::new(), basis: Basis::Colouring(argument) });
        }
        let start = self.start.unwrap_or(CORNER);
        let walked = if by_rule { warnsdorff::tour(self.size, start, interrupt)? } else { None };
        let tours = match walked {
            Some((tour, basis)) => Tours { found: vec![tour], basis },
            None if self.size.area() <= MAX_SQUARES_FOR_SAT => {
                Tours { found: sat::tours(self, solver, interrupt)?, basis: Basis::Sat }
            }
            None if by_rule => return Err(Unknown::SearchLimit.into()),
            None => return Err(too_large_for_sat()),
        };
        if !tours.found.iter().all(|tour| self.is_tour(tour)) {
            return Err(Unknown::Failed("its answer is not a knight's tour".to_owned()).into());
        }
        Ok(tours)
    }

    /// Clauses whose models are the tours, with a legend. Subtours are ruled out in advance.
    pub fn to_cnf(&self) -> Result<(Cnf, String), CommandError> {
        self.check_start()?;
        if self.size.area() > MAX_SQUARES_FOR_SAT {
            return Err(too_large_for_sat());
        }
        Ok(sat::whole_cnf(self))
    }

    /// Whether `squares` is a tour of the kind wanted.
    pub fn is_tour(&self, squares: &[Square]) -> bool {
        let mut seen = vec![false; self.size.area()];
        let is_new = |&square: &Square| {
            self.size.contains(square)
                && !std::mem::replace(&mut seen[self.size.index(square)], true)
        };
        let is_jump =
            |a: Square, b: Square| a.row.abs_diff(b.row) * a.column.abs_diff(b.column) == 2;
        squares.len() == self.size.area()
            && squares.iter().all(is_new)
            && squares.windows(2).all(|pair| is_jump(pair[0], pair[1]))
            && self.start.is_none_or(|start| start == squares[0])
            && (!self.closed || is_jump(squares[0], squares[squares.len() - 1]))
    }

    fn check_start(&self) -> Result<(), CommandError> {
        let outside = self.start.filter(|&start| !self.size.contains(start));
        outside.map_or(Ok(()), |start| {
            Err(CommandError::request(format!("square {start} is not on a {} board", self.size))
                .advise("rows and columns count from 1"))
        })
    }

    /// Counting arguments, which would take the solver exponential time.
    fn colouring_argument(&self) -> Option<&'static str> {
        let odd = self.size.area() % 2 == 1;
        if odd && self.closed {
            Some("Every jump changes colour, so a closed tour needs an even number of squares.")
        } else if odd && self.start.is_some_and(|start| !has_corner_colour(start)) {
            Some(
                "Every jump changes colour, and the corners' colour has one square more,\n\
                 so a tour must start on that colour.",
            )
        } else if self.closed && (self.size.rows() == 4 || self.size.columns() == 4) {
            Some(
                "The board is four lines wide. The outer two hold half the squares, and no jump\n\
                 joins two of those, so a closed tour would be on them at every second step.\n\
                 They would then all have one colour, and they do not.",
            )
        } else if self.start.is_some_and(|start| is_inner_of_four(self.size, start)) {
            Some(
                "The board is four lines wide. The outer two hold half the squares, and no jump\n\
                 joins two of those, so a tour from an inner line would be on them at every\n\
                 second step. They would then all have one colour, and they do not.",
            )
        } else {
            None
        }
    }
}

fn has_corner_colour(square: Square) -> bool {
    (square.row + square.column).is_multiple_of(2)
}

fn is_inner_of_four(size: Size, square: Square) -> bool {
    matches!((size.rows(), square.row), (4, 2 | 3))
        || matches!((size.columns(), square.column), (4, 2 | 3))
}

fn jumps(size: Size, from: Square) -> impl Iterator<Item = Square> {
    JUMPS.into_iter().filter_map(move |jump| size.step(from, jump))
}
