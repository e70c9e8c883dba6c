//! When the circuit's techniques run.
//!
//! Nothing tells at the start whether sweeping will settle a formula or only delay its search, so
//! they take turns. Sweeping's share of the time grows while most of that time goes to merges.

use std::sync::Arc;

use super::super::super::{Cdcl, Setting};
use super::netlist::Circuit;
use super::sweep::{Sweep, Work};
use crate::Var;

/// A turn has this many ticks for each literal of the gates, beyond its head start: the first turn,
/// and a later one, which has to load the gates again.
const OPENING_TICKS_PER_LIT: f64 = 3.0;
const TURN_TICKS_PER_LIT: f64 = 10.0;
/// Sweeping has at most this share of the time of search, and ends when it falls below the least.
const MAX_EFFORT: f64 = 0.5;
const MIN_EFFORT: f64 = 0.05;
/// The share doubles if more than the first part of a turn was useful, and halves below the second.
const WELL_SPENT: f64 = 0.5;
const ILL_SPENT: f64 = 0.15;
/// It does not halve while there is a merge for this many ticks.
const CHEAP_MERGE_TICKS: u64 = 10_000;
/// Search has at least these ticks between turns, in which it also sees an interrupt.
const MIN_WAIT: f64 = 200_000.0;

/// What waits for search to have taken some ticks.
struct Waiting<T> {
    task: T,
    due_at: u64,
}

#[derive(Default)]
pub(in super::super) struct Turns {
    enumeration: Option<Waiting<Arc<Circuit>>>,
    sweeping: Option<Waiting<Sweeping>>,
}

struct Sweeping {
    sweep: Box<Sweep>,
    turn_ticks: u64,
    effort: f64,
}

impl Turns {
    pub fn is_sweeping(&self) -> bool {
        self.sweeping.is_some()
    }
}

impl Sweeping {
    fn adapt_to(&mut self, turn: Work) {
        let useful = turn.useful_ticks as f64 / turn.ticks.max(1) as f64;
        if useful > WELL_SPENT {
            self.effort = self.effort.max(MAX_EFFORT.min(2.0 * self.effort));
            self.turn_ticks = self.turn_ticks.saturating_mul(2);
        } else if useful < ILL_SPENT && turn.ticks > CHEAP_MERGE_TICKS * turn.merges {
            self.effort /= 2.0;
        }
    }
}

impl Cdcl {
    /// Recovers the circuit, if there is one, and gives its techniques their first turn.
    pub(in super::super) fn start_on_circuit(&mut self, likely_inputs: &[Var]) {
        self.forget_circuit();
        let Ok(Some(circuit)) = self.recover_circuit(likely_inputs) else { return };
        let circuit = Arc::new(circuit);
        self.schedule.circuit.enumeration = self
            .ticks_before_enumerating(&circuit)
            .map(|due_at| Waiting { task: Arc::clone(&circuit), due_at });
        self.enumerate_if_due();
        if self.may_simplify() {
            let head_start = self.options.count(Setting::CircuitHeadStart);
            let lits = circuit.definitions.lit_count() as f64;
            let opening_ticks = head_start + self.options.interval(OPENING_TICKS_PER_LIT * lits);
            let sweeping = Sweeping {
                sweep: Box::new(Sweep::new(&circuit, self)),
                turn_ticks: head_start + self.options.interval(TURN_TICKS_PER_LIT * lits),
                effort: self.options.value(Setting::CircuitEffort),
            };
            self.take_turn(sweeping, opening_ticks);
        }
        self.keep_clauses_for_circuit();
    }

    pub(in super::super) fn forget_circuit(&mut self) {
        self.schedule.circuit = Turns::default();
        self.keep_clauses_for_circuit();
    }

    #[inline]
    pub(in super::super::super) fn circuit_turn_due(&self) -> bool {
        let Turns { enumeration, sweeping } = &self.schedule.circuit;
        enumeration.as_ref().is_some_and(|waiting| self.stats.ticks >= waiting.due_at)
            || sweeping.as_ref().is_some_and(|waiting| self.stats.ticks >= waiting.due_at)
    }

    pub(in super::super::super) fn resume_circuit(&mut self) {
        if !self.settle_at_root() {
            return;
        }
        self.enumerate_if_due();
        let now = self.stats.ticks;
        if let Some(due) = self.schedule.circuit.sweeping.take_if(|waiting| now >= waiting.due_at) {
            let ticks = due.task.turn_ticks;
            self.take_turn(due.task, ticks);
        }
        self.keep_clauses_for_circuit();
    }

    fn enumerate_if_due(&mut self) {
        let now = self.stats.ticks;
        let due = self.schedule.circuit.enumeration.take_if(|waiting| now >= waiting.due_at);
        if let Some(due) = due
            && self.wants_any_model()
        {
            self.enumerate(&due.task);
        }
    }

    /// Sweeps for `ticks`, and longer for each merge.
    fn take_turn(&mut self, mut sweeping: Sweeping, ticks: u64) {
        let sweep = &mut sweeping.sweep;
        let before = sweep.work;
        // The small solvers take the interrupt anew, as a later call may have another.
        sweep.reset_provers(self);
        while self.may_simplify() {
            sweep.step(self);
            if sweep.is_between_passes() || sweep.work.since(before).charged_ticks() > ticks {
                break;
            }
        }
        // Until the second turn search removes no variable, and so has all the merges itself.
        let is_first_turn = before.ticks == 0;
        if sweep.is_between_passes()
            && !is_first_turn
            && self.may_simplify()
            && self.settle_at_root()
        {
            sweep.conclude(self);
        }
        sweep.reset_provers(self);
        let turn = sweep.work.since(before);
        sweeping.adapt_to(turn);
        if !sweeping.sweep.is_finished() && sweeping.effort >= MIN_EFFORT {
            let wait = (turn.charged_ticks() as f64 / sweeping.effort) as u64;
            let due_at = self.stats.ticks.saturating_add(wait.max(self.options.interval(MIN_WAIT)));
            self.schedule.circuit.sweeping = Some(Waiting { task: sweeping, due_at });
        }
    }

    /// The lemmas of a waiting technique will rest on the clauses as they were.
    fn keep_clauses_for_circuit(&mut self) {
        let Turns { enumeration, sweeping } = &self.schedule.circuit;
        let is_needed = sweeping.is_some()
            || enumeration.as_ref().is_some_and(|waiting| self.proves_enumeration(&waiting.task));
        if let Some(proof) = &mut self.proof {
            proof.keeps_formula = is_needed;
        }
    }
}
