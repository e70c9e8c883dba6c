//! The library against brute force, and the program as its users meet it.

mod coins;
mod cube;
mod exercises;
mod formulas;
mod hanoi;
mod knights;
mod liars;
mod lights_out;
mod pasted_text;
mod pegs;
mod planner;
mod program;
mod programs;
mod proofs;
mod replies;
mod sokoban;
mod streaming;
mod tiles;
mod tour;
mod workbench;
mod wumpus;
