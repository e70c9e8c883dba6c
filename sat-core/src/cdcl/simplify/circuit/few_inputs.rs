//! Seeking a few variables from which all others follow, where peeling finds no way down.
//!
//! That is usual when a tool has put the outputs' values into the clauses. A few inputs must each be
//! read often to drive a large circuit, so the most used variables are taken first. Then come those
//! that are closest to what is defined so far.

use std::cmp::Reverse;

use super::super::super::view::OpenClauses;
use super::recover::{Builder, Layout};
use crate::occurrences::Occurrences;
use crate::{Interrupt, Unknown, Var};

/// The search is given up at this many inputs, most of which may be redundant.
const MAX_TAKEN: usize = 128;
/// So many are taken by how often they are used.
const MOST_USED: usize = 32;
/// Trying every pattern of so few inputs is quicker than looking for redundant ones.
const FEW_ENOUGH: usize = 16;

/// A layout with at most `max_inputs`.
pub(super) fn find_few_inputs(
    cnf: &OpenClauses,
    occurrences: &Occurrences,
    max_inputs: usize,
    interrupt: &Interrupt,
) -> Result<Option<Layout>, Unknown> {
    let lay_out = |order: &[Var]| {
        let mut builder = Builder::new(cnf, occurrences, interrupt).with_windows();
        let mut order = order.iter().copied();
        while let Some(var) = order.next().or_else(|| builder.closest()) {
            builder.add_input(var)?;
            if builder.input_count() > MAX_TAKEN {
                return Ok(None);
            }
        }
        Ok(builder.finish())
    };
    let mut uses: Vec<usize> =
        Var::first(cnf.vars()).map(|var| occurrences.of_var(var).len()).collect();
    let mut by_use = Vec::new();
    while by_use.len() < MOST_USED.min(cnf.vars())
        && let Some(var) = Var::first(cnf.vars()).min_by_key(|var| Reverse(uses[var.index()]))
    {
        uses[var.index()] = 0;
        by_use.push(var);
    }
    let Some(mut layout) = lay_out(&by_use)? else { return Ok(None) };
    for needed in 0..max_inputs {
        if layout.inputs.len() <= FEW_ENOUGH {
            break;
        }
        // The input that came last is needed. Taken early, it may define some of the others.
        let Some(doubtful @ [_, _, ..]) = layout.inputs.get_mut(needed..) else { break };
        doubtful.rotate_right(1);
        match lay_out(&layout.inputs)? {
            Some(next) if next.inputs.len() < layout.inputs.len() => layout = next,
            _ => break,
        }
    }
    Ok((layout.inputs.len() <= max_inputs).then_some(layout))
}
