//! Reading text by how it looks. Text pasted from a slide or a web page holds marks that nobody
//! sees, spaces that are not the space bar's, and accents apart from their letters.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

const CTRL_Z: char = '\x1a';
const INVISIBLE_MARKS: [char; 7] = [
    CTRL_Z,     // DOS's end of file
    '\u{ad}',   // soft hyphen
    '\u{200b}', // zero-width space
    '\u{200e}', // left-to-right mark
    '\u{200f}', // right-to-left mark
    '\u{2060}', // word joiner
    '\u{feff}', // byte-order mark
];

/// Whether `c` is white space or an invisible mark, such as a soft hyphen or a byte-order mark.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || INVISIBLE_MARKS.contains(&c)
}

/// `text` in the form in which names are compared: accents composed (NFC), invisible marks
/// dropped, and Unicode's other spaces and line separators made plain.
///
/// ```
/// assert_eq!(sat_core::text::normalised("Zoe\u{308}\u{a0}Pea\u{ad}cock"), "Zoë Peacock");
/// ```
pub fn normalised(text: &str) -> Cow<'_, str> {
    if is_plain_ascii(text) {
        return text.into();
    }
    text.chars().filter_map(plain).nfc().collect()
}

fn is_plain_ascii(text: &str) -> bool {
    text.is_ascii() && !text.contains(CTRL_Z)
}

fn plain(c: char) -> Option<char> {
    match c {
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if INVISIBLE_MARKS.contains(&c) => None,
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    }
}

/// Whether `c` shows, and never joins what comes before it. Text that is cut before such
/// characters can be normalised piece by piece.
fn starts_piece(c: char) -> bool {
    plain(c).is_some_and(|c| {
        canonical_combining_class(c) == 0 && is_nfc_quick([c].into_iter()) == IsNormalized::Yes
    })
}

/// A [`normalised`] text that knows where its parts were written, so that a reader can work on it
/// and still place its errors in the original.
///
/// ```
/// use sat_core::text::Normalised;
///
/// let text = Normalised::new("\u{feff}p\u{a0}?");
/// assert_eq!(text.as_str(), "p ?");
/// assert_eq!(&text.original()[text.original_span(2..3)], "?");
/// ```
#[derive(Clone, Debug)]
pub struct Normalised<'a> {
    original: &'a str,
    text: Cow<'a, str>,
    /// The end of each piece that changed, in order.
    anchors: Vec<Anchor>,
}

/// One place, as a byte offset in each of the two texts.
#[derive(Clone, Copy, Debug, Default)]
struct Anchor {
    normalised: usize,
    original: usize,
}

impl<'a> Normalised<'a> {
    /// Normalises `original`.
    pub fn new(original: &'a str) -> Normalised<'a> {
        let mut anchors = Vec::new();
        if is_plain_ascii(original) {
            return Normalised { original, text: original.into(), anchors };
        }
        let mut text = String::with_capacity(original.len());
        let mut start = 0;
        let cuts = original.match_indices(starts_piece).map(|(at, _)| at);
        for end in cuts.chain([original.len()]) {
            let written = &original[start..end];
            let piece = normalised(written);
            text.push_str(&piece);
            if piece != written {
                anchors.push(Anchor { normalised: text.len(), original: end });
            }
            start = end;
        }
        Normalised { original, text: text.into(), anchors }
    }

    /// The normalised text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The text as it was written.
    pub fn original(&self) -> &'a str {
        self.original
    }

    /// Where the byte at `offset` of the normalised text was written.
    pub fn original_offset(&self, offset: usize) -> usize {
        let passed = self.anchors.partition_point(|anchor| anchor.normalised <= offset);
        let before = self.anchors[..passed].last().copied().unwrap_or_default();
        let limit = self.anchors.get(passed).map_or(self.original.len(), |next| next.original);
        let unchanged = offset - before.normalised;
        self.original.floor_char_boundary(before.original.saturating_add(unchanged).min(limit))
    }

    /// Where the bytes `span` of the normalised text were written.
    pub fn original_span(&self, span: Range<usize>) -> Range<usize> {
        self.original_offset(span.start)..self.original_offset(span.end)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Letters, accents, Hangul's parts, characters that NFC replaces, and blanks of every kind.
    const AWKWARD: &str = "[ae?= \n\u{301}\u{323}\u{338}\u{344}\u{958}\u{1100}\u{1161}\u{11a8}\
                           \u{212b}\u{2000}\u{a0}\u{ad}\u{200b}\u{feff}\u{2028}\x1a]{0,12}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn pieces_agree_with_the_whole_and_lead_back_to_their_places(written in AWKWARD) {
            let text = Normalised::new(&written);
            prop_assert_eq!(text.as_str(), normalised(&written));
            let found = text.as_str().match_indices('?').map(|(at, _)| text.original_offset(at));
            prop_assert!(found.eq(written.match_indices('?').map(|(at, _)| at)));
            for at in 0..text.as_str().len() {
                prop_assert!(written.get(text.original_span(at..at + 1)).is_some());
            }
        }
    }
}
