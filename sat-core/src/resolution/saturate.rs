//! The given-clause loop, with a set of support and subsumption.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{Reason, Step, given_steps, steps_used};
use crate::lit::resolve;
use crate::{Cnf, Interrupt, Lit, Unknown, Var};

/// Resolves clauses until the empty one appears, or nothing new does: then `cnf` has a model, and
/// the result is `None`.
///
/// * **Set of support.** Each resolution involves a clause whose position `supports` accepts, or
///   a descendant of one. That misses a contradiction among the other clauses alone, so if it
///   finds nothing the search runs again with every clause in support.
/// * **Shortest first.** The next clause taken is the one with the fewest literals.
/// * **Subsumption.** A clause that holds all the literals of another says less, and is dropped.
///
/// After `budget` comparisons of two clauses the error is [`Unknown::SearchLimit`].
pub fn saturate(
    cnf: &Cnf,
    supports: impl Fn(usize) -> bool,
    mut budget: u64,
    interrupt: &Interrupt,
) -> Result<Option<Vec<Step>>, Unknown> {
    match search(cnf, &supports, &mut budget, interrupt)? {
        None => search(cnf, &|_| true, &mut budget, interrupt),
        found => Ok(found),
    }
}

fn search(
    cnf: &Cnf,
    supports: &dyn Fn(usize) -> bool,
    budget: &mut u64,
    interrupt: &Interrupt,
) -> Result<Option<Vec<Step>>, Unknown> {
    /// Storing a resolvent costs about as much as this many comparisons, and one for each literal.
    const RESOLVENT_COST: usize = 10;
    let mut spend = |cost: usize| {
        *budget = budget.checked_sub(cost as u64).ok_or(Unknown::SearchLimit)?;
        Ok::<(), Unknown>(())
    };
    let mut steps = given_steps(cnf);
    // How many resolutions each step took, and the least that each clause has taken.
    let mut effort = vec![0usize; steps.len()];
    let mut least_effort = FxHashMap::default();
    let mut usable = Vec::new();
    let mut waiting = BinaryHeap::new();
    for (position, Step { clause, .. }) in steps.iter().enumerate() {
        if clause.windows(2).any(|pair| pair[0] == !pair[1]) {
            continue;
        } else if supports(position) || clause.is_empty() {
            waiting.push(Reverse((clause.len(), 0, position)));
        } else {
            usable.push(position);
        }
    }
    while let Some(Reverse((length, _, given))) = waiting.pop() {
        if length == 0 {
            return Ok(Some(steps_used(steps, given)));
        }
        interrupt.check()?;
        spend(usable.len())?;
        if usable.iter().any(|&other| subsumes(&steps[other].clause, &steps[given].clause)) {
            continue;
        }
        usable.retain(|&other| {
            let new = &steps[given].clause;
            let old = &steps[other].clause;
            !subsumes(new, old)
        });
        for &other in &usable {
            let left = &steps[given].clause;
            let right = &steps[other].clause;
            let Some(pivot) = only_clash(left, right) else { continue };
            let clause = resolve(left, right, pivot);
            spend(RESOLVENT_COST + clause.len())?;
            let taken = effort[given].saturating_add(effort[other]).saturating_add(1);
            if least_effort.get(&clause).is_none_or(|&least| taken < least) {
                least_effort.insert(clause.clone(), taken);
                waiting.push(Reverse((clause.len(), taken, steps.len())));
                effort.push(taken);
                steps.push(Step { clause, reason: Reason::Resolved([other, given], pivot) });
            }
        }
        usable.push(given);
    }
    Ok(None)
}

fn subsumes(stronger: &[Lit], weaker: &[Lit]) -> bool {
    stronger.len() <= weaker.len() && stronger.iter().all(|lit| weaker.binary_search(lit).is_ok())
}

/// The variable on which two clauses disagree. If there are several, each resolvent is always
/// true, and so of no use.
fn only_clash(left: &[Lit], right: &[Lit]) -> Option<Var> {
    let mut clashes = left.iter().filter(|&&lit| right.binary_search(&!lit).is_ok());
    match (clashes.next(), clashes.next()) {
        (Some(only), None) => Some(only.var()),
        _ => None,
    }
}
