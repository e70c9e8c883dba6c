//! Small helpers for text that people read.

use std::borrow::Cow;
use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

/// `text` with the characters that would steer a terminal written as escapes. Line ends stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control() && c != '\n' && c != '\t'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|c| if steers(c) { c.escape_unicode().to_string() } else { c.to_string() })
        .collect()
}

/// How many terminal columns `text` takes.
pub fn width(text: &str) -> usize {
    text.width()
}

/// `text` followed by enough spaces to fill `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// As much of the start of `text` as fits in `columns`.
pub fn clip(text: &str, columns: usize) -> &str {
    let ends = text.char_indices().map(|(at, letter)| at + letter.len_utf8());
    &text[..ends.take_while(|&end| text[..end].width() <= columns).last().unwrap_or(0)]
}

/// "a", "a and b", "a, b and c", with `last` as the joining word.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(end) if !items.is_empty() => format!("{} {last} {end}", items.join(", ")),
        end => end.unwrap_or_default(),
    }
}

/// "1 card", "2 cards", "2 pushes", "2 entries".
pub fn count_of(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{count} {stem}ies"),
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("sh") => format!("{count} {noun}es"),
        _ => format!("{count} {noun}s"),
    }
}

/// Up to three of `known` that `typed` may be a slip for, the likeliest first.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    // Scoring takes the product of the lengths.
    let start = |text: &str| text.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let typed = start(typed);
    let score = |name: &'a str| (strsim::jaro_winkler(&typed, &start(name)), name);
    let mut scored: Vec<(f64, &str)> =
        known.into_iter().map(score).filter(|&(score, _)| score > 0.75).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(3).map(|(_, name)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_do_not_reach_the_terminal() {
        assert_eq!(printable("a\x1b[2J\n"), "a\\u{1b}[2J\n");
    }

    #[test]
    fn a_long_name_is_scored_by_its_start() {
        let long = "kitchen".repeat(100_000);
        assert_eq!(nearest(&long[..64], [long.as_str()]), [long.as_str()]);
    }

    #[test]
    fn phrases_read_well() {
        assert_eq!(list(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(
            [count_of(1, "push"), count_of(2, "entry"), count_of(0, "play")],
            ["1 push", "2 entries", "0 plays"]
        );
        assert_eq!(nearest("Kichen", ["hall", "kitchen"]), ["kitchen"]);
        assert_eq!(pad("太郎", 5), "太郎 ");
    }
}
