//! A logic course: the workbench, proofs, exercises and marking.

pub mod exercises;
pub mod normal_forms;
pub mod proofs;
pub mod questions;
pub mod tables;
