//! `dimacs solve`.

use std::io::Write;
use std::time::{Duration, Instant};

use casefile_dimacs::SolverChoice;
use casefile_io::cli::{self, Common, Failure, Progress, Watchdog};
use clap::builder::{PossibleValue, PossibleValuesParser};
use sat_core::cdcl::{Options, Stats, Technique};
use sat_core::solvers::Portfolio;
use sat_core::{Answer, Backend, Lit, Solver, Unknown};
use serde_json::{Value, json};

use crate::formula::{Assume, Formula, FormulaFile};
use crate::memory::MemoryLimit;
use crate::proof::{ProofFile, ProofOptions};

const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dimacs solve problem.cnf --time-limit 60 --proof problem.drat")]
pub struct Arguments {
    #[command(flatten)]
    file: FormulaFile,
    /// The solver: cdcl, dpll, walksat, novelty, varisat, splr or external:COMMAND
    #[arg(long, default_value_t, value_name = "NAME")]
    backend: SolverChoice,
    /// Race this many solvers, which share short clauses
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    #[command(flatten)]
    assume: Assume,
    #[command(flatten)]
    proof: ProofOptions,
    /// Answer UNKNOWN rather than take more memory than this
    #[arg(long, value_name = "MEGABYTES")]
    memory_limit: Option<u64>,
    /// Print statistics at the end
    #[arg(long)]
    stats: bool,
    /// Do not print the model
    #[arg(long, short = 'n')]
    no_model: bool,
    /// Switch techniques of the solver off
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',', value_parser = techniques())]
    without: Vec<String>,
}

fn techniques() -> PossibleValuesParser {
    PossibleValuesParser::new(
        Technique::ALL
            .iter()
            .map(|technique| PossibleValue::new(technique.name()).help(technique.summary())),
    )
}

/// Only our own solver has threads, proofs and statistics.
enum Engine {
    Own(Portfolio),
    Other(Box<dyn Solver>),
}

impl Engine {
    fn solver(&mut self) -> &mut dyn Solver {
        match self {
            Engine::Own(portfolio) => portfolio,
            Engine::Other(solver) => solver,
        }
    }

