//! `logic chain`.

use std::io::Write;
use std::path::{Path, PathBuf};

use casefile_io::cli::{Failure, Source};
use casefile_io::count_of;
use logic_puzzles::Premise;
use sat_core::Formula;
use sat_core::horn::{Attempt, Rule, Rules};
use serde_json::json;

use super::graph::{Graph, Look};
use super::{Layout, formulas, one_standard_input, table};
use crate::context::{Context, read_formula};
use logic_puzzles::render::Format;

/// Deeper goals are indented no further.
const DEEPEST_INDENT: usize = 20;

#[derive(clap::Args)]
pub struct Chain {
    /// Facts and rules such as `p & q -> r`, one on each line; `-` for standard input
    kb: PathBuf,
    /// The atom to derive
    atom: String,
    /// Work back from the atom, not forward from the facts
    #[arg(long)]
    backward: bool,
    /// Show at most this many steps; the search still runs to its end
    #[arg(long, default_value_t = 1000, value_name = "N")]
    steps: usize,
    /// How to write the working; `dot` draws what was derived from what
    #[arg(long, value_enum, default_value_t)]
    format: Layout,
}

impl Chain {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        one_standard_input(&[&self.kb, Path::new(&self.atom)])?;
        let (premises, rules) = read_rules(&self.kb)?;
        let goal = read_formula(&self.atom)?;
        if goal.as_atom().is_none() && goal != Formula::constant(false) {
            return Err(Failure::input(
                "chaining derives one atom; for any other goal use `logic prove`",
            ));
        }
        let format = if context.json { Format::Text } else { self.format.format() };
        let line = |rule: &Rule| premises[rule.premise].line;
        let cite = |rule: &Rule| match rule.body[..] {
            [] => format!("a fact (line {})", line(rule)),
            _ => format!("{} (line {})", format.formula(&rule.formula()), line(rule)),
        };
        let (mut rows, mut taken) = (Vec::new(), 0usize);
        let mut record = |depth: usize, atom: &Formula, working: &dyn Fn() -> String| {
            taken += 1;
            if taken <= self.steps {
                rows.push((depth, atom.clone(), working()));
            }
        };
        let _ = context.progress("chaining");
        let chain = if self.backward {
            rules.backward(&goal, &context.interrupt, |depth, atom, attempt| {
                record(depth, atom, &|| describe(attempt, cite));
            })?
        } else {
            let chain = rules.forward(&goal);
            chain.fired.iter().for_each(|rule| record(0, &rule.head, &|| cite(rule)));
            chain
        };
        let left_out = taken - rows.len();
        let contradictory = chain.fired.last().is_some_and(|rule| rule.head.as_atom().is_none());
        if context.json {
            let names =
                |atoms: &[Formula]| atoms.iter().map(Formula::to_string).collect::<Vec<_>>();
            let derived = chain.fired.iter().map(|rule| {
                json!({"atom": rule.head.to_string(), "from": names(&rule.body), "line": line(rule)})
            });
            let steps = rows.iter().map(
                |(depth, atom, text)| json!({"depth": depth, "atom": atom.to_string(), "text": text}),
            );
            return context.write_json(&json!({
                "entailed": chain.proved, "contradictory": contradictory,
                "derived": derived.collect::<Vec<_>>(), "steps": steps.collect::<Vec<_>>(),
                "steps_left_out": left_out,
            }));
        }
        let shown = format.formula(&goal);
        let verdict = match (chain.proved, contradictory, self.backward) {
            (true, true, _) => {
                format!("Yes: {shown} follows, since the premises contradict each other.")
            }
            (true, false, _) => format!("Yes: {shown} follows."),
            (false, _, true) => {
                format!("No: {shown} does not follow; every way to derive it fails.")
            }
            (false, _, false) => {
                format!("No: {shown} does not follow; no rule gives anything new.")
            }
        };
        if self.format == Layout::Dot {
            return Ok(graph(&chain.fired, &goal, line).write(context, &verdict)?);
        }
        let indent = if format == Format::Latex { "\\quad " } else { ". " };
        let row = |((depth, atom, working), number): ((usize, Formula, String), usize)| {
            let atom = indent.repeat(depth.min(DEEPEST_INDENT)) + &format.formula(&atom);
            vec![number.to_string(), atom, working]
        };
        let headings =
            if self.backward { ["step", "goal", "working"] } else { ["step", "derived", "by"] };
        table(context, format, &headings, &rows.into_iter().zip(1..).map(row).collect::<Vec<_>>())?;
        if left_out > 0 {
            writeln!(
                context,
                "Not shown: {}. Raise --steps for more.",
                count_of(left_out, "step")
            )?;
        }
        Ok(writeln!(context, "{verdict}")?)
    }
}

fn read_rules(path: &Path) -> Result<(Vec<Premise>, Rules), Failure> {
    let source = Source::read(path)?;
    let premises = logic_puzzles::read_premises(&source.text)
        .map_err(|error| source.error(error.span, error.message))?;
    let rules = Rules::new(&formulas(&premises)).map_err(|error| {
        let before = source.text.split_inclusive('\n').take(premises[error.premise].line - 1);
        let start: usize = before.map(str::len).sum();
        let length = source.text[start..].lines().next().map_or(0, str::len);
        source.error(start..start + length, format!("{error}; `logic prove` takes any formula"))
    })?;
    Ok((premises, rules))
}

fn describe(attempt: Attempt, cite: impl Fn(&Rule) -> String) -> String {
    match attempt {
        Attempt::Try(rule) => return format!("try {}", cite(rule)),
        Attempt::Proved(rule) => return format!("holds by {}", cite(rule)),
        Attempt::Known => "holds, as shown above",
        Attempt::Loop => "a loop: it is a goal already",
        Attempt::FailedBefore => "fails, as shown above",
        Attempt::NoRule => "fails: no fact or rule gives it",
        Attempt::Failed => "fails: no rule is left to try",
        Attempt::Again => "start again: a goal that looped has since been proved",
        other => return format!("{other:?}"),
    }
    .to_owned()
}

fn graph(fired: &[&Rule], goal: &Formula, line: impl Fn(&Rule) -> usize) -> Graph {
    let mut graph = Graph::default();
    for rule in fired {
        let look = match rule.body[..] {
            _ if rule.head == *goal => Look::Result,
            [] => Look::Start,
            _ => Look::Derived,
        };
        graph.node(&rule.head, &format!("{}\nline {}", rule.head, line(rule)), look);
        rule.body.iter().for_each(|atom| graph.edge(atom, &rule.head, ""));
    }
    graph
}
