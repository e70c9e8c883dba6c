//! Every reader takes text as it looks, and places its errors in the text as it was written.

use std::fmt::Debug;

use logic_puzzles::planning::{cube, lights_out, pegs, sokoban, tiles, wumpus};
use logic_puzzles::{Diagnostic, knights, proofs};

use crate::program::logic;

/// `clean` with odd spaces, with loose accents, and with an invisible mark around each character.
fn disguises(clean: &str) -> Vec<String> {
    let spaces = ["\u{a0}", "\u{2009}", "\u{3000}"].map(|space| clean.replace(' ', space));
    let marks = ["\u{200b}", "\u{ad}", "\u{feff}", "\x1a"].map(|mark| clean.replace("", mark));
    let accents = [clean.replacen('ë', "e\u{308}", 1)];
    [&spaces[..], &marks, &accents].concat()
}

/// `faulty` must be refused at a place that holds its `%`.
fn holds<T: Debug>(read: impl Fn(&str) -> Result<T, Diagnostic>, clean: &str, faulty: &str) {
    let expected = format!("{:?}", read(clean).unwrap());
    for text in disguises(clean) {
        assert_eq!(format!("{:?}", read(&text).unwrap()), expected, "{text:?}");
    }
    let expected = read(faulty).unwrap_err();
    assert!(faulty[expected.span.clone().unwrap()].contains('%'), "{expected:?}");
    for text in disguises(faulty) {
        let error = read(&text).unwrap_err();
        assert_eq!((error.line, error.message()), (expected.line, expected.message()));
        assert_eq!(
            casefile_io::normalised(&text[error.span.unwrap()]),
            faulty[expected.span.clone().unwrap()]
        );
    }
}

#[test]
fn coursework() {
    for text in disguises("Zoë -> q # why\n\nnot Zoë\nq & %") {
        let (premises, faulty) = text.rsplit_once('\n').unwrap();
        assert_eq!(logic(&["count", "--kb", "-", "--json"], premises).json()["count"], "2");
        assert!(
            logic(&["count", "--kb", "-"], &format!("{premises}\n{faulty}")).err.contains("line 4")
        );
    }
    let sheet = "1. Valid: p |- q\n2. NNF: ~~Zoë";
    for answers in disguises("Question 1. not valid: p, ~q\nQ2. Zoë") {
        assert_eq!(crate::marking::marks(sheet, &answers)["score"], 2, "{answers:?}");
    }
    let zoe: sat_core::Formula = "Zoë".parse().unwrap();
    let proof = |text: &str| proofs::check(std::slice::from_ref(&zoe), &zoe, text);
    let clean = "1. Zoë premise\n2. ~Zoë negated goal\n3. empty clause from 1, 2";
    holds(proof, clean, "1. Zoë premise\n2. ~ %");
    holds(proof, clean, "1. Zoë premise\n2. \"%\" premise");
}

#[test]
fn liars() {
    let read = str::parse::<knights::Puzzle>;
    holds(read, "people: Zoë, Al\nZoë says: not Al", "people: Zoë\nZoë says: not %");
    holds(read, "Zoë says, \"Al is a knave.\" Al says, \"Zoë is a knight.\"", "Zoë says, \"%.\"");
}

#[test]
fn boards() {
    holds(cube::parse_turns, "R U2 F'", "R U2\nF %");
    holds(str::parse::<lights_out::Board>, "1 0\n0 1", "1 0\n0 %");
    holds(str::parse::<tiles::Board>, "1 2\n0 3", "1 2\n0 %");
    holds(str::parse::<pegs::Board>, "  x\n x x\nx . x", "  x\n x %");
    holds(str::parse::<wumpus::Cave>, "W G\n. P", "W G\n. %");
    let level = |text: &str| sokoban::Level::parse(text, 1);
    holds(level, "; Zoë\n######\n#@ $.#\n######", "######\n#@ $%#\n######");
}
