//! The crate against truth tables and brute force.

mod conformance;
mod encodings;
mod formulas;
mod proving;
mod reasoning;
mod support;
