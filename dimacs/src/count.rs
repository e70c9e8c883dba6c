//! The count of a file, and how the Model Counting Competition writes it.

use std::fmt::{self, Display};

use sat_core::{BigUint, Cnf, Fraction, Interrupt, Unknown, Var, count_models, count_weighted};

use crate::{Counting, Summary};

/// A weighted count is rounded to so many.
const SIGNIFICANT_DIGITS: u32 = 50;

/// It displays as the `c s` lines of the Model Counting Competition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number or the weight of the models, with any multiplier.
    pub value: Fraction,
    /// There may be one although the value is 0, as weights can be 0 or cancel out.
    pub has_model: bool,
    /// Some of the file's variables were left out.
    pub is_projected: bool,
    /// The file has weights, or its multiplier is not whole.
    pub is_weighted: bool,
}

impl Counting {
    /// Counts over `vars`, for the `cnf` and the `summary` that [`read`](crate::read) gave.
    pub fn count(
        &self,
        cnf: &Cnf,
        summary: &Summary,
        vars: &[Var],
        interrupt: &Interrupt,
    ) -> Result<Count, Unknown> {
        let value = count_weighted(cnf, Some(vars), &self.weights, interrupt)?;
        let may_hide_models = summary.has_weights || summary.has_multiplier();
        let has_model = value != 0.into()
            || may_hide_models && count_models(cnf, Some(&[]), interrupt)? != BigUint::ZERO;
        let is_weighted = summary.has_weights || !value.is_integer();
        Ok(Count { value, has_model, is_projected: vars.len() < summary.vars, is_weighted })
    }
}

impl Count {
    /// The value: exact if it is whole, and otherwise to 50 significant digits.
    pub fn to_decimal(&self) -> String {
        self.value.to_decimal(SIGNIFICANT_DIGITS)
    }
}

impl Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let projected = if self.is_projected { "p" } else { "" };
        let weighted = if self.is_weighted { "w" } else { "" };
        let negative = if self.value < 0.into() { "neg" } else { "" };
        writeln!(out, "c s type {projected}{weighted}mc")?;
        writeln!(out, "c s {negative}log10-estimate {:.9}", self.value.log10())?;
        if self.is_weighted {
            writeln!(out, "c s exact arb frac {}", self.value)?;
            writeln!(out, "c s exact arb float {}", self.to_decimal())
        } else {
            writeln!(out, "c s exact arb int {}", self.value)
        }
    }
}
