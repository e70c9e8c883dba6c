//! `dimacs core`.

use std::collections::BTreeSet;
use std::io::Write;

use casefile_io::cli::{self, Common, Failure};
use sat_core::{Answer, ClauseSink, Cnf, Lit, Model, Solver, Unknown, Var};
use serde_json::json;

use crate::formula::{Assume, FormulaFile};
use crate::question::{self, Checked, CompleteBackend, Status};

const NUMBERS_PER_LINE: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  dimacs core problem.cnf > core.cnf")]
pub struct Arguments {
    #[command(flatten)]
    file: FormulaFile,
    #[command(flatten)]
    assume: Assume,
    #[command(flatten)]
    backend: CompleteBackend,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut dyn Write) -> Result<u8, Failure> {
        let assumptions = self.assume.lits();
        let found = question::attempt(common, "finding a core", |interrupt| {
            let formula = question::read(&self.file, &assumptions)?;
            if formula.cnf.var_count() + formula.cnf.len() > Var::LIMIT {
                let cause = format!("the limit is {} variables and clauses in all", Var::LIMIT);
                return Err(question::refusal(&self.file, &cause));
            }
            let core =
                Shrinker::new(&formula.cnf).run(|| self.backend.solver(common, interrupt))?;
            Ok((formula, core))
        })?;
        let Some((formula, core)) = found else { return Ok(Status::Unknown as u8) };
        let status = Status::of(core.is_none());
        let Some(core) = core else {
            match common.json {
                true => cli::write_json(out, &json!({"status": status.name(), "core": null}))?,
                false => writeln!(out, "s {}\nc there is no core", status.name())?,
            }
            return Ok(status as u8);
        };
        let outward = |&index: &usize| -> Vec<Lit> {
            formula.cnf[index].iter().map(|&lit| formula.numbering.outward(lit)).collect()
        };
        let cnf: Cnf = core.iter().map(outward).collect();
        let total = formula.summary.clauses;
        let (own, assumed) = core.split_at(core.partition_point(|&index| index < total));
        let numbers: Vec<usize> = own.iter().map(|index| index + 1).collect();
        let assumed: Vec<Lit> = assumed.iter().map(|index| assumptions[index - total]).collect();
        if common.json {
            let value = json!({
                "status": status.name(),
                "core": cnf.clauses().map(question::numbers).collect::<Vec<_>>(),
                "numbers": numbers,
                "assumptions": question::numbers(&assumed),
            });
            cli::write_json(out, &value)?;
        } else {
            let title = format!("a minimal unsatisfiable subset: {} of {total} clauses", own.len());
            let (numbers, assumed) = (labelled("clauses", &numbers), labelled("assumed", &assumed));
            casefile_dimacs::write_cnf(out, &cnf, &format!("{title}\n{numbers}{assumed}"))?;
        }
        Ok(status as u8)
    }
}

fn labelled(label: &str, items: &[impl ToString]) -> String {
    let words: Vec<String> = items.iter().map(ToString::to_string).collect();
    words.chunks(NUMBERS_PER_LINE).map(|line| format!("{label} {}\n", line.join(" "))).collect()
}

/// Leaves out one clause after another. The `needed` and `untested` ones never have a model.
struct Shrinker<'a> {
    cnf: &'a Cnf,
    needed: BTreeSet<usize>,
    untested: BTreeSet<usize>,
    /// For each literal, its clauses among those in the solver.
    occurrences: Vec<Vec<usize>>,
}

impl<'a> Shrinker<'a> {
    fn new(cnf: &'a Cnf) -> Shrinker<'a> {
        let untested = (0..cnf.len()).collect();
        Shrinker { cnf, needed: BTreeSet::new(), untested, occurrences: Vec::new() }
    }

    /// The indices of a core, in order; `None` if there is a model.
    fn run(mut self, new_solver: impl Fn() -> Checked) -> Result<Option<Vec<usize>>, Unknown> {
        let mut is_first = true;
        // A solver slows down with every selector it has seen, so a smaller one takes over.
        while is_first || !self.untested.is_empty() {
            let mut solver = new_solver();
            let loaded = self.load(&mut solver);
            let base = self.cnf.var_count();
            let selector = |clause| Var::new(base + loaded.partition_point(|&c| c < clause));
            while is_first || 2 * self.untested.len() > loaded.len() {
                let left_out = if is_first { None } else { self.untested.pop_last() };
                is_first = false;
                let selected: Vec<Lit> =
                    self.untested.iter().map(|&clause| selector(clause).positive()).collect();
                match (solver.solve_assuming(&selected), left_out) {
                    (Answer::Unknown(why), _) => return Err(why),
                    (Answer::Sat(_), None) => return Ok(None),
                    (Answer::Sat(model), Some(clause)) => {
                        for needed in self.rotate(clause, &model) {
                            solver.add_clause(&[selector(needed).positive()]);
                        }
                    }
                    (Answer::Unsat(failed), _) => {
                        let failed = failed.iter().map(|lit| loaded[lit.var().index() - base]);
                        let before = std::mem::replace(&mut self.untested, failed.collect());
                        for &spare in before.difference(&self.untested).chain(&left_out) {
                            solver.add_clause(&[selector(spare).negative()]);
                        }
                    }
                }
            }
        }
        Ok(Some(self.needed.into_iter().collect()))
    }

    /// Returns the untested clauses, in the order of the variables that select them.
    fn load(&mut self, solver: &mut Checked) -> Vec<usize> {
        solver.ensure_vars(self.cnf.var_count());
        self.needed.iter().for_each(|&clause| solver.add_clause(&self.cnf[clause]));
        for &clause in &self.untested {
            let selector = solver.new_lit();
            solver.add_clause(&[&self.cnf[clause], &[!selector]].concat());
        }
        self.occurrences = vec![Vec::new(); 2 * self.cnf.var_count()];
        for &clause in self.needed.iter().chain(&self.untested) {
            self.cnf[clause].iter().for_each(|lit| self.occurrences[lit.index()].push(clause));
        }
        self.occurrences.iter_mut().for_each(Vec::dedup);
        self.untested.iter().copied().collect()
    }

    /// Model rotation. `model` fails only `clause`, which is therefore needed. If flipping one of
    /// its variables fails just one other clause, so is that. Returns the clauses found needed.
    fn rotate(&mut self, clause: usize, model: &Model) -> Vec<usize> {
        let mut values: Vec<bool> =
            Var::first(self.cnf.var_count()).map(|var| model.value(var)).collect();
        let mut found = vec![clause];
        self.needed.insert(clause);
        // Each step holds the literals still to try, and the flip that led to it.
        let mut path = vec![(self.cnf[clause].iter(), None::<Lit>)];
        while let Some((untried, flipped)) = path.last_mut() {
            let Some(&lit) = untried.next() else {
                flipped.iter().for_each(|lit| values[lit.var().index()] ^= true);
                path.pop();
                continue;
            };
            values[lit.var().index()] ^= true;
            let mut failing = self.occurrences[(!lit).index()].iter().filter(|&other| {
                self.cnf[*other].iter().all(|lit| values[lit.var().index()] != lit.is_positive())
                    && (self.needed.contains(other) || self.untested.contains(other))
            });
            if let (Some(&other), None) = (failing.next(), failing.next())
                && self.untested.remove(&other)
            {
                self.needed.insert(other);
                found.push(other);
                path.push((self.cnf[other].iter(), Some(lit)));
            } else {
                values[lit.var().index()] ^= true;
            }
        }
        found
    }
}
