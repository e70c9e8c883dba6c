//! Clauses over named atoms. The prover has its own, so that checking it means something.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use sat_core::Formula;
use sat_core::formula::{Connective, Kind};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal {
    pub atom: Arc<str>,
    pub positive: bool,
}

impl Literal {
    pub fn opposite(&self) -> Literal {
        Literal { atom: Arc::clone(&self.atom), positive: !self.positive }
    }

    fn formula(&self) -> Formula {
        let atom = Formula::atom(&self.atom);
        if self.positive { atom } else { !atom }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Clause(pub BTreeSet<Literal>);

impl Clause {
    /// `formula` as a clause, if it is one without distributing: `p -> q` is, `p & q` is not.
    pub fn of(formula: &Formula) -> Option<Clause> {
        let mut clause = Clause::default();
        let mut pending = vec![(formula, true)];
        while let Some((part, positive)) = pending.pop() {
            match (part.kind(), positive) {
                (Kind::Atom(atom), _) => {
                    clause.0.insert(Literal { atom: Arc::clone(atom), positive });
                }
                (Kind::Constant(value), _) if *value != positive => {}
                (Kind::Not(operand), _) => pending.push((operand, !positive)),
                (Kind::Binary(Connective::Or, [left, right]), true)
                | (Kind::Binary(Connective::And, [left, right]), false) => {
                    pending.extend([(left, positive), (right, positive)]);
                }
                (Kind::Binary(Connective::Implies, [left, right]), true) => {
                    pending.extend([(left, false), (right, true)]);
                }
                _ => return None,
            }
        }
        Some(clause)
    }

    /// Its literals whose opposites are in `other`.
    pub fn clashes<'a>(&'a self, other: &'a Clause) -> impl Iterator<Item = &'a Literal> {
        self.0.iter().filter(|literal| other.0.contains(&literal.opposite()))
    }

    /// The resolvent on `pivot`, which is a literal of this clause.
    pub fn resolve(&self, other: &Clause, pivot: &Literal) -> Clause {
        let opposite = pivot.opposite();
        let own = self.0.iter().filter(|&literal| literal != pivot);
        Clause(own.chain(other.0.iter().filter(|&literal| *literal != opposite)).cloned().collect())
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("the empty clause");
        }
        Formula::any(self.0.iter().map(Literal::formula)).fmt(f)
    }
}
