//! What to do next, in words.

use serde::{Deserialize, Serialize};

use crate::{Advice, Card, Deck, Game, Place, Session, Solution, Suggestion, wording};

/// What to do next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AdviceView {
    /// Why there is no advice, or none yet.
    pub message: Option<String>,
    /// What to accuse, once it is certain.
    pub accuse: Option<String>,
    /// Best first.
    pub suggestions: Vec<Tip>,
    /// The odds of accusing before it is certain.
    pub guess: Option<String>,
}

/// A suggestion worth making.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tip {
    /// "Suggest Plum, Rope, Hall".
    pub text: String,
    /// Why.
    pub reason: String,
}

/// A case file, and how likely it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Likely {
    /// Such as "25".
    pub percent: String,
    /// Its cards.
    pub cards: String,
}

/// A room that the advice may be limited to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Room {
    /// Which.
    pub card: Card,
    /// Its name.
    pub label: String,
    /// Whether it is among those within reach. If none is, any may be advised.
    pub is_ticked: bool,
}

impl Likely {
    pub(crate) fn new(deck: &Deck, solution: &Solution) -> Likely {
        let percent = wording::percent(solution.probability);
        Likely { percent, cards: deck.labels(solution.cards) }
    }
}

impl std::fmt::Display for Likely {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:>3}% {}", self.percent, self.cards)
    }
}

impl AdviceView {
    pub(crate) fn new(game: &Game, advice: &Advice) -> AdviceView {
        let deck = game.setup().deck();
        let accusing = Some(wording::accusing(deck, advice));
        if advice.accuse.is_some() {
            return AdviceView { accuse: accusing, ..AdviceView::default() };
        }
        let tip = |suggestion: &Suggestion| Tip {
            text: format!("Suggest {}", deck.labels(suggestion.cards)),
            reason: suggestion.reason.clone(),
        };
        let suggestions = advice.suggestions.iter().map(tip).collect();
        AdviceView { suggestions, guess: accusing, ..AdviceView::default() }
    }

    fn none(message: impl Into<String>) -> AdviceView {
        AdviceView { message: Some(message.into()), ..AdviceView::default() }
    }
}

impl Session {
    pub(super) fn advice(&self) -> AdviceView {
        let (game, analysis) = (self.game(), &self.analysis);
        if let Some(deal) = game.practice_deal().filter(|_| game.is_over_for_me()) {
            let cards = game.setup().deck().labels(deal.cards(Place::Case));
            return AdviceView::none(format!("The case file held {cards}."));
        }
        match (&analysis.advice, &analysis.clash, &analysis.failure) {
            (Some(advice), ..) => advice.clone(),
            (_, Some(_), _) => AdviceView::none("There is no advice while entries clash."),
            (.., Some(cause)) => AdviceView::none(format!("No advice: {cause}.")),
            _ => AdviceView::none("Thinking…"),
        }
    }

    pub(super) fn room_choices(&self) -> Vec<Room> {
        let deck = self.game().setup().deck();
        let room = |card: Card| Room {
            card,
            label: deck.label(card).to_owned(),
            is_ticked: self.rooms.contains(card),
        };
        deck.rooms().cards.iter().map(room).collect()
    }
}
