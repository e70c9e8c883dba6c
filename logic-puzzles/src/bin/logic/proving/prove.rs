//! `logic prove` and `logic check-proof`.

use std::io::Write;
use std::path::{Path, PathBuf};

use casefile_io::cli::{Failure, Source};
use casefile_io::{count_of, printable};
use logic_puzzles::Premise;
use logic_puzzles::proofs::{self, Review};
use sat_core::resolution::{Origin, Outcome, Problem, Reason, Step};
use sat_core::{Formula, Model, Unknown};
use serde_json::{Value, json};

use super::graph::{Graph, Look};
use super::{
    Layout, assignment, assignment_json, definitions, formulas, one_standard_input, table,
};
use crate::context::{Context, read_formula, read_premises};
use logic_puzzles::render::Format;

#[derive(clap::Args)]
pub struct Prove {
    /// The premises, a formula on each line; `-` for standard input
    kb: PathBuf,
    /// The goal
    formula: String,
    /// How to write the proof
    #[arg(long, value_enum, default_value_t)]
    format: Layout,
}

impl Prove {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        one_standard_input(&[&self.kb, Path::new(&self.formula)])?;
        let (premises, goal) = (read_premises(&self.kb)?, read_formula(&self.formula)?);
        let _ = context.progress("looking for a proof");
        let problem = Problem::new(&formulas(&premises), &goal).map_err(Failure::input)?;
        let outcome = problem.prove(&mut context.solver(), &context.interrupt).map_err(|why| match why {
            Unknown::SearchLimit => Failure::stopped(
                "no proof was found within the limit of its size; `logic entails` answers without one",
            ),
            _ => why.into(),
        })?;
        let question = Question { premises, goal, problem, layout: self.format };
        match outcome {
            Outcome::Proved(steps) => question.write_proof(context, &steps),
            Outcome::Countermodel(model) => question.write_countermodel(context, &model),
        }
    }
}

struct Question {
    premises: Vec<Premise>,
    goal: Formula,
    problem: Problem,
    layout: Layout,
}

impl Question {
    fn write_countermodel(&self, context: &mut Context, model: &Model) -> Result<(), Failure> {
        let atoms = self.problem.atoms();
        let value = |name: &str| atoms.var(name).is_some_and(|var| model.value(var));
        if self.goal.eval(value) || !self.premises.iter().all(|p| p.formula.eval(value)) {
            return Err(Failure::stopped("internal error: the countermodel is not one"));
        }
        let own = atoms.iter().take(self.problem.own_atom_count());
        let values: Vec<_> = own.map(|(name, _)| (name.to_owned(), value(name))).collect();
        if context.json {
            let countermodel = assignment_json(&values);
            return context
                .write_json(&json!({"proved": false, "steps": [], "countermodel": countermodel}));
        }
        let format = self.layout.format();
        let verdict = format!(
            "Not proved: {} does not follow.\nThe premises are true and the goal is false with {}.",
            format.formula(&self.goal),
            assignment(format, &values)
        );
        match self.layout {
            Layout::Dot => Ok(Graph::default().write(context, &verdict)?),
            _ => Ok(writeln!(context, "{verdict}")?),
        }
    }

    fn write_proof(&self, context: &mut Context, steps: &[Step]) -> Result<(), Failure> {
        let text = proofs::write_steps(&self.problem, steps, |at| self.cite(Origin::Premise(at)));
        proofs::check(&formulas(&self.premises), &self.goal, &text).map_err(|fault| {
            Failure::stopped(format!("internal error: the proof found fails its check: {fault}"))
        })?;
        if context.json {
            let steps: Vec<Value> = steps.iter().map(|step| self.step_json(step)).collect();
            let definitions: Vec<_> =
                self.problem.definitions().iter().map(Formula::to_string).collect();
            return context.write_json(
                &json!({"proved": true, "steps": steps, "definitions": definitions, "countermodel": null}),
            );
        }
        let format = self.layout.format();
        let uses_goal = steps.iter().any(|step| {
            matches!(step.reason, Reason::Given(at) if self.problem.origin(at) == Origin::NegatedGoal)
        });
        let why = match uses_goal {
            true => "denying it leads to the empty clause",
            false => "the premises contradict each other",
        };
        let verdict = format!("Proved: {} follows, since {why}.", format.formula(&self.goal));
        match self.layout {
            Layout::Text => writeln!(context, "{}# {verdict}", printable(&text))?,
            Layout::Dot => self.graph(steps).write(context, &verdict)?,
            Layout::Markdown | Layout::Latex => {
                definitions(context, format, self.problem.definitions())?;
                let rows: Vec<_> =
                    steps.iter().zip(1..).map(|(step, n)| self.row(step, n)).collect();
                table(context, format, &["step", "clause", "reason"], &rows)?;
                writeln!(context, "{verdict}")?;
            }
        }
        Ok(())
    }

