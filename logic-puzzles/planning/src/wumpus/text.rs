//! A game as text, and a map of what the agent knows at each turn.

use std::fmt::{self, Display};

use casefile_io::{count_of, list};

use super::command::{Exploration, Tally, senses};
use super::{Action, Belief, Ending, Turn};
use crate::Size;
use crate::drawing::{Illustrated, Pictures, picture};

const KEY: &str = "A agent    o visited\n+ safe     ? unknown\nP pit      W wumpus";

impl Display for Exploration {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Exploration { cave, game } = self;
        writeln!(out, "The cave (squares are ROW,COLUMN from 1,1 at the bottom left):\n\n{cave}")?;
        for (number, turn) in (1..).zip(&game.turns) {
            let sensed = senses(turn.percept);
            let sensed = if sensed.is_empty() { "nothing".to_owned() } else { list(sensed, "and") };
            writeln!(out, "{number}. At {}, senses {sensed}. {}.", turn.at, decision(turn))?;
        }
        let fate = match game.ending {
            Ending::Gold => "climbs out with the gold",
            Ending::EmptyHanded => "climbs out empty-handed",
            Ending::Fell => "falls into a pit",
            Ending::Eaten => "is eaten",
        };
        writeln!(out, "The agent {fate}. Score: {}.", game.score)
    }
}

fn decision(turn: &Turn) -> String {
    let percent = |chance: f64| format!("{:.0}%", chance * 100.0);
    match &turn.action {
        Action::Explore { to, because } => {
            format!("Goes to {to}, proved safe: {}", because.join("; "))
        }
        Action::Gamble { to, risk } => {
            format!("Nothing is proved safe; goes to {to}, the least risk ({})", percent(*risk))
        }
        Action::Shoot { from, at, chance } => {
            format!("Shoots from {from} at {at} ({} that the wumpus is there)", percent(*chance))
        }
        Action::Leave if turn.percept.glitter => "Takes the gold and goes home".to_owned(),
        Action::Leave => "Every way on is too risky; goes home".to_owned(),
    }
}

impl Illustrated for Exploration {
    fn pictures(&self) -> Pictures<'_> {
        let key = picture("What it has proved", KEY);
        let maps = (1..).zip(&self.game.turns).map(|(number, turn)| {
            picture(format_args!("turn {number}"), map(self.cave.size(), turn))
        });
        Box::new(std::iter::once(key).chain(maps))
    }
}

fn map(size: Size, turn: &Turn) -> String {
    let mark = |belief: &Belief| match belief {
        Belief::Visited => "o",
        Belief::Safe => "+",
        Belief::Pit => "P",
        Belief::Wumpus => "W",
        Belief::Open => "?",
    };
    let mut rows: Vec<Vec<&str>> =
        turn.beliefs.chunks(size.columns()).map(|row| row.iter().map(mark).collect()).collect();
    rows[turn.at.row - 1][turn.at.column - 1] = "A";
    rows.iter().rev().map(|row| row.join(" ") + "\n").collect()
}

impl Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Tally { size, games, gold, empty_handed, died, died_on_proved_safe, mean_score } = self;
        let caves = count_of(*games as usize, "cave");
        writeln!(
            out,
            "{caves} of {size}: {gold} with the gold, {empty_handed} empty-handed, {died} fatal."
        )?;
        writeln!(out, "Deaths on a square proved safe: {died_on_proved_safe}.")?;
        writeln!(out, "Mean score: {mean_score:.1}.")
    }
}