    fn statistics(&self, started: Instant) -> Vec<(&'static str, Value)> {
        type Counter = (&'static str, fn(&Stats) -> u64);
        const COUNTERS: [Counter; 12] = [
            ("conflicts", |s| s.conflicts),
            ("decisions", |s| s.decisions),
            ("propagations", |s| s.propagations),
            ("restarts", |s| s.restarts),
            ("reductions", |s| s.reductions),
            ("fixed", |s| s.fixed),
            ("eliminated", |s| s.eliminated),
            ("substituted", |s| s.substituted),
            ("subsumed", |s| s.subsumed),
            ("vivified", |s| s.vivified),
            ("congruent", |s| s.congruent),
            ("parities", |s| s.parities),
        ];
        let mut rows = vec![("seconds", json!(started.elapsed().as_millis() as f64 / 1000.0))];
        if let Engine::Own(portfolio) = self {
            rows.extend(
                COUNTERS
                    .map(|(name, count)| (name, portfolio.stats().map(count).sum::<u64>().into())),
            );
        }
        rows
    }
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut dyn Write) -> Result<u8, Failure> {
        let (started, interrupt, as_json) = (Instant::now(), common.interrupt(), common.json);
        let memory = MemoryLimit::enforce(self.memory_limit, interrupt.clone());
        let watch = || {
            let memory = memory.clone();
            // Reading and loading do not look at the interrupt, and memory goes fast meanwhile.
            let grace = if memory.is_set { Duration::ZERO } else { Watchdog::GRACE };
            Watchdog::with_grace(interrupt.clone(), grace, move |why| {
                let _ = report_unknown(&mut std::io::stdout(), as_json, &memory.blame(why));
                0
            })
        };
        let (mut watchdog, progress) = (Some(watch()), Progress::new("reading"));
        let assumed = self.assume.lits();
        let formula = self.file.read(&assumed)?;
        let is_incremental = !formula.summary.queries.is_empty();
        self.check_flags(is_incremental || !assumed.is_empty())?;
        let proof = self.proof.start(self.file.path(), &formula)?;
        let mut engine = self.engine(common, is_incremental, proof.as_ref(), &progress);
        engine.solver().set_interrupt(interrupt.clone());

        let queries =
            formula.summary.queries.iter().map(|query| (query.clauses, &query.assumptions[..]));
        let (mut progress, mut proof, mut loaded, mut status, mut answers) =
            (Some(progress), proof, 0, 0, Vec::new());
        for (clauses, assumptions) in
            queries.chain((!is_incremental).then_some((formula.cnf.len(), &[][..])))
        {
            watchdog.get_or_insert_with(watch);
            let assumptions: Vec<Lit> = assumed
                .iter()
                .chain(assumptions)
                .filter_map(|&lit| formula.numbering.inward(lit))
                .collect();
            let answer = ask(
                engine.solver(),
                &formula,
                std::mem::replace(&mut loaded, clauses)..clauses,
                &assumptions,
            )?;
            let answer = match proof
                .take()
                .map(|proof| proof.finish(&formula, answer.is_unsat(), &interrupt))
            {
                // Without its proof the answer that was asked for is not there.
                Some(Err(Failure::Stopped(_))) => {
                    Answer::Unknown(interrupt.check().err().unwrap_or(Unknown::Interrupted))
                }
                finished => finished.transpose().map(|_| answer)?,
            };
            drop((watchdog.take(), progress.take()));
            let answer = if let Answer::Unknown(why) = answer {
                Answer::Unknown(memory.blame(why))
            } else {
                answer
            };
            status = if answer.is_sat() {
                10
            } else if answer.is_unsat() {
                20
            } else {
                0
            };
            if as_json {
                answers.push(self.to_json(&formula, &answer)?)
            } else {
                self.write_answer(out, &formula, &answer, !assumptions.is_empty())?
            }
            if status == 0 {
                break;
            }
        }
        let statistics = if self.stats { engine.statistics(started) } else { Vec::new() };
        if as_json {
            let mut result =
                if is_incremental { json!({"answers": answers}) } else { answers.swap_remove(0) };
            statistics.into_iter().for_each(|(name, value)| result["statistics"][name] = value);
            cli::write_json(out, &result)?;
        } else {
            statistics.iter().try_for_each(|(name, value)| {
                writeln!(out, "c {name:<13}{:>14}", value.to_string())
            })?;
        }
        // Freeing millions of watch lists takes longer than exiting does.
        std::mem::forget(engine);
        Ok(status)
    }

    fn is_own(&self) -> bool {
        matches!(self.backend, SolverChoice::BuiltIn(Backend::Cdcl))
    }

    fn check_flags(&self, has_assumptions: bool) -> Result<(), Failure> {
        if !self.is_own()
            && (self.threads > 1 || self.proof.is_wanted() || !self.without.is_empty())
        {
            Err(Failure::input("--threads, --proof and --without need the cdcl back end"))
        } else if has_assumptions && self.proof.is_wanted() {
            Err(Failure::input(
                "a proof refutes the file's clauses alone; write the assumptions in it as unit clauses",
            ))
        } else {
            Ok(())
        }
    }

