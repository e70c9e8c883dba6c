//! Functions given by their rows, as in `f(A, B, C) = Σm(1, 3) + d(7)`.

use casefile_io::{Diagnostic, count_of, read_normalised};
use rustc_hash::FxHashSet;
use sat_core::Formula;

use crate::semantics::order::sorted_atoms;

const MAX_ATOMS: usize = 20;
const MINTERM_SIGNS: &[&str] = &["Σm", "∑m", "Σ", "∑", "summ", "sum", "\\summ", "m"];
const MAXTERM_SIGNS: &[&str] = &["ΠM", "∏M", "Π", "∏", "prodM", "prod", "\\prodM", "M"];
const DONT_CARE_SIGNS: &[&str] = &["d", "D", "dc", "Σd", "∑d", "sumd", "ΠD", "∏D", "Πd", "∏d"];
const EXAMPLE: &str = "write `f(A, B, C) = m(1, 3) + d(7)`, or `M(…)` for the false rows";

/// A Boolean function that may leave some rows open.
pub(crate) struct Function {
    /// The first is the highest bit of a row's number.
    pub atoms: Vec<String>,
    pub formula: Formula,
    pub dont_care: Option<Formula>,
}

impl From<Formula> for Function {
    fn from(formula: Formula) -> Function {
        let atoms = sorted_atoms(&formula).into_iter().map(str::to_owned).collect();
        Function { atoms, formula, dont_care: None }
    }
}

impl Function {
    /// A formula with all its atoms, so that a table or a count runs over each of them.
    pub fn into_formula(self) -> Formula {
        let used: FxHashSet<&str> = self.formula.atoms().into_iter().collect();
        let unused = self.atoms.iter().filter(|atom| !used.contains(atom.as_str()));
        let mentions = unused.map(|atom| Formula::atom(atom) | !Formula::atom(atom));
        Formula::all([self.formula.clone()].into_iter().chain(mentions))
    }
}

/// Whether `text` is a list of rows. No formula has `=` or a sum sign before a bracket of numbers.
pub(crate) fn is_list(text: &str) -> bool {
    let body = text.split_once('=').map_or(text, |(_, body)| body);
    split_call(body).is_some_and(|(sign, rows, _)| {
        let has_numbers = rows.chars().all(|c| c.is_ascii_digit() || ", ".contains(c));
        let is_known = [MINTERM_SIGNS, MAXTERM_SIGNS].concat().contains(&sign.as_str());
        is_known && has_numbers
    })
}

/// Splits `name(inside) rest`. The name loses its spaces.
fn split_call(text: &str) -> Option<(String, &str, &str)> {
    let (name, rest) = text.split_once('(')?;
    let (inside, rest) = rest.split_once(')')?;
    Some((name.split_whitespace().collect(), inside, rest.trim()))
}

pub(crate) fn read(text: &str) -> Result<Function, Diagnostic> {
    read_normalised(text, |text| {
        let misread =
            |part: &str| Diagnostic::new("cannot read this").advise(EXAMPLE).at(text, part);
        let Some((head, body)) = text.split_once('=') else {
            return Err(Diagnostic::new("the atoms are not named").advise(EXAMPLE).at(text, text));
        };
        let atoms = read_atoms(head).ok_or_else(|| misread(head))?;
        if atoms.len() > MAX_ATOMS {
            return Err(Diagnostic::new(format!("the limit is {MAX_ATOMS} atoms")).at(text, head));
        }
        let (sign, listed, rest) = split_call(body).ok_or_else(|| misread(body))?;
        let listed = read_rows(text, listed, atoms.len())?;
        let open = match split_call(rest.trim_start_matches(['+', '·', '*', '.', ','])) {
            None if rest.is_empty() => Vec::new(),
            Some((sign, rows, "")) if DONT_CARE_SIGNS.contains(&sign.as_str()) => {
                read_rows(text, rows, atoms.len())?
            }
            _ => return Err(misread(rest)),
        };
        if let Some(row) = open.iter().find(|row| listed.binary_search(row).is_ok()) {
            return Err(Diagnostic::new(format!("row {row} is in both lists"))
                .advise("take it out of one")
                .at(text, rest));
        }
        let minterms = |rows: &[usize]| Formula::any(rows.iter().map(|&row| minterm(&atoms, row)));
        let formula = if MINTERM_SIGNS.contains(&sign.as_str()) {
            minterms(&listed)
        } else {
            Formula::all(listed.iter().map(|&row| maxterm(&atoms, row)))
        };
        let dont_care = (!open.is_empty()).then(|| minterms(&open));
        Ok(Function { atoms, formula, dont_care })
    })
}

fn read_atoms(head: &str) -> Option<Vec<String>> {
    let (_, names, "") = split_call(head)? else { return None };
    let mut atoms: Vec<String> = Vec::new();
    for name in names.split(',').take(MAX_ATOMS + 1) {
        let formula: Formula = name.parse().ok()?;
        let name = formula.as_atom().filter(|name| atoms.iter().all(|other| other != name))?;
        atoms.push(name.to_owned());
    }
    Some(atoms)
}

/// The rows in order, each once.
fn read_rows(text: &str, list: &str, atom_count: usize) -> Result<Vec<usize>, Diagnostic> {
    let last = (1usize << atom_count) - 1;
    let read_row = |word: &str| {
        word.parse().ok().filter(|&row| row <= last).ok_or_else(|| {
            let atoms = count_of(atom_count, "atom");
            Diagnostic::new(format!("with {atoms}, the rows are numbered 0 to {last}"))
                .at(text, word)
        })
    };
    let words = list.split([',', ' ']).filter(|word| !word.is_empty());
    let mut rows = words.map(read_row).collect::<Result<Vec<usize>, _>>()?;
    rows.sort_unstable();
    rows.dedup();
    Ok(rows)
}

/// A literal for each atom, which has the value `wanted` in `row`.
fn literals(atoms: &[String], row: usize, wanted: bool) -> impl Iterator<Item = Formula> {
    atoms.iter().zip((0..atoms.len()).rev()).map(move |(name, bit)| {
        let is_true = row >> bit & 1 == 1;
        if is_true == wanted { Formula::atom(name) } else { !Formula::atom(name) }
    })
}

/// The conjunction that is true in `row` alone.
pub(crate) fn minterm(atoms: &[String], row: usize) -> Formula {
    Formula::all(literals(atoms, row, true))
}

/// The disjunction that is false in `row` alone.
pub(crate) fn maxterm(atoms: &[String], row: usize) -> Formula {
    Formula::any(literals(atoms, row, false))
}
