//! The answers of a ground program, written as they are found.

use std::io::{self, Write};

use casefile_io::Engine;
use serde::Serialize;
use serde::ser::SerializeMap;

use super::{Request, Summary};
use crate::asp::{Costs, GroundProgram, Listing, Search, Task};
use crate::commands::lists::{Streamed, hold};

/// The next answer may be long in coming, so this many are flushed one by one. A flood of them is
/// written in blocks.
const ANSWERS_FLUSHED: u64 = 1_000;

/// A search that can be run.
pub(super) struct Solving {
    ground: GroundProgram,
    task: Task,
    /// `None` for all.
    wanted: Option<u64>,
    optimises: bool,
    quiet: bool,
    engine: Engine,
}

#[derive(Serialize)]
struct Answer<'p> {
    atoms: Vec<&'p str>,
    costs: Vec<i64>,
    /// From 1. Once the optimum is proved, the count starts again.
    #[serde(skip)]
    number: u64,
}

/// A search under way. It ends when enough answers are found, and keeps the summary up to date.
struct Answers<'p> {
    solving: &'p Solving,
    search: Search<'p>,
    summary: &'p mut Summary,
    /// How many were found after the optimum was proved.
    optimal: u64,
}

impl<'p> Iterator for Answers<'p> {
    type Item = Answer<'p>;

    fn next(&mut self) -> Option<Answer<'p>> {
        let Solving { task, wanted, optimises, .. } = *self.solving;
        let lists_optimal = optimises && task.costs == Costs::AllOptimal;
        let counted = if lists_optimal { self.optimal } else { self.summary.models };
        if wanted.is_some_and(|wanted| counted >= wanted) {
            return None;
        }
        let found = self.search.next().transpose().unwrap_or_else(|why| {
            self.summary.stopped = Some(why);
            None
        });
        if let Some(set) = &found {
            self.summary.models += 1;
            self.optimal += u64::from(set.is_optimal);
        }
        self.summary.is_exhausted = self.search.is_exhausted();
        self.summary.has_optimum = optimises && (self.summary.is_exhausted || self.optimal > 0);
        let set = found?;
        let number = if set.is_optimal { self.optimal } else { self.summary.models };
        Some(Answer { atoms: set.atoms, costs: set.costs, number })
    }
}

impl Solving {
    pub fn new(ground: GroundProgram, request: &Request, engine: &Engine) -> Solving {
        let Request { listing, costs, quiet, .. } = *request;
        let task = Task { listing, costs, seed: engine.seed().unwrap_or(0) };
        let optimises = ground.has_costs() && costs != Costs::Ignore;
        let wanted = match request.models {
            Some(0) => None,
            Some(count) => Some(count),
            // Only the last of these answers is the optimum, or the consequences.
            None if optimises || listing != Listing::AnswerSets => None,
            None => Some(1),
        };
        Solving { ground, task, wanted, optimises, quiet, engine: engine.clone() }
    }

    fn answers<'p>(&'p self, summary: &'p mut Summary) -> Answers<'p> {
        self.engine.progress("solving");
        *summary = Summary::default();
        let search = match self.engine.chosen_solver() {
            Some(solver) => self.ground.search_with(self.task, solver),
            None => self.ground.search(self.task),
        };
        Answers { solving: self, search, summary, optimal: 0 }
    }

    /// The summary comes first, unless the answers are too many to keep until it is known.
    pub fn serialize_into<M: SerializeMap>(
        &self,
        summary: &mut Summary,
        map: &mut M,
    ) -> Result<(), M::Error> {
        let mut answers = self.answers(summary);
        let listed = answers.by_ref().filter(|_| !self.quiet);
        let held = hold(listed, |answer| answer.atoms.len() + answer.costs.len());
        if held.is_whole {
            answers.summary.serialize_into(map)?;
            return map.serialize_entry("answers", &held.items);
        }
        let all = held.items.into_iter().chain(answers.by_ref());
        map.serialize_entry("answers", &Streamed::new(all))?;
        answers.summary.serialize_into(map)
    }

    pub fn write_text(&self, summary: &mut Summary, out: &mut dyn Write) -> io::Result<()> {
        let mut answers = self.answers(summary);
        let mut last = None;
        while let Some(answer) = answers.next() {
            if !self.quiet {
                self.write_answer(&answer, out)?;
                if answers.summary.models < ANSWERS_FLUSHED || self.optimises {
                    out.flush()?;
                }
            }
            last = Some(answer);
        }
        answers.summary.write_text(out)?;
        match last {
            Some(last) => self.write_details(&answers, &last, out),
            None => Ok(()),
        }
    }

    fn write_answer(&self, answer: &Answer, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Answer: {}\n{}", answer.number, answer.atoms.join(" "))?;
        if self.optimises {
            writeln!(out, "Optimization: {}", show_costs(answer))?;
        }
        Ok(())
    }

    /// The lines of the summary that are about consequences and costs.
    fn write_details(&self, ended: &Answers, last: &Answer, out: &mut dyn Write) -> io::Result<()> {
        let yes_or_unknown = |is_so| if is_so { "yes" } else { "unknown" };
        let Task { listing, costs, .. } = self.task;
        if listing != Listing::AnswerSets {
            let kind = if listing == Listing::Brave { "Brave" } else { "Cautious" };
            writeln!(out, "  {kind:11}: {}", yes_or_unknown(ended.summary.is_exhausted))?;
            writeln!(out, "Consequences : {}", last.atoms.len())?;
        }
        if self.optimises {
            writeln!(out, "  Optimum    : {}", yes_or_unknown(ended.summary.has_optimum))?;
            if costs == Costs::AllOptimal && listing == Listing::AnswerSets {
                writeln!(out, "  Optimal    : {}", ended.optimal)?;
            }
            writeln!(out, "Optimization : {}", show_costs(last))?;
        }
        Ok(())
    }
}

fn show_costs(answer: &Answer) -> String {
    Vec::from_iter(answer.costs.iter().map(i64::to_string)).join(" ")
}
