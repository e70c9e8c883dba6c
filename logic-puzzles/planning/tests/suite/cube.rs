//! The cube against known identities and breadth-first search.

use std::collections::HashSet;

use casefile_planning::cube::{Cube, Size, parse_turns};
use casefile_planning::planner::{Outcome, Search};

fn scrambled(size: Size, turns: &str) -> Cube {
    Cube::solved(size).after(&parse_turns(turns).unwrap())
}

fn shortest(cube: &Cube) -> usize {
    let Outcome::Shortest(plan) = cube.problem().solve(Search::default()) else { panic!("{cube}") };
    assert!(cube.after(&plan.moves).is_solved());
    plan.moves.len()
}

#[test]
fn sequences_have_their_known_orders() {
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
    let known = [
        ("B", 4),
        ("R U", 105),
        ("R U'", 63),
        ("R U R' U'", 6),
        ("R U2 D' B D'", 1260),
        (superflip, 2),
    ];
    for (turns, order) in known {
        let (turns, mut cube) = (parse_turns(turns).unwrap(), Cube::solved(Size::Three));
        let first_return = (1..2000).find(|_| {
            cube = cube.after(&turns);
            cube.is_solved()
        });
        assert_eq!(first_return, Some(order));
    }
}

#[test]
fn a_turn_is_clockwise() {
    let picture = "   UF\n   UF\nLL FD RR UB\nLL FD RR UB\n   DB\n   DB\n";
    assert_eq!(scrambled(Size::Two, "R").to_string(), picture);
}

#[test]
fn lengths_match_breadth_first_search() {
    for (size, faces, depth) in [(Size::Two, "DLB", 5), (Size::Three, "URFDLB", 3)] {
        let names: String = faces.chars().map(|face| format!("{face} {face}2 {face}' ")).collect();
        let turns = parse_turns(&names).unwrap();
        let (mut seen, mut layer) = (HashSet::from([Cube::solved(size)]), vec![Cube::solved(size)]);
        for distance in 1..=depth {
            let next = layer.iter().flat_map(|cube| turns.iter().map(|&turn| cube.after(&[turn])));
            layer = next.filter(|cube| seen.insert(cube.clone())).collect();
            for cube in layer.iter().step_by(layer.len() / 4) {
                assert_eq!(shortest(cube), distance, "{cube}");
            }
        }
    }
}

#[test]
fn the_small_cube_may_face_any_way() {
    assert_eq!(shortest(&scrambled(Size::Two, "R L' U D'")), 0);
    assert_eq!(shortest(&scrambled(Size::Two, "R L' U D' B")), 1);
    assert_eq!(shortest(&scrambled(Size::Three, "R L' U D'")), 4);
}

#[test]
fn scrambles_are_read_as_typed_or_refused() {
    assert_eq!(parse_turns("\u{feff}R’U2',\r\nF′ # mine"), parse_turns("R' U2 F'"));
    for text in ["r", "Rw", "M", "R3", "R ' U", "R''", &"R".repeat(10_001)] {
        assert!(parse_turns(text).is_err(), "{text}");
    }
}
