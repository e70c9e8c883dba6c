//! Trying every input pattern of a circuit that has few inputs.
//!
//! A pattern that satisfies the constraints is a model. If there is none, the formula is refuted:
//! from any values of the inputs, unit propagation evaluates each gate and reaches a false constraint.
//! So the clause that rules out a pattern follows by unit propagation, and those clauses resolve to
//! the empty one. On circuits such as hash functions, search needs a conflict for nearly each pattern.

use std::sync::Arc;

use super::super::super::{Cdcl, Setting, Technique};
use super::block::{Block, COLUMNS, TRUTH_TABLE};
use super::netlist::Circuit;
use super::simulate::Simulation;
use crate::{Unknown, Var};

/// More could not be tried in hours.
pub(super) const MAX_INPUTS: usize = 36;
/// A proof has a step for each pattern, and a checker evaluates the circuit for each step.
/// So many literals take it a few seconds.
const MAX_LITS_CHECKED: u64 = 2_000_000_000;
const RUNS_BETWEEN_POLLS: u64 = 16;
const TICKS_PER_PROOF_STEP: u64 = 10;

fn runs(circuit: &Circuit) -> u64 {
    1 << circuit.input_count.saturating_sub(COLUMNS)
}

impl Cdcl {
    /// The ticks of search after which trying every pattern is the better bet, if ever.
    pub(super) fn ticks_before_enumerating(&self, circuit: &Circuit) -> Option<u64> {
        if circuit.input_count > MAX_INPUTS || !self.uses(Technique::Enumerate) {
            return None;
        }
        let mut cost = runs(circuit).saturating_mul(circuit.ticks_to_simulate());
        if self.proves_enumeration(circuit) {
            cost += TICKS_PER_PROOF_STEP << circuit.input_count;
        }
        let to_earn = cost.saturating_sub(self.options.count(Setting::EnumerateHeadStart));
        Some((to_earn as f64 / self.options.value(Setting::EnumerateEffort)) as u64)
    }

    pub(super) fn proves_enumeration(&self, circuit: &Circuit) -> bool {
        let lits = (circuit.definitions.lit_count() + circuit.constraints.lit_count()) as u64;
        self.proof.is_some() && lits.saturating_mul(1 << circuit.input_count) <= MAX_LITS_CHECKED
    }

    /// Puts a model in the phases if there is one. Otherwise it refutes the formula, unless the proof
    /// of that would be too long.
    pub(super) fn enumerate(&mut self, circuit: &Arc<Circuit>) {
        let Ok(has_model) = self.try_every_pattern(circuit) else { return };
        if has_model {
            self.stats.enumerated += 1;
        } else if self.proof.is_none() || self.proves_enumeration(circuit) {
            self.stats.enumerated += 1;
            if let Some(proof) = &mut self.proof {
                let inputs = circuit.inputs().map(|input| circuit.user_lit(input.positive()).var());
                proof.add_cases(&mut Vec::new(), &inputs.collect::<Vec<Var>>());
            }
            self.refute();
        }
    }

    fn try_every_pattern(&mut self, circuit: &Arc<Circuit>) -> Result<bool, Unknown> {
        let mut simulation = Simulation::new(circuit);
        for (input, column) in circuit.inputs().zip(TRUTH_TABLE) {
            *simulation.input(input) = column;
        }
        for run in 0..runs(circuit) {
            if run.is_multiple_of(RUNS_BETWEEN_POLLS) {
                self.interrupt.check()?;
            }
            for (bit, input) in circuit.inputs().skip(COLUMNS).enumerate() {
                *simulation.input(input) = Block::filled(run >> bit & 1 == 1);
            }
            simulation.run();
            if self.adopt_model(&simulation) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// If a simulated pattern is a model, makes it the phases, which search follows at once if any
    /// model will do.
    pub(super) fn adopt_model(&mut self, simulation: &Simulation) -> bool {
        let Some(model) = simulation.model() else { return false };
        if !self.wants_any_model() {
            return true;
        }
        for lit in model.filter_map(|user| self.variables.internal(user)) {
            self.phases.prefer(lit);
        }
        self.phases.is_promising = true;
        true
    }
}
