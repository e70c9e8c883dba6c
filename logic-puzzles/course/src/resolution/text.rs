//! Resolution proofs, and the verdict on a written one.

use std::io::{self, Write};

use casefile_io::{Format, count_of};
use sat_core::Lit;
use sat_core::resolution::{Origin, Outcome, Reason, Step};

use super::Review;
use super::check_proof::ProofCheck;
use super::prove::ProofSearch;
use crate::output::graph::{Graph, Look};
use crate::output::words::{values, write_definitions, write_table};
use crate::output::{Draw, Render};

impl Render for ProofSearch {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match &self.outcome {
            Outcome::Countermodel(_) => {}
            // The verdict is a comment, so that `check-proof` reads the whole.
            Outcome::Proved(steps) if format == Format::Text => {
                write!(out, "{}# ", format.text(&self.written(steps)))?;
            }
            Outcome::Proved(steps) => {
                write_definitions(out, format, self.problem.definitions())?;
                let row = |(step, number): (&Step, usize)| {
                    let clause = clause(self, format, &step.clause);
                    vec![number.to_string(), clause, reason(self, format, step)]
                };
                let rows: Vec<Vec<String>> = steps.iter().zip(1..).map(row).collect();
                write_table(out, format, &["step", "clause", "reason"], &rows)?;
            }
        }
        writeln!(out, "{}", verdict(self, format))
    }
}

impl Draw for ProofSearch {
    fn draw(&self, out: &mut dyn Write) -> io::Result<()> {
        let format = Format::Text;
        let mut graph = Graph::open(out, &verdict(self, format))?;
        let Outcome::Proved(steps) = &self.outcome else { return graph.close() };
        for (definition, number) in self.problem.definitions().iter().zip(1..) {
            let label = format!("definition {number}\n{}", format.formula(definition));
            graph.node(format!("d{number}"), &label, Look::Start)?;
        }
        for (step, number) in steps.iter().zip(1..) {
            let look = match step.reason {
                _ if step.clause.is_empty() => Look::Result,
                Reason::Given(_) => Look::Start,
                Reason::Resolved(..) => Look::Derived,
            };
            let clause = clause(self, format, &step.clause);
            let label = format!("{number}. {clause}\n{}", reason(self, format, step));
            graph.node(number, &label, look)?;
            if let Reason::Resolved(parents, _) = step.reason {
                for parent in parents {
                    graph.edge(parent + 1, number, "")?;
                }
            }
        }
        graph.close()
    }
}

fn clause(search: &ProofSearch, format: Format, lits: &[Lit]) -> String {
    format.formula(&search.problem.formula(lits))
}

fn reason(search: &ProofSearch, format: Format, step: &Step) -> String {
    match step.reason {
        Reason::Given(position) => search.cite(search.problem.origin(position)),
        Reason::Resolved([left, right], on) => {
            let on = clause(search, format, &[on.positive()]);
            format!("from {}, {} on {on}", left + 1, right + 1)
        }
    }
}

fn verdict(search: &ProofSearch, format: Format) -> String {
    let goal = format.formula(&search.goal);
    let denies_goal = |step: &Step| match step.reason {
        Reason::Given(position) => search.problem.origin(position) == Origin::NegatedGoal,
        Reason::Resolved(..) => false,
    };
    match &search.outcome {
        Outcome::Proved(steps) if steps.iter().any(denies_goal) => {
            format!("Proved: {goal} follows, since denying it leads to the empty clause.")
        }
        Outcome::Proved(_) => {
            format!("Proved: {goal} follows, since the premises contradict each other.")
        }
        Outcome::Countermodel(model) => format!(
            "Not proved: {goal} does not follow.\n\
             The premises are true and the goal is false with {}.",
            values(format, &search.values(model))
        ),
    }
}

impl Render for ProofCheck {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match &self.0 {
            Review::Correct(steps) => {
                let steps = count_of(*steps, "step");
                writeln!(out, "Correct: the proof reaches the empty clause, in {steps}.")
            }
            Review::Wrong { fault, .. } => {
                writeln!(
                    out,
                    "Not correct. Line {}, {}.",
                    fault.line.unwrap_or(1),
                    format.text(&fault.message())
                )
            }
        }
    }
}
