//! Knights, who always tell the truth, and knaves, who always lie: reading, solving, explaining
//! and generating their puzzles.
//!
//! ```
//! use logic_puzzles::knights::{Puzzle, Role};
//!
//! let puzzle: Puzzle = r#"A says, "We are both knaves." B says nothing."#.parse()?;
//! let outcome = puzzle.solve(Box::new(sat_core::Cdcl::new()), 10)?;
//! assert_eq!(outcome.solutions[0].roles, [Role::Knave, Role::Knight]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod command;
mod english;
mod generate;
mod notation;
mod reasoning;
mod solve;

use std::str::FromStr;

use sat_core::Formula;
use sat_core::formula::Kind;

use crate::TextError;
use crate::text::read_normalised;
pub use generate::{GenerateError, generate};
pub use reasoning::Step;
pub use solve::{Outcome, Solution};

const MOST_PEOPLE: usize = 100;
const MOST_STATEMENTS: usize = 500;

/// Worked puzzles: a name, and text that [`Puzzle`] reads.
pub const EXAMPLES: &[(&str, &str)] = &[
    ("two-questions", include_str!("examples/two-questions.txt")),
    ("apprentice", include_str!("examples/apprentice.txt")),
];

/// How a person speaks, whatever the puzzle calls such people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Always tells the truth.
    Knight,
    /// Always lies.
    Knave,
    /// May say anything.
    Spy,
}

/// Something said, or given as a fact.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// Who says it; `None` for a fact.
    pub speaker: Option<String>,
    /// Its wording in the puzzle.
    pub text: String,
    /// What it claims.
    pub claim: Formula,
}

/// A puzzle, read from English or, if it starts with `people:`, from the formal notation.
#[derive(Clone, Debug)]
pub struct Puzzle {
    people: Vec<String>,
    possible_spies: Vec<String>,
    atoms: Vec<String>,
    statements: Vec<Statement>,
    /// The puzzle's words for one who tells the truth and one who lies.
    role_names: [String; 2],
}

impl FromStr for Puzzle {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Puzzle, TextError> {
        read_normalised(text, |text| {
            if notation::is_formal(text) { notation::read(text) } else { english::read(text) }
        })
    }
}

impl Puzzle {
    /// The people, in order of introduction.
    pub fn people(&self) -> &[String] {
        &self.people
    }

    /// The further atoms that the formal notation declared.
    pub fn atoms(&self) -> &[String] {
        &self.atoms
    }

    /// The statements and facts, in order.
    pub fn statements(&self) -> &[Statement] {
        &self.statements
    }

    /// The puzzle's own word for `role`, such as "saint".
    pub fn role_name(&self, role: Role) -> &str {
        match role {
            Role::Knight => &self.role_names[0],
            Role::Knave => &self.role_names[1],
            Role::Spy => "spy",
        }
    }

    /// [`Puzzle::role_name`] after "a" or "an".
    pub fn role_with_article(&self, role: Role) -> String {
        let name = self.role_name(role);
        format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
    }

    /// The whole puzzle. A person's atom is their name, true for a [`Role::Knight`]; one who may
    /// be a spy also has the atom `NAME_spy`.
    pub fn formula(&self) -> Formula {
        let said = self.statements.iter().map(|statement| self.constraint(statement));
        Formula::all(self.one_role_each().chain(said))
    }

    /// What the making of `statement` tells us.
    pub fn constraint(&self, statement: &Statement) -> Formula {
        let Some(speaker) = &statement.speaker else { return statement.claim.clone() };
        let bound = Formula::atom(speaker).iff(&statement.claim);
        if self.possible_spies.contains(speaker) { spy(speaker) | bound } else { bound }
    }

    fn one_role_each(&self) -> impl Iterator<Item = Formula> {
        self.possible_spies.iter().map(|name| !(Formula::atom(name) & spy(name)))
    }
}

fn spy_atom(name: &str) -> String {
    format!("{name}_spy")
}

fn spy(name: &str) -> Formula {
    Formula::atom(spy_atom(name))
}

/// The negation of `formula`, never a double one.
fn negated(formula: Formula) -> Formula {
    match formula.kind() {
        Kind::Not(operand) => operand.clone(),
        _ => !formula,
    }
}

/// `formula` with each atom that `replacement` knows replaced.
fn substitute(formula: &Formula, replacement: impl Fn(&str) -> Option<Formula>) -> Formula {
    formula.fold(|part, operands: &[Formula]| match part.kind() {
        Kind::Constant(_) => part.clone(),
        Kind::Atom(name) => replacement(name).unwrap_or_else(|| part.clone()),
        Kind::Not(_) => negated(operands[0].clone()),
        Kind::Binary(op, _) => Formula::binary(*op, operands[0].clone(), operands[1].clone()),
        Kind::Count(bound, k, _) => Kind::Count(*bound, *k, operands.to_vec()).into(),
    })
}
