//! The commands that read formulas, answer questions about them and convert them.

pub mod dimacs;
pub mod forms;
pub mod knowledge;
pub mod models;
pub mod reading;
pub mod repl;
pub mod verdicts;
