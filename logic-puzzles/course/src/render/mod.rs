//! Replies as text, Markdown, LaTeX and DOT.

pub mod course;

pub use casefile_io::{Format, dot_string};
