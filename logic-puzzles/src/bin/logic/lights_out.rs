//! `logic lights-out`.

use std::io::Write;
use std::path::PathBuf;

use casefile_io::cli::Failure;
use casefile_io::count_of;
use logic_puzzles::Square;
use logic_puzzles::lights_out::{Board, Fewest, Outcome};
use serde_json::json;

use crate::context::{Context, read_file};
use crate::planning::Drawing;
use crate::tour::squares_json;

/// Past this, a picture for each press would fill many screens.
const MOST_LAMPS_DRAWN: usize = 150;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf '110\\n101\\n011\\n' | logic lights-out -")]
pub struct Arguments {
    /// Rows of 1 (lit) and 0 (dark), or - for standard input
    file: PathBuf,
    /// Write the rules as DIMACS CNF, instead of solving
    #[arg(long, conflicts_with = "json")]
    dimacs: bool,
    #[command(flatten)]
    drawing: Drawing,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let mut board: Board = read_file(&self.file, str::parse)?;
        if self.dimacs {
            let legend = "Variable N: lamp N, counted along the rows, is pressed";
            return Ok(casefile_dimacs::write_cnf(context, &board.to_cnf(), legend)?);
        }
        let _ = context.progress("looking for the fewest presses");
        match board.solve(&mut context.solver(), &context.interrupt)? {
            Outcome::Impossible(lamps) if context.json => context.write_json(
                &json!({"solvable": false, "presses": [], "witness": squares_json(&lamps)}),
            ),
            Outcome::Solved { presses, fewest } if context.json => context.write_json(&json!({
                "solvable": true,
                "presses": squares_json(&presses),
                "fewest": fewest != Fewest::Unproved,
            })),
            Outcome::Impossible(lamps) => {
                let lit = lamps.iter().filter(|&&lamp| board.is_lit(lamp)).count();
                Ok(write!(
                    context,
                    "No solution. Every press switches an even number of the lamps shown below,\n\
                     and an odd number of them ({lit}) are lit, so they can never all be dark.\n\n{}",
                    map(&board, &lamps, |lamp| if board.is_lit(lamp) { "1" } else { "0" })
                )?)
            }
            Outcome::Solved { presses, .. } if presses.is_empty() => {
                Ok(writeln!(context, "Every lamp is dark already.")?)
            }
            Outcome::Solved { presses, fewest } => {
                let count = match presses.len() {
                    1 => count_of(1, "press"),
                    count => format!("{count} presses"),
                };
                let proof = match fewest {
                    Fewest::Solver => "proved the fewest by the solver",
                    Fewest::Compared => "proved the fewest by comparing all solutions",
                    _ => "not proved the fewest: there are too many solutions to compare",
                };
                let marks = map(&board, &presses, |_| "x");
                write!(context, "{count}, {proof}. Press each x, in any order.\n\n{marks}")?;
                if board.size().area() > MOST_LAMPS_DRAWN {
                    return Ok(());
                }
                let start = format!("start\n{board}");
                let steps = presses.iter().map(|&square| {
                    board.press(square);
                    format!("{square}\n{board}")
                });
                self.drawing.show([start].into_iter().chain(steps), context)
            }
        }
    }
}

/// The board with a mark on each of the sorted `squares`.
fn map(board: &Board, squares: &[Square], mark: impl Fn(Square) -> &'static str) -> String {
    let line = |row| {
        let cells = (1..=board.size().columns()).map(|column| Square { row, column });
        let cells =
            cells.map(|square| squares.binary_search(&square).map_or(".", |_| mark(square)));
        cells.collect::<Vec<_>>().join(" ") + "\n"
    };
    (1..=board.size().rows()).map(line).collect()
}
