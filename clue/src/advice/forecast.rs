//! How a suggestion would be answered in each of many sampled deals.

use std::hash::Hash;

use rand::{Rng, RngExt};
use rustc_hash::FxHashMap;
use sat_core::{Interrupt, Unknown};

use super::Position;
use super::beliefs::picks;
use super::outlook::surprise;
use crate::{CardSet, Deck, Place, Seat};

/// How soon a card would be shown in one deal: its holder's place in the order of asking, a random
/// number that picks among the holder's matching cards, and its category. The least is shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Precedence(u16);

impl Precedence {
    const NEVER: Precedence = Precedence(u16::MAX);
    /// There are 32 places in the order and 16 categories.
    const ANSWERS: usize = 32 * 16;

    fn new(asked: usize, whim: u8, category: usize) -> Precedence {
        Precedence((asked as u16) << 11 | u16::from(whim >> 1) << 4 | category as u16)
    }

    fn asked(self) -> usize {
        usize::from(self.0 >> 11)
    }

    fn category(self) -> usize {
        usize::from(self.0 & 15)
    }
}

/// The sampled deals, grouped by what the suggester would observe.
pub(super) struct Answers {
    /// For each deal, its group.
    groups: Vec<u16>,
    count: usize,
}

/// Deals that fit, in which a player with several matching cards shows one at random.
pub(super) struct Forecast {
    /// By card, then deal.
    precedence: Vec<Vec<Precedence>>,
    /// The index of the card in the case file, by category, then deal.
    case_cards: Vec<Vec<u8>>,
    case_files: Answers,
    /// How well each deal explains the cards that players chose to show. They add up to 1.
    weights: Vec<f64>,
    everyone_answers: bool,
    sees_cards: bool,
}

impl Forecast {
    /// `deals` is at most 65,536.
    pub fn new(
        position: &Position,
        deals: usize,
        rng: &mut impl Rng,
        interrupt: &Interrupt,
    ) -> Result<Forecast, Unknown> {
        let (setup, deck) = (position.setup, position.setup.deck());
        let categories = deck.categories();
        let category_of: Vec<usize> = (0..categories.len())
            .flat_map(|index| std::iter::repeat_n(index, categories[index].cards.len()))
            .collect();
        let mut precedence = vec![vec![Precedence::NEVER; deals]; category_of.len()];
        let mut case_cards = vec![vec![0; deals]; categories.len()];
        let mut case_files = Vec::with_capacity(deals);
        let (picks, mut weights) = (picks(position), Vec::with_capacity(deals));
        for index in 0..deals {
            if index % 256 == 0 {
                interrupt.check()?;
            }
            let deal = position.odds.sample(rng);
            for (asked, &seat) in position.answerers.iter().enumerate() {
                for card in (deal.hand(seat) & position.showable).iter() {
                    precedence[card.index()][index] =
                        Precedence::new(asked, rng.random(), category_of[card.index()]);
                }
            }
            for card in (deal.cards(Place::Case) & setup.hidden()).iter() {
                case_cards[category_of[card.index()]][index] = card.0;
            }
            case_files.push(deal.cards(Place::Case));
            let options =
                |&(seat, cards): &(Seat, CardSet)| (deal.hand(seat) & cards).len().max(1) as f64;
            weights.push(picks.iter().map(options).product::<f64>().recip().max(f64::MIN_POSITIVE));
        }
        let total: f64 = weights.iter().sum();
        Ok(Forecast {
            precedence,
            case_cards,
            case_files: grouped(case_files),
            weights: weights.iter().map(|weight| weight / total).collect(),
            everyone_answers: setup.everyone_answers(),
            sees_cards: setup.me().is_some(),
        })
    }

    pub fn deals(&self) -> usize {
        self.case_files.groups.len()
    }

    fn answers(&self, cards: CardSet) -> Answers {
        let named: Vec<&[Precedence]> =
            cards.iter().map(|card| &self.precedence[card.index()][..]).collect();
        if self.everyone_answers {
            return grouped((0..self.deals()).map(|deal| self.all_answers(&named, deal)));
        }
        let mut first = vec![Precedence::NEVER; self.deals()];
        for card in named {
            first.iter_mut().zip(card).for_each(|(first, &other)| *first = other.min(*first));
        }
        let (mut numbers, mut count) = ([u16::MAX; Precedence::ANSWERS], 0);
        let group = |shown: Precedence| {
            let seen = if self.sees_cards { shown.category() } else { 0 };
            let number = &mut numbers[shown.asked() * 16 + seen];
            if *number == u16::MAX {
                (*number, count) = (count, count + 1);
            }
            *number
        };
        Answers { groups: first.into_iter().map(group).collect(), count: count.into() }
    }

