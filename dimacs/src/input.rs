//! Opening a file, and unpacking it by what it holds, whatever its name.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

use casefile_io::Diagnostic;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytes;
use strum::VariantArray;

use crate::ReadError;
use crate::scan::Scanner;

const MAX_SIGNATURE_BYTES: u64 = 6;
const UNSUPPORTED: [(&[u8], &str); 3] =
    [(b"PK\x03\x04", "zip"), (b"\x28\xb5\x2f\xfd", "zstd"), (b"7z\xbc\xaf", "7z")];
/// After a fault in an archive's text, so much more is unpacked in search of a bad checksum.
const DAMAGE_SEARCH_BYTES: u64 = 1 << 30;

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

#[derive(Clone, Copy, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Packing {
    Gzip,
    Xz,
    Bzip2,
}

impl Packing {
    fn signature(self) -> &'static [u8] {
        match self {
            Packing::Gzip => b"\x1f\x8b\x08",
            Packing::Xz => b"\xfd7zXZ\0",
            Packing::Bzip2 => b"BZh",
        }
    }

    /// Whether `start` is the signature, cut short or with one byte changed.
    fn is_near(self, start: &[u8]) -> bool {
        let signature = self.signature();
        if start.len() < signature.len() {
            return !start.is_empty() && signature.starts_with(start);
        }
        start.iter().zip(signature).filter(|(found, expected)| found != expected).count() == 1
    }

    fn damage(self) -> io::Error {
        let damage = Diagnostic::new(format!("the {self} file is damaged or incomplete"));
        io::Error::new(io::ErrorKind::InvalidData, damage.advise("get a new copy"))
    }
}

/// A file's content: unpacked if it is gzip, xz or bzip2, and otherwise as it is.
pub(crate) struct Unpacked<'a> {
    content: Box<dyn Read + 'a>,
    packing: Option<Packing>,
    start: Vec<u8>,
}

impl<'a> Unpacked<'a> {
    pub fn new(input: impl Read + 'a) -> io::Result<Unpacked<'a>> {
        let (start, input) = peek(input, MAX_SIGNATURE_BYTES)?;
        if let Some((_, name)) = UNSUPPORTED.iter().find(|(magic, _)| start.starts_with(magic)) {
            let refusal = Diagnostic::new(format!("this is a {name} file"));
            return Err(io::Error::other(
                refusal.advise("unpack it first, or use gzip, xz or bzip2"),
            ));
        }
        let packing =
            Packing::VARIANTS.iter().copied().find(|kind| start.starts_with(kind.signature()));
        let content: Box<dyn Read> = match packing {
            Some(Packing::Gzip) => Box::new(flate2::read::MultiGzDecoder::new(input)),
            Some(Packing::Xz) => Box::new(lzma_rust2::XzReader::new(BufReader::new(input), true)),
            Some(Packing::Bzip2) => Box::new(bzip2::read::MultiBzDecoder::new(input)),
            None => input,
        };
        Ok(Unpacked { content, packing, start })
    }

    /// Call it when the content makes no sense. A damaged archive unpacks to nonsense for a while,
    /// and only a later checksum tells.
    pub fn check_for_damage(&mut self) -> io::Result<()> {
        if self.packing.is_some() {
            return io::copy(&mut self.take(DAMAGE_SEARCH_BYTES), &mut io::sink()).map(drop);
        }
        match Packing::VARIANTS.iter().copied().find(|kind| kind.is_near(&self.start)) {
            Some(packing) => Err(packing.damage()),
            None => Ok(()),
        }
    }
}

impl Read for Unpacked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.content.read(buffer).map_err(|error| match self.packing {
            // What the system did not cause is the decoder's complaint.
            Some(packing) if error.raw_os_error().is_none() => packing.damage(),
            _ => error,
        })
    }
}

/// Runs `parse` over the text of `input`. Where that fails, a damaged or cut file gets the blame.
pub(crate) fn parse_text<T>(
    input: impl Read,
    parse: impl FnOnce(&mut Scanner<Box<dyn Read + '_>>) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let mut unpacked = Unpacked::new(input)?;
    if unpacked.packing.is_none() && unpacked.start.contains(&0) {
        // A zero in a signature is damage, and no sign of UTF-16.
        unpacked.check_for_damage()?;
    }
    let mut scanner = Scanner::new(as_utf8(&mut unpacked)?);
    let mut error = match parse(&mut scanner) {
        Ok(parsed) => return Ok(parsed),
        Err(error @ ReadError::Io(_)) => return Err(error),
        Err(error) => error,
    };
    if let ReadError::Syntax(fault) = &mut error
        && let Some(line) = fault.line
        && scanner.stops_inside(line as u64)?
    {
        fault.cause.push_str(" (the file stops in this line, so it may be cut short)");
    }
    drop(scanner);
    unpacked.check_for_damage()?;
    Err(error)
}

/// Turns UTF-16 with a byte-order mark, which Windows shells write, into UTF-8.
pub(crate) fn as_utf8<'a>(input: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (start, input) = peek(input, 2)?;
    if Encoding::for_bom(&start).is_some() {
        Ok(Box::new(DecodeReaderBytes::new(input)))
    } else if start.contains(&0) {
        Err(io::Error::other(casefile_io::ReadError::ZeroBytes))
    } else {
        Ok(input)
    }
}
