//! Aggregates as circuits.

use rustc_hash::FxHashMap;
use sat_core::Lit;
use sat_core::encode::Gates;

use super::sums::Sum;
use crate::ground::{Bounded, Ground, Literal, SetId};
use crate::syntax::{Comparison, Operation, Sign};
use crate::term::Term;

pub(super) struct Aggregates<'a> {
    ground: &'a Ground,
    /// For each set: whether each tuple is in it, and their sum.
    members: FxHashMap<SetId, (Vec<Lit>, Sum)>,
}

impl<'a> Aggregates<'a> {
    pub fn new(ground: &'a Ground) -> Aggregates<'a> {
        Aggregates { ground, members: FxHashMap::default() }
    }

    /// A literal for the aggregate. `lit_of` must be the same in every call.
    pub fn encode(
        &mut self,
        Bounded { set: id, guards }: &Bounded,
        lit_of: impl Fn(Literal) -> Lit,
        gates: &mut Gates,
    ) -> Lit {
        let set = &self.ground.sets[id.0];
        let terms = &self.ground.terms;
        let (members, sum) = self.members.entry(*id).or_insert_with(|| {
            let members = set.tuples.iter().map(|tuple| {
                let conditions = tuple
                    .conditions
                    .iter()
                    .map(|all| gates.and(all.iter().map(|&literal| lit_of(literal))));
                let conditions: Vec<Lit> = conditions.collect();
                gates.or(conditions)
            });
            let members: Vec<Lit> = members.collect();
            let sum = Sum::new(
                set.tuples.iter().map(|tuple| set.weight(tuple)).zip(members.clone()),
                gates.truth,
            );
            (members, sum)
        });
        // Whether the value is greater than the bound, or at least the bound.
        let mut above = |comparison: Comparison, bound: Term, gates: &mut Gates| {
            let Some(nothing) = set.extreme_of_nothing() else {
                return match bound {
                    Term::Number(bound) => sum.exceeds(
                        i64::from(bound) - i64::from(comparison == Comparison::AtLeast),
                        gates,
                    ),
                    _ => gates.constant(comparison.holds(terms.compare(Term::Number(0), bound))),
                };
            };
            let is_max = set.operation == Operation::Max;
            let firsts = set
                .tuples
                .iter()
                .zip(&*members)
                .filter_map(|(tuple, &lit)| Some((*tuple.terms.first()?, lit)));
            let deciding = firsts
                .chain([(nothing, gates.truth)])
                .filter(|&(first, _)| comparison.holds(terms.compare(first, bound)) == is_max);
            gates.or(deciding.map(|(_, lit)| lit)).negated_if(!is_max)
        };
        let parts = guards.iter().map(|&(comparison, bound)| match comparison {
            Comparison::Greater | Comparison::AtLeast => above(comparison, bound, gates),
            Comparison::Less | Comparison::AtMost => !above(comparison.negated(), bound, gates),
            Comparison::Equal | Comparison::Unequal => {
                let both = [
                    !above(Comparison::Greater, bound, gates),
                    above(Comparison::AtLeast, bound, gates),
                ];
                gates.and(both).negated_if(comparison == Comparison::Unequal)
            }
        });
        let parts: Vec<Lit> = parts.collect();
        gates.and(parts)
    }
}

/// The solver's literal for `literal`, where `lits` has one for each atom.
pub(super) fn lit_of(Literal { atom, sign }: Literal, lits: &[Lit]) -> Lit {
    lits[atom.index()].negated_if(sign == Sign::Not)
}
