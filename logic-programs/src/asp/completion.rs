//! Clark's completion: the clauses whose models are the supported models of a program.
//!
//! Every variable that is brought in is defined by an equivalence, so an answer set has one model.

use rustc_hash::FxHashMap;
use sat_core::{Lit, Unknown};

use super::GroundProgram;
use super::sums::Sum;
use super::unfounded::Loops;
use crate::gates::Gates;
use crate::ground::{Atom, Bounded, Ground, GroundRule, Literal, Meaning, SetId, Status};
use crate::syntax::{Comparison, Head, Operation, Sign};
use crate::term::Term;

pub(super) struct Completion {
    /// By atom.
    pub lits: Vec<Lit>,
    pub loops: Loops,
}

pub(super) fn complete(program: &GroundProgram, gates: &mut Gates) -> Result<Completion, Unknown> {
    let GroundProgram { ground, dependencies, interrupt, .. } = program;
    let rules = || ground.rules.iter().chain(&dependencies.extra_rules);
    let mut supported: Vec<(Atom, &GroundRule)> =
        rules().filter_map(|rule| Some((*rule.head.atom()?, rule))).collect();
    supported.sort_by_key(|entry| entry.0);

    let mut lits = vec![!gates.truth; dependencies.loops.len()];
    let by_head = || supported.chunk_by(|a, b| a.0 == b.0);
    for atom in by_head().map(|rules| rules[0].0) {
        lits[atom.index()] = gates.solver.new_lit();
    }
    for atom in ground.atoms().filter(|&atom| ground.status(atom) == Status::Fact) {
        lits[atom.index()] = gates.truth;
    }
    let mut aggregates = Aggregates { ground, members: FxHashMap::default() };
    for atom in ground.atoms() {
        if let Meaning::Aggregate(bounded) = &ground.meanings[atom.index()] {
            interrupt.check()?;
            lits[atom.index()] = aggregates.encode(bounded, &lits, gates);
        }
    }

    let body =
        |rule: &GroundRule| Vec::from_iter(rule.body.iter().map(|&literal| lit_of(literal, &lits)));
    let mut loops = Loops::default();
    for (count, rules) in by_head().enumerate() {
        if count % 1024 == 0 {
            interrupt.check()?;
        }
        let atom = rules[0].0;
        let head = lits[atom.index()];
        let bodies = if let [(_, rule @ GroundRule { head: Head::Atom(_), .. })] = rules {
            gates.define(head, &body(rule));
            vec![head]
        } else {
            let bodies: Vec<Lit> = rules.iter().map(|(_, rule)| gates.and(body(rule))).collect();
            for (_, &body) in rules
                .iter()
                .zip(&bodies)
                .filter(|((_, rule), _)| matches!(rule.head, Head::Atom(_)))
            {
                gates.clause([!body, head]);
            }
            gates.clause(bodies.iter().copied().chain([!head]));
            bodies
        };
        // An atom that no clause mentions must be decided all the same.
        gates.solver.add_clause(&[head, !head]);
        if dependencies.loops[atom.index()].is_some() {
            rules.iter().zip(bodies).for_each(|((_, rule), body)| {
                loops.add_rule(atom, rule, body, &dependencies.loops)
            });
        }
    }
    for rule in rules().filter(|rule| rule.head == Head::Never) {
        gates.clause(body(rule).into_iter().map(|lit| !lit));
    }
    Ok(Completion { lits, loops })
}

fn lit_of(Literal { atom, sign }: Literal, lits: &[Lit]) -> Lit {
    lits[atom.index()].negated_if(sign == Sign::Not)
}

struct Aggregates<'a> {
    ground: &'a Ground,
    /// For each set: whether each tuple is in it, and their sum.
    members: FxHashMap<SetId, (Vec<Lit>, Sum)>,
}

impl Aggregates<'_> {
    fn encode(
        &mut self,
        Bounded { set: id, guards }: &Bounded,
        lits: &[Lit],
        gates: &mut Gates,
    ) -> Lit {
        let (set, terms) = (&self.ground.sets[id.0], &self.ground.terms);
        let (members, sum) = self.members.entry(*id).or_insert_with(|| {
            let members = set.tuples.iter().map(|tuple| {
                let conditions = tuple
                    .conditions
                    .iter()
                    .map(|all| gates.and(all.iter().map(|&it| lit_of(it, lits))));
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
                .filter(|it| comparison.holds(terms.compare(it.0, bound)) == is_max);
            gates.or(deciding.map(|it| it.1)).negated_if(!is_max)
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
