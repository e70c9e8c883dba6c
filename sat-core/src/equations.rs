//! Recovering parity constraints from their clauses.

use std::ops::Index;

use crate::{Lit, Var};

/// An equation over k variables takes 2^(k-1) clauses.
const WIDEST: usize = 12;

/// The sum of `vars` is odd, or even.
pub(crate) struct Equation {
    pub vars: Vec<Var>,
    pub odd: bool,
}

/// A clause forbids one assignment of its variables. An equation is there when all the assignments
/// of one parity are forbidden. Also returns how many clauses the equations account for.
pub(crate) fn find_equations(
    cnf: &impl Index<usize, Output = [Lit]>,
    clause_count: usize,
) -> (Vec<Equation>, usize) {
    let scramble = |lit: &Lit| {
        let mixed = (lit.var().index() as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 24
    };
    let is_odd = |clause: &[Lit]| clause.iter().filter(|lit| !lit.is_positive()).count() % 2 == 0;
    let key = |clause: &[Lit]| {
        (clause.iter().map(scramble).sum::<u64>() as u32) << 1 | u32::from(is_odd(clause))
    };
    let mut keyed: Vec<(u32, u32)> = (0..clause_count)
        .map(|index| (&cnf[index], index as u32))
        .filter(|(clause, _)| clause.len() <= WIDEST)
        .map(|(clause, index)| (key(clause), index))
        .collect();
    keyed.sort_unstable();
    let mut equations = Vec::new();
    let mut covered = 0;
    for group in keyed
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|group| group.len() > 1 && group.len() >= 1 << (cnf[group[0].1 as usize].len() - 1))
    {
        let sorted = |&(_, index): &(u32, u32)| {
            let mut lits = cnf[index as usize].to_vec();
            lits.sort_unstable();
            (lits.iter().map(|lit| lit.var()).collect::<Vec<Var>>(), lits)
        };
        let mut clauses: Vec<(Vec<Var>, Vec<Lit>)> = group.iter().map(sorted).collect();
        clauses.sort_unstable();
        clauses.dedup();
        for same in clauses
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|same| same.len() == 1 << (same[0].0.len() - 1))
        {
            equations.push(Equation { vars: same[0].0.clone(), odd: is_odd(&same[0].1) });
            covered += same.len();
        }
    }
    (equations, covered)
}
