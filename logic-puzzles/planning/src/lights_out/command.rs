//! Lights Out in the fewest presses. The request is the board: rows of 1 (lit) and 0 (dark).

use casefile_io::{CommandError, Engine, Source};
use serde::{Serialize, Serializer};

use super::{Board, Fewest, Outcome};
use crate::Square;
use crate::command::{Clauses, read};

/// The presses, or lamps which show that none will do.
#[derive(Clone, Debug)]
pub struct LightsOutAnswer {
    pub(super) board: Board,
    pub(super) outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Json<'a> {
    Solved { solvable: bool, presses: &'a [Square], fewest: bool },
    Impossible { solvable: bool, presses: &'a [Square], witness: &'a [Square] },
}

impl Serialize for LightsOutAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = match &self.outcome {
            Outcome::Solved { presses, fewest } => {
                Json::Solved { solvable: true, presses, fewest: *fewest != Fewest::Unproved }
            }
            Outcome::Impossible(witness) => {
                Json::Impossible { solvable: false, presses: &[], witness }
            }
        };
        json.serialize(serializer)
    }
}

/// Finds the fewest presses, or proves that the lamps cannot all be switched off.
pub fn solve(board: &Source, engine: &Engine) -> Result<LightsOutAnswer, CommandError> {
    let board: Board = read(board, str::parse)?;
    engine.progress("looking for the fewest presses");
    let outcome = board.solve(&mut engine.solver(), engine.interrupt())?;
    Ok(LightsOutAnswer { board, outcome })
}

/// The clauses whose models are the solutions.
pub fn clauses(board: &Source) -> Result<Clauses, CommandError> {
    let board: Board = read(board, str::parse)?;
    let legend = "Variable N: lamp N, counted along the rows, is pressed".to_owned();
    Ok(Clauses { cnf: board.to_cnf(), legend })
}
