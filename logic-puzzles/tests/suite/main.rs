//! The library against brute force, and the program as its users meet it.

mod coins;
mod cube;
mod exercises;
mod formulas;
mod hanoi;
mod knights;
mod lights_out;
mod pegs;
mod planner;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod proofs;
#[cfg(feature = "cli")]
mod sokoban;
mod tiles;
mod tour;
#[cfg(feature = "cli")]
mod workbench;
mod wumpus;
