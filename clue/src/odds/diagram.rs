//! For each place, a layered decision diagram of the ways to fill it.
//!
//! Layer `i` decides whether the place takes the `i`th card. Nodes from which the place cannot be
//! filled are cut and nodes with the same future are merged, so a constraint that is implied or
//! hopeless costs the joint count nothing.

use rustc_hash::FxHashMap;
use sat_core::Unknown;
use smallvec::SmallVec;

use super::constraints::{Constraints, Group, Problem};
use crate::event::Seats;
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

/// The same for several hands together, where taking a card means that any of them does.
pub(super) struct GroupDiagram {
    pub seats: Seats,
    pub layers: Vec<Vec<Node>>,
}

pub(super) struct Diagrams {
    /// The cards whose place is undecided, in the order they are dealt.
    pub order: Vec<Card>,
    /// By column.
    pub certain: Vec<CardSet>,
    /// For the places that still have room.
    pub places: Vec<Diagram>,
    pub groups: Vec<GroupDiagram>,
}

impl Diagrams {
    pub fn new(problem: &Problem) -> Result<Diagrams, ReasonError> {
        let order = super::order::choose(problem);
        let mut places = Vec::new();
        let mut groups = Vec::new();
        for (column, place) in problem.places.iter().enumerate() {
            if !place.undecided().is_empty() {
                let layers = reduce(expand(&Demands::of_place(place), &order)?)?;
                places.push(Diagram { column, layers });
            }
        }
        for group in &problem.groups {
            let layers = reduce(expand(&Demands::of_group(group, &order), &order)?)?;
            groups.push(GroupDiagram { seats: group.seats, layers });
        }
        let certain = problem.places.iter().map(|place| place.certain).collect();
        Ok(Diagrams { certain, order, places, groups })
    }

    /// The layers of each place, and then of each group.
    pub fn all_layers(&self) -> impl Iterator<Item = &Vec<Vec<Node>>> {
        let places = self.places.iter().map(|place| &place.layers);
        places.chain(self.groups.iter().map(|group| &group.layers))
    }
}

/// What the cards that a diagram takes must satisfy.
struct Demands<'a> {
    cards: CardSet,
    /// How many of them it takes; `None` for any number.
    room: Option<usize>,
    some_of: &'a [CardSet],
    not_all_of: &'a [CardSet],
}

impl<'a> Demands<'a> {
    fn of_place(place: &'a Constraints) -> Demands<'a> {
        Demands {
            cards: place.undecided(),
            room: Some(place.size - place.certain.len()),
            some_of: &place.some_of,
            not_all_of: &place.not_all_of,
        }
    }

    fn of_group(group: &'a Group, order: &[Card]) -> Demands<'a> {
        let cards = order.iter().copied().collect();
        Demands { cards, room: None, some_of: &group.some_of, not_all_of: &[] }
    }
}

/// A bit for each constraint.
type Bits = SmallVec<[u64; 2]>;

fn bits(count: usize, is_set: impl Fn(usize) -> bool) -> Bits {
    const WORD: usize = u64::BITS as usize;
    let mut bits = Bits::from_elem(0, count.div_ceil(WORD));
    for index in (0..count).filter(|&index| is_set(index)) {
        bits[index / WORD] |= 1 << (index % WORD);
    }
    bits
}

/// Builds the layers top down. A state is the room left and the constraints not yet met.
fn expand(demands: &Demands, order: &[Card]) -> Result<Vec<Vec<Node>>, Unknown> {
    let sets: Vec<CardSet> = demands.some_of.iter().chain(demands.not_all_of).copied().collect();
    let room_per_card = usize::from(demands.room.is_some());
    let mut states = vec![(demands.room.unwrap_or(0), bits(sets.len(), |_| true))];
    let mut layers = Vec::with_capacity(order.len());
    let mut left = demands.cards;
    let mut nodes = 0;
    let mut numbers = FxHashMap::default();
    for &card in order {
        if !left.contains(card) {
            layers.push((0..states.len() as u32).map(|skip| Node { skip, take: DEAD }).collect());
            continue;
        }
        left -= card;
        let met_by = |taking: bool| {
            bits(sets.len(), |index| {
                sets[index].contains(card) && (index < demands.some_of.len()) == taking
            })
        };
        let met_by_skipping = met_by(false);
        let met_by_taking = met_by(true);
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
            take: step(room.checked_sub(room_per_card), unmet, &met_by_taking),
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
