//! Generators and brute-force oracles.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sat_core::formula::Connective;
use sat_core::{ClauseSink, Cnf, Formula, Lit, Model, Var};

pub const ATOMS: [&str; 5] = ["p", "q", "r", "s_1", "and then"];

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn formula() -> impl Strategy<Value = Formula> {
    use Connective::*;
    let leaf = prop_oneof![
        9 => prop::sample::select(&ATOMS[..]).prop_map(Formula::atom),
        1 => any::<bool>().prop_map(Formula::constant),
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        let connective = prop::sample::select(&[And, Or, Xor, Implies, Iff][..]);
        prop_oneof![
            2 => inner.clone().prop_map(|f| !f),
            6 => (connective, inner.clone(), inner.clone()).prop_map(|(c, a, b)| Formula::binary(c, a, b)),
            1 => (0..3, 0..5usize, prop::collection::vec(inner, 0..5)).prop_map(|(bound, k, fs)| match bound {
                0 => Formula::at_least(k, fs),
                1 => Formula::at_most(k, fs),
                _ => Formula::exactly(k, fs),
            }),
        ]
    })
}

/// The value of `formula` in each row of the truth table over [`ATOMS`].
pub fn table(formula: &Formula) -> Vec<bool> {
    (0..1 << ATOMS.len()).map(|row| formula.eval(|atom| atom_in_row(atom, row))).collect()
}

pub fn atom_in_row(atom: &str, row: usize) -> bool {
    row >> ATOMS.iter().position(|&name| name == atom).unwrap() & 1 == 1
}

pub fn lit(vars: usize) -> impl Strategy<Value = Lit> + Clone {
    (0..vars, any::<bool>()).prop_map(|(index, value)| Var::new(index).lit(value))
}

pub fn clauses(vars: usize, most: usize) -> impl Strategy<Value = Cnf> {
    prop::collection::vec(prop::collection::vec(lit(vars), 1..4), 0..most).prop_map(
        move |clauses| {
            let mut cnf: Cnf = clauses.into_iter().collect();
            cnf.ensure_vars(vars);
            cnf
        },
    )
}

pub fn assignments(vars: usize) -> impl Iterator<Item = Model> {
    (0..1usize << vars).map(move |row| (0..vars).map(|var| row >> var & 1 == 1).collect())
}

pub fn brute_force(cnf: &Cnf, assumptions: &[Lit]) -> Vec<Model> {
    assignments(cnf.var_count())
        .filter(|model| {
            assumptions.iter().all(|&lit| model.holds(lit)) && cnf.first_falsified(model).is_none()
        })
        .collect()
}

/// `pigeons` pigeons in one hole fewer.
pub fn pigeonhole(pigeons: usize) -> Cnf {
    let sits = |pigeon: usize, hole: usize| Var::new(pigeon * (pigeons - 1) + hole).positive();
    let mut cnf: Cnf =
        (0..pigeons).map(|p| (0..pigeons - 1).map(|h| sits(p, h)).collect::<Vec<_>>()).collect();
    for hole in 0..pigeons - 1 {
        for a in 0..pigeons {
            (0..a).for_each(|b| cnf.add_clause(&[!sits(a, hole), !sits(b, hole)]));
        }
    }
    cnf
}
