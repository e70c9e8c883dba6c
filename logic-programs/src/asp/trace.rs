//! A small program solved by five abstract rules, as in Lierler and Truszczyński's transition
//! systems. It is written to be followed by hand, and shares nothing with the search.

use std::fmt::{self, Display};

use super::GroundProgram;
use crate::Error;
use crate::ground::{Atom, GroundRule, Literal, Meaning, all, any};
use crate::syntax::{Head, Sign};

const MAX_ATOMS: usize = 100;
const MAX_RULES: usize = 500;

/// A rule of the transition system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transition {
    /// A rule, read as a clause, has one way left to hold.
    UnitPropagate,
    /// Guess that an atom is true.
    Decide,
    /// A contradiction, with no guess to undo.
    Fail,
    /// Undo the last guess, and take its opposite.
    Backtrack,
    /// An atom is false, since nothing can derive it any more.
    Unfounded,
    /// None of the five applies: the true atoms are an answer set.
    Answer,
}

impl Display for Transition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Transition::UnitPropagate => "Unit Propagate",
            Transition::Decide => "Decide",
            Transition::Fail => "Fail",
            Transition::Backtrack => "Backtrack",
            Transition::Unfounded => "Unfounded",
            Transition::Answer => "Answer set",
        })
    }
}

/// One step of a [`Trace`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceStep {
    /// The rule used.
    pub transition: Transition,
    /// The literals after it, in order: `~a` is false, `a*` is a guess. For an answer, what is shown.
    pub state: Vec<String>,
    /// Why the rule applies; empty if that is plain.
    pub reason: String,
}

#[derive(Clone, Copy)]
struct Assigned {
    atom: Atom,
    value: bool,
    is_guess: bool,
}

/// An iterator over the steps. After an answer it backtracks to look for the next.
pub struct Trace {
    program: GroundProgram,
    /// Each rule with the atoms that stand in it, the head first.
    rules: Vec<(GroundRule, Vec<Atom>)>,
    atoms: Vec<Atom>,
    values: Vec<Option<bool>>,
    trail: Vec<Assigned>,
    /// Why the present state must be left.
    dead_end: Option<String>,
    is_over: bool,
}

impl Trace {
    pub(super) fn new(program: GroundProgram) -> Result<Trace, Error> {
        let ground = &program.ground;
        let atoms: Vec<Atom> = ground.symbols().map(|(atom, _)| atom).collect();
        if atoms.len() > MAX_ATOMS || ground.rules.len() > MAX_RULES {
            return Err(Error::limit(format!(
                "a trace takes up to {MAX_ATOMS} atoms and {MAX_RULES} ground rules, but this program has {} and {}",
                atoms.len(),
                ground.rules.len()
            )));
        }
        let has_disjunction = ground.rules.iter().any(|rule| ground.disjunction(rule).is_some());
        if has_disjunction || !program.dependencies.tangled.is_empty() {
            return Err(Error::request(
                "the rules of a trace do not cover disjunction, or recursion through an aggregate or a condition",
            ));
        }
        let rules = ground.all_rules().map(|rule| {
            let mut inside: Vec<Atom> = rule.head.atom().copied().into_iter().collect();
            for literal in &rule.body {
                let inner: Vec<&Literal> = match &ground.meanings[literal.atom.index()] {
                    Meaning::Symbol(_) => vec![literal],
                    Meaning::Aggregate(bounded) => ground.sets[bounded.set.0]
                        .tuples
                        .iter()
                        .flat_map(|tuple| &tuple.conditions)
                        .flatten()
                        .collect(),
                    Meaning::Conditional(implications) => implications
                        .iter()
                        .flat_map(|implication| {
                            implication.given.iter().chain(&implication.options)
                        })
                        .collect(),
                };
                inside.extend(inner.iter().map(|literal| literal.atom));
            }
            (rule, inside)
        });
        let rules = rules.collect();
        let values = vec![None; ground.meanings.len()];
        Ok(Trace {
            program,
            rules,
            atoms,
            values,
            trail: Vec::new(),
            dead_end: None,
            is_over: false,
        })
    }

    /// The ground program that is solved.
    pub fn program(&self) -> &GroundProgram {
        &self.program
    }

    /// Whether no other answer set can come.
    pub fn is_exhausted(&self) -> bool {
        self.is_over || (self.dead_end.is_some() && !self.trail.iter().any(|entry| entry.is_guess))
    }

    fn value(&self, Literal { atom, sign }: Literal) -> Option<bool> {
        let ground = &self.program.ground;
        let value = match &ground.meanings[atom.index()] {
            Meaning::Symbol(_) => self.values[atom.index()],
            Meaning::Aggregate(bounded) => {
                ground.bounded_value(bounded, &|literal| self.value(literal))
            }
            Meaning::Conditional(conditional) => all(conditional.iter().map(|implication| {
                let unmet = self.all_hold(&implication.given).map(|met| !met);
                any(implication.options.iter().map(|&option| self.value(option)).chain([unmet]))
            })),
        };
        value.map(|value| sign.apply(value))
    }

    fn all_hold(&self, literals: &[Literal]) -> Option<bool> {
        all(literals.iter().map(|&literal| self.value(literal)))
    }

