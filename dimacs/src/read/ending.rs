//! Noticing that a file stops in the middle of a line that bears on a count. To a solver such a
//! line is a comment, so the header's number of clauses does not cover it.

use std::io::Read;

use super::directive::is_number;
use crate::scan::Scanner;
use crate::{Diagnostic, ReadError, ReadOptions};

/// Call it at the end of a line that holds `start` and then `text`. It may move to the next token.
/// `w_needs_zero` tells that a `w` line is not Cachet's, which has no 0.
pub fn check_counting_line(
    scanner: &mut Scanner<impl Read>,
    [start, text]: [&str; 2],
    w_needs_zero: bool,
    options: ReadOptions,
) -> Result<Option<Diagnostic>, ReadError> {
    let line = scanner.line;
    let lacks_line_end = scanner.stops_inside(line)?;
    if scanner.skip_blanks()? {
        return Ok(None);
    }
    let text = format!("{start} {text}").to_lowercase();
    let words: Vec<&str> = text.split_whitespace().collect();
    if lacks_zero(&words, w_needs_zero) {
        options.cut_short(line, "the last line does not end with 0", "add the 0").map(Some)
    } else if lacks_line_end && may_go_on(&words) {
        options.cut_short(line, "the last line has no line end", "add one").map(Some)
    } else {
        Ok(None)
    }
}

/// Whether the line is of a kind that ends with 0, and does not.
fn lacks_zero(words: &[&str], w_needs_zero: bool) -> bool {
    let is_open =
        |list: &[&str]| list.iter().take_while(|word| is_number(word)).last() != Some(&"0");
    match words {
        // In `c p weight 1 0`, the 0 is the weight, or the start of it.
        ["c", "p", "weight", rest @ ..] => rest.len() < 3,
        ["w", rest @ ..] => rest.len() < if w_needs_zero { 3 } else { 2 },
        ["c", "p", "show" | "optshow", vars @ ..] | ["vp", vars @ ..] => is_open(vars),
        ["c", "ind", vars @ ..] if !vars.is_empty() => {
            vars.iter().all(|word| is_number(word)) && is_open(vars)
        }
        _ => false,
    }
}

/// Whether only a line end would show that the last word is whole.
fn may_go_on(words: &[&str]) -> bool {
    match words {
        ["c", "p" | "ind"] | ["c", "p", _] | ["w", _, _] => true,
        ["c", "must", "multiply" | "mutiply", rest @ ..] => rest.len() < ["by", "N", "0"].len(),
        ["c", "weights", first, ..] => is_number(first),
        _ => false,
    }
}
