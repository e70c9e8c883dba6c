//! The binary backbone: a literal from which the binary clauses alone lead to a contradiction is
//! false. Its negation follows by unit propagation.
//!
//! What one probe has reached without a contradiction cannot take part in another's, so a round
//! visits each literal once. The idea is from Froleyks, Yu and Biere, "BIG backbones" (2023).

use rand::seq::SliceRandom;

use super::super::{Cdcl, Setting};
use crate::Lit;

const MIN_TICKS: u64 = 100_000;
const PROBES_BETWEEN_POLLS: u64 = 1024;
const ENTRIES_PER_TICK: u64 = 8;

impl Cdcl {
    pub(super) fn probe_binaries(&mut self, search_ticks: u64) {
        let effort = self.options.share(Setting::BackboneEffort, search_ticks);
        let limit = self.stats.ticks + effort + MIN_TICKS;
        let implies_some = |lit: &Lit| self.watches.partners(!*lit).next().is_some();
        let mut untried: Vec<Lit> = Lit::first(self.vars()).filter(implies_some).collect();
        untried.shuffle(&mut self.rng);
        let mut probes = 0;
        while !untried.is_empty() {
            // By literal: the one that implied it in this round.
            let mut parents = vec![None; 2 * self.vars()];
            self.stats.ticks += parents.len() as u64 / ENTRIES_PER_TICK;
            for lit in std::mem::take(&mut untried) {
                probes += 1;
                if self.stats.ticks > limit
                    || probes % PROBES_BETWEEN_POLLS == 0 && self.interrupt.check().is_err()
                {
                    return;
                } else if !self.is_unassigned(lit) || parents[lit.index()].is_some() {
                    continue;
                } else if parents[(!lit).index()].is_some() {
                    // It contradicts an earlier probe, not itself, so it waits for the next round.
                    untried.push(lit);
                } else if let Some(failed) = self.failed_literal(lit, &mut parents) {
                    self.stats.backbone += 1;
                    self.derive(&[!failed]);
                    if !self.settle_at_root() {
                        return;
                    }
                }
            }
        }
    }

    /// Follows the binary clauses from `probe`. At a contradiction it takes back what it reached,
    /// and returns the last literal that leads to both sides.
    fn failed_literal(&mut self, probe: Lit, parents: &mut [Option<Lit>]) -> Option<Lit> {
        parents[probe.index()] = Some(probe);
        let mut reached = vec![probe];
        let mut next = 0;
        while let Some(&lit) = reached.get(next) {
            next += 1;
            self.stats.ticks += 1 + self.watches.of(!lit).len() as u64 / ENTRIES_PER_TICK;
            for implied in self.watches.partners(!lit) {
                if parents[(!implied).index()].is_some() {
                    let path = |from: Lit| -> Vec<Lit> {
                        let up = |at: &Lit| parents[at.index()].filter(|parent| parent != at);
                        std::iter::successors(Some(from), up).collect()
                    };
                    let shared = path(lit).into_iter().rev().zip(path(!implied).into_iter().rev());
                    let fork = shared.take_while(|(one, other)| one == other).last();
                    reached.iter().for_each(|lit| parents[lit.index()] = None);
                    return fork.map(|(fork, _)| fork);
                } else if self.is_unassigned(implied) && parents[implied.index()].is_none() {
                    parents[implied.index()] = Some(lit);
                    reached.push(implied);
                }
            }
        }
        None
    }
}
