//! The Towers of Hanoi against breadth-first search.

use std::collections::{HashMap, VecDeque};

use casefile_planning::hanoi::{Move, Towers};
use casefile_planning::planner::{Outcome, Search};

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
    let cause = |pegs, start, goal| Towers::new(pegs, start, goal).unwrap_err().cause;
    assert_eq!(cause(2, vec![1], vec![2]), "use 3 to 10 pegs and 1 to 30 disks");
    assert_eq!(cause(3, vec![1], vec![4]), "there is no peg 4");
    assert_eq!(cause(3, vec![1], vec![2, 2]), "the start has 1 disk and the goal has 2");
    let towers = Towers::new(3, vec![1, 1], vec![1, 2]).unwrap();
    assert_eq!(towers.replay(&[Move { disk: 2, from: 1, to: 2 }]), None);
}
