//! Whether an event could happen at a table at all, whatever the other entries say.

use casefile_io::list;

use super::Turn;
use crate::{Event, GameError, Seat, Setup};

fn fault(cause: impl ToString) -> Result<(), GameError> {
    Err(GameError::Event(cause.to_string()))
}

fn is_seated(setup: &Setup, seat: Seat) -> bool {
    seat.index() < setup.players().len()
}

const FOREIGN: &str = "the event names a card or a seat of another game";

impl Event {
    pub(crate) fn check(&self, setup: &Setup) -> Result<(), GameError> {
        let (deck, cards) = (setup.deck(), self.cards());
        if !cards.is_subset(deck.all()) || self.actor().is_some_and(|it| !is_seated(setup, it)) {
            return fault(FOREIGN);
        }
        if let Some(turn) = self.turn() {
            turn.check(setup)?;
        }
        let has_two_of_a_kind = deck.categories().iter().any(|it| (it.cards & cards).len() > 1);
        let name_one_of_each = || {
            let categories = list(deck.categories().iter().map(|category| &category.name), "and");
            fault(format!("name one card each of the {categories}, not [{}]", deck.labels(cards)))
        };
        match *self {
            Event::Suggest { .. } | Event::Accuse { .. } if !deck.is_one_of_each(cards) => {
                name_one_of_each()
            }
            Event::HalfHeard { .. } | Event::HalfHeardAccusation { .. } if has_two_of_a_kind => {
                name_one_of_each()
            }
            Event::HalfHeard { someone_showed: false, .. } | Event::HalfHeardAccusation { .. }
                if deck.is_one_of_each(cards) =>
            {
                fault("all of it was heard, so record it as an ordinary turn")
            }
            Event::HasOneOf { .. } if cards.len() < 2 => {
                fault("\"one of\" needs at least two cards")
            }
            // Which cards of a custom deck are rooms depends on a category's name, and a saved game
            // must open whatever names are known.
            Event::InRoom { room, .. } if deck.edition_name().is_some() => {
                deck.check_room(room).or_else(fault)
            }
            _ => Ok(()),
        }
    }
}

impl Turn {
    fn check(&self, setup: &Setup) -> Result<(), GameError> {
        let deck = setup.deck();
        let mut seen = self.showed.iter().filter_map(|shown| shown.card);
        if let Some(card) = seen.find(|&card| !self.cards.contains(card)) {
            let (card, named) = (deck.label(card), deck.labels(self.cards));
            return fault(format!("{card} was shown, but is not among {named}"));
        }
        let mut answered = self.passed.clone();
        answered.extend(self.showed.iter().map(|shown| shown.player));
        if !answered.iter().all(|&seat| is_seated(setup, seat)) {
            return fault(FOREIGN);
        }
        answered.sort_unstable();
        if let Some(twice) = answered.windows(2).find(|pair| pair[0] == pair[1]) {
            return fault(format!("{} answers twice; list each player once", setup.name(twice[0])));
        }
        if self.someone_showed && setup.answerers(self.player).all(|it| answered.contains(&it)) {
            return fault("someone showed, but everyone's answer is given; correct one of them");
        }
        Ok(())
    }
}
