//! The library and the program, as their users meet them.

#[cfg(feature = "cli")]
mod program;
mod reading;
