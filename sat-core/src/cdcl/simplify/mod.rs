//! Simplifying the clauses between stretches of search.
//!
//! Nothing here runs before the formula has proved hard enough to cause conflicts, and each
//! technique may spend a fixed share of the ticks that search has spent.

mod congruence;
mod dense;
mod eliminate;
mod gates;
mod matching;
mod parity;
mod substitute;
mod subsume;
mod vivify;

use super::options::growth;
use super::{Cdcl, Options, Technique};
use crate::{Lit, Var};

const PROBE_INTERVAL: f64 = 1000.0;
const ELIMINATE_INTERVAL: f64 = 2000.0;

pub(super) struct Schedule {
    probes: u64,
    probe_at: u64,
    ticks_at_last_probe: u64,
    eliminations: u64,
    eliminate_at: u64,
    ticks_at_last_elimination: u64,
    /// How many more clauses than it removes an elimination may add.
    allowed_growth: usize,
    /// Clauses that the user has added, in all and when structure was last looked for.
    pub clauses_added: u64,
    clauses_at_last_look: u64,
    /// The last look found parity constraints.
    has_parity: bool,
    /// Probes to let pass before gates are compared again, and the length of the last pause.
    congruence_pause: (u32, u32),
}

impl Schedule {
    pub fn new(options: &Options) -> Schedule {
        Schedule {
            probes: 0,
            probe_at: options.interval(PROBE_INTERVAL),
            ticks_at_last_probe: 0,
            eliminations: 0,
            eliminate_at: if options.uses(Technique::Eliminate) {
                options.interval(ELIMINATE_INTERVAL)
            } else {
                u64::MAX
            },
            ticks_at_last_elimination: 0,
            allowed_growth: 0,
            clauses_added: 0,
            clauses_at_last_look: 0,
            has_parity: false,
            congruence_pause: (0, 0),
        }
    }
}

impl Cdcl {
    #[inline]
    pub(super) fn probe_due(&self) -> bool {
        self.stats.conflicts >= self.schedule.probe_at
    }

    #[inline]
    pub(super) fn eliminate_due(&self) -> bool {
        self.stats.conflicts >= self.schedule.eliminate_at
    }

    /// The techniques that keep every variable's meaning.
    pub(super) fn run_probes(&mut self) {
        let search_ticks = self.stats.ticks - self.schedule.ticks_at_last_probe;
        let is_new = self.schedule.clauses_added > 2 * self.schedule.clauses_at_last_look;
        if is_new {
            self.schedule.clauses_at_last_look = self.schedule.clauses_added;
        }
        self.simplify(Technique::Matching, is_new && self.proof.is_none(), Cdcl::count_pigeons);
        self.simplify(Technique::Gauss, is_new || self.schedule.has_parity, |solver| {
            solver.solve_parities(search_ticks)
        });
        let (wait, pause) = self.schedule.congruence_pause;
        self.schedule.congruence_pause = (wait.saturating_sub(1), pause);
        self.simplify(Technique::Congruence, wait == 0, |solver| {
            let pause = if solver.merge_congruent_gates() { 0 } else { 2 * pause + 1 };
            solver.schedule.congruence_pause = (pause, pause);
        });
        self.simplify(Technique::Substitute, true, Cdcl::substitute);
        self.simplify(Technique::Vivify, true, |solver| solver.vivify(search_ticks));
        let schedule = &mut self.schedule;
        schedule.probes += 1;
        schedule.probe_at = self.stats.conflicts
            + self.options.interval(2.0 * PROBE_INTERVAL * growth(schedule.probes, 3));
        schedule.ticks_at_last_probe = self.stats.ticks;
    }

    pub(super) fn run_elimination(&mut self) {
        let search_ticks = self.stats.ticks - self.schedule.ticks_at_last_elimination;
        self.simplify(Technique::Eliminate, true, |solver| solver.eliminate(search_ticks));
        let schedule = &mut self.schedule;
        schedule.eliminations += 1;
        schedule.eliminate_at = self.stats.conflicts
            + self.options.interval(3.0 * ELIMINATE_INTERVAL * growth(schedule.eliminations, 2));
        schedule.ticks_at_last_elimination = self.stats.ticks;
    }

    /// Runs `work` at a fully propagated root, off the search's clock.
    fn simplify(&mut self, technique: Technique, wanted: bool, work: impl FnOnce(&mut Cdcl)) {
        if wanted && self.uses(technique) && self.interrupt.check().is_ok() && self.settle_at_root()
        {
            let ticks = self.stats.ticks;
            work(self);
            self.stats.ticks = ticks;
        }
    }

    /// Variables that the user has assumed, or has needed back, are not removed.
    fn may_remove(&self, var: Var) -> bool {
        self.trail.is_free(var) && self.variables.is_removable(var)
    }

    /// Adds a clause that follows by unit propagation, or by reasoning that no proof is kept of.
    fn derive(&mut self, lits: &[Lit]) {
        let mut lits = lits.to_vec();
        if crate::lit::normalize(&mut lits) && !self.inconsistent {
            if lits.len() > 1 {
                self.log_add(&lits);
            }
            self.add_at_root(&mut lits, None);
        }
    }

    /// With the long clauses unwatched and units perhaps unpropagated: gets ready to search again.
    fn resume_watching(&mut self) {
        self.watch_from(0);
        self.trail.propagated = 0;
        if self.settle_at_root() {
            self.rebuild();
        }
    }
}
