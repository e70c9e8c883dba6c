//! The library and the program, as their users meet them.

mod certificates;
#[cfg(feature = "cli")]
mod checking;
#[cfg(feature = "cli")]
mod program;
mod reading;
