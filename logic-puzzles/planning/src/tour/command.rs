//! Knight's tours. The request is a [`Problem`].

use casefile_io::{CommandError, Engine};
use serde::{Serialize, Serializer};

use super::{Basis, Method, Problem, Tours};
use crate::Square;
use crate::command::Clauses;

/// Over all the tours of a reply.
const MAX_SQUARES_LISTED: usize = 10_000_000;

/// The tours, or the reason that there is none.
#[derive(Clone, Debug)]
pub struct TourAnswer {
    pub(super) problem: Problem,
    pub(super) tours: Tours,
}

impl TourAnswer {
    /// Whether it is proved that there are no more tours.
    pub(super) fn is_exhausted(&self) -> bool {
        self.tours.found.len() < self.problem.count
    }

    fn method(&self) -> &'static str {
        match self.tours.basis {
            Basis::Colouring(_) => "colouring",
            Basis::Ganzfried | Basis::Pohl | Basis::Rotations => "warnsdorff",
            Basis::Sat => "sat",
        }
    }

    /// What gave the answer, in words.
    pub(super) fn reason(&self) -> &'static str {
        match self.tours.basis {
            Basis::Colouring(argument) => argument,
            Basis::Ganzfried => "Warnsdorff's rule with Ganzfried's tie-break",
            Basis::Pohl => "Warnsdorff's rule with Pohl's tie-break",
            Basis::Rotations => "Warnsdorff's rule with rotations at dead ends",
            Basis::Sat if self.problem.method == Some(Method::Warnsdorff) => {
                "SAT, after Warnsdorff's rule got stuck"
            }
            Basis::Sat => "SAT",
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    possible: bool,
    method: &'static str,
    reason: String,
    /// Of the first tour.
    squares: &'a [Square],
    /// Only if several tours were wanted.
    #[serde(flatten)]
    several: Option<SeveralJson<'a>>,
}

#[derive(Serialize)]
struct SeveralJson<'a> {
    tours: &'a [Vec<Square>],
    exhausted: bool,
}

impl Serialize for TourAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tours = &self.tours.found;
        let several = SeveralJson { tours, exhausted: self.is_exhausted() };
        let json = Json {
            possible: !tours.is_empty(),
            method: self.method(),
            reason: self.reason().replace('\n', " "),
            squares: tours.first().map_or(&[], Vec::as_slice),
            several: (self.problem.count > 1).then_some(several),
        };
        json.serialize(serializer)
    }
}

/// Reads a square typed as `ROW,COLUMN`.
pub fn parse_square(text: &str) -> Result<Square, CommandError> {
    let square = text.split_once(',').and_then(|(row, column)| {
        Some(Square { row: row.trim().parse().ok()?, column: column.trim().parse().ok()? })
    });
    square.ok_or_else(|| CommandError::request("write a row and a column, such as 2,3"))
}

/// Finds the tours, or proves that there are fewer than were wanted.
pub fn solve(problem: &Problem, engine: &Engine) -> Result<TourAnswer, CommandError> {
    let most = MAX_SQUARES_LISTED / problem.size.area();
    if problem.count > most {
        return Err(CommandError::request(format!(
            "on this board the count of tours can be at most {most}"
        )));
    }
    if problem.count == 0 {
        return Err(CommandError::request("ask for at least one tour"));
    }
    engine.progress("looking for a tour");
    let tours = problem.solve(&mut engine.solver(), engine.interrupt())?;
    Ok(TourAnswer { problem: *problem, tours })
}

/// The clauses whose models are the tours.
pub fn clauses(problem: &Problem) -> Result<Clauses, CommandError> {
    let (cnf, legend) = problem.to_cnf()?;
    Ok(Clauses { cnf, legend })
}
