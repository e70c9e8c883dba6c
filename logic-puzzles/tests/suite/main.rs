//! The library against brute force, and the program as its users meet it.

mod formulas;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod workbench;
