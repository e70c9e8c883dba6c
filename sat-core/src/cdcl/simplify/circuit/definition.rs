//! Whether some clauses give a variable a value for all values of their other variables.
//!
//! The test is by truth table, so it knows any gate of up to eight inputs, however its clauses are
//! written. Of wider gates it knows "and" and "or".

use super::block::{Block, COLUMNS, TRUTH_TABLE};
use crate::{Lit, Var};

/// No gate that is tested by truth table has more clauses than this.
pub(super) const MAX_TABLE_CLAUSES: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Definition {
    /// For some values of the inputs, no clause forces the output. Or they are too many to tell.
    Partial,
    /// The output is always forced to exactly one value.
    Exact,
    /// The output is always forced, and sometimes both ways, so the clauses also restrict the inputs.
    Restricting,
}

/// `None` if the inputs are too many.
fn classify_by_table(output: Var, clauses: &[&[Lit]]) -> Option<Definition> {
    let mut inputs = [None; COLUMNS];
    let mut forced_true = Block::FALSE;
    let mut forced_false = Block::FALSE;
    for clause in clauses {
        let mut others_false = Block::TRUE;
        let mut value = false;
        for lit in *clause {
            if lit.var() == output {
                value = lit.is_positive();
                continue;
            }
            let column = inputs.iter().position(|slot| slot.is_none_or(|var| var == lit.var()))?;
            inputs[column] = Some(lit.var());
            others_false = others_false & TRUTH_TABLE[column].negated_if(lit.is_positive());
        }
        let forced = if value { &mut forced_true } else { &mut forced_false };
        *forced = *forced | others_false;
    }
    Some(if forced_true | forced_false != Block::TRUE {
        Definition::Partial
    } else if forced_true & forced_false == Block::FALSE {
        Definition::Exact
    } else {
        Definition::Restricting
    })
}

/// Each of the `clauses` has `output`.
pub(super) fn classify(output: Var, clauses: &[&[Lit]]) -> Definition {
    match classify_by_table(output, clauses) {
        Some(definition) => definition,
        None if is_wide_and(output, clauses) => Definition::Exact,
        None => Definition::Partial,
    }
}

/// The place of the one clause without which the rest are an exact definition.
pub(super) fn find_constraint(output: Var, clauses: &mut Vec<&[Lit]>) -> Option<usize> {
    // A long constraint may hide the table. Otherwise there must be a clash to resolve.
    let longest = (0..clauses.len()).max_by_key(|&at| clauses[at].len())?;
    let mut suspects = match classify_by_table(output, clauses) {
        None => longest..longest + 1,
        Some(Definition::Restricting) => 0..clauses.len(),
        Some(_) => return None,
    };
    suspects.find(|&at| {
        let clause = clauses.remove(at);
        let is_exact = classify(output, clauses) == Definition::Exact;
        clauses.insert(at, clause);
        is_exact
    })
}

/// Whether the clauses are one long one, and for each of its inputs the converse binary clause.
fn is_wide_and(output: Var, clauses: &[&[Lit]]) -> bool {
    let Some(long) = clauses.iter().find(|clause| clause.len() > 2) else { return false };
    if long.len() != clauses.len() {
        return false;
    }
    let Some(&implied) = long.iter().find(|lit| lit.var() == output) else { return false };
    let converses = clauses.iter().filter(|clause| clause.len() == 2 && clause.contains(&!implied));
    let inputs = converses.flat_map(|clause| *clause).filter(|lit| lit.var() != output);
    let mut expected: Vec<Lit> = inputs.map(|&lit| !lit).chain([implied]).collect();
    let mut actual = long.to_vec();
    expected.sort_unstable();
    actual.sort_unstable();
    expected == actual
}
