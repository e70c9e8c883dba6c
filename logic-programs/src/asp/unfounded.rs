//! Unfounded sets: atoms that hold in a model of the completion only because of each other.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use sat_core::encode::Gates;
use sat_core::{Lit, Model};

use crate::graph::Components;
use crate::ground::{Atom, GroundRule, Literal};

/// A rule whose head lies on a loop. Atoms are positions in `Loops::atoms`.
struct Support {
    head: usize,
    body: Lit,
    /// The positive atoms of its body that lie on a loop with its head.
    needs: Vec<usize>,
}

#[derive(Default)]
struct Uses {
    as_head: Vec<usize>,
    as_need: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Loops {
    atoms: IndexMap<Atom, Uses, FxBuildHasher>,
    supports: Vec<Support>,
}

impl Loops {
    pub fn add_rule(&mut self, head: Atom, rule: &GroundRule, body: Lit, loops: &[Option<u32>]) {
        let support = self.supports.len();
        let mut note = |atom: Atom, list: fn(&mut Uses) -> &mut Vec<usize>| {
            let entry = self.atoms.entry(atom);
            let position = entry.index();
            list(entry.or_default()).push(support);
            position
        };
        let needs = rule.body.iter().filter_map(Literal::positive_atom);
        let needs = needs.filter(|atom| loops[atom.index()] == loops[head.index()]);
        let needs = needs.map(|atom| note(atom, |uses| &mut uses.as_need)).collect();
        self.supports.push(Support { head: note(head, |uses| &mut uses.as_head), body, needs });
    }

    /// Whether `model` is stable. If not, adds loop formulas that rule it out.
    pub fn accepts(&self, model: &Model, lits: &[Lit], gates: &mut Gates) -> bool {
        let atom_lits: Vec<Lit> = self.atoms.keys().map(|atom| lits[atom.index()]).collect();
        let mut is_unfounded: Vec<bool> = atom_lits.iter().map(|&lit| model.holds(lit)).collect();
        let mut missing: Vec<usize> =
            self.supports.iter().map(|support| support.needs.len()).collect();
        let mut ready: Vec<usize> =
            (0..missing.len()).filter(|&support| missing[support] == 0).collect();
        while let Some(support) = ready.pop() {
            let Support { head, body, .. } = self.supports[support];
            if model.holds(body) && std::mem::take(&mut is_unfounded[head]) {
                for &waiting in &self.atoms[head].as_need {
                    missing[waiting] -= 1;
                    ready.extend((missing[waiting] == 0).then_some(waiting));
                }
            }
        }
        if !is_unfounded.contains(&true) {
            return true;
        }
        // Small sets give strong formulas. A component that leans on no other is unfounded alone.
        let active = self
            .supports
            .iter()
            .filter(|support| is_unfounded[support.head] && model.holds(support.body));
        let edges = active.flat_map(|support| {
            support
                .needs
                .iter()
                .filter(|&&need| is_unfounded[need])
                .map(|&need| (support.head, need))
        });
        let components = Components::new(self.atoms.len(), edges);
        for (component, set) in
            components.members.iter().enumerate().filter(|(_, set)| is_unfounded[set[0]])
        {
            let supports = set
                .iter()
                .flat_map(|&atom| &self.atoms[atom].as_head)
                .map(|&index| &self.supports[index]);
            let external = supports.filter(|support| {
                support.needs.iter().all(|&need| components.of[need] != component)
            });
            let bodies: Vec<Lit> = external.map(|support| support.body).collect();
            if !bodies.iter().any(|&body| model.holds(body)) {
                let supported = gates.or(bodies);
                set.iter().for_each(|&atom| gates.clause([!atom_lits[atom], supported]));
            }
        }
        false
    }
}
