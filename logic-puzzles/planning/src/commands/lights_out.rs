//! Lights Out in the fewest presses. The request is the board: rows of 1 (lit) and 0 (dark).

use casefile_io::{CommandError, Engine, Source};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Clauses, read};
use crate::Square;
use crate::lights_out::{Board, Fewest, Outcome};

/// The presses, or lamps which show that none will do.
#[derive(Clone, Debug)]
pub struct Reply {
    pub(crate) board: Board,
    pub(crate) outcome: Outcome,
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match &self.outcome {
            Outcome::Solved { presses, fewest } => {
                map.serialize_entry("solvable", &true)?;
                map.serialize_entry("presses", presses)?;
                map.serialize_entry("fewest", &(*fewest != Fewest::Unproved))?;
            }
            Outcome::Impossible(lamps) => {
                map.serialize_entry("solvable", &false)?;
                map.serialize_entry("presses", &Vec::<Square>::new())?;
                map.serialize_entry("witness", lamps)?;
            }
        }
        map.end()
    }
}

/// Finds the fewest presses, or proves that the lamps cannot all be switched off.
pub fn solve(board: &Source, engine: &Engine) -> Result<Reply, CommandError> {
    let board: Board = read(board, str::parse)?;
    engine.progress("looking for the fewest presses");
    let outcome = board.solve(&mut engine.solver(), engine.interrupt())?;
    Ok(Reply { board, outcome })
}

/// The clauses whose models are the solutions.
pub fn clauses(board: &Source) -> Result<Clauses, CommandError> {
    let board: Board = read(board, str::parse)?;
    let legend = "Variable N: lamp N, counted along the rows, is pressed".to_owned();
    Ok(Clauses { cnf: board.to_cnf(), legend })
}
