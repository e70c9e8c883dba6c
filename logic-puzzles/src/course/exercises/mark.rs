//! Marking an answer by what it means, not by how it is spelt.

use sat_core::Formula;

use super::{Error, Exercise, column, fault, locate, roles, witness};
use crate::normal_forms::Form;

/// What is wrong with an answer; `None` if nothing is.
type Feedback = Result<Option<String>, Error>;

fn wrong(feedback: impl ToString) -> Feedback {
    Ok(Some(feedback.to_string()))
}

fn words(answer: &str) -> Vec<String> {
    answer
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// What is wrong with `answer` as a rewriting of `expected`, in `form` if one is given; `None` if
/// it is right. A formula that means something else gets an assignment that shows it.
pub fn mark_formula(
    expected: &Formula,
    answer: &Formula,
    form: Option<Form>,
) -> Result<Option<String>, Error> {
    for (case, yours, theirs) in
        [(answer & !expected, true, false), (!answer & expected, false, true)]
    {
        if let Some(case) = witness(&case)? {
            let when = if case.is_empty() { String::new() } else { format!("when {case}, ") };
            return wrong(format!(
                "not equivalent: {when}your formula is {yours} but the given one is {theirs}"
            ));
        }
    }
    Ok(form
        .filter(|form| !form.admits(answer))
        .map(|form| format!("equivalent, but not in {}", format!("{form:?}").to_uppercase())))
}

impl Exercise {
    /// What is wrong with `answer`; `None` if it is right.
    pub fn mark(&self, answer: &str) -> Result<Option<String>, Error> {
        if answer.trim().is_empty() {
            return wrong("no answer");
        }
        match self {
            Exercise::Table(formula) => mark_column(formula, answer),
            Exercise::Classify(formula) => mark_class(formula, answer),
            Exercise::Rewrite(formula, form) => match answer.trim().trim_end_matches('.').parse() {
                Ok(answer) => mark_formula(formula, &answer, Some(*form)),
                Err(error) => wrong(format!("not a formula: {error}")),
            },
            Exercise::Entails(premises, goal) => {
                mark_entailment(&(Formula::all(premises.clone()) & !goal), answer)
            }
            Exercise::Prove(premises, goal) => {
                Ok(crate::proofs::check(premises, goal, answer).err().map(|error| error.message))
            }
            Exercise::Knights(text) => mark_roles(text, answer),
            Exercise::Clue(game, card) => mark_place(game, card, answer),
        }
    }
}

fn mark_column(formula: &Formula, answer: &str) -> Feedback {
    let letters = answer.to_lowercase().replace("true", "t").replace("false", "f");
    let value = |c: char| match c {
        't' | '1' | '⊤' => Some(true),
        'f' | '0' | '⊥' => Some(false),
        _ => None,
    };
    let given: Option<Vec<bool>> =
        letters.chars().filter(|c| !c.is_whitespace() && !",;.|".contains(*c)).map(value).collect();
    let (expected, mut atoms) = (column(formula)?, formula.atoms());
    let Some(given) = given.filter(|given| given.len() == expected.len()) else {
        return wrong(format!("expected {} values, each T or F", expected.len()));
    };
    let Some(row) = given.iter().zip(&expected).position(|(given, expected)| given != expected)
    else {
        return Ok(None);
    };
    atoms.sort_unstable();
    let lit = |(index, atom): (usize, &&str)| {
        format!("{}{atom}", if row >> (atoms.len() - 1 - index) & 1 == 1 { "~" } else { "" })
    };
    let case: Vec<String> = atoms.iter().enumerate().map(lit).collect();
    wrong(format!(
        "row {} is wrong: when {}, the formula is {}",
        row + 1,
        case.join(", "),
        expected[row]
    ))
}

fn mark_class(formula: &Formula, answer: &str) -> Feedback {
    let mut words = words(answer);
    words.retain(|word| !["it", "is", "s", "a", "the", "formula"].contains(&word.as_str()));
    let (can_be_true, can_be_false) = match words.join(" ").as_str() {
        "valid" | "tautology" | "always true" | "valid tautology" => (true, false),
        "unsatisfiable" | "unsat" | "contradiction" | "contradictory" | "not satisfiable"
        | "always false" => (false, true),
        "contingent"
        | "contingency"
        | "neither"
        | "satisfiable but not valid"
        | "satisfiable not valid" => (true, true),
        _ => return wrong("expected one of valid, contingent and unsatisfiable"),
    };
    let cases =
        [(true, can_be_true, witness(formula)?), (false, can_be_false, witness(&!formula)?)];
    let refutation = cases.iter().find_map(|(value, claimed, case)| {
        Some(format!("it is {value} when {}", case.as_ref().filter(|_| !claimed)?))
    });
    let gap = cases
        .iter()
        .find(|(_, claimed, case)| *claimed && case.is_none())
        .map(|(value, ..)| format!("it is never {value}"));
    Ok(refutation.or(gap))
}

/// `failing` is true exactly in the countermodels.
fn mark_entailment(failing: &Formula, answer: &str) -> Feedback {
    let (verdict, shown) = answer.trim().split_once([':', ',', ';', '\n']).unwrap_or((answer, ""));
    let says_yes = match words(verdict).join(" ").as_str() {
        "yes" | "y" | "true" | "entailed" | "it follows" | "follows" | "valid" => true,
        "no" | "n" | "false" | "not entailed" | "it does not follow" | "does not follow"
        | "invalid" => false,
        _ => return wrong("expected `yes`, or `no:` and a countermodel such as `p, ~q`"),
    };
    match (says_yes, witness(failing)?) {
        (true, None) => Ok(None),
        (true, Some(case)) => {
            wrong(format!("when {case}, the premises are true and the conclusion is false"))
        }
        (false, None) => wrong("the conclusion is true whenever the premises are"),
        (false, Some(_)) => match assignment(shown) {
            None => wrong("right, but give a countermodel, as in `no: p, ~q`"),
            Some(case) if witness(&case)?.is_none() => {
                wrong("your countermodel contradicts itself")
            }
            Some(case) => Ok(witness(&(case & !failing))?
                .map(|case| format!("right, but {case} is no countermodel"))),
        },
    }
}

/// Reads `p, ~q` or `p = T, q = false` as a conjunction.
fn assignment(text: &str) -> Option<Formula> {
    let lit = |part: &str| {
        let (atom, value) = part.split_once('=').unwrap_or((part, "t"));
        let atom: Formula = atom.parse().ok()?;
        match value.trim().to_lowercase().as_str() {
            "t" | "true" | "1" => Some(atom),
            "f" | "false" | "0" => Some(!atom),
            _ => None,
        }
    };
    let parts = text
        .trim()
        .trim_matches(['{', '}', '.'])
        .split([',', ';', '\n'])
        .filter(|part| !part.trim().is_empty());
    parts.map(lit).collect::<Option<Vec<_>>>().filter(|lits| !lits.is_empty()).map(Formula::all)
}

/// Reads "Ann and Bo are knights, Cy is a knave" and "knights: Ann, Bo; knaves: Cy".
fn mark_roles(text: &str, answer: &str) -> Feedback {
    const FORM: &str = "say of each person whether they are a knight or a knave, as in `Ann is a knight, Bo is a knave`";
    let (expected, words) = (roles(text)?, words(answer));
    let role = |word: &str| {
        ["knave", "knight"]
            .iter()
            .position(|role| word.trim_end_matches('s') == *role)
            .map(|index| index == 1)
    };
    let person = |word: &String| expected.iter().position(|(name, _)| name.to_lowercase() == *word);
    let roles_lead = words
        .iter()
        .find(|word| role(word).is_some() || person(word).is_some())
        .is_some_and(|word| role(word).is_some());
    if words
        .iter()
        .any(|word| ["not", "isn", "aren", "or", "neither", "if"].contains(&word.as_str()))
    {
        return wrong(FORM);
    }
    let (mut given, mut current) = (vec![Vec::new(); expected.len()], None);
    let in_order: Vec<&String> =
        if roles_lead { words.iter().collect() } else { words.iter().rev().collect() };
    for word in in_order {
        current = role(word).or(current);
        person(word).into_iter().for_each(|index| given[index].extend(current));
    }
    if given.iter().any(|roles| roles.len() != 1) {
        return wrong(FORM);
    }
    let slip = expected.iter().zip(given).find(|((_, knight), given)| given[0] != *knight);
    Ok(slip.map(|((name, knight), _)| {
        format!(
            "the statements cannot all fit if {name} is a {}",
            if *knight { "knave" } else { "knight" }
        )
    }))
}

fn mark_place(game: &str, card: &str, answer: &str) -> Feedback {
    let (game, card, expected) = locate(game, card)?;
    let (setup, words) = (game.setup(), words(answer));
    let is_named = |place: &casefile_clue::Place| {
        words.contains(&setup.place_name(*place).to_lowercase())
            || *place == casefile_clue::Place::Case && words.iter().any(|word| word == "envelope")
    };
    match setup.places().filter(is_named).collect::<Vec<_>>()[..] {
        [] if expected.is_none() && words == ["unknown"] => Ok(None),
        [place] if !words.iter().any(|word| word == "not") => match Some(place) == expected {
            true => Ok(None),
            false => wrong(
                casefile_clue::ClueReasoner::for_game(&game)
                    .explain(card, place)
                    .map_err(fault)?
                    .steps
                    .join(" "),
            ),
        },
        _ => wrong("name one player, or the case file"),
    }
}
