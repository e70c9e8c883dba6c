//! The literals that all models share.

use crate::{Lit, Solver, Unknown, Var};

/// The literals over `vars` that are true in every model under `assumptions`, in the order of
/// `vars`; `None` if there is no model.
pub fn backbone(
    solver: &mut (impl Solver + ?Sized),
    assumptions: &[Lit],
    vars: &[Var],
) -> Result<Option<Vec<Lit>>, Unknown> {
    solver.ensure_vars(vars.iter().map(|var| var.index() + 1).max().unwrap_or(0));
    let Some(first) = solver.solve_assuming(assumptions).into_model()? else { return Ok(None) };
    let mut candidates: Vec<Lit> =
        vars.iter().rev().map(|&var| var.lit(first.value(var))).collect();
    let mut backbone = Vec::new();
    let mut trial = assumptions.to_vec();
    let mut hints_are_stale = true;
    while let Some(candidate) = candidates.pop() {
        // A model that differs in many places rules out many candidates at once.
        if hints_are_stale {
            candidates.iter().for_each(|&other| solver.prefer(!other));
        }
        trial.push(!candidate);
        let model = solver.solve_assuming(&trial).into_model()?;
        trial.pop();
        hints_are_stale = model.is_some();
        match model {
            Some(model) => candidates.retain(|&other| model.holds(other)),
            None => backbone.push(candidate),
        }
    }
    Ok(Some(backbone))
}
