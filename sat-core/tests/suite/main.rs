//! The crate against truth tables and brute force.

mod circuits;
mod conformance;
mod counting;
mod encodings;
mod formulas;
mod optimizing;
mod proving;
mod reasoning;
mod stopping;
mod sums;
mod support;
