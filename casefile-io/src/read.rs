//! Reading text files in whatever encoding they were saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

/// The largest text file that is read.
const MAX_BYTES: u64 = 64 << 20;

/// A file that could not be read as text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is over 64 MiB.
    #[error("the file is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// It holds something else.
    #[error("this is not plain text; save it as a text file (UTF-8)")]
    NotText,
}

/// Reads a file, or standard input for `-`, and [decodes](decode) it.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    let input: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if input.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    decode(&bytes)
}

/// The label of the UTF-16 encoding that a file seems to have, by its first bytes.
pub fn sniff_utf16(start: &[u8]) -> Option<&'static str> {
    match start {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => Some(UTF_16LE.name()),
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => Some(UTF_16BE.name()),
        _ => None,
    }
}

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252. Line ends become `\n`, unusual spaces
/// become plain ones, invisible marks go, and accents are composed.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let text = match sniff_utf16(bytes).and_then(|label| Encoding::for_label(label.as_bytes())) {
        Some(encoding) => encoding
            .decode_without_bom_handling_and_without_replacement(bytes)
            .ok_or(ReadError::NotText)?,
        None => std::str::from_utf8(bytes)
            .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Into::into),
    };
    if text.contains('\0') || text.starts_with("{\\rtf") {
        return Err(ReadError::NotText);
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n");
    let plain = text.trim_end_matches('\x1a').chars().filter_map(|c| match c {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' | '\u{200e}' | '\u{200f}' => None,
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    });
    Ok(if text.is_ascii() { plain.collect() } else { plain.nfc().collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let saved: [Vec<u8>; 6] = [
            "\u{feff}Zoë ¬p\r\nq".into(),
            "Zoe\u{308}\u{a0}¬p\rq".into(),
            b"Zo\xeb \xacp\nq\x1a".into(),
            utf16("\u{feff}Zoë ¬p\r\nq", u16::to_le_bytes),
            utf16("\u{feff}Zoë ¬p\nq", u16::to_be_bytes),
            utf16("Zoë ¬p\nq", u16::to_le_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), "Zoë ¬p\nq");
        }
    }

    #[test]
    fn binary_files_are_refused() {
        assert!(matches!(decode(b"PK\x03\x04\x14\0\0\0"), Err(ReadError::NotText)));
    }
}
