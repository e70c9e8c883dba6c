//! The nodes that no simulated pattern has told apart yet, and so may be equivalent.

use std::ops::Range;

use super::simulate::Simulation;
use crate::{Lit, Var};

#[derive(Clone, Copy)]
struct Membership {
    /// The node's literal that was true in the first pattern.
    lit: Lit,
    /// Where its class starts among the members.
    start: u32,
}

pub(super) struct Classes {
    /// The classes end to end, each in the circuit's order.
    members: Vec<Lit>,
    /// Those that have two members or more.
    ranges: Vec<Range<u32>>,
    /// By node.
    memberships: Vec<Membership>,
}

impl Classes {
    /// One class of all the `nodes`, as after the first pattern of `simulation`.
    pub fn new(nodes: usize, simulation: &Simulation) -> Classes {
        let true_lit = |node: Var| node.lit(simulation.value(node.positive()).get(0));
        let members: Vec<Lit> = Var::first(nodes).map(true_lit).collect();
        let memberships = members.iter().map(|&lit| Membership { lit, start: 0 }).collect();
        Classes { members, ranges: std::iter::once(0..nodes as u32).collect(), memberships }
    }

    /// Splits the classes by the patterns just simulated. Returns how many new ones that made.
    pub fn refine(&mut self, simulation: &Simulation) -> usize {
        let is_alike = |one: &Lit, other: &Lit| simulation.value(*one) == simulation.value(*other);
        let mut splits = 0;
        for range in std::mem::take(&mut self.ranges) {
            let class = &mut self.members[range.start as usize..range.end as usize];
            if class[1..].iter().all(|lit| is_alike(lit, &class[0])) {
                self.ranges.push(range);
                continue;
            }
            // Most members of a large class stay with the first, and need no sorting.
            let first = class[0];
            let (stay, mut leave): (Vec<Lit>, Vec<Lit>) =
                class.iter().partition(|lit| is_alike(lit, &first));
            leave.sort_unstable_by_key(|&lit| (simulation.value(lit), lit));
            class.copy_from_slice(&[stay, leave].concat());
            let mut start = range.start;
            for part in class.chunk_by(is_alike) {
                part.iter().for_each(|lit| self.memberships[lit.var().index()].start = start);
                let end = start + part.len() as u32;
                if part.len() > 1 {
                    self.ranges.push(start..end);
                }
                splits += usize::from(start > range.start);
                start = end;
            }
        }
        splits
    }

    /// The literal of `node` that is in its class.
    pub fn lit_of(&self, node: Var) -> Lit {
        self.memberships[node.index()].lit
    }

    /// The first member of the class of `node`, unless that is `node` itself.
    pub fn first_before(&self, node: Var) -> Option<Lit> {
        let first = self.members[self.memberships[node.index()].start as usize];
        (first.var() != node).then_some(first)
    }

    /// The member of the class of `node` that comes just before it.
    pub fn last_before(&self, node: Var) -> Option<Lit> {
        let members = &self.members[self.memberships[node.index()].start as usize..];
        let earlier =
            members.partition_point(|lit| lit.var() < node && self.are_alike(lit.var(), node));
        members[..earlier].last().copied()
    }

    pub fn is_alone(&self, node: Var) -> bool {
        let second = self.members.get(self.memberships[node.index()].start as usize + 1);
        !second.is_some_and(|second| self.are_alike(node, second.var()))
    }

    pub fn are_alike(&self, one: Var, other: Var) -> bool {
        self.memberships[one.index()].start == self.memberships[other.index()].start
    }
}
