//! Matching what a person types with the terms of a game.

use casefile_io::normalised;

/// The names in `text`, in lower case: `mark(1,2)`, `(MARK 1 2)` and `mark 1 2` give the same.
pub(super) fn words(text: &str) -> Vec<String> {
    let text = normalised(text);
    let words = text.split(|next: char| next.is_whitespace() || "(),".contains(next));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The position of the one candidate that `text` means.
pub(super) fn find<'a>(text: &str, candidates: impl Iterator<Item = &'a str>) -> Option<usize> {
    let typed = words(text);
    let exact = normalised(text).replace(' ', "");
    let matches: Vec<(usize, &str)> =
        candidates.enumerate().filter(|(_, candidate)| words(candidate) == typed).collect();
    match matches[..] {
        [(only, _)] => Some(only),
        _ => matches.iter().find(|(_, candidate)| *candidate == exact).map(|&(index, _)| index),
    }
}

/// Splits a joint move into its terms: at commas and spaces outside brackets.
pub(super) fn split_moves(text: &str) -> Vec<&str> {
    let mut depth = 0usize;
    let mut is_gap = |next: char, gap: fn(char) -> bool| {
        depth = match next {
            '(' => depth + 1,
            ')' => depth.saturating_sub(1),
            _ => depth,
        };
        depth == 0 && gap(next)
    };
    let by_commas: Vec<&str> = text.split(|next| is_gap(next, |next| next == ',')).collect();
    if by_commas.len() > 1 {
        return by_commas;
    }
    text.split(|next| is_gap(next, char::is_whitespace)).filter(|part| !part.is_empty()).collect()
}
