//! A tour as a cycle through a graph. An open tour is closed through one extra node, the hub.

use std::fmt::Write;

use rustc_hash::FxHashSet;
use sat_core::encode::{self, Cardinality};
use sat_core::{ClauseSink, Cnf, Interrupt, Lit, Model, Solver, Unknown};

use super::{CORNER, Problem, has_corner_colour, is_inner_of_four, jumps};
use crate::Square;

/// The index of a square, or the board's area for the hub.
type Node = usize;

/// For each node, its neighbours and the literal that says the edge to each is used.
struct Graph(Vec<Vec<(Node, Lit)>>);

impl Graph {
    /// Adds clauses that give every node two edges, so that models are sets of cycles.
    fn encode(problem: &Problem, sink: &mut (impl ClauseSink + ?Sized)) -> Graph {
        let size = problem.size;
        let hub = problem.size.area();
        let mut edges = vec![Vec::new(); hub + usize::from(!problem.closed)];
        let mut join = |a: Node, b: Node| {
            let used = sink.new_lit();
            edges[a].push((b, used));
            edges[b].push((a, used));
        };
        for from in size.squares() {
            jumps(size, from)
                .filter(|&to| from < to)
                .for_each(|to| join(size.index(from), size.index(to)));
        }
        let odd = hub % 2 == 1;
        if !problem.closed {
            // The colouring arguments say where a tour can end.
            let can_end =
                |&end: &Square| (!odd || has_corner_colour(end)) && !is_inner_of_four(size, end);
            size.squares().filter(can_end).for_each(|end| join(size.index(end), hub));
        }
        let mut exactly = |count, edges: &[(Node, Lit)]| {
            let lits: Vec<Lit> = edges.iter().map(|edge| edge.1).collect();
            let how = if lits.len() <= 9 { Cardinality::Pairwise } else { Cardinality::Auto };
            encode::exactly(sink, &lits, count, how);
        };
        edges[..hub].iter().for_each(|around| exactly(2, around));
        if let Some(ends) = edges.get(hub) {
            let ends_where = |test: &dyn Fn(Square) -> bool| -> Vec<_> {
                ends.iter().copied().filter(|end| test(size.square(end.0))).collect()
            };
            if odd {
                exactly(2, ends);
            } else {
                exactly(1, &ends_where(&has_corner_colour));
                exactly(1, &ends_where(&|end| !has_corner_colour(end)));
            }
            if let Some(start) = problem.start {
                exactly(1, &ends_where(&|end| end == start));
            }
        }
        Graph(edges)
    }

    fn edge(&self, a: Node, b: Node) -> Option<Lit> {
        self.0[a].iter().find(|edge| edge.0 == b).map(|edge| edge.1)
    }
}

/// Cycles that cover the graph: each node's two neighbours, and the name of its cycle.
struct Cover {
    links: Vec<[Node; 2]>,
    names: Vec<Node>,
}

impl Cover {
    fn read(graph: &Graph, model: &Model) -> Option<Cover> {
        let two = |around: &Vec<(Node, Lit)>| {
            let used = around.iter().filter(|edge| model.holds(edge.1));
            used.map(|edge| edge.0).collect::<Vec<_>>().try_into().ok()
        };
        let links: Vec<[Node; 2]> = graph.0.iter().map(two).collect::<Option<_>>()?;
        let mut cover = Cover { names: vec![Node::MAX; links.len()], links };
        for node in 0..cover.links.len() {
            if cover.names[node] == Node::MAX {
                cover.name(node, node);
            }
        }
        Some(cover)
    }

    fn cycle(&self, first: Node) -> Vec<Node> {
        let mut cycle = vec![first];
        let mut before = first;
        let mut here = self.links[first][0];
        while here != first {
            cycle.push(here);
            let [one, other] = self.links[here];
            (before, here) = (here, if one == before { other } else { one });
        }
        cycle
    }

    fn name(&mut self, member: Node, name: Node) {
        self.cycle(member).into_iter().for_each(|node| self.names[node] = name);
    }

    /// For each cycle, a clause that some edge leaves it; none if there is only one cycle.
    fn cuts(&self, graph: &Graph) -> Vec<Vec<Lit>> {
        let leaving = |name: Node| {
            let edges = self.cycle(name).into_iter().flat_map(|node| &graph.0[node]);
            edges.filter(|edge| self.names[edge.0] != name).map(|edge| edge.1).collect()
        };
        let names: Vec<Node> =
            (0..self.names.len()).filter(|&node| self.names[node] == node).collect();
        if names.len() == 1 { Vec::new() } else { names.into_iter().map(leaving).collect() }
    }

