//! What can be observed at the table.

mod check;
mod describe;
mod facts;

pub(crate) use facts::{Fact, Seats};

use crate::{Card, CardSet, Deck, Seat, Setup};

/// Something observed at the table.
///
/// People bluff, so naming a card says nothing about the hand of whoever names it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The player holds exactly these cards.
    Hand {
        /// Whose hand.
        player: Seat,
        /// All of it.
        cards: CardSet,
    },
    /// A suggestion and its answers. A player in neither list was not asked, or not recorded.
    Suggest {
        /// Who suggested.
        player: Seat,
        /// One card of each category.
        cards: CardSet,
        /// Who holds none of them.
        passed: Vec<Seat>,
        /// Who holds one.
        showed: Vec<Shown>,
    },
    /// The case file is, or is not, exactly these cards.
    Accuse {
        /// Who accused.
        player: Seat,
        /// One card of each category.
        cards: CardSet,
        /// Whether they were right.
        correct: bool,
    },
    /// The player holds this card.
    Has {
        /// Who.
        player: Seat,
        /// Which.
        card: Card,
    },
    /// The player does not hold this card.
    Lacks {
        /// Who.
        player: Seat,
        /// Which.
        card: Card,
    },
    /// A suggestion where a card, or who showed, was not heard.
    HalfHeard {
        /// Who suggested.
        player: Seat,
        /// The cards that were heard, at most one of each category.
        cards: CardSet,
        /// Who holds none of those.
        passed: Vec<Seat>,
        /// Who holds one of those, or a card of a category that was not heard.
        showed: Vec<Shown>,
        /// Whether the same is true of a player other than me, and it is not known which.
        someone_showed: bool,
    },
    /// An accusation where a card was not heard. A wrong one says only that the player is out.
    HalfHeardAccusation {
        /// Who accused.
        player: Seat,
        /// The cards that were heard, at most one of each category.
        cards: CardSet,
        /// Whether they were right.
        correct: bool,
    },
    /// A turn without a suggestion.
    Skip {
        /// Whose turn.
        player: Seat,
    },
    /// The case file does, or does not, hold this card.
    CaseFile {
        /// Which.
        card: Card,
        /// Whether it is there.
        holds: bool,
    },
    /// The player holds at least one of these cards.
    HasOneOf {
        /// Who.
        player: Seat,
        /// Two or more.
        cards: CardSet,
    },
    /// The player's token stands in this room. It says nothing about the deal.
    InRoom {
        /// Who.
        player: Seat,
        /// Where.
        room: Card,
    },
}

/// An answer to a suggestion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shown {
    /// Who showed a card.
    pub player: Seat,
    /// The card, if it was seen.
    pub card: Option<Card>,
}

/// A suggestion and its answers, however much of them was heard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub player: Seat,
    pub cards: CardSet,
    pub passed: Vec<Seat>,
    pub showed: Vec<Shown>,
    pub someone_showed: bool,
}

impl Turn {
    /// A suggestion of which no answer is known.
    pub fn unanswered(player: Seat, cards: CardSet) -> Turn {
        Turn { player, cards, passed: Vec::new(), showed: Vec::new(), someone_showed: false }
    }

    /// The passes are worked out as [`Event::suggestion`] describes.
    pub fn answered_by(setup: &Setup, player: Seat, cards: CardSet, showed: Vec<Shown>) -> Turn {
        let shows = |seat: Seat| showed.iter().any(|shown| shown.player == seat);
        let mut passed: Vec<Seat> = setup.answerers(player).collect();
        if !setup.everyone_answers()
            && let Some(last) = passed.iter().rposition(|&seat| shows(seat))
        {
            passed.truncate(last);
        }
        passed.retain(|&seat| !shows(seat));
        Turn { player, cards, passed, showed, someone_showed: false }
    }

    /// Whether its passes are just those that follow from who showed.
    pub fn is_regular(&self, setup: &Setup) -> bool {
        *self == Turn::answered_by(setup, self.player, self.cards, self.showed.clone())
    }

    /// Whether everyone was asked, and passed.
    pub fn nobody_showed(&self, setup: &Setup) -> bool {
        self.showed.is_empty()
            && !self.someone_showed
            && setup.answerers(self.player).all(|seat| self.passed.contains(&seat))
    }

