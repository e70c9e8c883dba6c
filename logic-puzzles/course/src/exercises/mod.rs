//! Exercises for a logic course: making them from a seed, and marking answers by meaning.
//!
//! ```
//! use casefile_course::exercises::{Exercise, Level, Topic};
//!
//! let exercise = Exercise::generate(Topic::NormalForms, Level::Easy, 7)?;
//! assert_eq!(exercise.mark(&exercise.answer()?)?, None);
//! assert!(exercise.mark("true")?.is_some());
//! # Ok::<(), casefile_course::exercises::Error>(())
//! ```

pub(crate) mod answers;
mod english;
mod generate;
mod marking;
mod solve;
pub(crate) mod task;
mod variants;

use sat_core::Formula;

pub use answers::read_answers;
pub(crate) use marking::Judgement;
pub use marking::mark_formula;

use super::Rules;
use crate::normal_forms::Form;

/// An exercise that could not be made, answered or marked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn fault(cause: impl ToString) -> Error {
    Error(cause.to_string())
}

/// What an exercise is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// Writing a truth table.
    Tables,
    /// Valid, contingent or unsatisfiable.
    Classification,
    /// Rewriting in a normal form.
    NormalForms,
    /// Whether premises entail a formula.
    Entailment,
    /// Writing a refutation.
    Resolution,
    /// Knights and knaves.
    Knights,
    /// Where a card is in a game of Clue.
    Clue,
    /// Writing a natural deduction.
    Deduction,
    /// Growing a truth tree.
    Trees,
    /// Turning English into a formula.
    Symbolisation,
    /// Whether two formulas mean the same.
    Equivalence,
    /// Whether some formulas can all be true.
    Satisfiability,
    /// Showing that an argument is not valid.
    Counterexample,
}

impl Topic {
    /// Every topic, in the order of a generated sheet.
    pub const ALL: &[Topic] = &[
        Topic::Tables,
        Topic::Classification,
        Topic::NormalForms,
        Topic::Entailment,
        Topic::Resolution,
        Topic::Knights,
        Topic::Clue,
        Topic::Deduction,
        Topic::Trees,
        Topic::Symbolisation,
        Topic::Equivalence,
        Topic::Satisfiability,
        Topic::Counterexample,
    ];

    /// Whether a sheet has it when no topic is named.
    pub(crate) fn is_default(self) -> bool {
        self as usize <= Topic::Clue as usize
    }

    /// Its name on a command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Topic::Tables => "tables",
            Topic::Classification => "classification",
            Topic::NormalForms => "normal-forms",
            Topic::Entailment => "entailment",
            Topic::Resolution => "resolution",
            Topic::Knights => "knights",
            Topic::Clue => "clue",
            Topic::Deduction => "deduction",
            Topic::Trees => "trees",
            Topic::Symbolisation => "symbolisation",
            Topic::Equivalence => "equivalence",
            Topic::Satisfiability => "satisfiability",
            Topic::Counterexample => "counterexample",
        }
    }
}

/// How hard an exercise is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Two or three atoms.
    Easy,
    /// Three or four.
    Medium,
    /// Four or five.
    Hard,
}

impl Level {
    /// Level 1, 2 or 3, or the nearest of them.
    pub fn numbered(number: u8) -> Level {
        match number {
            ..=1 => Level::Easy,
            2 => Level::Medium,
            _ => Level::Hard,
        }
    }
}

/// One question. It holds all that is needed to mark an answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Exercise {
    /// Give the formula's column of its truth table.
    Table(Formula),
    /// Say whether it is valid, contingent or unsatisfiable.
    Classify(Formula),
    /// Rewrite it in this form.
    Rewrite(Formula, Form),
    /// Say whether the premises entail the goal.
    Entails(Vec<Formula>, Formula),
    /// Prove the goal from the premises by resolution.
    Prove(Vec<Formula>, Formula),
    /// Solve this puzzle, which is in English.
    Knights(String),
    /// Say where a card is: a typed game, and the card's name.
    Clue(String, String),
    /// Prove the goal from the premises by natural deduction, with these rules.
    Deduce(Vec<Formula>, Formula, Rules),
    /// Grow a truth tree from the premises, and the negated conclusion if there is one.
    Tree(Vec<Formula>, Option<Formula>),
    /// Write an English sentence as a formula.
    Symbolise(Symbolisation),
    /// Say whether the two are equivalent, or where they differ.
    Equivalent(Formula, Formula),
    /// Say whether these can all be true, and how.
    Satisfiable(Vec<Formula>),
    /// Give values that make the premises true and the goal false.
    Counterexample(Vec<Formula>, Formula),
}

/// An English sentence, a key to its atoms, and the formulas that say it.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbolisation {
    pub(crate) sentence: String,
    /// Each atom, and what it says.
    pub(crate) key: Vec<(String, String)>,
    /// One for each reading of the sentence. Whatever is equivalent to one is right.
    pub(crate) answers: Vec<Formula>,
}

impl Exercise {
    /// Its topic.
    pub fn topic(&self) -> Topic {
        match self {
            Exercise::Table(_) => Topic::Tables,
            Exercise::Classify(_) => Topic::Classification,
            Exercise::Rewrite(..) => Topic::NormalForms,
            Exercise::Entails(..) => Topic::Entailment,
            Exercise::Prove(..) => Topic::Resolution,
            Exercise::Knights(_) => Topic::Knights,
            Exercise::Clue(..) => Topic::Clue,
            Exercise::Deduce(..) => Topic::Deduction,
            Exercise::Tree(..) => Topic::Trees,
            Exercise::Symbolise(_) => Topic::Symbolisation,
            Exercise::Equivalent(..) => Topic::Equivalence,
            Exercise::Satisfiable(_) => Topic::Satisfiability,
            Exercise::Counterexample(..) => Topic::Counterexample,
        }
    }
}
