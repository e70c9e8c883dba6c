//! `logic asp`, whose output and exit statuses are clingo's.

use std::io::Write;
use std::path::PathBuf;

use casefile_io::cli::{Failure, Source, Statuses};
use logic_programs::asp::{
    AnswerSet, Costs, GroundProgram, Listing, Program, Task, Trace, Transition,
};
use sat_core::Unknown;
use serde_json::json;

use super::{Grounding, failure, warn};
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

/// How a search went.
#[derive(Default)]
struct Summary<'p> {
    models: u64,
    optimal: u64,
    last: Option<AnswerSet<'p>>,
    is_exhausted: bool,
    stopped: Option<Unknown>,
}

impl Arguments {
    pub fn run(mut self, context: &mut Context) -> Result<u8, Failure> {
        // As in `clingo queens.lp 0`.
        let has_file = self.files.len() > 1;
        if let Some(count) = self.files.pop_if(|last| {
            has_file && !last.exists() && last.to_str().is_some_and(|it| it.parse::<u64>().is_ok())
        }) {
            self.models = count.to_str().and_then(|count| count.parse().ok());
        }
        let sources =
            self.files.iter().map(|path| Source::read(path)).collect::<Result<Vec<_>, _>>()?;
        for source in sources.iter().filter(|source| source.text.trim().is_empty()) {
            casefile_io::cli::note(&format!("warning: {} is empty", source.name));
        }
        let failure = |error| failure(error, &sources);
        let mut program = Program::new();
        sources.iter().try_for_each(|source| program.add(&source.text)).map_err(failure)?;
        self.constants.iter().try_for_each(|constant| program.define(constant)).map_err(failure)?;
        let (limits, report) = (self.grounding.limits(context), context.progress("grounding"));
        if self.trace {
            let trace = program.trace(&limits).map_err(failure)?;
            warn(trace.program().warnings(), &sources);
            return self.show_trace(trace, context);
        }
        let ground = program.ground(&limits).map_err(failure)?;
        warn(ground.warnings(), &sources);
        match (self.ground, context.json) {
            (true, true) => context
                .write_json(&json!({ "rules": Vec::from_iter(ground.to_string().lines()) }))?,
            (true, false) => write!(context, "{ground}")?,
            (false, _) => {
                report("solving".to_owned());
                return self.solve(&ground, context);
            }
        }
        Ok(0)
    }

    fn task(&self, context: &Context) -> Task {
        let mut task = Task::default();
        task.seed = context.seed.unwrap_or(0);
        task.listing = match self.enum_mode {
            mode if self.brave || mode == EnumMode::Brave => Listing::Brave,
            mode if self.cautious || mode == EnumMode::Cautious => Listing::Cautious,
            _ => Listing::AnswerSets,
        };
        task.costs = match self.opt_mode {
            OptMode::Opt => Costs::Improve,
            OptMode::OptN => Costs::AllOptimal,
            OptMode::Ignore => Costs::Ignore,
        };
        task
    }

    fn solve(&self, ground: &GroundProgram, context: &mut Context) -> Result<u8, Failure> {
        let task = self.task(context);
        let optimises = ground.has_costs() && task.costs != Costs::Ignore;
        let wanted =
            self.models.unwrap_or(u64::from(!optimises && task.listing == Listing::AnswerSets));
        let mut search = match context.chosen_solver() {
            Some(solver) => ground.search_with(task, solver),
            None => ground.search(task),
        };
        let (mut summary, mut answers) = (Summary::default(), Vec::new());
        let lists_optimal = optimises && task.costs == Costs::AllOptimal;
        while wanted == 0 || wanted > if lists_optimal { summary.optimal } else { summary.models } {
            let answer = match search.next() {
                Some(Ok(answer)) => answer,
                other => {
                    summary.stopped = other.and_then(Result::err);
                    break;
                }
            };
            summary.models += 1;
            summary.optimal += u64::from(answer.is_optimal);
            if context.json && !self.quiet {
                answers.push(json!({ "atoms": answer.atoms, "costs": answer.costs }));
            } else if !self.quiet {
                writeln!(
                    context,
                    "Answer: {}",
                    if answer.is_optimal { summary.optimal } else { summary.models }
                )?;
                writeln!(context, "{}", answer.atoms.join(" "))?;
                if optimises {
                    writeln!(context, "Optimization: {}", show_costs(&answer))?;
                }
                // The next answer may be long in coming; but a flood of them is written in blocks.
                if summary.models < 1_000 || optimises {
                    context.flush()?;
                }
            }
            summary.last = Some(answer);
        }
        summary.is_exhausted = search.is_exhausted();
        summary.finish(task, optimises, answers, context)
    }

