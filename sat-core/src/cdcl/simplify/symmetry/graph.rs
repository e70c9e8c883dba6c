//! The formula as a graph, and the colouring that no symmetry can change.
//!
//! The vertices are the literals and the clauses of three or more. A binary clause is an edge, and so
//! is a literal's tie to its negation.

use std::collections::VecDeque;

use crate::{ClauseSink, Cnf, Lit};

/// A literal's index, or else a long clause's place after those.
pub(super) type Vertex = u32;
/// The position of a cell's first vertex in the partition's order.
pub(super) type Cell = u32;

/// More than any count of other edges, so that a negation is told from a binary clause.
const NEGATION_WEIGHT: u64 = 1 << 32;
/// What sorting costs for each item.
pub(super) const TICKS_PER_SORTED: u64 = 4;

pub(super) struct Graph {
    pub lits: usize,
    starts: Vec<usize>,
    neighbours: Vec<Vertex>,
}

impl Graph {
    pub fn new(cnf: &Cnf) -> Graph {
        let lits = 2 * cnf.var_count();
        let each_edge = |visit: &mut dyn FnMut(Vertex, Vertex)| {
            let mut clause_vertex = lits as Vertex;
            for clause in cnf.clauses() {
                if let [first, second] = clause {
                    visit(first.raw(), second.raw());
                } else {
                    clause.iter().for_each(|lit| visit(lit.raw(), clause_vertex));
                    clause_vertex += 1;
                }
            }
        };
        let long = cnf.clauses().filter(|clause| clause.len() != 2).count();
        let mut starts = vec![0; lits + long + 1];
        each_edge(&mut |one, other| [one, other].iter().for_each(|&end| starts[end as usize] += 1));
        // Each entry becomes the end of its list, and filling from the back moves it to the start.
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut neighbours = vec![0; starts[lits + long]];
        each_edge(&mut |one, other| {
            for (from, to) in [(one, other), (other, one)] {
                starts[from as usize] -= 1;
                neighbours[starts[from as usize]] = to;
            }
        });
        Graph { lits, starts, neighbours }
    }

    pub fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    /// Its negation is not among them.
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.neighbours[self.starts[vertex as usize]..self.starts[vertex as usize + 1]]
    }
}

/// Vertices in cells. Where a cell lies depends only on the graph's shape, so a symmetry maps each
/// cell of one partition to the cell at the same place in the other.
#[derive(Clone)]
pub(super) struct Partition {
    order: Vec<Vertex>,
    /// By vertex.
    positions: Vec<u32>,
    cells: Vec<Cell>,
    /// By cell, and 0 where none starts.
    sizes: Vec<u32>,
}

impl Partition {
    pub fn cell_of(&self, lit: Lit) -> Cell {
        self.cells[lit.index()]
    }

    pub fn members(&self, cell: Cell) -> &[Vertex] {
        &self.order[cell as usize..][..self.sizes[cell as usize] as usize]
    }

    pub fn has_shape_of(&self, other: &Partition) -> bool {
        self.sizes == other.sizes
    }

    fn move_to(&mut self, vertex: Vertex, position: u32) {
        let old = self.positions[vertex as usize];
        let displaced = self.order[position as usize];
        self.order.swap(old as usize, position as usize);
        self.positions[displaced as usize] = old;
        self.positions[vertex as usize] = position;
    }

    /// Makes a cell of `vertices`, at the end of `cell`, which holds them and others.
    fn split_off(&mut self, cell: Cell, vertices: impl ExactSizeIterator<Item = Vertex>) -> Cell {
        self.sizes[cell as usize] -= vertices.len() as u32;
        let new = cell + self.sizes[cell as usize];
        self.sizes[new as usize] = vertices.len() as u32;
        for (vertex, position) in vertices.zip(new..) {
            self.move_to(vertex, position);
            self.cells[vertex as usize] = new;
        }
        new
    }
}

/// Splits cells until all vertices of a cell have equally many neighbours in each other cell.
pub(super) struct Refiner<'a> {
    pub graph: &'a Graph,
    pub ticks: u64,
    /// By vertex: the weight of its edges into the cell that is being used to split.
    weights: Vec<u64>,
    /// By cell.
    is_queued: Vec<bool>,
    queue: VecDeque<Cell>,
}

