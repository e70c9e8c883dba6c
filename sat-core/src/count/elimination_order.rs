//! Orders in which to remove the nodes of a formula's graph, each of which gives a decomposition.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{ClauseSink, Cnf};

/// A longer clause becomes a node of its own, rather than an edge between each two variables.
const MAX_CLIQUE: usize = 12;

pub type Node = usize;
/// The neighbours of each node. The variables are the first nodes.
pub type Graph = Vec<Vec<Node>>;

pub fn graph_of(cnf: &Cnf) -> Graph {
    let mut graph = vec![Vec::new(); cnf.var_count()];
    for clause in cnf.clauses() {
        let nodes = clause.iter().map(|lit| lit.var().index());
        let hub = graph.len();
        if clause.len() > MAX_CLIQUE {
            nodes.clone().for_each(|node| graph[node].push(hub));
            graph.push(nodes.collect());
            continue;
        }
        for node in nodes.clone() {
            graph[node].extend(nodes.clone().filter(|&other| other != node));
        }
    }
    for neighbours in &mut graph {
        neighbours.sort_unstable();
        neighbours.dedup();
    }
    graph
}

/// Breadth first from a far end, which suits grids and bands.
pub fn sweep(graph: &Graph) -> Option<Vec<Node>> {
    let from = |start: Node, seen: &mut [bool]| {
        let mut reached = vec![start];
        let mut next = 0;
        seen[start] = true;
        while let Some(&node) = reached.get(next) {
            next += 1;
            reached.extend(graph[node].iter().filter(|&&n| !std::mem::replace(&mut seen[n], true)));
        }
        reached
    };
    let mut scouted = vec![false; graph.len()];
    let mut seen = vec![false; graph.len()];
    let mut order = Vec::new();
    for node in 0..graph.len() {
        if !seen[node] {
            order.extend(from(from(node, &mut scouted).pop()?, &mut seen));
        }
    }
    order.reverse();
    Some(order)
}

/// What a greedy order keeps least at each step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// The node's neighbours.
    Degree,
    /// The edges that joining its neighbours adds. It is slower to find, and mostly better.
    Fill,
}

/// A graph from which nodes are being removed. A removed node stays in the lists of its neighbours
/// until they are next read, so that a node with very many does not take quadratic time.
struct Shrinking {
    graph: Graph,
    degrees: Vec<usize>,
    is_gone: Vec<bool>,
    /// By node: the last `round` that marked it.
    marks: Vec<usize>,
    round: usize,
    steps: usize,
}

impl Shrinking {
    fn mark_neighbours(&mut self, node: Node) {
        self.round += 1;
        self.steps += self.graph[node].len();
        self.graph[node].retain(|&other| !self.is_gone[other]);
        self.graph[node].iter().for_each(|&other| self.marks[other] = self.round);
    }

    fn measure(&mut self, node: Node, measure: Measure) -> usize {
        let degree = self.degrees[node];
        if measure == Measure::Degree {
            return degree;
        }
        self.mark_neighbours(node);
        let mut joined = 0;
        for &neighbour in &self.graph[node] {
            self.steps += self.graph[neighbour].len();
            joined += self.graph[neighbour]
                .iter()
                .filter(|&&other| self.marks[other] == self.round)
                .count();
        }
        degree * degree.saturating_sub(1) - joined
    }

    /// Joins the neighbours of `node`, and returns them.
    fn remove(&mut self, node: Node) -> Vec<Node> {
        self.is_gone[node] = true;
        let mut neighbours = std::mem::take(&mut self.graph[node]);
        neighbours.retain(|&other| !self.is_gone[other]);
        neighbours.sort_by_key(|&other| self.degrees[other]);
        for (place, &one) in neighbours.iter().enumerate() {
            self.degrees[one] -= 1;
            let later = &neighbours[place + 1..];
            if !later.is_empty() {
                self.mark_neighbours(one);
            }
            for &other in later.iter().filter(|&&other| self.marks[other] != self.round) {
                self.graph[one].push(other);
                self.graph[other].push(one);
                self.degrees[one] += 1;
                self.degrees[other] += 1;
                self.steps += 1;
            }
        }
        neighbours
    }
}

/// Always removes the node of least `measure`, which suits trees and circuits. `seed` breaks ties.
/// `None` if it takes more steps than are left in `budget`.
pub fn greedy(graph: &Graph, measure: Measure, seed: u64, budget: &mut usize) -> Option<Vec<Node>> {
    let mut rest = Shrinking {
        graph: graph.clone(),
        degrees: graph.iter().map(Vec::len).collect(),
        is_gone: vec![false; graph.len()],
        marks: vec![0; graph.len()],
        round: 0,
        steps: 0,
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut order = Vec::new();
    let mut heap = BinaryHeap::new();
    let mut measures = vec![0; graph.len()];
    let mut changed: Vec<Node> = (0..graph.len()).collect();
    loop {
        for node in changed.drain(..) {
            measures[node] = rest.measure(node, measure);
            heap.push(Reverse((measures[node], rng.random::<u32>(), node)));
            *budget = budget.saturating_sub(std::mem::take(&mut rest.steps));
            if *budget == 0 {
                return None;
            }
        }
        let Some(Reverse((least, _, node))) = heap.pop() else { return Some(order) };
        if least == measures[node] && !rest.is_gone[node] {
            order.push(node);
            changed = rest.remove(node);
        }
    }
}
