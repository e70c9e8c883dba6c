//! What the list of a game's states shows: its size, its soundness, and what each role can force.

use std::io::{self, Write};

use casefile_io::list;
use serde::Serialize;

use super::wording::show_play;
use crate::Diagnostic;
use crate::Error;
use crate::commands::lists::Named;
use crate::gdl::{Check, Game, Model, StateId};
use casefile_io::Advice;

/// How many states and plays a game has. The numbers are decimal strings, since they can be huge.
#[derive(Serialize)]
pub struct CountReply<'g> {
    states: String,
    terminal: String,
    plays: String,
    /// By role; empty if a state can repeat.
    #[serde(skip)]
    wins: Named<'g, String>,
}

impl<'g> CountReply<'g> {
    pub(super) fn new(game: &'g Game, model: &Model) -> CountReply<'g> {
        let counts = model.counts();
        let wins = game.roles().zip(&counts.wins).map(|((_, name), wins)| (name, wins.to_string()));
        CountReply {
            states: counts.states.to_string(),
            terminal: counts.terminal.to_string(),
            plays: counts.plays.map_or("unbounded".to_owned(), |plays| plays.to_string()),
            wins: wins.collect(),
        }
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "States: {}\nTerminal states: {}", self.states, self.terminal)?;
        let reason = if self.wins.0.is_empty() { ", since a state can repeat" } else { "" };
        writeln!(out, "Plays: {}{reason}", self.plays)?;
        self.wins.0.iter().try_for_each(|(name, wins)| writeln!(out, "Won by {name}: {wins}"))
    }
}

/// Which of the properties of a sound game hold.
#[derive(Serialize)]
pub struct CheckReply<'g>(Named<'static, Finding<'g>>);

#[derive(Serialize)]
struct Finding<'g> {
    holds: bool,
    finding: String,
    witness: Vec<Vec<&'g str>>,
    #[serde(skip)]
    is_shown_by_a_play: bool,
}

/// Whether some play goes wrong. That a role cannot win is the fault of no single play.
fn fails_in_a_play(check: &Check) -> bool {
    !check.holds && check.property != "winnable"
}

impl<'g> CheckReply<'g> {
    pub(super) fn new(model: &Model<'g>) -> CheckReply<'g> {
        let findings = model.checks().into_iter().map(|check| {
            let is_shown_by_a_play = fails_in_a_play(&check);
            let Check { property, holds, finding, witness } = check;
            (property, Finding { holds, finding, witness, is_shown_by_a_play })
        });
        CheckReply(findings.collect())
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let CheckReply(Named(findings)) = self;
        writeln!(out, "yes  The rules keep to GDL's restrictions.")?;
        for (_, found) in findings {
            writeln!(out, "{:4} {}", if found.holds { "yes" } else { "NO" }, found.finding)?;
            if found.is_shown_by_a_play {
                writeln!(out, "     After: {}", show_play(&found.witness))?;
            }
        }
        Ok(())
    }
}

/// What each role can force, and by which first moves.
#[derive(Serialize)]
pub struct SolveReply<'g> {
    roles: Named<'g, Forced<'g>>,
    #[serde(skip)]
    pub(super) warnings: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Forced<'g> {
    value: i32,
    best: Vec<&'g str>,
    /// The value of each first move.
    moves: Named<'g, i32>,
}

impl<'g> SolveReply<'g> {
    pub(super) fn new(game: &'g Game, model: &Model<'g>) -> Result<SolveReply<'g>, Error> {
        let mut roles = Vec::new();
        for (role, name) in game.roles() {
            let strategy = model.strategy(role)?;
            let value = strategy.value();
            let options = strategy.options(StateId::START);
            let best = options.iter().filter(|&&(_, forced)| forced == value);
            let best = best.map(|&(action, _)| action).collect();
            roles.push((name, Forced { value, best, moves: Named(options) }));
        }
        let mut warnings = Vec::new();
        if model.checks().iter().any(fails_in_a_play) {
            let doubt =
                "some plays have no end or no single goal value, and count as 0 or their lowest";
            warnings.push(
                Diagnostic::new(doubt).advise(Advice::command("logic gdl check", "shows them")),
            );
        }
        Ok(SolveReply { roles: Named(roles), warnings })
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for (name, Forced { value, best, moves }) in &self.roles.0 {
            let how = match moves.0.len() {
                0 | 1 => String::new(),
                count if count == best.len() => ", by any first move".to_owned(),
                _ => format!(", only by starting with {}", list(best, "or")),
            };
            writeln!(out, "{name} can force {value}{how}.")?;
        }
        Ok(())
    }
}
