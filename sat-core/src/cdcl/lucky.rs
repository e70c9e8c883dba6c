//! Lucky phases: many easy formulas are satisfied by setting every variable the same way, first to
//! last or last to first, and propagating. Search would not try those orders.

use super::{Cdcl, Technique};
use crate::{Lit, Var};

const VARS_BETWEEN_POLLS: usize = 1 << 12;

impl Cdcl {
    /// Leaves a model on the trail if it finds one.
    pub(super) fn is_lucky(&mut self) -> bool {
        let is_allowed = self.uses(Technique::Lucky) && self.phases.forced.is_empty();
        if !is_allowed || !self.settle_at_root() {
            return false;
        }
        let vars = self.vars();
        for is_forward in [true, false] {
            for value in [false, true] {
                let mut order = (0..vars)
                    .map(|index| Var::new(if is_forward { index } else { vars - 1 - index }));
                if order.all(|var| self.try_either_value(var.lit(value))) {
                    return true;
                }
                self.trail.undo_above(0, |_| {});
            }
        }
        false
    }

    /// Whether any model of the clauses answers the call.
    pub(super) fn wants_any_model(&self) -> bool {
        self.assumptions.is_empty() && self.sums.is_empty() && self.phases.forced.is_empty()
    }

    /// At the root: decides every variable by its saved phase, whatever the mode would do. Leaves a
    /// model on the trail if that finds one.
    pub(super) fn follow_phases(&mut self) {
        self.phases.is_promising = false;
        if !self.wants_any_model() || !self.settle_at_root() {
            return;
        }
        let mut vars = Var::first(self.vars());
        if !vars.all(|var| self.try_either_value(var.lit(self.phases.saved[var.index()]))) {
            self.trail.undo_above(0, |_| {});
        }
    }

    /// Gives the variable of `preferred` a value without a conflict. False if neither will do, or
    /// after an interrupt.
    fn try_either_value(&mut self, preferred: Lit) -> bool {
        let var = preferred.var();
        if var.index().is_multiple_of(VARS_BETWEEN_POLLS) && self.interrupt.check().is_err() {
            return false;
        }
        if !self.trail.is_free(var) || self.probe(preferred) {
            return true;
        }
        self.trail.undo_above(self.trail.level() - 1, |_| {});
        self.probe(!preferred)
    }

    /// Decides `lit` and propagates. False on a conflict.
    pub(super) fn probe(&mut self, lit: Lit) -> bool {
        self.trail.decide(lit);
        self.propagate().is_none()
    }
}
