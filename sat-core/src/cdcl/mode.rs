//! Taking turns between two styles of search. Focused mode tends to find refutations and stable
//! mode models; they get equal time, in turns that grow.

use super::options::{growth, log_scale};
use super::{Cdcl, Options, Setting, Technique};
use crate::Var;

const FIRST_TURN_CONFLICTS: f64 = 1000.0;
/// Conflicts between bursts of random decisions, and in a burst, at first.
const RANDOM_INTERVAL: f64 = 500.0;
const RANDOM_LENGTH: f64 = 10.0;
/// In each cycle of so many focused turns, one forces the initial phase and one its opposite.
const PHASE_CYCLE: u64 = 8;
const INITIAL_PHASE_TURN: u64 = 1;
const INVERTED_PHASE_TURN: u64 = 3;

pub(super) struct Mode {
    pub stable: bool,
    switches: u64,
    /// The conflict count that ends a focused turn, or the tick count that ends a stable one.
    limit: u64,
    ticks_at_start: u64,
    random_bursts: u64,
    random_from: u64,
    random_until: u64,
}

impl Mode {
    pub fn new(options: &Options) -> Mode {
        let both = options.uses(Technique::Stable) && options.uses(Technique::Focused);
        Mode {
            stable: options.uses(Technique::Stable) && !both,
            switches: 0,
            limit: if both { options.interval(FIRST_TURN_CONFLICTS) } else { u64::MAX },
            ticks_at_start: 0,
            random_bursts: 0,
            random_from: options.interval(RANDOM_INTERVAL),
            random_until: 0,
        }
    }

    /// How often both modes have had their turn.
    #[inline]
    fn rounds(&self) -> u64 {
        self.switches / 2
    }

    /// Some focused turns ignore the saved phases, to get away from them.
    #[inline]
    pub fn forced_phase(&self, initial: bool) -> Option<bool> {
        match self.rounds() % PHASE_CYCLE {
            INITIAL_PHASE_TURN => Some(initial),
            INVERTED_PHASE_TURN => Some(!initial),
            _ => None,
        }
    }

    /// Whether decisions are random for now. A burst starts only from an empty trail.
    #[inline]
    pub fn wants_random(&mut self, conflicts: u64, at_start: bool, options: &Options) -> bool {
        if !self.stable && at_start && conflicts >= self.random_from {
            self.random_bursts += 1;
            let scale = log_scale(self.random_bursts);
            self.random_until = conflicts + (RANDOM_LENGTH * scale) as u64;
            self.random_from = self.random_until
                + options.interval(RANDOM_INTERVAL * growth(self.random_bursts, 1));
        }
        !self.stable && conflicts < self.random_until
    }
}

impl Cdcl {
    #[inline]
    pub(super) fn mode_switch_due(&self) -> bool {
        self.mode.limit <= if self.mode.stable { self.stats.ticks } else { self.stats.conflicts }
    }

    pub(super) fn switch_mode(&mut self) {
        let mode = &mut self.mode;
        mode.stable = !mode.stable;
        mode.switches += 1;
        // Stable mode's conflicts are slower, so its turn is measured in ticks to be as long.
        mode.limit = if mode.stable {
            let focused_ticks = self.stats.ticks - mode.ticks_at_start;
            self.stats.ticks + self.options.share(Setting::StableShare, focused_ticks)
        } else {
            self.stats.conflicts
                + self.options.interval(FIRST_TURN_CONFLICTS * growth(mode.rounds() + 1, 4))
        };
        mode.ticks_at_start = self.stats.ticks;
        self.restarts.begin_turn(self.stats.conflicts);
        self.refill_decision_order();
    }

    /// Makes every unassigned variable eligible in the current mode's order.
    pub(super) fn refill_decision_order(&mut self) {
        self.queue.rewind();
        if self.mode.stable {
            Var::first(self.vars()).for_each(|var| self.heap.insert(var));
        }
    }
}
