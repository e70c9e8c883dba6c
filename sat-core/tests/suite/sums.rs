//! The solver's own weighted sums, among clauses and assumptions, against brute force.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use sat_core::cdcl::Options;
use sat_core::{Cdcl, ClauseSink, Lit, Model, SearchControl, Solver, Var};

use crate::support::assignments;

const INPUTS: usize = 10;

fn random_lit(rng: &mut Rng) -> Lit {
    Var::new(rng.random_range(0..INPUTS)).lit(rng.random())
}

fn exceeds(terms: &[(u32, Lit)], bound: u64, model: &Model) -> bool {
    terms.iter().filter(|term| model.holds(term.1)).map(|term| u64::from(term.0)).sum::<u64>()
        > bound
}

#[test]
fn sums_hold_in_every_model_and_lose_none() {
    let (mut rng, mut answers) = (Rng::seed_from_u64(8), [0; 2]);
    for seed in 0..400 {
        // Short intervals bring in every technique, renumbering too.
        let mut solver = Cdcl::with_options(Options::default().seed(seed).interval_scale(0.001));
        solver.ensure_vars(INPUTS);
        let (mut rows, mut sums) = (Vec::from_iter(assignments(INPUTS)), Vec::new());
        let mut terms = Vec::new();
        for _ in 0..12 {
            if terms.is_empty() || rng.random_bool(0.7) {
                terms = (0..rng.random_range(1..12))
                    .map(|_| (rng.random_range(0..20), random_lit(&mut rng)))
                    .collect();
            }
            let bound = rng.random_range(0..=terms.iter().map(|term| u64::from(term.0)).sum());
            sums.push((solver.sum_exceeds(&terms, bound).unwrap(), terms.clone(), bound));
            if rng.random_bool(0.5) {
                let clause =
                    Vec::from_iter((0..rng.random_range(1..4)).map(|_| random_lit(&mut rng)));
                solver.add_clause(&clause);
                rows.retain(|row| clause.iter().any(|&lit| row.holds(lit)));
            }
            if rng.random_bool(0.2) {
                solver.add_clause(&[sums[sums.len() - 1].0]);
                rows.retain(|row| exceeds(&terms, bound, row));
            }
            let wanted: Vec<_> = sums
                .iter()
                .filter_map(|sum| rng.random_bool(0.4).then_some((sum, rng.random::<bool>())))
                .collect();
            let assumptions: Vec<Lit> =
                wanted.iter().map(|(sum, value)| sum.0.negated_if(!value)).collect();
            let fits = |row: &Model| {
                wanted.iter().all(|(sum, value)| exceeds(&sum.1, sum.2, row) == *value)
            };
            let model = solver.solve_assuming(&assumptions).into_model().unwrap();
            assert_eq!(model.is_some(), rows.iter().any(fits), "seed {seed}");
            answers[usize::from(model.is_some())] += 1;
            if let Some(model) = model {
                assert!(
                    fits(&model)
                        && sums
                            .iter()
                            .all(|sum| model.holds(sum.0) == exceeds(&sum.1, sum.2, &model))
                );
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 1_000), "{answers:?}");
}
