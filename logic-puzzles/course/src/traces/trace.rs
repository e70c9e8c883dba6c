//! `trace`.

use std::cell::Cell;

use casefile_io::{Advice, CommandError, Engine};
use sat_core::resolution::Problem;
use sat_core::solvers::LocalSearch;
use sat_core::{Answer, ClauseSink, Cnf, Formula, Interrupt, Lit, Unknown, Var};
use serde::ser::{SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

use super::search;
use super::steps::Step;
use crate::input::reader;
use crate::input::requests::{Subject, formulas};
use crate::output::json::{self, List, Text};
use crate::output::listing::Listing;
use crate::output::reply::Reply;
use crate::semantics::wording::plain;

/// The solvers that can be traced are written to be read, and look at every variable to guess one.
const MAX_VARS: usize = 100_000;

/// An algorithm that can be traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Algorithm {
    /// Backtracking, with unit propagation and pure literals.
    #[cfg_attr(feature = "clap", value(help = None))]
    Dpll,
    /// Clause learning.
    #[cfg_attr(feature = "clap", value(help = None))]
    Cdcl,
    /// Local search by WalkSAT's rule.
    #[cfg_attr(feature = "clap", value(help = None))]
    Walksat,
    /// Local search by Novelty's rule.
    #[cfg_attr(feature = "clap", value(help = None))]
    Novelty,
}

impl Algorithm {
    /// An error unless its trace can be drawn as a graph.
    pub fn require_graph(self) -> Result<(), CommandError> {
        if self.is_local() {
            return Err(CommandError::request("local search has no graph to draw")
                .advise("trace dpll or cdcl"));
        }
        Ok(())
    }

    pub(crate) fn is_local(self) -> bool {
        matches!(self, Algorithm::Walksat | Algorithm::Novelty)
    }
}

/// A request for [`trace`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TraceRequest {
    algorithm: Algorithm,
    input: Input,
    steps: usize,
    flips: u64,
}

#[derive(Clone, Debug)]
enum Input {
    Written(Subject),
    Numbered(Cnf),
}

impl TraceRequest {
    /// How many steps and clauses are shown unless another number is asked for.
    pub const USUAL_STEPS: usize = 200;
    /// When local search gives up unless told otherwise.
    pub const USUAL_FLIPS: u64 = 100_000;

    /// Satisfies a formula or a knowledge base.
    pub fn new(algorithm: Algorithm, subject: Subject) -> TraceRequest {
        TraceRequest::of(algorithm, Input::Written(subject))
    }

    /// Satisfies clauses, whose variables are shown as x1, x2, …
    pub fn of_clauses(algorithm: Algorithm, cnf: Cnf) -> TraceRequest {
        TraceRequest::of(algorithm, Input::Numbered(cnf))
    }

    fn of(algorithm: Algorithm, input: Input) -> TraceRequest {
        TraceRequest { algorithm, input, steps: Self::USUAL_STEPS, flips: Self::USUAL_FLIPS }
    }

    /// Shows at most this many steps and clauses. The search still runs to its end.
    #[must_use]
    pub fn with_steps(self, steps: usize) -> TraceRequest {
        TraceRequest { steps, ..self }
    }

    /// Lets local search give up after this many flips.
    #[must_use]
    pub fn with_flips(self, flips: u64) -> TraceRequest {
        TraceRequest { flips, ..self }
    }
}

/// All that is needed to run a search again with the same steps.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub algorithm: Algorithm,
    pub cnf: Cnf,
    seed: u64,
    flips: u64,
}

impl Run {
    fn solve(&self, interrupt: &Interrupt, visit: impl FnMut(Step)) -> Answer {
        let local = match self.algorithm {
            Algorithm::Dpll => return search::dpll(&self.cnf, interrupt, visit),
            Algorithm::Cdcl => return search::cdcl(&self.cnf, interrupt, visit),
            Algorithm::Walksat => LocalSearch::walksat(self.seed),
            Algorithm::Novelty => LocalSearch::novelty(self.seed),
        };
        search::local_search(local.max_flips(self.flips), &self.cnf, interrupt, visit)
    }
}

/// The steps that a SAT algorithm took, and its answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    pub(crate) run: Run,
    /// It names the atoms. `None` for numbered variables.
    problem: Option<Problem>,
    pub(crate) answer: Answer,
    pub(crate) clauses_shown: usize,
    pub(crate) listing: Listing,
}

