//! `logic cube`.

use std::io::Write;
use std::path::Path;

use casefile_io::cli::{Failure, Source};
use logic_puzzles::cube::{Cube, Size, Turn, parse_turns};
use serde_json::json;

use crate::context::Context;
use crate::planning::{Drawing, Planned, Planning, solved_in};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  logic cube \"R U2 F' L\" --size 2\n\n\
    Solutions of up to 8 turns are practical.")]
pub struct Arguments {
    /// The turns that scrambled it: U, D, L, R, F or B, alone or with ' or 2; or - to read them
    #[arg(required = true)]
    scramble: Vec<String>,
    /// 2 for the 2x2x2 cube, 3 for the 3x3x3
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(2..=3))]
    size: u8,
    #[command(flatten)]
    planning: Planning,
    #[command(flatten)]
    drawing: Drawing,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let source = match self.scramble.join(" ") {
            text if text == "-" => Source::read(Path::new("-"))?,
            text => Source { name: "the scramble".to_owned(), text },
        };
        let scramble =
            parse_turns(&source.text).map_err(|error| source.error(error.span, error.message))?;
        let size = if self.size == 2 { Size::Two } else { Size::Three };
        let cube = Cube::solved(size).after(&scramble);
        let turns = match self.planning.solve(&cube.problem(), "turn", context)? {
            Planned::Written => return Ok(()),
            Planned::Shortest(plan) if cube.after(&plan.moves).is_solved() => plan.moves,
            _ => return Err(Failure::stopped("the solver's answer breaks the rules")),
        };
        let names: Vec<String> = turns.iter().map(Turn::to_string).collect();
        if context.json {
            return context.write_json(&json!({"size": self.size, "moves": names}));
        }
        writeln!(context, "{}", solved_in(&names, "turn", " "))?;
        let captions = ["start"].into_iter().chain(names.iter().map(String::as_str));
        let picture = |(made, caption)| format!("{caption}\n{}", cube.after(&turns[..made]));
        self.drawing.show(captions.enumerate().map(picture), context)
    }
}
