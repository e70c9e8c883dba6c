//! Hunches against the plain odds, by their log loss on the true case file.
//!
//! ```sh
//! CASEFILE_RECORDED="a.json b.json" cargo test --release -p casefile-clue --lib trial -- --ignored --nocapture
//! ```

use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IteratorRandom;
use sat_core::Interrupt;

use super::table::as_bots;
use super::{Bot, Move, Seated, Table};
use crate::hunches::Hunches;
use crate::{CardSet, Deck, Effort, Game, Odds, Place, ReasonError, Setup, Strategy};

/// Plays a strategy, but in each category names another card with these chances.
#[derive(Clone, Copy)]
struct Person {
    strategy: Strategy,
    own_card: f64,
    any_card: f64,
}

const fn person(strategy: Strategy, own_card: f64, any_card: f64) -> Person {
    Person { strategy, own_card, any_card }
}

const HONEST: [(&str, Person); 5] = [
    ("pencil", person(Strategy::Pencil, 0.0, 0.0)),
    ("deduction", person(Strategy::Deduction, 0.0, 0.0)),
    ("likeliest", person(Strategy::Likeliest, 0.0, 0.0)),
    ("expert", person(Strategy::Expert, 0.0, 0.0)),
    ("careless", person(Strategy::Deduction, 0.05, 0.25)),
];
const MISLEADING: [(&str, Person); 3] = [
    ("random", person(Strategy::Deduction, 0.0, 1.0)),
    ("bluffs 40%", person(Strategy::Deduction, 0.4, 0.0)),
    ("bluffs 70%", person(Strategy::Deduction, 0.7, 0.0)),
];

/// The one honest player against whom hunches do a little worse than the plain odds.
const CALCULATING: (&str, Person) = ("information", person(Strategy::Information, 0.0, 0.0));

impl Bot for Person {
    fn choose(&mut self, me: &mut Seated) -> Result<Move, ReasonError> {
        let planned = Bot::choose(&mut self.strategy, me)?;
        let Move::Suggest(mut cards) = planned else { return Ok(planned) };
        let hand = me.view.entries()[0].event.cards();
        for category in me.view.setup().deck().categories().iter().map(|category| category.cards) {
            let instead = match me.rng.random::<f64>() {
                roll if roll < self.own_card => category & hand,
                roll if roll < self.own_card + self.any_card => category,
                _ => CardSet::EMPTY,
            };
            if let Some(card) = instead.iter().choose(me.rng) {
                cards = (cards - category) | card;
            }
        }
        Ok(Move::Suggest(cards))
    }

    fn accuses(&mut self, me: &mut Seated) -> Result<Option<CardSet>, ReasonError> {
        self.strategy.accuses(me)
    }
}

/// Log losses in bits, added up over the categories and the positions.
#[derive(Default)]
struct Losses {
    plain: f64,
    hunch: f64,
    positions: f64,
    slowest: Duration,
}

impl Losses {
    fn add(&mut self, game: &Game, case_file: CardSet) {
        let effort = Effort::default();
        let odds = Odds::compute(game, None, &effort).unwrap();
        let marks = game.marks(&effort.interrupt).unwrap();
        let start = Instant::now();
        let hunches = Hunches::compute(game, &marks, &odds, &effort).unwrap();
        self.slowest = self.slowest.max(start.elapsed());
        for card in case_file.iter() {
            self.plain -= odds.probability(card, Place::Case).log2();
            self.hunch -= hunches.of(card, Place::Case).log2();
        }
        self.positions += 1.0;
    }

    fn report(&self, name: &str) -> f64 {
        let plain = self.plain / self.positions;
        let hunch = self.hunch / self.positions;
        let change = 100.0 * (hunch / plain - 1.0);
        println!(
            "{name:14} {plain:.2} -> {hunch:.2} bits ({change:+.1}%), {:.0?} at most",
            self.slowest
        );
        hunch / plain
    }
}

/// As the first player sees it before each of their turns, at tables of 3, 4 and 6 in turn.
fn losses_against(person: Person, games: u64) -> Losses {
    let mut losses = Losses::default();
    let interrupt = Interrupt::new();
    for (seed, players) in (0..games).zip([3, 4, 6].into_iter().cycle()) {
        let names: Vec<String> = (0..players).map(|index| format!("P{index}")).collect();
        let setup = Setup::dealt_evenly(Deck::classic(), &names).unwrap();
        let mut table = Table::new(&setup, seed).unwrap();
        let mut people = vec![person; players];
        let mut me = Strategy::Deduction;
        let mut bots = as_bots(&mut people);
        bots[0] = &mut me;
        while let Some(player) = table.views[0].next_player() {
            if player.index() == 0 && table.views[0].entries().len() > 1 {
                losses.add(&table.views[0], table.deal.cards(Place::Case));
            }
            if table.play_turn(&mut bots, player, &interrupt).unwrap() == Some(true) {
                break;
            }
        }
    }
    losses
}

#[test]
fn hunches_beat_the_plain_odds_against_players_who_do_not_bluff() {
    assert!(losses_against(HONEST[1].1, 30).report(HONEST[1].0) < 0.95);
}

#[test]
#[ignore = "plays thousands of games"]
fn trial_against_simulated_players() {
    const GAMES: u64 = 300;
    let ratio = |(name, person): (&str, Person)| losses_against(person, GAMES).report(name);
    let honest = HONEST.map(ratio);
    let misleading = MISLEADING.map(ratio);
    assert!(ratio(CALCULATING) < 1.1);
    assert!(honest.iter().all(|&ratio| ratio < 1.0));
    assert!(misleading.iter().all(|&ratio| ratio < 1.05));
}

/// A category counts if the whole record settles its card.
#[test]
#[ignore = "needs recorded games"]
fn trial_on_recorded_games() {
    let paths = std::env::var("CASEFILE_RECORDED").expect("CASEFILE_RECORDED lists saved games");
    let mut all = Losses::default();
    for path in paths.split_whitespace() {
        let game: Game = std::fs::read_to_string(path).unwrap().parse().unwrap();
        let known = game.marks(&Interrupt::new()).unwrap().certain(Place::Case);
        let mut losses = Losses::default();
        (2..game.entries().len()).for_each(|count| losses.add(&game.truncated(count), known));
        losses.report(&format!("{path}, {} cards known:", known.len()));
        all.plain += losses.plain;
        all.hunch += losses.hunch;
    }
    assert!(all.hunch < all.plain);
}
