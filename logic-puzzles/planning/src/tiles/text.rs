//! The moves as text, and the board after each.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::command::{Move, TilesAnswer};
use crate::drawing::{Illustrated, Pictures, step_by_step, write_solved};

fn move_names(reply: &TilesAnswer) -> Vec<String> {
    reply.moves.iter().map(|Move { tile, direction }| format!("{tile} {direction}")).collect()
}

impl Display for TilesAnswer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let goal = self.goal.iter().map(|row| row.iter().join(" ")).join(" / ");
        match &self.goal_hint {
            _ if !self.is_default_goal => writeln!(out, "Goal: {goal}")?,
            Some(hint) => writeln!(out, "Goal: {goal} (the default; {hint})")?,
            None => writeln!(out, "Goal: {goal} (the default)")?,
        }
        if !self.solvable {
            let proof = "the board and the goal differ in parity, which no move changes";
            return writeln!(out, "Impossible, proved: {proof}.");
        }
        write_solved(&move_names(self), "move", ", ", out)
    }
}

impl Illustrated for TilesAnswer {
    fn pictures(&self) -> Pictures<'_> {
        if !self.solvable {
            return Box::new(std::iter::empty());
        }
        step_by_step(move_names(self), &self.boards)
    }
}
