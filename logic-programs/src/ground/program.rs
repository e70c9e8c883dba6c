//! A program without variables.

use std::cmp::Ordering;

use crate::syntax::{Comparison, Head, Operation, Sign};
use crate::term::{FunctionId, Term, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Atom(u32);

impl Atom {
    pub fn new(index: usize) -> Atom {
        Atom(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Literal {
    pub atom: Atom,
    pub sign: Sign,
}

impl Literal {
    pub fn positive_atom(&self) -> Option<Atom> {
        (self.sign == Sign::Plain).then_some(self.atom)
    }
}

/// What grounding found out about an atom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// No rule derives it.
    Underived,
    Possible,
    Fact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SetId(pub usize);

/// An aggregate's set with the bounds on its value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounded {
    pub set: SetId,
    pub guards: Vec<(Comparison, Term)>,
}

/// If all of `given` hold, one of `options` does.
#[derive(Clone, Debug)]
pub(crate) struct Implication {
    pub given: Vec<Literal>,
    pub options: Vec<Literal>,
}

/// Aggregates and conditional literals get atoms of their own, so a body is just literals.
#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    Symbol(FunctionId),
    Aggregate(Box<Bounded>),
    Conditional(Box<[Implication]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Tuple {
    pub terms: Box<[Term]>,
    /// It is in the set if one of these conjunctions holds.
    pub conditions: Vec<Vec<Literal>>,
}

#[derive(Clone, Debug)]
pub(crate) struct TupleSet {
    pub operation: Operation,
    pub tuples: Vec<Tuple>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GroundRule {
    pub head: Head<Atom>,
    pub body: Box<[Literal]>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ground {
    pub terms: Terms,
    /// By atom.
    pub meanings: Vec<Meaning>,
    /// By atom. A fact has no rule.
    pub statuses: Vec<Status>,
    pub sets: Vec<TupleSet>,
    pub rules: Vec<GroundRule>,
}

impl Ground {
    pub fn add_atom(&mut self, meaning: Meaning, status: Status) -> Atom {
        self.meanings.push(meaning);
        self.statuses.push(status);
        Atom::new(self.meanings.len() - 1)
    }

    pub fn atoms(&self) -> impl Iterator<Item = Atom> + use<> {
        (0..self.meanings.len()).map(Atom::new)
    }

    /// The atoms that are written as terms, with those terms.
    pub fn symbols(&self) -> impl Iterator<Item = (Atom, FunctionId)> {
        self.atoms().filter_map(|atom| Some((atom, self.symbol(atom)?)))
    }

    pub fn symbol(&self, atom: Atom) -> Option<FunctionId> {
        match self.meanings[atom.index()] {
            Meaning::Symbol(id) => Some(id),
            _ => None,
        }
    }

    pub fn status(&self, atom: Atom) -> Status {
        self.statuses[atom.index()]
    }

    /// Whether `bounded` holds, as far as `value` settles it.
    pub fn bounded_value(
        &self,
        bounded: &Bounded,
        value: &dyn Fn(Literal) -> Option<bool>,
    ) -> Option<bool> {
        let set = &self.sets[bounded.set.0];
        let guard_values = bounded.guards.iter().map(|&(comparison, bound)| {
            let [least, most] = set.orders(&self.terms, bound, value);
            let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter();
            let mut outcomes = orders
                .filter(|order| (least..=most).contains(order))
                .map(|order| comparison.holds(order));
            let first = outcomes.next()?;
            outcomes.all(|outcome| outcome == first).then_some(first)
        });
        all(guard_values)
    }
}

/// Conjunction, where `None` is "not known yet".
pub(crate) fn all(values: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(true);
    for value in values {
        match value {
            Some(false) => return Some(false),
            None => result = None,
            Some(true) => {}
        }
    }
    result
}

/// Disjunction, where `None` is "not known yet".
pub(crate) fn any(values: impl IntoIterator<Item = Option<bool>>) -> Option<bool> {
    all(values.into_iter().map(|value| value.map(|value| !value))).map(|none| !none)
}

impl Tuple {
    pub fn is_certain(&self) -> bool {
        self.conditions.iter().any(Vec::is_empty)
    }
}

impl TupleSet {
    /// What `tuple` adds to a count or a sum.
    pub fn weight(&self, tuple: &Tuple) -> i64 {
        match (self.operation, tuple.terms.first()) {
            (Operation::Count | Operation::Disjunction, _) => 1,
            (Operation::Sum, Some(&Term::Number(weight))) => weight.into(),
            (Operation::PositiveSum, Some(&Term::Number(weight))) => weight.max(0).into(),
            _ => 0,
        }
    }

    /// For `#min` and `#max`: the value of the empty set.
    pub fn extreme_of_nothing(&self) -> Option<Term> {
        match self.operation {
            Operation::Min => Some(Term::Supremum),
            Operation::Max => Some(Term::Infimum),
            Operation::Count | Operation::Sum | Operation::PositiveSum | Operation::Disjunction => {
                None
            }
        }
    }

    /// How the least and the greatest value that the set may still take compare with `bound`.
    fn orders(
        &self,
        terms: &Terms,
        bound: Term,
        value: &dyn Fn(Literal) -> Option<bool>,
    ) -> [Ordering; 2] {
        let holds = |condition: &Vec<Literal>| all(condition.iter().map(|&literal| value(literal)));
        let members =
            self.tuples.iter().map(|tuple| (tuple, any(tuple.conditions.iter().map(holds))));
        let members = members.filter(|&(_, is_in)| is_in != Some(false));
        if let Some(nothing) = self.extreme_of_nothing() {
            let pick = if self.operation == Operation::Min { Ordering::min } else { Ordering::max };
            let [mut certain, mut possible] = [terms.compare(nothing, bound); 2];
            for (tuple, is_in) in members {
                let Some(&first) = tuple.terms.first() else { continue };
                let order = terms.compare(first, bound);
                possible = pick(possible, order);
                certain = if is_in.is_some() { pick(certain, order) } else { certain };
            }
            return [certain.min(possible), certain.max(possible)];
        }
        let Term::Number(bound) = bound else { return [terms.compare(Term::Number(0), bound); 2] };
        let mut least = 0;
        let mut most = 0;
        for (tuple, is_in) in members {
            let weight = self.weight(tuple);
            least += if is_in.is_some() { weight } else { weight.min(0) };
            most += if is_in.is_some() { weight } else { weight.max(0) };
        }
        [least.cmp(&bound.into()), most.cmp(&bound.into())]
    }
}
