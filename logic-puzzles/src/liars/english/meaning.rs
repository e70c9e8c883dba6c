//! What phrases mean, and how meanings combine.

use std::ops::Range;

use sat_core::Formula;
use sat_core::formula::{Bound, Kind};

use crate::knights::{negated, substitute};

/// In the meaning of a predicate, this atom stands for its subject. No name has a space first.
const SUBJECT: &str = " subject";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Each,
    Some,
    None,
    NotAll,
    Count(Bound, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A claim, or a predicate.
    Formula(Formula),
    /// People as their atoms, or listed claims.
    People(Vec<Formula>),
    Subject(Quantity, Vec<Formula>),
    Quantity(Quantity),
    Number(usize),
    Words(Range<usize>),
}

impl Value {
    pub fn role(truthful: bool) -> Value {
        Value::Formula(if truthful { subject() } else { !subject() })
    }

    pub fn some_of(group: Value, some: bool) -> Option<Value> {
        Some(Value::Subject(if some { Quantity::Some } else { Quantity::None }, group.people()))
    }

    pub fn people(&self) -> Vec<Formula> {
        match self {
            Value::People(people) | Value::Subject(_, people) => people.clone(),
            _ => Vec::new(),
        }
    }
}

pub fn subject() -> Formula {
    Formula::atom(SUBJECT)
}

pub fn apply(predicate: &Formula, person: &Formula) -> Formula {
    substitute(predicate, |atom| (atom == SUBJECT).then(|| person.clone()))
}

impl Quantity {
    pub fn of(self, claims: Vec<Formula>) -> Formula {
        match self {
            Quantity::Each => Formula::all(claims),
            Quantity::Some => Formula::any(claims),
            Quantity::None => Formula::all(claims.into_iter().map(negated)),
            Quantity::NotAll => negated(Formula::all(claims)),
            Quantity::Count(bound, k) => Kind::Count(bound, k, claims).into(),
        }
    }

    pub fn satisfy(self, people: &[Formula], predicate: &Formula) -> Formula {
        self.of(people.iter().map(|person| apply(predicate, person)).collect())
    }
}

/// The meanings that fill a rule's holes. Each getter fails if the hole holds something else.
pub struct Parts<'a> {
    pub values: &'a [Value],
    pub people: &'a [String],
}

impl Parts<'_> {
    pub fn value(&self, hole: usize) -> Option<Value> {
        self.values.get(hole).cloned()
    }

    /// A claim, a predicate, or the atom of one person.
    pub fn f(&self, hole: usize) -> Option<Formula> {
        match self.values.get(hole)? {
            Value::Formula(formula) => Some(formula.clone()),
            Value::People(people) if people.len() == 1 => Some(people[0].clone()),
            _ => None,
        }
    }

    pub fn group(&self, hole: usize) -> Vec<Formula> {
        self.values.get(hole).map(Value::people).unwrap_or_default()
    }

    pub fn pair(&self, hole: usize) -> Option<Vec<Formula>> {
        self.sized(hole, 2)
    }

    pub fn sized(&self, hole: usize, size: usize) -> Option<Vec<Formula>> {
        Some(self.group(hole)).filter(|group| group.len() == size)
    }

    pub fn everyone(&self) -> Vec<Formula> {
        self.people.iter().map(Formula::atom).collect()
    }

    pub fn number(&self, hole: usize) -> Option<usize> {
        match self.values.get(hole)? {
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn quantity(&self, hole: usize) -> Option<Quantity> {
        match self.values.get(hole)? {
            Value::Quantity(quantity) | Value::Subject(quantity, _) => Some(*quantity),
            _ => None,
        }
    }

    /// The subject in the first hole has the `predicate`.
    pub fn said_of_subject(&self, predicate: Formula) -> Option<Formula> {
        Some(self.quantity(0)?.satisfy(&self.group(0), &predicate))
    }

    /// Each of the group in the first hole has the predicate in `hole`.
    pub fn each(&self, hole: usize) -> Option<Formula> {
        Some(Quantity::Each.satisfy(&self.group(0), &self.f(hole)?))
    }

    /// The group in the first hole has the predicate in the second, and no other of `among` has.
    pub fn only(&self, mut among: Vec<Formula>) -> Option<Formula> {
        among.retain(|person| !self.group(0).contains(person));
        Some(self.each(1)? & Quantity::None.satisfy(&among, &self.f(1)?))
    }

    /// The group in the first hole is all of one role.
    pub fn alike(&self) -> Option<Formula> {
        match &self.group(0)[..] {
            [] | [_] => None,
            [a, b] => Some(a.iff(b)),
            all => Some(Quantity::Each.of(all.to_vec()) | Quantity::None.of(all.to_vec())),
        }
    }

    /// An odd number of the group in the first hole have the predicate in the second.
    pub fn parity(&self) -> Option<Formula> {
        let predicate = self.f(1)?;
        self.group(0).iter().map(|person| apply(&predicate, person)).reduce(|a, b| a ^ b)
    }

    /// The lists in the first two holes, end to end.
    pub fn joined(&self) -> Option<Value> {
        Some(Value::People([self.group(0), self.group(1)].concat()))
    }
}
