//! Formulas and atoms as they stand in the sentences of a reply.

use casefile_io::printable;
use sat_core::Formula;
use sat_core::formula::Notation;

/// `formula` in ASCII, with a textbook's brackets.
pub(crate) fn plain(formula: &Formula) -> String {
    printable(&formula.display(Notation::Ascii).textbook().to_string()).into_owned()
}

/// The atom `name`, in quotes if it needs them.
pub(crate) fn atom(name: &str) -> String {
    printable(&Formula::atom(name).to_string()).into_owned()
}
