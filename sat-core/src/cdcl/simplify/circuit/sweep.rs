//! SAT sweeping on a circuit: merging the nodes that compute the same function.
//!
//! Simulation proposes pairs, and a small solver proves them from the inputs upward. Each merge makes
//! the pairs above it easy, and each counterexample is simulated to rule out other false pairs. Only
//! what the small solver proves from the formula's own clauses is used, and its lemmas are the
//! proof. The method is from Mishchenko and others, "FRAIGs" (2005).
//!
//! A sweep has its own copy of the gates, so it can take turns with search, whatever search does to
//! the clauses.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::super::super::{Cdcl, Setting};
use super::block::{Block, ROWS};
use super::classes::Classes;
use super::compare::{Comparer, Comparison};
use super::netlist::{Circuit, TRUE};
use super::simulate::Simulation;
use super::twins::Readers;
use crate::{Lit, Var};

/// Random simulation ends after this many runs, or after one that splits no class in each of `SKEWS`.
const MAX_RANDOM_RUNS: usize = 16;
/// Some runs draw inputs that are mostly true or mostly false, which reaches other corners.
const SKEWS: [usize; 4] = [0, 1, 2, 4];

/// What a sweep has done so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub ticks: u64,
    /// Those that went to pairs that were then merged.
    pub useful_ticks: u64,
    /// A merge earns twice its cost, up to a limit, so cheap merges keep a turn going.
    refunded_ticks: u64,
    pub merges: u64,
}

impl Work {
    pub fn since(self, before: Work) -> Work {
        Work {
            ticks: self.ticks - before.ticks,
            useful_ticks: self.useful_ticks - before.useful_ticks,
            refunded_ticks: self.refunded_ticks - before.refunded_ticks,
            merges: self.merges - before.merges,
        }
    }

    pub fn charged_ticks(self) -> u64 {
        self.ticks.saturating_sub(self.refunded_ticks)
    }
}

pub(super) struct Sweep {
    circuit: Arc<Circuit>,
    simulation: Simulation,
    classes: Classes,
    comparer: Comparer,
    readers: Readers,
    /// The next gate of this pass, and whether a pair of this pass was left undecided.
    next: usize,
    has_undecided: bool,
    simulation_ticks: u64,
    pub work: Work,
}

impl Sweep {
    pub fn new(circuit: &Arc<Circuit>, solver: &mut Cdcl) -> Sweep {
        let mut simulation = Simulation::new(circuit);
        simulation.draw_inputs(&mut solver.rng, 0, false);
        simulation.run();
        let mut sweep = Sweep {
            circuit: Arc::clone(circuit),
            classes: Classes::new(circuit.node_count(), &simulation),
            simulation,
            comparer: Comparer::new(circuit, solver),
            readers: Readers::new(circuit.node_count()),
            next: circuit.first_gate(),
            has_undecided: false,
            simulation_ticks: 0,
            work: Work::default(),
        };
        sweep.simulate_at_random(solver);
        sweep
    }

    /// Whether every pair is merged or told apart.
    pub fn is_finished(&self) -> bool {
        self.is_between_passes() && !self.has_undecided
    }

    /// Whether it has been through all the gates.
    pub fn is_between_passes(&self) -> bool {
        self.next == self.circuit.node_count()
    }

    /// Deals with the next gate.
    pub fn step(&mut self, solver: &mut Cdcl) {
        if self.is_between_passes() {
            self.next = self.circuit.first_gate();
            self.has_undecided = false;
            self.readers = Readers::new(self.circuit.node_count());
            self.comparer.grow_more_patient();
        }
        self.try_to_merge(Var::new(self.next), solver);
        self.next += 1;
        self.work.ticks = self.ticks();
    }

    /// Tries to refute the constraints with all the merges made, of which search may have missed some.
    pub fn conclude(&mut self, solver: &mut Cdcl) {
        self.comparer.refute_constraints(solver);
        self.work.ticks = self.ticks();
    }

