//! `logic tiles`.

use std::io::Write;
use std::path::Path;

use casefile_io::cli::{Failure, Source};
use logic_puzzles::tiles::Board;
use serde_json::json;

use crate::context::{Context, read_file};
use crate::planning::{Drawing, Planned, Planning, solved_in};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  logic tiles '1 2 5 / 3 4 8 / 6 0 7'")]
pub struct Arguments {
    /// Rows of numbers between slashes, with 0 as the hole; or a file of rows, or -
    board: String,
    /// The board to reach [default: the hole first, then the tiles in order]
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,
    #[command(flatten)]
    planning: Planning,
    #[command(flatten)]
    drawing: Drawing,
}

fn read_board(argument: &str, name: &str) -> Result<Board, Failure> {
    let path = Path::new(argument);
    let is_row = argument.contains([' ', ',', '\n']) && argument.contains(char::is_numeric);
    if path.exists() || !is_row {
        return read_file(path, str::parse::<Board>);
    }
    let source = Source { name: name.to_owned(), text: argument.to_owned() };
    str::parse::<Board>(&source.text).map_err(|error| source.error(error.span, error.message))
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let mut board = read_board(&self.board, "the board")?;
        let goal = match &self.goal {
            Some(goal) => read_board(goal, "the goal")?,
            None => board.ordered(),
        };
        let problem = board.problem(&goal).ok_or_else(|| {
            Failure::input("the goal must have as many rows and columns as the board")
        })?;
        let slides = match self.planning.solve(&problem, "move", context)? {
            Planned::Written => return Ok(()),
            Planned::Impossible => None,
            Planned::Shortest(plan) => Some(plan.moves),
        };
        let broken = || Failure::stopped("the solver's plan breaks the rules");
        let (mut moves, mut pictures) = (Vec::new(), vec![format!("start\n{board}")]);
        for direction in slides.iter().flatten().map(|slide| slide.direction()) {
            let tile;
            (tile, board) = board.after(direction).ok_or_else(broken)?;
            pictures.push(format!("{tile} {direction}\n{board}"));
            moves.push((tile, direction.to_string()));
        }
        if slides.is_some() && board != goal {
            return Err(broken());
        }
        if context.json {
            let moves: Vec<_> =
                moves.iter().map(|(tile, way)| json!({"tile": tile, "direction": way})).collect();
            let goal: Vec<_> = goal.rows().collect();
            return context
                .write_json(&json!({"solvable": slides.is_some(), "goal": goal, "moves": moves}));
        }
        let row = |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
        let note = if self.goal.is_none() { " (the default; --goal sets another)" } else { "" };
        writeln!(context, "Goal: {}{note}", goal.rows().map(row).collect::<Vec<_>>().join(" / "))?;
        if slides.is_none() {
            let proof = "the board and the goal differ in parity, which no move changes";
            return Ok(writeln!(context, "Impossible, proved: {proof}.")?);
        }
        let list: Vec<_> = moves.iter().map(|(tile, way)| format!("{tile} {way}")).collect();
        writeln!(context, "{}", solved_in(&list, "move", ", "))?;
        self.drawing.show(pictures, context)
    }
}
