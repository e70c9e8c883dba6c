//! What to suggest, and whether to accuse.

use std::fmt;

use casefile_io::Engine;
use serde::Serialize;

use super::{Guess, names};
use crate::{Advice, ClueReasoner, Effort, GameError, Odds, ReasonError, Suggestion, wording};

#[derive(Debug, Serialize)]
pub(super) struct AdviceReply {
    accuse: Option<Vec<String>>,
    suggestions: Vec<Ranked>,
    best_guess: Guess,
    #[serde(skip)]
    accusing: String,
}

#[derive(Debug, Serialize)]
struct Ranked {
    cards: Vec<String>,
    bits: f64,
    reason: String,
    #[serde(skip)]
    labels: String,
}

impl AdviceReply {
    pub fn new(
        reasoner: &mut ClueReasoner,
        rooms: &[String],
        engine: &Engine,
    ) -> Result<AdviceReply, ReasonError> {
        let marks = reasoner.notepad()?;
        let (game, effort) = (reasoner.game(), Effort::of(engine));
        let deck = game.setup().deck();
        let rooms = deck.cards(rooms)?;
        if let Some(card) = (rooms - deck.rooms().cards).first() {
            let cause = format!("{} is not one of the {}", deck.label(card), deck.rooms().name);
            return Err(GameError::Name(cause).into());
        }
        let odds = Odds::compute(game, Some(&marks), &effort)?;
        let advice = Advice::compute(game, &odds, rooms, &effort)?;
        let ranked = |suggestion: &Suggestion| Ranked {
            cards: names(deck, suggestion.cards),
            bits: suggestion.bits,
            reason: suggestion.reason.clone(),
            labels: deck.labels(suggestion.cards),
        };
        Ok(AdviceReply {
            accuse: advice.accuse.map(|cards| names(deck, cards)),
            suggestions: advice.suggestions.iter().map(ranked).collect(),
            best_guess: Guess::new(deck, &advice.best_guess),
            accusing: wording::accusing(deck, &advice),
        })
    }
}

impl fmt::Display for AdviceReply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.accusing)?;
        for (rank, Ranked { labels, reason, .. }) in (1..).zip(&self.suggestions) {
            write!(f, "\n{rank}. Suggest {labels}: {reason}")?;
        }
        Ok(())
    }
}
