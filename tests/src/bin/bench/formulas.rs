//! Times the `logic` program on very large formulas of several shapes.

use std::fs::File;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const COMMANDS: [&str; 7] = ["parse", "sat", "valid", "tseitin", "nnf", "cnf", "dnf"];

#[derive(clap::Args)]
pub struct Arguments {
    /// About how many connectives each formula has
    #[arg(long, default_value_t = 100_000)]
    connectives: usize,
    /// Seconds that each command may take
    #[arg(long, default_value = "20")]
    time_limit: String,
}

fn shapes(size: usize) -> Vec<(&'static str, String)> {
    let joined = |count: usize, sign: &str, part: &dyn Fn(usize) -> String| {
        (0..=count).map(part).collect::<Vec<_>>().join(sign)
    };
    let chain = |sign| joined(size, sign, &|i| format!("p{i}"));
    let nested = joined(size - 1, "", &|i| format!("p{i} {} (", ["&", "|"][i % 2]));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut trees: Vec<String> =
        (0..=size).map(|_| format!("p{}", rng.random_range(0..=size / 10))).collect();
    while trees.len() > 1 {
        let mut sign = || [" & ", " | ", " -> ", " <-> "][rng.random_range(0..4)];
        trees = trees.chunks(2).map(|pair| format!("({})", pair.join(sign()))).collect();
    }
    vec![
        ("and", chain(" & ")),
        ("or", chain(" | ")),
        ("implies", chain(" -> ")),
        ("iff", chain(" <-> ")),
        ("negations", "~".repeat(size) + "p"),
        ("nested", nested + "q" + &")".repeat(size)),
        ("rules", joined(size / 2, " & ", &|i| format!("(p{i} -> p{})", i + 1))),
        ("random", trees.remove(0)),
    ]
}

/// The CPU time of the child processes that have ended.
fn children_seconds() -> Result<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = std::fs::read_to_string("/proc/self/stat").context("this benchmark needs Linux")?;
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(fields.skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_PER_SECOND)
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let program = casefile_tests::programs_folder()?.join("logic");
        let file = tempfile::NamedTempFile::new()?;
        println!("CPU seconds; * refused as too large, or stopped");
        println!("{:10}{}", "", COMMANDS.map(|name| format!("{name:>8} ")).concat());
        for (shape, text) in shapes(self.connectives.max(1)) {
            std::fs::write(&file, text)?;
            print!("{shape:10}");
            for command in COMMANDS {
                let before = children_seconds()?;
                let status = Command::new(&program)
                    .args([command, "-", "--time-limit", &self.time_limit])
                    .stdin(File::open(&file)?)
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .status()?;
                let mark = match status.code() {
                    Some(0) => ' ',
                    Some(3) => '*',
                    _ => bail!("`logic {command}` failed on {shape}: {status}"),
                };
                print!("{:8.2}{mark}", children_seconds()? - before);
            }
            println!();
        }
        Ok(())
    }
}
