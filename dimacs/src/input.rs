//! Opening a file, and unpacking it by what it holds, whatever its name.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

/// Opens the file at `path`, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The first `count` bytes of `input`, and a reader of all of it.
pub(crate) fn peek<'a>(
    mut input: impl Read + 'a,
    count: u64,
) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    input.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Unpacks gzip, xz and bzip2, and passes anything else on.
pub(crate) fn unpack<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (start, input) = peek(input, 6)?;
    let refuse = |format| {
        Err(io::Error::other(format!(
            "this is a {format} file; unpack it first, or use gzip, xz or bzip2"
        )))
    };
    Ok(match start[..] {
        [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(input)),
        [0xfd, b'7', b'z', b'X', b'Z', 0] => {
            Box::new(lzma_rust2::XzReader::new(BufReader::new(input), true))
        }
        [b'B', b'Z', b'h', ..] => Box::new(bzip2::read::MultiBzDecoder::new(input)),
        [b'P', b'K', 3, 4, ..] => return refuse("zip"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => return refuse("zstd"),
        [b'7', b'z', 0xbc, 0xaf, ..] => return refuse("7z"),
        _ => input,
    })
}

/// Turns UTF-16, which Windows shells write, into UTF-8.
pub(crate) fn as_utf8<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (start, input) = peek(input, 2)?;
    let encoding = casefile_io::sniff_utf16(&start)
        .and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    Ok(match encoding {
        Some(_) => Box::new(
            encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(encoding).build(input),
        ),
        None => input,
    })
}
