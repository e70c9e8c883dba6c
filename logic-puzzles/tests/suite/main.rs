//! The library against brute force, and the program as its users meet it.

mod coins;
mod exercises;
mod formulas;
mod hanoi;
mod knights;
mod planner;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod proofs;
#[cfg(feature = "cli")]
mod sokoban;
#[cfg(feature = "cli")]
mod workbench;
