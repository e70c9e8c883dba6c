//! Which atoms can support each other in a positive loop.
//!
//! Conditional literals and disjunctions become plain rules. These have the same answer sets, except
//! in a *tangled* component: one with a loop through an aggregate or a condition, or through two atoms
//! of one head. There they let more models through, and [`super::minimality`] has the last word.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::graph::Components;
use crate::ground::{Atom, Bounded, Ground, GroundRule, Implication, Literal, Meaning, Status};
use crate::syntax::{Comparison, Head, Sign};
use crate::term::Term;

/// The number of a strongly connected component.
pub(super) type Component = u32;

pub(super) struct Dependencies {
    /// The plain rules, partly over atoms numbered after those of the program.
    pub extra_rules: Vec<GroundRule>,
    /// By atom, extra ones too: its component, if it lies on a positive loop and is no aggregate.
    pub loops: Vec<Option<Component>>,
    pub tangled: BTreeSet<Component>,
}

/// An atom, or after all atoms the set of an aggregate, since many aggregates may share that.
type Node = usize;

#[derive(Default)]
struct Rewriting {
    rules: Vec<GroundRule>,
    atoms: usize,
    /// From the atom of each implication to the positive atoms of its condition.
    to_conditions: Vec<(Node, Node)>,
    /// For each disjunction, its atoms with the positive atoms of their conditions.
    heads: Vec<Vec<(Atom, Vec<Atom>)>>,
}

fn positive_atoms(literals: &[Literal]) -> impl Iterator<Item = Atom> {
    literals.iter().filter_map(Literal::positive_atom)
}

impl Rewriting {
    /// An element may be chosen if the body and its condition hold, and no other element does.
    fn add_disjunctions(&mut self, ground: &mut Ground) {
        let disjunctions: Vec<_> =
            ground.rules.iter().filter_map(|rule| ground.disjunction(rule)).collect();
        let mut at_most_one = FxHashMap::default();
        for disjunction in disjunctions {
            let atom = *at_most_one.entry(disjunction.set).or_insert_with(|| {
                let guards = vec![(Comparison::AtMost, Term::Number(1))];
                let bounded = Bounded { set: disjunction.set, guards };
                ground.add_atom(Meaning::Aggregate(Box::new(bounded)), Status::Possible)
            });
            let is_alone = [Literal { atom, sign: Sign::NotNot }];
            let mut heads = Vec::new();
            for (atom, condition) in disjunction.heads(ground) {
                let body = [&disjunction.body[..], &condition, &is_alone].concat();
                self.rules.push(GroundRule { head: Head::Choice(atom), body: body.into() });
                heads.push((atom, positive_atoms(&condition).collect()));
            }
            self.heads.push(heads);
        }
    }

    fn add_conditional(&mut self, atom: Atom, implications: &[Implication]) {
        let mut parts = Vec::new();
        for Implication { given, options } in implications {
            let part = Atom::new(self.atoms);
            self.atoms += 1;
            let unmet =
                given.iter().map(|literal| Literal { sign: literal.sign.negated(), ..*literal });
            let ways = options.iter().copied().chain(unmet);
            self.rules
                .extend(ways.map(|way| GroundRule { head: Head::Atom(part), body: [way].into() }));
            self.to_conditions
                .extend(positive_atoms(given).map(|given| (part.index(), given.index())));
            parts.push(Literal { atom: part, sign: Sign::Plain });
        }
        self.rules.push(GroundRule { head: Head::Atom(atom), body: parts.into() });
    }
}

impl Dependencies {
    pub fn new(ground: &mut Ground) -> Dependencies {
        let mut rewriting = Rewriting::default();
        rewriting.add_disjunctions(ground);
        rewriting.atoms = ground.meanings.len();
        let mut to_sets = Vec::new();
        for atom in ground.atoms() {
            match &ground.meanings[atom.index()] {
                Meaning::Symbol(_) => {}
                Meaning::Aggregate(bounded) => to_sets.push((atom, bounded.set)),
                Meaning::Conditional(implications) => rewriting.add_conditional(atom, implications),
            }
        }
        let Rewriting { rules: mut extra_rules, atoms, to_conditions, heads } = rewriting;
        let to_members = (atoms..).zip(&ground.sets).flat_map(|(node, set)| {
            let conditions = set.tuples.iter().flat_map(|tuple| &tuple.conditions);
            conditions
                .flat_map(|condition| positive_atoms(condition))
                .map(move |member| (node, member.index()))
        });
        let to_bodies = ground.rules.iter().chain(&extra_rules).flat_map(|rule| {
            positive_atoms(&rule.body)
                .filter_map(|atom| Some((rule.head.atom()?.index(), atom.index())))
        });
        let edges = to_sets.iter().map(|(atom, set)| (atom.index(), atoms + set.0));
        let edges = edges.chain(to_members).chain(to_bodies).chain(to_conditions.iter().copied());
        let components = Components::new(atoms + ground.sets.len(), edges);
        let component =
            |node: Node| components.is_on_cycle(node).then_some(components.of[node] as Component);
        let mut loops: Vec<Option<Component>> = (0..atoms).map(component).collect();

        let mut tangled: BTreeSet<Component> =
            to_sets.iter().filter_map(|(atom, _)| loops[atom.index()].take()).collect();
        let looping = to_conditions.iter().filter(|&&(part, given)| {
            component(part).is_some() && component(part) == component(given)
        });
        let opaque: BTreeSet<Node> = looping.map(|&(part, _)| part).collect();
        tangled.extend(opaque.iter().filter_map(|&part| component(part)));
        // Such an implication can hold without its consequence, so it does not need that derived.
        for rule in &mut extra_rules {
            if rule.head.atom().is_some_and(|part| opaque.contains(&part.index())) {
                rule.body.iter_mut().for_each(|way| way.sign = way.sign.negated().negated());
            }
        }
        for elements in heads {
            let mut seen = FxHashMap::default();
            for (atom, condition) in elements {
                let Some(own) = component(atom.index()) else { continue };
                let shares_loop = *seen.entry(own).or_insert(atom) != atom;
                if shares_loop
                    || condition.iter().any(|given| component(given.index()) == Some(own))
                {
                    tangled.insert(own);
                }
            }
        }
        Dependencies { extra_rules, loops, tangled }
    }

    pub fn is_tangled(&self, atom: Atom) -> bool {
        self.loops[atom.index()].is_some_and(|component| self.tangled.contains(&component))
    }
}
