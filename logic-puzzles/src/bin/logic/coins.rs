//! `logic coins`.

use std::io::Write;

use casefile_io::cli::Failure;
use casefile_io::count_of;
use logic_puzzles::coins::{Coin, Error, Fault, Puzzle, Scheme, Tilt, Weighing};
use serde_json::{Value, json};

use crate::context::Context;
use logic_puzzles::render::Format;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  logic coins --coins 12 --weighings 3 --play")]
pub struct Arguments {
    /// How many coins are suspect
    #[arg(long, default_value_t = 12, value_name = "N")]
    coins: usize,
    /// How many weighings are allowed
    #[arg(long, default_value_t = 3, value_name = "K")]
    weighings: usize,
    /// The odd coin is known to be heavy, or light
    #[arg(long, value_parser = ["heavy", "light"], ignore_case = true)]
    known: Option<String>,
    /// There is a spare coin that is known to be true (coin 0)
    #[arg(long)]
    spare: bool,
    /// Ask for the result of each weighing, and name the coin
    #[arg(long, conflicts_with_all = ["json", "dimacs"])]
    play: bool,
    /// Write the puzzle as DIMACS CNF instead of solving it
    #[arg(long, conflicts_with = "json")]
    dimacs: bool,
}

fn failure(error: Error) -> Failure {
    if error == Error::NoCoins { Failure::input(error) } else { Failure::stopped(error) }
}

fn fault_name(fault: Fault) -> &'static str {
    if fault == Fault::Heavy { "heavy" } else { "light" }
}

fn tilt_name(tilt: &Tilt) -> &'static str {
    match tilt {
        Tilt::Left => "left",
        Tilt::Level => "level",
        Tilt::Right => "right",
    }
}

fn pans(weighing: &Weighing) -> String {
    let pan = |coins: &[Coin]| {
        let names = coins
            .iter()
            .map(|&coin| if coin == Coin::SPARE { "spare".to_owned() } else { coin.0.to_string() });
        names.collect::<Vec<_>>().join(" ")
    };
    format!("{}  against  {}", pan(&weighing.left), pan(&weighing.right))
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let mut puzzle = Puzzle::new(self.coins, self.weighings);
        puzzle.known = self.known.map(|known| {
            if known.eq_ignore_ascii_case("heavy") { Fault::Heavy } else { Fault::Light }
        });
        puzzle.spare = self.spare;
        if self.dimacs {
            let legend = "Variable n + 1 says that a coin has the pattern n: in base 3, a digit a weighing, 1 left and 2 right.";
            return Ok(casefile_dimacs::write_cnf(
                context,
                &puzzle.to_cnf().map_err(failure)?,
                legend,
            )?);
        }
        let _ = context.progress("seeking a scheme");
        let task =
            format!("{} in {}", count_of(self.coins, "coin"), count_of(self.weighings, "weighing"));
        match puzzle.solve(&|| context.solver()).map_err(failure)? {
            scheme if context.json => context.write_json(&to_json(scheme.as_ref())),
            None if puzzle.has_too_many_cases() => {
                Ok(writeln!(context, "{task}: impossible. There are more cases than outcomes.")?)
            }
            None => Ok(writeln!(
                context,
                "{task}: impossible. The solver proved that no fixed scheme tells every case apart."
            )?),
            Some(scheme) if self.play => play(&scheme, context),
            Some(scheme) => {
                writeln!(
                    context,
                    "{task}: possible, with {}.\n",
                    count_of(scheme.weighings().len(), "weighing")
                )?;
                for (weighing, number) in scheme.weighings().iter().zip(1..) {
                    writeln!(context, "{number}. {}", pans(weighing))?;
                }
                let row = |(coin, fault, tilts): (Coin, Fault, Vec<Tilt>)| {
                    tilts
                        .iter()
                        .map(|tilt| tilt_name(tilt).to_owned())
                        .chain([format!("{} is {}", coin.0, fault_name(fault))])
                        .collect()
                };
                let rows: Vec<Vec<String>> = scheme.outcomes().map(row).collect();
                let headings: Vec<String> = (1..=scheme.weighings().len())
                    .map(|number| number.to_string())
                    .chain(["odd coin".to_owned()])
                    .collect();
                writeln!(
                    context,
                    "\nWhich pan goes down, in each of the {} (all differ):",
                    count_of(rows.len(), "case")
                )?;
                Ok(Format::Text.table(context, &headings, &rows)?)
            }
        }
    }
}

fn to_json(scheme: Option<&Scheme>) -> Value {
    let numbers = |coins: &[Coin]| coins.iter().map(|coin| coin.0).collect::<Value>();
    let weighings = scheme.into_iter().flat_map(Scheme::weighings).map(
        |weighing| json!({"left": numbers(&weighing.left), "right": numbers(&weighing.right)}),
    );
    let outcomes = scheme.into_iter().flat_map(Scheme::outcomes).map(|(coin, fault, tilts)| {
        json!({"coin": coin.0, "fault": fault_name(fault), "down": Value::from_iter(tilts.iter().map(tilt_name))})
    });
    json!({"possible": scheme.is_some(), "weighings": Value::from_iter(weighings), "outcomes": Value::from_iter(outcomes)})
}

fn play(scheme: &Scheme, context: &mut Context) -> Result<(), Failure> {
    let mut results = Vec::new();
    while let Some(weighing) = scheme.weighings().get(results.len()) {
        writeln!(
            context,
            "Weigh {}. Which pan goes down: left, right or neither?",
            pans(weighing)
        )?;
        match context
            .read_line()?
            .ok_or_else(|| Failure::input("the input ended before the last result"))?
            .trim()
            .to_lowercase()
            .as_str()
        {
            "l" | "left" => results.push(Tilt::Left),
            "r" | "right" => results.push(Tilt::Right),
            "n" | "neither" | "=" | "level" | "b" | "balanced" | "balance" | "equal" | "even" => {
                results.push(Tilt::Level)
            }
            _ => writeln!(context, "Answer l, r or n.")?,
        }
    }
    match scheme.verdict(&results) {
        Some((coin, fault)) => writeln!(context, "Coin {} is {}.", coin.0, fault_name(fault))?,
        None => writeln!(context, "No single odd coin gives those results; check the weighings.")?,
    }
    Ok(())
}
