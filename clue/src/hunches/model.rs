//! How people play, as the likelihood of their choices in a given deal.
//!
//! A player picks each card of a suggestion with a weight that depends on what the card is to them.
//! How strongly is their *style*, which is not known: every style counts, by how well it explains
//! their choices. So a player who is seen to bluff is soon read as a bluffer.
//!
//! The numbers are round judgements, not fitted ones. docs/clue-advice.md measures them.

use rand::Rng;
use rand::seq::IteratorRandom;

use crate::event::{Accusation, Turn};
use crate::{CardSet, Deal, Game, Place, Seat, Setup};

/// The weights of cards, where one that the player has neither placed nor named weighs 1.
#[derive(Clone, Copy)]
struct Leaning {
    /// In their own hand.
    own: f64,
    /// Shown to them, or face up.
    seen: f64,
    /// Named by them before, and still not placed.
    repeated: f64,
}

struct Style {
    /// The share of players who play so.
    share: f64,
    leaning: Leaning,
    /// The board limits the choice of room, so it says less.
    room_leaning: Leaning,
}

const INDIFFERENT: Leaning = Leaning { own: 1.0, seen: 1.0, repeated: 1.0 };
const DIRECT: Leaning = Leaning { own: 0.03, seen: 0.02, repeated: 1.5 };
const PERSISTENT: Leaning = Leaning { repeated: 8.0, ..DIRECT };
/// In five recorded games 12% of the cards named were the namer's own, against 21% by chance.
const USUAL: Leaning = Leaning { own: 0.5, seen: 0.15, repeated: 2.0 };
const USUAL_IN_ROOMS: Leaning = Leaning { own: 0.7, seen: 0.5, repeated: 2.0 };
const BLUFFING: Leaning = Leaning { own: 3.0, seen: 0.3, repeated: 1.5 };

const STYLES: [Style; 5] = [
    Style { share: 0.35, leaning: USUAL, room_leaning: USUAL_IN_ROOMS },
    Style { share: 0.2, leaning: DIRECT, room_leaning: DIRECT },
    Style { share: 0.2, leaning: PERSISTENT, room_leaning: PERSISTENT },
    Style { share: 0.15, leaning: BLUFFING, room_leaning: BLUFFING },
    Style { share: 0.1, leaning: INDIFFERENT, room_leaning: INDIFFERENT },
];

/// The chance that a whole table plays in one style.
const TABLE_PLAYS_ALIKE: f64 = 0.5;
/// The chance that one who has found the case file lets the next player move without accusing.
const WAITS_TO_ACCUSE: f64 = 0.2;
/// The chance that they even spend their next turn on something else.
const NEVER_ACCUSES: f64 = 0.01;
/// The chance of accusing with a card of one's own, against any other.
const ACCUSES_OWN_CARD: f64 = 0.05;
/// Only so many of the latest suggestions are read, which bounds the time.
const MOST_TURNS: usize = 80;

/// A likelihood for each of the [`STYLES`].
type ByStyle = [f64; STYLES.len()];

/// A suggestion that nobody answered, whose maker did not go on to accuse.
pub(super) struct Silence {
    pub player: Seat,
    pub cards: CardSet,
    /// Its likelihood if the cards are the case file.
    likelihood: f64,
}

/// The choices in a game that say something about the hands.
pub(super) struct Tells<'a> {
    setup: &'a Setup,
    /// The suggestions of each opponent.
    pub turns: Vec<Vec<Turn>>,
    pub silences: Vec<Silence>,
    pub wrong_accusations: Vec<Accusation>,
    /// Who picked a card to show me, and among which. A repeated question counts once.
    pub picks: Vec<(Seat, CardSet)>,
}

