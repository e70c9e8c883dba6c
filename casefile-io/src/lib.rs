//! What the Casefile programs share: reading text as people save it, showing users' text safely
//! and, with the `cli` feature, the conventions of their command lines and the writing of files.
//!
//! It serves the other Casefile crates. Depend on those instead.
//!
//! ```
//! let saved_on_windows = b"\xff\xfep\0\r\0\n\0";
//! assert_eq!(casefile_io::decode(saved_on_windows)?, "p\n");
//! # Ok::<(), casefile_io::ReadError>(())
//! ```

#[cfg(feature = "cli")]
pub mod cli;
mod command;
mod comments;
mod conventions;
mod diagnostic;
mod format;
#[cfg(feature = "cli")]
pub mod output;
mod read;
mod words;

pub use command::{CommandError, Engine};
pub use comments::{before_comment, unquoted, without_comment};
pub use conventions::{Alternative, Choice, Conventions, Doubt, Sense, Setting, UnknownNotation};
pub use diagnostic::{Advice, Diagnostic, Excerpt, Source, read_normalised, span_of};
pub use format::{Format, VisitRow, dot_string};
pub use read::{ReadError, decode, read_text};
pub use sat_core::text::{Normalised, is_blank, normalised};
pub use words::{clip, count_of, list, nearest, pad, printable, width};
