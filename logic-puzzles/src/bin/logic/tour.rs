//! `logic tour`.

use std::io::Write;

use casefile_io::cli::Failure;
use casefile_io::count_of;
use logic_puzzles::tour::{Basis, Error, Method, Problem, Tours};
use logic_puzzles::{Size, Square};
use serde_json::{Value, json};

use crate::context::Context;
use crate::planning::Drawing;

const MOST_SQUARES_LISTED: usize = 10_000_000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodName {
    Sat,
    Warnsdorff,
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  logic tour --size 8 --closed\n  logic tour --size 5x6 --start 2,3"
)]
pub struct Arguments {
    /// The board: N or ROWSxCOLUMNS
    #[arg(long)]
    size: Size,
    /// The first square, counted from 1,1 at the top left
    #[arg(long, value_name = "ROW,COLUMN", value_parser = square)]
    start: Option<Square>,
    /// End a jump away from the start
    #[arg(long)]
    closed: bool,
    /// Find this many tours; those made of the same jumps count as one
    #[arg(long, default_value_t = 1, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// How to search [default: warnsdorff for one open tour of a large board, else sat]
    #[arg(long)]
    method: Option<MethodName>,
    /// Write the clauses as DIMACS CNF, instead of solving
    #[arg(long, conflicts_with_all = ["json", "count", "method"])]
    dimacs: bool,
    #[command(flatten)]
    drawing: Drawing,
}

fn square(text: &str) -> Result<Square, &'static str> {
    let read = |(row, column): (&str, &str)| {
        Some(Square { row: row.trim().parse().ok()?, column: column.trim().parse().ok()? })
    };
    text.split_once(',').and_then(read).ok_or("write a row and a column, such as 2,3")
}

pub fn squares_json(squares: &[Square]) -> Value {
    squares.iter().map(|square| json!([square.row, square.column])).collect()
}

fn failure(error: Error) -> Failure {
    match error {
        Error::Stopped(why) => why.into(),
        other => Failure::input(other),
    }
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let mut problem = Problem::new(self.size);
        (problem.start, problem.closed, problem.count) =
            (self.start, self.closed, self.count as usize);
        problem.method = self.method.map(|name| match name {
            MethodName::Sat => Method::Sat,
            MethodName::Warnsdorff => Method::Warnsdorff,
        });
        let most = MOST_SQUARES_LISTED / self.size.area();
        if problem.count > most {
            return Err(Failure::input(format!("on this board --count can be at most {most}")));
        }
        if self.dimacs {
            let (cnf, legend) = problem.to_cnf().map_err(failure)?;
            return Ok(casefile_dimacs::write_cnf(context, &cnf, &legend)?);
        }
        let _ = context.progress("looking for a tour");
        let Tours { found, basis, .. } =
            problem.solve(&mut context.solver(), &context.interrupt).map_err(failure)?;
        let (method, how) = match basis {
            Basis::Colouring(argument) => ("colouring", argument),
            Basis::Ganzfried => ("warnsdorff", "Warnsdorff's rule with Ganzfried's tie-break"),
            Basis::Pohl => ("warnsdorff", "Warnsdorff's rule with Pohl's tie-break"),
            Basis::Rotations => ("warnsdorff", "Warnsdorff's rule with rotations at dead ends"),
            _ if problem.method == Some(Method::Warnsdorff) => {
                ("sat", "SAT, after Warnsdorff's rule got stuck")
            }
            _ => ("sat", "SAT"),
        };
        let exhausted = found.len() < problem.count;
        if context.json {
            let mut answer = json!({"possible": !found.is_empty(), "method": method, "reason": how.replace('\n', " ")});
            answer["squares"] = squares_json(found.first().map_or(&[], Vec::as_slice));
            if problem.count > 1 {
                answer["tours"] = found.iter().map(|tour| squares_json(tour)).collect();
                answer["exhausted"] = exhausted.into();
            }
            return context.write_json(&answer);
        }
        let kind = if self.closed { "closed tour" } else { "tour" };
        let from = self.start.map(|start| format!(" from {start}")).unwrap_or_default();
        let board = format!("of the {} board{from}", self.size);
        match basis {
            Basis::Colouring(_) => writeln!(context, "There is no {kind} {board}.\n{how}")?,
            _ if found.is_empty() => {
                writeln!(context, "There is no {kind} {board}: proved by {how}.")?
            }
            _ => {
                let rest = if exhausted { " It is proved that there are no more." } else { "" };
                writeln!(
                    context,
                    "{} {board}, found by {how}.{rest}",
                    count_of(found.len(), kind)
                )?;
            }
        }
        let (size, animated) = (self.size, self.drawing.is_animated());
        let pictures = found.iter().zip(1..).flat_map(|(tour, number)| {
            let first = if animated { 1 } else { tour.len() };
            (first..=tour.len())
                .map(move |steps| format!("tour {number}\n{}", numbered(size, &tour[..steps])))
        });
        self.drawing.show(pictures, context)
    }
}

/// The board with each square's step number.
fn numbered(size: Size, path: &[Square]) -> String {
    let width = size.area().to_string().len();
    let mut rows = vec![vec![format!("{:>width$}", "."); size.columns()]; size.rows()];
    for (square, step) in path.iter().zip(1..) {
        rows[square.row - 1][square.column - 1] = format!("{step:width$}");
    }
    rows.iter().map(|row| row.join(" ") + "\n").collect()
}
