//! The best model so far.

use super::SoftClauses;
use crate::Model;

pub struct Best<'a> {
    pub soft: &'a SoftClauses,
    pub model: Option<Model>,
    /// Above every cost while there is no model.
    pub cost: u128,
    on_better: &'a mut dyn FnMut(&Model, u128),
}

impl<'a> Best<'a> {
    pub fn new(soft: &'a SoftClauses, on_better: &'a mut dyn FnMut(&Model, u128)) -> Best<'a> {
        Best { soft, model: None, cost: u128::MAX, on_better }
    }

    /// Keeps `model` if it is the best. Returns its cost.
    pub fn offer(&mut self, model: &Model) -> u128 {
        let cost = self.soft.cost(model);
        if cost < self.cost {
            (self.on_better)(model, cost);
            self.model = Some(model.clone());
            self.cost = cost;
        }
        cost
    }
}
