//! The moves as text, and the towers after each.

use std::fmt::{self, Display};

use casefile_io::count_of;
use itertools::Itertools;

use super::command::HanoiAnswer;
use crate::drawing::{Illustrated, Pictures, step_by_step, write_in_lines};

const MOVES_PER_LINE: usize = 16;

fn move_names(reply: &HanoiAnswer) -> Vec<String> {
    reply.moves.iter().map(|[from, to]| format!("{from}>{to}")).collect()
}

impl Display for HanoiAnswer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "Solved in {}, proved the fewest.", count_of(self.moves.len(), "move"))?;
        write_in_lines(&move_names(self), MOVES_PER_LINE, out)
    }
}

impl Illustrated for HanoiAnswer {
    fn pictures(&self) -> Pictures<'_> {
        let captions =
            (1..).zip(move_names(self)).map(|(number, name)| format!("{number}. {name}"));
        step_by_step(captions, self.positions.iter().map(|position| draw(position, self.pegs)))
    }
}

/// `position` is the peg of each disk, smallest first.
fn draw(position: &[usize], pegs: usize) -> String {
    let disks = position.len();
    let width = 2 * disks - 1;
    let cell = |peg: usize, height: usize| {
        let disk = (0..disks).rev().filter(|&disk| position[disk] == peg).nth(height);
        format!("{:^width$}", disk.map_or("|".to_owned(), |disk| "=".repeat(2 * disk + 1)))
    };
    let line = |height| (1..=pegs).map(|peg| cell(peg, height)).join(" ");
    (0..disks).rev().map(line).join("\n")
}
