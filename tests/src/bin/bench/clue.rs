//! Clue: how long the marks, the odds and the explanations take over simulated games.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use casefile_clue::{
    CardSet, ClueReasoner, Deal, Deck, Effort, Event, Game, Odds, Place, Setup, Shown, State,
};
use casefile_tests::peak_megabytes;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// A game that is still unsolved ends here.
const MOST_TURNS: usize = 60;
/// Explaining every cell is slow, so it is done at every few turns.
const EXPLAIN_EVERY: usize = 5;
/// The edition, the players, and whether the notepad is a player's.
const TABLES: [(&str, usize, bool); 7] = [
    ("classic", 3, true),
    ("classic", 4, true),
    ("classic", 5, true),
    ("classic", 6, true),
    ("classic", 6, false),
    ("master", 10, true),
    ("master", 10, false),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Games at each classic table; Master Detective gets a quarter as many
    #[arg(long, default_value_t = 40)]
    games: u64,
    /// Time the explanation of every marked cell instead
    #[arg(long)]
    why: bool,
    /// Print each explanation too
    #[arg(long, requires = "why")]
    print: bool,
    /// Saved games to measure in place of simulated ones
    files: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        println!(
            "Times are in ms. A cell with three figures is median / 99th percentile / worst.\n"
        );
        if self.why {
            println!("| Table | Marked cells | Time | Steps | With a supposition | No chain |");
        } else {
            println!(
                "| Table | Positions | Marks | Marks and odds | Exact (largest error) | Peak MB so far |"
            );
        }
        println!("|---|--:|--:|--:|--:|--:|");
        for path in &self.files {
            let name = path.display().to_string();
            let game = std::fs::read_to_string(path).context(name.clone())?.parse::<Game>();
            self.row(&name, &[game.context(name.clone())?])?;
        }
        for (edition, players, seated) in TABLES.into_iter().filter(|_| self.files.is_empty()) {
            let names: Vec<String> = (1..=players).map(|number| format!("P{number}")).collect();
            let setup = Setup::dealt_evenly(Deck::edition(edition)?, &names)?;
            let mut positions = Vec::new();
            for seed in 0..if edition == "classic" { self.games } else { self.games.div_ceil(4) } {
                let me = setup.seats().nth(seed as usize % players).filter(|_| seated);
                let turns = play(setup.clone().seen_by(me)?, seed)?.into_iter().rev();
                positions.extend(turns.step_by(if self.why { EXPLAIN_EVERY } else { 1 }));
            }
            let view = if seated { "" } else { ", spectator" };
            self.row(&format!("{edition}, {players} players{view}"), &positions)?;
        }
        Ok(())
    }

    fn row(&self, name: &str, positions: &[Game]) -> Result<()> {
        let cells = if self.why { explanations(positions, self.print)? } else { odds(positions)? };
        println!("| {name} | {cells} |");
        Ok(())
    }
}

/// The record after each turn, until the notepad has the solution. Each player suggests at random
/// among the cards that they have not been shown, their own included.
fn play(setup: Setup, seed: u64) -> Result<Vec<Game>> {
    let (deal, rng) = (Deal::random(&setup, seed), &mut Xoshiro256PlusPlus::seed_from_u64(!seed));
    let mut reasoner = ClueReasoner::new(&setup);
    if let Some(me) = setup.me() {
        reasoner.hand(me, deal.hand(me))?;
    }
    let mut positions = vec![reasoner.game().clone()];
    let mut seen = vec![CardSet::EMPTY; setup.players().len()];
    for player in setup.seats().cycle().take(MOST_TURNS) {
        let cards: CardSet = (setup.deck().categories().iter())
            .filter_map(|category| (category.cards - seen[player.index()]).iter().choose(rng))
            .collect();
        let mut showed = Vec::new();
        for other in setup.answerers(player) {
            if (showed.is_empty() || setup.everyone_answers())
                && let Some(card) = (deal.hand(other) & cards).iter().choose(rng)
            {
                seen[player.index()] |= card;
                let is_seen = [Some(player), Some(other)].contains(&setup.me());
                showed.push(Shown { player: other, card: is_seen.then_some(card) });
            }
        }
        reasoner.record(Event::suggestion(&setup, player, cards, showed))?;
        positions.push(reasoner.game().clone());
        if reasoner.notepad()?.solution() == Some(deal.cards(Place::Case)) {
            break;
        }
    }
    Ok(positions)
}

fn odds(positions: &[Game]) -> Result<String> {
    let (mut marks, mut both, mut exact, mut error) = (Vec::new(), Vec::new(), 0, 0.0);
    for game in positions {
        let start = Instant::now();
        let notepad = ClueReasoner::for_game(game).notepad()?;
        marks.push(milliseconds(start));
        let odds = Odds::compute(game, Some(&notepad), &Effort::default())?;
        both.push(milliseconds(start));
        exact += usize::from(odds.is_exact());
        error = odds.largest_error().max(error);
    }
    Ok(format!(
        "{} | {} | {} | {:.1}% ({:.2} points) | {}",
        positions.len(),
        spread(marks, 1),
        spread(both, 1),
        100.0 * exact as f64 / positions.len().max(1) as f64,
        100.0 * error,
        peak_megabytes(std::process::id())
            .map_or("unknown".to_owned(), |peak| format!("{peak:.0}")),
    ))
}

fn explanations(positions: &[Game], print: bool) -> Result<String> {
    let (mut times, mut lengths, mut supposing, mut unexplained) = (Vec::new(), Vec::new(), 0, 0);
    for game in positions {
        let (setup, mut reasoner) = (game.setup(), ClueReasoner::for_game(game));
        let notepad = reasoner.notepad()?;
        let cards = setup.deck().all().iter();
        let cells = cards.flat_map(|card| setup.places().map(move |place| (card, place)));
        for (card, place) in cells.filter(|cell| notepad.state(cell.0, cell.1) != State::Open) {
            let start = Instant::now();
            let steps = reasoner.explain(card, place)?.steps;
            times.push(milliseconds(start));
            lengths.push(steps.len() as f64);
            supposing += usize::from(steps.iter().any(|step| step.starts_with("Suppose")));
            unexplained += usize::from(steps[0].contains("too many to list"));
            if print {
                println!("{}\n", steps.join("\n"));
            }
        }
    }
    Ok(format!(
        "{} | {} | {} | {supposing} | {unexplained}",
        times.len(),
        spread(times.clone(), 1),
        spread(lengths, 0)
    ))
}

fn milliseconds(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

fn spread(mut values: Vec<f64>, decimals: usize) -> String {
    values.sort_by(f64::total_cmp);
    let percentile = |percent: usize| {
        let rank = (values.len() * percent).div_ceil(100).saturating_sub(1);
        values.get(rank).map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
    };
    [50, 99, 100].map(percentile).join(" / ")
}
