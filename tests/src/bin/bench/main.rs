//! Benchmarks. Build everything first: `cargo build --release --workspace`.

mod cactus;
mod solvers;

use clap::Parser;

#[derive(Parser)]
enum Benchmark {
    /// Run SAT solvers side by side on folders of instances, and check their answers
    Solvers(solvers::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Solvers(arguments) => arguments.run(),
    }
}
