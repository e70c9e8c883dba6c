//! What each role knows after some moves.

use std::io::{self, Write};

use casefile_io::{count_of, list};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::wording::show_play;
use crate::Error;
use crate::commands::lists::Named;
use crate::gdl::{self, Game, Knowledge, Possibility};

/// What each role holds possible, and the answers to the questions asked.
pub struct KnowReply<'g> {
    game: &'g Game,
    knowledge: Knowledge<'g>,
    answers: Vec<gdl::Reply<'g>>,
}

#[derive(Serialize)]
struct RoleView<'k> {
    percepts: &'k [Vec<&'k str>],
    states: Vec<PossibleState<'k>>,
}

#[derive(Serialize)]
struct PossibleState<'g> {
    fluents: Vec<&'g str>,
    play: Vec<Vec<&'g str>>,
}

#[derive(Serialize)]
struct Answer<'a> {
    reading: &'a str,
    holds: bool,
}

impl<'g> KnowReply<'g> {
    pub(super) fn new(game: &'g Game, after: &[String], ask: &[String]) -> Result<Self, Error> {
        let mut knowledge = game.knowledge();
        for joint_move in after {
            knowledge.play(joint_move)?;
        }
        let answers = ask.iter().map(|question| knowledge.ask(question));
        let answers = answers.collect::<Result<_, _>>()?;
        Ok(KnowReply { game, knowledge, answers })
    }

    /// The view of each role but chance.
    fn views(&self) -> Named<'_, RoleView<'_>> {
        let players = self.game.roles().filter(|&(_, name)| name != "random");
        let views = players.map(|(role, name)| {
            let states = self.knowledge.information_set(role).into_iter();
            let states =
                states.map(|Possibility { fluents, play }| PossibleState { fluents, play });
            (name, RoleView { percepts: self.knowledge.percepts(role), states: states.collect() })
        });
        views.collect()
    }

    pub(super) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.answers.is_empty() {
            return self.write_views(out);
        }
        for answer in &self.answers {
            writeln!(out, "{}: {}", answer.reading, if answer.holds { "yes" } else { "no" })?;
            for (play, is_so) in &answer.doubts {
                writeln!(out, "  it would be {is_so} after {}", show_play(play))?;
            }
        }
        Ok(())
    }

    fn write_views(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "The state is {{{}}}.", self.knowledge.fluents().join(", "))?;
        for (name, RoleView { percepts, states }) in self.views().0 {
            write!(out, "{name}")?;
            let seen = percepts.concat();
            if !seen.is_empty() {
                write!(out, " saw {}, and", list(seen, "and"))?;
            }
            writeln!(out, " holds {} possible:", count_of(states.len(), "state"))?;
            for PossibleState { fluents, play } in states {
                writeln!(out, "  {{{}}} as after {}", fluents.join(", "), show_play(&play))?;
            }
        }
        Ok(())
    }
}

impl Serialize for KnowReply<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Listing the views can take long, so it is done before anything is written.
        let views = self.views();
        let answers = self
            .answers
            .iter()
            .map(|answer| Answer { reading: &answer.reading, holds: answer.holds });
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("state", &self.knowledge.fluents())?;
        map.serialize_entry("roles", &views)?;
        map.serialize_entry("answers", &Vec::from_iter(answers))?;
        map.end()
    }
}
