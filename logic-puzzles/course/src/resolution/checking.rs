//! Judging each step of a written proof.

use casefile_io::{Conventions, Diagnostic, Normalised, list, nearest, without_comment};
use rustc_hash::FxHashMap;
use sat_core::Formula;

use super::clause::{Clause, Literal};
use super::reading::{Justification, Line, read_line};
use super::sources::Sources;
use crate::input::argument::Argument;
use crate::input::notation::Dialect;

/// The verdict on a proof that could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Review {
    /// Every step holds and the empty clause is reached. It has this many steps.
    Correct(usize),
    /// The first step that does not hold, and why.
    Wrong {
        /// The step's place, and the reason.
        fault: Diagnostic,
        /// Whether it has an atom that the argument lacks, which may be a slip of the pen.
        has_unknown_atom: bool,
    },
}

/// Judges `text`, which is written by `conventions`, as a refutation of the premises with the
/// negated conclusion. The error is a line that cannot be read.
pub fn review(
    argument: &Argument,
    text: &str,
    conventions: Conventions,
) -> Result<Review, Diagnostic> {
    let text = Normalised::new(text);
    let dialect = Dialect::for_answer(conventions, argument.denial().atoms());
    match review_steps(argument, text.as_str(), &dialect) {
        Ok(Review::Wrong { fault, has_unknown_atom }) => {
            Ok(Review::Wrong { fault: fault.in_original(&text), has_unknown_atom })
        }
        other => other.map_err(|error| error.in_original(&text)),
    }
}

fn review_steps(argument: &Argument, text: &str, dialect: &Dialect) -> Result<Review, Diagnostic> {
    let sources = Sources::new(&argument.premises, &argument.conclusion);
    let mut checker = Checker { sources, steps: FxHashMap::default() };
    let is_step =
        |line: &&str| !line.is_empty() && !line.replace('.', "").eq_ignore_ascii_case("qed");
    let mut number = 0usize;
    let mut last = &text[..0];
    for written in text.lines().map(without_comment).filter(is_step) {
        let line = read_line(text, written, dialect, &|name| checker.sources.has_atom(name))
            .map_err(|error| error.within(text, text))?;
        (number, last) = (line.number.unwrap_or(number.saturating_add(1)), written);
        match checker.judge(number, &line) {
            Ok(clause) => checker.steps.insert(number, clause),
            Err(why) => {
                let why = format!("step {number}: {why}");
                let has_unknown_atom =
                    line.formula.atoms().iter().any(|atom| !checker.sources.has_atom(atom));
                return Ok(Review::Wrong {
                    fault: Diagnostic::new(why).at(text, written),
                    has_unknown_atom,
                });
            }
        };
    }
    let why = if checker.steps.values().any(|clause| clause.0.is_empty()) {
        return Ok(Review::Correct(checker.steps.len()));
    } else if checker.steps.is_empty() {
        "the proof has no steps"
    } else {
        "every step holds, but the proof does not reach the empty clause"
    };
    Ok(Review::Wrong { fault: Diagnostic::new(why).at(text, last), has_unknown_atom: false })
}

struct Checker<'a> {
    sources: Sources<'a>,
    steps: FxHashMap<usize, Clause>,
}

