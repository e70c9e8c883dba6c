//! Each encoding, on every assignment of its inputs.

use proptest::prelude::*;
use sat_core::encode::{self, Cardinality};
use sat_core::formula::Bound;
use sat_core::reason::Models;
use sat_core::{Cdcl, ClauseSink, Cnf, Lit, Model, Var};

use crate::support::{assignments, lit, seeded};

const BOUNDS: [Bound; 3] = [Bound::AtLeast, Bound::AtMost, Bound::Exactly];

/// Each assignment of the inputs extends to exactly one model if `holds`, and else to none.
fn assert_encodes(inputs: usize, cnf: &Cnf, holds: impl Fn(&Model) -> bool) {
    let mut solver = Cdcl::new();
    solver.add_cnf(cnf);
    let vars: Vec<Var> = Var::first(cnf.var_count()).collect();
    for row in assignments(inputs) {
        let extensions = Models::new(&mut solver, &row.lits().collect::<Vec<_>>(), &vars).count();
        assert_eq!(extensions, usize::from(holds(&row)), "{row:?}");
    }
}

fn mixed_lits(count: usize) -> Vec<Lit> {
    Var::first(count).map(|var| var.lit(var.index() % 3 != 1)).collect()
}

fn true_count(row: &Model, lits: &[Lit]) -> usize {
    lits.iter().filter(|&&lit| row.holds(lit)).count()
}

#[test]
fn cardinality_is_exact_at_every_small_size() {
    use Cardinality::*;
    for (n, how) in
        (0..=7).flat_map(|n| [Auto, Pairwise, Sequential, Totalizer].map(|how| (n, how)))
    {
        let lits = mixed_lits(n);
        for (k, bound) in (0..=n + 1).flat_map(|k| BOUNDS.map(|bound| (k, bound))) {
            let mut cnf = Cnf::new();
            match bound {
                Bound::AtLeast => encode::at_least(&mut cnf, &lits, k, how),
                Bound::AtMost => encode::at_most(&mut cnf, &lits, k, how),
                Bound::Exactly => encode::exactly(&mut cnf, &lits, k, how),
            }
            assert_encodes(n, &cnf, |row| bound.admits(true_count(row, &lits), k));
        }
    }
}

#[test]
fn gates_and_unary_counts_match_their_inputs() {
    for n in 0..=6 {
        let lits = mixed_lits(n);
        let check = |build: &dyn Fn(&mut Cnf) -> Lit, holds: &dyn Fn(usize) -> bool| {
            let mut cnf = Cnf::new();
            let output = build(&mut cnf);
            cnf.add_clause(&[output]);
            assert_encodes(n, &cnf, |row| holds(true_count(row, &lits)));
        };
        check(&|cnf| encode::and(cnf, &lits), &|count| count == n);
        check(&|cnf| encode::or(cnf, &lits), &|count| count > 0);
        check(&|cnf| encode::xor(cnf, &lits), &|count| count % 2 == 1);
        for k in 0..n {
            check(&|cnf| encode::unary_count(cnf, &lits, k + 1)[k], &|count| count > k);
        }
    }
}

fn assert_weighted(inputs: usize, terms: &[(i64, Lit)], bound: Bound, limit: i64) {
    let mut cnf = Cnf::new();
    cnf.ensure_vars(inputs);
    encode::weighted_sum(&mut cnf, terms, bound, limit);
    assert_encodes(inputs, &cnf, |row| {
        let sum: i128 =
            terms.iter().filter(|term| row.holds(term.1)).map(|term| i128::from(term.0)).sum();
        bound.admits(sum, limit.into())
    });
}

#[test]
fn weighted_sums_are_exact_for_all_small_weights() {
    for code in 0..125 {
        let weights = [code % 5 - 2, code / 5 % 5 - 1, code / 25];
        let terms: Vec<(i64, Lit)> = weights.into_iter().zip(mixed_lits(3)).collect();
        for (limit, bound) in (-4..=10).flat_map(|limit| BOUNDS.map(|bound| (limit, bound))) {
            assert_weighted(3, &terms, bound, limit);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn binary_sums_spell_the_total(terms in prop::collection::vec((any::<u32>(), lit(4)), 0..8)) {
        let mut solver = Cdcl::new();
        solver.ensure_vars(4);
        let bits = encode::binary_sum(&mut solver, &terms);
        let shown: Vec<Var> = bits.iter().map(|bit| bit.var()).collect();
        for row in assignments(4) {
            let total: u64 = terms.iter().filter(|term| row.holds(term.1)).map(|term| u64::from(term.0)).sum();
            let spelt = Models::new(&mut solver, &Vec::from_iter(row.lits()), &shown).map(|model| {
                let model = model.unwrap();
                bits.iter().rev().fold(0, |sum, &bit| 2 * sum + u64::from(model.contains(&bit)))
            });
            prop_assert_eq!(Vec::from_iter(spelt), [total]);
        }
    }

    /// So many distinct sums that the adders are used.
    #[test]
    fn weighted_sums_take_huge_weights_and_repeats(
        terms in prop::collection::vec((any::<i64>(), lit(6)), 0..30),
        bound in prop::sample::select(&BOUNDS[..]),
    ) {
        let reachable = terms.iter().filter(|term| term.1.is_positive()).fold(0i64, |sum, term| sum.saturating_add(term.0));
        assert_weighted(6, &terms, bound, reachable);
    }
}
