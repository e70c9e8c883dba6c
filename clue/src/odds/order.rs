//! The order in which the cards are dealt, which decides the size of the graph.
//!
//! A constraint doubles the states from its first card to its last, so the order keeps few of them
//! open at a time.

use super::constraints::{Constraints, Problem};
use crate::{Card, CardSet};

/// With fewer constraints than this, any greedy order is good enough.
const SEARCH_FROM: usize = 10;
/// Constraints beyond this many do not guide the order, so that choosing it stays quick.
const MAX_CONSIDERED: usize = 200;
/// With more cards than this, trying each as the first takes too long.
const MAX_CARDS_TO_SEARCH: usize = 40;
/// A guess at the factor by which an open constraint multiplies the states.
const GROWTH_PER_OPEN: f64 = 1.6;
/// Opening a constraint costs; moving one toward its end pays, the more the nearer it is.
const OPENING_COST: i32 = 8;
const CLOSING_GAIN: i32 = 12;

pub(super) fn choose(Problem { places, groups }: &Problem) -> Vec<Card> {
    let cards: CardSet = places.iter().map(Constraints::undecided).collect();
    let sets = places.iter().flat_map(|place| place.some_of.iter().chain(&place.not_all_of));
    let sets = sets.chain(groups.iter().flat_map(|group| &group.some_of));
    let sets: Vec<CardSet> = sets.copied().take(MAX_CONSIDERED).collect();
    let starts =
        if sets.len() < SEARCH_FROM || cards.len() > MAX_CARDS_TO_SEARCH { 1 } else { cards.len() };
    let orders = cards.iter().take(starts).map(|first| greedy(cards, &sets, places, first));
    orders.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, order)| order).unwrap_or_default()
}

/// An order that starts with `first`, and a guess at its number of states.
fn greedy(
    mut left: CardSet,
    sets: &[CardSet],
    places: &[Constraints],
    first: Card,
) -> (f64, Vec<Card>) {
    let mut order = Vec::new();
    let mut cost = 0.0;
    let mut next = Some(first);
    while let Some(card) = next {
        order.push(card);
        left -= card;
        let is_open = |set: CardSet| set.intersects(left) && !set.is_subset(left);
        let fillings = |place: &Constraints| {
            let space = place.size - place.certain.len();
            let to_come = (place.undecided() & left).len();
            (space.min(to_come) + 1 - space.saturating_sub(place.undecided().len() - to_come))
                as f64
        };
        let open = sets.iter().filter(|&&set| is_open(set)).count();
        cost += GROWTH_PER_OPEN.powi(open as i32) * places.iter().map(fillings).product::<f64>();
        let mut scores = [0i32; CardSet::CAPACITY];
        for &set in sets {
            let change =
                if is_open(set) { -CLOSING_GAIN / (set & left).len() as i32 } else { OPENING_COST };
            (set & left).iter().for_each(|card| scores[card.index()] += change);
        }
        next = left.iter().min_by_key(|card| scores[card.index()]);
    }
    (cost, order)
}
