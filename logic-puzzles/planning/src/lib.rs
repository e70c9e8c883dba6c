//! The planner, the puzzles that are solved by SAT, and the coins.

pub mod coins;
pub mod commands;
pub mod cube;
pub(crate) mod grid;
pub mod hanoi;
pub mod lights_out;
pub mod pegs;
pub mod planner;
pub mod render;
pub mod sokoban;
pub mod tiles;
pub mod tour;
pub mod wumpus;

pub use casefile_io::{CommandError, Diagnostic, Engine, Source};
pub use grid::{Size, SizeError, Square};
