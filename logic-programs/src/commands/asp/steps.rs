//! The steps of a trace, written as they are taken.

use std::io::{self, Write};

use sat_core::Unknown;
use serde::Serialize;
use serde::ser::SerializeMap;

use super::{Request, Summary};
use crate::asp::{GroundProgram, Trace, TraceStep, Transition};
use crate::commands::lists::Streamed;
use crate::{Error, Limits};

/// A trace that can be run. Running uses a [`Trace`] up, so each run grounds its small program anew.
pub(super) struct Tracing {
    request: Request,
    limits: Limits,
    ground_text: String,
}

#[derive(Serialize)]
struct Step {
    rule: String,
    state: Vec<String>,
    reason: String,
}

/// A trace under way. It ends when enough answers are found, and keeps the summary up to date.
struct Steps<'t> {
    tracing: &'t Tracing,
    /// `None` once it has been stopped.
    trace: Option<Trace>,
    summary: &'t mut Summary,
}

impl Iterator for Steps<'_> {
    type Item = TraceStep;

    fn next(&mut self) -> Option<TraceStep> {
        let trace = self.trace.as_mut()?;
        let wanted = self.tracing.request.models.unwrap_or(1);
        if wanted != 0 && self.summary.models == wanted {
            return None;
        }
        if let Err(why) = self.tracing.limits.interrupt.check() {
            self.summary.stopped = Some(why);
            self.summary.is_exhausted = false;
            self.trace = None;
            return None;
        }
        let step = trace.next();
        self.summary.is_exhausted = trace.is_exhausted();
        if step.as_ref().is_some_and(|step| step.transition == Transition::Answer) {
            self.summary.models += 1;
        }
        step
    }
}

impl Tracing {
    pub fn new(ground: &GroundProgram, request: &Request, limits: Limits) -> Tracing {
        Tracing { request: request.clone(), limits, ground_text: ground.to_string() }
    }

    fn steps<'t>(&'t self, summary: &'t mut Summary) -> Steps<'t> {
        *summary = Summary::default();
        let trace = self.request.program().and_then(|program| program.trace(&self.limits));
        summary.stopped = match &trace {
            Ok(_) => None,
            Err(Error::Stopped(why)) => Some(why.clone()),
            Err(other) => Some(Unknown::Failed(other.to_string())),
        };
        Steps { tracing: self, trace: trace.ok(), summary }
    }

    pub fn serialize_into<M: SerializeMap>(
        &self,
        summary: &mut Summary,
        map: &mut M,
    ) -> Result<(), M::Error> {
        let steps = self.steps(summary).map(|TraceStep { transition, state, reason }| Step {
            rule: transition.to_string(),
            state,
            reason,
        });
        map.serialize_entry("steps", &Streamed::new(steps))?;
        map.serialize_entry("models", &summary.models.to_string())?;
        if summary.stopped.is_some() {
            map.serialize_entry("exhausted", &false)?;
        }
        Ok(())
    }

    pub fn write_text(&self, summary: &mut Summary, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}\n~a: a is false. a*: a is a guess.", self.ground_text)?;
        let mut answers = 0u64;
        for (step, number) in self.steps(summary).zip(1u64..) {
            let state = step.state.join(" ");
            if step.transition == Transition::Answer {
                answers += 1;
                writeln!(out, "Answer: {answers}\n{state}")?;
                continue;
            }
            let mut line = format!("{number:>3}. {:15} {state}", step.transition);
            if !step.reason.is_empty() {
                line += &format!("   [{}]", step.reason);
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        summary.write_text(out)
    }
}
