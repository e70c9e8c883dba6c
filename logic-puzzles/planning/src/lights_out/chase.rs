//! The presses in the first line force all others, which leaves a small linear system over GF(2).

use super::Board;
use crate::Square;

/// A line of lamps or presses across the board's shorter side.
type Line = u128;
pub const WIDEST: usize = Line::BITS as usize;

/// Every solution is `one`, switched by some of the `quiet` sets of presses, which change no lamp.
pub struct Solutions {
    pub one: Vec<bool>,
    pub quiet: Vec<Vec<bool>>,
}

/// All solutions, or else a quiet set with an odd number of lit lamps.
pub fn solutions(board: &Board) -> Result<Solutions, Vec<bool>> {
    let rows = board.size.rows();
    let columns = board.size.columns();
    let width = rows.min(columns);
    let place = |Square { row, column }| {
        if columns == width { (row - 1, column - 1) } else { (column - 1, row - 1) }
    };
    let dark: Vec<Line> = vec![0; rows.max(columns)];
    let mut lamps = dark.clone();
    for (line, bit) in board.size.squares().filter(|&square| board.is_lit(square)).map(place) {
        lamps[line] |= 1 << bit;
    }
    let presses = |lamps: &[Line], first| -> Vec<bool> {
        let lines = chase(lamps, first, width).0;
        board.size.squares().map(place).map(|(line, bit)| lines[line] >> bit & 1 == 1).collect()
    };

    let mut basis = Vec::new();
    let mut quiet = Vec::new();
    for first in (0..width).map(|bit| 1 << bit) {
        match reduce(&basis, first, chase(&dark, first, width).1) {
            (first, 0) => quiet.push(presses(&dark, first)),
            independent => basis.push(independent),
        }
    }
    // The rules are symmetric, so a board is solvable unless it meets some quiet set oddly.
    let is_odd =
        |set: &&Vec<bool>| set.iter().zip(&board.lit).fold(false, |odd, (a, b)| odd ^ (a & b));
    if let Some(witness) =
        quiet.iter().filter(is_odd).min_by_key(|set| set.iter().filter(|&&on| on).count())
    {
        return Err(witness.clone());
    }
    let (first, _) = reduce(&basis, 0, chase(&lamps, 0, width).1);
    Ok(Solutions { one: presses(&lamps, first), quiet })
}

/// Presses `first`, then under each lamp left lit. Gives all presses, and what stays lit at the end.
fn chase(lamps: &[Line], first: Line, width: usize) -> (Vec<Line>, Line) {
    let full = Line::MAX >> (WIDEST - width);
    let mut presses = Vec::new();
    let mut above = 0;
    let mut here = first;
    for lit in lamps {
        presses.push(here);
        (above, here) = (here, (lit ^ above ^ here ^ (here << 1) ^ (here >> 1)) & full);
    }
    (presses, here)
}

/// Gaussian elimination on pairs of first-line presses and the lamps they leave in the last line.
fn reduce(basis: &[(Line, Line)], first: Line, left: Line) -> (Line, Line) {
    basis.iter().fold((first, left), |(first, left), &(presses, effect)| {
        if left ^ effect < left { (first ^ presses, left ^ effect) } else { (first, left) }
    })
}
