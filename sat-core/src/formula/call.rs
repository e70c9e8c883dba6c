//! Connectives that are written before their operands, as in `And(a, b)` or `atmost(1, a, b)`.

use super::{Bound, Formula, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    Count(Bound, usize),
    And,
    Or,
    Nand,
    Nor,
    Xor,
    Xnor,
    Implies,
    /// All operands have the same value.
    Equivalent,
    IfThenElse,
}

impl Function {
    /// The function that `word` names, in any letter case.
    pub fn named(word: &str) -> Option<Function> {
        Some(match word.to_ascii_lowercase().as_str() {
            "and" => Function::And,
            "or" => Function::Or,
            "nand" => Function::Nand,
            "nor" => Function::Nor,
            "xor" => Function::Xor,
            "xnor" => Function::Xnor,
            "implies" => Function::Implies,
            "iff" | "equivalent" | "equiv" | "biconditional" => Function::Equivalent,
            "ite" => Function::IfThenElse,
            _ => return None,
        })
    }

    /// The error says how many operands it takes.
    pub fn apply(self, operands: Vec<Formula>) -> Result<Formula, &'static str> {
        Ok(match (self, &operands[..]) {
            (Function::Count(bound, k), _) => Kind::Count(bound, k, operands).into(),
            (Function::Implies, [condition, result]) => condition.implies(result),
            (Function::Xnor, [left, right]) => !(left ^ right),
            (Function::Implies | Function::Xnor, _) => return Err("two operands"),
            (Function::IfThenElse, [condition, yes, no]) => if_then_else(condition, yes, no),
            (Function::IfThenElse, _) => return Err("three operands"),
            (_, [] | [_]) => return Err("two operands or more"),
            (Function::And, _) => Formula::all(operands),
            (Function::Or, _) => Formula::any(operands),
            (Function::Nand, _) => !Formula::all(operands),
            (Function::Nor, _) => !Formula::any(operands),
            (Function::Xor, [first, rest @ ..]) => rest.iter().fold(first.clone(), |a, b| a ^ b),
            (Function::Equivalent, _) => {
                Formula::all(operands.windows(2).map(|pair| pair[0].iff(&pair[1])))
            }
        })
    }
}

pub(super) fn if_then_else(condition: &Formula, yes: &Formula, no: &Formula) -> Formula {
    (condition & yes) | (!condition & no)
}