    /// Four bits for each answerer: 0 for a pass, or else what they were seen to show.
    fn all_answers(&self, named: &[&[Precedence]], deal: usize) -> u128 {
        let held = || named.iter().map(|card| card[deal]).filter(|&card| card != Precedence::NEVER);
        held()
            .filter(|&card| !held().any(|other| other < card && other.asked() == card.asked()))
            .map(|card| {
                let seen = if self.sees_cards { card.category() } else { 0 };
                (seen as u128 + 1) << (4 * card.asked())
            })
            .sum()
    }

    /// For each answer to `cards`, the chance that it comes and each card is in the case file.
    fn tallies(&self, cards: CardSet) -> Vec<f64> {
        let (answers, width) = (self.answers(cards), self.precedence.len());
        let mut tallies = vec![0.0; answers.count * width];
        for category in &self.case_cards {
            for ((&group, &card), weight) in answers.groups.iter().zip(category).zip(&self.weights)
            {
                tallies[usize::from(group) * width + usize::from(card)] += weight;
            }
        }
        tallies
    }

    /// The expected norm of the categories' doubts after `cards`, and the chance that none is left.
    pub fn doubt_and_certainty(&self, deck: &Deck, cards: CardSet) -> (f64, f64) {
        let (mut norm, mut certainty) = (0.0, 0.0);
        for mut tally in self.tallies(cards).chunks(self.precedence.len()) {
            let (mut chance, mut squares) = (0.0, 0.0);
            for category in deck.categories() {
                let shares;
                (shares, tally) = tally.split_at(category.cards.len());
                chance = shares.iter().sum();
                squares += shares.iter().map(|share| surprise(share / chance)).sum::<f64>().powi(2);
            }
            norm += chance * f64::sqrt(squares);
            certainty += if squares == 0.0 { chance } else { 0.0 };
        }
        (norm, certainty)
    }

    /// The chance that nobody answers.
    pub fn unanswered(&self, cards: CardSet) -> f64 {
        let is_unanswered = |&deal: &usize| {
            cards.iter().all(|card| self.precedence[card.index()][deal] == Precedence::NEVER)
        };
        (0..self.deals()).filter(is_unanswered).count() as f64 / self.deals() as f64
    }

    /// The information about the case file within the sample, which overstates the true one.
    pub fn sampled_bits(&self, cards: CardSet) -> f64 {
        Information::between(&self.answers(cards), &self.case_files).bits
    }

    /// The expected information about the case file. Where case files and answers are too many for
    /// the sample, it is added up over the categories, which are then nearly independent.
    pub fn bits(&self, cards: CardSet) -> f64 {
        let answers = self.answers(cards);
        let whole = Information::between(&answers, &self.case_files);
        if whole.pairs * 8 <= self.deals() {
            return whole.corrected();
        }
        let about = |category| Information::between(&answers, &grouped(category)).corrected();
        self.case_cards.iter().map(about).sum()
    }
}

fn grouped<K: Hash + Eq>(keys: impl IntoIterator<Item = K>) -> Answers {
    let mut numbers = FxHashMap::default();
    let number = |key| {
        let next = numbers.len() as u16;
        *numbers.entry(key).or_insert(next)
    };
    Answers { groups: keys.into_iter().map(number).collect(), count: numbers.len() }
}

/// The mutual information of two groupings of the same deals.
struct Information {
    bits: f64,
    /// What chance alone adds to it (Miller and Madow's term).
    bias: f64,
    /// How many pairs of groups share a deal.
    pairs: usize,
}

impl Information {
    fn between(one: &Answers, other: &Answers) -> Information {
        let both = grouped(
            one.groups.iter().zip(&other.groups).map(|(&a, &b)| u32::from(a) << 16 | u32::from(b)),
        );
        let deals = both.groups.len() as f64;
        let entropy = |grouping: &Answers| {
            let mut sizes = vec![0.0; grouping.count];
            grouping.groups.iter().for_each(|&group| sizes[usize::from(group)] += 1.0);
            sizes.iter().map(|size: &f64| size / deals * (deals / size).log2()).sum::<f64>()
        };
        let freedom = (both.count + 1) as f64 - (one.count + other.count) as f64;
        Information {
            bits: entropy(one) + entropy(other) - entropy(&both),
            bias: freedom / (2.0 * deals * std::f64::consts::LN_2),
            pairs: both.count,
        }
    }

    fn corrected(&self) -> f64 {
        (self.bits - self.bias).max(0.0)
    }
}