impl<'a> Tells<'a> {
    pub fn new(game: &'a Game) -> Tells<'a> {
        let setup = game.setup();
        let is_opponent = |seat: Seat| Some(seat) != setup.me();
        let mut turns: Vec<Turn> = game.turns().map(|(_, turn)| turn.clone()).collect();
        turns.drain(..turns.len().saturating_sub(MOST_TURNS));
        let mut picks = Vec::new();
        for turn in &turns {
            let seen = turn.showed.iter().filter(|it| it.card.is_some() && is_opponent(it.player));
            picks.extend(seen.map(|shown| (shown.player, turn.cards)));
        }
        picks.sort_unstable();
        picks.dedup();
        let by = |seat: Seat| turns.iter().filter(|turn| turn.player == seat).cloned().collect();
        let wrong = game.accusations().filter(|it| !it.correct && is_opponent(it.player));
        Tells {
            setup,
            turns: setup.opponents().map(by).collect(),
            silences: silences(game),
            wrong_accusations: wrong.take(MOST_TURNS).collect(),
            picks,
        }
    }

    /// How well `deal` explains the choices, up to a factor that is the same for all deals. `rng`
    /// picks the cards that were shown out of my sight.
    pub fn likelihood(&self, deal: &Deal, rng: &mut impl Rng) -> f64 {
        let mut likelihood = self.of_suggestions(deal, rng);
        for silence in self.silences.iter().filter(|it| it.cards == deal.cards(Place::Case)) {
            likelihood *= silence.likelihood;
        }
        for accusation in &self.wrong_accusations {
            if accusation.cards.intersects(deal.hand(accusation.player)) {
                likelihood *= ACCUSES_OWN_CARD;
            }
        }
        for &(seat, cards) in &self.picks {
            likelihood /= (deal.hand(seat) & cards).len().max(1) as f64;
        }
        likelihood
    }

    fn of_suggestions(&self, deal: &Deal, rng: &mut impl Rng) -> f64 {
        let mixed = |by_style: ByStyle| {
            STYLES.iter().zip(by_style).map(|(it, p)| it.share * p).sum::<f64>()
        };
        let (mut each_their_own, mut all_alike) = (1.0, [1.0; STYLES.len()]);
        for turns in &self.turns {
            let by_style = self.of_player(turns, deal, rng);
            each_their_own *= mixed(by_style);
            all_alike.iter_mut().zip(by_style).for_each(|(all, one)| *all *= one);
        }
        TABLE_PLAYS_ALIKE * mixed(all_alike) + (1.0 - TABLE_PLAYS_ALIKE) * each_their_own
    }

    /// Each choice counts by its chance over that of a random choice.
    fn of_player(&self, turns: &[Turn], deal: &Deal, rng: &mut impl Rng) -> ByStyle {
        let (deck, mut by_style) = (self.setup.deck(), [1.0; STYLES.len()]);
        let rooms = deck.rooms().map(|rooms| rooms.cards);
        let (mut seen, mut named, mut found) =
            (self.setup.face_up(), CardSet::EMPTY, CardSet::EMPTY);
        for turn in turns {
            let hand = deal.hand(turn.player);
            let repeated = named - hand - seen;
            for category in deck.categories().iter().map(|category| category.cards) {
                // Once they have found a category's card, they may name anything there.
                let Some(card) = (turn.cards & category).first() else { continue };
                if found.intersects(category) {
                    continue;
                }
                let count = |cards: CardSet| (cards & category).len() as f64;
                let (all, in_hand, in_sight, again) =
                    (count(category), count(hand), count(seen), count(repeated));
                for (likelihood, style) in by_style.iter_mut().zip(&STYLES) {
                    let leaning =
                        if Some(category) == rooms { style.room_leaning } else { style.leaning };
                    let weight = match card {
                        _ if hand.contains(card) => leaning.own,
                        _ if seen.contains(card) => leaning.seen,
                        _ if repeated.contains(card) => leaning.repeated,
                        _ => 1.0,
                    };
                    let total = (all - in_hand - in_sight - again)
                        + in_hand * leaning.own
                        + in_sight * leaning.seen
                        + again * leaning.repeated;
                    *likelihood *= weight / total * all;
                }
            }
            named |= turn.cards;
            for shown in &turn.showed {
                let matching = deal.hand(shown.player) & turn.cards;
                let card = shown.card.or(matching.only()).or_else(|| matching.iter().choose(rng));
                seen |= CardSet::from_iter(card) - hand;
            }
            if turn.nobody_showed(self.setup) {
                found |= turn.cards - hand - self.setup.face_up();
            }
        }
        by_style
    }
}

fn silences(game: &Game) -> Vec<Silence> {
    let setup = game.setup();
    let moves = game.events().map(|(_, event)| event).filter(|event| event.uses_a_turn());
    let mut moves: Vec<_> = moves.rev().take(MOST_TURNS).collect();
    moves.reverse();
    let mut silences = Vec::new();
    for (index, event) in moves.iter().enumerate() {
        let Some(turn) = event.turn().filter(|turn| turn.nobody_showed(setup)) else { continue };
        let later = &moves[index + 1..];
        let likelihood = match later.iter().find(|event| event.player() == Some(turn.player)) {
            _ if Some(turn.player) == setup.me() || later.is_empty() => continue,
            Some(next) if next.accusation().is_some() => continue,
            Some(_) => NEVER_ACCUSES,
            None => WAITS_TO_ACCUSE,
        };
        silences.push(Silence { player: turn.player, cards: turn.cards, likelihood });
    }
    silences
}
