//! The right answer to an exercise, with its working.

use casefile_clue::{Card, ClueReasoner, Game, Place, State};
use sat_core::{Formula, KnowledgeBase};

use super::{Error, Exercise, fault};
use crate::Engine;
use crate::argument::Argument;
use crate::deduction::search::FULL_EFFORT;
use crate::normal_forms::convert;
use crate::render::course::tree_text;
use crate::tables::TruthTable;
use crate::trees::Root;
use crate::wording::plain;
use crate::{Deduction, Tree};
use casefile_liars::Puzzle;

/// A class may need a thousand keys, so a proof in one is not polished for long.
pub(super) const EFFORT_FOR_KEYS: usize = FULL_EFFORT / 20;

impl Exercise {
    /// A right answer, written as a student would hand it in.
    pub fn answer(&self) -> Result<String, Error> {
        self.answer_with(&Engine::default())
    }

    pub(crate) fn answer_with(&self, engine: &Engine) -> Result<String, Error> {
        let shown_by = |wanted: &Formula, if_some: &str, if_none: &str| {
            let case = witness(wanted, engine)?;
            Ok::<_, Error>(case.map_or(if_none.to_owned(), |case| format!("{if_some}: {case}")))
        };
        Ok(match self {
            Exercise::Table(formula) => column(formula)?
                .iter()
                .map(|&value| if value { "T" } else { "F" })
                .collect::<Vec<_>>()
                .join(" "),
            Exercise::Classify(formula) => {
                match (witness(formula, engine)?, witness(&!formula, engine)?) {
                    (None, _) => "unsatisfiable",
                    (_, None) => "valid",
                    _ => "contingent",
                }
                .to_owned()
            }
            Exercise::Rewrite(formula, form) => {
                let steps = convert(formula, *form).map_err(fault)?;
                plain(steps.last().map_or(formula, |step| &step.formula))
            }
            Exercise::Entails(premises, goal) => {
                shown_by(&Argument::new(premises, goal).denial(), "no", "yes")?
            }
            Exercise::Equivalent(first, second) => shown_by(&(first ^ second), "no", "yes")?,
            Exercise::Satisfiable(formulas) => {
                shown_by(&Formula::all(formulas.clone()), "yes", "no")?
            }
            Exercise::Counterexample(premises, goal) => {
                witness(&Argument::new(premises, goal).denial(), engine)?
                    .ok_or_else(|| fault("the argument is valid, so it has no counterexample"))?
            }
            Exercise::Symbolise(task) => {
                plain(task.answers.first().ok_or_else(|| fault("no answer is given"))?)
            }
            Exercise::Deduce(..) => {
                self.deduction(engine)?.and_then(|found| found.text()).unwrap_or_default()
            }
            Exercise::Tree(..) => self.tree(engine)?.as_ref().map(tree_text).unwrap_or_default(),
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

    /// The proof that it asks for, if it is a deduction.
    pub(crate) fn deduction(&self, engine: &Engine) -> Result<Option<Deduction>, Error> {
        let Exercise::Deduce(premises, goal, rules) = self else { return Ok(None) };
        let found =
            Deduction::find_with(&Argument::new(premises, goal), *rules, EFFORT_FOR_KEYS, engine)
                .map_err(fault)?;
        if found.countermodel().is_some() {
            Err(fault("the goal does not follow"))
        } else {
            Ok(Some(found))
        }
    }

    /// The tree that it asks for, if it asks for one.
    pub(crate) fn tree(&self, engine: &Engine) -> Result<Option<Tree>, Error> {
        let Exercise::Tree(premises, conclusion) = self else { return Ok(None) };
        let root = Root { premises: premises.clone(), conclusion: conclusion.clone() };
        Tree::grow(root, engine).map(Some).map_err(fault)
    }

    /// Refuses a question that has no right answer.
    pub(crate) fn verify(&self, engine: &Engine) -> Result<(), Error> {
        if let Exercise::Prove(premises, goal) | Exercise::Deduce(premises, goal, _) = self
            && let Some(case) = witness(&Argument::new(premises, goal).denial(), engine)?
        {
            return Err(fault(format!(
                "the argument is not valid, so it has no proof: when {case}, the premises are true and \
                 the conclusion is false; mend it, or ask for a counterexample"
            )));
        }
        if let Exercise::Symbolise(task) = self
            && let Some(name) = task
                .answers
                .iter()
                .flat_map(Formula::atoms)
                .find(|name| task.key.iter().all(|(atom, _)| atom != name))
        {
            return Err(fault(format!(
                "the key lacks {name}; add a line such as `Key: {name}: it rains`"
            )));
        }
        self.answer_with(engine).map(drop)
    }

    /// Why the answer is right, a step on each line, for a key. Empty where the answer says it all.
    pub fn working(&self) -> Result<Vec<String>, Error> {
        Ok(match self {
            Exercise::Classify(formula) => {
                let engine = &Engine::default();
                let cases =
                    [("True", witness(formula, engine)?), ("False", witness(&!formula, engine)?)];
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
pub(super) fn column(formula: &Formula) -> Result<Vec<bool>, Error> {
    let table = TruthTable::new(std::slice::from_ref(formula)).map_err(fault)?;
    let own = table
        .columns()
        .iter()
        .position(|column| column == formula)
        .ok_or_else(|| fault("the table lacks the formula"))?;
    Ok(table.rows().map(|row| row[own]).collect())
}

/// Literals such as "p, ~q" that make `formula` true, if any do.
pub(super) fn witness(formula: &Formula, engine: &Engine) -> Result<Option<String>, Error> {
    let mut kb = KnowledgeBase::with_solver(engine.solver());
    let Some(model) = kb.model_with(formula).map_err(fault)? else { return Ok(None) };
    let mut atoms: Vec<_> = kb.atoms().iter().collect();
    atoms.sort_unstable();
    let lits = atoms.iter().filter_map(|(_, var)| kb.atoms().formula(var.lit(model.value(*var))));
    Ok(Some(lits.map(|lit| lit.to_string()).collect::<Vec<_>>().join(", ")))
}

/// Each person, and whether they are a knight.
pub(super) fn roles(text: &str) -> Result<Vec<(String, bool)>, Error> {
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
pub(super) fn locate(game: &str, card: &str) -> Result<(Game, Card, Option<Place>), Error> {
    let game: Game = game.parse().map_err(fault)?;
    let card = game.setup().deck().card(card).map_err(fault)?;
    let notepad = ClueReasoner::for_game(&game).notepad().map_err(fault)?;
    let place = game.setup().places().find(|&place| notepad.state(card, place) == State::Yes);
    Ok((game, card, place))
}
