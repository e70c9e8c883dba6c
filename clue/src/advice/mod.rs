//! Advice: what to suggest, when to accuse, and what to show.
//!
//! A suggestion is tried on sampled deals that are weighted by hunches (`forecast`). Each answer
//! leaves me some doubt and brings the rivals somewhat nearer (`rivals`), which gives a chance of
//! winning (`standing`). The `planner` seeks the suggestion with the best chance, and compares
//! waiting with accusing now.

mod forecast;
mod planner;
mod position;
mod reason;
mod reliance;
mod rivals;
mod search;
mod secrets;
mod sentences;
pub(crate) mod standing;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::hunches::Sample;
use crate::{CardSet, Effort, Game, Odds, ReasonError, Seat, Solution};
use forecast::Forecast;
pub(crate) use planner::Planner;
pub(crate) use position::Position;
pub use reliance::Pass;
pub(crate) use search::most_informative;
pub use secrets::Knowledge;
pub(crate) use standing::{WEIGHTS, Weights};

const SUGGESTIONS: usize = 5;
/// The deals behind [`Suggestion::bits`].
const DEALS_FOR_BITS: usize = 20_000;

/// What to do on a turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The case file, if it is certain.
    pub accuse: Option<CardSet>,
    /// Each pass by another player without which it would not be certain.
    pub rests_on: Vec<Pass>,
    /// The suggestion that best checks those passes.
    pub confirm: Option<CardSet>,
    /// The likeliest case file, with the odds of accusing now.
    pub best_guess: Solution,
    /// Up to five, best first. None when no answer could tell more about the case file.
    pub suggestions: Vec<Suggestion>,
    /// An accusation that is not certain, where it should win more often than waiting.
    pub gamble: Option<Gamble>,
    /// For each rival still in play, a rough chance that their best guess is right.
    pub(crate) nearness: Vec<(Seat, f64)>,
}

/// An accusation that may be wrong. Its chances rest on hunches and on simulated games.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Gamble {
    /// One card of each category.
    pub cards: CardSet,
    /// The chance that it is right.
    pub chance: f64,
    /// The chance of winning by ending this turn without it.
    pub waiting: f64,
}

/// A suggestion worth making.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// One card of each category.
    pub cards: CardSet,
    /// The expected information about the case file, estimated from sampled deals. The most
    /// informative suggestion is not always the one that wins most often.
    pub bits: f64,
    /// Why, in a short line.
    pub reason: String,
}

impl Advice {
    /// Advice for the notepad's owner, given the `odds` of `game`. A spectator gets it for the next
    /// player, and is taken not to see the cards shown.
    ///
    /// The room is one of `rooms`, or any if there is no room among them, but not
    /// [`Game::room_to_leave`]. Where the entries cannot show whether I was moved, giving that room
    /// alone says that I was. The same `effort.seed` gives the same advice.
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
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(effort.seed);
        let planner = Planner::new(&position, &WEIGHTS, rng, &effort.interrupt)?;
        let room_limit = game.rooms_to_advise(rooms);
        let can_suggest = room_limit != Some(CardSet::EMPTY);
        let allowed_rooms = room_limit.unwrap_or_default();
        if can_suggest && position.has_questions() {
            let ranked = planner.suggestions(allowed_rooms, &effort.interrupt)?;
            let sample = Sample::plain(odds, DEALS_FOR_BITS, rng, &effort.interrupt)?;
            let forecast = Forecast::new(&position, &sample, rng);
            suggestions.extend(ranked.into_iter().take(SUGGESTIONS).map(|cards| Suggestion {
                cards,
                bits: forecast.bits(cards),
                reason: reason::reason(&position, &forecast, cards),
            }));
        }
        let accuse = position.notepad.solution();
        let rests_on = match accuse {
            Some(cards) => reliance::rests_on(game, cards, &effort.interrupt)?,
            None => Vec::new(),
        };
        let confirm = if can_suggest {
            reliance::confirmation(&position, &rests_on, allowed_rooms)
        } else {
            None
        };
        Ok(Advice {
            accuse,
            confirm,
            rests_on,
            best_guess,
            suggestions,
            gamble: if game.is_over_for_me() { None } else { planner.gamble() },
            nearness: planner.nearness(),
        })
    }
}
