//! Lucky phases: many easy formulas are satisfied by setting every variable the same way, first to
//! last or last to first, and propagating. Search would not try those orders.

use super::Cdcl;
use crate::Var;

impl Cdcl {
    /// Leaves a model on the trail if it finds one.
    pub(super) fn try_lucky_phases(&mut self) {
        let vars = self.vars();
        for (forward, value) in [(true, false), (true, true), (false, false), (false, true)] {
            let mut order =
                (0..vars).map(|index| Var::new(if forward { index } else { vars - 1 - index }));
            let is_model = order.all(|var| {
                !self.trail.is_free(var) || self.probe(var.lit(value)) || {
                    self.trail.undo_above(self.trail.level() - 1, |_| {});
                    self.probe(var.lit(!value))
                }
            });
            if is_model {
                return;
            }
            self.trail.undo_above(0, |_| {});
        }
    }

    /// Decides `lit` and propagates. False on a conflict.
    pub(super) fn probe(&mut self, lit: crate::Lit) -> bool {
        self.trail.decide(lit);
        self.propagate().is_none()
    }
}
