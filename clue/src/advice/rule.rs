//! The tuned rule: a weighted sum of what a suggestion promises. docs/clue-advice.md says how the
//! weights were found.

use std::ops::{AddAssign, Index, IndexMut};

/// Something measured of a suggestion. What depends on the answer is its expected value.
#[derive(Clone, Copy)]
pub(super) enum Feature {
    /// The doubt that is left, added over the categories.
    Doubt,
    /// Its square root, which rewards coming close to the end.
    DoubtRoot,
    /// The root of the summed squares, which rewards work on the most doubtful category.
    DoubtNorm,
    /// The entropy of the answer.
    Surprise,
    /// The named cards' chances of being in the case file, after the answer.
    Suspicion,
    /// The open cells that passes cross off.
    Crossed,
    /// The chance that nobody answers.
    Unanswered,
    /// The named cards that might be shown, though they are ruled out of the case file.
    Cleared,
    /// The chance of being shown one of those.
    ClearedShown,
    /// The unseen answers in which the named candidates figure.
    Riddles,
    /// Those in which the shown card figures.
    RiddlesShown,
    /// How many of the cards the first player asked holds.
    FirstHolds,
    /// The open categories where the named card is one that nobody can show.
    Silent,
    /// The logarithm of each named candidate's chance, against its category's favourite.
    Likelihood,
    /// The favourite's chance in the open categories where no candidate is named.
    FavouriteSkipped,
    /// [`Feature::DoubtNorm`] in sampled deals, where the cards depend on each other.
    SampledNorm,
    /// The chance, in sampled deals, that the answer leaves one case file.
    SampledCertainty,
}

const FEATURES: usize = Feature::SampledCertainty as usize + 1;

/// For each feature: its weight with three players, with six, and its change with the doubt.
const WEIGHTS: [(Feature, [f64; 3]); FEATURES] = [
    (Feature::Doubt, [-26.1, -28.9, -0.2]),
    (Feature::DoubtRoot, [9.9, -9.0, 25.0]),
    (Feature::DoubtNorm, [-20.9, -37.5, 28.2]),
    (Feature::Surprise, [-48.2, -34.6, 3.4]),
    (Feature::Suspicion, [-41.7, -12.8, -12.4]),
    (Feature::Crossed, [10.0, 4.9, 2.5]),
    (Feature::Unanswered, [-48.0, -33.1, -15.0]),
    (Feature::Cleared, [-23.7, -25.7, 6.8]),
    (Feature::ClearedShown, [-13.5, -7.2, -1.2]),
    (Feature::Riddles, [12.6, 7.8, 0.9]),
    (Feature::RiddlesShown, [30.5, 8.6, -4.4]),
    (Feature::FirstHolds, [23.4, 18.9, -13.9]),
    (Feature::Silent, [-36.0, -11.6, 1.9]),
    (Feature::Likelihood, [25.4, 18.6, 3.5]),
    (Feature::FavouriteSkipped, [-26.2, -11.9, -1.7]),
    (Feature::SampledNorm, [-26.1, -79.5, -22.5]),
    (Feature::SampledCertainty, [52.4, 66.6, 18.9]),
];

/// A number for each [`Feature`].
#[derive(Clone, Default)]
pub(super) struct Features([f64; FEATURES]);

impl Features {
    /// The weights for this many `answerers` and this much `doubt` in all. Beyond the tables and
    /// decks that they were tuned on, they stay as at the edge.
    pub fn weights(answerers: usize, doubt: f64) -> Features {
        let crowd = (0.5 - 1.0 / answerers.clamp(2, 5) as f64) / 0.3;
        let stage = (doubt.min(5.5) - 3.0) / 1.5;
        let mut weights = Features::default();
        for (feature, [few, many, change]) in WEIGHTS {
            weights[feature] = few + crowd * (many - few) + stage * change;
        }
        weights
    }

    /// Higher is better.
    pub fn score(&self, weights: &Features) -> f64 {
        self.0.iter().zip(&weights.0).map(|(value, weight)| value * weight).sum()
    }
}

impl Index<Feature> for Features {
    type Output = f64;

    fn index(&self, feature: Feature) -> &f64 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Features {
    fn index_mut(&mut self, feature: Feature) -> &mut f64 {
        &mut self.0[feature as usize]
    }
}

impl AddAssign<&Features> for Features {
    fn add_assign(&mut self, other: &Features) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, value)| *sum += value);
    }
}
