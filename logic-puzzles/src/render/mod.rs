//! Replies as text, Markdown, LaTeX and DOT.

mod format;

pub use format::{Format, dot_string};
