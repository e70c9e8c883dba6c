//! Local search (ProbSAT) on the saved phases.
//!
//! It picks a false clause and flips one of its variables, with a chance that falls exponentially
//! in the number of clauses the flip would break. The assignment with the fewest false clauses
//! becomes the saved phases; if that is a model, search then finds it without a conflict.

use rand::RngExt;

use super::view::OpenClauses;
use super::{Cdcl, Setting};
use crate::Lit;
use crate::occurrences::Occurrences;

const MIN_TICKS: f64 = 200_000.0;
const FLIPS_BETWEEN_POLLS: u64 = 4096;
/// Flips that break this many clauses or more are all equally unlikely.
const MAX_BREAKS: i32 = 63;
/// Half of the walks use this base, whatever the clauses' lengths.
const PLAIN_BASE: f64 = 2.0;

/// The best known base of the exponential, by clause length.
const BASES: [(f64, f64); 6] =
    [(0.0, 2.0), (3.0, 2.5), (4.0, 2.85), (5.0, 3.7), (6.0, 5.1), (7.0, 7.4)];

#[derive(Clone, Copy, Default)]
struct Support {
    true_lits: u32,
    /// The xor of the variables of the true literals, which names the only one when there is one.
    critical: u32,
    position_if_false: u32,
}

struct Walker<'a> {
    cnf: &'a OpenClauses<'a>,
    occurrences: Occurrences,
    values: Vec<bool>,
    support: Vec<Support>,
    /// By variable: the clauses that it alone satisfies.
    breaks: Vec<u32>,
    false_clauses: Vec<u32>,
    ticks: u64,
}

impl<'a> Walker<'a> {
    fn new(cnf: &'a OpenClauses<'a>, values: Vec<bool>) -> Walker<'a> {
        let mut walker = Walker {
            cnf,
            occurrences: cnf.occurrences(),
            breaks: vec![0; values.len()],
            values,
            support: vec![Support::default(); cnf.len()],
            false_clauses: Vec::new(),
            ticks: 0,
        };
        for (index, clause) in cnf.clauses().enumerate() {
            let support = &mut walker.support[index];
            for lit in
                clause.iter().filter(|lit| walker.values[lit.var().index()] == lit.is_positive())
            {
                support.true_lits += 1;
                support.critical ^= lit.var().index() as u32;
            }
            if support.true_lits == 0 {
                support.position_if_false = walker.false_clauses.len() as u32;
                walker.false_clauses.push(index as u32);
            } else if support.true_lits == 1 {
                walker.breaks[support.critical as usize] += 1;
            }
        }
        walker
    }

    fn make_true(&mut self, lit: Lit) {
        let var = lit.var().index();
        self.values[var] = lit.is_positive();
        let gaining = self.occurrences.of(lit);
        let losing = self.occurrences.of(!lit);
        self.ticks += 2 + (gaining.len() + losing.len()) as u64 / 2;
        for &clause in gaining {
            let support = &mut self.support[clause as usize];
            let before = *support;
            support.true_lits += 1;
            support.critical ^= var as u32;
            if before.true_lits == 1 {
                self.breaks[before.critical as usize] -= 1;
            } else if before.true_lits == 0 {
                self.breaks[var] += 1;
                self.false_clauses.swap_remove(before.position_if_false as usize);
                if let Some(&moved) = self.false_clauses.get(before.position_if_false as usize) {
                    self.support[moved as usize].position_if_false = before.position_if_false;
                }
            }
        }
        for &clause in losing {
            let support = &mut self.support[clause as usize];
            support.true_lits -= 1;
            support.critical ^= var as u32;
            if support.true_lits == 1 {
                self.breaks[support.critical as usize] += 1;
            } else if support.true_lits == 0 {
                self.breaks[var] -= 1;
                support.position_if_false = self.false_clauses.len() as u32;
                self.false_clauses.push(clause);
            }
        }
    }

    /// `roll` is uniform in 0..1, and `weights` is indexed by the number of clauses broken.
    fn pick(&self, clause: u32, weights: &[f64], roll: f64) -> Lit {
        let lits = &self.cnf[clause as usize];
        let weight =
            |lit: &Lit| weights[(self.breaks[lit.var().index()] as usize).min(weights.len() - 1)];
        let mut remaining = roll * lits.iter().map(weight).sum::<f64>();
        let chosen = lits.iter().find(|lit| {
            remaining -= weight(lit);
            remaining < 0.0
        });
        *chosen.unwrap_or(&lits[0])
    }
}

/// Interpolates in [`BASES`], and extends its last stretch.
fn base_for(length: f64) -> f64 {
    let [(x0, y0), (x1, y1)] = BASES
        .array_windows()
        .copied()
        .find(|pair| length <= pair[1].0)
        .unwrap_or([BASES[4], BASES[5]]);
    y0 + (y1 - y0) * (length - x0) / (x1 - x0)
}

impl Cdcl {
    pub(super) fn walk(&mut self) {
        let elapsed = self.stats.ticks - self.phases.ticks_at_last_walk;
        self.phases.ticks_at_last_walk = self.stats.ticks;
        let effort = self.options.share(Setting::WalkEffort, elapsed);
        let budget = effort + self.options.interval(MIN_TICKS);
        self.clean();
        let cnf = OpenClauses::new(&self.arena, &self.watches);
        let average_length = cnf.lit_count() as f64 / cnf.len().max(1) as f64;
        let base = if self.rng.random() { base_for(average_length) } else { PLAIN_BASE };
        let weights: Vec<f64> = (0..=MAX_BREAKS).map(|broken| base.powi(-broken)).collect();

        let mut walker = Walker::new(&cnf, self.phases.saved.clone());
        let mut fewest = walker.false_clauses.len();
        // The variables flipped since the best assignment, which the saved phases hold.
        let mut changed = Vec::new();
        let mut is_changed = vec![false; self.phases.saved.len()];
        for step in 0u64.. {
            let interrupted = step % FLIPS_BETWEEN_POLLS == 0 && self.interrupt.check().is_err();
            if fewest == 0 || walker.ticks > budget || interrupted {
                break;
            }
            let clause = walker.false_clauses[self.rng.random_range(0..walker.false_clauses.len())];
            let lit = walker.pick(clause, &weights, self.rng.random());
            walker.make_true(lit);
            if !std::mem::replace(&mut is_changed[lit.var().index()], true) {
                changed.push(lit.var().index());
            }
            if walker.false_clauses.len() < fewest {
                fewest = walker.false_clauses.len();
                for var in changed.drain(..) {
                    self.phases.saved[var] = walker.values[var];
                    is_changed[var] = false;
                }
            }
        }
    }
}