impl<'a> Refiner<'a> {
    pub fn new(graph: &'a Graph) -> Refiner<'a> {
        let weights = vec![0; graph.vertices()];
        let is_queued = vec![false; graph.vertices()];
        Refiner { graph, ticks: 0, weights, is_queued, queue: VecDeque::new() }
    }

    /// The coarsest partition that keeps literals and clauses apart. There must be a literal.
    pub fn coarsest(&mut self, may_go_on: impl Fn(u64) -> bool) -> Option<Partition> {
        let count = self.graph.vertices() as u32;
        let lits = self.graph.lits as u32;
        let mut partition = Partition {
            order: (0..count).collect(),
            positions: (0..count).collect(),
            cells: vec![0; count as usize],
            sizes: vec![0; count as usize],
        };
        partition.sizes[0] = count;
        self.enqueue(0);
        if count > lits {
            let clauses = partition.split_off(0, lits..count);
            self.enqueue(clauses);
        }
        self.refine(&mut partition, may_go_on).then_some(partition)
    }

    /// Gives `lit`, whose cell has others, a cell of its own. False if it had to stop.
    pub fn single_out(
        &mut self,
        partition: &mut Partition,
        lit: Lit,
        may_go_on: impl Fn(u64) -> bool,
    ) -> bool {
        let own = partition.split_off(partition.cell_of(lit), [lit.raw()].into_iter());
        self.enqueue(own);
        self.refine(partition, may_go_on)
    }

    fn enqueue(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.is_queued[cell as usize], true) {
            self.queue.push_back(cell);
        }
    }

    fn refine(&mut self, partition: &mut Partition, may_go_on: impl Fn(u64) -> bool) -> bool {
        const TICKS_BETWEEN_CHECKS: u64 = 100_000;
        let mut check_at = self.ticks;
        let mut touched = Vec::new();
        while let Some(splitter) = self.queue.pop_front() {
            self.is_queued[splitter as usize] = false;
            if self.ticks >= check_at {
                check_at = self.ticks + TICKS_BETWEEN_CHECKS;
                if !may_go_on(self.ticks) {
                    self.queue.drain(..).for_each(|cell| self.is_queued[cell as usize] = false);
                    return false;
                }
            }
            self.weigh(partition, splitter, &mut touched);
            for in_cell in touched.chunk_by(|one, other| one.cell == other.cell) {
                self.split(partition, in_cell);
            }
        }
        true
    }

    /// Lists the neighbours of `splitter` whose cells can split, by cell and weight.
    fn weigh(&mut self, partition: &Partition, splitter: Cell, touched: &mut Vec<Touched>) {
        touched.clear();
        for &vertex in partition.members(splitter) {
            let neighbours = self.graph.neighbours(vertex);
            self.ticks += 1 + neighbours.len() as u64 / 2;
            let negation =
                (vertex < self.graph.lits as u32).then_some((vertex ^ 1, NEGATION_WEIGHT));
            for (other, weight) in neighbours.iter().map(|&other| (other, 1)).chain(negation) {
                let cell = partition.cells[other as usize];
                if partition.sizes[cell as usize] > 1 {
                    if self.weights[other as usize] == 0 {
                        touched.push(Touched { cell, weight: 0, vertex: other });
                    }
                    self.weights[other as usize] += weight;
                }
            }
        }
        for Touched { weight, vertex, .. } in touched.iter_mut() {
            *weight = std::mem::take(&mut self.weights[*vertex as usize]);
        }
        self.ticks += TICKS_PER_SORTED * touched.len() as u64;
        touched.sort_unstable_by_key(|entry| (entry.cell, entry.weight));
    }

    /// Unless the old cell was waiting, its largest part need not be used to split: the others tell
    /// all that it would (Hopcroft's rule).
    fn split(&mut self, partition: &mut Partition, touched: &[Touched]) {
        let cell = touched[0].cell;
        let mut parts = vec![cell];
        for equal in touched.chunk_by(|one, other| one.weight == other.weight) {
            if equal.len() < partition.members(cell).len() {
                parts.push(partition.split_off(cell, equal.iter().map(|entry| entry.vertex)));
            }
        }
        let largest = parts.iter().copied().max_by_key(|&part| partition.members(part).len());
        let skipped = if self.is_queued[cell as usize] { None } else { largest };
        parts.into_iter().filter(|&part| Some(part) != skipped).for_each(|part| self.enqueue(part));
    }
}

/// A neighbour of the splitter.
#[derive(Clone, Copy)]
struct Touched {
    cell: Cell,
    /// Of its edges into the splitter.
    weight: u64,
    vertex: Vertex,
}
