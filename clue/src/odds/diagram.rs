//! For each place, a layered decision diagram of the ways to fill it.
//!
//! Layer `i` decides whether the place takes the `i`th card. Nodes from which the place cannot be
//! filled are cut and nodes with the same future are merged, so a constraint that is implied or
//! hopeless costs the joint count nothing.

use rustc_hash::FxHashMap;
use sat_core::Unknown;
use smallvec::SmallVec;

use super::constraints::Constraints;
use crate::{Card, CardSet, ReasonError};

pub(super) const DEAD: u32 = u32::MAX;
/// Nodes in one place's diagram. Only a huge hand with dozens of open answers comes near it.
const MAX_NODES: usize = 2_000_000;

/// The nodes of the next layer that skipping and taking the card lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub skip: u32,
    pub take: u32,
}

const DEAD_END: Node = Node { skip: DEAD, take: DEAD };

pub(super) struct Diagram {
    pub column: usize,
    /// A layer for each card. The first has one node, and all live paths end at node 0.
    pub layers: Vec<Vec<Node>>,
}

pub(super) struct Diagrams {
    /// The cards whose place is undecided, in the order they are dealt.
    pub order: Vec<Card>,
    /// By column.
    pub certain: Vec<CardSet>,
    /// For the places that still have room.
    pub places: Vec<Diagram>,
}

impl Diagrams {
    pub fn new(constraints: &[Constraints]) -> Result<Diagrams, ReasonError> {
        let order = super::order::choose(constraints);
        let unfilled =
            constraints.iter().enumerate().filter(|(_, place)| !place.undecided().is_empty());
        let places = unfilled
            .map(|(column, place)| Ok(Diagram { column, layers: reduce(expand(place, &order)?)? }));
        let places = places.collect::<Result<_, ReasonError>>()?;
        Ok(Diagrams {
            certain: constraints.iter().map(|place| place.certain).collect(),
            order,
            places,
        })
    }
}

/// A bit for each constraint.
type Bits = SmallVec<[u64; 2]>;

fn bits(count: usize, is_set: impl Fn(usize) -> bool) -> Bits {
    let mut bits = Bits::from_elem(0, count.div_ceil(64));
    (0..count)
        .filter(|&index| is_set(index))
        .for_each(|index| bits[index / 64] |= 1 << (index % 64));
    bits
}

/// Builds the layers top down. A state is the room left and the constraints not yet met.
fn expand(place: &Constraints, order: &[Card]) -> Result<Vec<Vec<Node>>, Unknown> {
    let sets: Vec<CardSet> = place.some_of.iter().chain(&place.not_all_of).copied().collect();
    let mut states = vec![(place.size - place.certain.len(), bits(sets.len(), |_| true))];
    let (mut layers, mut left, mut nodes) = (Vec::with_capacity(order.len()), place.undecided(), 0);
    let mut numbers = FxHashMap::default();
    for &card in order {
        if !left.contains(card) {
            layers.push((0..states.len() as u32).map(|skip| Node { skip, take: DEAD }).collect());
            continue;
        }
        left -= card;
        let met_by = |taking: bool| {
            bits(sets.len(), |index| {
                sets[index].contains(card) && (index < place.some_of.len()) == taking
            })
        };
        let (met_by_skipping, met_by_taking) = (met_by(false), met_by(true));
        let due = bits(sets.len(), |index| !sets[index].intersects(left));
        let mut next_states = Vec::new();
        numbers.clear();
        let mut step = |room: Option<usize>, unmet: &Bits, met: &Bits| {
            let Some(room) = room.filter(|&room| room <= left.len()) else { return DEAD };
            let unmet: Bits = unmet.iter().zip(met).map(|(unmet, met)| unmet & !met).collect();
            if unmet.iter().zip(&due).any(|(unmet, due)| unmet & due != 0) {
                return DEAD;
            }
            *numbers.entry((room, unmet)).or_insert_with_key(|state| {
                next_states.push(state.clone());
                next_states.len() as u32 - 1
            })
        };
        let node = |(room, unmet): &(usize, Bits)| Node {
            skip: step(Some(*room), unmet, &met_by_skipping),
            take: step(room.checked_sub(1), unmet, &met_by_taking),
        };
        layers.push(states.iter().map(node).collect());
        states = next_states;
        nodes += states.len() * due.len().max(1);
        if nodes > MAX_NODES {
            return Err(Unknown::MemoryLimit);
        }
    }
    Ok(layers)
}

/// Cuts dead ends and merges equal nodes, bottom up.
fn reduce(mut layers: Vec<Vec<Node>>) -> Result<Vec<Vec<Node>>, ReasonError> {
    let mut renumbered = vec![0];
    let mut numbers = FxHashMap::default();
    for layer in layers.iter_mut().rev() {
        let follow = |target: u32| renumbered.get(target as usize).copied().unwrap_or(DEAD);
        let mut kept = Vec::new();
        numbers.clear();
        let number = |node: &Node| match (Node { skip: follow(node.skip), take: follow(node.take) })
        {
            DEAD_END => DEAD,
            node => *numbers.entry(node).or_insert_with(|| {
                kept.push(node);
                kept.len() as u32 - 1
            }),
        };
        renumbered = layer.iter().map(number).collect();
        *layer = kept;
    }
    if renumbered == [DEAD] { Err(ReasonError::Contradiction) } else { Ok(layers) }
}
