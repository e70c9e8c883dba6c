//! Bounds on how many literals are true.

use super::gates::{Circuit, FALSE, Signal, TRUE, signals};
use crate::{ClauseSink, Lit};

/// A way to encode "k of these n literals". With each, unit propagation finds all that follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cardinality {
    /// Pairwise where that is small, else the totalizer.
    #[default]
    Auto,
    /// Forbids every subset that is one too large. It needs no helper variables but C(n, k + 1)
    /// clauses; past a million of those, the totalizer is used instead.
    Pairwise,
    /// A running count along the literals: about n × k variables.
    Sequential,
    /// A tree of counts: about n × log k variables and n × k clauses.
    Totalizer,
}

/// At most `k` of `lits` are true.
pub fn at_most(sink: &mut (impl ClauseSink + ?Sized), lits: &[Lit], k: usize, how: Cardinality) {
    between(sink, lits, 0, k, how);
}

/// At least `k` of `lits` are true.
pub fn at_least(sink: &mut (impl ClauseSink + ?Sized), lits: &[Lit], k: usize, how: Cardinality) {
    between(sink, lits, k, lits.len(), how);
}

/// Exactly `k` of `lits` are true.
pub fn exactly(sink: &mut (impl ClauseSink + ?Sized), lits: &[Lit], k: usize, how: Cardinality) {
    between(sink, lits, k, k, how);
}

/// Counts `lits` in unary, up to `cap`: output `i` is true exactly when more than `i` of them are.
/// Assuming an output or its negation bounds the count for one call.
pub fn unary_count(sink: &mut (impl ClauseSink + ?Sized), lits: &[Lit], cap: usize) -> Vec<Lit> {
    let mut circuit = Circuit::over(sink, lits);
    let count = totalizer(&mut circuit, &signals(lits), cap);
    count.into_iter().map(|output| circuit.lit(output)).collect()
}

fn between<S: ClauseSink + ?Sized>(
    sink: &mut S,
    lits: &[Lit],
    low: usize,
    high: usize,
    how: Cardinality,
) {
    let mut circuit = Circuit::over(sink, lits);
    let n = lits.len();
    let high = high.min(lits.len());
    if low > high {
        return circuit.clause([]);
    }
    let inputs = signals(lits);
    let negated: Vec<Signal> = inputs.iter().map(|&input| !input).collect();
    let subsets = binomial(n, high + 1).saturating_add(binomial(n, n - low + 1));
    let pairwise_limit = match how {
        Cardinality::Auto => 4 * n as u64 + 16,
        Cardinality::Pairwise => 1_000_000,
        _ => 0,
    };
    if subsets <= pairwise_limit {
        forbid_subsets(&mut circuit, &inputs, high + 1);
        return forbid_subsets(&mut circuit, &negated, n - low + 1);
    }
    // Counting the false literals is cheaper when most must be true.
    let cap = |low: usize, high: usize| if high < n { high + 1 } else { low };
    let (inputs, low, high) = match cap(n - high, n - low) < cap(low, high) {
        true => (negated, n - high, n - low),
        false => (inputs, low, high),
    };
    let count = match how {
        Cardinality::Sequential => sequential(&mut circuit, &inputs, cap(low, high)),
        _ => totalizer(&mut circuit, &inputs, cap(low, high)),
    };
    circuit.clause([reaches(&count, low)]);
    circuit.clause([!reaches(&count, high + 1)]);
}

/// C(n, k), or `u64::MAX` if that is far too many to list.
fn binomial(n: usize, k: usize) -> u64 {
    let Some(rest) = n.checked_sub(k) else { return 0 };
    (0..k.min(rest) as u64)
        .try_fold(1u64, |ways, i| Some(ways.checked_mul(n as u64 - i)? / (i + 1)))
        .unwrap_or(u64::MAX)
}

fn forbid_subsets<S: ClauseSink + ?Sized>(
    circuit: &mut Circuit<S>,
    inputs: &[Signal],
    size: usize,
) {
    let Some(left_out) = inputs.len().checked_sub(size) else { return };
    let mut chosen: Vec<usize> = (0..size).collect();
    loop {
        circuit.clause(chosen.iter().map(|&i| !inputs[i]));
        let Some(movable) = (0..size).rfind(|&i| chosen[i] < left_out + i) else { return };
        chosen[movable] += 1;
        for i in movable + 1..size {
            chosen[i] = chosen[i - 1] + 1;
        }
    }
}

/// Whether a unary count is `k` or more.
fn reaches(count: &[Signal], k: usize) -> Signal {
    k.checked_sub(1).map_or(TRUE, |index| count.get(index).copied().unwrap_or(FALSE))
}

fn sequential<S: ClauseSink + ?Sized>(
    circuit: &mut Circuit<S>,
    inputs: &[Signal],
    cap: usize,
) -> Vec<Signal> {
    let mut count = Vec::new();
    for &input in inputs {
        count = (1..=cap.min(count.len() + 1))
            .map(|k| circuit.threshold_step(input, reaches(&count, k - 1), reaches(&count, k)))
            .collect();
    }
    count
}

fn totalizer<S: ClauseSink + ?Sized>(
    circuit: &mut Circuit<S>,
    inputs: &[Signal],
    cap: usize,
) -> Vec<Signal> {
    if inputs.len() <= 1 || cap == 0 {
        return inputs[..inputs.len().min(cap)].to_vec();
    }
    let (left, right) = inputs.split_at(inputs.len() / 2);
    let left = totalizer(circuit, left, cap);
    let right = totalizer(circuit, right, cap);
    let sum: Vec<Signal> = (0..inputs.len().min(cap)).map(|_| circuit.fresh()).collect();
    for i in 0..=left.len() {
        for j in 0..=right.len().min(sum.len() - i) {
            circuit.clause([!reaches(&left, i), !reaches(&right, j), reaches(&sum, i + j)]);
            circuit.clause([
                reaches(&left, i + 1),
                reaches(&right, j + 1),
                !reaches(&sum, i + j + 1),
            ]);
        }
    }
    sum
}
