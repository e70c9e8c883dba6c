//! Peg solitaire against trying every game.

use std::collections::HashSet;

use casefile_planning::pegs::{Board, Hole};
use casefile_planning::planner::{Outcome, Search};
use rand::{RngExt, SeedableRng};
use sat_core::Backend;

fn possible_finishes(start: &Board) -> HashSet<Hole> {
    let (jumps, mut layer) = (start.jumps(), HashSet::from([start.clone()]));
    for _ in 1..start.pegs().len() {
        let next =
            layer.iter().flat_map(|board| jumps.iter().filter_map(|&jump| board.after(jump)));
        layer = next.collect();
    }
    layer.iter().map(|board| board.pegs()[0]).collect()
}

#[test]
fn answers_match_trying_every_game() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut solved, mut searched_in_vain) = (0, 0);
    for shape in ["????\n????\n????", "   ?\n  ? ?\n ? ? ?\n? ? ? ?"].repeat(15) {
        let fill = |c| match c {
            '?' if random.random_bool(0.75) => 'x',
            '?' => '.',
            _ => c,
        };
        let board = str::parse::<Board>(&shape.chars().map(fill).collect::<String>()).unwrap();
        let possible = possible_finishes(&board);
        for finish in board.holes().iter().copied().map(Some).chain([None]) {
            let expected = finish.map_or(!possible.is_empty(), |hole| possible.contains(&hole));
            let jumps = board.solve(finish, || Backend::default().solver()).unwrap();
            assert_eq!(jumps.is_some(), expected, "{board}{finish:?}");
            if expected {
                let unswept = board.problem(finish).solve(Search::default());
                assert!(matches!(unswept, Outcome::Shortest(_)), "{board}{finish:?}");
                solved += 1;
            } else if !board.finishes_by_class(finish).is_empty() {
                searched_in_vain += 1;
            }
        }
    }
    assert!(solved > 5 && searched_in_vain > 5, "{solved} {searched_in_vain}");
}

#[test]
fn position_class_gives_the_known_finishes() {
    let names: Vec<_> =
        Board::english().finishes_by_class(None).iter().map(Hole::to_string).collect();
    assert_eq!(names, ["d1", "a4", "d4", "g4", "d7"]);
    let french = "  xxx\n xxxxx\nxxxxxxx\nxxx.xxx\nxxxxxxx\n xxxxx\n  xxx";
    assert_eq!(str::parse::<Board>(french).unwrap().finishes_by_class(None), []);
}

#[test]
fn boards_are_read_as_drawn_or_refused() {
    for board in [Board::english(), Board::triangle()] {
        let text = board.to_string();
        let windows = format!("\u{feff}\r\n{}", text.replace('\n', " \r\n"));
        for drawing in [text.replace('x', "o"), text.replace('.', "O"), windows, text] {
            assert_eq!(str::parse::<Board>(&drawing).as_ref(), Ok(&board));
        }
    }
    for text in ["", "...", "xo.", "\txx.", "xx?", "x x .\nx  x", "xx.\n\nxx.", &"x".repeat(27)] {
        assert!(str::parse::<Board>(text).is_err(), "{text}");
    }
}
