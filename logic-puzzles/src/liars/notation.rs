//! The formal notation: `people:`, `spies:`, `atoms:`, `fact:`, `NAME says:` and `NAME denies:`.

use sat_core::Formula;

use super::{MOST_PEOPLE, MOST_STATEMENTS, Puzzle, Statement, negated, spy, spy_atom, substitute};
use crate::TextError;
use crate::text::{formula_in, without_comment};

const ROLE_SUFFIXES: [&str; 3] = ["_knight", "_knave", "_spy"];

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(without_comment).filter(|line| !line.is_empty())
}

pub fn is_formal(text: &str) -> bool {
    let first = lines(text).next().and_then(|line| line.split_once(':'));
    first.is_some_and(|(head, _)| head.trim().eq_ignore_ascii_case("people"))
}

pub fn read(text: &str) -> Result<Puzzle, TextError> {
    let mut puzzle = Puzzle {
        people: Vec::new(),
        possible_spies: Vec::new(),
        atoms: Vec::new(),
        statements: Vec::new(),
        role_names: ["knight", "knave"].map(String::from),
    };
    for line in lines(text) {
        let error = |message: &str| TextError::at(text, line, message);
        let (head, body) = line.split_once(':').unwrap_or_default();
        let (head, body) = (head.trim(), body.trim());
        let (name, keyword) = head.rsplit_once(char::is_whitespace).unwrap_or(("", head));
        let (name, keyword) = (name.trim(), keyword.to_lowercase());
        match (name.is_empty(), keyword.as_str()) {
            (true, "people" | "spies" | "atoms") if !puzzle.statements.is_empty() => {
                return Err(error("move this line above the statements and facts"));
            }
            (true, "people" | "spies" | "atoms") => {
                for name in body.split(',').map(str::trim) {
                    declare(&mut puzzle, &keyword, name)
                        .map_err(|message| TextError::at(text, name, message))?;
                }
            }
            (true, "fact") | (false, "says" | "denies") => {
                let speaker = (!name.is_empty()).then(|| name.to_owned());
                if speaker.as_ref().is_some_and(|name| !puzzle.people.contains(name)) {
                    return Err(error(&format!("`{name}` is not listed after `people:`")));
                }
                if puzzle.statements.len() == MOST_STATEMENTS {
                    return Err(error(&format!("the limit is {MOST_STATEMENTS} statements")));
                }
                let claim = claim(&puzzle, text, body)?;
                let claim = if keyword == "denies" { negated(claim) } else { claim };
                puzzle.statements.push(Statement { speaker, text: line.to_owned(), claim });
            }
            _ => {
                return Err(error(
                    "expected `people:`, `spies:`, `atoms:`, `fact:`, `NAME says:` or `NAME denies:`",
                ));
            }
        }
    }
    Ok(puzzle)
}

fn declare(puzzle: &mut Puzzle, keyword: &str, name: &str) -> Result<(), String> {
    let is_atom = name.parse::<Formula>().is_ok_and(|formula| formula.as_atom() == Some(name));
    if !is_atom || ROLE_SUFFIXES.iter().any(|suffix| name.ends_with(suffix)) {
        return Err("expected names between commas, each one word that is not a connective and \
                    does not end in _knight, _knave or _spy"
            .to_owned());
    }
    let name = name.to_owned();
    let taken = puzzle.people.contains(&name) || puzzle.atoms.contains(&name);
    let (list, repeated) = match keyword {
        "people" => (&mut puzzle.people, taken),
        "atoms" => (&mut puzzle.atoms, taken),
        _ if !puzzle.people.contains(&name) => {
            return Err(format!("`{name}` is not listed after `people:`"));
        }
        _ => {
            let repeated = puzzle.possible_spies.contains(&name);
            (&mut puzzle.possible_spies, repeated)
        }
    };
    if repeated {
        return Err(format!("`{name}` is listed twice"));
    }
    if list.len() == MOST_PEOPLE {
        return Err(format!("the limit is {MOST_PEOPLE} {keyword}"));
    }
    list.push(name);
    Ok(())
}

fn claim(puzzle: &Puzzle, text: &str, body: &str) -> Result<Formula, TextError> {
    let meaning = |atom: &str| {
        if puzzle.people.iter().chain(&puzzle.atoms).any(|name| name == atom) {
            return Some(Formula::atom(atom));
        }
        let (name, role) = atom.rsplit_once('_')?;
        let knight = Formula::atom(puzzle.people.iter().find(|person| *person == name)?);
        match (role, puzzle.possible_spies.iter().any(|person| person == name)) {
            ("knight", _) => Some(knight),
            ("knave", false) => Some(!knight),
            ("knave", true) => Some(!knight & !spy(name)),
            ("spy", true) => Some(Formula::atom(spy_atom(name))),
            _ => None,
        }
    };
    let formula = formula_in(text, body)?;
    match formula.atoms().into_iter().find(|atom| meaning(atom).is_none()) {
        Some(atom) => {
            let advice = if atom.ends_with("_spy") {
                "list the person after `spies:`"
            } else {
                "check its spelling, or list it after `people:` or `atoms:`"
            };
            Err(TextError::at(text, body, format!("`{atom}` is not declared; {advice}")))
        }
        None => Ok(substitute(&formula, meaning)),
    }
}
