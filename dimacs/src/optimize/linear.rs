//! Linear constraints over literals, with coefficients of any size, and how a solver gets them.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use sat_core::encode::{self, Cardinality};
use sat_core::formula::Bound;
use sat_core::{Lit, Model, Solver};

/// Up to so many literals, at-most-one is written pair by pair, as the solver recognises it best.
const MOST_PAIRWISE: usize = 128;
/// Very large coefficients are added in pieces of so many bits.
const LIMB_BITS: u32 = 32;

pub type Term = (BigInt, Lit);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    AtLeast,
    AtMost,
    Exactly,
}

pub struct Constraint {
    pub terms: Vec<Term>,
    pub relation: Relation,
    pub bound: BigInt,
}

impl Constraint {
    pub fn is_met_by(&self, model: &Model) -> bool {
        let counted = self.terms.iter().filter(|&&(_, lit)| model.holds(lit));
        let sum: BigInt = counted.map(|(weight, _)| weight).sum();
        match self.relation {
            Relation::AtLeast => sum >= self.bound,
            Relation::AtMost => sum <= self.bound,
            Relation::Exactly => sum == self.bound,
        }
    }

    pub fn encode(&self, solver: &mut dyn Solver) {
        let signs: &[i8] = match self.relation {
            Relation::AtLeast => &[1],
            Relation::AtMost => &[-1],
            Relation::Exactly => &[1, -1],
        };
        signs
            .iter()
            .filter_map(|&sign| self.normal_form(sign))
            .for_each(|form| form.encode(solver));
    }

    /// Of "`sign` times the sum is at least `sign` times the bound"; `None` if that always holds.
    fn normal_form(&self, sign: i8) -> Option<NormalForm> {
        let mut degree = &self.bound * sign;
        let mut by_var: BTreeMap<_, BigInt> = BTreeMap::new();
        for (weight, lit) in &self.terms {
            let (weight, sum) = (weight * sign, by_var.entry(lit.var()).or_default());
            if lit.is_positive() {
                *sum += weight;
            } else {
                degree -= &weight;
                *sum -= weight;
            }
        }
        by_var.retain(|_, weight| weight.sign() != Sign::NoSign);
        degree -= by_var.values().filter(|weight| weight.sign() == Sign::Minus).sum::<BigInt>();
        let (Sign::Plus, degree) = degree.into_parts() else { return None };
        let saturated = by_var.into_iter().map(|(var, weight)| {
            let (sign, size) = weight.into_parts();
            (size.min(degree.clone()), var.lit(sign == Sign::Plus))
        });
        let mut terms: Vec<(BigUint, Lit)> = saturated.collect();
        let weights = terms.iter().map(|(weight, _)| weight.clone());
        let divisor = weights.reduce(|a, b| a.gcd(&b)).unwrap_or_else(|| degree.clone());
        terms.iter_mut().for_each(|(weight, _)| *weight /= &divisor);
        Some(NormalForm { terms, degree: degree.div_ceil(&divisor) })
    }
}

/// The weights of the true literals reach `degree`. Each is from 1 to that.
struct NormalForm {
    terms: Vec<(BigUint, Lit)>,
    degree: BigUint,
}

impl NormalForm {
    fn encode(&self, solver: &mut dyn Solver) {
        let lits: Vec<Lit> = self.terms.iter().map(|&(_, lit)| lit).collect();
        let total: BigUint = self.terms.iter().map(|(weight, _)| weight).sum();
        if total < self.degree {
            solver.add_clause(&[]);
        } else if self.degree == BigUint::from(1u8) {
            solver.add_clause(&lits);
        } else if total == lits.len().into() && total == &self.degree + 1u8 {
            let failing: Vec<Lit> = lits.iter().map(|&lit| !lit).collect();
            let how = if lits.len() <= MOST_PAIRWISE {
                Cardinality::Pairwise
            } else {
                Cardinality::Totalizer
            };
            encode::at_most(solver, &failing, 1, how);
        } else if let Some(holds) = self.keep_whole(solver) {
            solver.add_clause(&[holds]);
        } else if let (Some(terms), Ok(degree)) = (self.narrowed(), i64::try_from(&self.degree)) {
            encode::weighted_sum(solver, &terms, Bound::AtLeast, degree);
        } else {
            self.add_in_limbs(solver, &total);
        }
    }

    /// The terms, if their weights fit the type.
    fn narrowed<T: for<'a> TryFrom<&'a BigUint>>(&self) -> Option<Vec<(T, Lit)>> {
        self.terms.iter().map(|(weight, lit)| Some((T::try_from(weight).ok()?, *lit))).collect()
    }

    fn keep_whole(&self, solver: &mut dyn Solver) -> Option<Lit> {
        solver.control()?.sum_exceeds(&self.narrowed()?, u64::try_from(&self.degree).ok()? - 1)
    }

    /// Adds the terms to the constant that makes the sum overflow exactly when it reaches the degree.
    fn add_in_limbs(&self, solver: &mut dyn Solver, total: &BigUint) {
        let limbs = total.bits().div_ceil(LIMB_BITS.into());
        let always = solver.new_lit();
        solver.add_clause(&[always]);
        let constant =
            ((BigUint::from(1u8) << (limbs * u64::from(LIMB_BITS))) - &self.degree, always);
        let terms = self.terms.iter().chain([&constant]);
        let mut carry: Vec<Lit> = Vec::new();
        for limb in 0..limbs as usize {
            let pieces = terms
                .clone()
                .filter_map(|(weight, lit)| Some((weight.iter_u32_digits().nth(limb)?, *lit)));
            let carried = carry.iter().enumerate().map(|(place, &bit)| (1 << place, bit));
            let bits = encode::binary_sum(solver, &pieces.chain(carried).collect::<Vec<_>>());
            carry = bits.into_iter().skip(LIMB_BITS as usize).collect();
        }
        solver.add_clause(&carry);
    }
}