    fn is_broken(&self, rule: &GroundRule) -> bool {
        let head_is_false = match rule.head {
            Head::Never => true,
            Head::Atom(atom) => self.values[atom.index()] == Some(false),
            Head::Choice(_) | Head::Mention(_) => false,
        };
        head_is_false && self.all_hold(&rule.body) == Some(true)
    }

    /// A rule and a literal without which it would be broken. Contradictions come first.
    fn unit(&mut self) -> Option<(usize, Option<(Atom, bool)>)> {
        if let Some(broken) = self.rules.iter().position(|(rule, _)| self.is_broken(rule)) {
            let latest =
                self.trail.iter().rfind(|entry| self.rules[broken].1.contains(&entry.atom));
            return Some((broken, latest.map(|entry| (entry.atom, !entry.value))));
        }
        for position in 0..self.rules.len() {
            for (atom, value) in self.rules[position]
                .1
                .clone()
                .into_iter()
                .flat_map(|atom| [(atom, true), (atom, false)])
            {
                if self.values[atom.index()].is_none() {
                    self.values[atom.index()] = Some(!value);
                    let is_forced = self.is_broken(&self.rules[position].0);
                    self.values[atom.index()] = None;
                    if is_forced {
                        return Some((position, Some((atom, value))));
                    }
                }
            }
        }
        None
    }

    /// The atoms of the greatest unfounded set that are not false yet, the true ones first.
    fn unfounded(&self) -> Vec<Atom> {
        let mut derivable = vec![false; self.values.len()];
        while let Some(atom) = self.rules.iter().find_map(|(rule, _)| {
            let atom = *rule.head.atom().filter(|atom| !derivable[atom.index()])?;
            rule.body.iter().all(|&literal| self.can_hold(literal, &derivable)).then_some(atom)
        }) {
            derivable[atom.index()] = true;
        }
        let mut atoms = self.atoms.clone();
        atoms.retain(|atom| !derivable[atom.index()] && self.values[atom.index()] != Some(false));
        atoms.sort_by_key(|atom| self.values[atom.index()].is_none());
        atoms
    }

    fn can_hold(&self, literal: Literal, derivable: &[bool]) -> bool {
        self.value(literal) != Some(false)
            && match (&self.program.ground.meanings[literal.atom.index()], literal.sign) {
                (Meaning::Symbol(_), Sign::Plain) => derivable[literal.atom.index()],
                (Meaning::Conditional(conditional), _) => conditional.iter().all(|implication| {
                    self.all_hold(&implication.given) != Some(true)
                        || implication
                            .options
                            .iter()
                            .any(|&option| self.can_hold(option, derivable))
                }),
                _ => true,
            }
    }

    fn assign(&mut self, atom: Atom, value: bool, is_guess: bool) {
        self.trail.push(Assigned { atom, value, is_guess });
        if *self.values[atom.index()].get_or_insert(value) != value {
            self.dead_end =
                Some(format!("{} is both true and false", self.program.ground.show_atom(atom)));
        }
    }

    fn step(&mut self) -> (Transition, String) {
        if let Some(reason) = self.dead_end.take() {
            let guess = self.trail.iter().rposition(|entry| entry.is_guess);
            let undone = guess.map(|guess| self.trail[guess]);
            self.trail.truncate(guess.unwrap_or(0));
            self.values.fill(None);
            self.trail.iter().for_each(|entry| self.values[entry.atom.index()] = Some(entry.value));
            let Some(undone) = undone else {
                self.is_over = true;
                return (Transition::Fail, reason + ", and no guess is left to undo");
            };
            self.assign(undone.atom, !undone.value, false);
            (Transition::Backtrack, reason)
        } else if let Some((rule, forced)) = self.unit() {
            let reason = self.program.ground.show_rule(&self.rules[rule].0);
            let Some((atom, value)) = forced else {
                self.is_over = true;
                return (Transition::Fail, format!("nothing satisfies {reason}"));
            };
            self.assign(atom, value, false);
            (Transition::UnitPropagate, reason)
        } else if let set @ [first, ..] = &self.unfounded()[..] {
            let names: Vec<String> =
                set.iter().map(|&atom| self.program.ground.show_atom(atom)).collect();
            self.assign(*first, false, false);
            (Transition::Unfounded, format!("{{{}}} has no support from outside", names.join(", ")))
        } else if let Some(&atom) =
            self.atoms.iter().find(|atom| self.values[atom.index()].is_none())
        {
            self.assign(atom, true, true);
            (Transition::Decide, String::new())
        } else {
            self.dead_end = Some("another answer set is wanted".to_owned());
            (Transition::Answer, String::new())
        }
    }
}

impl Iterator for Trace {
    type Item = TraceStep;

    fn next(&mut self) -> Option<TraceStep> {
        if self.is_over {
            return None;
        }
        let (transition, reason) = self.step();
        let state = if transition == Transition::Answer {
            let holds = |atom: &Atom| self.values[atom.index()] == Some(true);
            let shown = self.program.shown.iter().filter(|shown| shown.atoms.iter().any(holds));
            shown.map(|shown| shown.text.clone()).collect()
        } else {
            let literals = self.trail.iter().map(|&Assigned { atom, value, is_guess }| {
                let not = if value { "" } else { "~" };
                let guess = if is_guess { "*" } else { "" };
                format!("{not}{}{guess}", self.program.ground.show_atom(atom))
            });
            literals.collect()
        };
        Some(TraceStep { transition, state, reason })
    }
}
