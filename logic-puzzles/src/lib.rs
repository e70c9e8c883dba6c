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

pub mod course;
pub mod liars;
mod order;
#[doc(hidden)]
pub mod pages;
pub mod planning;
pub mod render;

pub use casefile_io::{CommandError, Conventions, Diagnostic, Engine, Source};
pub use course::{exercises, normal_forms, proofs, questions, tables};
pub use liars as knights;
pub use planning::grid::{Size, SizeError, Square};
pub use planning::{coins, cube, hanoi, lights_out, pegs, planner, sokoban, tiles, tour, wumpus};
