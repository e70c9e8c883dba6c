//! `logic gdl`.

use std::io::Write;
use std::path::PathBuf;

use casefile_io::cli::{Failure, Source, note};
use casefile_io::{count_of, list};
use logic_programs::gdl::{Game, Model, StateId};
use logic_programs::{Error, Limits};
use serde_json::{Value, json};

use super::{Grounding, failure, play, show_play, state_machine, warn};
use crate::context::Context;

/// With more states than this, `win` turns to SAT.
const STATES_BEFORE_SAT: usize = 200_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  logic example nim > nim.gdl\n  logic gdl solve nim.gdl")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Stop listing states at this many
    #[arg(long, global = true, value_name = "N", default_value_t = Limits::default().states)]
    max_states: usize,
    #[command(flatten)]
    grounding: Grounding,
}

#[derive(clap::Args)]
struct File {
    /// The game, in KIF or infix notation, or - for standard input
    file: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// List the states, and turn to SAT if they are too many
    Auto,
    /// List the states
    States,
    /// Unroll the rules for a SAT solver
    Sat,
}

#[derive(clap::Args)]
struct Winning {
    /// List every win, shortest first
    #[arg(long)]
    all: bool,
    /// With --all, stop after this many
    #[arg(long, default_value_t = 10_000, value_name = "N", requires = "all")]
    limit: usize,
    /// How to search
    #[arg(long, value_enum, default_value = "auto")]
    method: Method,
    /// By SAT, give up after plays of this many moves
    #[arg(long, default_value_t = 200, value_name = "N")]
    max_steps: usize,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Count the states and plays
    #[command(after_help = "Example:\n  logic example tic-tac-toe | logic gdl count -")]
    Count(File),
    /// Check the rules, and that the game is playable, ends and can be won
    #[command(after_help = "Example:\n  logic example nim | logic gdl check -")]
    Check(File),
    /// Print the roles, states, legal moves, transitions and goals
    #[command(after_help = "Example:\n  logic gdl model nim.gdl --dot | dot -Tsvg > nim.svg")]
    Model {
        #[command(flatten)]
        game: File,
        /// Write a Graphviz graph
        #[arg(long)]
        dot: bool,
    },
    /// Find a shortest win, or all wins, of a one-player game
    #[command(after_help = "Example:\n  logic example switches | logic gdl win -")]
    Win {
        #[command(flatten)]
        game: File,
        #[command(flatten)]
        winning: Winning,
    },
    /// Find what each role can force, and by which first moves
    #[command(after_help = "Example:\n  logic example nim | logic gdl solve -")]
    Solve(File),
    /// Play against perfect opponents
    #[command(after_help = "Example:\n  logic gdl play nim.gdl --role second")]
    Play {
        #[command(flatten)]
        game: File,
        /// Your role [default: the first]
        #[arg(long)]
        role: Option<String>,
    },
    /// Show what each role knows after some moves, or answer questions about it
    #[command(
        after_help = "Example:\n  logic gdl know peek.gdl --after wait,heads --after peek,wait \\\n    --ask 'does Bob know whether Alice knows p?'"
    )]
    Know {
        #[command(flatten)]
        game: File,
        /// A joint move: one for each role in order, or for each that has a choice. Repeat it
        #[arg(long, value_name = "MOVES")]
        after: Vec<String>,
        /// A question. Repeat it for more
        #[arg(long, value_name = "QUESTION")]
        ask: Vec<String>,
    },
}

