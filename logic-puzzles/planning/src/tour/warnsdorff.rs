//! Warnsdorff's rule: always jump to the square with the fewest onward jumps.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use sat_core::{Interrupt, Unknown};

use super::{Basis, CORNER, JUMPS, jumps};
use crate::{Size, Square};

/// The effort allowed for getting out of dead ends, in squares reversed for each of the board.
const EFFORT_PER_SQUARE: usize = 20_000;

struct Walk {
    size: Size,
    path: Vec<Square>,
    /// Where each square is in the path.
    places: Vec<Option<usize>>,
    /// How many unvisited squares are a jump from each.
    exits: Vec<u8>,
}

pub fn tour(
    size: Size,
    start: Square,
    interrupt: &Interrupt,
) -> Result<Option<(Vec<Square>, Basis)>, Unknown> {
    for basis in [Basis::Ganzfried, Basis::Pohl, Basis::Rotations] {
        interrupt.check()?;
        let mut walk = Walk::new(size, start);
        match basis {
            Basis::Ganzfried if start == CORNER && size.rows() == size.columns() => {
                walk.ganzfried()
            }
            Basis::Pohl => walk.pohl(),
            Basis::Rotations => walk.rotations(interrupt)?,
            _ => continue,
        }
        if walk.path.len() == size.area() {
            return Ok(Some((walk.path, basis)));
        }
    }
    Ok(None)
}

impl Walk {
    fn new(size: Size, start: Square) -> Walk {
        let exits = size.squares().map(|square| jumps(size, square).count() as u8).collect();
        let mut walk = Walk { size, path: Vec::new(), places: vec![None; size.area()], exits };
        walk.visit(start);
        walk
    }

    fn visit(&mut self, square: Square) {
        self.places[self.size.index(square)] = Some(self.path.len());
        self.path.push(square);
        jumps(self.size, square).for_each(|near| self.exits[self.size.index(near)] -= 1);
    }

    fn end(&self) -> Square {
        self.path[self.path.len() - 1]
    }

    fn exits(&self, square: Square) -> u8 {
        self.exits[self.size.index(square)]
    }

    fn is_free(&self, square: Square) -> bool {
        self.places[self.size.index(square)].is_none()
    }

    fn onward(&self, from: Square) -> impl Iterator<Item = Square> {
        jumps(self.size, from).filter(|&to| self.is_free(to))
    }

    /// Ties go to the square whose own onward squares have the fewest exits in all.
    fn pohl(&mut self) {
        while let Some(next) = self.onward(self.end()).min_by_key(|&to| {
            (self.exits(to), self.onward(to).map(|beyond| self.exits(beyond)).sum::<u8>())
        }) {
            self.visit(next);
        }
    }

    /// Ties go by an order of the jumps, which changes at set squares.
    fn ganzfried(&mut self) {
        for (order, (row, column)) in orderings(self.size.rows() as isize) {
            while (self.end().row as isize, self.end().column as isize) != (row, column) {
                let steps = order.bytes().map(|digit| JUMPS[usize::from(digit - b'1')]);
                let free = steps
                    .filter_map(|by| self.size.step(self.end(), by))
                    .filter(|&to| self.is_free(to));
                let Some(next) = free.min_by_key(|&to| self.exits(to)) else { return };
                self.visit(next);
            }
        }
    }

    /// Ties go to the square farthest from the centre. At a dead end, a jump back into the path
    /// lets the rest be walked in reverse, which gives it a new end (Pósa's rotation).
    fn rotations(&mut self, interrupt: &Interrupt) -> Result<(), Unknown> {
        let size = self.size;
        let mut rng = Rng::seed_from_u64(0);
        let from_centre = |to: Square| {
            (2 * to.row).abs_diff(size.rows() + 1).pow(2)
                + (2 * to.column).abs_diff(size.columns() + 1).pow(2)
        };
        let mut effort = 0;
        while self.path.len() < size.area() && effort / size.area() < EFFORT_PER_SQUARE {
            let end = self.end();
            if let Some(next) =
                self.onward(end).min_by_key(|&to| (self.exits(to), Reverse(from_centre(to))))
            {
                self.visit(next);
                continue;
            }
            interrupt.check()?;
            let tails: Vec<usize> = jumps(size, end)
                .filter_map(|pivot| Some(self.places[size.index(pivot)]? + 1))
                .collect();
            let way_out = tails.iter().find(|&&tail| self.exits(self.path[tail]) > 0);
            let Some(&tail) = way_out.or_else(|| tails.choose(&mut rng)) else { break };
            self.path[tail..].reverse();
            for place in tail..self.path.len() {
                self.places[size.index(self.path[place])] = Some(place);
            }
            effort += self.path.len() - tail;
        }
        Ok(())
    }
}

/// The orders for a board of side `m`, each with the square at which it gives way to the next.
/// From S. Ganzfried, "A Simple Algorithm for Knight's Tours" (2004), after Squirrel and Cull.
#[rustfmt::skip]
fn orderings(m: isize) -> Vec<(&'static str, (isize, isize))> {
    const NEVER: (isize, isize) = (0, 0);
    let opening: &[_] = match m % 4 {
        0 | 1 => &[("34261578", (m - 1, m - 2)), ("87642135", (2, 2))],
        2 => &[("34261578", (6, 1)), ("87642135", (3, 1))],
        _ => &[("34625718", (m - 1, m - 2)), ("42681357", (m - 6, m)), ("86512347", (2, 5))],
    };
    let rest: &[_] = match m % 8 {
        0 => &[("51867342", (m - 8, 1)), ("51342678", (7, m - 3)), ("21435678", NEVER)],
        1 => &[("51324678", (m - 6, (m + 9) / 2)), ("32481765", NEVER)],
        2 => &[("54132678", (m - 15, 4)), ("52431678", (10, m - 2)), ("85647123", (5, m / 2 - 3)), ("15746823", NEVER)],
        3 => &[("51867342", (m - 10, 3)), ("61825437", ((m + 1) / 2, m - 2)), ("71642538", NEVER)],
        4 => &[("51867342", (m - 8, 1)), ("51342678", (10, m - 5)), ("86753421", (13, m / 2 + 1)), ("78563421", NEVER)],
        5 => &[("51324678", (m - 2, (m - if m % 16 == 5 { 5 } else { 13 }) / 2)), ("15234678", NEVER)],
        6 => &[("54132678", (m - 10, 1)), ("52431678", (10, m - 2)), ("85647123", (3, m / 2 + 4)), ("12453678", NEVER)],
        _ => &[("51867342", (m - 6, 3)), ("61825437", ((m + 1) / 2, m - 2)), ("61357284", NEVER)],
    };
    [opening, rest].concat()
}
