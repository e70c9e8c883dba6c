//! `clue simulate`.

use std::io::Write;

use casefile_clue::{Deck, ReasonError, Setup, Strategy};
use casefile_io::cli::{self, Common, Failure, Progress};
use casefile_io::count_of;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::Interrupt;
use serde_json::{Value, json};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

#[derive(clap::Args)]
#[command(after_help = after_help())]
pub struct Arguments {
    /// How many sit at the table
    #[arg(long, default_value_t = 4, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=10))]
    players: u8,
    /// How many games each strategy plays for each measure
    #[arg(long, default_value_t = 100, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The strategies to measure, with commas between them [default: all]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    strategy: Vec<Strategy>,
    /// What all the other players play in the head-to-head games
    #[arg(long, default_value_t, value_name = "NAME")]
    against: Strategy,
    /// Take just one of the two measures
    #[arg(long, value_name = "MEASURE", ignore_case = true)]
    only: Option<Measure>,
    /// The deck and its rules
    #[arg(long, default_value = "classic", value_name = "NAME", value_parser = Deck::edition)]
    edition: Deck,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Measure {
    /// Own suggestions until the case file is certain, among players who suggest at random
    Suggestions,
    /// The share of head-to-head games won
    Wins,
}

fn after_help() -> String {
    let line = |strategy: &Strategy| format!("  {strategy:12} {}\n", strategy.summary());
    format!(
        "Strategies:\n{}\nExample:\n  clue simulate --players 6 --games 500 --strategy likeliest,expert",
        Strategy::ALL.iter().map(line).collect::<String>()
    )
}

/// The results of one measure so far.
#[derive(Clone, Copy, Default)]
struct Tally {
    games: f64,
    sum: f64,
    squares: f64,
}

/// A mean and its 95% confidence interval.
struct Estimate {
    mean: f64,
    interval: Option<(f64, f64)>,
}

impl Tally {
    fn add(&mut self, result: f64) {
        self.games += 1.0;
        self.sum += result;
        self.squares += result * result;
    }

    /// By Student's t, in its expansion around the normal, which is close from five games on.
    fn average(self) -> Option<Estimate> {
        let (mean, freedom) = (self.sum / self.games, self.games - 1.0);
        let t = Z + 2.372 / freedom + 2.823 / freedom.powi(2) + 2.556 / freedom.powi(3);
        let margin = t * ((self.squares - self.sum * mean).max(0.0) / freedom / self.games).sqrt();
        let interval = (self.games >= 5.0).then_some(((mean - margin).max(0.0), mean + margin));
        (self.games > 0.0).then_some(Estimate { mean, interval })
    }

    /// By Wilson's score interval, which holds near 0 and 1 too.
    fn share(self) -> Option<Estimate> {
        let (mean, padded) = (self.sum / self.games, self.games + Z * Z);
        let centre = (self.sum + Z * Z / 2.0) / padded;
        let margin = Z * (self.sum * (1.0 - mean) + Z * Z / 4.0).sqrt() / padded;
        let interval = Some(((centre - margin).max(0.0), (centre + margin).min(1.0)));
        (self.games > 0.0).then_some(Estimate { mean, interval })
    }
}

impl Estimate {
    fn json(self) -> Value {
        json!({"mean": self.mean, "interval": self.interval})
    }

