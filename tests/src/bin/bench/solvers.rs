//! Solvers side by side.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use casefile_tests::{
    check_model, file_name, files_in, peak_megabytes, programs_folder, read_cnf, read_table,
};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::{ClauseSink, Cnf, Lit, Var};

use crate::standings::{self, Instance, Run};

const POLL: Duration = Duration::from_millis(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of CNF files, plain or packed; a manifest.tsv may give each file's family
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// NAME=COMMAND, where `{}` stands for the file and `{out}` for a file to write the model to;
    /// `{proof}` is a file to write a proof to, which is not checked, and `{seed}` is a seed
    #[arg(long = "solver", default_values = ["casefile=dimacs {}", "varisat=dimacs --backend varisat {}", "splr=dimacs --backend splr {}"])]
    solvers: Vec<String>,
    /// Seconds for each run
    #[arg(long, default_value_t = 20.0)]
    cap: f64,
    /// Run each satisfiable instance with this many seeds
    #[arg(long, default_value_t = 1)]
    seeds: u64,
    /// Shuffle each instance's variables, polarities and clauses with this seed
    #[arg(long)]
    shuffle: Option<u64>,
    /// Draw a cactus plot in this SVG file
    #[arg(long)]
    plot: Option<PathBuf>,
}

/// By file name. Empty if `folder` has no manifest.
fn families(folder: &Path) -> Result<HashMap<String, String>> {
    let manifest = folder.join("manifest.tsv");
    let rows = if manifest.exists() { read_table(&manifest)? } else { Vec::new() };
    let family = |row: &Vec<String>| Some((row.first()?.clone(), row.get(1)?.clone()));
    Ok(rows.iter().skip(1).filter_map(family).collect())
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let solvers = self
            .solvers
            .iter()
            .map(|solver| solver.split_once('=').context("expected NAME=COMMAND"));
        let (names, commands): (Vec<&str>, Vec<&str>) = solvers.collect::<Result<_>>()?;
        let scratch = tempfile::tempdir()?;
        let mut instances = Vec::new();
        standings::print_heading(&names);
        for folder in &self.folders {
            let families = families(folder)?;
            for path in files_in(folder, ".cnf")? {
                let name = file_name(&path);
                let runs = self.run_instance(&path, &commands, scratch.path());
                let (answer, runs) = runs.with_context(|| name.clone())?;
                let family = families.get(&name).cloned().unwrap_or_else(|| file_name(folder));
                let instance = Instance { name, family, answer, runs };
                instance.print_row();
                instances.push(instance);
            }
        }
        standings::print_summary(&names, &instances);
        if let Some(path) = &self.plot {
            let solved = |solver: usize| {
                let first_runs = instances.iter().map(|instance| &instance.runs[solver][0]);
                first_runs.filter(|run| run.answer.is_some()).map(|run| run.seconds).collect()
            };
            let curves: Vec<_> = names.into_iter().zip((0..).map(solved)).collect();
            std::fs::write(path, crate::cactus::svg(&curves, self.cap))?;
        }
        Ok(())
    }

    /// Every solver gets the same unpacked file. Models are checked, and answers must agree.
    fn run_instance(
        &self,
        path: &Path,
        commands: &[&str],
        scratch: &Path,
    ) -> Result<(Option<bool>, Vec<Vec<Run>>)> {
        let cnf = self.shuffle.into_iter().fold(read_cnf(path)?, shuffled);
        let plain = scratch.join("instance.cnf");
        let mut file = BufWriter::new(File::create(&plain)?);
        casefile_dimacs::write_cnf(&mut file, &cnf, "")?;
        file.flush()?;
        let mut runs: Vec<Vec<Run>> = commands.iter().map(|_| Vec::new()).collect();
        let mut answer = None;
        for seed in 0..self.seeds.max(1) {
            for (command, runs) in commands.iter().zip(&mut runs) {
                let command = command.replace("{seed}", &seed.to_string());
                let run = self.run_solver(&command, &cnf, &plain).context(command)?;
                if run.answer.is_some_and(|own| *answer.get_or_insert(own) != own) {
                    bail!("a solver calls it unsatisfiable, but another found a model");
                }
                runs.push(run);
            }
            if answer != Some(true) {
                break;
            }
        }
        Ok((answer, runs))
    }

    fn run_solver(&self, command: &str, cnf: &Cnf, plain: &Path) -> Result<Run> {
        let printed = plain.with_extension("stdout");
        let written = plain.with_extension("out");
        let proof = plain.with_extension("proof");
        // Emptying the last solver's proof is no part of this one's time.
        File::create(&proof)?;
        let words = shlex::split(command)
            .filter(|words| !words.is_empty())
            .context("cannot read the command")?;
        let arguments = words[1..].iter().map(|word| match word.as_str() {
            "{}" => plain,
            "{out}" => &written,
            "{proof}" => &proof,
            word => Path::new(word),
        });
        let program = if words[0] == "dimacs" {
            programs_folder()?.join("dimacs")
        } else {
            words[0].clone().into()
        };
        let started = Instant::now();
        let mut child = Command::new(program)
            .args(arguments)
            .stdout(File::create(&printed)?)
            .stderr(Stdio::null())
            .spawn()?;
        let mut megabytes = 0.0;
        let status = loop {
            megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
            if let Some(status) = child.try_wait()? {
                break status;
            } else if started.elapsed().as_secs_f64() > self.cap {
                child.kill()?;
            }
            std::thread::sleep(POLL);
        };
        let answer = status.code().filter(|code| [10, 20].contains(code)).map(|code| code == 10);
        let seconds =
            if answer.is_some() { started.elapsed().as_secs_f64() } else { 2.0 * self.cap };
        // A peer that cannot even start must not pass for one that ran out of time.
        let has_failed = status.code().is_some_and(|code| ![0, 10, 20].contains(&code));
        ensure!(!has_failed, "the solver failed with {status}");
        if answer == Some(true) {
            let output = if command.contains("{out}") { written } else { printed };
            check_model(cnf, &std::fs::read_to_string(output)?)?;
        }
        Ok(Run { answer, seconds, megabytes })
    }
}

fn shuffled(cnf: Cnf, seed: u64) -> Cnf {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut renamed: Vec<Lit> =
        Var::first(cnf.var_count()).map(|var| var.lit(rng.random())).collect();
    renamed.shuffle(&mut rng);
    let rename = |lit: &Lit| renamed[lit.var().index()].negated_if(!lit.is_positive());
    let mut clauses: Vec<Vec<Lit>> =
        cnf.clauses().map(|clause| clause.iter().map(rename).collect()).collect();
    clauses.iter_mut().for_each(|clause| clause.shuffle(&mut rng));
    clauses.shuffle(&mut rng);
    clauses.into_iter().collect()
}
