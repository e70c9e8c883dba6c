//! Truth tables.
//!
//! ```
//! use casefile_course::formulas::tables::TruthTable;
//!
//! let table = TruthTable::new(&["p -> q".parse()?])?;
//! assert_eq!(table.rows().nth(1), Some(vec![true, false, false]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use rustc_hash::FxHashMap;
use sat_core::Formula;
use sat_core::formula::Kind;

use crate::semantics::order::sorted_atoms;

const MAX_ATOMS: usize = 16;
const MAX_CELLS: usize = 2_000_000;
/// The most atoms and connectives in all the headings together.
const MAX_HEADINGS_SIZE: u64 = 200_000;

/// A table that nobody could read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableTooLarge {
    /// It has this many atoms, which is over 16.
    #[error("{0} atoms make a table of 2^{0} rows, and the limit is {MAX_ATOMS} atoms")]
    Atoms(usize),
    /// It has too many subformulas, or too long ones.
    #[error("the table would pass {MAX_CELLS} cells, or {MAX_HEADINGS_SIZE} signs in its headings")]
    Columns,
}

/// The value of some formulas and their subformulas under every assignment.
#[derive(Clone, Debug)]
pub struct TruthTable {
    columns: Vec<Formula>,
    atom_count: usize,
    /// For each column, the columns of its operands.
    operands: Vec<Vec<usize>>,
}

impl TruthTable {
    /// One table for all of `formulas`.
    pub fn new(formulas: &[Formula]) -> Result<TruthTable, TableTooLarge> {
        // Only a holder: a conjunction could coincide with one of the subformulas.
        let all = Formula::at_least(0, formulas.iter().cloned());
        let mut columns: Vec<Formula> = sorted_atoms(&all).into_iter().map(Formula::atom).collect();
        let atom_count = columns.len();
        if atom_count > MAX_ATOMS {
            return Err(TableTooLarge::Atoms(atom_count));
        }
        let mut parts = all.subformulas();
        parts.pop();
        columns.extend(parts.into_iter().filter(|part| part.as_atom().is_none()).cloned());
        let headings = columns.iter().map(Formula::size).fold(0, u64::saturating_add);
        if columns.len() > MAX_CELLS >> atom_count || headings > MAX_HEADINGS_SIZE {
            return Err(TableTooLarge::Columns);
        }
        let places: FxHashMap<&Formula, usize> = columns.iter().zip(0..).collect();
        let operands = columns
            .iter()
            .map(|column| column.operands().iter().map(|operand| places[operand]).collect())
            .collect();
        Ok(TruthTable { columns, atom_count, operands })
    }

    /// The atoms in natural order, then each other subformula once, after its operands.
    pub fn columns(&self) -> &[Formula] {
        &self.columns
    }

    /// A value for each column, from the row where all atoms are true to the one where none is.
    pub fn rows(&self) -> impl Iterator<Item = Vec<bool>> {
        self.rows_from(true)
    }

    /// Whether a column for each atom and connective of `formulas` stays within the limit.
    pub(crate) fn has_room_to_spread(&self, formulas: &[Formula]) -> bool {
        formulas.iter().map(Formula::size).sum::<u64>() <= (MAX_CELLS >> self.atom_count) as u64
    }

    /// The rows, from the one in which all atoms have the value `first`.
    pub(crate) fn rows_from(&self, first: bool) -> impl Iterator<Item = Vec<bool>> {
        (0..1usize << self.atom_count).map(move |number| {
            let mut row: Vec<bool> = Vec::with_capacity(self.columns.len());
            for (column, operands) in self.columns.iter().zip(&self.operands) {
                row.push(match column.kind() {
                    Kind::Atom(_) => {
                        (number >> (self.atom_count - 1 - row.len()) & 1 == 0) == first
                    }
                    Kind::Constant(value) => *value,
                    Kind::Not(_) => !row[operands[0]],
                    Kind::Binary(connective, _) => {
                        connective.apply(row[operands[0]], row[operands[1]])
                    }
                    Kind::Count(bound, k, _) => {
                        bound.admits(operands.iter().filter(|&&operand| row[operand]).count(), *k)
                    }
                });
            }
            row
        })
    }
}

/// An atom or a connective as it stands in a written formula.
pub(crate) struct Sign<'a> {
    /// The subformula that it is the top of.
    pub part: &'a Formula,
    /// How many brackets open just before it, and close just after it.
    pub opens: usize,
    pub closes: usize,
}

/// The signs of `formula` from left to right, with every inner bracket. A count is one sign.
pub(crate) fn signs(formula: &Formula) -> Vec<Sign<'_>> {
    enum Task<'a> {
        Visit(Sign<'a>),
        Write(Sign<'a>),
    }
    let operand = |part, opens: usize, closes: usize| {
        let bracket = usize::from(matches!(Formula::kind(part), Kind::Binary(..)));
        Task::Visit(Sign { part, opens: opens + bracket, closes: closes + bracket })
    };
    let mut tasks = vec![Task::Visit(Sign { part: formula, opens: 0, closes: 0 })];
    let mut signs = Vec::new();
    while let Some(task) = tasks.pop() {
        match task {
            Task::Write(sign) => signs.push(sign),
            Task::Visit(Sign { part, opens, closes }) => match part.kind() {
                Kind::Not(inner) => {
                    signs.push(Sign { part, opens, closes: 0 });
                    tasks.push(operand(inner, 0, closes));
                }
                Kind::Binary(_, [left, right]) => tasks.extend([
                    operand(right, 0, closes),
                    Task::Write(Sign { part, opens: 0, closes: 0 }),
                    operand(left, opens, 0),
                ]),
                _ => signs.push(Sign { part, opens, closes }),
            },
        }
    }
    signs
}