    fn show_trace(&self, mut trace: Trace, context: &mut Context) -> Result<u8, Failure> {
        if !context.json {
            writeln!(context, "{}\n~a: a is false. a*: a is a guess.", trace.program())?;
        }
        let (wanted, mut steps, mut summary) =
            (self.models.unwrap_or(1), Vec::new(), Summary::default());
        for number in 1.. {
            context.interrupt.check()?;
            let Some(step) = trace.next() else { break };
            let is_answer = step.transition == Transition::Answer;
            summary.models += u64::from(is_answer);
            if context.json {
                steps.push(json!({ "rule": step.transition.to_string(), "state": step.state, "reason": step.reason }));
            } else if is_answer {
                writeln!(context, "Answer: {}\n{}", summary.models, step.state.join(" "))?;
            } else {
                let because = if step.reason.is_empty() {
                    String::new()
                } else {
                    format!("   [{}]", step.reason)
                };
                let line = format!(
                    "{number:>3}. {:15} {}{because}",
                    step.transition,
                    step.state.join(" ")
                );
                writeln!(context, "{}", line.trim_end())?;
            }
            if is_answer && summary.models == wanted {
                break;
            }
        }
        summary.is_exhausted = trace.is_exhausted();
        if context.json {
            context.write_json(&json!({ "steps": steps, "models": summary.models.to_string() }))?;
            return Ok(summary.status());
        }
        summary.finish(Task::default(), false, Vec::new(), context)
    }
}

fn show_costs(answer: &AnswerSet) -> String {
    Vec::from_iter(answer.costs.iter().map(i64::to_string)).join(" ")
}

impl Summary<'_> {
    fn status(&self) -> u8 {
        FOUND * u8::from(self.models > 0)
            + EXHAUSTED * u8::from(self.is_exhausted)
            + u8::from(self.stopped.is_some())
    }

    fn finish(
        &self,
        task: Task,
        optimises: bool,
        answers: Vec<serde_json::Value>,
        context: &mut Context,
    ) -> Result<u8, Failure> {
        let is_optimal = optimises && (self.is_exhausted || self.optimal > 0);
        let result = match self.models {
            0 if self.is_exhausted => "UNSATISFIABLE",
            0 => "UNKNOWN",
            _ if is_optimal => "OPTIMUM FOUND",
            _ => "SATISFIABLE",
        };
        if let Some(why) = &self.stopped {
            casefile_io::cli::note(&format!("stopped: {why}"));
        }
        if context.json {
            let models = self.models.to_string();
            context.write_json(&json!({ "result": result, "models": models, "exhausted": self.is_exhausted, "answers": answers }))?;
            return Ok(self.status());
        }
        writeln!(
            context,
            "{result}\n\nModels       : {}{}",
            self.models,
            if self.is_exhausted { "" } else { "+" }
        )?;
        let Some(last) = &self.last else { return Ok(self.status()) };
        let yes_or_unknown = |is_so| if is_so { "yes" } else { "unknown" };
        if task.listing != Listing::AnswerSets {
            let kind = if task.listing == Listing::Brave { "Brave" } else { "Cautious" };
            writeln!(
                context,
                "  {kind:11}: {}\nConsequences : {}",
                yes_or_unknown(self.is_exhausted),
                last.atoms.len()
            )?;
        }
        if optimises {
            writeln!(context, "  Optimum    : {}", yes_or_unknown(is_optimal))?;
            if task.costs == Costs::AllOptimal && task.listing == Listing::AnswerSets {
                writeln!(context, "  Optimal    : {}", self.optimal)?;
            }
            writeln!(context, "Optimization : {}", show_costs(last))?;
        }
        Ok(self.status())
    }
}
