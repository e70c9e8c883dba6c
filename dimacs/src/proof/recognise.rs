//! Telling a proof's form from its first bytes. A wrong form can only make a check fail.

use std::io;

use super::{Encoding, Format};
use crate::scan::{Scanner, Token};

/// How much of a proof is looked at to recognise its form.
pub(crate) const WINDOW: u64 = 1 << 20;
/// The same, for a binary proof that starts with a very long deletion.
pub(crate) const WIDE_WINDOW: u64 = 1 << 27;

pub(crate) fn encoding(start: &[u8]) -> Encoding {
    match start {
        // In binary LRAT `d` and 0 delete nothing, but no step starts with a blank. The text reader
        // names the cause: UTF-16 without its mark.
        [b'd', 0, b' ' | b'\t', ..] => Encoding::Text,
        [b'a' | b'd', rest @ ..] if rest.iter().any(|&byte| byte < b'\t') => Encoding::Binary,
        _ => Encoding::Text,
    }
}

/// An LRAT line is an id and then `d`, or an id above the formula's and two lists.
pub(crate) fn text_format(start: &[u8], original_clauses: usize) -> io::Result<Format> {
    let mut scanner = Scanner::new(start);
    let id = loop {
        match scanner.next()? {
            Token::Word(word) if word.starts_with(['c', 'C']) => scanner.skip_line()?,
            Token::Number(id @ 0..) => break id as u64,
            _ => return Ok(Format::Drat),
        }
    };
    let mut token = scanner.next_on_line()?;
    let deletes = matches!(&token, Token::Word(word) if word.eq_ignore_ascii_case("d"));
    let mut lists = 0;
    while let Token::Number(number) = token {
        lists += usize::from(number == 0);
        token = scanner.next_on_line()?;
    }
    let adds = lists == 2 && id > original_clauses as u64;
    Ok(if deletes || adds { Format::Lrat } else { Format::Drat })
}

/// How far the start of a binary proof makes sense. Zero bytes end lists. In DRAT each list starts
/// with `a` or `d`; in LRAT a list of hints follows each addition.
struct Fit {
    lists: usize,
    as_drat: usize,
    as_lrat: usize,
    /// As LRAT, it ends with the empty clause and its hints.
    refutes_as_lrat: bool,
}

fn lists(start: &[u8]) -> impl Iterator<Item = &[u8]> {
    start.split_inclusive(|&byte| byte == 0)
}

fn fit(start: &[u8]) -> Fit {
    let is_step = |list: &[u8]| matches!(list[0], b'a' | b'd');
    let as_drat = lists(start).take_while(|list| is_step(list)).count();
    let mut as_lrat = 0;
    let mut hints_follow = false;
    let mut refutes = false;
    for list in lists(start) {
        if !hints_follow && (!is_step(list) || list == b"a\0") {
            break;
        }
        hints_follow = !hints_follow && list[0] == b'a';
        if hints_follow {
            let numbers = list[1..].iter().filter(|byte| (1..0x80).contains(*byte)).count();
            refutes = numbers == 1;
        }
        as_lrat += 1;
    }
    Fit { lists: lists(start).count(), as_drat, as_lrat, refutes_as_lrat: refutes && !hints_follow }
}

/// The reading that goes further wins, and then the one that meets the empty clause.
pub(crate) fn binary_format(start: &[u8]) -> Format {
    let Fit { as_drat, as_lrat, refutes_as_lrat, .. } = fit(start);
    let is_whole = refutes_as_lrat && start.len() < WINDOW as usize;
    let ends_as_drat = lists(start).any(|list| list == b"a\0");
    if as_lrat > as_drat || as_lrat == as_drat && is_whole && !ends_as_drat {
        Format::Lrat
    } else {
        Format::Drat
    }
}

/// Whether a file with this `start` and this `end` is a proof as solvers write it, unpacked and
/// without comments. Lines of numbers could also be a formula without a header, so a text proof must
/// delete a clause or end with the empty one.
pub fn is_proof(start: &[u8], end: &[u8]) -> bool {
    if start.contains(&0) || end.ends_with(&[0]) {
        let Fit { lists, as_drat, as_lrat, .. } = fit(start);
        return lists == as_drat.max(as_lrat);
    }
    let Ok(text) = str::from_utf8(start) else { return false };
    let is_word = |word: &str| word == "d" || word == "-" || word.parse::<i64>().is_ok();
    // The last line may be cut, by the sample or by a solver that was killed.
    let is_step = |line: &str| !line.ends_with('\n') || line == "0\n" || line.ends_with(" 0\n");
    let deletes = text.contains("d ");
    let refutes = end.ends_with(b"\n0\n") || text == "0\n" || is_lone_lrat_refutation(text);
    (deletes || refutes)
        && text.split_ascii_whitespace().all(is_word)
        && text.split_inclusive('\n').all(is_step)
}

/// One step, which derives the empty clause from clauses with lower ids.
fn is_lone_lrat_refutation(text: &str) -> bool {
    let numbers: Result<Vec<i64>, _> = text.trim_end().split(' ').map(str::parse).collect();
    let Ok([id, 0, hints @ .., 0]) = numbers.as_deref() else { return false };
    hints.iter().all(|hint| (1..*id).contains(hint))
}
