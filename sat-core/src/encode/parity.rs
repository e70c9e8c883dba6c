//! Parity constraints, in pieces that the solver recovers for Gaussian elimination.

use std::collections::VecDeque;

use crate::lit::vars_needed;
use crate::{ClauseSink, Lit};

/// A piece over k literals takes 2^(k-1) clauses.
const MAX_PIECE_WIDTH: usize = 4;

/// The number of true `lits` is odd, or else even.
pub fn parity(sink: &mut (impl ClauseSink + ?Sized), lits: &[Lit], odd: bool) {
    sink.ensure_vars(vars_needed(lits));
    let mut rest: VecDeque<Lit> = lits.iter().copied().collect();
    while rest.len() > MAX_PIECE_WIDTH {
        let sum = sink.new_lit();
        let piece: Vec<Lit> = rest.drain(..MAX_PIECE_WIDTH - 1).chain([sum]).collect();
        forbid_other_parity(sink, &piece, false);
        rest.push_front(sum);
    }
    forbid_other_parity(sink, rest.make_contiguous(), odd);
}

fn forbid_other_parity(sink: &mut (impl ClauseSink + ?Sized), lits: &[Lit], odd: bool) {
    let is_forbidden = |true_ones: &u32| (true_ones.count_ones() % 2 == 1) != odd;
    for true_ones in (0..1 << lits.len()).filter(is_forbidden) {
        let differs = |(place, lit): (usize, &Lit)| lit.negated_if(true_ones >> place & 1 == 1);
        let clause: Vec<Lit> = lits.iter().enumerate().map(differs).collect();
        sink.add_clause(&clause);
    }
}
