//! Pseudo-Boolean constraints: bounds on a weighted sum of literals.
//!
//! A decision diagram propagates well, so it is used while it is small. Beyond that the sum is
//! computed by binary adders, whose size is linear in the number of bits of the weights.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::gates::{Circuit, FALSE, Signal, TRUE};
use crate::formula::Bound;
use crate::{ClauseSink, Lit};

/// Most diagram nodes for each term, on average.
const NODES_PER_TERM: usize = 64;

/// A weight, and what must be true for it to count.
type Term = (i128, Signal);

/// The weights of the true literals in `terms` add up to at least, at most or exactly `limit`.
/// Weights may be negative, and a literal may occur more than once.
pub fn weighted_sum(
    sink: &mut (impl ClauseSink + ?Sized),
    terms: &[(i64, Lit)],
    bound: Bound,
    limit: i64,
) {
    let holds = weighted_sum_lit(sink, terms, bound, limit);
    sink.add_clause(&[holds]);
}

/// A literal that is true exactly when the constraint of [`weighted_sum`] holds.
pub fn weighted_sum_lit(
    sink: &mut (impl ClauseSink + ?Sized),
    terms: &[(i64, Lit)],
    bound: Bound,
    limit: i64,
) -> Lit {
    let lits: Vec<Lit> = terms.iter().map(|&(_, lit)| lit).collect();
    let terms: Vec<Term> =
        terms.iter().map(|&(weight, lit)| (weight.into(), Signal::Lit(lit))).collect();
    let mut circuit = Circuit::over(sink, &lits);
    let holds = compare(&mut circuit, &terms, bound, limit.into());
    circuit.lit(holds)
}

/// Adds up the weights of the true literals in `terms`, and gives the bits, least significant first.
/// Many bounds on one sum can share them, each as a [`weighted_sum_lit`] over the bits.
pub fn binary_sum(sink: &mut (impl ClauseSink + ?Sized), terms: &[(u32, Lit)]) -> Vec<Lit> {
    let lits: Vec<Lit> = terms.iter().map(|&(_, lit)| lit).collect();
    let terms: Vec<Term> =
        terms.iter().map(|&(weight, lit)| (weight.into(), Signal::Lit(lit))).collect();
    let mut circuit = Circuit::over(sink, &lits);
    let bits = add_in_binary(&mut circuit, &terms);
    bits.into_iter().map(|bit| circuit.lit(bit)).collect()
}

/// A signal that is true exactly when the sum of `terms` meets the bound.
pub(super) fn compare<S: ClauseSink + ?Sized>(
    circuit: &mut Circuit<S>,
    terms: &[Term],
    bound: Bound,
    mut limit: i128,
) -> Signal {
    // Constants move into the limit. A negative weight is made positive by w·x = w + (−w)·¬x.
    let mut positive = Vec::new();
    for &(weight, signal) in terms {
        match signal {
            Signal::Constant(value) => limit -= weight * i128::from(value),
            _ if weight > 0 => positive.push((weight, signal)),
            _ if weight < 0 => {
                limit -= weight;
                positive.push((-weight, !signal));
            }
            _ => {}
        }
    }
    // Heavy terms first keep the diagram small.
    positive.sort_by_key(|&(weight, _)| -weight);
    match bound {
        Bound::AtLeast => reaches(circuit, &positive, &[limit])[0],
        Bound::AtMost => !reaches(circuit, &positive, &[limit + 1])[0],
        Bound::Exactly => {
            let reached = reaches(circuit, &positive, &[limit, limit + 1]);
            circuit.and([reached[0], !reached[1]])
        }
    }
}

/// For each of `targets`, whether the sum of the positive `terms` is that or more.
fn reaches<S: ClauseSink + ?Sized>(
    circuit: &mut Circuit<S>,
    terms: &[Term],
    targets: &[i128],
) -> Vec<Signal> {
    let Some(layers) = diagram_layers(terms, targets) else {
        let bits = add_in_binary(circuit, terms);
        return targets.iter().map(|&target| binary_reaches(circuit, &bits, target)).collect();
    };
    // A node says that the terms from its layer on add up to an amount that is still needed. An
    // amount with no node has been reached already, or is out of reach.
    let lookup = |nodes: &BTreeMap<i128, Signal>, needed: i128| {
        nodes.get(&needed).copied().unwrap_or(Signal::Constant(needed <= 0))
    };
    let mut below = BTreeMap::new();
    for (&(weight, input), layer) in terms.iter().zip(layers).rev() {
        let node = |needed: i128| {
            let with = lookup(&below, needed - weight);
            let without = lookup(&below, needed);
            (needed, circuit.threshold_step(input, with, without))
        };
        below = layer.into_iter().map(node).collect();
    }
    targets.iter().map(|&target| lookup(&below, target)).collect()
}

/// Before each term, the amounts that can still be needed and reached; `None` if too many.
fn diagram_layers(terms: &[Term], targets: &[i128]) -> Option<Vec<BTreeSet<i128>>> {
    let mut budget = NODES_PER_TERM * terms.len();
    let mut available: i128 = terms.iter().map(|&(weight, _)| weight).sum();
    let mut needed: BTreeSet<i128> = targets.iter().copied().collect();
    let mut layers = Vec::new();
    for &(weight, _) in terms {
        needed.retain(|amount| (1..=available).contains(amount));
        budget = budget.checked_sub(needed.len())?;
        let next = needed.iter().flat_map(|&amount| [amount, amount - weight]).collect();
        layers.push(std::mem::replace(&mut needed, next));
        available -= weight;
    }
    Some(layers)
}

/// The bits of the sum, least significant first.
fn add_in_binary<S: ClauseSink + ?Sized>(circuit: &mut Circuit<S>, terms: &[Term]) -> Vec<Signal> {
    let total: i128 = terms.iter().map(|&(weight, _)| weight).sum();
    let mut bits = Vec::new();
    let mut column = VecDeque::new();
    for place in 0..i128::BITS - total.leading_zeros() {
        column.extend(terms.iter().filter(|term| term.0 >> place & 1 == 1).map(|term| term.1));
        let mut carries = VecDeque::new();
        // Each full adder turns three bits of the column into one, and a carry into the next.
        while column.len() > 1 {
            let [a, b, c] = [(); 3].map(|()| column.pop_front().unwrap_or(FALSE));
            let partial = circuit.xor(a, b);
            column.push_back(circuit.xor(partial, c));
            carries.push_back(circuit.majority(a, b, c));
        }
        bits.push(column.pop_front().unwrap_or(FALSE));
        column = carries;
    }
    bits
}

/// Whether the number with these `bits` is `target` or more. Where the target has a 1, the bit must
/// be set and the lower bits must reach too. Where it has a 0, either is enough.
fn binary_reaches<S: ClauseSink + ?Sized>(
    circuit: &mut Circuit<S>,
    bits: &[Signal],
    target: i128,
) -> Signal {
    if target <= 0 || target >> bits.len() != 0 {
        return Signal::Constant(target <= 0);
    }
    bits.iter().enumerate().fold(TRUE, |lower_bits_reach, (place, &bit)| {
        match target >> place & 1 {
            1 => circuit.and([bit, lower_bits_reach]),
            _ => circuit.or([bit, lower_bits_reach]),
        }
    })
}
