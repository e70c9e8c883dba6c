//! Which atoms can support each other in a positive loop.

use crate::Error;
use crate::graph::Components;
use crate::ground::{Atom, Ground, GroundRule, Literal, Meaning};
use crate::syntax::{Head, Sign};

pub(super) struct Dependencies {
    /// Conditional literals as plain rules, over atoms numbered after those of the program.
    pub extra_rules: Vec<GroundRule>,
    /// By atom, extra ones too: its component, if it lies on a positive loop.
    pub loops: Vec<Option<u32>>,
}

impl Dependencies {
    /// Refuses a loop through an aggregate or through the condition of a conditional literal.
    pub fn new(ground: &Ground) -> Result<Dependencies, Error> {
        let (mut extra_rules, mut atoms) = (Vec::new(), ground.meanings.len());
        let mut must_not_loop = Vec::new();
        for atom in ground.atoms() {
            match &ground.meanings[atom.index()] {
                Meaning::Symbol(_) | Meaning::Aggregate(_) => {}
                Meaning::Conditional(conditional) => {
                    let (implications, place) = &**conditional;
                    let mut parts = Vec::new();
                    for implication in implications {
                        let part = Atom::new(atoms);
                        atoms += 1;
                        let unmet = implication
                            .given
                            .iter()
                            .map(|it| Literal { sign: it.sign.negated(), ..*it });
                        let ways = implication.options.iter().copied().chain(unmet);
                        extra_rules.extend(
                            ways.map(|way| GroundRule {
                                head: Head::Atom(part),
                                body: [way].into(),
                            }),
                        );
                        let given = implication.given.iter().filter_map(Literal::positive_atom);
                        must_not_loop.extend(
                            given.map(|given| (part.index(), given.index(), *place, "a condition")),
                        );
                        parts.push(Literal { atom: part, sign: Sign::Plain });
                    }
                    extra_rules.push(GroundRule { head: Head::Atom(atom), body: parts.into() });
                }
            }
        }
        // Each set is a node too, after the atoms, since many aggregates may share it.
        for (node, set) in (atoms..).zip(&ground.sets) {
            let members = set.tuples.iter().flat_map(|tuple| tuple.conditions.iter().flatten());
            let members = members.filter_map(Literal::positive_atom);
            must_not_loop
                .extend(members.map(|member| (node, member.index(), set.place, "an aggregate")));
        }
        let to_sets = ground.atoms().filter_map(|atom| match &ground.meanings[atom.index()] {
            Meaning::Aggregate(bounded) => Some((atom.index(), atoms + bounded.set.0)),
            _ => None,
        });
        let to_bodies = ground.rules.iter().chain(&extra_rules).flat_map(|rule| {
            let positives = rule.body.iter().filter_map(Literal::positive_atom);
            positives.filter_map(|atom| Some((rule.head.atom()?.index(), atom.index())))
        });
        let edges =
            to_bodies.chain(to_sets).chain(must_not_loop.iter().map(|edge| (edge.0, edge.1)));
        let components = Components::new(atoms + ground.sets.len(), edges);
        if let Some(&(_, atom, place, what)) =
            must_not_loop.iter().find(|edge| components.of[edge.0] == components.of[edge.1])
        {
            let atom = ground.show_atom(Atom::new(atom));
            return Err(place.error(format!("recursion through {what} is not supported: {atom} depends on itself through this one")));
        }
        let loops = (0..atoms)
            .map(|atom| components.is_on_cycle(atom).then_some(components.of[atom] as u32));
        Ok(Dependencies { extra_rules, loops: loops.collect() })
    }
}
