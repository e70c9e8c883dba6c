//! Rules with variables: [answer-set programs](asp) and [game descriptions](gdl), on one grounder.
//!
//! ```
//! use logic_programs::{Limits, asp};
//!
//! let mut program = asp::Program::new();
//! program.add("{ tea; coffee } = 1.  awake :- coffee.  :- not awake.")?;
//! let ground = program.ground(&Limits::default())?;
//! for answer in ground.search(asp::Task::default()) {
//!     assert_eq!(answer?.atoms, ["awake", "coffee"]);
//! }
//! # Ok::<(), logic_programs::Error>(())
//! ```
//!
//! A front end starts at [`commands`].

pub mod asp;
pub mod commands;
mod cursor;
mod error;
mod examples;
pub mod gdl;
mod graph;
mod ground;
mod limits;
mod lint;
mod syntax;
mod term;

pub use casefile_io::{CommandError, Diagnostic, Engine, Source};
pub use error::Error;
pub use examples::{EXAMPLES, Example};
pub use limits::Limits;