/// Shows each step that a SAT algorithm takes. If it is stopped, the reply has no verdict.
pub fn trace(request: &TraceRequest, engine: &Engine) -> Result<Reply<Trace>, CommandError> {
    let (cnf, problem) = match &request.input {
        Input::Numbered(cnf) => (cnf.clone(), None),
        Input::Written(subject) => {
            let problem = read_problem(subject, engine)?;
            (problem.clauses().clone(), Some(problem))
        }
    };
    if cnf.var_count() > MAX_VARS {
        return Err(CommandError::request(format!("a trace takes at most {MAX_VARS} variables"))
            .advise(Advice::command("dimacs", "solves more")));
    }
    let seed = engine.seed().unwrap_or(0);
    let run = Run { algorithm: request.algorithm, cnf, seed, flips: request.flips };
    let mut taken: usize = 0;
    let answer = run.solve(engine.interrupt(), |_| taken = taken.saturating_add(1));
    let listing = Listing::new(taken, request.steps, engine.interrupt());
    let stop = listing.stop.clone();
    let notes = listing.notes();
    match &answer {
        Answer::Unknown(why @ Unknown::Incomplete) => {
            stop.record(
                CommandError::limit(why)
                    .advise(Advice::Raise("flips"))
                    .advise("or trace dpll or cdcl"),
            );
        }
        Answer::Unknown(why) => stop.record(why.clone()),
        Answer::Sat(_) | Answer::Unsat(_) => {}
    }
    let trace = Trace { run, problem, answer, clauses_shown: request.steps, listing };
    Ok(Reply::new(trace, Vec::new()).with_notes(notes).with_stop(stop))
}

fn read_problem(subject: &Subject, engine: &Engine) -> Result<Problem, CommandError> {
    let (premises, _) = reader::Input::new(engine, subject.source())
        .read(|reader| reader.numbered_subject(subject))?
        .only()?;
    // Denying this goal adds no clause.
    Problem::new(&formulas(&premises), &Formula::constant(false)).map_err(CommandError::request)
}

impl Trace {
    fn name(&self, var: Var) -> String {
        let name = self.problem.as_ref().and_then(|problem| problem.atoms().name(var));
        name.map_or_else(|| format!("x{var}"), str::to_owned)
    }

    /// The clauses that the search started from.
    pub fn clauses(&self) -> &Cnf {
        &self.run.cnf
    }

    /// How many steps are past those asked for.
    pub fn steps_past_limit(&self) -> usize {
        self.listing.past_limit()
    }

    /// `clause` with the names of its atoms.
    pub fn formula(&self, clause: &[Lit]) -> Formula {
        Formula::any(clause.iter().map(|lit| {
            let atom = Formula::atom(self.name(lit.var()));
            if lit.is_positive() { atom } else { !atom }
        }))
    }

    pub(crate) fn definitions(&self) -> &[Formula] {
        self.problem.as_ref().map_or(&[], Problem::definitions)
    }

    /// The values of the user's own atoms, if a model was found.
    pub fn values(&self) -> Option<Vec<(String, bool)>> {
        let Answer::Sat(model) = &self.answer else { return None };
        let own = self.problem.as_ref().map_or(self.run.cnf.var_count(), Problem::own_atom_count);
        Some(Var::first(own).map(|var| (self.name(var), model.value(var))).collect())
    }

    /// Visits the steps to be shown, with their numbers. Returns how many are left out.
    pub fn visit_steps<E>(
        &self,
        mut visit: impl FnMut(usize, &Step) -> Result<(), E>,
    ) -> Result<usize, E> {
        self.listing.replay(|halt, replay| {
            // The first run gave the answer; this one only repeats its steps.
            let _ = self.run.solve(halt, |step| replay.offer(|number| visit(number, &step)));
        })
    }

    fn literals(&self, lits: &[Lit]) -> Vec<Text<Formula>> {
        lits.iter().map(|&lit| Text(self.formula(&[lit]))).collect()
    }
}

#[derive(Serialize)]
struct StepRecord {
    level: usize,
    action: &'static str,
    literals: Vec<Text<Formula>>,
    why: String,
}

/// Serialises as the steps, and learns on the way how many are left out.
struct StepRecords<'a> {
    trace: &'a Trace,
    left_out: Cell<usize>,
}

impl Serialize for StepRecords<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let left_out = self.trace.visit_steps(|_, step| {
            list.serialize_element(&StepRecord {
                level: step.level,
                action: step.name(),
                literals: self.trace.literals(step.subject().unwrap_or_default()),
                why: step.why(|lits| plain(&self.trace.formula(lits))),
            })
        })?;
        self.left_out.set(left_out);
        list.end()
    }
}

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let satisfiable = match self.answer {
            Answer::Sat(_) => Some(true),
            Answer::Unsat(_) => Some(false),
            Answer::Unknown(_) => None,
        };
        let clauses = || self.run.cnf.clauses().map(|lits| self.literals(lits));
        let steps = StepRecords { trace: self, left_out: Cell::new(0) };
        let mut fields = serializer.serialize_struct("Trace", 6)?;
        fields.serialize_field("satisfiable", &satisfiable)?;
        fields.serialize_field("model", &self.values().as_deref().map(json::object))?;
        fields.serialize_field("clauses", &List(clauses))?;
        fields.serialize_field("definitions", &List(|| self.definitions().iter().map(Text)))?;
        fields.serialize_field("steps", &steps)?;
        fields.serialize_field("steps_left_out", &steps.left_out.get())?;
        if self.listing.stop.is_interrupt() {
            fields.serialize_field("complete", &false)?;
        }
        fields.end()
    }
}
