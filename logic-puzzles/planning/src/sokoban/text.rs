//! A solution as text, and the level after each push.

use std::fmt::{self, Display};

use casefile_io::{count_of, printable};

use super::Fewest;
use super::command::{Method, Reply};
use crate::drawing::{Illustrated, Pictures, step_by_step};

impl Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Reply { level, levels, .. } = self;
        // A title that is just the level's number adds nothing.
        match self.title.as_ref().filter(|&title| *title != level.to_string()) {
            Some(title) => writeln!(out, "Level {level} of {levels}: {}", printable(title))?,
            None if *levels > 1 => writeln!(out, "Level {level} of {levels}")?,
            None => {}
        }
        let method = match self.method {
            Method::Search => "a search over pushes",
            Method::Sat => "the SAT planner",
        };
        let (Some(lurd), Some(pushes)) = (&self.moves, self.pushes) else {
            return writeln!(
                out,
                "No solution: it is proved that the boxes cannot all be stored.\nMethod: {method}."
            );
        };
        let pushes = count_of(pushes, "push");
        let moves = count_of(lurd.len(), "move");
        let (least, other) = match self.fewest {
            Fewest::Moves => (moves, pushes),
            Fewest::Pushes => (pushes, moves),
        };
        writeln!(
            out,
            "Solved in {least}, proved the fewest, with {other}.\n{lurd}\nMethod: {method}."
        )
    }
}

impl Illustrated for Reply {
    fn pictures(&self) -> Pictures<'_> {
        // A capital is a push, and each picture shows a walk that ends in one.
        let walks = self.moves.as_deref().unwrap_or_default().split_inclusive(char::is_uppercase);
        let captions = (1..).zip(walks).map(|(number, walk)| format!("{number}. {walk}"));
        step_by_step(captions, &self.boards)
    }
}
