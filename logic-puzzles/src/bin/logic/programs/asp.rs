//! `logic asp`, whose output and exit statuses are clingo's.

use std::path::PathBuf;

use casefile_io::cli::{Failure, Source, Statuses};
use logic_programs::asp::{Costs, Listing};
use logic_programs::commands::asp::{self, Mode, Request, Summary};

use super::{Grounding, warn};
use crate::context::Context;

pub const STATUSES: Statuses = Statuses { bad_input: 65, stopped: 1 };
const FOUND: u8 = 10;
const EXHAUSTED: u8 = 20;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum EnumMode {
    /// Answer sets
    Auto,
    /// The atoms that hold in some answer set
    Brave,
    /// The atoms that hold in every answer set
    Cautious,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum OptMode {
    /// Find an optimal answer set
    Opt,
    /// Find the optimum, then list the optimal answer sets
    #[value(name = "optN", alias = "optn")]
    OptN,
    /// Leave costs out
    Ignore,
}

#[derive(clap::Args)]
#[command(
    after_help = "Exit status, as clingo's: 10 found, 20 none, 30 all found or optimum proved; \
    1 stopped, 11 stopped after an answer; 65 bad input.\n\n\
    Examples:\n  logic asp queens.lp -c n=6 -n 0\n  echo 'a :- not b. b :- not a.' | logic asp - --trace"
)]
pub struct Arguments {
    /// The program's files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Give a constant a value
    #[arg(short = 'c', long = "const", value_name = "NAME=VALUE")]
    constants: Vec<String>,
    /// Stop after this many answers; 0 for all [default: 1, or all when optimising]
    #[arg(short = 'n', long, value_name = "N")]
    models: Option<u64>,
    /// What to list
    #[arg(short = 'e', long, value_enum, default_value = "auto", value_name = "MODE")]
    enum_mode: EnumMode,
    /// Short for --enum-mode brave
    #[arg(long, conflicts_with_all = ["enum_mode", "cautious"])]
    brave: bool,
    /// Short for --enum-mode cautious
    #[arg(long, conflicts_with = "enum_mode")]
    cautious: bool,
    /// What to do about costs
    #[arg(long, value_enum, default_value = "opt", value_name = "MODE")]
    opt_mode: OptMode,
    /// Print the summary alone
    #[arg(short, long)]
    quiet: bool,
    /// Print the ground program, and do not solve it
    #[arg(long, visible_alias = "text")]
    ground: bool,
    /// Solve a small program step by step, by abstract rules
    #[arg(long, conflicts_with_all = ["ground", "enum_mode", "brave", "cautious", "opt_mode", "quiet"])]
    trace: bool,
    #[command(flatten)]
    grounding: Grounding,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<u8, Failure> {
        let request = self.request()?;
        warn(&request.warnings());
        let reply = asp::run(&request, &context.engine(""))?;
        warn(reply.warnings());
        if context.json {
            context.write_json(&reply)?;
        } else {
            reply.write_text(context)?;
        }
        Ok(finish(reply.summary()))
    }

    fn request(mut self) -> Result<Request, Failure> {
        let models = self.take_trailing_count().or(self.models);
        let sources = self.files.iter().map(|path| Source::read(path));
        let mut request = Request::new(sources.collect::<Result<_, _>>()?);
        request.constants = self.constants;
        request.models = models;
        request.quiet = self.quiet;
        request.max_rules = self.grounding.max_rules;
        if self.trace {
            request.mode = Mode::Trace;
        } else if self.ground {
            request.mode = Mode::Ground;
        }
        if self.brave || self.enum_mode == EnumMode::Brave {
            request.listing = Listing::Brave;
        } else if self.cautious || self.enum_mode == EnumMode::Cautious {
            request.listing = Listing::Cautious;
        }
        request.costs = match self.opt_mode {
            OptMode::Opt => Costs::Improve,
            OptMode::OptN => Costs::AllOptimal,
            OptMode::Ignore => Costs::Ignore,
        };
        Ok(request)
    }

    /// A number after the files is the count of answers, as in `clingo queens.lp 0`.
    fn take_trailing_count(&mut self) -> Option<u64> {
        let [_, .., last] = &self.files[..] else { return None };
        let count = last.to_str()?.parse().ok().filter(|_| !last.exists())?;
        self.files.pop();
        Some(count)
    }
}

/// Reports any stop, and gives the exit status, which is a sum.
fn finish(summary: Summary) -> u8 {
    let mut status = 0;
    if summary.models > 0 {
        status += FOUND;
    }
    if summary.is_exhausted {
        status += EXHAUSTED;
    }
    if let Some(why) = summary.stopped {
        status += Failure::from(why).report(STATUSES);
    }
    status
}
