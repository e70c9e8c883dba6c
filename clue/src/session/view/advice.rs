//! What to do next, in words.

use serde::{Deserialize, Serialize};

use crate::wording::Likely;
use crate::{Advice, Card, CardSet, Game, Place, Session, Suggestion};

/// What to do next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AdviceView {
    /// Why there is no advice, or none yet.
    pub message: Option<String>,
    /// What to accuse, once it is certain.
    pub accuse: Option<String>,
    /// The cards of that accusation or of the gamble, if there is either.
    pub accusation: Option<Vec<Card>>,
    /// The passes that this rests on, and how to check them.
    pub reliance: Vec<String>,
    /// Who may be about to win.
    pub warning: Option<String>,
    /// An accusation that is not certain, where it should win more often than waiting.
    pub gamble: Option<String>,
    /// Which room is left out and why, or why the rooms are not known.
    pub about_rooms: Option<String>,
    /// Best first.
    pub suggestions: Vec<Tip>,
    /// The odds of accusing before it is certain.
    pub guess: Option<String>,
}

/// A suggestion worth making.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Tip {
    /// "Suggest Plum, Rope, Hall".
    pub text: String,
    /// One of each category.
    pub cards: Vec<Card>,
    /// Why.
    pub reason: String,
}

/// What reading the players says of the case file. It proves nothing.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct HunchView {
    /// The likeliest case files by hunch, best first; none until they are weighed.
    pub likeliest: Vec<Likely>,
    /// The hunches that differ most from the odds. Indented lines give the reasons.
    pub reasons: Vec<String>,
}

/// A room that the advice may be limited to.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Room {
    /// Which.
    pub card: Card,
    /// Its name.
    pub label: String,
    /// Whether it is among those within reach. If none is, any may be advised.
    pub is_ticked: bool,
    /// Whether I stand in it.
    pub is_mine: bool,
}

impl AdviceView {
    pub(crate) fn new(game: &Game, advice: &Advice, rooms: CardSet) -> AdviceView {
        let deck = game.setup().deck();
        let accusing = Some(advice.accusing(game));
        let accusation = advice.accuse.or(advice.gamble.map(|gamble| gamble.cards));
        let accusation = accusation.map(|cards| cards.iter().collect());
        if advice.accuse.is_some() {
            return AdviceView {
                accuse: accusing,
                accusation,
                reliance: advice.reliance(game),
                ..AdviceView::default()
            };
        }
        let tip = |suggestion: &Suggestion| Tip {
            text: format!("Suggest {}", deck.labels(suggestion.cards)),
            cards: suggestion.cards.iter().collect(),
            reason: suggestion.reason.clone(),
        };
        AdviceView {
            warning: advice.warning(game),
            gamble: advice.gambling(game),
            about_rooms: advice.about_rooms(game, rooms),
            suggestions: advice.suggestions.iter().map(tip).collect(),
            guess: accusing,
            accusation,
            ..AdviceView::default()
        }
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
        if game.is_over_for_me() && self.entries_on_show() == game.entries().len() {
            return AdviceView::none("You have no more turns.");
        }
        match (&analysis.advice, &analysis.clash, &analysis.failure) {
            (Some(advice), ..) => advice.clone(),
            (_, Some(_), _) => AdviceView::none("There is no advice while entries clash."),
            (.., Some(cause)) => AdviceView::none(format!("No advice: {cause}.")),
            _ => AdviceView::none("Thinking…"),
        }
    }

    pub(super) fn hunches(&self) -> Option<HunchView> {
        let view = self.analysis.hunches.as_ref().map(|table| HunchView {
            likeliest: table.likeliest.clone(),
            reasons: table.remarks.clone(),
        });
        self.reads_players.then(|| view.unwrap_or_default())
    }

    pub(super) fn room_choices(&self) -> Vec<Room> {
        let (deck, my_room) = (self.game().setup().deck(), self.game().my_room());
        let room = |card: Card| Room {
            card,
            label: deck.label(card).to_owned(),
            is_ticked: self.rooms.contains(card),
            is_mine: my_room == Some(card),
        };
        self.game().room_cards().iter().map(room).collect()
    }
}
