//! `logic trace`.

use std::io::Write;
use std::path::{Path, PathBuf};

use casefile_io::cli::{self, Failure};
use casefile_io::count_of;
use sat_core::resolution::Problem;
use sat_core::solvers::LocalSearch;
use sat_core::{Answer, ClauseSink, Cnf, Formula, Lit, Unknown, Var};
use serde_json::{Value, json};

use super::graph::Graph;
use super::steps::{Recorder, Row};
use super::{Layout, assignment, assignment_json, definitions, formulas, table};
use crate::context::{Context, read_formula, read_premises};
use logic_puzzles::render::Format;

/// The solvers that can be traced are written to be read, and look at every variable to guess one.
const MAX_VARS: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Algorithm {
    Dpll,
    Cdcl,
    Walksat,
    Novelty,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("clauses").required(true).args(["formula", "kb", "dimacs"]))]
pub struct Trace {
    /// The algorithm; walksat and novelty follow --seed
    #[arg(value_enum, ignore_case = true)]
    algorithm: Algorithm,
    /// The formula to satisfy; `-` for standard input
    formula: Option<String>,
    /// Satisfy every formula of this knowledge base
    #[arg(long, value_name = "FILE")]
    kb: Option<PathBuf>,
    /// Satisfy this DIMACS file, whose variables are shown as x1, x2, …
    #[arg(long, value_name = "FILE")]
    dimacs: Option<PathBuf>,
    /// Show at most this many steps and clauses; the search still runs to its end
    #[arg(long, default_value_t = 200, value_name = "N")]
    steps: usize,
    /// Let walksat and novelty give up after this many flips
    #[arg(long, default_value_t = 100_000, value_name = "N")]
    flips: u64,
    /// How to write the steps; `dot` draws DPLL's search tree, or CDCL's implication graphs
    #[arg(long, value_enum, default_value_t)]
    format: Layout,
}

