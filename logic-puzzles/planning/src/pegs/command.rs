//! Peg solitaire.

use casefile_io::{CommandError, Engine, Source, list, printable};
use serde::Serialize;

use super::{Board, Hole, Jump};
use crate::command::{Clauses, breaks_the_rules, read};

/// A board, and where its last peg must stand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    board: Layout,
    /// A hole's name, such as `d4`; anywhere if `None`.
    pub finish: Option<String>,
}

#[derive(Clone, Debug)]
enum Layout {
    BuiltIn(Board),
    Drawn(Source),
}

impl Request {
    /// For a board drawn with a dot for each empty hole and `x` for each peg.
    pub fn new(drawing: Source) -> Request {
        Request { board: Layout::Drawn(drawing), finish: None }
    }

    /// For the board `english` or `triangle`; `None` for any other name.
    pub fn built_in(name: &str) -> Option<Request> {
        let board = match name.to_lowercase().as_str() {
            "english" => Board::english(),
            "triangle" | "triangular" => Board::triangle(),
            _ => return None,
        };
        Some(Request { board: Layout::BuiltIn(board), finish: None })
    }

    fn read_board(&self) -> Result<Board, CommandError> {
        match &self.board {
            Layout::BuiltIn(board) => Ok(board.clone()),
            Layout::Drawn(drawing) => read(drawing, str::parse),
        }
    }

    fn finish_on(&self, board: &Board) -> Result<Option<Hole>, CommandError> {
        let Some(name) = &self.finish else { return Ok(None) };
        let hole = board.hole(name).ok_or_else(|| {
            let holes = list(board.holes(), "and");
            let name = printable(name);
            CommandError::request(format!("there is no hole {name}"))
                .advise(format!("the board has {holes}"))
        })?;
        Ok(Some(hole))
    }
}

/// Jumps that leave one peg, or the fact that there are none.
#[derive(Clone, Debug, Serialize)]
pub struct PegsAnswer {
    solvable: bool,
    #[serde(serialize_with = "serialize_jumps")]
    pub(super) jumps: Vec<Jump>,
    /// Where the last peg stands.
    pub(super) finish: Option<String>,
    #[serde(skip)]
    pub(super) wanted_finish: Option<Hole>,
    #[serde(skip)]
    pub(super) is_ruled_out_by_class: bool,
    /// The start, and the board after each jump.
    #[serde(skip)]
    pub(super) boards: Vec<Board>,
}

fn serialize_jumps<S: serde::Serializer>(jumps: &[Jump], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(jumps.iter().map(|jump| [jump.from.to_string(), jump.to.to_string()]))
}

/// Finds the jumps, or proves that there are none.
pub fn solve(request: &Request, engine: &Engine) -> Result<PegsAnswer, CommandError> {
    let mut board = request.read_board()?;
    let wanted_finish = request.finish_on(&board)?;
    engine.progress("looking for jumps");
    let jumps = board.solve(wanted_finish, || engine.solver())?;
    let solvable = jumps.is_some();
    let is_ruled_out_by_class = !solvable && board.finishes_by_class(wanted_finish).is_empty();
    let jumps = jumps.unwrap_or_default();
    let mut boards = vec![board.clone()];
    for &jump in &jumps {
        board = board.after(jump).ok_or_else(breaks_the_rules)?;
        boards.push(board.clone());
    }
    let finish = if solvable { board.pegs().first().map(Hole::to_string) } else { None };
    Ok(PegsAnswer { solvable, jumps, finish, wanted_finish, is_ruled_out_by_class, boards })
}

/// The clauses for a solution, which takes every peg but one.
pub fn clauses(request: &Request) -> Result<Clauses, CommandError> {
    let board = request.read_board()?;
    let problem = board.problem(request.finish_on(&board)?);
    Clauses::for_plans(&problem, board.pegs().len().saturating_sub(1))
}
