//! Every card in every place.

use serde::Serialize;

use crate::{Card, Category, Place, Session, State, wording};

/// Every card in every place.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Grid {
    /// Each hand, then the case file.
    pub columns: Vec<Column>,
    /// One for each category.
    pub sections: Vec<Section>,
}

/// A place.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Column {
    /// Which.
    pub place: Place,
    /// The player's name, or "Case".
    pub name: String,
    /// Whether it is my hand.
    pub is_me: bool,
}

/// The cards of a category.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// Such as "rooms".
    pub name: String,
    /// One for each card.
    pub rows: Vec<Row>,
}

/// A card.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// Which.
    pub card: Card,
    /// Its whole name.
    pub label: String,
    /// Its name where room is short.
    pub short_label: String,
    /// Whether it lies open on the table, and so in no place.
    pub is_face_up: bool,
    /// Whether it is in the case file.
    pub in_case: State,
    /// One for each column.
    pub cells: Vec<Cell>,
}

/// A card in a place.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cell {
    /// What is proved.
    pub state: State,
    /// The odds of an open cell, once they are counted: "25", or "<1".
    pub percent: Option<String>,
    /// Whether the last entry settled it.
    pub is_new: bool,
}

impl Session {
    pub(super) fn grid(&self) -> Grid {
        let setup = self.game().setup();
        let column = |place: Place| Column {
            place,
            name: if place == Place::Case { "Case" } else { setup.place_name(place) }.to_owned(),
            is_me: setup.me().map(Place::Hand) == Some(place),
        };
        let section = |category: &Category| Section {
            name: category.name.clone(),
            rows: category.cards.iter().map(|card| self.row(card)).collect(),
        };
        Grid {
            columns: setup.places().map(column).collect(),
            sections: setup.deck().categories().iter().map(section).collect(),
        }
    }

    fn row(&self, card: Card) -> Row {
        let (setup, deck) = (self.game().setup(), self.game().setup().deck());
        let label = deck.label(card);
        // "Billiard Room" is clear without its second word.
        let short_label = label.strip_suffix(" Room").filter(|_| deck.edition_name().is_some());
        Row {
            card,
            label: label.to_owned(),
            short_label: short_label.unwrap_or(label).to_owned(),
            is_face_up: setup.face_up().contains(card),
            in_case: self.cell(card, Place::Case).state,
            cells: setup.places().map(|place| self.cell(card, place)).collect(),
        }
    }

    fn cell(&self, card: Card, place: Place) -> Cell {
        let analysis = &self.analysis;
        let state = analysis.marks.as_ref().map_or(State::Open, |marks| marks.state(card, place));
        let column = self.game().setup().column(place);
        let odds = analysis.odds.as_ref().filter(|_| state == State::Open);
        let share = odds.and_then(|odds| odds.shares.get(card.index())?.get(column).copied());
        let before = analysis.marks_before.as_ref().map(|before| before.state(card, place));
        Cell {
            state,
            percent: share.map(wording::open_percent),
            is_new: before.is_some_and(|before| before != state),
        }
    }
}
