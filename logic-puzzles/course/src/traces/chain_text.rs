//! Forward and backward chaining.

use std::io::{self, Write};

use casefile_io::Format;
use sat_core::Formula;

use super::chain::Derivation;
use crate::output::graph::{Graph, Look};
use crate::output::words::{NO_VERDICT, not_listed, stream_table};
use crate::output::{Draw, Render};

/// Deeper goals are indented no further.
const DEEPEST_INDENT: usize = 20;

impl Render for Derivation {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let past_limit = self.listing.past_limit();
        let left_out =
            if self.listing.is_empty() { past_limit } else { write_steps(self, format, out)? };
        writeln!(out, "{}{}", not_listed(left_out, past_limit), verdict(self, format))
    }
}

/// Returns how many are left out.
fn write_steps(derivation: &Derivation, format: Format, out: &mut dyn Write) -> io::Result<usize> {
    let headings =
        if derivation.backward { ["step", "goal", "working"] } else { ["step", "derived", "by"] };
    let indent = if format == Format::Latex { "\\quad " } else { ". " };
    let show = |formula: &Formula| format.formula(formula);
    stream_table(out, format, &headings, |visit| {
        derivation.visit_steps(show, |step| {
            let atom = indent.repeat(step.depth.min(DEEPEST_INDENT)) + &show(step.atom);
            visit(&[step.number.to_string(), atom, step.working])
        })
    })
}

/// Draws what was derived from what.
impl Draw for Derivation {
    fn draw(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut graph = Graph::open(out, &verdict(self, Format::Text))?;
        for rule in &self.fired {
            let look = match rule.body[..] {
                _ if rule.head == self.goal => Look::Result,
                [] => Look::Start,
                _ => Look::Derived,
            };
            graph.node(&rule.head, &format!("{}\nline {}", rule.head, self.line(rule)), look)?;
            for atom in &rule.body {
                graph.edge(atom, &rule.head, "")?;
            }
        }
        graph.close()
    }
}

fn verdict(derivation: &Derivation, format: Format) -> String {
    let goal = format.formula(&derivation.goal);
    match derivation.entailed {
        Some(true) if derivation.is_contradictory() => {
            format!("Yes: {goal} follows, since the premises contradict each other.")
        }
        Some(true) => format!("Yes: {goal} follows."),
        Some(false) if derivation.backward => {
            format!("No: {goal} does not follow; every way to derive it fails.")
        }
        Some(false) => format!("No: {goal} does not follow; no rule gives anything new."),
        None => NO_VERDICT.to_owned(),
    }
}
