//! Replies as text, Markdown, LaTeX and DOT.

pub mod course;
mod format;
pub mod planning;

pub use format::{Format, dot_string};
