//! Gates with several outputs, such as adders, whose clauses define no output by itself.
//!
//! The clauses over a window of up to eight variables are joined in one truth table. If no values of
//! the known variables allow both values of the output, the table gives it a definition of its own.

use super::block::{Block, COLUMNS, TRUTH_TABLE};
use crate::{Cnf, Lit, Var};

pub(super) struct Window {
    /// The known variables, then the output, then other unknown ones.
    vars: Vec<Var>,
    known: usize,
    /// The rows that satisfy the clauses so far.
    allowed: Block,
}

/// Clauses that define a variable. They follow from the formula by a split into `cases`.
pub(super) struct Derivation {
    pub clauses: Cnf,
    pub cases: Vec<Var>,
}

impl Window {
    /// Takes as many of the `unknown` variables as fit. `None` if the output does not.
    pub fn new(known: &[Var], output: Var, unknown: impl Iterator<Item = Var>) -> Option<Window> {
        let vars = known.iter().copied().chain([output]).chain(unknown).take(COLUMNS).collect();
        (known.len() < COLUMNS).then_some(Window { vars, known: known.len(), allowed: Block::TRUE })
    }

    pub fn vars(&self) -> &[Var] {
        &self.vars
    }

    /// A clause with a variable outside the window is passed over.
    pub fn add_clause(&mut self, clause: &[Lit]) {
        let true_rows = clause.iter().try_fold(Block::FALSE, |rows, lit| {
            let column = self.vars.iter().position(|&var| var == lit.var())?;
            Some(rows | TRUTH_TABLE[column].negated_if(!lit.is_positive()))
        });
        self.allowed = self.allowed & true_rows.unwrap_or(Block::TRUE);
    }

    /// One clause for each choice of values of the known variables, if they define the output.
    pub fn derive(&self) -> Option<Derivation> {
        let (known, unknown) = self.vars.split_at(self.known);
        let choices = 1 << known.len();
        // By choice: whether the output may be false, and true.
        let mut is_possible = vec![[false; 2]; choices];
        for row in (0..1 << self.vars.len()).filter(|&row| self.allowed.get(row)) {
            is_possible[row % choices][row / choices % 2] = true;
        }
        if is_possible.contains(&[true; 2]) {
            return None;
        }
        let clause = |(choice, &[_, value]): (usize, &[bool; 2])| {
            let differs = known.iter().zip(0..).map(|(var, bit)| var.lit(choice >> bit & 1 == 0));
            differs.chain([unknown[0].lit(value)]).collect::<Vec<Lit>>()
        };
        let clauses = is_possible.iter().enumerate().map(clause).collect();
        Some(Derivation { clauses, cases: unknown[1..].to_vec() })
    }
}
