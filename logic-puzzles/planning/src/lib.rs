//! A SAT planner, and puzzles that are solved with it or straight by a solver.
//!
//! To solve a puzzle of your own, start at [`planner`]. Every other module is one puzzle. It holds
//! the rules, and a `command` whose `solve` does what the `logic` program does. The answer
//! serialises to the program's JSON and displays as its text, and most are [`Illustrated`].
//!
//! ```
//! use casefile_planning::{Engine, hanoi};
//!
//! let mut request = hanoi::command::Request::default();
//! request.disks = Some(2);
//! let answer = hanoi::command::solve(&request, &Engine::default())?;
//! assert_eq!(serde_json::to_string(&answer)?, r#"{"moves":[[1,3],[1,2],[3,2]]}"#);
//! assert!(answer.to_string().starts_with("Solved in 3 moves"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod coins;
mod command;
pub mod cube;
mod drawing;
mod grid;
pub mod hanoi;
pub mod lights_out;
pub mod pegs;
pub mod planner;
pub mod sokoban;
pub mod tiles;
pub mod tour;
pub mod wumpus;

pub use casefile_io::{CommandError, Diagnostic, Engine, Source};
pub use command::Clauses;
pub use drawing::{Illustrated, Pictures};
pub use grid::{Size, SizeError, Square};
