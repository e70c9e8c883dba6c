//! The jumps as text, and the board after each.

use std::fmt::{self, Display};

use casefile_io::count_of;

use super::Jump;
use super::command::PegsAnswer;
use crate::drawing::{Illustrated, Pictures, step_by_step, write_in_lines};

const JUMPS_PER_LINE: usize = 12;

impl Display for PegsAnswer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(finish) = &self.finish else {
            let place = self.wanted_finish.map(|hole| format!(" at {hole}")).unwrap_or_default();
            let proof =
                if self.is_ruled_out_by_class { "position class" } else { "a complete search" };
            return writeln!(
                out,
                "Impossible, proved by {proof}: no jumps leave just one peg{place}."
            );
        };
        let count = count_of(self.jumps.len(), "jump");
        writeln!(out, "Solved in {count}, with the last peg at {finish}.")?;
        let names: Vec<String> = self.jumps.iter().map(Jump::to_string).collect();
        write_in_lines(&names, JUMPS_PER_LINE, out)
    }
}

impl Illustrated for PegsAnswer {
    fn pictures(&self) -> Pictures<'_> {
        step_by_step(self.jumps.iter().map(Jump::to_string), &self.boards)
    }
}
