//! Answer sets and times beside clingo's. Both are timed inside their process, from text to the
//! last answer, and print nothing.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use logic_programs::asp::{Costs, GroundProgram, Program, Task};
use logic_programs::{EXAMPLES, Error, Limits};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::Interrupt;
use serde_json::{Value, json};

use crate::random_programs::random_program;

/// A program, its constants, and how many answer sets to find (0 for all).
const TIMED: &[(&str, &str, usize)] = &[
    ("hanoi.lp", "n=4 t=14", 0),
    ("hanoi.lp", "n=4 t=16", 0),
    ("hanoi.lp", "n=5 t=31", 0),
    ("eight-puzzle.lp", "t=11", 0),
    ("eight-puzzle.lp", "t=15", 0),
    ("queens.lp", "n=11", 0),
    ("queens.lp", "n=100", 1),
    ("colouring.lp", "n=6 colours=6", 1),
    ("colouring.lp", "n=8 colours=9", 1),
    ("colouring.lp", "n=12 colours=15", 1),
    ("round-trip.lp", "n=6", 0),
    ("round-trip.lp", "n=7", 1),
    ("round-trip.lp", "n=10", 1),
    ("round-trip.lp", "n=20", 1),
    ("lights-out.lp", "n=9", 0),
    ("knapsack.lp", "n=28", 0),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// How many random programs to compare
    #[arg(long, default_value_t = 5_000)]
    random: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also time both, with hanoi.lp and eight-puzzle.lp from this folder
    #[arg(long)]
    time: Option<PathBuf>,
    /// Seconds for each run
    #[arg(long, default_value_t = 200.0)]
    cap: f64,
}

struct Clingo(ChildStdin, Lines<BufReader<ChildStdout>>);

impl Clingo {
    fn solve(&mut self, text: &str, flags: &[String], keep: bool, cap: f64) -> Result<Value> {
        writeln!(self.0, "{}", json!({ "text": text, "flags": flags, "keep": keep, "cap": cap }))?;
        Ok(serde_json::from_str(
            &self.1.next().context("clingo did not answer: pip install clingo")??,
        )?)
    }
}

fn ground(text: &str, constants: &str, cap: f64) -> Result<GroundProgram, Error> {
    let (mut program, mut limits) = (Program::new(), Limits::default());
    limits.interrupt = Interrupt::new().with_time_limit(Duration::from_secs_f64(cap));
    program.add(text)?;
    constants.split_whitespace().try_for_each(|constant| program.define(constant))?;
    program.ground(&limits)
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut python = Command::new("python3");
        python
            .args(["-c", include_str!("clingo_peer.py")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut python = python.spawn().context("python3")?;
        let (input, output) = python.stdin.take().zip(python.stdout.take()).context("no pipes")?;
        let mut clingo = Clingo(input, BufReader::new(output).lines());
        self.compare(&mut clingo)?;
        self.time(&mut clingo)?;
        drop(clingo);
        Ok(python.wait().map(drop)?)
    }

    fn compare(&self, clingo: &mut Clingo) -> Result<()> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let (mut same, mut differing, mut answer_sets) = (0, 0, 0);
        let mut task = Task::default();
        task.costs = Costs::AllOptimal;
        while same + differing < self.random {
            let text = random_program(&mut rng);
            let ground = ground(&text, "", self.cap).with_context(|| text.clone())?;
            let mut answers = Vec::new();
            for answer in ground.search(task) {
                let mut answer = answer?;
                answer.atoms.sort();
                answers.extend((answer.is_optimal || !ground.has_costs()).then_some(answer.atoms));
            }
            answers.sort();
            let expected =
                clingo.solve(&text, &["0".into(), "--opt-mode=optN".into()], true, self.cap)?;
            let theirs: Vec<Vec<String>> = serde_json::from_value(expected["answers"].clone())
                .with_context(|| format!("clingo refuses\n{text}"))?;
            let mut pairs = (0..=answers.len()).map(|it| (answers.get(it), theirs.get(it)));
            match pairs.find(|(ours, theirs)| json!(ours) != json!(theirs)) {
                Some((ours, theirs)) => {
                    println!("{text}ours: {ours:?}\nclingo: {theirs:?}\n");
                    differing += 1;
                }
                None => (same, answer_sets) = (same + 1, answer_sets + answers.len()),
            }
        }
        println!("{same} programs have the same {answer_sets} answer sets");
        ensure!(differing == 0, "{differing} programs differ");
        Ok(())
    }

    fn time(&self, clingo: &mut Clingo) -> Result<()> {
        let Some(folder) = &self.time else { return Ok(()) };
        println!(
            "\n| program | wanted | found | Casefile (s) | clingo (s) |\n|---|---|--:|--:|--:|"
        );
        let mut totals = [0.0; 2];
        for &(name, constants, wanted) in TIMED {
            let built_in = EXAMPLES.iter().find(|example| example.name == name);
            let text = built_in.map_or_else(
                || std::fs::read_to_string(folder.join(name)),
                |it| Ok(it.text.to_owned()),
            )?;
            let start = Instant::now();
            let ground = ground(&text, constants, self.cap)?;
            let mut search =
                ground.search(Task::default()).take(if wanted == 0 { usize::MAX } else { wanted });
            let found = search
                .try_fold((0, Vec::new()), |(count, _), answer| {
                    answer.map(|it| (count + 1, it.costs))
                })
                .ok();
            let ours = found.as_ref().map(|_| start.elapsed().as_secs_f64());

            let flags =
                constants.split(' ').map(|it| format!("--const={it}")).chain([wanted.to_string()]);
            let peer = clingo.solve(&text, &Vec::from_iter(flags), false, self.cap)?;
            let times = [ours, peer["seconds"].as_f64()];
            let shown = match &found {
                Some((_, costs)) if !costs.is_empty() => (
                    format!("cost {}", costs[0]),
                    peer["costs"][0].as_f64() == Some(costs[0] as f64),
                ),
                Some((count, _)) => (count.to_string(), peer["count"] == *count),
                None => ("-".to_owned(), true),
            };
            ensure!(
                shown.1 || times[1].is_none(),
                "{name} {constants}: {} here, but clingo has {peer}",
                shown.0
            );
            let [ours, theirs] = times
                .map(|time| time.map_or(format!("over {}", self.cap), |time| format!("{time:.2}")));
            println!(
                "| {name} {constants} | {} | {} | {ours} | {theirs} |",
                if wanted == 0 { "all" } else { "one" },
                shown.0
            );
            totals
                .iter_mut()
                .zip(times)
                .for_each(|(total, time)| *total += time.unwrap_or(self.cap));
        }
        println!("| total | | | {:.2} | {:.2} |", totals[0], totals[1]);
        Ok(())
    }
}
