//! Tree decompositions of the graph that joins the variables of each clause.

use super::elimination_order::{Graph, Measure, Node, graph_of, greedy, sweep};
use crate::{Cnf, Interrupt, Unknown};

/// What the bags of one decomposition may hold in all, besides a few entries for each node.
const MAX_BAG_ENTRIES: usize = 20_000_000;
const STEPS_PER_NODE: usize = 16;
/// At this width or less the search is quick, so no better decomposition is sought.
const NARROW_ENOUGH: usize = 12;
/// The steps that all attempts at an order by least fill may take, and how many there may be.
const FILL_BUDGET: usize = 200_000_000;
const MAX_FILL_ATTEMPTS: u64 = 16;
const DEGREE_BUDGET: usize = 100_000_000;

/// What comes of removing the nodes in `order`, each time joining the neighbours of the node.
pub struct Decomposition {
    order: Vec<Node>,
    /// A node's neighbours when it is removed, in order. The first is its parent in the tree.
    bags: Vec<Vec<Node>>,
    children: Graph,
}

impl Decomposition {
    /// The best of a few attempts; `None` if the formula is too dense for any.
    pub fn best(cnf: &Cnf, interrupt: &Interrupt) -> Result<Option<Decomposition>, Unknown> {
        let graph = graph_of(cnf);
        let better = |best: Option<Decomposition>, order: Option<Vec<Node>>| {
            let found = order.and_then(|order| Decomposition::new(&graph, order));
            best.into_iter().chain(found).min_by(|a, b| a.cost().total_cmp(&b.cost()))
        };
        let mut best = better(None, Some((0..graph.len()).rev().collect()));
        best = better(best, sweep(&graph));
        interrupt.check()?;
        let mut budget = DEGREE_BUDGET + STEPS_PER_NODE * graph.len();
        best = better(best, greedy(&graph, Measure::Degree, 0, &mut budget));
        let mut budget = FILL_BUDGET;
        for seed in 0..MAX_FILL_ATTEMPTS {
            interrupt.check()?;
            if budget == 0 || best.as_ref().is_some_and(|best| best.width() <= NARROW_ENOUGH) {
                break;
            }
            best = better(best, greedy(&graph, Measure::Fill, seed, &mut budget));
        }
        Ok(best)
    }

    fn new(graph: &Graph, order: Vec<Node>) -> Option<Decomposition> {
        let mut position = vec![0; graph.len()];
        order.iter().enumerate().for_each(|(index, &node)| position[node] = index);
        let mut bags: Graph = vec![Vec::new(); graph.len()];
        let mut children: Graph = bags.clone();
        let mut budget = MAX_BAG_ENTRIES + STEPS_PER_NODE * graph.len();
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

    pub fn height(&self) -> usize {
        let mut depths = vec![0; self.bags.len()];
        for &node in self.order.iter().rev() {
            depths[node] = self.bags[node].first().map_or(0, |&parent| depths[parent] + 1);
        }
        depths.into_iter().max().unwrap_or(0)
    }

    pub fn width(&self) -> usize {
        self.bags.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn roots(&self) -> impl Iterator<Item = Node> {
        (0..self.bags.len()).filter(|&node| self.bags[node].is_empty())
    }

    /// The node that cuts in half the tree under `top`, less the subtrees of nodes that are cut off.
    fn middle(&self, top: Node, is_cut: &[bool], sizes: &mut [usize]) -> Node {
        let below = |node: Node| self.children[node].iter().filter(|&&child| !is_cut[child]);
        let mut piece = vec![top];
        let mut next = 0;
        while let Some(&node) = piece.get(next) {
            next += 1;
            piece.extend(below(node));
        }
        let holds_half = |&node: &Node| {
            sizes[node] = 1 + below(node).map(|&child| sizes[child]).sum::<usize>();
            2 * sizes[node] > piece.len()
        };
        piece.iter().copied().rev().find(holds_half).unwrap_or(top)
    }

    /// Brings the depths of `node` and its bag down to `depth`.
    fn reach(&self, node: Node, depth: usize, depths: &mut [usize]) {
        for &member in self.bags[node].iter().chain([&node]) {
            depths[member] = depths[member].min(depth);
        }
    }

    /// For each node, how many bags lie between the middle of its tree and the first bag with it.
    pub fn depths_from_middle(&self) -> Vec<usize> {
        let count = self.bags.len();
        let mut is_reached = vec![false; count];
        let mut sizes = vec![0; count];
        let mut depths = vec![usize::MAX; count];
        let mut pending: Vec<(Node, usize)> =
            self.roots().map(|root| (self.middle(root, &is_reached, &mut sizes), 0)).collect();
        while let Some((node, depth)) = pending.pop() {
            is_reached[node] = true;
            self.reach(node, depth, &mut depths);
            // Where a child's bag holds its parent's whole, the two are one bag.
            let step = |child: Node, parent: Node| {
                usize::from(self.bags[child].len() <= self.bags[parent].len())
            };
            let down = self.children[node].iter().map(|&child| (child, depth + step(child, node)));
            let up = self.bags[node].first().map(|&parent| (parent, depth + step(node, parent)));
            pending.extend(down.chain(up).filter(|&(next, _)| !is_reached[next]));
        }
        depths
    }

    /// The middle bag of each tree has depth 0, that of each piece that is left has 1, and so on.
    pub fn depths_by_halving(&self) -> Vec<usize> {
        let count = self.bags.len();
        let mut is_cut = vec![false; count];
        let mut sizes = vec![0; count];
        let mut depths = vec![usize::MAX; count];
        let mut pending: Vec<(Node, usize)> = self.roots().map(|root| (root, 0)).collect();
        while let Some((top, depth)) = pending.pop() {
            let middle = self.middle(top, &is_cut, &mut sizes);
            self.reach(middle, depth, &mut depths);
            is_cut[middle] = true;
            let pieces = self.children[middle].iter().chain([&top]).filter(|&&node| !is_cut[node]);
            pending.extend(pieces.map(|&node| (node, depth + 1)));
        }
        depths
    }
}
