//! Phrases that several replies share.

use itertools::Itertools;

/// Joint moves in a row, as `a, b` for one role and `(a, x) (b, y)` for several.
pub(super) fn show_play(play: &[Vec<&str>]) -> String {
    match play.first().map(Vec::len) {
        None => "no moves".to_owned(),
        Some(1) => play.concat().join(", "),
        Some(_) => play.iter().map(|joint| format!("({})", joint.join(", "))).join(" "),
    }
}
