//! What a run of words claims, as a formula.

mod further;
mod grammar;
mod meaning;
mod parser;
mod predicate;
mod questions;
mod referents;

pub use further::Further;
pub use grammar::{Category, is_grammar_word};
pub use parser::equivalent;
pub use parser::{Parser, Voice};
pub use questions::{how_many, whether, who};