impl Trace {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        if self.is_local() && self.format == Layout::Dot {
            return Err(Failure::input("local search has no graph to draw; trace dpll or cdcl"));
        }
        let (cnf, problem) = self.read()?;
        if cnf.var_count() > MAX_VARS {
            return Err(Failure::input(format!(
                "a trace takes at most {MAX_VARS} variables; the `dimacs` program solves more"
            )));
        }
        let mut recorder = Recorder {
            atoms: problem.as_ref().map(Problem::atoms),
            format: if context.json { Format::Text } else { self.format.format() },
            limit: self.steps,
            rows: Vec::new(),
            left_out: 0,
            graph: Graph::default(),
        };
        let _ = context.progress("solving");
        let (seed, interrupt) = (context.seed.unwrap_or(0), &context.interrupt);
        let mut walk = |solver: LocalSearch| {
            recorder.local_search(solver.max_flips(self.flips), &cnf, interrupt)
        };
        let answer = match self.algorithm {
            Algorithm::Walksat => walk(LocalSearch::walksat(seed)),
            Algorithm::Novelty => walk(LocalSearch::novelty(seed)),
            Algorithm::Dpll => recorder.dpll(&cnf, interrupt),
            Algorithm::Cdcl => recorder.cdcl(&cnf, interrupt),
        };
        let own = problem.as_ref().map_or(cnf.var_count(), Problem::own_atom_count);
        let values: Vec<(String, bool)> = match &answer {
            Answer::Sat(model) => {
                Var::first(own).map(|v| (recorder.name(v), model.value(v))).collect()
            }
            _ => Vec::new(),
        };
        let defined = problem.as_ref().map_or(&[][..], Problem::definitions);
        if context.json {
            context.write_json(&self.json(&recorder, &cnf, defined, &answer, &values))?;
        } else {
            let mut verdict = match answer {
                Answer::Sat(_) => format!("Satisfiable: {}.", assignment(recorder.format, &values)),
                Answer::Unsat(_) => "Unsatisfiable.".to_owned(),
                Answer::Unknown(_) => "Stopped without an answer.".to_owned(),
            };
            if recorder.left_out > 0 {
                let left_out = count_of(recorder.left_out, "step");
                verdict = format!("Not shown: {left_out}. Raise --steps for more.\n{verdict}");
            }
            if self.format == Layout::Dot {
                recorder.graph.write(context, &verdict)?;
            } else {
                definitions(context, recorder.format, defined)?;
                self.write_tables(context, &recorder, &cnf)?;
                writeln!(context, "{verdict}")?;
            }
        }
        match answer {
            Answer::Unknown(why @ Unknown::Incomplete) => {
                Err(Failure::stopped(format!("{why}; raise --flips, or trace dpll or cdcl")))
            }
            Answer::Unknown(why) => Err(why.into()),
            _ => Ok(()),
        }
    }

    fn is_local(&self) -> bool {
        matches!(self.algorithm, Algorithm::Walksat | Algorithm::Novelty)
    }

    /// The clauses and, unless they are numbered, the problem that names their atoms.
    fn read(&self) -> Result<(Cnf, Option<Problem>), Failure> {
        let premises = match (&self.dimacs, &self.kb) {
            (Some(path), _) => return Ok((read_dimacs(path)?, None)),
            (_, Some(path)) => formulas(&read_premises(path)?),
            _ => vec![read_formula(self.formula.as_deref().unwrap_or_default())?],
        };
        let problem = Problem::new(&premises, &Formula::constant(false)).map_err(Failure::input)?;
        Ok((problem.clauses().clone(), Some(problem)))
    }

    fn write_tables(
        &self,
        out: &mut dyn Write,
        recorder: &Recorder,
        cnf: &Cnf,
    ) -> Result<(), Failure> {
        let shown = cnf.clauses().zip(1usize..).take(self.steps);
        let mut rows: Vec<_> =
            shown.map(|(lits, n)| vec![n.to_string(), recorder.show(lits)]).collect();
        if rows.len() < cnf.len() {
            rows.push(vec!["...".to_owned(), format!("{} more", cnf.len() - rows.len())]);
        }
        table(out, recorder.format, &["clause", "literals"], &rows)?;
        let cells = |(row, number): (&Row, usize)| {
            let subject = match (row.action, &row.subject[..]) {
                ("start" | "backjump" | "fail", _) => String::new(),
                (_, lits) => recorder.show(lits),
            };
            let level = (!self.is_local()).then(|| row.level.to_string());
            let rest = [row.action.to_owned(), subject, row.why.clone()];
            [number.to_string()].into_iter().chain(level).chain(rest).collect()
        };
        let rows: Vec<Vec<String>> = recorder.rows.iter().zip(1..).map(cells).collect();
        let mut headings = vec!["step", "level", "action", "what", "why"];
        headings.retain(|&heading| heading != "level" || !self.is_local());
        Ok(table(out, recorder.format, &headings, &rows)?)
    }

    fn json(
        &self,
        recorder: &Recorder,
        cnf: &Cnf,
        definitions: &[Formula],
        answer: &Answer,
        values: &[(String, bool)],
    ) -> Value {
        let names = |lits: &[Lit]| -> Value {
            lits.iter().map(|&lit| recorder.formula(&[lit]).to_string()).collect()
        };
        let step = |row: &Row| json!({"level": row.level, "action": row.action, "literals": names(&row.subject), "why": row.why});
        json!({
            "satisfiable": (answer.is_sat() || answer.is_unsat()).then(|| answer.is_sat()),
            "model": answer.is_sat().then(|| assignment_json(values)),
            "clauses": cnf.clauses().map(names).collect::<Value>(),
            "definitions": definitions.iter().map(Formula::to_string).collect::<Value>(),
            "steps": recorder.rows.iter().map(step).collect::<Value>(),
            "steps_left_out": recorder.left_out,
        })
    }
}

fn read_dimacs(path: &Path) -> Result<Cnf, Failure> {
    let mut cnf = Cnf::new();
    let input = casefile_dimacs::open(path).map_err(|error| Failure::in_file(path, error))?;
    let summary =
        casefile_dimacs::read(input, &mut cnf).map_err(|error| Failure::in_file(path, error))?;
    if !summary.queries.is_empty() {
        return Err(Failure::in_file(path, "a trace takes plain CNF, without `a` lines"));
    }
    for warning in &summary.warnings {
        let (line, message) = (warning.line, casefile_io::printable(&warning.message));
        cli::note(&format!("warning: {}: line {line}: {message}", cli::input_name(path)));
    }
    cnf.ensure_vars(summary.vars);
    Ok(cnf)
}
