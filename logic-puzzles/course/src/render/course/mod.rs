//! The replies of [`course`](crate::course), written for people.

mod chain;
mod deductions;
mod forms;
mod gradebooks;
mod grades;
mod graph;
mod lists;
mod proofs;
mod repl;
mod sheets;
mod spread;
mod trace;
mod trees;
mod verdicts;
mod words;

use std::io::{self, Write};

pub use gradebooks::{Platform, csv, gradebook};
pub use grades::{FeedbackPage, feedback_pages};
pub(crate) use grades::{score, why_unmarked};
pub use sheets::questions_file;
pub(crate) use sheets::sheet_instructions;
pub(crate) use trees::tree_text;

use super::Format;

/// An answer that can be written as text, Markdown or LaTeX.
pub trait Render {
    /// Writes it in `format`. Users' text stays text.
    fn render(&self, format: Format, out: &mut dyn Write) -> io::Result<()>;
}

/// An answer that can be drawn as a graph.
pub trait Draw {
    /// Writes it in the DOT language.
    fn draw(&self, out: &mut dyn Write) -> io::Result<()>;
}
