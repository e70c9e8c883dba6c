//! Running the `logic` program.

pub use casefile_runner::Run;

#[track_caller]
pub fn logic(arguments: &[&str], input: &str) -> Run {
    casefile_runner::run(env!("CARGO_BIN_EXE_logic"), arguments, input)
}
