//! Sokoban against a search of every position, and its files as people save them.

use std::collections::{BTreeSet, HashSet, VecDeque};

use casefile_planning::planner::{Outcome, Search};
use casefile_planning::sokoban::command::{Request, solve};
use casefile_planning::sokoban::{Fewest, Level};
use casefile_planning::{Engine, Source};
use rand::SeedableRng;
use sat_core::{Cdcl, ClauseSink, Solver};

const ROOM: &str = "#######\n#     #\n#     #\n#     #\n#     #\n#######\n";
const LINE: isize = 8;

fn fewest(board: &[u8], what: Fewest) -> Option<usize> {
    let all = |of: &[u8]| -> BTreeSet<usize> {
        (0..board.len()).filter(|&at| of.contains(&board[at])).collect()
    };
    let (storage, mut seen) = (all(b".*+"), HashSet::new());
    let mut pending = VecDeque::from([(*all(b"@+").first().unwrap(), all(b"$*"), 0)]);
    while let Some((player, boxes, cost)) = pending.pop_front() {
        if boxes == storage {
            return Some(cost);
        } else if !seen.insert((player, boxes.clone())) {
            continue;
        }
        for way in [-1, 1, -LINE, LINE] {
            let (next, mut boxes) = (player.wrapping_add_signed(way), boxes.clone());
            let (beyond, pushes) = (next.wrapping_add_signed(way), boxes.remove(&next));
            if board[next] == b'#' || pushes && (board[beyond] == b'#' || !boxes.insert(beyond)) {
                continue;
            } else if pushes || what == Fewest::Moves {
                pending.push_back((next, boxes, cost + 1));
            } else {
                pending.push_front((next, boxes, cost));
            }
        }
    }
    None
}

#[test]
fn random_levels_get_the_fewest_pushes_and_moves_or_a_true_no() {
    let floor: Vec<usize> = ROOM.match_indices(' ').map(|found| found.0).collect();
    let mut solvable = 0;
    for seed in 0..240 {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
        let things = ["@$.###", "@$$..#", "+$*", "@$$*.."][seed as usize % 4];
        let mut board = ROOM.as_bytes().to_vec();
        for (at, thing) in
            rand::seq::index::sample(&mut rng, floor.len(), 6).iter().zip(things.bytes())
        {
            board[floor[at]] = thing;
        }
        let text = String::from_utf8(board.clone()).unwrap();
        let level = Level::parse(&text, 1).unwrap();
        for what in [Fewest::Pushes, Fewest::Moves] {
            let mut request = Request::new(Source::new("room", &text));
            request.fewest = what;
            let reply = serde_json::to_value(solve(&request, &Engine::default()).unwrap()).unwrap();
            let steps = |lurd: &str| {
                lurd.matches(|c: char| c.is_uppercase() || what == Fewest::Moves).count()
            };
            assert_eq!(reply["moves"].as_str().map(steps), fewest(&board, what), "{text}{what:?}");
            let problem = level.problem(what);
            match (problem.solve(Search::default()), fewest(&board, what)) {
                (Outcome::Impossible, None) => {}
                (Outcome::Shortest(plan), Some(length)) if plan.moves.len() == length => {
                    solvable += 1;
                    let lurd = level.replay(&plan.moves).unwrap().lurd;
                    assert_eq!(steps(&lurd), length);
                    assert_eq!(level.replay(&plan.moves[..length - 1]), None);
                }
                other => panic!("{text}{what:?} {other:?}"),
            }
        }
    }
    assert!((40..440).contains(&solvable), "{solvable}");
}

#[test]
fn the_cnf_does_not_let_the_player_through_a_box() {
    for (board, solvable) in [("7#|#@-$.-#|7#", true), ("7#|#@.$--#|7#", false)] {
        let mut solver = Cdcl::new();
        solver
            .add_cnf(&Level::parse(board, 1).unwrap().problem(Fewest::Pushes).to_cnf(1).unwrap().0);
        assert_eq!(solver.solve().is_sat(), solvable);
    }
}

#[test]
fn every_form_of_a_level_reads_the_same() {
    let plain = "#####\n# ###\n#@$.#\n#####\n";
    for text in [
        "\u{feff}; a note\r\n\r\n###\r\n#_###  \r\n#@$.#\r\n#####\r\nAuthor: me",
        "########\n\n3#|#-3#|\n#@$.#|2(2#)#",
        "#####\n#   #\n#####\n\n3#|#-3#|#pb.#|5#",
        "Comment:\n###\n#@#\nComment-End:\n###\n# ###\n#@$.#\n#####",
        "% a. b\ntop (a, up) . right(a,b).\nRight(b,c). %* x.\n *% box(b). storage(c). sokoban(a).",
    ] {
        let level = Level::parse(text, 1).unwrap();
        assert_eq!(level.to_string(), plain.replacen("#####", "###", 1), "{text}");
        assert_eq!(level.levels_in_file(), 1);
    }
}

#[test]
fn faults_are_named_with_their_line() {
    for (text, line, cause) in [
        ("", 1, "no level"),
        ("#####\n#@x.#\n#####", 2, "'x'"),
        ("#####\n#@$.\n#####", 2, "walk out"),
        ("#####\n#@$@#\n#####", 2, "second player"),
        ("#####\n#@\t.#\n#####", 2, "tab"),
        ("6#|#@$$.#|6#", 1, "2 boxes"),
        ("99999999999999999999999#|#", 1, "at most"),
        ("right(a,b).\nright(a,c).", 2, "contradicts"),
        ("right(a,b). sokoban(a).\nbox(bb).", 2, "spelling"),
        ("right(a,b). top(a,b). sokoban(a).", 1, "grid"),
    ] {
        let error = Level::parse(text, 1).unwrap_err();
        assert!(error.line == Some(line) && error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_row_without_walls_joins_a_board_but_not_two_levels() {
    let text = "#####\n#@$.#\n#####\n *\n###\n###\n-----\n######\n#@$ .#\n######\n";
    let second = Level::parse(text, 2).unwrap();
    assert_eq!((second.levels_in_file(), second.to_string().contains("@$ .")), (2, true));
}

#[test]
fn titles_below_their_boards_stay_with_them() {
    let text = "5#|#@$.#|5#\n\nTitle: one\n\n-----\n\n5#|#.$@#|5#\n\nTitle: two\n";
    let title = |number| Level::parse(text, number).unwrap().title().map(str::to_owned);
    assert_eq!([title(1), title(2)], ["one", "two"].map(|name| Some(name.to_owned())));
}
