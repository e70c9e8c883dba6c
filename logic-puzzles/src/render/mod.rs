//! Replies as text, Markdown, LaTeX and DOT.

pub mod course;
mod format;
mod liars;
pub mod planning;

pub use format::{Format, dot_string};
