//! Reading the truth values that an answer gives to atoms: `p, ~q`, `p = T`, "p and q are false",
//! or a table of one row.

use super::prose::{Word, is_in, words};
use super::table::{cells, truth_value};
use super::{Undecided, unclear};

const COPULAS: &str = "= : is are be being to as ;";
/// These may stand between an atom and its value.
const LINKS: &str = "= : is are be being to as ; , and both all ( ) set must also";
const CONNECTIVES: &str = "& | -> or implies v";
/// These end a list of bare literals.
const BREAKS: &str = ". : ; ( ) because since so then which makes make gives as";
/// These may stand in one.
const AROUND_LITERALS: &str =
    ", and & no yes when if with take let for try countermodel counterexample model is a the";

/// An atom, by its place in the question's list, and a value.
pub type Literal = (usize, bool);

pub struct Case {
    pub literals: Vec<Literal>,
    /// Whether the answer has nothing else in it that might give a value.
    pub is_whole: bool,
}

struct Scanner<'a> {
    words: Vec<Word>,
    atoms: &'a [&'a str],
}

pub(super) fn read(answer: &str, atoms: &[&str]) -> Result<Case, Undecided> {
    let is_row = |line: &&str| {
        cells(line).len() > 1 && cells(line).iter().all(|cell| truth_value(cell).is_some())
    };
    if answer.lines().filter(is_row).count() > 1 {
        return unclear("it has several rows of values, and does not single one out");
    }
    let scanner = Scanner { words: words(&tables_as_equations(answer, atoms)), atoms };
    let mut literals = scanner.equations()?;
    let mut start = 0;
    for piece in scanner.words.split(|word| is_in(BREAKS, &word.lower)) {
        literals.extend(scanner.bare_literals(start..start + piece.len()).unwrap_or_default());
        start += piece.len() + 1;
    }
    let mentions = (0..scanner.words.len()).filter(|&at| scanner.atom(at).is_some()).count();
    let values = (0..scanner.words.len()).filter(|&at| scanner.value(at).is_some()).count();
    let is_known = |word: &Word| {
        [LINKS, BREAKS, AROUND_LITERALS, "not ~ it does follow they equivalent"]
            .iter()
            .any(|list| is_in(list, &word.lower))
    };
    let others = scanner.words.iter().filter(|word| !is_known(word)).count();
    let is_whole = mentions == literals.len() && values <= mentions && others <= mentions + values;
    Ok(Case { literals, is_whole })
}

/// Rewrites a line of atoms over a line of values as "p q = T F".
fn tables_as_equations(answer: &str, atoms: &[&str]) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut heading = None;
    for line in answer.lines() {
        let cells = cells(line);
        if cells.is_empty() {
            continue;
        } else if let Some(names) = heading.take()
            && cells.iter().all(|cell| truth_value(cell).is_some())
        {
            lines.pop();
            lines.push(format!("{names} = {}", cells[..cells.len().min(atoms.len())].join(" ")));
            continue;
        }
        let names: Vec<&str> =
            cells.iter().copied().take_while(|cell| atoms.contains(cell)).collect();
        heading = (names.len() >= atoms.len()).then(|| names[..atoms.len()].join(" "));
        lines.push(line.to_owned());
    }
    lines.join("\n")
}

impl Scanner<'_> {
    fn is(&self, at: Option<usize>, list: &str) -> bool {
        at.and_then(|at| self.words.get(at)).is_some_and(|word| is_in(list, &word.lower))
    }

    /// Letter case counts, unless a value is plainly being given.
    fn atom(&self, at: usize) -> Option<usize> {
        let word = self.words.get(at)?;
        if truth_value(&word.lower).is_some() && self.is(at.checked_sub(1), "= is are") {
            return None;
        }
        let exact = self.atoms.iter().position(|&name| name == word.written);
        let is_subject = self.is(Some(at + 1), "= : is true false");
        exact.or_else(|| {
            self.atoms.iter().position(|name| is_subject && name.to_lowercase() == word.lower)
        })
    }

    fn value(&self, at: usize) -> Option<bool> {
        if self.atom(at).is_some() {
            return None;
        }
        truth_value(&self.words.get(at)?.lower)
    }

    /// Where the negations before the word at `at` start.
    fn negations_start(&self, at: usize) -> usize {
        at - self.words[..at].iter().rev().take_while(|word| is_in("~ not", &word.lower)).count()
    }

    fn is_in_formula(&self, at: usize) -> bool {
        let start = self.negations_start(at);
        let follows_value = start.checked_sub(2).is_some_and(|before| self.value(before).is_some());
        self.is(Some(at + 1), CONNECTIVES)
            || self.is(start.checked_sub(1), CONNECTIVES) && !follows_value
    }

    /// The values that are given in so many words.
    fn equations(&self) -> Result<Vec<Literal>, Undecided> {
        let mut literals = Vec::new();
        let mut subjects = Vec::<Literal>::new();
        let mut is_denied = false;
        let mut is_plural = false;
        for at in 0..self.words.len() {
            let lower = self.words[at].lower.as_str();
            if let Some(atom) = self.atom(at)
                && !self.is_in_formula(at)
            {
                if self.is(self.negations_start(at).checked_sub(1), "is are : ; ( )") {
                    subjects.clear();
                }
                subjects.push((atom, (at - self.negations_start(at)).is_multiple_of(2)));
                is_denied = false;
            } else if self.value(at).is_some() && !subjects.is_empty() {
                let run = (at..self.words.len()).filter(|&next| self.words[next].lower != ",");
                let values: Vec<bool> =
                    run.map_while(|next| self.value(next)).take(subjects.len() + 1).collect();
                let is_shared =
                    values.len() == 1 && (subjects.len() == 1 || is_plural || values[0]);
                if !is_shared && values.len() != subjects.len() {
                    return unclear("it is not clear which atom has which value");
                }
                let given = subjects.drain(..).zip(values.into_iter().cycle());
                literals.extend(
                    given.map(|((atom, positive), value)| (atom, (value == positive) != is_denied)),
                );
                is_plural = false;
                if self.is(Some(at + 1), "or /") {
                    return unclear("it leaves a choice of values");
                }
            } else if lower == "not" && self.is(at.checked_sub(1), COPULAS) {
                is_denied = true;
            } else if is_in(LINKS, lower) || is_in("~ not", lower) {
                is_plural |=
                    is_in("and are both all", lower) || lower == "=" && self.atom(at + 1).is_some();
            } else {
                subjects.clear();
                is_plural = false;
            }
        }
        Ok(literals)
    }

    /// The literals of a passage that holds nothing else, and is not given a value after it.
    fn bare_literals(&self, passage: std::ops::Range<usize>) -> Option<Vec<Literal>> {
        let mut after =
            (passage.end..self.words.len()).filter(|&at| !is_in(LINKS, &self.words[at].lower));
        if after.next().is_some_and(|at| self.value(at).is_some())
            || self.is(Some(passage.end + 1), "-> | &")
        {
            return None;
        }
        let mut literals = Vec::new();
        for at in passage {
            match self.atom(at) {
                Some(atom) => {
                    literals.push((atom, (at - self.negations_start(at)).is_multiple_of(2)))
                }
                None if self.is(Some(at), AROUND_LITERALS) => {}
                None if self.is(Some(at), "~ not")
                    && (self.atom(at + 1).is_some() || self.is(Some(at + 1), "~")) => {}
                None => return None,
            }
        }
        Some(literals)
    }
}
