//! The joint graph: a state is a node of every place's diagram, and an edge deals one card.

use rustc_hash::FxHashMap;
use sat_core::{Interrupt, Unknown};

use super::diagram::{DEAD, Diagrams};
use crate::{Card, CardSet};

/// The diagrams' node numbers, packed side by side.
pub(super) type Key = u128;

/// Deals the layer's card to `column` and leads to state `target` of the next layer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge(u32);

impl Edge {
    const COLUMN_BITS: u32 = 5;
    /// What the other bits can number, less a margin for the edges of one more state.
    const MAX_TARGETS: usize = (u32::MAX >> Edge::COLUMN_BITS) as usize - (2 << Edge::COLUMN_BITS);

    pub fn column(self) -> usize {
        (self.0 & ((1 << Edge::COLUMN_BITS) - 1)) as usize
    }

    pub fn target(self) -> usize {
        (self.0 >> Edge::COLUMN_BITS) as usize
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub card: Card,
    /// Where each state's edges start, and where the last one's end.
    starts: Vec<u32>,
    edges: Vec<Edge>,
    pub targets: usize,
    /// In a thinned graph, what each state's paths count for; else empty.
    pub boosts: Vec<f64>,
}

impl Layer {
    pub fn edges(&self, state: usize) -> &[Edge] {
        &self.edges[self.starts[state] as usize..self.starts[state + 1] as usize]
    }

    pub fn states(&self) -> usize {
        self.starts.len() - 1
    }
}

/// Each path from the first layer's one state through the last layer is a deal.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    pub layers: Vec<Layer>,
    /// By column.
    pub certain: Vec<CardSet>,
}

/// Where each diagram's node number lies in the keys of one layer.
pub(super) struct Packing(Vec<(u32, u32)>);

impl Packing {
    pub fn new(diagrams: &Diagrams, depth: usize) -> Result<Packing, Unknown> {
        let mut fields = Vec::new();
        let mut used = 0;
        for layers in diagrams.all_layers() {
            let width = layers.get(depth).map_or(1, Vec::len).next_power_of_two();
            fields.push((used, width as u32 - 1));
            used += width.ilog2();
        }
        if used < Key::BITS { Ok(Packing(fields)) } else { Err(Unknown::MemoryLimit) }
    }

    /// The node of each place, and then of each group.
    pub fn unpack(&self, key: Key) -> impl Iterator<Item = usize> {
        self.0.iter().map(move |&(shift, mask)| ((key >> shift) as u32 & mask) as usize)
    }
}

/// The groups' part of the key that follows `key` when the card goes to `column`; `None` if a
/// group can then no longer be satisfied.
fn follow_groups(
    diagrams: &Diagrams,
    depth: usize,
    (packing, next_packing): (&Packing, &Packing),
    key: Key,
    column: usize,
) -> Option<Key> {
    let mut next_key = 0;
    for (field, group) in (diagrams.places.len()..).zip(&diagrams.groups) {
        let node = group.layers[depth][packing.unpack(key).nth(field)?];
        let next = if group.seats.has_column(column) { node.take } else { node.skip };
        if next == DEAD {
            return None;
        }
        next_key |= Key::from(next) << next_packing.0[field].0;
    }
    Some(next_key)
}

/// The edges out of `keys`, and the keys that they lead to; `None` past `max_edges`. A state whose
/// boost is 0 gets none.
pub(super) fn expand(
    diagrams: &Diagrams,
    depth: usize,
    keys: &[Key],
    boosts: Vec<f64>,
    max_edges: usize,
) -> Result<Option<(Layer, Vec<Key>)>, Unknown> {
    let packing = Packing::new(diagrams, depth)?;
    let next_packing = Packing::new(diagrams, depth + 1)?;
    let mut numbers: FxHashMap<Key, u32> =
        FxHashMap::with_capacity_and_hasher(keys.len(), Default::default());
    let mut next_keys = Vec::new();
    let mut starts = vec![0];
    let mut edges = Vec::new();
    let mut takers = Vec::new();
    for (state, &key) in keys.iter().enumerate() {
        let mut all_skip = 0;
        let mut must_take = 0;
        takers.clear();
        if boosts.get(state) != Some(&0.0) {
            for ((place, node), &(shift, _)) in
                diagrams.places.iter().zip(packing.unpack(key)).zip(&next_packing.0)
            {
                let node = place.layers[depth][node];
                let skipped = if node.skip == DEAD { 0 } else { Key::from(node.skip) << shift };
                all_skip |= skipped;
                if node.skip == DEAD {
                    must_take += 1;
                    takers.clear();
                }
                if node.take != DEAD && must_take == u32::from(node.skip == DEAD) {
                    takers.push((place.column as u32, skipped ^ Key::from(node.take) << shift));
                }
            }
        }
        for &(column, change) in &takers {
            let packings = (&packing, &next_packing);
            let Some(groups) = follow_groups(diagrams, depth, packings, key, column as usize)
            else {
                continue;
            };
            let target = *numbers.entry((all_skip ^ change) | groups).or_insert_with_key(|&key| {
                next_keys.push(key);
                next_keys.len() as u32 - 1
            });
            edges.push(Edge(target << Edge::COLUMN_BITS | column));
        }
        if edges.len() > max_edges {
            return Ok(None);
        }
        starts.push(edges.len() as u32);
    }
    edges.shrink_to_fit();
    Ok(Some((
        Layer { card: diagrams.order[depth], starts, edges, targets: next_keys.len(), boosts },
        next_keys,
    )))
}

impl Graph {
    /// The whole graph; `None` if it has more than `max_edges`.
    pub fn complete(
        diagrams: &Diagrams,
        max_edges: usize,
        interrupt: &Interrupt,
    ) -> Result<Option<Graph>, Unknown> {
        let mut budget = max_edges.min(Edge::MAX_TARGETS);
        let mut layers = Vec::new();
        let mut keys = vec![0];
        for depth in 0..diagrams.order.len() {
            interrupt.check()?;
            let Some((layer, next_keys)) = expand(diagrams, depth, &keys, Vec::new(), budget)?
            else {
                return Ok(None);
            };
            budget -= layer.edges.len();
            keys = next_keys;
            layers.push(layer);
        }
        Ok(Some(Graph { layers, certain: diagrams.certain.clone() }))
    }
}