impl Arguments {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        use Command::{Check, Count, Know, Model, Play, Solve, Win};
        let (Count(game)
        | Check(game)
        | Solve(game)
        | Model { game, .. }
        | Win { game, .. }
        | Play { game, .. }
        | Know { game, .. }) = &self.command;
        let sources = [Source::read(&game.file)?];
        let mut limits = self.grounding.limits(context);
        limits.states = match &self.command {
            Win { winning: Winning { method: Method::Auto, .. }, .. } => {
                self.max_states.min(STATES_BEFORE_SAT)
            }
            _ => self.max_states,
        };
        let _ = context.progress("working through the game");
        let game =
            Game::parse(&sources[0].text, &limits).map_err(|error| failure(error, &sources))?;
        warn(game.warnings(), &sources);
        let explore = || {
            game.explore().map_err(|error| match error {
                Error::Limit(limit) => Failure::stopped(format!("{limit}: raise --max-states")),
                other => plain(other),
            })
        };
        match self.command {
            Count(_) => count(&game, &explore()?, context),
            Check(_) => check(&explore()?, context),
            Model { dot, .. } => state_machine::write(&game, &explore()?, dot, context),
            Win { winning, .. } => winning.run(&game, context),
            Solve(_) if game.roles().len() == 1 => Winning::SHORTEST.run(&game, context),
            Solve(_) => solve(&game, &explore()?, context),
            Play { role, .. } => play::play(&game, &explore()?, role.as_deref(), context),
            Know { after, ask, .. } => know(&game, &after, &ask, context),
        }
    }
}

/// For errors after reading, which have no place in the text.
pub(super) fn plain(error: Error) -> Failure {
    failure(error, &[])
}

fn count(game: &Game, model: &Model, context: &mut Context) -> Result<(), Failure> {
    let counts = model.counts();
    let plays = counts.plays.map_or("unbounded".to_owned(), |plays| plays.to_string());
    let wins =
        game.roles().zip(&counts.wins).map(|((_, name), wins)| (name.to_owned(), wins.to_string()));
    if context.json {
        let (states, terminal) = (counts.states.to_string(), counts.terminal.to_string());
        return context
            .write_json(&json!({ "states": states, "terminal": terminal, "plays": plays }));
    }
    writeln!(context, "States: {}\nTerminal states: {}", counts.states, counts.terminal)?;
    writeln!(
        context,
        "Plays: {plays}{}",
        if counts.wins.is_empty() { ", since a state can repeat" } else { "" }
    )?;
    Ok(wins.into_iter().try_for_each(|(name, wins)| writeln!(context, "Won by {name}: {wins}"))?)
}

fn check(model: &Model, context: &mut Context) -> Result<(), Failure> {
    let checks = model.checks();
    if context.json {
        let entries = checks.iter().map(|it| {
            (
                it.property,
                json!({ "holds": it.holds, "finding": it.finding, "witness": it.witness }),
            )
        });
        return context.write_json(&Value::from_iter(entries));
    }
    writeln!(context, "yes  The rules keep to GDL's restrictions.")?;
    for check in checks {
        writeln!(context, "{:4} {}", if check.holds { "yes" } else { "NO" }, check.finding)?;
        if !check.holds && check.property != "winnable" {
            writeln!(context, "     After: {}", show_play(&check.witness))?;
        }
    }
    Ok(())
}

impl Winning {
    const SHORTEST: Winning =
        Winning { all: false, limit: 1, method: Method::Auto, max_steps: 200 };

    fn run(&self, game: &Game, context: &mut Context) -> Result<(), Failure> {
        let by_sat = game.wins_by_sat(context.solver(), self.max_steps).map_err(plain)?;
        let model = match (self.method != Method::Sat).then(|| game.explore()).transpose() {
            Err(Error::Limit(_)) if self.method == Method::Auto => None,
            other => other.map_err(plain)?,
        };
        let (method, mut found): (_, Box<dyn Iterator<Item = _>>) = match &model {
            Some(model) => ("states", Box::new(model.wins().map_err(plain)?)),
            None => ("sat", Box::new(by_sat)),
        };
        let (mut wins, mut stopped) = (Vec::new(), None);
        for win in found.by_ref().take(if self.all { self.limit.max(1) } else { 1 }) {
            win.map_or_else(|error| stopped = Some(error), |win| wins.push(win));
        }
        if let Some(error) = stopped.take_if(|_| wins.is_empty()) {
            return Err(plain(error));
        }
        let is_complete =
            wins.is_empty() || (self.all && stopped.is_none() && found.next().is_none());
        if context.json {
            context.write_json(&json!({ "winnable": !wins.is_empty(), "wins": wins, "exhausted": is_complete, "method": method }))?;
        } else {
            let how = if model.is_some() { "" } else { ", by SAT" };
            match &wins[..] {
                [] => writeln!(context, "No play ends with 100: proved{how}.")?,
                [win] if !self.all => {
                    writeln!(context, "A shortest win has {}{how}:", count_of(win.len(), "move"))?
                }
                _ if is_complete => {
                    writeln!(context, "{} in all{how}:", count_of(wins.len(), "win"))?
                }
                _ => writeln!(
                    context,
                    "The shortest {}{how}; there may be more:",
                    count_of(wins.len(), "win")
                )?,
            }
            wins.iter().try_for_each(|win| writeln!(context, "{}", win.join(", ")))?;
        }
        stopped.map_or(Ok(()), |error| Err(plain(error)))
    }
}

