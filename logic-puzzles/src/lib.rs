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

pub use casefile_course as course;
pub use casefile_course::resolution as proofs;
pub use casefile_io::{CommandError, Conventions, Diagnostic, Engine, Source};
pub use casefile_liars as liars;
pub use casefile_liars as knights;
pub use casefile_planning as planning;
pub use casefile_planning::planner;

/// Writing the answers for people.
pub mod render {
    pub use casefile_planning::render as planning;
}
