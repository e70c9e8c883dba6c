//! The ground rules of a game, ordered so that one pass computes everything from the fluents and
//! the moves.

use crate::graph::Components;
use crate::ground::{Atom, Ground, Literal, Status};
use crate::syntax::Head;

/// The atoms of a recursive stratum need up to `rounds` passes over its rules.
pub(super) struct Stratum {
    pub rules: Vec<(Atom, Box<[Literal]>)>,
    pub rounds: usize,
}

#[derive(Default)]
pub(super) struct Phase(pub Vec<Stratum>);

pub(super) struct Network {
    /// By atom: whether it always holds.
    pub facts: Vec<bool>,
    /// What follows from the fluents alone.
    pub of_state: Phase,
    /// What also needs the moves.
    pub of_moves: Phase,
}

impl Network {
    pub fn new(ground: &Ground, moves: impl Iterator<Item = Atom>) -> Network {
        let mut rules: Vec<(Atom, Box<[Literal]>)> = Vec::new();
        for rule in &ground.rules {
            if let Head::Atom(head) = rule.head {
                rules.push((head, rule.body.clone()));
            }
        }
        let edges = rules.iter().flat_map(|(head, body)| {
            body.iter().map(|literal| (head.index(), literal.atom.index()))
        });
        let components = Components::new(ground.meanings.len(), edges);
        let component = |atom: Atom| components.of[atom.index()];
        rules.sort_by(|a, b| component(a.0).cmp(&component(b.0)).then_with(|| a.cmp(b)));
        rules.dedup();

        let mut needs_moves = vec![false; components.members.len()];
        moves.for_each(|atom| needs_moves[component(atom)] = true);
        let mut of_state = Phase::default();
        let mut of_moves = Phase::default();
        for rules in rules.chunk_by(|a, b| component(a.0) == component(b.0)) {
            let own = component(rules[0].0);
            needs_moves[own] = rules
                .iter()
                .flat_map(|rule| &rule.1)
                .any(|literal| needs_moves[component(literal.atom)]);
            let Phase(strata) = if needs_moves[own] { &mut of_moves } else { &mut of_state };
            let rounds = components.members[own].len();
            match strata.last_mut() {
                Some(last) if last.rounds == 1 && rounds == 1 => {
                    last.rules.extend_from_slice(rules)
                }
                _ => strata.push(Stratum { rules: rules.to_vec(), rounds }),
            }
        }
        let facts = ground.statuses.iter().map(|&status| status == Status::Fact).collect();
        Network { facts, of_state, of_moves }
    }
}

impl Phase {
    pub fn evaluate(&self, values: &mut [bool]) {
        for Stratum { rules, rounds } in &self.0 {
            rules.iter().for_each(|(head, _)| values[head.index()] = false);
            for _ in 0..*rounds {
                let mut changed = false;
                for (head, body) in rules {
                    if !values[head.index()]
                        && body
                            .iter()
                            .all(|literal| literal.sign.apply(values[literal.atom.index()]))
                    {
                        values[head.index()] = true;
                        changed = true;
                    }
                }
                if !changed {
                    break;
                }
            }
        }
    }
}
