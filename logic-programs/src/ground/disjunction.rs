//! A rule with a disjunctive head is kept as the constraint that one of its elements holds. The
//! elements are the tuples of an aggregate, whose operation tells it from any other constraint.

use super::{Atom, Ground, GroundRule, Literal, Meaning, SetId, Tuple};
use crate::syntax::{Operation, Sign};
use crate::term::Term;

pub(crate) struct Disjunction {
    pub set: SetId,
    pub body: Vec<Literal>,
}

impl Ground {
    /// The elements that `literal` counts, if they are those of a disjunction.
    pub fn disjuncts(&self, literal: Literal) -> Option<SetId> {
        let Meaning::Aggregate(bounded) = self.meanings.get(literal.atom.index())? else {
            return None;
        };
        (self.sets[bounded.set.0].operation == Operation::Disjunction).then_some(bounded.set)
    }

    pub fn disjunction(&self, rule: &GroundRule) -> Option<Disjunction> {
        let set = rule.body.iter().find_map(|&literal| self.disjuncts(literal))?;
        let body = rule.body.iter().copied().filter(|&literal| self.disjuncts(literal).is_none());
        Some(Disjunction { set, body: body.collect() })
    }

    /// Each way in which `tuple` is an element: its atom, unless that is a fact or it has none that
    /// can be derived, and its condition.
    pub fn elements<'a>(
        &'a self,
        tuple: &'a Tuple,
    ) -> impl Iterator<Item = (Option<Atom>, Vec<Literal>)> {
        let is_head = |literal: &Literal| {
            let own = self.symbol(literal.atom).map(Term::Function);
            literal.sign == Sign::Plain
                && own.is_some_and(|own| *tuple.terms == [Term::Number(Sign::Plain as i32), own])
        };
        tuple.conditions.iter().map(move |literals| {
            let mut condition = literals.clone();
            (literals.iter().position(is_head).map(|at| condition.remove(at).atom), condition)
        })
    }
}

impl Disjunction {
    /// The atoms that it can derive, each with a condition.
    pub fn heads<'a>(
        &self,
        ground: &'a Ground,
    ) -> impl Iterator<Item = (Atom, Vec<Literal>)> + use<'a> {
        let elements =
            ground.sets[self.set.0].tuples.iter().flat_map(|tuple| ground.elements(tuple));
        elements.filter_map(|(atom, condition)| Some((atom?, condition)))
    }
}
