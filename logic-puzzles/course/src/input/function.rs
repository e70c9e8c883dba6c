//! Boolean functions that are given a name, as in `G = AB + C` or `f(x, y) = x | y`.

use casefile_io::{Diagnostic, unquoted};
use sat_core::Formula;
use sat_core::formula::is_reserved;

use super::argument::without_words;
use super::minterms::{self, Function};
use super::notation::{Dialect, with_plain_letters};

/// These stand for statements, so `p = q | r` is more likely an equivalence.
const STATEMENT_LETTERS: [&str; 4] = ["p", "q", "r", "s"];

/// These name a function even if it is a lone atom, as in `F = x`.
const FUNCTION_LETTERS: [&str; 4] = ["F", "G", "f", "g"];

/// The slices of `name(atoms) = body`.
struct Definition<'a> {
    name: &'a str,
    atoms: Option<&'a str>,
    body: &'a str,
}

fn split_definition(text: &str) -> Option<Definition<'_>> {
    let (sign, _) = unquoted(text).find(|&(_, c)| c == '=')?;
    let head = text[..sign].strip_suffix(':').unwrap_or(&text[..sign]).trim();
    let body = &text[sign + 1..];
    let (name, atoms) = match head.strip_suffix(')').and_then(|call| call.split_once('(')) {
        Some((name, atoms)) => (name.trim_end(), Some(atoms)),
        None => (head, None),
    };
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !is_reserved(name)
        && !STATEMENT_LETTERS.contains(&name);
    (is_name && !body.starts_with(['=', '>'])).then_some(Definition { name, atoms, body })
}

/// `text` with spaces in place of all that is no formula, so that the rest keeps its place.
pub(crate) fn only_formulas(text: &str) -> String {
    let mut text = without_words(text);
    let heading = match split_definition(&text) {
        _ if minterms::is_list(&text) => text.len(),
        Some(definition) => text.len() - definition.body.len(),
        None => 0,
    };
    text.replace_range(..heading, &" ".repeat(heading));
    text
}

/// The atoms that `text` lists after the name of a function.
pub(crate) fn listed_atoms(text: &str) -> impl Iterator<Item = String> {
    let list = split_definition(text).and_then(|definition| definition.atoms);
    let names = list.into_iter().flat_map(|list| list.split(','));
    names.map(|name| with_plain_letters(name.trim()).into_owned())
}

/// The function that `text` defines; `None` if it defines none.
pub(crate) fn read_definition(
    text: &str,
    dialect: &Dialect,
) -> Result<Option<Function>, Diagnostic> {
    if minterms::is_list(text) {
        return minterms::read(text).map(Some);
    }
    let Some(definition) = split_definition(text) else { return Ok(None) };
    let mut function = Function::from(dialect.read(text, definition.body.trim_end())?);
    let is_used = |name: &str| function.atoms.iter().any(|atom| atom == name);
    let Some(list) = definition.atoms else {
        // `AB = BA` and `A = B` compare their two sides.
        let left = dialect.parse(definition.name);
        let left_atoms = left.as_ref().map(Formula::atoms).unwrap_or_default();
        let recurs = !left_atoms.is_empty() && left_atoms.into_iter().all(is_used);
        let compares_letters =
            function.formula.operands().is_empty() && !FUNCTION_LETTERS.contains(&definition.name);
        if recurs || compares_letters {
            let name = definition.name;
            return Err(Diagnostic::new("this may name a function, or compare its two sides")
                .advise(format!(
                    "leave out `{name} =` for the function, or write `{name} <-> (…)` to compare"
                ))
                .at(text, name));
        }
        return Ok(Some(function));
    };
    let mut atoms = Vec::new();
    for written in list.split(',') {
        match dialect.read(text, written)?.as_atom() {
            Some(atom) if !atoms.iter().any(|other| other == atom) => atoms.push(atom.to_owned()),
            _ => {
                return Err(
                    Diagnostic::new("expected an atom that is new to this list").at(text, written)
                );
            }
        }
    }
    if let Some(missing) = function.atoms.iter().find(|atom| !atoms.contains(atom)) {
        return Err(Diagnostic::new(format!(
            "the formula has the atom {missing}, which this list lacks"
        ))
        .at(text, list));
    }
    function.atoms = atoms;
    Ok(Some(function))
}
