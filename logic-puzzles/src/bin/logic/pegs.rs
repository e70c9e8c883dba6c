//! `logic pegs`.

use std::io::Write;
use std::path::Path;

use casefile_io::cli::Failure;
use casefile_io::{count_of, list, printable};
use logic_puzzles::pegs::{Board, Hole, Jump};
use serde_json::json;

use crate::context::{Context, read_file};
use crate::planning::{Drawing, write_clauses};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  logic pegs english --finish d4")]
pub struct Arguments {
    /// english, triangle, or a file (or -) with a dot for each empty hole and x for each peg
    #[arg(default_value = "english")]
    board: String,
    /// Where the last peg must stand, by column and row, such as d4 [default: anywhere]
    #[arg(long, value_name = "HOLE")]
    finish: Option<String>,
    /// Write the clauses as DIMACS CNF, instead of solving
    #[arg(long, conflicts_with = "json")]
    dimacs: bool,
    #[command(flatten)]
    drawing: Drawing,
}

fn find_hole(board: &Board, name: &str) -> Result<Hole, Failure> {
    board.hole(name).ok_or_else(|| {
        let holes = list(board.holes(), "and");
        Failure::input(format!("there is no hole {}; the board has {holes}", printable(name)))
    })
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let mut board = match self.board.to_lowercase().as_str() {
            "english" => Board::english(),
            "triangle" | "triangular" => Board::triangle(),
            _ => read_file(Path::new(&self.board), str::parse::<Board>)?,
        };
        let finish = self.finish.as_deref().map(|name| find_hole(&board, name)).transpose()?;
        if self.dimacs {
            return write_clauses(&board.problem(finish), board.pegs().len() - 1, context);
        }
        let _ = context.progress("looking for jumps");
        let jumps = board.solve(finish, || context.solver()).map_err(Failure::stopped)?;
        let mut pictures = vec![format!("start\n{board}")];
        for &jump in jumps.iter().flatten() {
            board = board.after(jump).ok_or_else(|| Failure::stopped("a jump breaks the rules"))?;
            pictures.push(format!("{jump}\n{board}"));
        }
        if context.json {
            let ends = |jump: &Jump| [jump.from.to_string(), jump.to.to_string()];
            return context.write_json(&json!({
                "solvable": jumps.is_some(),
                "jumps": jumps.iter().flatten().map(ends).collect::<Vec<_>>(),
                "finish": jumps.as_ref().map(|_| board.pegs()[0].to_string()),
            }));
        }
        if let Some(jumps) = jumps {
            let count = count_of(jumps.len(), "jump");
            writeln!(context, "Solved in {count}, with the last peg at {}.", board.pegs()[0])?;
            for line in jumps.chunks(12) {
                let names: Vec<String> = line.iter().map(Jump::to_string).collect();
                writeln!(context, "{}", names.join(" "))?;
            }
        } else {
            let place = finish.map_or(String::new(), |hole| format!(" at {hole}"));
            let proof = match board.finishes_by_class(finish)[..] {
                [] => "by position class",
                _ => "by a complete search",
            };
            writeln!(context, "Impossible, proved {proof}: no jumps leave just one peg{place}.")?;
        }
        self.drawing.show(pictures, context)
    }
}
