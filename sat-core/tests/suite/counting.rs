//! The model counter against brute force and known counts.

use std::collections::HashSet;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::{
    BigUint, Cdcl, ClauseSink, Cnf, Interrupt, Model, Models, Unknown, Var, count_models,
};

fn count(cnf: &Cnf, projection: Option<&[Var]>) -> BigUint {
    count_models(cnf, projection, &Interrupt::new()).unwrap()
}

fn not_both(a: usize, b: usize) -> [sat_core::Lit; 2] {
    [Var::new(a).negative(), Var::new(b).negative()]
}

/// Its models are the independent sets of a grid.
fn grid(rows: usize, columns: usize) -> Cnf {
    let across = (0..rows * columns).filter(|cell| cell % columns > 0).map(|c| not_both(c, c - 1));
    across.chain((columns..rows * columns).map(|cell| not_both(cell, cell - columns))).collect()
}

#[test]
fn random_formulas_agree_with_brute_force() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..3000 {
        let (vars, reach) = (rng.random_range(1..12), rng.random_range(2..12));
        let mut cnf = Cnf::new();
        cnf.ensure_vars(vars);
        for _ in 0..rng.random_range(0..3 * vars) {
            let start = rng.random_range(0..vars);
            let clause: Vec<_> = (0..[1, 2, 2, 3, 3, 3, 3, 4, 5][rng.random_range(0..9)])
                .map(|_| Var::new((start + rng.random_range(0..reach)) % vars).lit(rng.random()))
                .collect();
            cnf.add_clause(&clause);
        }
        let shown: Vec<Var> = (0..vars).map(|_| Var::new(rng.random_range(0..vars))).collect();
        let models: Vec<Model> = (0..1 << vars)
            .map(|bits| (0..vars).map(|var| bits >> var & 1 == 1).collect())
            .filter(|model| cnf.first_falsified(model).is_none())
            .collect();
        let projected: HashSet<Vec<bool>> =
            models.iter().map(|model| shown.iter().map(|&v| model.value(v)).collect()).collect();
        assert_eq!(count(&cnf, None), models.len().into(), "{cnf:?}");
        assert_eq!(count(&cnf, Some(&shown)), projected.len().into(), "{cnf:?} {shown:?}");
    }
}

#[test]
fn formulas_with_many_conflicts_agree_with_enumeration() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..10 {
        let mut lit = || Var::new(rng.random_range(0..120)).lit(rng.random());
        let cnf: Cnf = (0..480).map(|_| [lit(), lit(), lit()]).collect();
        let (mut solver, shown) = (Cdcl::new(), Var::first(14).collect::<Vec<_>>());
        solver.add_cnf(&cnf);
        assert_eq!(count(&cnf, Some(&shown)), Models::new(&mut solver, &[], &shown).count().into());
    }
}

#[test]
fn queens() {
    for (n, expected) in [(3usize, 0u32), (6, 4), (8, 92), (10, 724)] {
        let row = |row| (0..n).map(|c| Var::new(row * n + c).positive()).collect::<Vec<_>>();
        let mut cnf: Cnf = (0..n).map(row).collect();
        for (a, b) in (0..n * n).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (down, across) = (a / n - b / n, (a % n).abs_diff(b % n));
            if down == 0 || across == 0 || down == across {
                cnf.add_clause(&not_both(a, b));
            }
        }
        assert_eq!(count(&cnf, None), expected.into());
    }
}

#[test]
fn independent_sets_of_grids() {
    // OEIS A006506.
    assert_eq!(count(&grid(6, 6), None), 5_598_861u32.into());
    assert_eq!(count(&grid(10, 10), None), 2_030_049_051_145_980_050u64.into());
}

#[test]
fn a_long_chain_gives_a_fibonacci_number() {
    let start = (BigUint::from(1u8), BigUint::from(1u8));
    let (_, expected) = (0..30_000).fold(start, |(a, b), _| (b.clone(), a + b));
    assert_eq!(count(&grid(1, 30_000), None), expected);
}

#[test]
fn hidden_gates_do_not_keep_a_circuit_in_one_piece() {
    let (inputs, mut cnf) = (Var::first(2000).collect::<Vec<_>>(), Cnf::new());
    cnf.ensure_vars(inputs.len());
    let parity = inputs[1..].iter().fold(inputs[0], |sum, input| {
        let gate = cnf.new_var();
        for (a, b) in [(false, false), (false, true), (true, false), (true, true)] {
            cnf.add_clause(&[sum.lit(!a), input.lit(!b), gate.lit(a != b)]);
        }
        gate
    });
    cnf.add_clause(&[parity.positive()]);
    assert_eq!(count(&cnf, Some(&inputs)), BigUint::from(1u8) << 1999);
}

#[test]
fn empty_clauses_and_projections() {
    assert_eq!(count(&Cnf::new(), None), 1u8.into());
    assert_eq!(count(&Cnf::from_iter([[]]), None), 0u8.into());
    assert_eq!(count(&grid(3, 3), Some(&[])), 1u8.into());
    assert_eq!(count(&grid(3, 3), Some(&[Var::new(Var::LIMIT - 1)])), 2u8.into());
}

#[test]
fn the_time_limit_holds() {
    let interrupt = Interrupt::new().with_time_limit(Duration::from_millis(100));
    assert_eq!(count_models(&grid(50, 50), None, &interrupt), Err(Unknown::TimeLimit));
}
