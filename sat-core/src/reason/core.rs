//! Minimal unsatisfiable sets of assumptions.

use rustc_hash::FxHashSet;

use crate::{Answer, Lit, Solver, Unknown};

/// Some of `candidates` that contradict the clauses together with `fixed`, and no longer do once
/// any one is left out; `None` if all of them together have a model.
///
/// Earlier candidates are kept in preference to later ones, and the result is in their order.
pub fn minimal_core(
    solver: &mut (impl Solver + ?Sized),
    fixed: &[Lit],
    candidates: &[Lit],
) -> Result<Option<Vec<Lit>>, Unknown> {
    let mut seen = FxHashSet::default();
    let mut untested: Vec<Lit> =
        candidates.iter().copied().filter(|&lit| seen.insert(lit)).collect();
    let mut needed: Vec<Lit> = Vec::new();
    let mut left_out = None;
    loop {
        match solver.solve_assuming(&[fixed, &needed, &untested].concat()) {
            Answer::Unknown(why) => return Err(why),
            Answer::Sat(_) if left_out.is_none() => return Ok(None),
            Answer::Sat(_) => needed.extend(left_out),
            Answer::Unsat(failed) => {
                let failed: FxHashSet<Lit> = failed.into_iter().collect();
                untested.retain(|lit| failed.contains(lit));
            }
        }
        left_out = untested.pop();
        if left_out.is_none() {
            needed.reverse();
            return Ok(Some(needed));
        }
    }
}
