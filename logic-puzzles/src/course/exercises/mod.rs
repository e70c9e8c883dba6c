//! Exercises for a logic course: making them from a seed, and marking answers by meaning.
//!
//! ```
//! use logic_puzzles::exercises::{Exercise, Level, Topic};
//!
//! let exercise = Exercise::generate(Topic::NormalForms, Level::Easy, 7)?;
//! assert_eq!(exercise.mark(&exercise.answer()?)?, None);
//! assert!(exercise.mark("true")?.is_some());
//! # Ok::<(), logic_puzzles::exercises::Error>(())
//! ```

mod answers;
mod generate;
mod mark;

use casefile_clue::{Card, ClueReasoner, Game, Place, State};
use sat_core::{Formula, KnowledgeBase};

pub use answers::read_answers;
pub use mark::mark_formula;

use crate::knights::Puzzle;
use crate::normal_forms::{Form, convert};
use crate::tables::TruthTable;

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
}

impl Topic {
    /// Every topic, in the order of a course.
    pub const ALL: &[Topic] = &[
        Topic::Tables,
        Topic::Classification,
        Topic::NormalForms,
        Topic::Entailment,
        Topic::Resolution,
        Topic::Knights,
        Topic::Clue,
    ];

    /// Its name on a command line and in files.
    pub fn name(self) -> &'static str {
        ["tables", "classification", "normal-forms", "entailment", "resolution", "knights", "clue"]
            [self as usize]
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
        }
    }

    /// A right answer, written as a student would hand it in.
    pub fn answer(&self) -> Result<String, Error> {
        Ok(match self {
            Exercise::Table(formula) => column(formula)?
                .iter()
                .map(|&value| if value { "T" } else { "F" })
                .collect::<Vec<_>>()
                .join(" "),
            Exercise::Classify(formula) => match (witness(formula)?, witness(&!formula)?) {
                (None, _) => "unsatisfiable",
                (_, None) => "valid",
                _ => "contingent",
            }
            .to_owned(),
            Exercise::Rewrite(formula, form) => {
                let steps = convert(formula, *form).map_err(fault)?;
                steps
                    .last()
                    .map_or(formula, |step| &step.formula)
                    .display(Default::default())
                    .textbook()
                    .to_string()
            }
            Exercise::Entails(premises, goal) => {
                match witness(&(Formula::all(premises.clone()) & !goal))? {
                    None => "yes".to_owned(),
                    Some(countermodel) => format!("no: {countermodel}"),
                }
            }
            Exercise::Prove(premises, goal) => crate::proofs::write(premises, goal)
                .map_err(fault)?
                .ok_or_else(|| fault("the goal does not follow"))?,
            Exercise::Knights(text) => {
                let roles = roles(text)?.into_iter().map(|(name, knight)| {
                    format!("{name} is a {}", if knight { "knight" } else { "knave" })
                });
                roles.collect::<Vec<_>>().join(", ")
            }
            Exercise::Clue(game, card) => match locate(game, card)? {
                (game, _, Some(place)) => game.setup().place_name(place).to_owned(),
                _ => "unknown".to_owned(),
            },
        })
    }

    /// Why the answer is right, a step on each line, for a key. Empty where the answer says it all.
    pub fn working(&self) -> Result<Vec<String>, Error> {
        Ok(match self {
            Exercise::Classify(formula) => {
                let cases = [("True", witness(formula)?), ("False", witness(&!formula)?)];
                cases
                    .into_iter()
                    .map(|(value, case)| {
                        case.map_or(format!("{value} in no row."), |case| {
                            format!("{value} when {case}.")
                        })
                    })
                    .collect()
            }
            Exercise::Rewrite(formula, form) => {
                let steps = convert(formula, *form).map_err(fault)?.into_iter();
                steps
                    .map(|step| {
                        format!(
                            "{}: {}",
                            step.law,
                            step.formula.display(Default::default()).textbook()
                        )
                    })
                    .collect()
            }
            Exercise::Clue(game, card) => {
                let (game, card, place) = locate(game, card)?;
                ClueReasoner::for_game(&game)
                    .explain(card, place.unwrap_or(Place::Case))
                    .map_err(fault)?
                    .steps
            }
            _ => Vec::new(),
        })
    }
}

/// The formula's values, in the order of the rows of its truth table.
fn column(formula: &Formula) -> Result<Vec<bool>, Error> {
    let table = TruthTable::new(std::slice::from_ref(formula)).map_err(fault)?;
    let own = table
        .columns()
        .iter()
        .position(|column| column == formula)
        .ok_or_else(|| fault("the table lacks the formula"))?;
    Ok(table.rows().map(|row| row[own]).collect())
}

/// Literals such as "p, ~q" that make `formula` true, if any do.
fn witness(formula: &Formula) -> Result<Option<String>, Error> {
    let mut kb = KnowledgeBase::new();
    let Some(model) = kb.model_with(formula).map_err(fault)? else { return Ok(None) };
    let mut atoms: Vec<_> = kb.atoms().iter().collect();
    atoms.sort_unstable();
    let lits = atoms.iter().filter_map(|(_, var)| kb.atoms().formula(var.lit(model.value(*var))));
    Ok(Some(lits.map(|lit| lit.to_string()).collect::<Vec<_>>().join(", ")))
}

/// Each person, and whether they are a knight.
fn roles(text: &str) -> Result<Vec<(String, bool)>, Error> {
    let (puzzle, mut kb): (Puzzle, _) = (text.parse().map_err(fault)?, KnowledgeBase::new());
    kb.tell(&puzzle.formula());
    let role = |name: &String| match kb.ask(&Formula::atom(name)).map_err(fault)? {
        sat_core::Verdict::Entailed => Ok((name.clone(), true)),
        sat_core::Verdict::Refuted => Ok((name.clone(), false)),
        _ => Err(fault("the puzzle does not have exactly one solution")),
    };
    puzzle.people().iter().map(role).collect()
}

/// The game, the card, and its place if that is certain.
fn locate(game: &str, card: &str) -> Result<(Game, Card, Option<Place>), Error> {
    let game: Game = game.parse().map_err(fault)?;
    let card = game.setup().deck().card(card).map_err(fault)?;
    let notepad = ClueReasoner::for_game(&game).notepad().map_err(fault)?;
    let place = game.setup().places().find(|&place| notepad.state(card, place) == State::Yes);
    Ok((game, card, place))
}
