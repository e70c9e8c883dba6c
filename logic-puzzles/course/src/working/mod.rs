//! Commands that show reasoning step by step: proofs, chaining and solver traces.

pub mod chain;
pub mod check;
pub mod prove;
pub mod search;
pub mod steps;
pub mod trace;
