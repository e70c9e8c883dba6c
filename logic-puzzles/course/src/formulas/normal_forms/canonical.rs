//! Canonical forms, which have a term for each true row or a clause for each false one.

use sat_core::{Formula, Interrupt};

use super::minimal::MAX_ATOMS;
use super::rows::Rows;
use super::{Form, FormError, MAX_LITERALS};
use crate::input::minterms::{maxterm, minterm};

/// The numbers of the rows in which `formula` is true. The first atom is the highest bit.
pub(crate) fn true_rows(
    formula: &Formula,
    atoms: &[String],
    form: Form,
    interrupt: &Interrupt,
) -> Result<Vec<usize>, FormError> {
    if atoms.len() > MAX_ATOMS {
        return Err(FormError::TooManyAtoms(atoms.len()));
    }
    let lowest_first: Vec<&str> = atoms.iter().rev().map(String::as_str).collect();
    let rows: Vec<usize> = Rows::of(formula, &lowest_first, interrupt)?.iter().collect();
    if rows.len() * atoms.len() > MAX_LITERALS { Err(FormError::TooLarge(form)) } else { Ok(rows) }
}

/// The DNF that is true, or the CNF that is false, in exactly `rows`.
pub(crate) fn of_rows(rows: &[usize], atoms: &[String], form: Form) -> Formula {
    match form {
        Form::Cnf => Formula::all(rows.iter().map(|&row| maxterm(atoms, row))),
        Form::Dnf | Form::Nnf => Formula::any(rows.iter().map(|&row| minterm(atoms, row))),
    }
}
