//! Judging moves by the chance of winning after them.

use rand::Rng;
use sat_core::{Interrupt, Unknown};

use super::forecast::Forecast;
use super::rivals::{Exposure, Rivals};
use super::search::ranked;
use super::standing::{Standing, Weights};
use super::{Gamble, Position};
use crate::hunches::{Hunches, Sample};
use crate::{CardSet, Place, Seat};

const DEALS: usize = 3_000;
/// How many suggestions are tried.
const TRIALS: usize = 100;

pub(crate) struct Planner<'a> {
    position: &'a Position<'a>,
    weights: &'a Weights,
    hunches: Hunches,
    rivals: Rivals<'a>,
    forecast: Forecast,
}

impl<'a> Planner<'a> {
    pub fn new(
        position: &'a Position,
        weights: &'a Weights,
        rng: &mut impl Rng,
        interrupt: &Interrupt,
    ) -> Result<Planner<'a>, Unknown> {
        let sample = Sample::weighted(position.game, position.odds, DEALS, rng, interrupt)?;
        let forecast = Forecast::new(position, &sample, rng);
        let hunches = Hunches::of_sample(position.setup, &position.notepad, position.odds, sample);
        let rivals = Rivals::new(position, &hunches);
        Ok(Planner { position, weights, hunches, rivals, forecast })
    }

    fn standing_after(&self, exposure: Exposure, in_case: &[f64]) -> Standing {
        let nearness = self.rivals.nearness(exposure, in_case).into_iter().map(|(_, near)| near);
        Standing::new(self.position.setup.deck(), in_case, nearness)
    }

    fn in_case(&self) -> Vec<f64> {
        let cards = self.position.setup.deck().all().iter();
        cards.map(|card| self.hunches.of(card, Place::Case)).collect()
    }

    pub fn standing(&self) -> Standing {
        self.standing_after(Exposure::default(), &self.in_case())
    }

    /// For each rival still in play, a rough chance that their best guess is right.
    pub fn nearness(&self) -> Vec<(Seat, f64)> {
        self.rivals.nearness(Exposure::default(), &self.in_case())
    }

    /// My chance of winning if I suggest `cards`, and then accuse or wait as is best.
    pub fn wins_after(&self, cards: CardSet) -> f64 {
        self.expected(cards, Standing::wins)
    }

    /// The mean of `measure` over the answers to `cards`.
    fn expected(&self, cards: CardSet, measure: fn(&Standing, &Weights) -> f64) -> f64 {
        let answerers = &self.position.answerers;
        let mut mean = 0.0;
        for outcome in self.forecast.outcomes(cards) {
            let passes = outcome.passes.min(answerers.len());
            let exposure = Exposure {
                cards,
                passed: &answerers[..passes],
                is_answered: passes < answerers.len(),
            };
            let standing = self.standing_after(exposure, &outcome.in_case);
            mean += outcome.chance * measure(&standing, self.weights);
        }
        mean
    }

    /// Suggestions in one of `rooms`, the best first.
    pub fn suggestions(
        &self,
        rooms: CardSet,
        interrupt: &Interrupt,
    ) -> Result<Vec<CardSet>, Unknown> {
        let position = self.position;
        let choices = position.choices(rooms);
        let cost = |cards: CardSet| {
            if position.setup.everyone_answers() && position.setup.me().is_some() {
                // One card's answer seldom hides another's, so there is little to gain by holding back.
                let tested = (cards & position.questions).iter();
                -tested.map(|card| self.hunches.of(card, Place::Case)).sum::<f64>()
            } else {
                -self.expected(cards, Standing::worth)
            }
        };
        let mut found = ranked(&choices, position.likeliest(&choices), TRIALS, interrupt, cost)?;
        // Naming only cards whose answer is foregone would teach nothing, turn after turn.
        let unknown = position.showable - position.placed();
        found.retain(|cards| cards.intersects(unknown));
        Ok(found)
    }

    /// The accusation that is not certain, but wins more often than waiting for another turn.
    pub fn gamble(&self) -> Option<Gamble> {
        let position = self.position;
        if position.notepad.solution().is_some() || position.setup.me().is_none() {
            return None;
        }
        let guess = self.hunches.sample.solutions().into_iter().next()?;
        let waiting = match (position.has_questions(), self.rivals.count()) {
            (false, _) => 0.0,
            (true, 0) => 1.0,
            (true, _) => self.standing().wins_by_waiting(self.weights),
        };
        let gamble = Gamble { cards: guess.cards, chance: guess.probability, waiting };
        (gamble.chance > waiting).then_some(gamble)
    }
}
