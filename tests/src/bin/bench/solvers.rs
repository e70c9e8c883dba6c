//! Solvers side by side.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use casefile_tests::{check_model, file_name, files_in, peak_megabytes, programs_folder, read_cnf};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::{ClauseSink, Cnf, Lit, Var};

#[derive(clap::Args)]
pub struct Arguments {
    /// Folders of CNF files, plain or packed
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// NAME=COMMAND, where `{}` stands for the file and `{out}` for a file to write the model to;
    /// `{proof}` is a file to write a proof to, which is not checked
    #[arg(long = "solver", default_values = ["casefile=dimacs {}", "varisat=dimacs --backend varisat {}", "splr=dimacs --backend splr {}"])]
    solvers: Vec<String>,
    /// Seconds of CPU time for each run
    #[arg(long, default_value_t = 20.0)]
    cap: f64,
    /// Shuffle each instance's variables, polarities and clauses with this seed
    #[arg(long)]
    shuffle: Option<u64>,
    /// Draw a cactus plot in this SVG file
    #[arg(long)]
    plot: Option<PathBuf>,
}

struct Outcome {
    /// `None` if it gave no answer in time.
    satisfiable: Option<bool>,
    seconds: f64,
    megabytes: f64,
}

/// One instance, with an outcome for each solver.
struct Row<'a> {
    folder: &'a Path,
    /// `None` if no solver gave one.
    answer: Option<bool>,
    outcomes: Vec<Outcome>,
}

