//! What can be observed, and what it says about the deal.

use casefile_io::list;

use crate::{Card, CardSet, GameError, Place, Seat, Setup};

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
}

/// An answer to a suggestion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shown {
    /// Who showed a card.
    pub player: Seat,
    /// The card, if it was seen.
    pub card: Option<Card>,
}

/// One thing that an event says about one place. All reasoning starts from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::enum_variant_names, reason = "`None` and `Some` would read as an Option")]
pub(crate) enum Fact {
    AllOf(Place, CardSet),
    NoneOf(Place, CardSet),
    SomeOf(Place, CardSet),
    NotAllOf(Place, CardSet),
}

impl Event {
    /// A suggestion with the passes worked out from who showed: those asked before them, or all
    /// the others if nobody showed or everyone answers.
    pub fn suggestion(setup: &Setup, player: Seat, cards: CardSet, showed: Vec<Shown>) -> Event {
        let shows = |seat: Seat| showed.iter().any(|shown| shown.player == seat);
        let mut passed: Vec<Seat> = setup.answerers(player).collect();
        if let Some(last) =
            passed.iter().rposition(|&seat| shows(seat)).filter(|_| !setup.everyone_answers())
        {
            passed.truncate(last);
        }
        passed.retain(|&seat| !shows(seat));
        Event::Suggest { player, cards, passed, showed }
    }

    /// Whose event it is.
    pub fn player(&self) -> Seat {
        match *self {
            Event::Hand { player, .. }
            | Event::Suggest { player, .. }
            | Event::Accuse { player, .. }
            | Event::Has { player, .. }
            | Event::Lacks { player, .. } => player,
        }
    }

    /// The cards that it names.
    pub fn cards(&self) -> CardSet {
        match *self {
            Event::Hand { cards, .. }
            | Event::Suggest { cards, .. }
            | Event::Accuse { cards, .. } => cards,
            Event::Has { card, .. } | Event::Lacks { card, .. } => card.into(),
        }
    }

    /// Whether the event could happen at this table at all.
    pub(crate) fn check(&self, setup: &Setup) -> Result<(), GameError> {
        let (deck, cards) = (setup.deck(), self.cards());
        let fault = |message: String| Err(GameError::Event(message));
        let mut answerers = Vec::new();
        if let Event::Suggest { passed, showed, .. } = self {
            answerers.extend(passed.iter().copied().chain(showed.iter().map(|shown| shown.player)));
            if let Some(card) =
                showed.iter().filter_map(|shown| shown.card).find(|&card| !cards.contains(card))
            {
                return fault(format!(
                    "{} was shown, but is not among {}",
                    deck.label(card),
                    deck.labels(cards)
                ));
            }
        }
        let is_seated = |seat: &Seat| seat.index() < setup.players().len();
        if !cards.is_subset(deck.all()) || !answerers.iter().chain([&self.player()]).all(is_seated)
        {
            return fault("the event names a card or a seat of another game".to_owned());
        }
        answerers.sort_unstable();
        if let Some(twice) = answerers.windows(2).find(|pair| pair[0] == pair[1]) {
            return fault(format!("{} answers twice; list each player once", setup.name(twice[0])));
        }
        if matches!(self, Event::Suggest { .. } | Event::Accuse { .. })
            && !deck.is_one_of_each(cards)
        {
            let categories = list(deck.categories().iter().map(|category| &category.name), "and");
            return fault(format!(
                "name one card each of the {categories}, not [{}]",
                deck.labels(cards)
            ));
        }
        Ok(())
    }

    pub(crate) fn facts(&self, setup: &Setup) -> Vec<Fact> {
        let (hand, cards) = (Place::Hand(self.player()), self.cards());
        match self {
            Event::Hand { .. } => {
                vec![Fact::AllOf(hand, cards), Fact::NoneOf(hand, setup.deck().all() - cards)]
            }
            Event::Has { .. } => vec![Fact::AllOf(hand, cards)],
            Event::Lacks { .. } => vec![Fact::NoneOf(hand, cards)],
            Event::Accuse { correct: true, .. } => vec![Fact::AllOf(Place::Case, cards)],
            Event::Accuse { correct: false, .. } => vec![Fact::NotAllOf(Place::Case, cards)],
            Event::Suggest { passed, showed, .. } => {
                let shows = showed.iter().map(|shown| match shown.card {
                    Some(card) => Fact::AllOf(Place::Hand(shown.player), card.into()),
                    None => Fact::SomeOf(Place::Hand(shown.player), cards),
                });
                passed
                    .iter()
                    .map(|&seat| Fact::NoneOf(Place::Hand(seat), cards))
                    .chain(shows)
                    .collect()
            }
        }
    }

    /// The event in a line, such as "Bo: Plum, Rope, Hall. Cy passed; Di showed a card".
    pub fn describe(&self, setup: &Setup) -> String {
        let (deck, name) = (setup.deck(), setup.name(self.player()));
        let cards = deck.labels(self.cards());
        match self {
            Event::Hand { .. } if cards.is_empty() => format!("{name} holds no cards"),
            Event::Hand { .. } => format!("{name} holds {cards}"),
            Event::Has { .. } => format!("{name} has {cards}"),
            Event::Lacks { .. } => format!("{name} lacks {cards}"),
            Event::Accuse { correct, .. } => {
                format!("{name} accused {cards}: {}", if *correct { "right" } else { "wrong" })
            }
            Event::Suggest { player, passed, showed, .. } => {
                let mut answers = Vec::new();
                if showed.is_empty() && setup.answerers(*player).eq(passed.iter().copied()) {
                    answers.push("Nobody showed".to_owned());
                } else if !passed.is_empty() {
                    answers.push(format!(
                        "{} passed",
                        list(passed.iter().map(|&seat| setup.name(seat)), "and")
                    ));
                } else if showed.is_empty() {
                    answers.push("Answer missed".to_owned());
                }
                answers.extend(showed.iter().map(|shown| {
                    format!(
                        "{} showed {}",
                        setup.name(shown.player),
                        shown.card.map_or("a card", |card| deck.label(card))
                    )
                }));
                format!("{name}: {cards}. {}", answers.join("; "))
            }
        }
    }
}
