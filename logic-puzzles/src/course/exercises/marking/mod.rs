//! Marking an answer by what it means, not by how it is spelt.
//!
//! Nothing is guessed. An answer is right or wrong only if it says one thing, and what else it
//! holds is plainly an explanation. Any other is flagged for the teacher.

mod cases;
mod choice;
mod formula;
pub(super) mod prose;
mod roles;
mod table;
mod verdicts;
mod working;

use sat_core::Formula;

use super::{Error, Exercise};
use crate::Engine;
use crate::course::argument::Argument;
use crate::course::trees::Root;
use crate::normal_forms::Form;

/// What an answer is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Right,
    /// `mistake` is the same for every answer that is wrong in the same way.
    Wrong {
        feedback: String,
        mistake: String,
    },
    /// Why it is left to the teacher.
    Flagged(String),
}

/// Why no verdict was reached.
enum Undecided {
    Unclear(String),
    Failed(Error),
}

impl From<Error> for Undecided {
    fn from(error: Error) -> Undecided {
        Undecided::Failed(error)
    }
}

type Marked = Result<Judgement, Undecided>;

fn wrong(feedback: impl ToString) -> Marked {
    let feedback = feedback.to_string();
    Ok(Judgement::Wrong { mistake: feedback.clone(), feedback })
}

fn unclear<T>(why: impl ToString) -> Result<T, Undecided> {
    Err(Undecided::Unclear(why.to_string()))
}

fn right_unless(fault: Option<String>) -> Marked {
    fault.map_or(Ok(Judgement::Right), wrong)
}

/// What is wrong with `answer` as a rewriting of `expected`, in `form` if one is given; `None` if
/// it is right. A formula that means something else gets an assignment that shows it.
pub fn mark_formula(
    expected: &Formula,
    answer: &Formula,
    form: Option<Form>,
) -> Result<Option<String>, Error> {
    formula::rewriting_fault(expected, answer, form, &Engine::default())
}

impl Exercise {
    /// What is wrong with `answer`, or why it cannot be read; `None` if it is right.
    pub fn mark(&self, answer: &str) -> Result<Option<String>, Error> {
        Ok(match self.judge(answer, &Engine::default())? {
            Judgement::Right => None,
            Judgement::Wrong { feedback, .. } | Judgement::Flagged(feedback) => Some(feedback),
        })
    }

    /// Reads formulas in the engine's notation.
    pub(crate) fn judge(&self, answer: &str, engine: &Engine) -> Result<Judgement, Error> {
        let answer =
            prose::without_trimmings(&casefile_io::normalised(answer), &self.task().plain_lines());
        match self.decide(&answer, engine) {
            Ok(judgement) => Ok(judgement),
            Err(Undecided::Unclear(why)) => Ok(Judgement::Flagged(why)),
            Err(Undecided::Failed(error)) => Err(error),
        }
    }

    fn decide(&self, answer: &str, engine: &Engine) -> Marked {
        if answer.trim().is_empty() {
            return wrong("no answer");
        }
        match self {
            Exercise::Table(formula) => table::mark(formula, answer, engine),
            Exercise::Classify(formula) => verdicts::classification(formula, answer, engine),
            Exercise::Rewrite(formula, form) => formula::rewriting(formula, *form, answer, engine),
            Exercise::Symbolise(task) => formula::symbolisation(task, answer, engine),
            Exercise::Entails(premises, goal) => {
                verdicts::entailment(&Argument::new(premises, goal), answer, engine)
            }
            Exercise::Counterexample(premises, goal) => {
                verdicts::counterexample(&Argument::new(premises, goal), answer, engine)
            }
            Exercise::Equivalent(first, second) => {
                verdicts::equivalence(first, second, answer, engine)
            }
            Exercise::Satisfiable(formulas) => verdicts::satisfiability(formulas, answer, engine),
            Exercise::Prove(premises, goal) => {
                working::resolution(&Argument::new(premises, goal), answer, engine)
            }
            Exercise::Deduce(premises, goal, rules) => {
                working::deduction(&Argument::new(premises, goal), *rules, answer, engine)
            }
            Exercise::Tree(premises, conclusion) => {
                let root = Root { premises: premises.clone(), conclusion: conclusion.clone() };
                working::tree(&root, answer, engine)
            }
            Exercise::Knights(puzzle) => roles::mark(puzzle, answer),
            Exercise::Clue(game, card) => verdicts::place(game, card, answer),
        }
    }
}
