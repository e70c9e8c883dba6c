//! Sliding tiles.

use std::fmt::{self, Display};

use super::{Illustrated, Pictures, step_by_step, write_solved};
use crate::commands::tiles::{Move, Reply};

fn move_names(reply: &Reply) -> Vec<String> {
    reply.moves.iter().map(|Move { tile, direction }| format!("{tile} {direction}")).collect()
}

impl Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let row = |tiles: &Vec<usize>| Vec::from_iter(tiles.iter().map(usize::to_string)).join(" ");
        let goal = Vec::from_iter(self.goal.iter().map(row)).join(" / ");
        let note = if self.is_default_goal { " (the default; --goal sets another)" } else { "" };
        writeln!(out, "Goal: {goal}{note}")?;
        if !self.solvable {
            let proof = "the board and the goal differ in parity, which no move changes";
            return writeln!(out, "Impossible, proved: {proof}.");
        }
        write_solved(&move_names(self), "move", ", ", out)
    }
}

impl Illustrated for Reply {
    fn pictures(&self) -> Pictures<'_> {
        if !self.solvable {
            return Box::new(std::iter::empty());
        }
        step_by_step(move_names(self), &self.boards)
    }
}
