//! Deciding whether two nodes of a circuit are equal.

use std::sync::Arc;

use super::super::super::{Cdcl, Setting};
use super::netlist::Circuit;
use super::prover::{Prover, Representatives, Verdict};
use crate::Lit;

/// The gates just below a pair that are tried first, and the ticks for that.
const NEAR_GATES: usize = 32;
const NEAR_TICKS: u64 = 30_000;
/// The provers start afresh when they have grown to this.
const MAX_NEAR_NODES: usize = 300;
const MAX_WHOLE_CONFLICTS: u64 = 20_000;
/// Each pass over the circuit has this many times the patience of the pass before.
const PATIENCE_GROWTH: u64 = 4;
const MAX_SETBACKS: u32 = 4;

pub(super) enum Comparison {
    Equal,
    /// They differ when some inputs have these values.
    Different(Vec<Lit>),
    Undecided,
}

pub(super) struct Comparer {
    pub merged: Representatives,
    /// For the gates just below a pair, which are enough to prove most.
    near: Prover,
    /// For all the gates below a pair.
    whole: Prover,
    /// The least ticks for a question about all the gates below a pair.
    patience: u64,
    /// Each undecided pair halves the patience, until such a question is answered again.
    setbacks: u32,
    /// It may take as many more as have gone to proofs, less those lost on undecided pairs. To give
    /// up on a true pair makes all those above it harder.
    trust: u64,
}

impl Comparer {
    pub fn new(circuit: &Arc<Circuit>, solver: &Cdcl) -> Comparer {
        Comparer {
            merged: Representatives::new(circuit.node_count()),
            near: Prover::new(circuit, solver),
            whole: Prover::new(circuit, solver),
            patience: solver.options.count(Setting::CircuitPatience),
            setbacks: 0,
            trust: 0,
        }
    }

    pub fn ticks(&self) -> u64 {
        self.near.ticks() + self.whole.ticks()
    }

    /// Frees what the provers hold.
    pub fn reset(&mut self, solver: &mut Cdcl) {
        self.near.reset(solver);
        self.whole.reset(solver);
    }

    pub fn grow_more_patient(&mut self) {
        self.patience = self.patience.saturating_mul(PATIENCE_GROWTH).max(1);
        self.setbacks = 0;
    }

    /// Merges `lit` with `partner` if the gates just below them show that they are equal.
    pub fn merge_nearby(&mut self, lit: Lit, partner: Lit, solver: &mut Cdcl) -> bool {
        let start = self.ticks();
        if self.near.node_count() > MAX_NEAR_NODES {
            self.near.reset(solver);
        }
        self.near.load_window([lit, partner], NEAR_GATES, &self.merged);
        for clause in self.equivalence(lit, partner) {
            match self.near.prove(clause, NEAR_TICKS.min(self.patience), solver) {
                Verdict::Proved => self.learn(clause),
                Verdict::Refuted(_) | Verdict::Undecided => return false,
            }
        }
        self.merge(lit, partner, start);
        true
    }

    /// Merges `lit` with `partner` if all the gates below them show that they are equal.
    pub fn merge_from_inputs(&mut self, lit: Lit, partner: Lit, solver: &mut Cdcl) -> Comparison {
        let start = self.ticks();
        if self.whole.conflicts() > MAX_WHOLE_CONFLICTS {
            self.whole.reset(solver);
        }
        self.whole.load_cone(&[lit, partner], &self.merged);
        for clause in self.equivalence(lit, partner) {
            self.whole.load_window([lit, partner], NEAR_GATES, &self.merged);
            match self.whole.prove(clause, self.ticks_allowed(), solver) {
                Verdict::Proved => self.learn(clause),
                Verdict::Refuted(model) => {
                    return Comparison::Different(self.whole.inputs_in(&model).collect());
                }
                Verdict::Undecided => {
                    self.trust = self.trust.saturating_sub(self.ticks() - start);
                    self.setbacks = self.setbacks.saturating_add(1);
                    return Comparison::Undecided;
                }
            }
        }
        self.setbacks = self.setbacks.saturating_sub(1);
        self.merge(lit, partner, start);
        Comparison::Equal
    }

    /// Refutes the solver's formula, if the merges have made that easy.
    pub fn refute_constraints(&mut self, solver: &mut Cdcl) {
        self.whole.reset(solver);
        self.whole.refute_constraints(&self.merged, self.ticks_allowed(), solver);
    }

    fn ticks_allowed(&self) -> u64 {
        (self.patience >> self.setbacks.min(MAX_SETBACKS)).saturating_add(self.trust)
    }

    /// The two clauses that say that `lit` equals `partner`.
    fn equivalence(&self, lit: Lit, partner: Lit) -> [[Lit; 2]; 2] {
        let kept = self.merged.of(partner);
        [[!lit, kept], [lit, !kept]]
    }

    fn learn(&mut self, clause: [Lit; 2]) {
        self.near.learn(clause);
        self.whole.learn(clause);
    }

    /// The proof began when the ticks were at `start`.
    fn merge(&mut self, lit: Lit, partner: Lit, start: u64) {
        self.merged.merge(lit, self.merged.of(partner));
        self.trust += self.ticks() - start;
    }
}