impl Checker<'_> {
    /// The line's clause if the step holds, or else why it does not.
    fn judge(&self, number: usize, line: &Line) -> Result<Clause, String> {
        if self.steps.contains_key(&number) {
            return Err("an earlier step has the same number".to_owned());
        }
        let clause = Clause::of(&line.formula).ok_or_else(|| {
            format!(
                "{} is not a clause; convert it to CNF, and give each clause a line",
                line.formula
            )
        })?;
        let fault = match &line.justification {
            Justification::Resolved(cited, on) if !cited.is_empty() => {
                return self.judge_resolution(number, &clause, cited, on.as_ref()).map(|()| clause);
            }
            Justification::Resolved(..) if !self.has_parents(&clause) => {
                "is not the resolvent of any two earlier steps"
            }
            Justification::Given if !self.sources.allow(&clause) => {
                "is not a clause in the CNF of any one premise or of the negated goal"
            }
            Justification::Unstated
                if !self.has_parents(&clause) && !self.sources.allow(&clause) =>
            {
                "is neither a clause of a premise or of the negated goal, nor the resolvent of two \
                 earlier steps"
            }
            _ => return Ok(clause),
        };
        Err(format!("{clause} {fault}{}", self.hint(&clause)))
    }

    fn hint(&self, clause: &Clause) -> String {
        if let Some(stranger) = clause.0.iter().find(|lit| !self.sources.has_atom(&lit.atom)) {
            let name = Formula::atom(&stranger.atom);
            match nearest(&stranger.atom, self.sources.atoms()).first() {
                Some(near) => format!("; there is no atom {name} (did you mean {near}?)"),
                None => format!("; there is no atom {name}"),
            }
        } else if self.sources.is_goal(clause) && !clause.0.is_empty() {
            "; it is the goal, and a refutation starts from the goal's negation".to_owned()
        } else {
            String::new()
        }
    }

    fn judge_resolution(
        &self,
        number: usize,
        clause: &Clause,
        cited: &[usize],
        on: Option<&Formula>,
    ) -> Result<(), String> {
        let &[first, second] = cited else {
            return Err(format!("a resolution has two parents, but this cites {}", cited.len()));
        };
        let parent = |cited: usize| {
            self.steps.get(&cited).ok_or_else(|| match cited == number {
                true => "it cites itself; the parents must be earlier steps".to_owned(),
                false => format!("it cites step {cited}, which does not come before it"),
            })
        };
        let left = parent(first)?;
        let right = parent(second)?;
        let parents = || format!("steps {first} and {second}");
        let clashes: Vec<&Literal> = left.clashes(right).collect();
        let name = |literal: &Literal| Formula::atom(&literal.atom);
        if let Some(pivot) = clashes.iter().find(|pivot| left.resolve(right, pivot) == *clause) {
            return match on.filter(|on| on.atoms() != [&*pivot.atom]) {
                Some(on) => Err(format!("{} give this on {}, not on {on}", parents(), name(pivot))),
                None => Ok(()),
            };
        }
        let Some(pivot) = clashes.first() else {
            return Err(format!(
                "{} do not resolve: no atom is positive in one and negative in the other",
                parents()
            ));
        };
        let is_gone = |pivot: &&&Literal| clause.0.iter().all(|lit| lit.atom != pivot.atom);
        let gone: Vec<Formula> = clashes.iter().filter(is_gone).map(|pivot| name(pivot)).collect();
        let correct = format!(
            "resolving {} on {} gives {}",
            parents(),
            name(pivot),
            left.resolve(right, pivot)
        );
        Err(match gone.len() {
            0 | 1 => format!("{correct}, not {clause}"),
            _ => format!(
                "it resolves on {} at once, but a step removes one atom: {correct}",
                list(gone, "and")
            ),
        })
    }

    fn has_parents(&self, clause: &Clause) -> bool {
        // A parent has at most one literal, the pivot, that its resolvent lacks.
        let near = |parent: &&Clause| parent.0.difference(&clause.0).nth(1).is_none();
        let mut holding: FxHashMap<&Literal, Vec<&Clause>> = FxHashMap::default();
        for parent in self.steps.values().filter(near) {
            let lacking = parent.0.difference(&clause.0).next();
            for pivot in parent.0.iter().filter(|&lit| lacking.is_none_or(|only| only == lit)) {
                holding.entry(pivot).or_default().push(parent);
            }
        }
        holding.iter().filter(|(pivot, _)| pivot.positive).any(|(pivot, lefts)| {
            let mut rights = holding.get(&pivot.opposite()).into_iter().flatten();
            rights.any(|right| lefts.iter().any(|left| left.resolve(right, pivot) == *clause))
        })
    }
}
