//! The planner and the puzzles, against brute force and known results.

mod coins;
mod commands;
mod cube;
mod hanoi;
mod lights_out;
mod pegs;
mod planner;
mod sokoban;
mod tiles;
mod tour;
mod wumpus;
