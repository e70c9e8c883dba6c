//! The commands for rules with variables: `asp`, `gdl` and `example`.

pub mod asp;
pub mod gdl;
mod play;
mod state_machine;

use std::io::Write;

use casefile_io::cli::{Failure, Source};
use logic_programs::{Diagnostic, EXAMPLES, Error, Limits};
use serde_json::json;

use crate::context::Context;

#[derive(clap::Args)]
struct Grounding {
    /// Stop grounding at this many rules and facts
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().ground_rules)]
    max_rules: usize,
}

impl Grounding {
    fn limits(&self, context: &Context) -> Limits {
        let mut limits = Limits::default();
        (limits.ground_rules, limits.interrupt) = (self.max_rules, context.interrupt.clone());
        limits
    }
}

fn failure(error: Error, sources: &[Source]) -> Failure {
    match error {
        Error::Text(fault) => sources[fault.text].error(fault.span, fault.message),
        Error::Grounding(fault) => sources[fault.text].stopped(fault.span, fault.message),
        Error::Limit(_) | Error::Stopped(_) => Failure::stopped(error),
        _ => Failure::input(error),
    }
}

fn warn(warnings: &[Diagnostic], sources: &[Source]) {
    warnings
        .iter()
        .for_each(|warning| sources[warning.text].warn(warning.span.clone(), &warning.message));
}

/// Joint moves in a row, as `a, b` for one role and `(a, x) (b, y)` for several.
fn show_play(play: &[Vec<&str>]) -> String {
    match play.first().map(Vec::len) {
        None => "no moves".to_owned(),
        Some(1) => play.concat().join(", "),
        Some(_) => {
            Vec::from_iter(play.iter().map(|joint| format!("({})", joint.join(", ")))).join(" ")
        }
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  logic example queens | logic asp - -c n=6")]
pub struct ExampleArguments {
    /// Which one [default: list them]
    name: Option<String>,
}

impl ExampleArguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let Some(name) = self.name else {
            if context.json {
                let all =
                    EXAMPLES.iter().map(|it| json!({ "name": it.name, "summary": it.summary }));
                return context.write_json(&json!({ "examples": Vec::from_iter(all) }));
            }
            return Ok(EXAMPLES
                .iter()
                .try_for_each(|it| writeln!(context, "{:16} {}", it.name, it.summary))?);
        };
        let stem = |name: &str| name.split('.').next().unwrap_or_default().to_lowercase();
        let example =
            EXAMPLES.iter().find(|example| stem(example.name) == stem(&name)).ok_or_else(|| {
                let names =
                    casefile_io::list(EXAMPLES.iter().map(|example| stem(example.name)), "and");
                Failure::input(format!("there is no example `{name}`; there are {names}"))
            })?;
        if context.json {
            return context.write_json(&json!({ "name": example.name, "text": example.text }));
        }
        Ok(context.write_all(example.text.as_bytes())?)
    }
}
