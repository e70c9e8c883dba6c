//! Boolean functions that are given a name, as in `G = AB + C` or `f(x, y) = x | y`.

use casefile_io::{Diagnostic, unquoted};
use sat_core::formula::is_reserved;

use super::minterms::{self, Function};
use super::notation::Dialect;

/// These stand for statements, so `p = q | r` is more likely an equivalence.
const STATEMENT_LETTERS: [&str; 4] = ["p", "q", "r", "s"];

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

/// How many bytes at the start of `text` name a function or list its rows, and so hold no formula.
pub(crate) fn heading_length(text: &str) -> usize {
    if minterms::is_list(text) {
        return text.len();
    }
    split_definition(text).map_or(0, |definition| text.len() - definition.body.len())
}

/// The function that `text` defines; `None` if it is no definition, but at most an equation.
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
        let is_equation = function.formula.operands().is_empty()
            || left.is_some_and(|left| left.atoms().into_iter().all(is_used));
        return Ok((!is_equation).then_some(function));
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
        return Err(Diagnostic::new(format!("this list lacks {missing}"))
            .advise("add it")
            .at(text, list));
    }
    function.atoms = atoms;
    Ok(Some(function))
}
