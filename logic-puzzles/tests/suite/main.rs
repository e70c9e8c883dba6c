//! The library against brute force, and the program as its users meet it.

mod knights;
#[cfg(feature = "cli")]
mod program;
