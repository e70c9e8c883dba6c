//! Knight's tours. The request is a [`Problem`].

use casefile_io::{CommandError, Engine};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Clauses;
use crate::Square;
use crate::tour::{Basis, Error, Method, Problem, Tours};

/// Over all the tours of a reply.
const MOST_SQUARES_LISTED: usize = 10_000_000;

/// The tours, or the reason that there is none.
#[derive(Clone, Debug)]
pub struct Reply {
    pub(crate) problem: Problem,
    pub(crate) tours: Tours,
}

impl Reply {
    /// Whether it is proved that there are no more tours.
    pub(crate) fn is_exhausted(&self) -> bool {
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
    pub(crate) fn reason(&self) -> &'static str {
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

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let found = &self.tours.found;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("possible", &!found.is_empty())?;
        map.serialize_entry("method", self.method())?;
        map.serialize_entry("reason", &self.reason().replace('\n', " "))?;
        map.serialize_entry("squares", found.first().unwrap_or(&Vec::new()))?;
        if self.problem.count > 1 {
            map.serialize_entry("tours", found)?;
            map.serialize_entry("exhausted", &self.is_exhausted())?;
        }
        map.end()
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
pub fn solve(problem: &Problem, engine: &Engine) -> Result<Reply, CommandError> {
    let most = MOST_SQUARES_LISTED / problem.size.area();
    if problem.count > most {
        return Err(CommandError::request(format!("on this board --count can be at most {most}")));
    }
    if problem.count == 0 {
        return Err(CommandError::request("ask for at least one tour"));
    }
    engine.progress("looking for a tour");
    let tours = problem.solve(&mut engine.solver(), engine.interrupt()).map_err(command_error)?;
    Ok(Reply { problem: *problem, tours })
}

/// The clauses whose models are the tours.
pub fn clauses(problem: &Problem) -> Result<Clauses, CommandError> {
    let (cnf, legend) = problem.to_cnf().map_err(command_error)?;
    Ok(Clauses { cnf, legend })
}

fn command_error(error: Error) -> CommandError {
    match error {
        Error::Stopped(why) => why.into(),
        other => CommandError::request(other),
    }
}
