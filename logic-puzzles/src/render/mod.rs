//! Replies as text, Markdown, LaTeX and DOT.

pub mod course;
mod format;

pub use format::{Format, dot_string};