    /// Frees what the small solvers hold.
    pub fn reset_provers(&mut self, solver: &mut Cdcl) {
        self.comparer.reset(solver);
    }

    fn ticks(&self) -> u64 {
        self.simulation_ticks + self.comparer.ticks()
    }

    fn simulate_at_random(&mut self, solver: &mut Cdcl) {
        let mut idle = 0;
        for run in 0..MAX_RANDOM_RUNS {
            // Each skew favours true in one round and false in the next.
            let round = run / SKEWS.len();
            let negate = (run + round) % 2 == 1;
            self.simulation.draw_inputs(&mut solver.rng, SKEWS[run % SKEWS.len()], negate);
            idle = if self.refine(solver) == 0 { idle + 1 } else { 0 };
            if idle == SKEWS.len() || !solver.may_simplify() {
                break;
            }
        }
    }

    /// Simulates the inputs as they are set. Returns how many new classes that made.
    fn refine(&mut self, solver: &mut Cdcl) -> usize {
        self.simulation.run();
        self.simulation_ticks += self.circuit.ticks_to_simulate();
        solver.adopt_model(&self.simulation);
        self.classes.refine(&self.simulation)
    }

    /// Simulates the `values` of some inputs, and patterns that differ from them in one of those.
    /// Returns how many new classes that made.
    fn simulate_around(&mut self, values: &[Lit], solver: &mut Cdcl) -> usize {
        self.simulation.draw_inputs(&mut solver.rng, 0, false);
        for lit in values {
            *self.simulation.input(lit.var()) = Block::filled(lit.is_positive());
        }
        for row in 1..ROWS {
            if let Some(flipped) = values.choose(&mut solver.rng) {
                self.simulation.input(flipped.var()).flip(row);
            }
        }
        self.refine(solver)
    }

    fn try_to_merge(&mut self, node: Var, solver: &mut Cdcl) {
        if self.classes.is_alone(node) {
            return;
        }
        let merged = &self.comparer.merged;
        let is_merged = merged.of(node.positive()) != node.positive();
        let mut fanins: Vec<Var> =
            self.circuit.fanins(node).map(|lit| merged.of(lit).var()).collect();
        fanins.sort_unstable();
        fanins.dedup();
        while !is_merged && let Some(first) = self.classes.first_before(node) {
            let start = self.ticks();
            match self.compare_with_class(node, first, &fanins, solver) {
                Comparison::Equal => {
                    self.note_merge(self.ticks() - start, solver);
                    break;
                }
                Comparison::Different(values) => {
                    // That splits the class, so the loop ends.
                    let splits = self.simulate_around(&values, solver);
                    debug_assert!(splits > 0);
                    if splits == 0 {
                        break;
                    }
                }
                Comparison::Undecided => {
                    self.has_undecided = true;
                    break;
                }
            }
        }
        self.readers.add(node, &fanins);
    }

    /// Tries the likeliest partners nearby, and then one of them from the inputs.
    fn compare_with_class(
        &mut self,
        node: Var,
        first: Lit,
        fanins: &[Var],
        solver: &mut Cdcl,
    ) -> Comparison {
        let lit = self.classes.lit_of(node);
        let constant = (first == TRUE).then_some(TRUE);
        let twin = self.readers.twin(fanins, |gate| self.classes.are_alike(gate, node));
        let twin = twin.map(|gate| self.classes.lit_of(gate));
        let partners = [constant, twin, Some(first), self.classes.last_before(node)];
        for (at, &partner) in partners.iter().enumerate() {
            if !partners[..at].contains(&partner)
                && let Some(partner) = partner
                && self.comparer.merge_nearby(lit, partner, solver)
            {
                return Comparison::Equal;
            }
        }
        self.comparer.merge_from_inputs(lit, twin.unwrap_or(first), solver)
    }

    fn note_merge(&mut self, cost: u64, solver: &mut Cdcl) {
        self.work.useful_ticks += cost;
        self.work.refunded_ticks += (2 * cost).min(solver.options.count(Setting::CircuitReward));
        self.work.merges += 1;
        solver.stats.merged += 1;
    }
}
