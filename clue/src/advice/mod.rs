//! Advice: what to suggest, when to accuse, and what to show.
//!
//! A tuned rule (`rule`) weighs what a suggestion promises (`outlook`). A search shortlists the
//! best (`search`), and those are tried on sampled deals (`forecast`).

mod beliefs;
mod forecast;
mod outlook;
mod position;
mod reason;
mod rule;
mod search;
mod secrets;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{CardSet, Effort, Game, Odds, ReasonError, Solution};
use forecast::Forecast;
pub(crate) use position::Position;
pub(crate) use search::{most_informative, quickest};
pub use secrets::Knowledge;

const SUGGESTIONS: usize = 5;
/// The deals behind [`Suggestion::bits`].
const DEALS_FOR_BITS: usize = 20_000;

/// What to do on a turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The case file, if it is certain.
    pub accuse: Option<CardSet>,
    /// The likeliest case file, with the odds of accusing now.
    pub best_guess: Solution,
    /// Up to five, best first. None when no answer could tell more about the case file.
    pub suggestions: Vec<Suggestion>,
}

/// A suggestion worth making.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// One card of each category.
    pub cards: CardSet,
    /// The expected information about the case file, estimated from sampled deals. The most
    /// informative suggestion is not always the quickest way to certainty.
    pub bits: f64,
    /// Why, in a short line.
    pub reason: String,
}

impl Advice {
    /// Advice for the notepad's owner, given the `odds` of `game`. A spectator gets it for the next
    /// player, and is taken not to see the cards shown.
    ///
    /// The room is one of `rooms`, or any if there is no room among them. The same `effort.seed`
    /// gives the same advice.
    pub fn compute(
        game: &Game,
        odds: &Odds,
        rooms: CardSet,
        effort: &Effort,
    ) -> Result<Advice, ReasonError> {
        effort.interrupt.check()?;
        let position = Position::new(game, odds, &effort.interrupt)?;
        let best_guess = position.best_guess()?;
        let mut suggestions = Vec::new();
        if position.has_questions() {
            let rng = &mut Xoshiro256PlusPlus::seed_from_u64(effort.seed);
            let ranked = quickest(&position, rooms, rng, &effort.interrupt)?;
            let forecast = Forecast::new(&position, DEALS_FOR_BITS, rng, &effort.interrupt)?;
            suggestions.extend(ranked.into_iter().take(SUGGESTIONS).map(|cards| Suggestion {
                cards,
                bits: forecast.bits(cards),
                reason: reason::reason(&position, &forecast, cards),
            }));
        }
        Ok(Advice { accuse: position.notepad.solution(), best_guess, suggestions })
    }
}