    fn cite(&self, origin: Origin) -> String {
        match origin {
            Origin::Premise(at) => format!("premise, line {}", self.premises[at].line),
            Origin::NegatedGoal => "negated goal".to_owned(),
            Origin::Definition(at) => format!("definition {}", at + 1),
        }
    }

    fn step_json(&self, step: &Step) -> Value {
        let name = |lit| self.problem.formula(&[lit]).to_string();
        let clause: Vec<String> = step.clause.iter().copied().map(name).collect();
        let given = |source: &str| json!({"clause": clause, "from": [], "source": source});
        match step.reason {
            Reason::Resolved(parents, on) => {
                json!({"clause": clause, "from": parents.map(|at| at + 1), "on": name(on.positive())})
            }
            Reason::Given(position) => match self.problem.origin(position) {
                Origin::NegatedGoal => given("negated goal"),
                Origin::Definition(_) => given("definition"),
                Origin::Premise(at) => {
                    let mut step = given("premise");
                    step["line"] = self.premises[at].line.into();
                    step
                }
            },
        }
    }

    fn row(&self, step: &Step, number: usize) -> Vec<String> {
        let show = |lits: &[_]| self.layout.format().formula(&self.problem.formula(lits));
        let why = match step.reason {
            Reason::Given(position) => self.cite(self.problem.origin(position)),
            Reason::Resolved([left, right], on) => {
                format!("from {}, {} on {}", left + 1, right + 1, show(&[on.positive()]))
            }
        };
        vec![number.to_string(), show(&step.clause), why]
    }

    fn graph(&self, steps: &[Step]) -> Graph {
        let mut graph = Graph::default();
        for (definition, number) in self.problem.definitions().iter().zip(1..) {
            let label = format!("definition {number}\n{}", Format::Text.formula(definition));
            graph.node(format!("d{number}"), &label, Look::Start);
        }
        for (step, number) in steps.iter().zip(1..) {
            let row = self.row(step, number);
            let look = match step.reason {
                _ if step.clause.is_empty() => Look::Result,
                Reason::Given(_) => Look::Start,
                Reason::Resolved(..) => Look::Derived,
            };
            graph.node(number, &format!("{number}. {}\n{}", row[1], row[2]), look);
            if let Reason::Resolved(parents, _) = step.reason {
                parents.into_iter().for_each(|parent| graph.edge(parent + 1, number, ""));
            }
        }
        graph
    }
}

#[derive(clap::Args)]
pub struct CheckProof {
    /// The premises, a formula on each line
    kb: PathBuf,
    /// The goal
    formula: String,
    /// The written proof; `-` for standard input
    proof: PathBuf,
}

impl CheckProof {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        one_standard_input(&[&self.kb, Path::new(&self.formula), &self.proof])?;
        let (premises, goal) = (read_premises(&self.kb)?, read_formula(&self.formula)?);
        let source = Source::read(&self.proof)?;
        let _ = context.progress("checking the proof");
        let review = proofs::review(&formulas(&premises), &goal, &source.text)
            .map_err(|error| source.error(error.span, error.message))?;
        let (value, sentence) = match review {
            Review::Correct(steps) => (
                json!({"correct": true, "line": null, "reason": null}),
                format!(
                    "Correct: the proof reaches the empty clause, in {}.",
                    count_of(steps, "step")
                ),
            ),
            Review::Wrong(fault) => (
                json!({"correct": false, "line": fault.line, "reason": fault.message}),
                format!("Not correct. Line {}, {}.", fault.line, fault.message),
            ),
        };
        if context.json {
            return context.write_json(&value);
        }
        Ok(writeln!(context, "{}", printable(&sentence))?)
    }
}
