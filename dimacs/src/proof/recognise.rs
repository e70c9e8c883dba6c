//! Telling a proof's form from its first bytes. A wrong guess can only make a check fail.

use std::io;

use super::{Encoding, Format};
use crate::scan::{Scanner, Token};

/// How much of a proof is looked at to recognise its form.
pub(super) const WINDOW: u64 = 1 << 20;
/// The same, for a binary proof that starts with a very long deletion.
pub(super) const WIDE_WINDOW: u64 = 1 << 27;

pub(super) fn encoding(start: &[u8]) -> Encoding {
    match start {
        // UTF-16 text; no proof starts by deleting the empty clause.
        [b'd', 0, ..] => Encoding::Text,
        [b'a' | b'd', rest @ ..] if rest.iter().any(|&byte| byte < b'\t') => Encoding::Binary,
        _ => Encoding::Text,
    }
}

/// An LRAT line is an id and then `d`, or an id above the formula's and two lists.
pub(super) fn text_format(start: &[u8], original_clauses: usize) -> io::Result<Format> {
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

/// Zero bytes end lists. In DRAT each list starts with `a` or `d`; in LRAT a list of hints follows
/// each addition. The reading that goes further wins, and then the one that meets the empty clause.
pub(super) fn binary_format(start: &[u8]) -> Format {
    let lists = || start.split_inclusive(|&byte| byte == 0);
    let is_step = |list: &[u8]| matches!(list[0], b'a' | b'd');
    let as_drat = lists().take_while(|list| is_step(list)).count();
    let (mut as_lrat, mut hints_follow, mut refutes) = (0, false, false);
    for list in lists() {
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
    let is_whole = refutes && !hints_follow && start.len() < WINDOW as usize;
    let ends_as_drat = lists().any(|list| list == b"a\0");
    if as_lrat > as_drat || as_lrat == as_drat && as_lrat == 2 && is_whole && !ends_as_drat {
        Format::Lrat
    } else {
        Format::Drat
    }
}
