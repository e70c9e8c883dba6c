//! The optimiser against brute force.

use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::{
    Backend, Cdcl, ClauseSink, Cnf, Interrupt, Lit, Model, SoftClauses, Solver, Unknown, Var,
    minimize,
};

fn clause(rng: &mut Xoshiro256PlusPlus, vars: usize, length: usize) -> Vec<Lit> {
    (0..length).map(|_| Var::new(rng.random_range(0..vars)).lit(rng.random_ratio(1, 3))).collect()
}

#[test]
fn the_least_cost_is_that_of_brute_force() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..2500 {
        let (vars, heaviest) = (rng.random_range(1..11), [1, 4, 100, 1 << 100][round % 4]);
        let hard: Cnf = (0..rng.random_range(0..3 * vars))
            .map(|at| clause(&mut rng, vars, 2 + at % 2))
            .collect();
        let mut soft = Vec::new();
        for _ in 0..rng.random_range(0..6 * vars) {
            let length = [0, 1, 1, 1, 1, 2, 2, 2, 3][rng.random_range(0..9)];
            let lits: Vec<Lit> =
                clause(&mut rng, vars, length).into_iter().map(|lit| !lit).collect();
            soft.push((rng.random_range(0..=heaviest), lits));
        }
        let cost = |model: &Model| -> u128 {
            let broken = soft.iter().filter(|(_, lits)| lits.iter().all(|&lit| !model.holds(lit)));
            broken.map(|(weight, _)| weight).sum()
        };
        let all =
            (0..1 << vars).map(|bits| (0..vars).map(|var| bits >> var & 1 == 1).collect::<Model>());
        let least = all
            .filter(|model| hard.first_falsified(model).is_none())
            .map(|model| cost(&model))
            .min();

        // DPLL stands for the solvers that cannot bound a search.
        let mut solver =
            if round % 7 == 0 && vars < 6 { Backend::Dpll } else { Backend::Cdcl }.solver();
        solver.add_cnf(&hard);
        let (mut clauses, mut costs) = (SoftClauses::new(), Vec::new());
        soft.iter().for_each(|(weight, lits)| clauses.add(*weight, lits).unwrap());
        let best = minimize(&mut *solver, &clauses, |model, claimed| {
            assert_eq!((hard.first_falsified(model), cost(model)), (None, claimed));
            costs.push(claimed);
        });
        assert_eq!(best.unwrap().as_ref().map(cost), least, "{hard:?} {soft:?}");
        assert!(
            costs.is_sorted_by(|earlier, later| earlier > later) && costs.last() == least.as_ref()
        );
    }
}

#[test]
fn a_stopped_search_has_reported_improving_models() {
    let (mut rng, mut soft) = (Xoshiro256PlusPlus::seed_from_u64(2), SoftClauses::new());
    (0..6000).for_each(|_| soft.add(1, &clause(&mut rng, 300, 2)).unwrap());
    let (mut solver, mut reports) = (Cdcl::new(), 0);
    let interrupt = Interrupt::new().with_time_limit(Duration::from_secs(60));
    solver.set_interrupt(interrupt.clone());
    let stopped = minimize(&mut solver, &soft, |_, _| {
        reports += 1;
        if reports == 3 {
            interrupt.trigger();
        }
    });
    assert_eq!(stopped, Err(Unknown::Interrupted));
}

#[test]
fn weights_cannot_overflow() {
    let mut soft = SoftClauses::new();
    assert!(soft.add(i128::MAX.cast_unsigned(), &[]).is_ok());
    assert!(soft.add(1, &[]).is_err() && soft.add(u128::MAX, &[]).is_err());
}
