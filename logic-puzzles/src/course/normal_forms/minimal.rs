//! Minimal two-level forms: all prime implicants, then a cheapest cover.

use sat_core::{Formula, Interrupt};

use super::cover::cheapest_cover;
use super::{Form, FormError};
use crate::order::sorted_atoms;

pub const MAX_ATOMS: usize = 12;
/// More than the literals of any cover, so that fewer terms always win.
const TERM_COST: u64 = 1 << 20;

/// A conjunction of literals: the rows of a truth table that have `values` outside `free`.
#[derive(Clone, Copy)]
struct Cube {
    free: usize,
    values: usize,
}

/// An equivalent CNF or DNF with the fewest clauses or terms, and among those the fewest literals.
/// The formula may have up to 12 atoms.
pub fn minimal(formula: &Formula, form: Form, interrupt: &Interrupt) -> Result<Formula, FormError> {
    let atoms = sorted_atoms(formula);
    if form == Form::Nnf {
        return Err(FormError::NotTwoLevel);
    } else if atoms.len() > MAX_ATOMS {
        return Err(FormError::TooManyAtoms(atoms.len()));
    }
    // The terms of a DNF cover the true rows; the clauses of a CNF rule out the false ones.
    let wanted = form == Form::Dnf;
    let mut to_cover = Vec::new();
    for row in 0..1usize << atoms.len() {
        interrupt.check()?;
        let value =
            |name: &str| atoms.iter().zip(0..).any(|(&a, bit)| a == name && row >> bit & 1 == 1);
        to_cover.push(formula.eval(value) == wanted);
    }
    let primes = prime_implicants(&to_cover);
    let covering = |row: usize| {
        (0..primes.len()).filter(|&i| row & !primes[i].free == primes[i].values).collect()
    };
    let rows = (0..to_cover.len()).filter(|&row| to_cover[row]).map(covering).collect();
    let cost = |cube: &Cube| TERM_COST + atoms.len() as u64 - u64::from(cube.free.count_ones());
    let costs: Vec<u64> = primes.iter().map(cost).collect();
    let literals = |Cube { free, values }: Cube| -> Vec<(usize, bool)> {
        let fixed = (0..atoms.len()).filter(|bit| free >> bit & 1 == 0);
        fixed.map(|bit| (bit, (values >> bit & 1 == 1) != wanted)).collect()
    };
    let mut groups: Vec<_> =
        cheapest_cover(rows, &costs, interrupt)?.into_iter().map(|i| literals(primes[i])).collect();
    groups.sort();
    let literal = |(atom, negated): (usize, bool)| {
        let atom = Formula::atom(atoms[atom]);
        if negated { !atom } else { atom }
    };
    Ok(form.assemble(groups.into_iter().map(|group| group.into_iter().map(literal).collect())))
}

/// The cubes of marked rows that lie in no larger such cube.
fn prime_implicants(marked: &[bool]) -> Vec<Cube> {
    let size = marked.len();
    // inside[free][values]: every row of that cube is marked.
    let mut inside = vec![marked.to_vec()];
    for free in 1..size {
        let bit = 1 << free.trailing_zeros();
        let halves = &inside[free ^ bit];
        inside.push((0..size).map(|v| v & free == 0 && halves[v] && halves[v | bit]).collect());
    }
    let is_prime = |&Cube { free, values }: &Cube| {
        let mut fixed = (0..size.ilog2()).map(|bit| 1 << bit).filter(|bit| free & bit == 0);
        inside[free][values] && !fixed.any(|bit| inside[free | bit][values & !bit])
    };
    let cubes = (0..size).flat_map(|free| (0..size).map(move |values| Cube { free, values }));
    cubes.filter(is_prime).collect()
}
