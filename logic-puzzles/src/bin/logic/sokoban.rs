//! `logic sokoban`.

use std::io::Write;
use std::path::PathBuf;

use casefile_io::cli::Failure;
use casefile_io::{count_of, printable};
use logic_puzzles::sokoban::{Fewest, Level};
use serde_json::json;

use crate::context::{Context, read_file};
use crate::planning::{Drawing, Planned, Planning};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '7#|#@-$-.#|7#' | logic sokoban -")]
pub struct Arguments {
    /// XSB levels, or a level as top, right, box, storage and sokoban facts; - for standard input
    file: PathBuf,
    /// Which level of a collection, counting from 1
    #[arg(long, default_value_t = 1, value_name = "N")]
    level: usize,
    /// Find the fewest moves instead of the fewest pushes
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    planning: Planning,
    #[command(flatten)]
    drawing: Drawing,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let level = read_file(&self.file, |text| Level::parse(text, self.level))?;
        let (fewest, step, steps) = match self.moves {
            true => (Fewest::Moves, "move", "moves"),
            false => (Fewest::Pushes, "push", "pushes"),
        };
        let solution = match self.planning.solve(&level.problem(fewest), step, context)? {
            Planned::Shortest(plan) => Some(
                level
                    .replay(&plan.moves)
                    .ok_or_else(|| Failure::stopped("the solver's answer breaks the rules"))?,
            ),
            Planned::Impossible => None,
            Planned::Written => return Ok(()),
        };
        let pushes = solution.as_ref().map(|solution| solution.boards.len() - 1);
        if context.json {
            return context.write_json(&json!({
                "solvable": solution.is_some(),
                "pushes": pushes,
                "moves": solution.map(|solution| solution.lurd),
                "fewest": steps,
                "level": self.level,
                "levels": level.levels_in_file(),
                "title": level.title(),
            }));
        }
        let title = level.title().filter(|&title| title != self.level.to_string());
        if level.levels_in_file() > 1 || title.is_some() {
            let title = title.map(|title| format!(": {}", printable(title))).unwrap_or_default();
            writeln!(context, "Level {} of {}{title}", self.level, level.levels_in_file())?;
        }
        let Some((solution, pushes)) = solution.zip(pushes) else {
            return Ok(writeln!(
                context,
                "No solution: it is proved that the boxes cannot all be stored."
            )?);
        };
        let (pushes, moves) = (count_of(pushes, "push"), count_of(solution.lurd.len(), "move"));
        let (least, other) = if self.moves { (moves, pushes) } else { (pushes, moves) };
        writeln!(
            context,
            "Solved in {least}, proved the fewest, with {other}.\n{}",
            solution.lurd
        )?;
        let walks = solution.lurd.split_inclusive(char::is_uppercase);
        let captions = (1..).zip(walks).map(|(number, walk)| format!("{number}. {walk}"));
        let captions = std::iter::once("start".to_owned()).chain(captions);
        let pictures =
            captions.zip(&solution.boards).map(|(caption, board)| format!("{caption}\n{board}"));
        self.drawing.show(pictures, context)
    }
}
