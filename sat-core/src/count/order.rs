//! Priorities for decisions from a tree decomposition, so that the formula soon falls apart and the
//! same parts come up again (Korhonen and Järvisalo, 2021).

use super::decomposition::Decomposition;
use super::problem::Problem;
use crate::{Interrupt, Unknown};

const BASE_WEIGHT: f64 = 100.0;
const GREATEST_WEIGHT: f64 = 1e7;

/// For each variable, a number that is 0 or more. The narrower the formula's cuts, the further the
/// numbers are apart, and the less the search's own scores matter.
pub fn priorities(problem: &Problem, interrupt: &Interrupt) -> Result<Vec<f32>, Unknown> {
    let vars = problem.var_count();
    let Some(decomposition) = Decomposition::best(&problem.cnf, interrupt)? else {
        return Ok(vec![0.0; vars]);
    };
    let width = decomposition.width().max(1);
    // Working outward takes time quadratic in the length. Halving does not, but has three cuts open
    // at a time instead of one. It needs every variable of a cut to be free for a decision.
    let is_long = decomposition.height() as f64 > 4f64.powi(width as i32);
    let halves = is_long && !problem.roles.iter().any(|role| role.is_hidden());
    let depths =
        if halves { decomposition.depths_by_halving() } else { decomposition.depths_from_middle() };
    let deepest = depths.iter().copied().max().unwrap_or(0).max(1);
    let narrowness = vars as f64 / width as f64;
    let weight = (BASE_WEIGHT * narrowness.exp()).min(GREATEST_WEIGHT);
    let priority = |&depth: &usize| (weight * (deepest - depth) as f64 / deepest as f64) as f32;
    Ok(depths[..vars].iter().map(priority).collect())
}
