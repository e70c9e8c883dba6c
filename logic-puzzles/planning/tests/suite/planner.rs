//! The planner against breadth-first search.

use std::collections::{HashMap, VecDeque};

use casefile_planning::planner::{Fact, Outcome, Problem, Search};
use rand::{RngExt, SeedableRng};
use sat_core::{Cdcl, ClauseSink, Solver, Unknown};

const FLUENTS: usize = 6;

/// A state is a word of bits. The move needs the bits `needs` as in `needed`, sets one bit,
/// and copies one bit to another.
struct Move {
    needs: u8,
    needed: u8,
    set: (usize, bool),
    copy: (usize, usize),
}

fn distance(moves: &[Move], goal: u8) -> Option<usize> {
    let (mut distances, mut pending) = (HashMap::from([(0u8, 0)]), VecDeque::from([0u8]));
    while let Some(state) = pending.pop_front() {
        for step in moves.iter().filter(|step| (state ^ step.needed) & step.needs == 0) {
            let with =
                |state: u8, bit: usize, value: bool| state & !(1 << bit) | u8::from(value) << bit;
            let next = with(
                with(state, step.set.0, step.set.1),
                step.copy.1,
                state >> step.copy.0 & 1 == 1,
            );
            if !distances.contains_key(&next) {
                distances.insert(next, distances[&state] + 1);
                pending.push_back(next);
            }
        }
    }
    distances.get(&goal).copied()
}

#[test]
fn plans_are_shortest_and_impossible_is_true() {
    let mut solved = 0;
    for seed in 0..300 {
        let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut problem = Problem::new();
        let fluents: Vec<Fact> =
            (0..FLUENTS).map(|bit| problem.fluent(bit.to_string(), false)).collect();
        let fact =
            |bit: usize, word: u8| if word >> bit & 1 == 1 { fluents[bit] } else { !fluents[bit] };
        let draw = |index: usize| {
            let bits = rand::seq::index::sample(&mut rng, FLUENTS, 3);
            let step = Move {
                needs: rng.random::<u8>() & rng.random::<u8>() & 63,
                needed: rng.random(),
                set: (bits.index(0), rng.random_bool(0.7)),
                copy: (bits.index(1), bits.index(2)),
            };
            let action = problem
                .action(index)
                .sets(fact(step.set.0, if step.set.1 { 63 } else { 0 }))
                .copies(fluents[step.copy.0], fluents[step.copy.1]);
            (0..FLUENTS)
                .filter(|bit| step.needs >> bit & 1 == 1)
                .fold(action, |action, bit| action.needs(fact(bit, step.needed)));
            step
        };
        let (moves, goal): (Vec<Move>, u8) = ((0..10).map(draw).collect(), seed as u8 % 64);
        (0..FLUENTS).for_each(|bit| problem.goal(fact(bit, goal)));
        match (problem.solve(Search::default()), distance(&moves, goal)) {
            (Outcome::Shortest(plan), Some(length)) if plan.moves.len() == length => solved += 1,
            (Outcome::Impossible, None) => {}
            other => panic!("seed {seed}: {other:?}"),
        }
    }
    assert!((30..270).contains(&solved));
}

#[test]
fn derived_facts_do_not_support_each_other_in_a_circle() {
    let mut problem = Problem::new();
    let (bridge, won) = (problem.fluent("bridge", false), problem.fluent("won", false));
    let (shore, island) = (problem.derived("shore"), problem.derived("island"));
    problem.rule(shore, &[bridge]);
    problem.rule(island, &[shore]);
    problem.rule(shore, &[island]);
    problem.action("build").sets(bridge);
    problem.action("dig").needs(island).sets(won);
    problem.goal(won);
    assert!(
        matches!(problem.solve(Search::default()), Outcome::Shortest(plan) if plan.moves == ["build", "dig"])
    );
    for length in [1, 2] {
        let mut solver = Cdcl::new();
        solver.add_cnf(&problem.to_cnf(length).unwrap().0);
        assert_eq!(solver.solve().is_sat(), length == 2);
    }
    let mut short = Search::default();
    short.max_length = 1;
    assert_eq!(problem.solve(short), Outcome::Stopped { why: Unknown::SearchLimit, at_least: 2 });
}
