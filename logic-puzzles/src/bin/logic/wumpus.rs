//! `logic wumpus`.

use std::io::Write;
use std::path::PathBuf;

use casefile_io::cli::Failure;
use casefile_io::{count_of, list};
use logic_puzzles::wumpus::{Action, Belief, Cave, Ending, Game, Percept, Turn, play};
use logic_puzzles::{Size, Square};
use serde_json::{Value, json};

use crate::context::{Context, read_file};
use crate::planning::Drawing;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  logic wumpus --seed 7\n  logic wumpus --games 1000")]
pub struct Arguments {
    /// A cave drawn with P, W, G and dots, or - for standard input [default: one made from --seed]
    #[arg(conflicts_with_all = ["size", "games"])]
    file: Option<PathBuf>,
    /// The size of seeded caves: N or ROWSxCOLUMNS
    #[arg(long, default_value = "4")]
    size: Size,
    /// Play this many caves, with seeds counting up from --seed, and report the score
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    drawing: Drawing,
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let cave = match (&self.file, self.games) {
            (Some(path), _) => read_file(path, str::parse)?,
            (None, Some(games)) => return self.play_many(games, context),
            (None, None) => self.seeded(0, context)?,
        };
        let _ = context.progress("exploring");
        let game = play(&cave, context.solver(), &context.interrupt)?;
        let (ending, sentence) = match game.ending {
            Ending::Gold => ("gold", "climbs out with the gold"),
            Ending::EmptyHanded => ("empty-handed", "climbs out empty-handed"),
            Ending::Fell => ("fell", "falls into a pit"),
            Ending::Eaten => ("eaten", "is eaten"),
        };
        if context.json {
            return context.write_json(&json!({
                "cave": cave.to_string().lines().collect::<Vec<_>>(),
                "turns": game.turns.iter().map(turn_json).collect::<Value>(),
                "ending": ending,
                "score": game.score,
            }));
        }
        writeln!(
            context,
            "The cave (squares are ROW,COLUMN from 1,1 at the bottom left):\n\n{cave}"
        )?;
        for (turn, number) in game.turns.iter().zip(1..) {
            let sensed = senses(turn.percept);
            let sensed = if sensed.is_empty() { "nothing".to_owned() } else { list(sensed, "and") };
            writeln!(context, "{number}. At {}, senses {sensed}. {}.", turn.at, decision(turn))?;
        }
        writeln!(context, "The agent {sentence}. Score: {}.", game.score)?;
        let key = "A agent    o visited\n+ safe     ? unknown\nP pit      W wumpus".to_owned();
        let maps = game
            .turns
            .iter()
            .zip(1..)
            .map(|(turn, number)| format!("turn {number}\n{}", map(cave.size(), turn)));
        self.drawing.show([format!("What it has proved\n{key}")].into_iter().chain(maps), context)
    }

    fn seeded(&self, number: u32, context: &Context) -> Result<Cave, Failure> {
        Cave::random(self.size, context.seed.unwrap_or(0).wrapping_add(number.into()))
            .map_err(Failure::input)
    }

    fn play_many(&self, games: u32, context: &mut Context) -> Result<(), Failure> {
        let show = context.progress("exploring");
        let (mut gold, mut empty, mut died, mut died_safe, mut total) = (0u32, 0u32, 0u32, 0u32, 0);
        for number in 0..games {
            show(format!("cave {} of {games}", number + 1));
            let Game { turns, ending, score, .. } =
                play(&self.seeded(number, context)?, context.solver(), &context.interrupt)?;
            total += score;
            match ending {
                Ending::Gold => gold += 1,
                Ending::EmptyHanded => empty += 1,
                Ending::Fell | Ending::Eaten => {
                    died += 1;
                    let last = turns.last().map(|turn| &turn.action);
                    died_safe += u32::from(!matches!(last, Some(Action::Gamble { .. })));
                }
            }
        }
        let mean = total as f64 / f64::from(games);
        if context.json {
            return context.write_json(&json!({
                "games": games, "gold": gold, "empty_handed": empty, "died": died,
                "died_on_proved_safe": died_safe, "mean_score": mean,
            }));
        }
        Ok(writeln!(
            context,
            "{} of {}: {gold} with the gold, {empty} empty-handed, {died} fatal.\n\
             Deaths on a square proved safe: {died_safe}.\nMean score: {mean:.1}.",
            count_of(games as usize, "cave"),
            self.size
        )?)
    }
}

fn senses(Percept { breeze, stench, glitter, scream, .. }: Percept) -> Vec<&'static str> {
    let all = [(breeze, "breeze"), (stench, "stench"), (glitter, "glitter"), (scream, "scream")];
    all.into_iter().filter_map(|(sensed, name)| sensed.then_some(name)).collect()
}

fn decision(turn: &Turn) -> String {
    match &turn.action {
        Action::Explore { to, because } => {
            format!("Goes to {to}, proved safe: {}", because.join("; "))
        }
        Action::Gamble { to, risk } => {
            format!("Nothing is proved safe; goes to {to}, the least risk ({:.0}%)", risk * 100.0)
        }
        Action::Shoot { from, at, chance } => {
            format!("Shoots from {from} at {at} ({:.0}% that the wumpus is there)", chance * 100.0)
        }
        _ if turn.percept.glitter => "Takes the gold and goes home".to_owned(),
        _ => "Every way on is too risky; goes home".to_owned(),
    }
}

fn turn_json(turn: &Turn) -> Value {
    let place = |square: &Square| json!([square.row, square.column]);
    let mut value = match &turn.action {
        Action::Explore { to, because } => {
            json!({"action": "explore", "to": place(to), "because": because})
        }
        Action::Gamble { to, risk } => json!({"action": "gamble", "to": place(to), "risk": risk}),
        Action::Shoot { from, at, chance } => {
            json!({"action": "shoot", "from": place(from), "to": place(at), "chance": chance})
        }
        _ => json!({"action": "leave"}),
    };
    (value["at"], value["senses"]) = (place(&turn.at), json!(senses(turn.percept)));
    value
}

fn map(size: Size, turn: &Turn) -> String {
    let mark = |belief: &Belief| match belief {
        Belief::Visited => "o",
        Belief::Safe => "+",
        Belief::Pit => "P",
        Belief::Wumpus => "W",
        _ => "?",
    };
    let mut rows: Vec<Vec<&str>> =
        turn.beliefs.chunks(size.columns()).map(|row| row.iter().map(mark).collect()).collect();
    rows[turn.at.row - 1][turn.at.column - 1] = "A";
    rows.iter().rev().map(|row| row.join(" ") + "\n").collect()
}
