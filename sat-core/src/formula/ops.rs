//! Rust's operators on formulas, owned or borrowed.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Connective, Formula, Kind};

impl From<&Formula> for Formula {
    fn from(formula: &Formula) -> Formula {
        formula.clone()
    }
}

impl Not for Formula {
    type Output = Formula;

    fn not(self) -> Formula {
        Kind::Not(self).into()
    }
}

impl Not for &Formula {
    type Output = Formula;

    fn not(self) -> Formula {
        !self.clone()
    }
}

macro_rules! binary_operator {
    ($operator:ident, $method:ident, $connective:ident) => {
        binary_operator!($operator, $method, $connective, Formula);
        binary_operator!($operator, $method, $connective, &Formula);
    };
    ($operator:ident, $method:ident, $connective:ident, $left:ty) => {
        impl<R: Into<Formula>> $operator<R> for $left {
            type Output = Formula;

            fn $method(self, right: R) -> Formula {
                Formula::binary(Connective::$connective, self.into(), right.into())
            }
        }
    };
}

binary_operator!(BitAnd, bitand, And);
binary_operator!(BitOr, bitor, Or);
binary_operator!(BitXor, bitxor, Xor);
