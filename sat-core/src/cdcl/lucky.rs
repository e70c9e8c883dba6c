//! Lucky phases: many easy formulas are satisfied by setting every variable the same way, first to
//! last or last to first, and propagating. Search would not try those orders.

use super::{Cdcl, Technique};
use crate::Var;

const VARS_BETWEEN_POLLS: usize = 1 << 12;

impl Cdcl {
    /// Leaves a model on the trail if it finds one.
    pub(super) fn is_lucky(&mut self) -> bool {
        let is_allowed = self.uses(Technique::Lucky) && self.phases.forced.is_empty();
        if !is_allowed || !self.settle_at_root() {
            return false;
        }
        let vars = self.vars();
        for (forward, value) in [(true, false), (true, true), (false, false), (false, true)] {
            let mut order =
                (0..vars).map(|index| Var::new(if forward { index } else { vars - 1 - index }));
            let is_model = order.all(|var| {
                if var.index() % VARS_BETWEEN_POLLS == 0 && self.interrupt.check().is_err() {
                    return false;
                }
                !self.trail.is_free(var) || self.probe(var.lit(value)) || {
                    self.trail.undo_above(self.trail.level() - 1, |_| {});
                    self.probe(var.lit(!value))
                }
            });
            if is_model {
                return true;
            }
            self.trail.undo_above(0, |_| {});
        }
        false
    }

    /// Decides `lit` and propagates. False on a conflict.
    pub(super) fn probe(&mut self, lit: crate::Lit) -> bool {
        self.trail.decide(lit);
        self.propagate().is_none()
    }
}
