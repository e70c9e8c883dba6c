//! Reading text files in whatever encoding they were saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{UTF_8, WINDOWS_1252};

/// The largest text file that is read.
const MAX_BYTES: u64 = 64 << 20;
const DOS_END_OF_FILE: char = '\x1a';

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
    /// It has zero bytes, and no byte-order mark to explain them.
    #[error(
        "this is not plain text (or is UTF-16 without a byte-order mark); save it as a text file (UTF-8)"
    )]
    ZeroBytes,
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

/// Decodes UTF-8, Windows-1252, or UTF-16 with a byte-order mark. Line ends become `\n`, and the
/// marks of the file's start and end go. Nothing else changes: each reader decides what is
/// [blank](crate::is_blank), and which names are [the same](crate::normalised).
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    // A statistical detector will not do: it takes `¬p | ¬q` in Windows-1252 for Chinese.
    let unless_marked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, _, is_malformed) = unless_marked.decode(bytes);
    if text.contains('\0') {
        return Err(ReadError::ZeroBytes);
    }
    if is_malformed || text.starts_with("{\\rtf") {
        return Err(ReadError::NotText);
    }
    let text = text.trim_end_matches(DOS_END_OF_FILE);
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let saved: [Vec<u8>; 5] = [
            "\u{feff}Zoë ¬p\r\nq".into(),
            "Zoë ¬p\rq".into(),
            b"Zo\xeb \xacp\nq\x1a".into(),
            utf16("\u{feff}Zoë ¬p\r\nq", u16::to_le_bytes),
            utf16("\u{feff}Zoë ¬p\nq", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), "Zoë ¬p\nq");
        }
    }

    #[test]
    fn short_windows_files_are_not_taken_for_another_script() {
        for text in ["¬p", "¬p | ¬q", "¬A -> ¬B", "¬(p · q)", "naïve", "“Zoë”"] {
            assert_eq!(decode(&WINDOWS_1252.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn content_is_not_changed() {
        let text = "a\u{a0}b e\u{301} soft\u{ad}ly \u{200b}\u{feff}\u{2028}\x1a.";
        assert_eq!(decode(text.as_bytes()).unwrap(), text);
    }

    #[test]
    fn what_is_not_text_is_refused() {
        let unmarked = utf16("p & q", u16::to_le_bytes);
        let cut_short = b"\xff\xfep\0q";
        for bytes in [&b"PK\x03\x04\x14\0\0\0"[..], &unmarked] {
            assert!(matches!(decode(bytes), Err(ReadError::ZeroBytes)));
        }
        for bytes in [&b"{\\rtf1 p}"[..], cut_short] {
            assert!(matches!(decode(bytes), Err(ReadError::NotText)));
        }
    }
}