    fn engine(
        &self,
        common: &Common,
        is_incremental: bool,
        proof: Option<&ProofFile>,
        progress: &Progress,
    ) -> Engine {
        let (seed, show) = (common.seed.unwrap_or(0), progress.setter());
        show("solving".to_owned());
        if !self.is_own() {
            return Engine::Other(self.backend.solver(seed));
        }
        let off = Technique::ALL
            .iter()
            .copied()
            .filter(|technique| self.without.iter().any(|name| name == technique.name()));
        let options = off.fold(Options::default().seed(seed), Options::without);
        let mut portfolio = Portfolio::new(
            self.threads.into(),
            if is_incremental { options } else { options.single_call() },
        );
        proof.into_iter().for_each(|proof| portfolio.set_proof(proof.sink()));
        let mut shown = Instant::now();
        portfolio.on_progress(move |stats| {
            if shown.elapsed() > PROGRESS_PERIOD {
                shown = Instant::now();
                show(format!(
                    "{} conflicts, {} restarts, {} variables left",
                    stats.conflicts, stats.restarts, stats.remaining
                ));
            }
        });
        Engine::Own(portfolio)
    }

    fn write_answer(
        &self,
        out: &mut dyn Write,
        formula: &Formula,
        answer: &Answer,
        has_assumptions: bool,
    ) -> Result<(), Failure> {
        match answer {
            Answer::Unknown(why) => report_unknown(out, false, why)?,
            Answer::Sat(model) => {
                writeln!(out, "s SATISFIABLE")?;
                if !self.no_model {
                    casefile_dimacs::write_values(out, formula.values(model))?;
                }
            }
            Answer::Unsat(failed) => {
                writeln!(out, "s UNSATISFIABLE")?;
                if has_assumptions {
                    let failed: String = failed
                        .iter()
                        .map(|&lit| format!(" {}", formula.numbering.outward(lit)))
                        .collect();
                    writeln!(out, "c failed assumptions:{failed} 0")?;
                }
            }
        }
        Ok(out.flush()?)
    }

    fn to_json(&self, formula: &Formula, answer: &Answer) -> Result<Value, Failure> {
        /// JSON is built in memory, at some 70 bytes a variable.
        const MOST_VARS: usize = 20_000_000;
        Ok(match answer {
            Answer::Sat(_) if self.no_model => json!({"status": "SATISFIABLE"}),
            Answer::Sat(_) if formula.summary.vars > MOST_VARS => {
                return Err(Failure::input(format!(
                    "it is satisfiable, but --json lists at most {MOST_VARS} variables; leave --json out"
                )));
            }
            Answer::Sat(model) => {
                json!({"status": "SATISFIABLE", "model": Value::from_iter(formula.values(model).map(Lit::to_dimacs))})
            }
            Answer::Unsat(failed) => {
                json!({"status": "UNSATISFIABLE", "failed": Value::from_iter(failed.iter().map(|&lit| formula.numbering.outward(lit).to_dimacs()))})
            }
            Answer::Unknown(why) => unknown_json(why),
        })
    }
}

/// Adds the clauses `new` and solves. A model is checked against all the clauses so far.
fn ask(
    solver: &mut dyn Solver,
    formula: &Formula,
    new: std::ops::Range<usize>,
    assumptions: &[Lit],
) -> Result<Answer, Failure> {
    if new.len() == formula.cnf.len() {
        solver.add_cnf(&formula.cnf);
    } else {
        new.clone().for_each(|index| solver.add_clause(&formula.cnf[index]));
    }
    let answer = solver.solve_assuming(assumptions);
    match &answer {
        Answer::Unknown(why @ Unknown::Failed(_)) => Err(Failure::input(why)),
        Answer::Sat(model)
            if model.check(formula.cnf.clauses().take(new.end), assumptions).is_err() =>
        {
            Err(Failure::input(
                "the solver's model does not satisfy the formula, so no answer is given; please report this",
            ))
        }
        _ => Ok(answer),
    }
}

fn unknown_json(why: &Unknown) -> Value {
    json!({"status": "UNKNOWN", "reason": why.to_string()})
}

fn report_unknown(out: &mut dyn Write, as_json: bool, why: &Unknown) -> std::io::Result<()> {
    cli::note(&format!("stopped: {why}"));
    if as_json { cli::write_json(out, &unknown_json(why)) } else { writeln!(out, "s UNKNOWN") }
}