    /// The cards that may have been named: those heard, and all of each other category.
    pub fn showable(&self, deck: &Deck) -> CardSet {
        self.cards | deck.categories_without(self.cards)
    }

    /// A card that was seen must have been named, so it counts as heard.
    pub fn into_event(self, deck: &Deck) -> Event {
        let Turn { player, mut cards, passed, showed, someone_showed } = self;
        for seen in showed.iter().filter_map(|shown| shown.card) {
            cards |= deck.categories_without(cards) & seen;
        }
        if deck.is_one_of_each(cards) && !someone_showed {
            Event::Suggest { player, cards, passed, showed }
        } else {
            Event::HalfHeard { player, cards, passed, showed, someone_showed }
        }
    }
}

/// An accusation, however much of it was heard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Accusation {
    pub player: Seat,
    pub cards: CardSet,
    pub correct: bool,
}

impl Accusation {
    pub fn into_event(self, deck: &Deck) -> Event {
        let Accusation { player, cards, correct } = self;
        if deck.is_one_of_each(cards) {
            Event::Accuse { player, cards, correct }
        } else {
            Event::HalfHeardAccusation { player, cards, correct }
        }
    }
}

impl Event {
    /// A suggestion with the passes worked out from who showed: those asked before them, or all
    /// the others if nobody showed or everyone answers.
    pub fn suggestion(setup: &Setup, player: Seat, cards: CardSet, showed: Vec<Shown>) -> Event {
        let Turn { passed, showed, .. } = Turn::answered_by(setup, player, cards, showed);
        Event::Suggest { player, cards, passed, showed }
    }

    /// Whose event it is. For [`Event::CaseFile`] it is a seat of no table; [`Event::actor`] tells
    /// the two apart.
    pub fn player(&self) -> Seat {
        self.actor().unwrap_or(Seat(u8::MAX))
    }

    /// Whose event it is; `None` for a fact about the case file.
    pub fn actor(&self) -> Option<Seat> {
        match *self {
            Event::Hand { player, .. }
            | Event::Suggest { player, .. }
            | Event::Accuse { player, .. }
            | Event::Has { player, .. }
            | Event::Lacks { player, .. }
            | Event::HalfHeard { player, .. }
            | Event::HalfHeardAccusation { player, .. }
            | Event::Skip { player }
            | Event::HasOneOf { player, .. }
            | Event::InRoom { player, .. } => Some(player),
            Event::CaseFile { .. } => None,
        }
    }

    /// The cards that it names.
    pub fn cards(&self) -> CardSet {
        match *self {
            Event::Hand { cards, .. }
            | Event::Suggest { cards, .. }
            | Event::Accuse { cards, .. }
            | Event::HalfHeard { cards, .. }
            | Event::HalfHeardAccusation { cards, .. }
            | Event::HasOneOf { cards, .. } => cards,
            Event::Has { card, .. }
            | Event::Lacks { card, .. }
            | Event::CaseFile { card, .. }
            | Event::InRoom { room: card, .. } => card.into(),
            Event::Skip { .. } => CardSet::EMPTY,
        }
    }

    pub(crate) fn turn(&self) -> Option<Turn> {
        let (passed, showed, someone_showed) = match self {
            Event::Suggest { passed, showed, .. } => (passed, showed, false),
            Event::HalfHeard { passed, showed, someone_showed, .. } => {
                (passed, showed, *someone_showed)
            }
            _ => return None,
        };
        Some(Turn {
            player: self.player(),
            cards: self.cards(),
            passed: passed.clone(),
            showed: showed.clone(),
            someone_showed,
        })
    }

    pub(crate) fn accusation(&self) -> Option<Accusation> {
        match *self {
            Event::Accuse { player, cards, correct }
            | Event::HalfHeardAccusation { player, cards, correct } => {
                Some(Accusation { player, cards, correct })
            }
            _ => None,
        }
    }

    /// Whether it is what a player did with a turn, so that the next player follows.
    pub(crate) fn uses_a_turn(&self) -> bool {
        matches!(self, Event::Suggest { .. } | Event::HalfHeard { .. } | Event::Skip { .. })
            || self.accusation().is_some()
    }
}
