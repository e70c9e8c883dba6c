//! Making English sentences to symbolise. Each has one reading: "both" and "either" mark where a
//! part starts, and only the main connective is conditional.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use sat_core::Formula;

use super::{Level, Symbolisation};

/// An atom, what it says, and its denial.
type Fact = (&'static str, &'static str, &'static str);

const FACTS: [Fact; 8] = [
    ("B", "the bridge is open", "the bridge is not open"),
    ("C", "the café is full", "the café is not full"),
    ("D", "the dog barks", "the dog does not bark"),
    ("K", "the kettle is on", "the kettle is not on"),
    ("L", "the lamp is lit", "the lamp is not lit"),
    ("M", "the market is busy", "the market is not busy"),
    ("R", "the river is high", "the river is not high"),
    ("W", "the wind drops", "the wind does not drop"),
];
const SHARE_OF_DENIALS: f64 = 0.3;

struct Phrase {
    english: String,
    formula: Formula,
}

fn simple(rng: &mut Rng, (atom, says, denial): Fact) -> Phrase {
    match rng.random_bool(SHARE_OF_DENIALS) {
        true => Phrase { english: denial.to_owned(), formula: !Formula::atom(atom) },
        false => Phrase { english: says.to_owned(), formula: Formula::atom(atom) },
    }
}

fn compound(rng: &mut Rng, first: Fact, second: Fact) -> Phrase {
    let a = simple(rng, first);
    let b = simple(rng, second);
    match rng.random_bool(0.5) {
        true => Phrase {
            english: format!("both {} and {}", a.english, b.english),
            formula: a.formula & b.formula,
        },
        false => Phrase {
            english: format!("either {} or {}", a.english, b.english),
            formula: a.formula | b.formula,
        },
    }
}

pub(super) fn sentence(rng: &mut Rng, level: Level) -> Symbolisation {
    let mut facts = FACTS;
    facts.shuffle(rng);
    let (a, b) = match level {
        Level::Easy => (simple(rng, facts[0]), simple(rng, facts[1])),
        Level::Medium => (simple(rng, facts[0]), compound(rng, facts[1], facts[2])),
        Level::Hard => (compound(rng, facts[0], facts[1]), compound(rng, facts[2], facts[3])),
    };
    let x = &a.english;
    let y = &b.english;
    let (english, formula) = match rng.random_range(0..level.pick([3, 5, 5])) {
        0 => (format!("if {x}, then {y}"), a.formula.implies(b.formula)),
        1 => (format!("{x}, if {y}"), b.formula.implies(a.formula)),
        2 => (format!("{x}, if and only if {y}"), a.formula.iff(b.formula)),
        3 => (format!("{x}, only if {y}"), a.formula.implies(b.formula)),
        _ => (format!("{x}, unless {y}"), a.formula | b.formula),
    };
    let used = FACTS.iter().filter(|(atom, ..)| formula.atoms().contains(atom));
    Symbolisation {
        sentence: format!("{}{}.", english[..1].to_uppercase(), &english[1..]),
        key: used.map(|&(atom, says, _)| (atom.to_owned(), says.to_owned())).collect(),
        answers: vec![formula],
    }
}
