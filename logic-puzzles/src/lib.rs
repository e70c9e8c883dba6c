//! A logic course's workbench, and puzzles solved by SAT.
//!
//! ```
//! let premises = logic_puzzles::read_premises("rain -> wet  # a comment\nrain\n")?;
//! assert_eq!(premises[1].line, 2);
//! # Ok::<(), logic_puzzles::TextError>(())
//! ```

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