fn solve(game: &Game, model: &Model, context: &mut Context) -> Result<(), Failure> {
    let (mut entries, mut lines) = (serde_json::Map::new(), Vec::new());
    for (role, name) in game.roles() {
        let strategy = model.strategy(role).map_err(plain)?;
        let (value, options) = (strategy.value(), strategy.options(StateId::START));
        let best: Vec<&str> =
            options.iter().filter(|option| option.1 == value).map(|option| option.0).collect();
        lines.push(match best.len() {
            _ if options.len() < 2 => format!("{name} can force {value}."),
            count if count == options.len() => {
                format!("{name} can force {value}, by any first move.")
            }
            _ => format!("{name} can force {value}, only by starting with {}.", list(&best, "or")),
        });
        entries.insert(
            name.to_owned(),
            json!({ "value": value, "best": best, "moves": Value::from_iter(options) }),
        );
    }
    if model.checks().iter().any(|check| !check.holds && check.property != "winnable") {
        note(
            "warning: some plays have no end or no single goal value, and count as 0 or their lowest: see `logic gdl check`",
        );
    }
    if context.json {
        return context.write_json(&json!({ "roles": entries }));
    }
    Ok(writeln!(context, "{}", lines.join("\n"))?)
}

fn know(
    game: &Game,
    after: &[String],
    questions: &[String],
    context: &mut Context,
) -> Result<(), Failure> {
    let mut knowledge = game.knowledge();
    after.iter().try_for_each(|joint| knowledge.play(joint)).map_err(plain)?;
    let replies = questions
        .iter()
        .map(|question| knowledge.ask(question))
        .collect::<Result<Vec<_>, _>>()
        .map_err(plain)?;
    let players = || game.roles().filter(|&(_, name)| name != "random");
    if context.json {
        let roles = players().map(|(role, name)| {
            let states = knowledge
                .information_set(role)
                .into_iter()
                .map(|it| json!({ "fluents": it.fluents, "play": it.play }));
            (
                name,
                json!({ "percepts": knowledge.percepts(role), "states": Vec::from_iter(states) }),
            )
        });
        let answers =
            replies.iter().map(|reply| json!({ "reading": reply.reading, "holds": reply.holds }));
        return context.write_json(&json!({ "state": knowledge.fluents(), "roles": Value::from_iter(roles), "answers": Vec::from_iter(answers) }));
    }
    for reply in &replies {
        writeln!(context, "{}: {}", reply.reading, if reply.holds { "yes" } else { "no" })?;
        for (play, is_so) in &reply.doubts {
            writeln!(context, "  it would be {is_so} after {}", show_play(play))?;
        }
    }
    if replies.is_empty() {
        writeln!(context, "The state is {{{}}}.", knowledge.fluents().join(", "))?;
        for (role, name) in players() {
            let (states, seen) =
                (knowledge.information_set(role), knowledge.percepts(role).concat());
            let seen = if seen.is_empty() {
                String::new()
            } else {
                format!(" saw {}, and", list(seen, "and"))
            };
            writeln!(context, "{name}{seen} holds {} possible:", count_of(states.len(), "state"))?;
            for state in states {
                writeln!(
                    context,
                    "  {{{}}} as after {}",
                    state.fluents.join(", "),
                    show_play(&state.play)
                )?;
            }
        }
    }
    Ok(())
}
