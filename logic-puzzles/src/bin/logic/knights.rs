//! `logic knights`: solve, explain and generate puzzles of knights and knaves.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use casefile_io::cli::{Failure, Source};
use clap::builder::PossibleValuesParser;
use logic_puzzles::liars::EXAMPLES;
use logic_puzzles::liars::command::{self, Request};

use crate::context::Context;
use crate::planning::write_reply;

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("source").required(true),
    after_help = "Examples:\n  echo 'A says, \"B and I are both knaves.\"' | logic knights -\n  \
                  logic knights --generate 4 --seed 7\n  \
                  logic knights --example apprentice | logic knights -"
)]
pub struct Knights {
    /// A puzzle in English or in the formal notation, or - for standard input
    #[arg(group = "source")]
    file: Option<PathBuf>,
    /// Print a worked puzzle
    #[arg(long, group = "source", value_name = "NAME",
          value_parser = PossibleValuesParser::new(EXAMPLES.iter().map(|example| example.0)))]
    example: Option<String>,
    /// Print a new puzzle with N people and exactly one solution
    #[arg(long, group = "source", value_name = "N")]
    generate: Option<usize>,
    /// List at most this many solutions
    #[arg(long, default_value_t = Request::DEFAULT_LIMIT, value_name = "N")]
    limit: NonZeroUsize,
}

impl Knights {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        if let Some(path) = &self.file {
            let mut request = Request::new(Source::read(path)?);
            request.limit = self.limit;
            let reply = command::solve(&request, &context.engine(""))?;
            return write_reply(&reply, context);
        }
        let puzzle = match self.generate {
            Some(people) => command::generate(people, &context.engine(""))?,
            None => command::example(&self.example.unwrap_or_default())?,
        };
        write_reply(&puzzle, context)
    }
}
