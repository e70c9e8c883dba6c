//! The answers about formulas, written for people.

mod forms;
mod lists;
mod repl;
mod spread;
mod verdicts;
