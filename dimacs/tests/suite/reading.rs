//! Reading and writing CNF files.

use std::io::{Read, Write};

use casefile_dimacs::{ReadError, Summary, read, write_cnf};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sat_core::{Cnf, Lit, Var};

const CLEAN: &str = "c a comment\np cnf 12 3\n1 -12 0\n-1 3 4 0\n12 0\n";

fn parse(bytes: impl AsRef<[u8]>) -> Result<(Cnf, Summary), ReadError> {
    let mut cnf = Cnf::new();
    read(bytes.as_ref(), &mut cnf).map(|summary| (cnf, summary))
}

/// Hands out one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_written_reads_back(
        clauses in prop::collection::vec(prop::collection::vec((0..Var::LIMIT, 0..28, any::<bool>()), 0..6), 0..30),
    ) {
        let lit = |&(index, shift, value): &(usize, i32, bool)| Var::new(index >> shift).lit(value);
        let cnf: Cnf = clauses.iter().map(|clause| clause.iter().map(lit).collect::<Vec<Lit>>()).collect();
        let mut text = Vec::new();
        write_cnf(&mut text, &cnf, "two\nlines\r1 0").unwrap();
        let (again, summary) = parse(&text).unwrap();
        prop_assert_eq!((&again, summary.warnings), (&cnf, vec![]));
        let mut slowly = Cnf::new();
        read(Trickle(&text), &mut slowly).unwrap();
        prop_assert_eq!(slowly, cnf);
    }
}

/// As gzip, bzip2 and xz.
fn packed(text: &str) -> [Vec<u8>; 3] {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    let mut xz = lzma_rust2::XzWriter::new(Vec::new(), Default::default()).unwrap();
    for packer in [&mut gzip as &mut dyn Write, &mut bzip2, &mut xz] {
        packer.write_all(text.as_bytes()).unwrap();
    }
    [gzip.finish().unwrap(), bzip2.finish().unwrap(), xz.finish().unwrap()]
}

#[test]
fn a_damaged_archive_is_called_damaged() {
    let clauses: String =
        (1..200).map(|n| format!("{} -{} 0\n", n * 7 % 50 + 1, n % 41 + 1)).collect();
    let text = format!("p cnf 50 199\n{clauses}");
    for bytes in packed(&text) {
        for at in 1..bytes.len() {
            let message = parse(&bytes[..at]).unwrap_err().to_string();
            assert!(message.contains("damaged or incomplete"), "cut at {at}: {message}");
        }
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 0x10;
            // No checksum covers a time stamp or padding, and then the formula is whole.
            match parse(&changed) {
                Ok(read) => assert_eq!(read, parse(&text).unwrap(), "byte {at}"),
                Err(error) => assert!(error.to_string().contains("damaged"), "byte {at}: {error}"),
            }
        }
    }
}

#[test]
fn every_way_of_saving_reads_alike() {
    let packed = packed(CLEAN);
    let saved: [Vec<u8>; 10] = [
        CLEAN.replace(' ', "\u{200e}\u{3000}\u{ad}").replace('\n', "\n\u{feff}").into(),
        CLEAN.replace('-', "-\u{200b}").replace("cnf", "c\u{ad}nf").into(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace(' ', "\u{a0}\t ").replace('-', "−").into(),
        CLEAN.to_uppercase().into(),
        CLEAN.replace(" 0\n", "\n\n0 c why\n").into(),
        format!("{CLEAN}%\n0\n\n").into(),
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for bytes in saved.iter().chain(&packed) {
        assert_eq!(
            parse(bytes).unwrap(),
            parse(CLEAN).unwrap(),
            "{}",
            String::from_utf8_lossy(bytes)
        );
    }
}

#[test]
fn utf16_without_its_mark_is_refused_by_name() {
    for byte_order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = CLEAN.encode_utf16().flat_map(byte_order).collect();
        assert!(parse(bytes).unwrap_err().to_string().contains("UTF-16 without a byte-order mark"));
    }
}

#[test]
fn only_a_front_end_names_flags_and_commands() {
    for text in ["p cnf 2 2\n1 0\n", "p wcnf 2 1\n1 2 0\n", "h 1 0\n"] {
        let fault = parse(text).unwrap_err().into_diagnostic();
        assert!(!fault.message().contains("--") && !fault.message().contains("dimacs"), "{fault}");
        assert!(!fault.advice.is_empty() && !fault.cause.contains("; "), "{fault:?}");
    }
}

#[test]
fn irregular_files_get_a_warning() {
    for (text, warning) in [
        ("p inccnf\n1 0\na 0\n-1 0\n", "line 4: no answer covers the clauses after"),
        ("1 2 0\n", "line 1: there is no header; it would be `p cnf 2 1`"),
        ("p cnf 1 2\n1 0\n2 0\n", "line 3: the header declares 1 variables"),
        ("p cnf 2 1\n1 0\n2 0\n", "declares 1 clauses, but the file has 2"),
    ] {
        let warnings = parse(text).unwrap().1.warnings;
        assert!(
            matches!(&warnings[..], [only] if only.to_string().contains(warning)),
            "{warnings:?}"
        );
    }
}

#[test]
fn ambiguous_files_are_refused_at_their_line() {
    for (text, error) in [
        ("", "line 1: there is no formula"),
        ("p cnf 2 1\n1 2 0\n0\n", "line 3: this lone 0"),
        ("p cnf 2 1\r\n\r\n1 2x 0\r\n", "line 3: expected a literal, found `2x`"),
        ("p cnf 2 1\n1 c 2 0\n", "line 2: expected a literal"),
        ("p cnf 2 2\n1 -0 2 0            \n", "line 2: expected a literal"),
        ("p cnf 2 1\n1 99999999999999999999999 0\n", "line 2: the literal"),
        ("p cnf 2 2\n1 2\n-1\n", "line 2: no 0 from here"),
        ("p cnf 2 2\n1 0\n% note\n-1 0\n", "line 3: text after `%`"),
        ("p cnf 1 1\n1 0\np cnf 1 1\n-1 0\n", "line 3: a second header"),
        ("p cnf 4000000000 1\n", "the limit is"),
        ("p wcnf 1 1 2\n", "weighted CNF"),
        ("p cnf 2 2\nx1 2\n1 0\n", "line 2: an XOR line is"),
        ("p cnf 2 99999999999\n1 2 0\n", "may be cut short"),
    ] {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.contains(error), "{text:?}: {message}");
    }
}
