//! `dimacs solve`.

use std::io::Write;
use std::time::{Duration, Instant};

use casefile_dimacs::SolverChoice;
use casefile_io::cli::{Common, Failure, Watchdog, Work};
use clap::builder::{PossibleValue, PossibleValuesParser};
use sat_core::cdcl::{Options, Stats, Technique};
use sat_core::solvers::Portfolio;
use sat_core::{Answer, Backend, Lit, Solver, Unknown};
use serde_json::json;

use crate::answers::{Printer, Statistics};
use crate::formula::{Assume, Formula, FormulaFile};
use crate::memory::MemoryLimit;
use crate::proof::{ProofFile, ProofOptions};
use crate::question::Status;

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

    fn statistics(&self, started: Instant) -> Statistics {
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
        let mut printer = Printer::new(common.json, self.no_model);
        match self.answer_all(common, &mut printer, out) {
            Ok((status, statistics)) => {
                printer.finish(out, statistics)?;
                Ok(status as u8)
            }
            Err(failure) => {
                printer.abandon(out)?;
                Err(failure)
            }
        }
    }

    /// Answers the file's queries, or else the whole file. The status is that of the last answer.
    fn answer_all(
        &self,
        common: &Common,
        printer: &mut Printer,
        out: &mut dyn Write,
    ) -> Result<(Status, Statistics), Failure> {
        let (started, interrupt) = (Instant::now(), common.interrupt());
        let memory = MemoryLimit::enforce(self.memory_limit, interrupt.clone());
        let start_work = |printer: Printer| {
            let memory = memory.clone();
            // Reading and loading do not look at the interrupt, and memory goes fast meanwhile.
            let grace = if memory.is_set { Duration::ZERO } else { Watchdog::GRACE };
            Work::new(interrupt.clone(), grace, move |why| {
                let _ = printer.give_up(&mut std::io::stdout(), &memory.blame(why));
                Status::Unknown as u8
            })
        };
        let mut first_work = start_work(*printer);
        let show = first_work.show("reading");
        let assumed = self.assume.lits();
        let formula = self.file.read(&assumed)?;
        let is_incremental = !formula.summary.queries.is_empty();
        self.check_flags(is_incremental || !assumed.is_empty())?;
        let mut proof = self.proof.start(self.file.path(), &formula)?;
        let mut engine = self.engine(common, is_incremental, proof.as_ref(), show);
        engine.solver().set_interrupt(interrupt.clone());

        let queries =
            formula.summary.queries.iter().map(|query| (query.clauses, &query.assumptions[..]));
        let whole_file = (!is_incremental).then_some((formula.cnf.len(), &[][..]));
        let mut first_work = Some(first_work);
        let mut loaded = 0;
        let mut status = Status::Unknown;
        for (clauses, assumptions) in queries.chain(whole_file) {
            let work = first_work.take().unwrap_or_else(|| start_work(*printer));
            let assumptions: Vec<Lit> = assumed
                .iter()
                .chain(assumptions)
                .filter_map(|&lit| formula.numbering.inward(lit))
                .collect();
            let mut answer = ask(engine.solver(), &formula, loaded..clauses, &assumptions)?;
            loaded = clauses;
            match proof.take().map(|proof| proof.finish(&formula, answer.is_unsat(), &interrupt)) {
                // Without its proof the answer that was asked for is not there.
                Some(Err(Failure::Stopped(_))) => {
                    answer =
                        Answer::Unknown(interrupt.check().err().unwrap_or(Unknown::Interrupted));
                }
                Some(Err(failure)) => return Err(failure),
                Some(Ok(())) | None => {}
            }
            drop(work);
            if let Answer::Unknown(why) = answer {
                printer.answer(out, &formula, &Answer::Unknown(memory.blame(why)), false)?;
                status = Status::Unknown;
                break;
            }
            printer.answer(out, &formula, &answer, !assumptions.is_empty())?;
            status = Status::of(answer.is_sat());
        }
        let statistics = if self.stats { engine.statistics(started) } else { Vec::new() };
        // Freeing millions of watch lists takes longer than exiting does.
        std::mem::forget(engine);
        Ok((status, statistics))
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
        show: impl Fn(String) + Send + 'static,
    ) -> Engine {
        let seed = common.seed.unwrap_or(0);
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
