//! Definitions of any shape, for variable elimination.
//!
//! Take a variable out of its clauses. If what is left of some of them is contradictory, those
//! define it: whatever the other variables are, they force its value. The resolvents of two clauses
//! outside the definition then follow from the other resolvents, and can be left out. The idea is from
//! Fleury and Biere, "Mining definitions in Kissat with Kittens" (2022).

use super::helper::Helper;
use crate::{Answer, ClauseSink, Cnf, Lit, Var};

const MOST_TICKS: u64 = 20_000;

/// For the clauses with `var` and then those with its negation, which belong to a definition.
/// `marks` is scratch space by literal, all false.
pub(super) fn defining_clauses(
    var: Var,
    sides: &[Vec<&[Lit]>; 2],
    marks: &mut [bool],
    ticks: &mut u64,
) -> Option<[Vec<bool>; 2]> {
    let clauses: Vec<&[Lit]> = sides.concat();
    let candidates = without_pure_literals(var, &clauses, marks, ticks);
    if candidates.is_empty() {
        return None;
    }
    let mut helper = Helper::new(false);
    let rest = |&index: &usize| -> Vec<Lit> {
        let others = clauses[index].iter().filter(|lit| lit.var() != var);
        others.map(|&lit| helper.inward(lit)).collect()
    };
    let rests: Vec<Vec<Lit>> = candidates.iter().map(rest).collect();
    let first_selector = helper.vars().len();
    let selectors: Vec<Lit> =
        Var::first(first_selector + rests.len()).skip(first_selector).map(Var::positive).collect();
    let mut cnf = Cnf::new();
    for (mut rest, &selector) in rests.into_iter().zip(&selectors) {
        rest.push(!selector);
        cnf.add_clause(&rest);
    }
    helper.load(&cnf);
    let answer = helper.solve(&selectors, MOST_TICKS);
    *ticks += helper.ticks();
    let Answer::Unsat(core) = answer else { return None };
    let mut is_defining = vec![false; clauses.len()];
    core.iter().for_each(|lit| is_defining[candidates[lit.var().index() - first_selector]] = true);
    let negative = is_defining.split_off(sides[0].len());
    Some([is_defining, negative])
}

/// The indices of the clauses that can be part of a contradiction, the shortest first. One with a
/// literal whose negation is in none of the others cannot.
fn without_pure_literals(
    var: Var,
    clauses: &[&[Lit]],
    marks: &mut [bool],
    ticks: &mut u64,
) -> Vec<usize> {
    let mut left: Vec<usize> = (0..clauses.len()).collect();
    loop {
        let before = left.clone();
        let lits = || before.iter().flat_map(|&index| clauses[index]);
        lits().for_each(|lit| marks[lit.index()] = true);
        left.retain(|&index| {
            clauses[index].iter().all(|&lit| lit.var() == var || marks[(!lit).index()])
        });
        lits().for_each(|lit| marks[lit.index()] = false);
        *ticks += before.len() as u64;
        if left.len() == before.len() {
            left.sort_by_key(|&index| clauses[index].len());
            return left;
        }
    }
}