fn answer_name(satisfiable: Option<bool>) -> &'static str {
    match satisfiable {
        Some(true) => "SAT",
        Some(false) => "UNSAT",
        None => "?",
    }
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let solvers = self
            .solvers
            .iter()
            .map(|solver| solver.split_once('=').context("expected NAME=COMMAND"));
        let (names, commands): (Vec<&str>, Vec<&str>) = solvers.collect::<Result<_>>()?;
        let scratch = tempfile::tempdir()?;
        let mut rows = Vec::new();
        println!(
            "| instance | answer | {} |\n|---|---|{}",
            names.join(" | "),
            "--:|".repeat(names.len())
        );
        for folder in &self.folders {
            for path in files_in(folder, ".cnf")? {
                let row = self
                    .run_instance(folder, &path, &commands, scratch.path())
                    .with_context(|| file_name(&path))?;
                rows.push(row);
            }
        }
        println!("\n| instances | solver | solved | mean PAR-2 (s) | peak memory (MB) |");
        println!("|---|---|--:|--:|--:|");
        self.summarize("all", &names, &rows.iter().collect::<Vec<_>>());
        for folder in &self.folders {
            for answer in [true, false] {
                let is_alike = |row: &&Row| row.folder == folder && row.answer == Some(answer);
                let group = format!("{}, {}", file_name(folder), answer_name(Some(answer)));
                self.summarize(&group, &names, &rows.iter().filter(is_alike).collect::<Vec<_>>());
            }
        }
        if let Some(path) = &self.plot {
            let solved = |solver: usize| {
                let runs = rows.iter().map(|row| &row.outcomes[solver]);
                runs.filter(|run| run.satisfiable.is_some()).map(|run| run.seconds).collect()
            };
            let curves: Vec<_> = names.into_iter().zip((0..).map(solved)).collect();
            std::fs::write(path, crate::cactus::svg(&curves, self.cap))?;
        }
        Ok(())
    }

    fn summarize(&self, group: &str, names: &[&str], rows: &[&Row]) {
        if rows.is_empty() {
            return;
        }
        for (solver, name) in names.iter().enumerate() {
            let runs = || rows.iter().map(|row| &row.outcomes[solver]);
            let solved = runs().filter(|run| run.satisfiable.is_some()).count();
            let cost = |run: &Outcome| run.satisfiable.map_or(2.0 * self.cap, |_| run.seconds);
            let par2 = runs().map(cost).sum::<f64>() / rows.len() as f64;
            let peak = runs().map(|run| run.megabytes).fold(0.0, f64::max);
            println!("| {group} | {name} | {solved} of {} | {par2:.2} | {peak:.0} |", rows.len());
        }
    }

    /// Every solver gets the same unpacked file. Models are checked, and answers must agree.
    fn run_instance<'a>(
        &self,
        folder: &'a Path,
        path: &Path,
        commands: &[&str],
        scratch: &Path,
    ) -> Result<Row<'a>> {
        let cnf = self.shuffle.into_iter().fold(read_cnf(path)?, shuffled);
        let plain = scratch.join("instance.cnf");
        let mut file = BufWriter::new(File::create(&plain)?);
        casefile_dimacs::write_cnf(&mut file, &cnf, "")?;
        file.flush()?;
        let run = |command: &&str| {
            self.run_solver(command, &cnf, &plain).with_context(|| command.to_string())
        };
        let row: Vec<Outcome> = commands.iter().map(run).collect::<Result<_>>()?;
        let answered = |answer| row.iter().any(|run| run.satisfiable == Some(answer));
        let answer = match (answered(true), answered(false)) {
            (true, true) => bail!("a solver calls it unsatisfiable, but another found a model"),
            (true, false) => Some(true),
            (false, true) => Some(false),
            (false, false) => None,
        };
        let cell = |run: &Outcome| {
            run.satisfiable.map_or("-".to_owned(), |_| format!("{:.2}", run.seconds))
        };
        let name = file_name(path);
        let cells: Vec<String> = row.iter().map(cell).collect();
        println!(
            "| {} | {} | {} |",
            name.split(".cnf").next().unwrap_or(&name),
            answer_name(answer),
            cells.join(" | ")
        );
        Ok(Row { folder, answer, outcomes: row })
    }

    fn run_solver(&self, command: &str, cnf: &Cnf, plain: &Path) -> Result<Outcome> {
        let (printed, written) = (plain.with_extension("stdout"), plain.with_extension("out"));
        let proof = plain.with_extension("proof");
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
        let mut child = Command::new(program)
            .args(arguments)
            .stdout(File::create(&printed)?)
            .stderr(Stdio::null())
            .spawn()?;
        let (mut megabytes, before) = (0.0, children_seconds()?);
        let status = loop {
            megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
            if let Some(status) = child.try_wait()? {
                break status;
            } else if process_seconds(child.id()).is_ok_and(|seconds| seconds > self.cap) {
                child.kill()?;
            }
            std::thread::sleep(Duration::from_millis(2));
        };
        let satisfiable =
            status.code().filter(|code| [10, 20].contains(code)).map(|code| code == 10);
        let outcome = Outcome { satisfiable, seconds: children_seconds()? - before, megabytes };
        // A peer that cannot even start must not pass for one that ran out of time.
        let has_failed = status.code().is_some_and(|code| ![0, 10, 20].contains(&code));
        ensure!(!has_failed, "the solver failed with {status}");
        if satisfiable == Some(true) {
            check_model(
                cnf,
                &std::fs::read_to_string(if command.contains("{out}") {
                    written
                } else {
                    printed
                })?,
            )?;
        }
        Ok(outcome)
    }
}

/// The sum of two neighbouring CPU times in a process's line of statistics. Linux only.
fn cpu_seconds(process: &str, first_field: usize) -> Result<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;
    let line = std::fs::read_to_string(format!("/proc/{process}/stat"))?;
    let fields = line.rsplit(") ").next().unwrap_or_default().split(' ').skip(first_field).take(2);
    Ok(fields.map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_PER_SECOND)
}

fn process_seconds(process: u32) -> Result<f64> {
    cpu_seconds(&process.to_string(), 11)
}

/// Of the solvers that have ended.
fn children_seconds() -> Result<f64> {
    cpu_seconds("self", 13)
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
