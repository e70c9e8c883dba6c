//! Restarts: in focused mode when the recent glue is worse than usual, in stable mode after
//! 1, 1, 2, 1, 1, 2, 4, … periods (reluctant doubling).

use super::stats::Average;
use super::{Cdcl, Technique};

/// Focused mode restarts when the recent glue is this many times the usual.
const MARGIN: f64 = 1.1;
/// In conflicts.
const STABLE_PERIOD: f64 = 1024.0;
/// In periods.
const MAX_STABLE_WAIT: u64 = 1024;

#[derive(Default)]
pub(super) struct Restarts {
    fast_glue: Average<33>,
    slow_glue: Average<100_000>,
    /// Decisions for each conflict, in focused and in stable mode.
    decision_rates: [Average<100_000>; 2],
    decisions_before: u64,
    glue_is_high: bool,
    not_before: u64,
    /// Knuth's state for the Luby sequence: the number of the run of doublings, and its last wait.
    run: u64,
    wait: u64,
}

impl Restarts {
    pub fn note_conflict(&mut self, stable: bool, glue: u32, decisions: u64) {
        self.decision_rates[usize::from(stable)].add((decisions - self.decisions_before) as f64);
        self.decisions_before = decisions;
        if !stable {
            self.fast_glue.add(glue.into());
            self.slow_glue.add(glue.into());
            self.glue_is_high = self.fast_glue.get() >= MARGIN * self.slow_glue.get();
        }
    }

    pub fn decision_rate(&self, stable: bool) -> f64 {
        self.decision_rates[usize::from(stable)].get()
    }

    pub fn begin_turn(&mut self, conflicts: u64) {
        self.run = 0;
        self.wait = 0;
        self.not_before = conflicts;
    }

    fn next_stable_wait(&mut self) -> u64 {
        // A run ends at the highest power of two that divides its number.
        let last_of_run = self.run & self.run.wrapping_neg();
        if self.wait == last_of_run {
            self.run += 1;
            self.wait = 1;
        } else {
            self.wait *= 2;
        }
        if self.wait > MAX_STABLE_WAIT {
            self.run = 1;
            self.wait = 1;
        }
        self.wait
    }
}

impl Cdcl {
    #[inline]
    pub(super) fn restart_due(&self) -> bool {
        self.stats.conflicts >= self.restarts.not_before
            && (self.mode.stable || self.restarts.glue_is_high)
            && self.trail.level() as usize > self.assumptions.len()
            && self.uses(Technique::Restart)
    }

    pub(super) fn restart(&mut self) {
        self.stats.restarts += 1;
        let level = self.reusable_level();
        self.backtrack(level);
        let wait = if self.mode.stable {
            self.restarts.next_stable_wait() * self.options.interval(STABLE_PERIOD)
        } else {
            // One conflict at first, and one more for each tenfold of restarts.
            u64::from((self.stats.restarts + 9).ilog10())
        };
        self.restarts.not_before = self.stats.conflicts + wait;
    }

    /// The levels whose decisions rank above the next one would only be made again.
    fn reusable_level(&mut self) -> u32 {
        let assumed = self.assumptions.len();
        if !self.uses(Technique::ReuseTrail) {
            return assumed as u32;
        }
        let next = self.next_variable();
        let ranks_higher = |&&start: &&u32| {
            let decision = self.trail.lits[start as usize].var();
            if self.mode.stable {
                self.heap.scores[decision.index()] > self.heap.scores[next.index()]
            } else {
                self.queue.stamp(decision) > self.queue.stamp(next)
            }
        };
        (assumed + self.trail.starts[assumed..].iter().take_while(ranks_higher).count()) as u32
    }
}
