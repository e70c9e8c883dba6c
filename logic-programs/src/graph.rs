//! Strongly connected components.

use petgraph::graph::{DiGraph, NodeIndex};

pub(crate) struct Components {
    /// Each component comes after all those that its edges lead to.
    pub members: Vec<Vec<usize>>,
    /// By node: its position in `members`.
    pub of: Vec<usize>,
    /// By component: whether an edge stays inside it.
    pub is_cyclic: Vec<bool>,
}

impl Components {
    pub fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Components {
        let mut graph = DiGraph::<(), ()>::with_capacity(nodes, 0);
        for _ in 0..nodes {
            graph.add_node(());
        }
        for (from, to) in edges {
            graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ());
        }
        // Unlike petgraph's Tarjan, this does not recurse.
        let members: Vec<Vec<usize>> = petgraph::algo::kosaraju_scc(&graph)
            .into_iter()
            .map(|nodes| nodes.into_iter().map(NodeIndex::index).collect())
            .collect();
        let mut of = vec![0; nodes];
        for (component, nodes) in members.iter().enumerate() {
            nodes.iter().for_each(|&node| of[node] = component);
        }
        let mut is_cyclic = vec![false; members.len()];
        for edge in graph.raw_edges() {
            let component = of[edge.source().index()];
            is_cyclic[component] |= component == of[edge.target().index()];
        }
        Components { members, of, is_cyclic }
    }

    pub fn is_on_cycle(&self, node: usize) -> bool {
        self.is_cyclic[self.of[node]]
    }
}
