//! Sets of goals of which at most one can hold. Each is worth many cores, and needs no counter.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::objective::Objective;
use crate::{Lit, SearchControl};

/// How many implied literals are read, and how many pairs are compared.
const STEPS: usize = 20_000_000;

/// For each goal, those that unit propagation shows to exclude it.
type Rivals = FxHashMap<Lit, FxHashSet<Lit>>;

/// Charges for all but one goal of each set. The last fails only if none of them holds.
pub fn charge_cliques(solver: &mut dyn SearchControl, objective: &mut Objective) {
    let rivals = find_rivals(solver, objective);
    let mut goals: Vec<Lit> = rivals.keys().copied().collect();
    goals.sort_unstable_by_key(|goal| (rivals[goal].len(), *goal));
    let mut steps = 0;
    for goal in goals {
        while objective.weight(goal) > 0 && steps < STEPS {
            let clique = grow_clique(goal, &rivals, objective, &mut steps);
            if clique.len() == 1 {
                break;
            }
            let weight = objective.charge(&clique, clique.len() - 1);
            objective.add_clause(solver, &clique, weight);
        }
    }
}

fn find_rivals(solver: &mut dyn SearchControl, objective: &Objective) -> Rivals {
    let (mut rivals, mut steps) = (Rivals::default(), 0);
    for (goal, _) in objective.goals() {
        let implied = solver.implied_by(goal);
        steps += implied.len();
        for rival in implied.into_iter().map(|lit| !lit).filter(|&lit| objective.weight(lit) > 0) {
            rivals.entry(goal).or_default().insert(rival);
            rivals.entry(rival).or_default().insert(goal);
        }
        if steps > STEPS {
            break;
        }
    }
    rivals
}

/// Takes the rivals of `goal` greedily, the heaviest first.
fn grow_clique(goal: Lit, rivals: &Rivals, objective: &Objective, steps: &mut usize) -> Vec<Lit> {
    let has_weight = |&rival: &Lit| objective.weight(rival) > 0;
    let mut candidates: Vec<Lit> = rivals[&goal].iter().copied().filter(has_weight).collect();
    candidates.sort_by_cached_key(|&it| (objective.weight(it), Reverse(rivals[&it].len()), it));
    *steps += rivals[&goal].len();
    let mut clique = vec![goal];
    while let Some(member) = candidates.pop() {
        clique.push(member);
        *steps += candidates.len();
        let excluded = &rivals[&member];
        candidates.retain(|other| excluded.contains(other));
    }
    clique
}
