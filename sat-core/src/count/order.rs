//! An order of decisions from a tree decomposition, so that the formula soon falls apart and the
//! same parts come up again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::{ClauseSink, Cnf, Interrupt, Unknown};

/// A longer clause becomes a node of its own, rather than an edge between each two variables.
const MAX_CLIQUE: usize = 12;
/// The steps that one attempt at a decomposition may take, besides a few for each node.
const BUDGET: usize = 20_000_000;
const STEPS_PER_NODE: usize = 16;

type Node = usize;
/// The neighbours of each node. The variables are the first nodes.
type Graph = Vec<Vec<Node>>;

/// A rank for each variable, or `None` if the formula has no narrow cuts. Only where `all_shown`
/// can the search be relied on to cut it in the middle.
pub fn ranks(
    cnf: &Cnf,
    all_shown: bool,
    interrupt: &Interrupt,
) -> Result<Option<Vec<u32>>, Unknown> {
    let graph = graph_of(cnf);
    let as_numbered = |graph: &Graph| Some((0..graph.len()).rev().collect());
    let mut best: Option<Decomposition> = None;
    for strategy in [as_numbered, sweep, fewest_neighbours_first] {
        interrupt.check()?;
        let found = strategy(&graph).and_then(|order| Decomposition::new(&graph, order));
        best = best.into_iter().chain(found).min_by(|a, b| a.cost().total_cmp(&b.cost()));
    }
    let Some(best) = best else { return Ok(None) };
    let width = best.bags.iter().map(Vec::len).max().unwrap_or(0);
    if 3 * width > graph.iter().filter(|neighbours| !neighbours.is_empty()).count() {
        return Ok(None);
    }
    // Working from one end takes time quadratic in the length. Halving does not, but has three
    // cuts open at a time instead of one.
    let halve = all_shown && best.height() as f64 > 4f64.powi(width as i32);
    let decisions = if halve { best.by_halving() } else { best.order.into_iter().rev().collect() };
    let mut ranks = vec![0; graph.len()];
    for (rank, &node) in decisions.iter().enumerate().rev() {
        ranks[node] = rank as u32;
    }
    Ok(Some(ranks))
}

fn graph_of(cnf: &Cnf) -> Graph {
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
fn sweep(graph: &Graph) -> Option<Vec<Node>> {
    let from = |start: Node, seen: &mut [bool]| {
        let (mut reached, mut next) = (vec![start], 0);
        seen[start] = true;
        while let Some(&node) = reached.get(next) {
            next += 1;
            reached.extend(graph[node].iter().filter(|&&n| !std::mem::replace(&mut seen[n], true)));
        }
        reached
    };
    let (mut scouted, mut seen) = (vec![false; graph.len()], vec![false; graph.len()]);
    let mut order = Vec::new();
    for node in 0..graph.len() {
        if !seen[node] {
            order.extend(from(from(node, &mut scouted).pop()?, &mut seen));
        }
    }
    order.reverse();
    Some(order)
}

/// The minimum-degree order, which suits trees and circuits.
fn fewest_neighbours_first(graph: &Graph) -> Option<Vec<Node>> {
    let mut sets: Vec<FxHashSet<Node>> =
        graph.iter().map(|neighbours| neighbours.iter().copied().collect()).collect();
    let mut heap: BinaryHeap<_> = graph.iter().map(Vec::len).zip(0..).map(Reverse).collect();
    let (mut order, mut is_gone) = (Vec::new(), vec![false; graph.len()]);
    let mut budget = BUDGET + STEPS_PER_NODE * graph.len();
    while let Some(Reverse((degree, node))) = heap.pop() {
        if sets[node].len() != degree || std::mem::replace(&mut is_gone[node], true) {
            continue;
        }
        budget = budget.checked_sub(degree.saturating_mul(degree))?;
        order.push(node);
        let neighbours: Vec<Node> = std::mem::take(&mut sets[node]).into_iter().collect();
        for &neighbour in &neighbours {
            sets[neighbour].remove(&node);
            sets[neighbour].extend(neighbours.iter().filter(|&&other| other != neighbour));
            heap.push(Reverse((sets[neighbour].len(), neighbour)));
        }
    }
    Some(order)
}

/// What comes of removing the nodes in `order`, each time joining the neighbours of the node.
struct Decomposition {
    order: Vec<Node>,
    /// A node's neighbours when it is removed, in order. The first is its parent in the tree.
    bags: Vec<Vec<Node>>,
    children: Graph,
}

impl Decomposition {
    fn new(graph: &Graph, order: Vec<Node>) -> Option<Decomposition> {
        let mut position = vec![0; graph.len()];
        order.iter().enumerate().for_each(|(index, &node)| position[node] = index);
        let mut bags: Graph = vec![Vec::new(); graph.len()];
        let mut children: Graph = bags.clone();
        let mut budget = BUDGET + STEPS_PER_NODE * graph.len();
        for &node in &order {
            let inherited = children[node].iter().flat_map(|&child| &bags[child]);
            let mut bag: Vec<Node> = inherited.chain(&graph[node]).copied().collect();
            bag.retain(|&other| position[other] > position[node]);
            bag.sort_by_key(|&other| position[other]);
            bag.dedup();
            budget = budget.checked_sub(bag.len())?;
            if let Some(&parent) = bag.first() {
                children[parent].push(node);
            }
            bags[node] = bag;
        }
        Some(Decomposition { order, bags, children })
    }

    /// Grows as the number of different components does.
    fn cost(&self) -> f64 {
        self.bags.iter().map(|bag| 1.5f64.powi(bag.len() as i32)).sum()
    }

    fn height(&self) -> usize {
        let mut depths = vec![0; self.bags.len()];
        for &node in self.order.iter().rev() {
            depths[node] = self.bags[node].first().map_or(0, |&parent| depths[parent] + 1);
        }
        depths.into_iter().max().unwrap_or(0)
    }

    /// The middle node of the tree and its bag, then the same for each piece that is left.
    fn by_halving(&self) -> Vec<Node> {
        let count = self.bags.len();
        let (mut decisions, mut is_cut, mut sizes) = (vec![], vec![false; count], vec![0; count]);
        let mut tops: Vec<Node> = (0..count).filter(|&node| self.bags[node].is_empty()).collect();
        while let Some(top) = tops.pop() {
            let below = |node: Node| self.children[node].iter().filter(|&&child| !is_cut[child]);
            let (mut piece, mut next) = (vec![top], 0);
            while let Some(&node) = piece.get(next) {
                next += 1;
                piece.extend(below(node));
            }
            let holds_half = |&node: &Node| {
                sizes[node] = 1 + below(node).map(|&child| sizes[child]).sum::<usize>();
                2 * sizes[node] > piece.len()
            };
            let middle = piece.iter().copied().rev().find(holds_half).unwrap_or(top);
            decisions.extend(self.bags[middle].iter().chain([&middle]));
            tops.extend(below(middle).chain((middle != top).then_some(&top)));
            is_cut[middle] = true;
        }
        decisions
    }
}
