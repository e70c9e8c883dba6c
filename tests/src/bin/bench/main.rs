//! Benchmarks. Build everything first: `cargo build --release --workspace`.

mod cactus;
mod clue;
mod formulas;
mod instances;
mod peers;
mod programs;
mod random_programs;
mod solvers;
mod standings;

use clap::Parser;

#[derive(Parser)]
enum Benchmark {
    /// Time the Clue marks, odds and explanations over simulated games
    Clue(clue::Arguments),
    /// Time parsing, converting and solving very large formulas
    Formulas(formulas::Arguments),
    /// Run SAT solvers side by side on folders of instances, and check their answers
    Solvers(solvers::Arguments),
    /// Count or optimise beside a peer, which Python must be able to import
    Peer(peers::Arguments),
    /// Compare answer sets and times with clingo, which Python must be able to import
    Programs(programs::Arguments),
    /// Write harder instances for `solvers`
    Instances(instances::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Clue(arguments) => arguments.run(),
        Benchmark::Formulas(arguments) => arguments.run(),
        Benchmark::Instances(arguments) => arguments.run(),
        Benchmark::Peer(arguments) => arguments.run(),
        Benchmark::Programs(arguments) => arguments.run(),
        Benchmark::Solvers(arguments) => arguments.run(),
    }
}
