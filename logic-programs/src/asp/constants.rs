//! The values of `#const` and of definitions from outside.

use rustc_hash::FxHashMap;

use super::parser::Constant;
use crate::Error;
use crate::graph::Components;
use crate::ground::Bindings;
use crate::syntax::{Expr, Walk};
use crate::term::{Name, Term, Terms};

#[derive(Default)]
pub(super) struct Constants(FxHashMap<Name, Term>);

impl Constants {
    /// `overrides` win over those `written`, and a later one over an earlier one.
    pub fn new(
        written: &[Constant],
        overrides: &[Constant],
        terms: &mut Terms,
    ) -> Result<Constants, Error> {
        let mut all: Vec<&Constant> = written.iter().collect();
        all.sort_by_key(|constant| constant.is_override);
        all.extend(overrides);
        let fault = |position: usize, terms: &Terms, cause: &str| {
            let message = format!("the constant {} {cause}", terms.text(all[position].name));
            if position < written.len() {
                all[position].place.error(message)
            } else {
                Error::request(message)
            }
        };
        let mut positions = FxHashMap::default();
        for (position, constant) in all.iter().enumerate() {
            let earlier = positions.insert(constant.name, position).map(|earlier| all[earlier]);
            if earlier.is_some_and(|earlier| earlier.is_override == constant.is_override)
                && position < written.len()
            {
                return Err(fault(position, terms, "is defined twice").advise("remove one"));
            }
        }
        let mut uses = Vec::new();
        for (position, constant) in all.iter().enumerate() {
            constant.value.walk(&mut |expr| {
                if let Expr::Function(name, args) = expr
                    && args.is_empty()
                {
                    uses.extend(positions.get(name).map(|&used| (position, used)));
                }
            });
        }
        let order = Components::new(all.len(), uses);
        let mut constants = Constants::default();
        for &position in order
            .members
            .iter()
            .flatten()
            .filter(|&&position| positions[&all[position].name] == position)
        {
            if order.is_on_cycle(position) {
                return Err(fault(position, terms, "is defined by itself"));
            }
            let Expr::Value(value) = constants.fold(&all[position].value, terms) else {
                return Err(fault(
                    position,
                    terms,
                    "needs one value: no variable, interval or undefined arithmetic",
                ));
            };
            constants.0.insert(all[position].name, value);
        }
        Ok(constants)
    }

    /// `expr` with constants replaced, and with every part worked out that can be.
    pub fn fold(&self, expr: &Expr, terms: &mut Terms) -> Expr {
        if let Expr::Function(name, args) = expr
            && args.is_empty()
            && let Some(&value) = self.0.get(name)
        {
            return Expr::Value(value);
        }
        let folded = expr.map_parts(|part| self.fold(part, terms));
        if folded.parts().iter().all(|part| matches!(part, Expr::Value(_))) {
            return Bindings::default().evaluate(&folded, terms).map_or(folded, Expr::Value);
        }
        folded
    }
}
