//! Questions about a game. Reading comes first, so that its warnings can be shown before long work.
//!
//! ```
//! use logic_programs::commands::gdl::{self, Question, Request};
//! use logic_programs::{Engine, Source};
//!
//! let rules = "role(me)  legal(me,leave)  next(out) <= does(me,leave)
//!              terminal <= true(out)
//!              goal(me,100) <= true(out)";
//! let request = Request::new(Source::new("door.gdl", rules), Question::Count);
//! let mut text = Vec::new();
//! gdl::read(request, &Engine::default())?.reply()?.write_text(&mut text)?;
//! assert!(text.starts_with(b"States: 2\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod know;
mod opponents;
mod play;
mod reports;
mod state_machine;
mod wins;
mod wording;

use std::io::{self, Write};

use casefile_io::{CommandError, Engine, Source};
use serde::Serialize;

use super::{limits, locate_warnings};
use crate::gdl::Game;
use crate::{Diagnostic, Limits};
pub use know::KnowReply;
pub use opponents::Opponents;
pub use play::Play;
pub use reports::{CheckReply, CountReply, SolveReply};
pub use state_machine::StateMachine;
pub use wins::{WinMethod, WinSearch, WinsReply};

/// With more states than this, a [`Question::Win`] by [`WinMethod::Auto`] turns to SAT.
/// [`Question::Solve`] keeps the full limit, since only a game of one role could turn to SAT.
const STATES_BEFORE_SAT: usize = 200_000;

/// What is asked about a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// How many states and plays it has.
    Count,
    /// Whether it is playable, ends and can be won.
    Check,
    /// Its states and transitions, on which it can also be played.
    Model,
    /// How its lone player wins.
    Win(WinSearch),
    /// What each role can force; with one role, a shortest win.
    Solve,
    /// What the roles know.
    Know {
        /// The joint moves made so far, as a person types them.
        after: Vec<String>,
        /// Questions in English.
        ask: Vec<String>,
    },
}

/// A game, and a question about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The rules, in KIF or infix notation.
    pub source: Source,
    /// What is asked.
    pub question: Question,
    /// The most ground rules and facts.
    pub max_rules: usize,
    /// The most states that are listed.
    pub max_states: usize,
}

impl Request {
    /// A request with the default limits.
    pub fn new(source: Source, question: Question) -> Request {
        let Limits { ground_rules, states, .. } = Limits::default();
        Request { source, question, max_rules: ground_rules, max_states: states }
    }
}

/// A request whose game has been read and grounded.
pub struct Prepared {
    game: Game,
    question: Question,
    warnings: Vec<Diagnostic>,
    engine: Engine,
}

/// Reads the game, and checks GDL's restrictions.
pub fn read(request: Request, engine: &Engine) -> Result<Prepared, CommandError> {
    let Request { source, question, max_rules, max_states } = request;
    engine.progress("working through the game");
    let mut limits = limits(max_rules, engine);
    limits.states = match question {
        Question::Win(WinSearch { method: WinMethod::Auto, .. }) => {
            max_states.min(STATES_BEFORE_SAT)
        }
        _ => max_states,
    };
    let sources = std::slice::from_ref(&source);
    let game = Game::parse(&source.text, &limits).map_err(|error| error.in_sources(sources))?;
    let warnings = locate_warnings(game.warnings(), sources);
    Ok(Prepared { game, question, warnings, engine: engine.clone() })
}

impl Prepared {
    /// What looks like a slip in the rules.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Answers the question.
    pub fn reply(&self) -> Result<Reply<'_>, CommandError> {
        let Prepared { game, engine, .. } = self;
        Ok(match &self.question {
            Question::Count => Reply::Count(CountReply::new(game, &game.explore()?)),
            Question::Check => Reply::Check(CheckReply::new(&game.explore()?)),
            Question::Model => Reply::Model(StateMachine::new(game, game.explore()?, engine)),
            Question::Win(search) => Reply::Wins(WinsReply::new(game, *search, engine)?),
            Question::Solve if game.roles().len() == 1 => {
                Reply::Wins(WinsReply::new(game, WinSearch::default(), engine)?)
            }
            Question::Solve => Reply::Solve(SolveReply::new(game, &game.explore()?)?),
            Question::Know { after, ask } => Reply::Know(KnowReply::new(game, after, ask)?),
        })
    }
}

/// The answer to a [`Question`].
#[derive(Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Reply<'g> {
    /// For [`Question::Count`].
    Count(CountReply<'g>),
    /// For [`Question::Check`].
    Check(CheckReply<'g>),
    /// For [`Question::Model`].
    Model(StateMachine<'g>),
    /// For [`Question::Win`], and for [`Question::Solve`] with one role.
    Wins(WinsReply<'g>),
    /// For [`Question::Solve`].
    Solve(SolveReply<'g>),
    /// For [`Question::Know`].
    Know(KnowReply<'g>),
}

impl Reply<'_> {
    /// What to bear in mind about the answer.
    pub fn warnings(&self) -> &[Diagnostic] {
        match self {
            Reply::Solve(solved) => &solved.warnings,
            _ => &[],
        }
    }

    /// Writes the command's text.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Reply::Count(counts) => counts.write_text(out),
            Reply::Check(checks) => checks.write_text(out),
            Reply::Model(machine) => machine.write_text(out),
            Reply::Wins(wins) => wins.write_text(out),
            Reply::Solve(solved) => solved.write_text(out),
            Reply::Know(known) => known.write_text(out),
        }
    }

    /// What cut its list short when the reply was last written.
    pub fn stopped(&self) -> Option<CommandError> {
        match self {
            Reply::Model(machine) => machine.stopped(),
            Reply::Wins(wins) => wins.stopped(),
            _ => None,
        }
    }
}
