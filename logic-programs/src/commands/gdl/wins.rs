//! The wins of a one-player game, shortest first.

use std::cell::RefCell;
use std::io::{self, Write};

use casefile_io::{CommandError, Engine, count_of};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::Error;
use crate::commands::lists::{Held, Streamed, hold};
use crate::gdl::{Game, Model};

/// How wins are looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WinMethod {
    /// List the states, and turn to SAT if they are too many.
    #[default]
    Auto,
    /// List the states.
    States,
    /// Unroll the rules for a SAT solver.
    Sat,
}

/// Which wins are wanted. The default is one shortest win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WinSearch {
    /// List every win, up to this many.
    pub all_up_to: Option<usize>,
    /// How to search.
    pub method: WinMethod,
    /// By SAT, give up after plays of this many moves.
    pub max_steps: usize,
}

impl Default for WinSearch {
    fn default() -> WinSearch {
        WinSearch { all_up_to: None, method: WinMethod::Auto, max_steps: 200 }
    }
}

type Win<'g> = Vec<&'g str>;

/// How a list of wins ended.
#[derive(Clone, Default)]
struct Ending {
    count: usize,
    /// Whether it is known that there are no more.
    is_exhausted: bool,
    stopped: Option<Error>,
}

/// Takes the wins that are wanted from `found`, and records how the list ends.
struct Wanted<'e, I> {
    found: I,
    search: WinSearch,
    ending: &'e mut Ending,
}

impl<'g, I: Iterator<Item = Result<Win<'g>, Error>>> Iterator for Wanted<'_, I> {
    type Item = Win<'g>;

    fn next(&mut self) -> Option<Win<'g>> {
        if self.ending.count == self.search.all_up_to.unwrap_or(1).max(1) {
            let lists_all = self.search.all_up_to.is_some();
            self.ending.is_exhausted = lists_all && self.found.next().is_none();
            return None;
        }
        match self.found.next() {
            Some(Ok(win)) => {
                self.ending.count += 1;
                return Some(win);
            }
            Some(Err(error)) => self.ending.stopped = Some(error),
            None => self.ending.is_exhausted = true,
        }
        None
    }
}

/// The wins. If they are too many to keep, the rest are found while the reply is written.
pub struct WinsReply<'g> {
    search: WinSearch,
    /// `None` if the wins come from SAT.
    model: Option<Model<'g>>,
    held: Held<Win<'g>>,
    ending: RefCell<Ending>,
}

impl<'g> WinsReply<'g> {
    pub(super) fn new(game: &'g Game, search: WinSearch, engine: &Engine) -> Result<Self, Error> {
        // This also refuses a game of several roles, before its states are listed.
        let by_sat = game.wins_by_sat(engine.solver(), search.max_steps)?;
        let model = match search.method {
            WinMethod::Sat => None,
            WinMethod::States => Some(game.explore()?),
            WinMethod::Auto => match game.explore() {
                Err(Error::Limit(_)) => None,
                other => Some(other?),
            },
        };
        let mut ending = Ending::default();
        let held = match &model {
            Some(model) => {
                hold(Wanted { found: model.wins()?, search, ending: &mut ending }, Vec::len)
            }
            // The solver keeps a clause for each win, so streaming these would save little.
            None => {
                let wins = Wanted { found: by_sat, search, ending: &mut ending };
                Held { items: wins.collect(), is_whole: true }
            }
        };
        if let Some(error) = ending.stopped.take_if(|_| held.items.is_empty()) {
            return Err(error);
        }
        Ok(WinsReply { search, model, held, ending: RefCell::new(ending) })
    }

    /// Every win wanted. Once they are used up, `ending` says how the list ended.
    fn wins<'a>(&'a self, ending: &'a mut Ending) -> impl Iterator<Item = Win<'g>> {
        let held = &self.held.items;
        let unfinished = if self.held.is_whole { None } else { self.model.as_ref() };
        let rest = unfinished.and_then(|model| model.wins().ok()).map(move |found| {
            // The order is the same at each search, so the first ones are those already held.
            let found =
                found.enumerate().filter(|(index, win)| *index >= held.len() || win.is_err());
            *ending = Ending { count: held.len(), ..Ending::default() };
            Wanted { found: found.map(|(_, win)| win), search: self.search, ending }
        });
        held.iter().cloned().chain(rest.into_iter().flatten())
    }

    pub(super) fn stopped(&self) -> Option<CommandError> {
        self.ending.borrow().stopped.clone().map(Into::into)
    }

    /// The count comes first, unless the wins are too many to keep until it is known.
    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let ending = &mut *self.ending.borrow_mut();
        let how = if self.model.is_some() { "" } else { ", by SAT" };
        match &self.held.items[..] {
            [] => writeln!(out, "No play ends with 100: proved{how}.")?,
            _ if !self.held.is_whole => writeln!(out, "The wins, shortest first:")?,
            [win] if self.search.all_up_to.is_none() => {
                writeln!(out, "A shortest win has {}{how}:", count_of(win.len(), "move"))?;
            }
            _ => writeln!(out, "{}:", tally(ending, how))?,
        }
        for win in self.wins(ending) {
            writeln!(out, "{}", win.join(", "))?;
        }
        if !self.held.is_whole {
            writeln!(out, "{}.", tally(ending, how))?;
        }
        Ok(())
    }
}

fn tally(ending: &Ending, how: &str) -> String {
    let wins = count_of(ending.count, "win");
    if ending.is_exhausted {
        format!("{wins} in all{how}")
    } else {
        format!("The shortest {wins}{how}; there may be more")
    }
}

impl Serialize for WinsReply<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ending = &mut *self.ending.borrow_mut();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("winnable", &!self.held.items.is_empty())?;
        map.serialize_entry("wins", &Streamed::new(self.wins(ending)))?;
        map.serialize_entry("exhausted", &ending.is_exhausted)?;
        map.serialize_entry("method", if self.model.is_some() { "states" } else { "sat" })?;
        map.end()
    }
}
