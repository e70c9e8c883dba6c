//! What commands give back, and the pieces from which the features write it for people.

pub mod graph;
pub mod json;
pub mod listing;
pub mod reply;
pub mod words;

use std::io::{self, Write};

use casefile_io::Format;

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
