//! Finding the best suggestions without trying them all.

use rand::Rng;
use rustc_hash::FxHashSet;
use sat_core::{Interrupt, Unknown};

use super::outlook::Outlook;
use super::rule::{Feature, Features};
use super::{Forecast, Position};
use crate::CardSet;

const DEALS: usize = 2_000;
const TRIALS: usize = 120;
const SHORTLIST: usize = 10;

/// Suggestions in the order of how soon they should lead to certainty.
pub(crate) fn quickest(
    position: &Position,
    rooms: CardSet,
    rng: &mut impl Rng,
    interrupt: &Interrupt,
) -> Result<Vec<CardSet>, Unknown> {
    let (setup, choices) = (position.setup, position.choices(rooms));
    let search = |cost: &dyn Fn(CardSet) -> f64| {
        let mut found = ranked(&choices, position.likeliest(&choices), TRIALS, interrupt, cost)?;
        // Naming only cards whose answer is foregone would teach nothing, turn after turn.
        let unknown = position.showable - position.placed();
        found.retain(|cards| cards.intersects(unknown));
        Ok::<_, Unknown>(found)
    };
    if setup.everyone_answers() && setup.me().is_some() {
        // One card's answer seldom hides another's, so there is little to gain by holding back.
        let promise = |card| match position.questions.contains(card) {
            true => position.chance(card),
            false => 0.0,
        };
        return search(&|cards| -cards.iter().map(promise).sum::<f64>());
    }
    let forecast = Forecast::new(position, DEALS, rng, interrupt)?;
    let sampled = |cards| forecast.doubt_and_certainty(setup.deck(), cards);
    if setup.me().is_none() {
        // The rule counts on seeing the card.
        return search(&|cards| sampled(cards).0);
    }
    let outlook = Outlook::new(position);
    let weights = Features::weights(position.answerers.len(), outlook.doubt);
    let shortlist = search(&|cards| -outlook.features(cards).score(&weights))?;
    let rescore = |cards| {
        let mut features = outlook.features(cards);
        (features[Feature::SampledNorm], features[Feature::SampledCertainty]) = sampled(cards);
        (features.score(&weights), cards)
    };
    let mut scored: Vec<_> = shortlist.into_iter().take(SHORTLIST).map(rescore).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(scored.into_iter().map(|(_, cards)| cards).collect())
}

/// Suggestions in the order of what they tell about the case file.
pub(crate) fn most_informative(
    position: &Position,
    rng: &mut impl Rng,
    interrupt: &Interrupt,
) -> Result<Vec<CardSet>, Unknown> {
    /// Enough for every suggestion of the classic deck.
    const TRIALS: usize = 324;
    let forecast = Forecast::new(position, 1_500, rng, interrupt)?;
    let choices = position.choices(CardSet::EMPTY);
    ranked(&choices, position.likeliest(&choices), TRIALS, interrupt, |cards| {
        -forecast.sampled_bits(cards)
    })
}

/// Best-first search from `start`, changing one card at a time, until about `trials` suggestions
/// are tried. The cheapest come first, and of equals the one tried earlier.
fn ranked(
    choices: &[CardSet],
    start: CardSet,
    trials: usize,
    interrupt: &Interrupt,
    cost: impl Fn(CardSet) -> f64,
) -> Result<Vec<CardSet>, Unknown> {
    /// A large deck uses up the trials at once, so it gets this many steps regardless.
    const LEAST_STEPS: usize = 3;
    let (mut tried, mut expanded) = (vec![(cost(start), start)], FxHashSet::default());
    let mut seen = FxHashSet::from_iter([start]);
    while (tried.len() < trials || expanded.len() < LEAST_STEPS)
        && let Some(&(_, best)) = tried.iter().find(|(_, cards)| !expanded.contains(cards))
    {
        expanded.insert(best);
        for &category in choices {
            interrupt.check()?;
            let neighbours = category.iter().map(|card| (best - category) | card);
            tried.extend(
                neighbours.filter(|&cards| seen.insert(cards)).map(|cards| (cost(cards), cards)),
            );
        }
        tried.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    Ok(tried.into_iter().map(|(_, cards)| cards).collect())
}
