//! The Towers of Hanoi, from any position to any other: the model for a puzzle on the planner.

pub mod command;
mod text;

use std::fmt;

use casefile_io::count_of;
use sat_core::ClauseSink;
use sat_core::encode::{self, Cardinality};

use crate::Diagnostic;
use crate::planner::{Fact, Problem};

const MAX_DISKS: usize = 30;
const MIN_PEGS: usize = 3;
const MAX_PEGS: usize = 10;

/// Disks and pegs count from 1, and disk 1 is the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The disk that moves.
    pub disk: usize,
    /// The peg it leaves.
    pub from: usize,
    /// The peg it lands on.
    pub to: usize,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "disk {} from {} to {}", self.disk, self.from, self.to)
    }
}

/// A puzzle. A position is the peg of each disk, the smallest disk first.
#[derive(Clone, Debug)]
pub struct Towers {
    pegs: usize,
    start: Vec<usize>,
    goal: Vec<usize>,
}

impl Towers {
    /// The puzzle of getting from `start` to `goal` with `pegs` pegs.
    pub fn new(pegs: usize, start: Vec<usize>, goal: Vec<usize>) -> Result<Towers, Diagnostic> {
        if !(MIN_PEGS..=MAX_PEGS).contains(&pegs) || !(1..=MAX_DISKS).contains(&start.len()) {
            let cause = format!("use {MIN_PEGS} to {MAX_PEGS} pegs and 1 to {MAX_DISKS} disks");
            return Err(Diagnostic::new(cause));
        }
        if start.len() != goal.len() {
            let cause = format!(
                "the start has {} and the goal has {}",
                count_of(start.len(), "disk"),
                goal.len()
            );
            return Err(Diagnostic::new(cause).advise("give a peg for each disk in both"));
        }
        match start.iter().chain(&goal).find(|peg| !(1..=pegs).contains(peg)) {
            Some(peg) => Err(Diagnostic::new(format!("there is no peg {peg}"))
                .advise(format!("the pegs are 1 to {pegs}"))),
            None => Ok(Towers { pegs, start, goal }),
        }
    }

    /// The puzzle for the planner.
    pub fn problem(&self) -> Problem<Move> {
        let mut problem = Problem::new();
        let pegs = self.pegs;
        // By disk, then peg.
        let mut on: Vec<Vec<Fact>> = Vec::new();
        for (disk, (&start, &goal)) in (1..).zip(self.start.iter().zip(&self.goal)) {
            let fluent = |peg| problem.fluent(format!("disk {disk} on {peg}"), peg == start);
            let places: Vec<Fact> = (1..=pegs).map(fluent).collect();
            problem.goal(places[goal - 1]);
            for from in 0..pegs {
                for to in (0..pegs).filter(|&to| to != from) {
                    let action = problem.action(Move { disk, from: from + 1, to: to + 1 });
                    action.needs(places[from]).sets(!places[from]).sets(places[to]);
                    for smaller in &on {
                        action.needs(!smaller[from]).needs(!smaller[to]);
                    }
                }
            }
            on.push(places);
        }
        problem.hint(move |step| {
            for (disk, places) in (1..).zip(&on) {
                // A disk is on one peg, and a shortest plan never moves it twice running.
                let places: Vec<_> = places.iter().map(|&place| step.after(place)).collect();
                encode::exactly(step, &places, 1, Cardinality::Pairwise);
                let turns = [0, 1].map(|ago| step.moves(ago, |made| made.disk == disk)).concat();
                encode::at_most(step, &turns, 1, Cardinality::Sequential);
                // Three pegs leave only one other disk free, so the smallest moves every other turn.
                if disk == 1 && pegs == 3 && step.index() > 0 {
                    step.add_clause(&turns);
                }
            }
        });
        problem
    }

    /// The start and the position after each move, or `None` unless the moves solve the puzzle.
    pub fn replay(&self, moves: &[Move]) -> Option<Vec<Vec<usize>>> {
        let mut now = self.start.clone();
        let mut positions = vec![self.start.clone()];
        for &Move { disk, from, to } in moves {
            let smallest = now.iter().position(|&peg| peg == from || peg == to)?;
            if smallest + 1 != disk || now[smallest] == to || !(1..=self.pegs).contains(&to) {
                return None;
            }
            now[smallest] = to;
            positions.push(now.clone());
        }
        (now == self.goal).then_some(positions)
    }
}