    /// Joins cycles by swapping their edges a-b and c-d for a-c and b-d. The hub keeps its edges.
    /// Tells whether any were joined.
    fn merge(&mut self, graph: &Graph, hub: Node) -> bool {
        let mut merged = false;
        for (a, c) in (0..hub).flat_map(|a| graph.0[a].iter().map(move |edge| (a, edge.0))) {
            if c == hub || self.names[a] == self.names[c] {
                continue;
            }
            let mut pairs = self.links[a].into_iter().flat_map(|b| self.links[c].map(|d| (b, d)));
            let swap = pairs.find(|&(b, d)| b != hub && d != hub && graph.edge(b, d).is_some());
            let Some((b, d)) = swap else { continue };
            self.name(c, self.names[a]);
            for (node, old, new) in [(a, b, c), (b, a, d), (c, d, a), (d, c, b)] {
                let side = usize::from(self.links[node][0] != old);
                self.links[node][side] = new;
            }
            merged = true;
        }
        merged
    }
}

pub fn tours(
    problem: &Problem,
    solver: &mut dyn Solver,
    interrupt: &Interrupt,
) -> Result<Vec<Vec<Square>>, Unknown> {
    let size = problem.size;
    let hub = problem.size.area();
    if hub == 1 {
        return Ok(vec![vec![CORNER]]);
    }
    let graph = Graph::encode(problem, solver);
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    while found.len() < problem.count {
        interrupt.check()?;
        let Some(model) = solver.solve().into_model()? else { break };
        let mut cover = Cover::read(&graph, &model)
            .ok_or_else(|| Unknown::Failed("its model breaks the clauses".to_owned()))?;
        cover.cuts(&graph).iter().for_each(|cut| solver.add_clause(cut));
        while cover.merge(&graph, hub) {}
        let cuts = cover.cuts(&graph);
        if !cuts.is_empty() {
            cuts.iter().for_each(|cut| solver.add_clause(cut));
            continue;
        }
        let edges = (0..hub).flat_map(|a| cover.links[a].map(|b| graph.edge(a, b))).flatten();
        let mut another: Vec<Lit> = edges.map(|used| !used).collect();
        another.sort_unstable();
        another.dedup();
        solver.add_clause(&another);
        // Merging can lead back to a tour that the clauses already forbid.
        if seen.insert(another) {
            let first =
                if problem.closed { size.index(problem.start.unwrap_or(CORNER)) } else { hub };
            let nodes = cover.cycle(first).into_iter().filter(|&node| node != hub);
            let mut tour: Vec<Square> = nodes.map(|node| size.square(node)).collect();
            if problem.start.is_some_and(|start| start != tour[0]) {
                tour.reverse();
            }
            found.push(tour);
        }
    }
    Ok(found)
}

/// A file cannot gain clauses later, so here every node but the root has a parent along a used
/// edge, and a depth one greater than its parent's. No subtour can be numbered so.
pub fn whole_cnf(problem: &Problem) -> (Cnf, String) {
    let size = problem.size;
    let mut cnf = Cnf::new();
    let mut legend = format!("A knight's tour of {size}; squares are ROW,COLUMN\n");
    if size.area() == 1 && !problem.closed {
        return (cnf, legend);
    }
    let graph = Graph::encode(problem, &mut cnf);
    let root = graph.0.len() - 1;
    let bits = (root + 1).ilog2() + 1;
    let depths: Vec<Vec<Lit>> =
        (0..=root).map(|_| (0..bits).map(|_| cnf.new_lit()).collect()).collect();
    let mut successors = Vec::new();
    for depth in &depths {
        let plus_one = |bit: usize| {
            let carry = encode::and(&mut cnf, &depth[..bit]);
            encode::xor(&mut cnf, &[depth[bit], carry])
        };
        successors.push((0..depth.len()).map(plus_one).collect::<Vec<Lit>>());
    }
    for (node, depth) in depths[..root].iter().enumerate() {
        let mut parents = Vec::new();
        for &(other, used) in &graph.0[node] {
            let number = used.to_dimacs();
            let from = size.square(node);
            // Writing to a string cannot fail.
            let _ = match other {
                _ if other == size.area() => writeln!(legend, "{number} an end at {from}"),
                _ if other > node => writeln!(legend, "{number} {from} - {}", size.square(other)),
                _ => Ok(()),
            };
            let parent = cnf.new_lit();
            cnf.add_clause(&[!parent, used]);
            for (&bit, &wanted) in depth.iter().zip(&successors[other]) {
                cnf.add_clause(&[!parent, !bit, wanted]);
                cnf.add_clause(&[!parent, bit, !wanted]);
            }
            parents.push(parent);
        }
        cnf.add_clause(&parents);
    }
    depths[root].iter().for_each(|&bit| cnf.add_clause(&[!bit]));
    (cnf, legend)
}
