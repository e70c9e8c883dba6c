//! Knight's tours against backtracking and known counts.

use casefile_planning::tour::{Basis, Method, Problem, Tours};
use casefile_planning::{Size, Square};
use sat_core::{Cdcl, ClauseSink, Interrupt, Solver};

fn problem(size: &str) -> Problem {
    Problem::new(size.parse().unwrap())
}

fn solve(problem: &Problem) -> Tours {
    problem.solve(&mut Cdcl::new(), &Interrupt::new()).unwrap()
}

fn squares(size: Size) -> Vec<Square> {
    (1..=size.rows())
        .flat_map(|row| (1..=size.columns()).map(move |column| Square { row, column }))
        .collect()
}

fn count_paths(from: Square, free: &[Square]) -> usize {
    let jumps =
        free.iter().filter(|to| to.row.abs_diff(from.row) * to.column.abs_diff(from.column) == 2);
    let onward = |&to| {
        count_paths(to, &free.iter().copied().filter(|&other| other != to).collect::<Vec<_>>())
    };
    usize::from(free.is_empty()) + jumps.map(onward).sum::<usize>()
}

#[test]
fn counts_from_every_start_agree_with_backtracking() {
    for size in ["1", "1x2", "2x5", "3", "3x4", "4", "3x5", "3x6", "7x3", "4x5"] {
        let mut wanted = problem(size);
        for start in squares(wanted.size) {
            (wanted.start, wanted.count) = (Some(start), 10_000);
            let mut free = squares(wanted.size);
            free.retain(|&square| square != start);
            let count = count_paths(start, &free);
            assert_eq!(solve(&wanted).found.len(), count, "{size} from {start}");
            let mut solver = Cdcl::new();
            solver.add_cnf(&wanted.to_cnf().unwrap().0);
            assert_eq!(solver.solve().is_sat(), count > 0, "CNF of {size} from {start}");
        }
    }
}

#[test]
fn closed_tours_exist_where_schwenk_says() {
    for (short, long) in (1..=8).flat_map(|short| (short..=12).map(move |long| (short, long))) {
        let mut wanted = problem(&format!("{short}x{long}"));
        wanted.closed = true;
        let none =
            short * long % 2 == 1 || matches!((short, long), (1 | 2 | 4, _) | (3, 4 | 6 | 8));
        assert_eq!(solve(&wanted).found.is_empty(), none, "{short}x{long}");
    }
}

#[test]
fn all_tours_are_listed_once() {
    for (size, closed, count) in [("5", false, 864), ("5x6", true, 8), ("3x10", true, 16)] {
        let mut wanted = problem(size);
        (wanted.closed, wanted.count) = (closed, 1000);
        assert_eq!(solve(&wanted).found.len(), count, "{size}");
    }
}

#[test]
fn ganzfrieds_orderings_tour_every_kind_of_side() {
    for side in 112..128 {
        assert_eq!(solve(&problem(&side.to_string())).basis, Basis::Ganzfried, "{side}");
    }
}

#[test]
fn the_solver_takes_over_when_the_rule_is_stuck() {
    let mut wanted = problem("3x6");
    wanted.method = Some(Method::Warnsdorff);
    let tours = solve(&wanted);
    assert_eq!((tours.found.len(), tours.basis), (0, Basis::Sat));
}

#[test]
fn long_narrow_boards_are_toured() {
    for size in ["4x60", "3x100", "101x5"] {
        assert_eq!(solve(&problem(size)).found.len(), 1, "{size}");
    }
}
