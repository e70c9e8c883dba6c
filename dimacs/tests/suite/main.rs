//! The library and the program, as their users meet them.

#[cfg(unix)]
mod external;
mod certificates;
#[cfg(feature = "cli")]
mod checking;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod questions;
mod reading;
