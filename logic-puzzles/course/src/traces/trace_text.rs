//! The steps of a SAT algorithm, as tables and as drawings.

use std::collections::HashSet;
use std::io::{self, Write};

use casefile_io::Format;
use sat_core::solvers::learning::Assignment;
use sat_core::{Cnf, Lit};

use super::steps::Action;
use super::trace::{Algorithm, Trace};
use crate::output::graph::{Graph, Look};
use crate::output::words::{
    NO_VERDICT, not_listed, stream_table, values, write_definitions, write_table,
};
use crate::output::{Draw, Render};

/// The node of the search tree that stands before the first step.
const ROOT: usize = 0;

impl Render for Trace {
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        write_definitions(out, format, self.definitions())?;
        write_clauses(self, format, out)?;
        let left_out = if self.listing.is_empty() {
            self.listing.past_limit()
        } else {
            write_steps(self, format, out)?
        };
        writeln!(out, "{}", verdict(self, format, left_out))
    }
}

fn show(trace: &Trace, format: Format, clause: &[Lit]) -> String {
    format.formula(&trace.formula(clause))
}

fn verdict(trace: &Trace, format: Format, left_out: usize) -> String {
    let answer = match trace.values() {
        Some(model) => format!("Satisfiable: {}.", values(format, &model)),
        None if trace.answer.is_unsat() => "Unsatisfiable.".to_owned(),
        None => NO_VERDICT.to_owned(),
    };
    not_listed(left_out, trace.listing.past_limit()) + &answer
}

fn write_clauses(trace: &Trace, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let cnf = &trace.run.cnf;
    let shown = cnf.clauses().zip(1usize..).take(trace.clauses_shown);
    let mut rows: Vec<Vec<String>> =
        shown.map(|(lits, number)| vec![number.to_string(), show(trace, format, lits)]).collect();
    if rows.len() < cnf.len() {
        rows.push(vec!["...".to_owned(), format!("{} more", cnf.len() - rows.len())]);
    }
    write_table(out, format, &["clause", "literals"], &rows)
}

/// Returns how many are left out.
fn write_steps(trace: &Trace, format: Format, out: &mut dyn Write) -> io::Result<usize> {
    let has_levels = !trace.run.algorithm.is_local();
    let headings: &[&str] = if has_levels {
        &["step", "level", "action", "what", "why"]
    } else {
        &["step", "action", "what", "why"]
    };
    let show = |clause: &[Lit]| show(trace, format, clause);
    stream_table(out, format, headings, |visit| {
        trace.visit_steps(|number, step| {
            let mut cells = vec![number.to_string()];
            if has_levels {
                cells.push(step.level.to_string());
            }
            cells.push(step.name().to_owned());
            cells.push(step.subject().map(show).unwrap_or_default());
            cells.push(step.why(show));
            visit(&cells)
        })
    })
}

/// Draws DPLL's search tree, or CDCL's implication graphs. Local search gets only a caption.
impl Draw for Trace {
    fn draw(&self, out: &mut dyn Write) -> io::Result<()> {
        let past_limit = self.listing.past_limit();
        let mut graph = Graph::open(out, &verdict(self, Format::Text, past_limit))?;
        let left_out = match self.run.algorithm {
            Algorithm::Dpll => draw_search_tree(self, &mut graph)?,
            Algorithm::Cdcl => draw_conflicts(self, &mut graph)?,
            Algorithm::Walksat | Algorithm::Novelty => past_limit,
        };
        if left_out > past_limit {
            graph.caption(&verdict(self, Format::Text, left_out))?;
        }
        graph.close()
    }
}

/// Returns how many steps are left out.
fn draw_search_tree(trace: &Trace, graph: &mut Graph) -> io::Result<usize> {
    graph.node(ROOT, "start", Look::Start)?;
    // The node under which the next one hangs, and that under which each open guess does.
    let mut parent = ROOT;
    let mut guesses = Vec::new();
    trace.visit_steps(|node, step| {
        let Some(subject) = step.subject() else { return Ok(()) };
        let look = match step.action {
            Action::Decide(_) => {
                guesses.push(parent);
                Look::Start
            }
            Action::Backtrack(_) => {
                parent = guesses.pop().unwrap_or(ROOT);
                Look::Start
            }
            Action::FalseClause(_) => Look::Result,
            _ => Look::Derived,
        };
        graph.node(
            node,
            &format!("{} {}", step.name(), show(trace, Format::Text, subject)),
            look,
        )?;
        graph.edge(parent, node, "")?;
        parent = node;
        Ok(())
    })
}

/// Returns how many steps are left out.
fn draw_conflicts(trace: &Trace, graph: &mut Graph) -> io::Result<usize> {
    trace.visit_steps(|number, step| match step.action {
        Action::Conflict { clause, clauses, trail } => {
            let frame = Implications { graph, step: number, clauses, causes: HashSet::new() };
            frame.draw(trace, clause, trail)
        }
        _ => Ok(()),
    })
}

/// The implication graph of one conflict, drawn backward from it. The node `None` is the conflict.
struct Implications<'a, 'out> {
    graph: &'a mut Graph<'out>,
    step: usize,
    clauses: &'a Cnf,
    /// The literals from which an arrow has been drawn.
    causes: HashSet<Lit>,
}

impl Implications<'_, '_> {
    fn draw(mut self, trace: &Trace, false_clause: usize, trail: &[Assignment]) -> io::Result<()> {
        self.graph.open_frame(&format!("the conflict at step {}", self.step))?;
        self.graph.node(self.id(None), "conflict", Look::Result)?;
        self.draw_arrows(false_clause, None)?;
        for &Assignment { lit, level, reason, .. } in trail.iter().rev() {
            if !self.causes.contains(&lit) {
                continue;
            }
            let label = format!("{} @ {level}", show(trace, Format::Text, &[lit]));
            let look = if reason.is_some() { Look::Derived } else { Look::Start };
            self.graph.node(self.id(Some(lit)), &label, look)?;
            if let Some(clause) = reason {
                self.draw_arrows(clause, Some(lit))?;
            }
        }
        self.graph.close()
    }

    /// Draws an arrow to `forced` from each assignment that made another literal of `clause` false.
    fn draw_arrows(&mut self, clause: usize, forced: Option<Lit>) -> io::Result<()> {
        for &lit in self.clauses[clause].iter().filter(|&&lit| Some(lit) != forced) {
            self.causes.insert(!lit);
            self.graph.edge(self.id(Some(!lit)), self.id(forced), &(clause + 1).to_string())?;
        }
        Ok(())
    }

    fn id(&self, node: Option<Lit>) -> String {
        format!("{}_{}", self.step, node.map_or(0, Lit::to_dimacs))
    }
}
