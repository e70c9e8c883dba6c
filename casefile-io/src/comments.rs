//! Quoted names and `#` comments, which the line-based files share.

use crate::is_blank;

/// The characters of `text` that are not in a quoted name, with their places.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    let mut is_escaped = false;
    text.char_indices().filter(move |&(_, c)| {
        is_quoted ^= !is_escaped && matches!(c, '"' | '“' | '”');
        is_escaped = !is_escaped && c == '\\';
        !is_quoted
    })
}

/// `line` up to its `#` comment. A `#` in a quoted name starts none.
pub fn before_comment(line: &str) -> &str {
    unquoted(line).find(|&(_, c)| c == '#').map_or(line, |(at, _)| &line[..at])
}

/// The same, trimmed.
pub fn without_comment(line: &str) -> &str {
    before_comment(line).trim_matches(is_blank)
}
