//! Parity constraints, recovered from their clauses and solved by Gaussian elimination.
//!
//! Resolution needs exponentially many steps on some systems of linear equations that elimination
//! settles at once. It can refute the formula, fix variables or equate them, none of which a DRAT
//! proof shows cheaply, so under a proof all that is left out. A solution of the equations also
//! becomes the saved phases, which solves a formula that is nothing else.

use rustc_hash::FxHashMap;

use super::super::Cdcl;
use crate::{Cnf, Lit, Var};

/// An equation over k variables takes 2^(k-1) clauses.
const WIDEST: usize = 12;
/// Search ticks that pay for one row operation on a 64-bit word.
const TICKS_PER_WORD: u64 = 20;
/// Operations that are free: for a formula that is mostly parity constraints, and for any other.
const FREE_WORDS: (u64, u64) = (4_000_000_000, 10_000_000);
/// The largest matrix, in words.
const MOST_CELLS: usize = 1 << 22;

/// The sum of `vars` is odd, or even.
struct Equation {
    vars: Vec<Var>,
    odd: bool,
}

/// A clause forbids one assignment of its variables. An equation is there when all the assignments
/// of one parity are forbidden. Also returns how many clauses the equations account for.
fn find_equations(cnf: &Cnf) -> (Vec<Equation>, usize) {
    let scramble = |lit: &Lit| {
        let mixed = (lit.var().index() as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 24
    };
    let is_odd = |clause: &[Lit]| clause.iter().filter(|lit| !lit.is_positive()).count() % 2 == 0;
    let key = |clause: &[Lit]| {
        (clause.iter().map(scramble).sum::<u64>() as u32) << 1 | u32::from(is_odd(clause))
    };
    let mut keyed: Vec<(u32, u32)> = cnf
        .clauses()
        .zip(0..)
        .filter(|(clause, _)| clause.len() <= WIDEST)
        .map(|(clause, index)| (key(clause), index))
        .collect();
    keyed.sort_unstable();
    let (mut equations, mut covered) = (Vec::new(), 0);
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

/// Groups the equations that are linked by shared variables.
fn systems(equations: Vec<Equation>, vars: usize) -> Vec<Vec<Equation>> {
    fn root(parents: &mut [usize], mut var: usize) -> usize {
        while parents[var] != var {
            parents[var] = parents[parents[var]];
            var = parents[var];
        }
        var
    }
    let mut parents: Vec<usize> = (0..vars).collect();
    for pair in equations.iter().flat_map(|equation| equation.vars.windows(2)) {
        let (first, second) =
            (root(&mut parents, pair[0].index()), root(&mut parents, pair[1].index()));
        parents[first] = second;
    }
    let mut systems: FxHashMap<usize, Vec<Equation>> = FxHashMap::default();
    equations.into_iter().for_each(|equation| {
        systems.entry(root(&mut parents, equation.vars[0].index())).or_default().push(equation)
    });
    systems.into_values().filter(|system| system.len() > 1).collect()
}

/// The system in reduced row echelon form: each equation's first variable is in no other. An
/// equation without variables is 0 = 1. `None` if the system is too large or `budget` runs out.
fn reduce(system: &[Equation], budget: &mut u64) -> Option<Vec<Equation>> {
    let mut vars: Vec<Var> =
        system.iter().flat_map(|equation| equation.vars.iter().copied()).collect();
    vars.sort_unstable();
    vars.dedup();
    let words =
        Some((vars.len() + 1).div_ceil(64)).filter(|words| words * system.len() <= MOST_CELLS)?;
    let row = |equation: &Equation| {
        let mut row = vec![0u64; words];
        let columns = equation
            .vars
            .iter()
            .filter_map(|var| vars.binary_search(var).ok())
            .chain(equation.odd.then_some(vars.len()));
        columns.for_each(|column| row[column / 64] |= 1 << (column % 64));
        row
    };
    let columns = |row: &[u64]| -> Vec<usize> {
        let bits = |(index, &word): (usize, &u64)| {
            (0..64).filter(move |bit| word >> bit & 1 == 1).map(move |bit| 64 * index + bit)
        };
        row.iter().enumerate().filter(|(_, word)| **word != 0).flat_map(bits).collect()
    };
    let mut rows: Vec<Vec<u64>> = system.iter().map(row).collect();
    for index in 0..rows.len() {
        let Some(word) = rows[index].iter().position(|&word| word != 0) else { continue };
        let pivot_row = std::mem::take(&mut rows[index]);
        let (bit, mut work) = (pivot_row[word] & pivot_row[word].wrapping_neg(), 4 * rows.len());
        for other in
            rows.iter_mut().filter(|other| other.get(word).is_some_and(|word| word & bit != 0))
        {
            other[word..]
                .iter_mut()
                .zip(&pivot_row[word..])
                .for_each(|(word, pivot)| *word ^= pivot);
            work += words - word;
        }
        rows[index] = pivot_row;
        *budget = budget.checked_sub(work as u64)?;
    }
    let equation = |mut columns: Vec<usize>| {
        let odd = columns.pop_if(|last| *last == vars.len()).is_some();
        Equation { vars: columns.into_iter().map(|column| vars[column]).collect(), odd }
    };
    Some(
        rows.iter()
            .map(|row| columns(row))
            .filter(|columns| !columns.is_empty())
            .map(equation)
            .collect(),
    )
}

impl Cdcl {
    pub(super) fn solve_parities(&mut self, search_ticks: u64) {
        let cnf = self.open_clauses();
        let (equations, covered) = find_equations(&cnf);
        let is_mostly_parity = 10 * covered > 9 * cnf.len();
        let least = if is_mostly_parity { FREE_WORDS.0 } else { FREE_WORDS.1 };
        let (mut budget, before) = (least + search_ticks / TICKS_PER_WORD, self.stats.parities);
        for system in systems(equations, self.vars()) {
            for Equation { vars, odd } in reduce(&system, &mut budget).unwrap_or_default() {
                if let Some((first, rest)) = vars.split_first().filter(|_| is_mostly_parity) {
                    self.phases.prefer(first.lit(
                        rest.iter().fold(odd, |odd, var| odd ^ self.phases.saved[var.index()]),
                    ));
                    rest.iter().for_each(|var| self.phases.target[var.index()] = None);
                }
                match vars[..] {
                    _ if self.proof.is_some() => continue,
                    [] => self.refute(),
                    [only] => self.derive(&[only.lit(odd)]),
                    [first, second] => [true, false].into_iter().for_each(|value| {
                        self.derive(&[first.lit(value), second.lit(value == odd)])
                    }),
                    _ => continue,
                }
                self.stats.parities += 1;
            }
        }
        self.schedule.has_parity = is_mostly_parity || self.stats.parities > before;
    }
}
