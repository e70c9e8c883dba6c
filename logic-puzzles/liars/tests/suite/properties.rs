//! Changes to a puzzle's text that must not change its answer.

use casefile_liars::{Puzzle, Source, command};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::{Case, readable};

const STORY: [&str; 5] = [
    "It was a cold morning, and the wind smelt of rain.",
    "This tale has been told in many lands.",
    "A dog barked somewhere behind the hill.",
    "Nobody remembers how long the journey lasted.",
    "Take your time.",
];
const NAMES: [&str; 8] =
    ["Quillon", "Zenobia", "Éloïse", "Marek", "Oluwaseun", "Wystan", "Thessaly", "Bao"];

/// Each changed text is right or refused, and at least `least_percent` of them are read.
fn holds(least_percent: usize, mut change: impl FnMut(&Case, &mut Rng) -> Option<String>) {
    let rng = &mut Rng::seed_from_u64(1);
    let changed: Vec<(Case, String)> = readable()
        .into_iter()
        .filter_map(|case| change(&case, rng).map(|text| (case, text)))
        .collect();
    let refused: Vec<&String> =
        changed.iter().filter(|(case, text)| !case.is_read(text)).map(|(_, text)| text).collect();
    assert!(changed.len() > 50, "only {} puzzles were changed", changed.len());
    assert!(
        100 * refused.len() <= (100 - least_percent) * changed.len(),
        "{} of {}: {refused:#?}",
        refused.len(),
        changed.len()
    );
}

fn wrapped(line: &str, width: usize) -> String {
    let mut lines = vec![String::new()];
    for word in line.split(' ') {
        let last = lines.last_mut().unwrap();
        if last.is_empty() || last.len() + word.len() < width {
            *last = format!("{last} {word}").trim_start().to_owned();
        } else {
            lines.push(word.to_owned());
        }
    }
    lines.join("\n")
}

#[test]
fn renaming_people() {
    holds(100, |case, _| {
        let puzzle: Puzzle = case.text.parse().unwrap();
        let is_plain = |name: &String| {
            name.len() > 2
                && name.starts_with(char::is_uppercase)
                && name.chars().all(char::is_alphabetic)
                && !case.text.contains(&name.to_lowercase())
        };
        let rename = |word: &str| {
            let name = word.trim_end_matches(|c: char| !c.is_alphabetic());
            let index = puzzle.people().iter().position(|person| person == name);
            index.map_or(word.to_owned(), |index| word.replacen(name, NAMES[index], 1))
        };
        let words = case.text.split_inclusive(|c: char| !c.is_alphabetic());
        // Whom "he" or "she" means may turn on a name.
        let is_gendered = case.name.starts_with("he is") || case.name.starts_with("she is");
        (puzzle.people().iter().all(is_plain) && !is_gendered).then(|| words.map(rename).collect())
    });
}

#[test]
fn wrapping_prose() {
    holds(100, |case, rng| {
        (case.text.lines().count() == 1).then(|| wrapped(case.text, rng.random_range(20..80)))
    });
}

/// In a script, a line's end may be all that parts a statement from a fact, so a few are refused.
#[test]
fn wrapping_any_layout() {
    holds(95, |case, rng| {
        let width = rng.random_range(30..80);
        let has_margins = case.text.contains(['#', '|']);
        (!has_margins)
            .then(|| Vec::from_iter(case.text.lines().map(|line| wrapped(line, width))).join("\n"))
    });
}

#[test]
fn adding_story() {
    holds(97, |case, rng| {
        let (before, after) = (STORY.choose(rng)?, STORY.choose(rng)?);
        (!case.text.starts_with('#')).then(|| format!("{before}\n\n{}\n\n{after}", case.text))
    });
}

#[test]
fn a_draft_means_what_the_english_does() {
    holds(100, |case, _| {
        Some(command::draft(&Source::new("puzzle", case.text)).unwrap().to_string())
    });
}
