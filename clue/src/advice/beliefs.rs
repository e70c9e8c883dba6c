//! The odds, tilted by the cards that players chose to show.
//!
//! Whoever showed the Rope when also asked for Plum might have shown Plum had they held it, so they
//! are half as likely to hold it. This guides suggestions only; the notepad's odds never use it.

use super::Position;
use crate::{Card, CardSet, Event, Place, Seat};

const BALANCING_ROUNDS: usize = 8;

/// Who was seen to pick a card to show, and from which. A repeated question counts once.
pub(super) fn picks(position: &Position) -> Vec<(Seat, CardSet)> {
    let mut picks = Vec::new();
    for (_, event) in position.game.events() {
        if let Event::Suggest { cards, showed, .. } = event {
            let seen = showed.iter().filter(|shown| shown.card.is_some());
            picks.extend(seen.map(|shown| (shown.player, *cards)));
        }
    }
    picks.retain(|(seat, _)| position.answerers.contains(seat));
    picks.sort_unstable();
    picks.dedup();
    picks
}

/// By card, then column.
pub(super) struct Beliefs<'a> {
    position: &'a Position<'a>,
    rows: Vec<Vec<f64>>,
}

impl<'a> Beliefs<'a> {
    pub fn new(position: &'a Position) -> Beliefs<'a> {
        let setup = position.setup;
        let row =
            |card| setup.places().map(|place| position.odds.probability(card, place)).collect();
        let mut beliefs = Beliefs { position, rows: setup.deck().all().iter().map(row).collect() };
        for (seat, cards) in picks(position) {
            for card in (cards - position.notepad.certain(Place::Hand(seat))).iter() {
                beliefs.rows[card.index()][seat.index()] /= 2.0;
            }
        }
        // Sinkhorn's scaling restores the totals: a place for each card, and each place its size.
        for _ in 0..BALANCING_ROUNDS {
            beliefs.place_each_card();
            for hand in setup.seats().map(Place::Hand) {
                beliefs.fill(hand, setup.hidden(), setup.size(hand));
            }
            for category in setup.deck().categories() {
                beliefs.fill(Place::Case, category.cards, 1);
            }
        }
        beliefs.place_each_card();
        beliefs
    }

    pub fn of(&self, card: Card, place: Place) -> f64 {
        self.rows[card.index()][self.position.setup.column(place)]
    }

    fn place_each_card(&mut self) {
        for row in &mut self.rows {
            let total = row.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            row.iter_mut().for_each(|chance| *chance /= total);
        }
    }

    fn fill(&mut self, place: Place, cards: CardSet, size: usize) {
        let total: f64 = cards.iter().map(|card| self.of(card, place)).sum();
        if total > 0.0 {
            let column = self.position.setup.column(place);
            cards.iter().for_each(|card| self.rows[card.index()][column] *= size as f64 / total);
        }
    }
}
