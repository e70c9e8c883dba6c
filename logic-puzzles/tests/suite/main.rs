//! The library against brute force, and the program as its users meet it.

mod coins;
mod exercises;
mod formulas;
mod knights;
mod lights_out;
mod planner;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod proofs;
mod tour;
#[cfg(feature = "cli")]
mod workbench;
mod wumpus;
