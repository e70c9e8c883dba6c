//! A logic course's workbench, and puzzles solved by SAT.
//!
//! ```
//! use logic_puzzles::knights::{Puzzle, Role};
//! use sat_core::Backend;
//!
//! let puzzle: Puzzle = r#"Ann says, "Bo and I are both knaves.""#.parse()?;
//! let outcome = puzzle.solve(Backend::Cdcl.solver(), 10)?;
//! assert_eq!(outcome.solutions[0].roles, [Role::Knave, Role::Knight]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To solve a puzzle of your own, start at [`planner`].

pub mod coins;
pub mod cube;
pub mod exercises;
mod grid;
pub mod hanoi;
pub mod knights;
pub mod lights_out;
pub mod normal_forms;
mod order;
pub mod pegs;
pub mod planner;
pub mod proofs;
pub mod questions;
pub mod sokoban;
pub mod tables;
mod text;
pub mod tiles;
pub mod tour;
pub mod wumpus;

pub use grid::{Size, SizeError, Square};
pub use text::{Premise, TextError, read_premises};
