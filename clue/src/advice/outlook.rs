//! What a suggestion promises, worked out as if its cards lay independently of each other.
//!
//! A category's *doubt* is the entropy of its card in the case file, in nats.

use smallvec::SmallVec;

use super::Position;
use super::beliefs::Beliefs;
use super::rule::{Feature, Features};
use crate::{Card, CardSet, Event, Place};

/// One outcome's term in an entropy.
pub(super) fn surprise(chance: f64) -> f64 {
    if chance > 0.0 { -chance * chance.ln() } else { 0.0 }
}

/// A named card, when the asking stops at some player or has gone all the way round.
#[derive(Clone, Copy)]
struct Stop {
    /// The chance that this player holds it.
    held: f64,
    /// The chance that it is not shown, by this player or before.
    unshown: f64,
    /// If it is not shown, its chance of being in the case file.
    suspicion: f64,
    /// And then its category's doubt.
    doubt: f64,
    /// How many of its open cells the earlier passes cross off.
    crossed: f64,
}

/// What naming one card does.
struct Prospect {
    /// For each answerer, and then for nobody.
    stops: Vec<Stop>,
    doubt_if_shown: f64,
    /// It might be shown, but is not in the case file.
    is_cleared: bool,
    /// How much it figures in answers whose card is still unknown.
    riddles: f64,
    /// What does not depend on the other cards named.
    own: Features,
}

pub(super) struct Outlook {
    /// By card.
    prospects: Vec<Prospect>,
    answerers: usize,
    /// Of all the categories together.
    pub doubt: f64,
}

impl Outlook {
    pub fn new(position: &Position) -> Outlook {
        let (beliefs, riddles) = (Beliefs::new(position), riddles(position));
        let mut outlook =
            Outlook { prospects: Vec::new(), answerers: position.answerers.len(), doubt: 0.0 };
        for category in position.setup.deck().categories() {
            let chances = || category.cards.iter().map(|card| beliefs.of(card, Place::Case));
            let total = chances().sum::<f64>().max(f64::MIN_POSITIVE);
            let field = Field {
                doubt: chances().map(|chance| surprise(chance / total)).sum(),
                favourite: chances().fold(f64::MIN_POSITIVE, f64::max) / total,
                total,
                is_open: category.cards.intersects(position.questions),
            };
            outlook.doubt += field.doubt;
            outlook.prospects.extend(category.cards.iter().map(|card| {
                Prospect::new(position, &beliefs, &field, card, riddles[card.index()])
            }));
        }
        outlook
    }

    /// Every feature but the sampled ones.
    pub fn features(&self, cards: CardSet) -> Features {
        let named: SmallVec<[&Prospect; 4]> =
            cards.iter().map(|card| &self.prospects[card.index()]).collect();
        let mut features = Features::default();
        named.iter().for_each(|card| features += &card.own);
        for asked in 0..self.answerers {
            (0..named.len())
                .for_each(|shown| add_answer(&mut features, &named, asked, Some(shown)));
        }
        add_answer(&mut features, &named, self.answerers, None);
        features
    }
}

/// Adds the answer in which the player at `asked` shows the named card at `shown`, by its chance.
fn add_answer(features: &mut Features, named: &[&Prospect], asked: usize, shown: Option<usize>) {
    let (mut chance, mut doubt, mut squares, mut suspicion, mut crossed) =
        (1.0, 0.0, 0.0, 0.0, 0.0);
    for (index, card) in named.iter().enumerate() {
        let stop = card.stops[asked];
        let (share, left, raised) = match shown == Some(index) {
            true => (stop.held, card.doubt_if_shown, 0.0),
            false => (stop.unshown, stop.doubt, stop.suspicion),
        };
        chance *= share;
        doubt += left;
        squares += left * left;
        suspicion += raised;
        crossed += stop.crossed;
    }
    if chance <= 0.0 {
        return;
    }
    features[Feature::Doubt] += chance * doubt;
    features[Feature::DoubtRoot] += chance * f64::sqrt(doubt);
    features[Feature::DoubtNorm] += chance * f64::sqrt(squares);
    features[Feature::Surprise] += surprise(chance);
    features[Feature::Suspicion] += chance * suspicion;
    features[Feature::Crossed] += chance * crossed;
    match shown.map(|index| named[index]) {
        Some(card) => {
            features[Feature::ClearedShown] += chance * f64::from(card.is_cleared);
            features[Feature::RiddlesShown] += chance * card.riddles;
        }
        None => features[Feature::Unanswered] += chance,
    }
}

/// A category's candidates for the case file.
struct Field {
    doubt: f64,
    /// The likeliest one's chance.
    favourite: f64,
    /// The sum of their beliefs, which is only near 1.
    total: f64,
    is_open: bool,
}

impl Prospect {
    fn new(
        position: &Position,
        beliefs: &Beliefs,
        field: &Field,
        card: Card,
        riddles: f64,
    ) -> Prospect {
        /// Keeps logarithms and quotients finite.
        const TINY: f64 = 1e-6;
        let (is_question, is_showable) =
            (position.questions.contains(card), position.showable.contains(card));
        let in_case = if is_question { beliefs.of(card, Place::Case) } else { 0.0 };
        let chance = (in_case / field.total).min(1.0 - TINY);
        let either_way = |chance: f64| surprise(chance) + surprise(1.0 - chance);
        let doubt_if_shown = ((field.doubt - either_way(chance)) / (1.0 - chance)).max(0.0);
        let holders = position.answerers.iter().map(|&seat| beliefs.of(card, Place::Hand(seat)));
        let (mut later, mut crossed, mut stops) = (1.0, 0.0, Vec::new());
        for held in holders.chain([0.0]) {
            later = f64::max(later - held, 0.0);
            // A player who holds it and the shown card too picks the shown one half the time.
            let unshown = later + held / 2.0;
            let suspicion = (in_case / unshown.max(TINY)).min(1.0);
            let doubt = either_way(suspicion) + (1.0 - suspicion) * doubt_if_shown;
            stops.push(Stop { held, unshown, suspicion, doubt, crossed });
            crossed += f64::from(held > 0.0);
        }
        let (is_cleared, mut own) = (is_showable && !is_question, Features::default());
        own[Feature::FirstHolds] = stops[0].held;
        own[Feature::Cleared] = is_cleared.into();
        own[Feature::Silent] = (field.is_open && !is_showable).into();
        if is_question {
            own[Feature::Likelihood] = (chance / field.favourite).max(TINY).ln();
            own[Feature::Riddles] = riddles;
        } else if field.is_open {
            own[Feature::FavouriteSkipped] = field.favourite;
        }
        Prospect { stops, doubt_if_shown, is_cleared, riddles, own }
    }
}

/// For each card, the unseen answers that it may explain; one that fewer cards explain counts more.
fn riddles(position: &Position) -> Vec<f64> {
    let mut unexplained = Vec::new();
    for (_, event) in position.game.events() {
        let Event::Suggest { cards, showed, .. } = event else { continue };
        let hands = showed.iter().map(|shown| Place::Hand(shown.player));
        let open = hands.filter(|&hand| !cards.intersects(position.notepad.certain(hand)));
        unexplained.extend(open.map(|hand| (hand, *cards & position.notepad.possible(hand))));
    }
    unexplained.sort_unstable();
    unexplained.dedup();
    let mut riddles = vec![0.0; position.setup.deck().all().len()];
    for (_, cards) in unexplained {
        cards
            .iter()
            .for_each(|card| riddles[card.index()] += 1.0 / (cards.len().max(2) - 1) as f64);
    }
    riddles
}
