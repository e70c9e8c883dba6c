//! Sliding tiles against breadth-first search.

use std::collections::HashSet;

use casefile_planning::planner::{Outcome, Search};
use casefile_planning::tiles::{Board, Direction};

fn board(text: &str) -> Board {
    str::parse::<Board>(text).unwrap()
}

fn shortest(start: &Board, goal: &Board) -> Option<usize> {
    match start.problem(goal).unwrap().solve(Search::default()) {
        Outcome::Shortest(plan) => {
            let slid = |board: Board, slide: &casefile_planning::tiles::Slide| {
                board.after(slide.direction()).unwrap().1
            };
            assert_eq!(&plan.moves.iter().fold(start.clone(), slid), goal);
            Some(plan.moves.len())
        }
        Outcome::Impossible => None,
        stopped => panic!("{stopped:?}"),
    }
}

#[test]
fn lengths_match_breadth_first_search() {
    let ways = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
    for goal in
        ["1 2 / 3 0", "4 0 2 / 1 5 3", "1 2 / 3 4 / 0 5", "1 2 3 / 8 0 4 / 7 6 5"].map(board)
    {
        let (mut seen, mut layer) = (HashSet::from([goal.clone()]), vec![goal.clone()]);
        for distance in 0..17 {
            let Some(start) = layer.get(layer.len() / 2) else { break };
            assert_eq!(shortest(start, &goal), Some(distance), "{start}");
            let next = layer.iter().flat_map(|board| ways.map(|way| board.after(way))).flatten();
            layer = next.map(|pair| pair.1).filter(|board| seen.insert(board.clone())).collect();
        }
    }
}

#[test]
fn swapping_two_tiles_is_impossible() {
    for start in ["0 2 1 3 4 5 6 7 8", "4 1 2 3 0 5 6 7 8 9 10 11 12 13 15 14"].map(board) {
        assert_eq!(shortest(&start, &start.ordered()), None);
    }
}

#[test]
fn boards_are_read_as_typed_or_refused() {
    assert_eq!(board("\u{feff}# mine\r\n1, 2\r\n\r\n_\t3\r\n"), board("1 2 / 0 3"));
    for (text, cause) in [
        ("", "at least 2 rows"),
        ("0 1 2", "at least 2 rows"),
        ("0 1 / 2", "this row has 1 cell"),
        ("0 1 / 1 2", "twice"),
        ("1 2 / 3 4", "from 1 to 3"),
        (&"0 ".repeat(49), "limit"),
    ] {
        assert!(str::parse::<Board>(text).unwrap_err().message().contains(cause), "{text}");
    }
    assert!(board("0 1 2 / 3 4 5").problem(&board("0 1 / 2 3 / 4 5")).is_none());
}
