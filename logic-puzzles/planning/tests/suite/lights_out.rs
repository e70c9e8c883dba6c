//! Lights Out against brute force.

use std::collections::HashMap;

use casefile_planning::Square;
use casefile_planning::lights_out::{Board, Fewest, Outcome};
use sat_core::{Cdcl, Interrupt, count_models};

fn board(rows: usize, columns: usize, lit: impl Fn(usize) -> bool) -> Board {
    let row =
        |row| (0..columns).map(|at| if lit(row * columns + at) { '1' } else { '0' }).collect();
    (0..rows).map(row).collect::<Vec<String>>().join("\n").parse().unwrap()
}

fn solve(board: &Board) -> Option<(usize, Fewest)> {
    match board.solve(&mut Cdcl::new(), &Interrupt::new()).unwrap() {
        Outcome::Solved { presses, fewest } => Some((presses.len(), fewest)),
        Outcome::Impossible(_) => None,
    }
}

#[test]
fn every_small_board_agrees_with_brute_force() {
    for (rows, columns) in [(1, 1), (1, 5), (2, 3), (3, 2), (3, 3), (2, 5)] {
        let mut ways: HashMap<String, Vec<usize>> = HashMap::new();
        for set in 0..1usize << (rows * columns) {
            let mut lamps = board(rows, columns, |_| false);
            for at in (0..rows * columns).filter(|at| set >> at & 1 == 1) {
                lamps.press(Square { row: at / columns + 1, column: at % columns + 1 });
            }
            ways.entry(lamps.to_string()).or_default().push(set.count_ones() as usize);
        }
        for set in 0..1usize << (rows * columns) {
            let lamps = board(rows, columns, |at| set >> at & 1 == 1);
            let counts = ways.remove(&lamps.to_string()).unwrap_or_default();
            assert_eq!(solve(&lamps).map(|found| found.0), counts.iter().copied().min(), "{lamps}");
            assert_eq!(
                count_models(&lamps.to_cnf(), None, &Interrupt::new()),
                Ok(counts.len().into())
            );
        }
    }
}

#[test]
fn lit_squares_need_the_known_number_of_presses() {
    assert_eq!(solve(&board(5, 5, |_| true)), Some((15, Fewest::Solver)));
    assert_eq!(solve(&board(9, 9, |_| true)), Some((25, Fewest::Solver)));
    assert_eq!(solve(&board(19, 19, |_| true)), Some((141, Fewest::Compared)));
    assert_eq!(solve(&board(39, 39, |_| true)).unwrap().1, Fewest::Unproved);
}

#[test]
fn a_few_presses_are_found_again_among_a_million_solutions() {
    let mut lamps = board(30, 30, |_| false);
    (1..=30).for_each(|column| lamps.press(Square { row: 1, column }));
    assert_eq!(solve(&lamps), Some((30, Fewest::Compared)));
}

#[test]
fn boards_are_read_as_typed_or_refused_at_the_fault() {
    assert_eq!("\u{feff}# mine\r\n1 0\r\n\r\n0,1\r\n".parse::<Board>(), "10\n01".parse());
    for (text, line) in [("10\n1", 2), ("10\n1x", 2), ("", 1)] {
        assert_eq!(text.parse::<Board>().unwrap_err().line, Some(line));
    }
}
