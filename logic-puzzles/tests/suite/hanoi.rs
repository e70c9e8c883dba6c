//! The Towers of Hanoi against breadth-first search.

use std::collections::{HashMap, VecDeque};

use logic_puzzles::planner::{Outcome, Search};
use logic_puzzles::planning::hanoi::{Move, SetupError, Towers};

#[test]
fn every_goal_is_reached_in_the_fewest_moves() {
    for (pegs, start) in [(3, vec![1, 1, 1, 1]), (3, vec![2, 3, 1, 2]), (4, vec![1, 3, 1])] {
        let mut distances = HashMap::from([(start.clone(), 0)]);
        let mut pending = VecDeque::from([start.clone()]);
        while let Some(goal) = pending.pop_front() {
            let (towers, length) =
                (Towers::new(pegs, start.clone(), goal.clone()).unwrap(), distances[&goal]);
            let Outcome::Shortest(plan) = towers.problem().solve(Search::default()) else {
                panic!("{goal:?}")
            };
            assert_eq!(towers.replay(&plan.moves).unwrap().len(), length + 1, "{goal:?}");
            for disk in (0..goal.len()).filter(|&disk| !goal[..disk].contains(&goal[disk])) {
                for to in (1..=pegs).filter(|to| !goal[..disk].contains(to)) {
                    let mut next = goal.clone();
                    next[disk] = to;
                    distances.entry(next.clone()).or_insert_with(|| {
                        pending.push_back(next);
                        length + 1
                    });
                }
            }
        }
        assert_eq!(distances.len(), pegs.pow(start.len() as u32));
    }
}

#[test]
fn bad_towers_and_bad_moves_are_refused() {
    assert_eq!(Towers::new(2, vec![1], vec![2]).unwrap_err(), SetupError::Size);
    assert_eq!(Towers::new(3, vec![1], vec![4]).unwrap_err(), SetupError::NoSuchPeg(4, 3));
    assert_eq!(Towers::new(3, vec![1], vec![2, 2]).unwrap_err(), SetupError::Unequal(1, 2));
    let towers = Towers::new(3, vec![1, 1], vec![1, 2]).unwrap();
    assert_eq!(towers.replay(&[Move { disk: 2, from: 1, to: 2 }]), None);
}
