//! Puzzles with exactly one solution.

use casefile_io::list;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::{Formula, KnowledgeBase};

const NAMES: [&str; 26] = [
    "Ada", "Ben", "Cleo", "Dev", "Elsa", "Finn", "Gita", "Hugo", "Iris", "Jon", "Kira", "Leo",
    "Mina", "Ned", "Olga", "Pia", "Quinn", "Rosa", "Sam", "Tara", "Uma", "Vic", "Wren", "Xena",
    "Yuri", "Zoe",
];

/// No puzzle can be generated for this many people.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a generated puzzle has 2 to {} people, not {people}", NAMES.len())]
#[non_exhaustive]
pub struct GenerateError {
    /// How many were asked for.
    pub people: usize,
}

/// A puzzle in English with exactly one solution, in which each of 2 to 26 people speaks once.
pub fn generate(people: usize, seed: u64) -> Result<String, GenerateError> {
    if !(2..=NAMES.len()).contains(&people) {
        return Err(GenerateError { people });
    }
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut names = NAMES.to_vec();
    names.shuffle(rng);
    names.truncate(people);
    names.sort_unstable();
    // Plant a solution, draw statements that fit it, and start again if another fits too.
    loop {
        let knights: Vec<&str> = names.iter().copied().filter(|_| rng.random()).collect();
        let is_knight = |name: &str| knights.contains(&name);
        let mut kb = KnowledgeBase::new();
        let mut text = format!(
            "Knights always tell the truth, and knaves always lie.\nYou meet {people} islanders: {}.\n",
            list(&names, "and")
        );
        for &speaker in &names {
            let (words, claim) = loop {
                let (words, claim) = statement(speaker, &names, rng);
                if claim.eval(is_knight) == is_knight(speaker) {
                    break (words, claim);
                }
            };
            kb.tell(&Formula::atom(speaker).iff(claim));
            text += &format!("{speaker} says, \"{words}.\"\n");
        }
        let planted = names.iter().map(|&name| has_role(name, is_knight(name)));
        if kb.entails(&Formula::all(planted)) == Ok(true) {
            return Ok(text + "Who is a knight, and who is a knave?\n");
        }
    }
}

fn has_role(name: &str, knight: bool) -> Formula {
    if knight { Formula::atom(name) } else { !Formula::atom(name) }
}

fn statement(speaker: &str, names: &[&str], rng: &mut Xoshiro256PlusPlus) -> (String, Formula) {
    let mut chosen = names.to_vec();
    chosen.shuffle(rng);
    // English names the speaker last.
    chosen[..2].sort_by_key(|&name| name == speaker);
    let first = chosen[0];
    let second = chosen[1];
    let pair = format!("{first} and {}", if second == speaker { "I" } else { second });
    let word = |knight| if knight { "knight" } else { "knave" };
    let mut simple = |name: &str| {
        let knight = rng.random();
        let subject = if name == speaker { "I am".to_owned() } else { format!("{name} is") };
        (format!("{subject} a {}", word(knight)), has_role(name, knight))
    };
    let ((p_words, p), (q_words, q)) = (simple(first), simple(second));
    let a = Formula::atom(first);
    let b = Formula::atom(second);
    match rng.random_range(0..9) {
        0 => (p_words, p),
        1 => (format!("{p_words} and {q_words}"), p & q),
        2 => (format!("{p_words} or {q_words}"), p | q),
        3 => (format!("If {p_words}, then {q_words}"), p.implies(q)),
        4 => (format!("{p_words} if and only if {q_words}"), p.iff(q)),
        5 => (format!("{pair} are of the same kind"), a.iff(b)),
        6 => (format!("{pair} are of different kinds"), a ^ b),
        7 => (format!("{first} would say that {q_words}"), a.iff(q)),
        _ => {
            let count = rng.random_range(1..names.len());
            let knight = rng.random();
            let role = word(knight);
            let verb = if count == 1 { format!("is a {role}") } else { format!("are {role}s") };
            let members = names.iter().map(|name| has_role(name, knight));
            (format!("Exactly {count} of us {verb}"), Formula::exactly(count, members))
        }
    }
}
