//! Random puzzles in the formal notation, against trying every case by the rules themselves.

use std::collections::BTreeSet;

use casefile_liars::{Puzzle, Role};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use sat_core::{Cdcl, Formula};

const PEOPLE: [&str; 3] = ["A", "B", "C"];
const ROLES: [Role; 3] = [Role::Knight, Role::Knave, Role::Spy];
const STATEMENTS_EACH: usize = 2;

/// What a third kind of speaker does.
#[derive(Clone, Copy, PartialEq)]
enum Third {
    Absent,
    Spies,
    Alternators,
    /// In a whodunit, those who make both true and false statements.
    Mixers,
}

impl Third {
    fn allows(self, role: Role, truths: [bool; STATEMENTS_EACH]) -> bool {
        match role {
            Role::Knight => truths == [true, true],
            Role::Knave => truths == [false, false],
            Role::Spy => self == Third::Spies || self != Third::Absent && truths[0] != truths[1],
        }
    }

    fn declaration(self) -> &'static str {
        match self {
            Third::Absent => "kinds: knight, knave",
            Third::Spies => "spies: A, B, C",
            Third::Alternators => "alternators: A, B, C",
            Third::Mixers => "",
        }
    }
}

fn claim(rng: &mut Rng) -> String {
    let mut atom = || {
        let suffix = ["_knight", "_knave", "_guilty", "_1", "_2"].choose(rng).unwrap();
        format!("{}{suffix}", PEOPLE.choose(rng).unwrap())
    };
    let (first, second) = (atom(), atom());
    format!(
        "{}{first} {} {second}",
        ["", "~"].choose(rng).unwrap(),
        ["&", "|", "->", "xor"].choose(rng).unwrap()
    )
}

/// Each choice of roles and guilt for which the statements can have truth values that fit.
fn brute_force(third: Third, claims: &[Formula]) -> BTreeSet<(Vec<u8>, Vec<bool>)> {
    let mut found = BTreeSet::new();
    for (case, bits) in (0..27).flat_map(|case| (0..1u32 << 9).map(move |bits| (case, bits))) {
        let roles = [case % 3, case / 3 % 3, case / 9].map(|index: usize| ROLES[index]);
        let bit = |place: usize| bits >> place & 1 == 1;
        let truths =
            |person: usize| [bit(STATEMENTS_EACH * person), bit(STATEMENTS_EACH * person + 1)];
        let guilty = |person: usize| bit(STATEMENTS_EACH * PEOPLE.len() + person);
        let value = |atom: &str| {
            let (name, suffix) = atom.split_once('_').unwrap();
            let person = PEOPLE.iter().position(|person| *person == name).unwrap();
            match suffix {
                "knight" => roles[person] == Role::Knight,
                "knave" => roles[person] == Role::Knave,
                "guilty" => guilty(person),
                number => truths(person)[number.parse::<usize>().unwrap() - 1],
            }
        };
        let is_in_character =
            (0..PEOPLE.len()).all(|person| third.allows(roles[person], truths(person)));
        if is_in_character
            && claims.iter().enumerate().all(|(place, claim)| claim.eval(value) == bit(place))
        {
            found.insert((
                roles.map(|role| role as u8).to_vec(),
                (0..PEOPLE.len()).map(guilty).collect(),
            ));
        }
    }
    found
}

#[test]
fn solutions_match_brute_force_and_each_step_follows() {
    let (rng, mut solvable) = (&mut Rng::seed_from_u64(1), 0);
    for round in 0..160 {
        let third = [Third::Absent, Third::Spies, Third::Alternators, Third::Mixers][round % 4];
        let claims: Vec<String> = (0..STATEMENTS_EACH * PEOPLE.len()).map(|_| claim(rng)).collect();
        let mut text = format!("people: A, B, C\nsuspects: A, B, C\n{}\n", third.declaration());
        for (index, claim) in claims.iter().enumerate() {
            text += &format!("{} says: {claim}\n", PEOPLE[index / STATEMENTS_EACH]);
        }
        let puzzle: Puzzle = text.parse().unwrap();
        let outcome = puzzle.solve(Box::new(Cdcl::new()), 1000).unwrap();
        let found: Vec<_> = outcome
            .solutions
            .iter()
            .map(|found| {
                (found.roles.iter().map(|&role| role as u8).collect(), found.atoms.clone())
            })
            .collect();
        let expected =
            brute_force(third, &Vec::from_iter(claims.iter().map(|claim| claim.parse().unwrap())));
        assert_eq!((found.len(), BTreeSet::from_iter(found)), (expected.len(), expected), "{text}");
        solvable += usize::from(!outcome.solutions.is_empty());
        if rng.random_bool(0.5) {
            assert_sound(&puzzle, &text);
        }
    }
    assert!((40..160).contains(&solvable), "{solvable}");
}

fn assert_sound(puzzle: &Puzzle, text: &str) {
    let formula = puzzle.formula();
    let atoms = formula.atoms();
    let holds = |formula: &Formula, row: u32| {
        formula.eval(|name| {
            atoms.iter().position(|atom| *atom == name).is_some_and(|place| row >> place & 1 == 1)
        })
    };
    let rows: Vec<u32> = (0..1 << atoms.len()).filter(|&row| holds(&formula, row)).collect();
    let mut supposed = Vec::new();
    for step in puzzle.reasoning(Box::new(Cdcl::new())).unwrap() {
        supposed.truncate(step.depth);
        if step.supposes {
            supposed.push(step.claim);
        } else {
            let claim = Formula::all(supposed.clone()).implies(&step.claim);
            assert!(rows.iter().all(|&row| holds(&claim, row)), "{text}: {}", step.text);
        }
    }
}
