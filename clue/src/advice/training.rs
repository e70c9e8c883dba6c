//! Finds the weights in `standing` by fitted policy iteration, starting from nothing but "less
//! doubt is better". Each round plays games with the weights so far, and then fits the chance of
//! winning to where the advice stood whenever it waited.
//!
//! ```sh
//! cargo test --release -p casefile-clue --lib training -- --ignored --nocapture
//! ```

use rand::RngExt;
use sat_core::Interrupt;

use super::standing::{TERMS, WEIGHTS, Weights};
use super::{Planner, Position};
use crate::strategy::{Bot, Chance, Move, Rivals, Table, expert_move};
use crate::{Card, CardSet, Deck, Effort, Game, Odds, ReasonError, Seat, Setup, Strategy};

const FIRST_WEIGHTS: Weights = [0.5, -0.2, 0.0, 0.0];
const ROUNDS: u64 = 2;
/// For each table in each round.
const GAMES: u64 = 600;
const TABLES: [(usize, Rivals); 6] = [
    (3, Rivals::All(Strategy::Likeliest)),
    (4, Rivals::All(Strategy::Likeliest)),
    (6, Rivals::All(Strategy::Likeliest)),
    (3, Rivals::Mixed),
    (4, Rivals::Mixed),
    (6, Rivals::Mixed),
];
/// The chance of waiting where a gamble is advised, without which its worth would never be seen.
const EXPLORATION: f64 = 0.5;
/// Far from the seeds that `clue simulate` uses.
const FIRST_SEED: u64 = 1 << 40;
const FITTING_SWEEPS: usize = 2_000;

type Terms = [f64; TERMS];

struct Learner {
    weights: Weights,
    waits: Vec<Terms>,
}

impl Bot for Learner {
    fn choose(
        &mut self,
        view: &Game,
        _: Seat,
        rng: &mut Chance,
        interrupt: &Interrupt,
    ) -> Result<Move, ReasonError> {
        let odds = Odds::compute(view, None, &Effort::default())?;
        expert_move(&Position::new(view, &odds, interrupt)?, &self.weights, rng, interrupt)
    }

    fn accuses(
        &mut self,
        view: &Game,
        _: Seat,
        rng: &mut Chance,
        interrupt: &Interrupt,
    ) -> Result<Option<CardSet>, ReasonError> {
        let odds = Odds::compute(view, None, &Effort::default())?;
        let position = Position::new(view, &odds, interrupt)?;
        if let Some(cards) = position.notepad.solution() {
            return Ok(Some(cards));
        }
        let planner = Planner::new(&position, &self.weights, rng, interrupt)?;
        let gamble = planner.gamble().filter(|_| !rng.random_bool(EXPLORATION));
        if gamble.is_none() {
            self.waits.push(planner.standing().terms());
        }
        Ok(gamble.map(|gamble| gamble.cards))
    }

    fn shows(&self, view: &Game, suggester: Seat, held: CardSet, rng: &mut Chance) -> Option<Card> {
        Strategy::Expert.shows(view, suggester, held, rng)
    }
}

/// The terms at each wait, and whether that game was won.
fn play(weights: Weights, (players, rivals): (usize, Rivals), round: u64) -> Vec<(Terms, bool)> {
    let names: Vec<String> = (0..players).map(|index| format!("P{index}")).collect();
    let setup = Setup::dealt_evenly(Deck::classic(), &names).unwrap();
    let (mut waits, mut wins) = (Vec::new(), 0);
    for (seat, game) in setup.seats().cycle().zip(0..GAMES) {
        let seed = FIRST_SEED + round * GAMES + game;
        let mut learner = Learner { weights, waits: Vec::new() };
        let table = Table::new(&setup, seed).unwrap();
        let won = table.is_won_by(&mut learner, seat, rivals, &Interrupt::new()).unwrap();
        waits.extend(learner.waits.into_iter().map(|terms| (terms, won)));
        wins += u64::from(won);
    }
    println!("  {players} players, {rivals}: {wins} of {GAMES} won");
    waits
}

/// Logistic regression by Newton's method, a weight at a time, on the terms that are `used`.
/// Returns the weights and the mean log loss.
fn fit(waits: &[(Terms, bool)], used: impl Fn(usize) -> bool) -> (Weights, f64) {
    let chance = |score: f64| 1.0 / (1.0 + (-score).exp());
    let (mut weights, mut scores) = ([0.0; TERMS], vec![0.0; waits.len()]);
    for term in (0..TERMS).filter(|&term| used(term)).cycle().take(FITTING_SWEEPS * TERMS) {
        let (mut slope, mut curvature) = (0.0, 0.0);
        for ((terms, won), &score) in waits.iter().zip(&scores) {
            slope += terms[term] * (f64::from(*won) - chance(score));
            curvature += terms[term].powi(2) * chance(score) * (1.0 - chance(score));
        }
        let step = slope / curvature;
        weights[term] += step;
        scores.iter_mut().zip(waits).for_each(|(score, (terms, _))| *score += step * terms[term]);
    }
    let losses = waits.iter().zip(scores).map(|((_, won), score)| match won {
        true => -chance(score).ln(),
        false => -chance(-score).ln(),
    });
    (weights, losses.sum::<f64>() / waits.len() as f64)
}

#[test]
#[ignore = "plays thousands of games"]
fn training_finds_the_committed_weights() {
    let (mut weights, mut waits) = (FIRST_WEIGHTS, Vec::new());
    for round in 0..ROUNDS {
        std::thread::scope(|scope| {
            let threads = TABLES.map(|table| scope.spawn(move || play(weights, table, round)));
            waits.extend(threads.into_iter().flat_map(|thread| thread.join().unwrap()));
        });
        let loss;
        (weights, loss) = fit(&waits, |_| true);
        println!("round {round}: {weights:.2?}, log loss {loss:.4} over {} waits", waits.len());
    }
    for term in 1..TERMS {
        println!("without term {term}: log loss {:.4}", fit(&waits, |other| other != term).1);
    }
    assert_eq!(format!("{weights:.2?}"), format!("{WEIGHTS:.2?}"));
}