    fn text(self, number: impl Fn(f64) -> String) -> String {
        let interval =
            self.interval.map(|(low, high)| format!(" ({} to {})", number(low), number(high)));
        format!("{:>6}{}", number(self.mean), interval.unwrap_or_default())
    }
}

#[derive(Clone)]
struct Row {
    strategy: Strategy,
    suggestions: Tally,
    wins: Tally,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut dyn Write) -> Result<u8, Failure> {
        let (interrupt, seed) = (common.interrupt(), common.seed.unwrap_or(0));
        let names: Vec<String> = (1..=self.players).map(|number| format!("P{number}")).collect();
        let setup = Setup::dealt_evenly(self.edition.clone(), &names).map_err(Failure::input)?;
        let mut rows: Vec<Row> = Strategy::ALL
            .iter()
            .filter(|strategy| self.strategy.is_empty() || self.strategy.contains(strategy))
            .map(|&strategy| Row {
                strategy,
                suggestions: Tally::default(),
                wins: Tally::default(),
            })
            .collect();
        let progress = Progress::new("simulating");
        let (show, mut seeds) = (progress.setter(), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut finished = 0;
        let outcome = (0..self.games as usize).try_for_each(|game| {
            show(format!("game {} of {}", game + 1, self.games));
            // A stop discards the whole round, so that every row covers the same deals.
            rows = self.play_round(rows.clone(), &setup, game, seeds.random(), &interrupt)?;
            finished += 1;
            Ok(())
        });
        drop(progress);
        match common.json {
            true => cli::write_json(out, &self.json(&rows, finished, seed))?,
            false => self.write_table(out, &rows, finished, seed)?,
        }
        outcome.map(|()| 0).map_err(|error| match error {
            ReasonError::Stopped(why) => {
                Failure::stopped(format!("{why}, after {finished} of {} games", self.games))
            }
            other => Failure::input(other),
        })
    }

    fn takes(&self, measure: Measure) -> bool {
        self.only.is_none_or(|only| only == measure)
    }

    /// Every strategy plays the same deal from the same seat, which moves round from game to game.
    fn play_round(
        &self,
        mut rows: Vec<Row>,
        setup: &Setup,
        game: usize,
        seed: u64,
        interrupt: &Interrupt,
    ) -> Result<Vec<Row>, ReasonError> {
        let seats: Vec<_> = setup.seats().collect();
        let seat = seats[game % seats.len()];
        for Row { strategy, suggestions, wins } in &mut rows {
            if self.takes(Measure::Suggestions) {
                suggestions.add(strategy.suggestions_needed(setup, seat, seed, interrupt)? as f64);
            }
            if self.takes(Measure::Wins) {
                wins.add(strategy.wins_against(self.against, setup, seat, seed, interrupt)?.into());
            }
        }
        Ok(rows)
    }

    fn json(&self, rows: &[Row], finished: usize, seed: u64) -> Value {
        let row = |row: &Row| {
            json!({
                "strategy": row.strategy.name(),
                "suggestions": row.suggestions.average().map(Estimate::json),
                "wins": row.wins.share().map(Estimate::json),
            })
        };
        json!({
            "edition": self.edition.edition_name(),
            "players": self.players,
            "games": finished,
            "seed": seed,
            "against": self.against.name(),
            "strategies": rows.iter().map(row).collect::<Value>(),
        })
    }

    fn write_table(
        &self,
        out: &mut dyn Write,
        rows: &[Row],
        finished: usize,
        seed: u64,
    ) -> std::io::Result<()> {
        if finished == 0 {
            return Ok(());
        }
        writeln!(
            out,
            "{} each, {} players, {} edition, seed {seed}; 95% intervals in brackets\n",
            count_of(finished, "game"),
            self.players,
            self.edition.edition_name().unwrap_or_default(),
        )?;
        let mut line = |name: &str, cells: [Option<String>; 2]| {
            let cells: String = cells.iter().flatten().map(|cell| format!("{cell:28}")).collect();
            writeln!(out, "{name:13}{}", cells.trim_end())
        };
        let rivals = format!("wins against {} x {}", self.players - 1, self.against);
        let headings = [
            self.takes(Measure::Suggestions).then(|| "suggestions to certainty".to_owned()),
            self.takes(Measure::Wins).then_some(rivals),
        ];
        line("strategy", headings)?;
        for row in rows {
            let cells = [
                row.suggestions.average().map(|mean| mean.text(|count| format!("{count:.2}"))),
                row.wins.share().map(|mean| mean.text(|share| format!("{:.1}%", 100.0 * share))),
            ];
            line(row.strategy.name(), cells)?;
        }
        Ok(())
    }
}
