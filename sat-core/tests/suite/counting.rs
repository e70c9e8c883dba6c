//! The model counter against brute force and known counts.

use std::collections::HashSet;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::reason::Models;
use sat_core::{
    BigUint, Cdcl, ClauseSink, Cnf, Fraction, Interrupt, Lit, Model, Unknown, Var, Weights,
    count_models, count_weighted, encode,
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

/// Clauses, gates, equivalences and parity constraints, which each meet another simplification.
fn mixed_formula(rng: &mut Xoshiro256PlusPlus, vars: usize) -> Cnf {
    let mut cnf = Cnf::new();
    cnf.ensure_vars(vars);
    let kinds = rng.random_range(1..10);
    for _ in 0..rng.random_range(0..=vars) {
        let [a, b, c, d] = [(); 4].map(|()| Var::new(rng.random_range(0..vars)).lit(rng.random()));
        match rng.random_range(0..kinds) {
            0 => encode::parity(&mut cnf, &[a, b, c], true),
            1 => encode::parity(&mut cnf, &[a, b, c, d], true),
            2 => [&[!a, b][..], &[!a, c], &[a, !b, !c]].iter().for_each(|it| cnf.add_clause(it)),
            3 => encode::parity(&mut cnf, &[a, b], false),
            4 => cnf.add_clause(&[a, b]),
            _ => cnf.add_clause(&[a, b, c]),
        }
    }
    cnf
}

#[test]
fn weighted_and_projected_counts_agree_with_brute_force() {
    const WEIGHTS: [&str; 9] = ["0", "1", "1", "0.5", "0.3", "2/7", "-1", "-0.3", "12e3"];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..4000 {
        let vars = rng.random_range(1..11);
        let cnf = mixed_formula(&mut rng, vars);
        let (share_shown, share_weighted) = (rng.random_range(1..6), rng.random_range(0..4));
        let shown: Vec<Var> =
            Var::first(vars).filter(|_| rng.random_range(0..4) < share_shown).collect();
        let (mut weights, mut by_lit) = (Weights::new(), vec![Fraction::from(1); 2 * vars]);
        for lit in Var::first(vars).flat_map(|var| [var.positive(), var.negative()]) {
            if rng.random_range(0..5) < share_weighted {
                by_lit[lit.index()] = WEIGHTS[rng.random_range(0..WEIGHTS.len())].parse().unwrap();
                weights.set(lit, by_lit[lit.index()].clone());
            }
        }
        let projected: HashSet<Vec<Lit>> = (0..1 << vars)
            .map(|bits| (0..vars).map(|var| bits >> var & 1 == 1).collect::<Model>())
            .filter(|model| cnf.first_falsified(model).is_none())
            .map(|model| shown.iter().map(|&var| var.lit(model.value(var))).collect())
            .collect();
        let weight = |lits: &Vec<Lit>| {
            lits.iter()
                .fold(Fraction::from(1), |product, lit| product * by_lit[lit.index()].clone())
        };
        let expected = projected.iter().map(weight).fold(Fraction::from(0), |sum, it| sum + it);
        let found = count_weighted(&cnf, Some(&shown), &weights, &Interrupt::new());
        assert_eq!(found, Ok(expected), "{cnf:?} {shown:?} {weights:?}");
    }
}

#[test]
fn formulas_that_fall_apart_amid_conflicts_agree_with_enumeration() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for _ in 0..150 {
        // Blocks that are joined only through the first few variables, and often have no model.
        let (hub, size) = (5, 14);
        let mut cnf = Cnf::new();
        for (block, _) in (0..3).flat_map(|block| (0..60).map(move |clause| (block, clause))) {
            let mut lit =
                |start, count| Var::new(start + rng.random_range(0..count)).lit(rng.random());
            let mut clause: Vec<Lit> = (0..3).map(|_| lit(hub + block * size, size)).collect();
            clause.extend(cnf.len().is_multiple_of(2).then(|| lit(0, hub)));
            cnf.add_clause(&clause);
        }
        let all: Vec<Var> = Var::first(cnf.var_count()).collect();
        let mut expected = 0;
        for values in 0..1 << hub {
            let assumed: Vec<Lit> =
                (0..hub).map(|var| all[var].lit(values >> var & 1 == 1)).collect();
            let in_block = |block: &[Var]| {
                let mut solver = Cdcl::new();
                solver.add_cnf(&cnf);
                Models::new(&mut solver, &assumed, block).count()
            };
            expected += all[hub..].chunks(size).map(in_block).product::<usize>();
        }
        assert_eq!(count(&cnf, None), expected.into());
    }
}
