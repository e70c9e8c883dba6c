//! What the commands of the planning puzzles share: limits, writing the CNF, and drawing solutions.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::time::Duration;

use casefile_io::cli::Failure;
use casefile_io::{count_of, pad, printable, width};
use logic_puzzles::planner::{Outcome, Plan, Problem, Search};
use sat_core::Unknown;

use crate::context::Context;

const PAGE_WIDTH: usize = 79;
const GAP: usize = 3;
const FRAME_TIME: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Planning {
    /// Give up beyond plans of this length
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = clap::value_parser!(u16).range(..=10_000))]
    max_steps: u16,
    /// Write the clauses for plans of this length as DIMACS CNF, instead of solving
    #[arg(long, value_name = "STEPS", conflicts_with = "json", value_parser = clap::value_parser!(u16).range(..=1000))]
    dimacs: Option<u16>,
}

pub enum Planned<M> {
    Shortest(Plan<M>),
    Impossible,
    /// The CNF was asked for and is written; nothing more is to be printed.
    Written,
}

impl Planning {
    /// `step` is the puzzle's word for a move. A limit is a failure, never an answer.
    pub fn solve<M: Clone + Display>(
        &self,
        problem: &Problem<M>,
        step: &'static str,
        context: &mut Context,
    ) -> Result<Planned<M>, Failure> {
        if let Some(length) = self.dimacs {
            write_clauses(problem, length.into(), context)?;
            return Ok(Planned::Written);
        }
        let (show, mut search) = (context.progress("planning"), Search::default());
        (search.solver, search.max_length) = (context.solver(), self.max_steps.into());
        search.on_length =
            Box::new(move |length| show(format!("trying {}", count_of(length, step))));
        match problem.solve(search) {
            Outcome::Shortest(plan) => Ok(Planned::Shortest(plan)),
            Outcome::Impossible => Ok(Planned::Impossible),
            Outcome::Stopped { why, at_least } => {
                let why = if why == Unknown::SearchLimit {
                    "--max-steps was reached".to_owned()
                } else {
                    why.to_string()
                };
                Err(Failure::stopped(format!(
                    "{why}; a solution, if there is one, needs at least {}",
                    count_of(at_least, step)
                )))
            }
        }
    }
}

/// Writes the clauses for plans of `length` moves as DIMACS CNF.
pub fn write_clauses<M: Display>(
    problem: &Problem<M>,
    length: usize,
    context: &mut Context,
) -> Result<(), Failure> {
    let (cnf, legend) = problem
        .to_cnf(length)
        .ok_or_else(|| Failure::stopped("the clauses would have too many variables"))?;
    Ok(casefile_dimacs::write_cnf(context, &cnf, &legend)?)
}

/// The sentence for a shortest plan. `step` is the puzzle's word for a move.
pub fn solved_in(moves: &[String], step: &str, gap: &str) -> String {
    let colon = if moves.is_empty() { "." } else { ": " };
    format!(
        "Solved in {}, proved the fewest{colon}{}",
        count_of(moves.len(), step),
        moves.join(gap)
    )
}

#[derive(clap::Args)]
pub struct Drawing {
    /// On a terminal, play the solution instead of listing its pictures
    #[arg(long, conflicts_with = "brief")]
    animate: bool,
    /// Leave the pictures out
    #[arg(long)]
    brief: bool,
}

impl Drawing {
    pub fn is_animated(&self) -> bool {
        self.animate && std::io::stdout().is_terminal()
    }

    /// Each picture is a few lines, its caption first.
    pub fn show(
        &self,
        pictures: impl IntoIterator<Item = String>,
        context: &mut Context,
    ) -> Result<(), Failure> {
        let pictures = pictures
            .into_iter()
            .take(if self.brief { 0 } else { usize::MAX })
            .map(|picture| printable(&picture).into_owned());
        if self.is_animated() {
            let mut drawn = 0;
            for picture in pictures {
                if drawn > 0 {
                    // Up to the start of the last picture, and wipe it.
                    write!(context, "\x1b[{drawn}F\x1b[J")?;
                }
                writeln!(context, "{}", picture.trim_end())?;
                drawn = picture.trim_end().lines().count();
                context.flush()?;
                std::thread::sleep(FRAME_TIME);
                context.interrupt.check()?;
            }
            return Ok(());
        }
        let mut row: Vec<(String, usize)> = Vec::new();
        for picture in pictures {
            let columns = picture.lines().map(width).max().unwrap_or(0) + GAP;
            if row.iter().map(|entry| entry.1).sum::<usize>() + columns > PAGE_WIDTH + GAP {
                write_side_by_side(&std::mem::take(&mut row), context)?;
            }
            row.push((picture, columns));
        }
        Ok(write_side_by_side(&row, context)?)
    }
}

fn write_side_by_side(pictures: &[(String, usize)], out: &mut dyn Write) -> std::io::Result<()> {
    let Some(height) = pictures.iter().map(|(picture, _)| picture.lines().count()).max() else {
        return Ok(());
    };
    writeln!(out)?;
    (0..height).try_for_each(|index| {
        let line: String = pictures
            .iter()
            .map(|(picture, columns)| pad(picture.lines().nth(index).unwrap_or(""), *columns))
            .collect();
        writeln!(out, "{}", line.trim_end())
    })
}
