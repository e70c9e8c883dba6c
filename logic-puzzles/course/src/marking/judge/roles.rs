//! Reading who is a knight and who a knave.
//!
//! A statement is some people and a role, in either order. Every way to cut the words into
//! statements is tried, and they must agree.

use super::prose::{Passage, Role, is_in, passages};
use super::{Marked, Undecided, right_unless, unclear};
use crate::exercises::solve::roles;

const FORM: &str = "say of each person whether they are a knight or a knave, as in `Ann is a knight, Bo is a knave`";
const FILLERS: &str = ", ( ) = | & ~ -> / and while whereas is are s be a an the must has have to also too two three four \
    five of them they that i think answer final my solution name role person type kind islander get we it means making";
const TAKES_BACK: &str =
    "nope nah impossible contradiction contradicts opposite reverse fails work round around";
const EXPLAINS: &str = "says said say statement lying lies lie truth true false telling tells";
const MAX_TOKENS: usize = 200;
const MAX_STEPS: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Person(usize),
    /// True for a knight.
    Role(bool),
    Not,
    Only,
    Everyone,
    Nobody,
    Others,
}

/// For each person, whether they are a knight, if that has been said.
type Verdicts = Vec<Option<bool>>;

/// `None` if `passage` has any other word.
fn tokens(passage: &Passage, names: &[String]) -> Option<Vec<Token>> {
    let words: Vec<&str> = passage.words.iter().map(|word| word.lower.as_str()).collect();
    let mut tokens = Vec::new();
    for (at, &word) in words.iter().enumerate() {
        // `A` may be a name, and `a` an article.
        let is_article = word == "a"
            && words.get(at + 1).is_some_and(|next| next.starts_with("kn"))
            && at > 0
            && words[at - 1] != ",";
        let is_initial = |name: &&String| {
            word.len() == 1
                && name.starts_with(word)
                && passage.words[at].written != word
                && word != "i"
        };
        let only_initial = names.iter().filter(is_initial).count() == 1;
        let person = names
            .iter()
            .position(|name| (name == word || only_initial && is_initial(&name)) && !is_article);
        tokens.push(match (word, words.get(at + 1).copied()) {
            _ if person.is_some() => Token::Person(person?),
            ("knight" | "knights", _) => Token::Role(true),
            ("knave" | "knaves", _) => Token::Role(false),
            ("not", _) => Token::Not,
            ("only", _) => Token::Only,
            ("others" | "other" | "rest" | "else", _) => Token::Others,
            ("everyone" | "everybody", Some("else")) | ("can", Some("not")) => continue,
            ("all" | "both" | "everyone" | "everybody", _) => Token::Everyone,
            ("nobody" | "none" | "no", _) => Token::Nobody,
            ("one", _) if tokens.last() == Some(&Token::Nobody) => continue,
            _ if is_in(FILLERS, word) => continue,
            _ => return None,
        });
    }
    Some(tokens)
}

struct Parser {
    readings: Vec<Verdicts>,
    steps: usize,
}

impl Parser {
    /// Adds each reading of `tokens` that agrees with `so_far`.
    fn read(&mut self, tokens: &[Token], so_far: &Verdicts) {
        self.steps += 1;
        if tokens.is_empty() && !self.readings.contains(so_far) {
            self.readings.push(so_far.clone());
        }
        for length in 2..=tokens.len() {
            if self.steps < MAX_STEPS
                && let Some(verdicts) = with_statement(&tokens[..length], so_far)
            {
                self.read(&tokens[length..], &verdicts);
            }
        }
    }
}

/// `so_far` and what `statement` says, if it is one and they agree.
fn with_statement(statement: &[Token], so_far: &Verdicts) -> Option<Verdicts> {
    use Token::{Everyone, Nobody, Not, Only, Others, Person, Role};
    let is_exclusive = statement.contains(&Only);
    let statement: Vec<Token> = statement.iter().copied().filter(|&token| token != Only).collect();
    let (subjects, role) = match &statement[..] {
        [subjects @ .., Not, Role(role)] if !subjects.contains(&Everyone) => (subjects, !role),
        [subjects @ .., Role(role)] | [Role(role), subjects @ ..] => (subjects, *role),
        _ => return None,
    };
    let everyone = 0..so_far.len();
    let (people, role): (Vec<usize>, bool) = match subjects {
        [Everyone] => (everyone.collect(), role),
        [Nobody] => (everyone.collect(), !role),
        [Others] | [Others, Everyone] | [Everyone, Others]
            if so_far.iter().any(Option::is_some) =>
        {
            (everyone.filter(|&person| so_far[person].is_none()).collect(), role)
        }
        _ => {
            let named = subjects.strip_suffix(&[Everyone]).unwrap_or(subjects).iter();
            (
                named
                    .map(|token| if let Person(person) = token { Some(*person) } else { None })
                    .collect::<Option<_>>()?,
                role,
            )
        }
    };
    let mut verdicts = so_far.clone();
    for (person, verdict) in verdicts.iter_mut().enumerate() {
        let said =
            if people.contains(&person) { Some(role) } else { is_exclusive.then_some(!role) };
        if said.zip(*verdict).is_some_and(|(now, before)| now != before) {
            return None;
        }
        *verdict = said.or(*verdict);
    }
    (!people.is_empty()).then_some(verdicts)
}

/// The one reading of `tokens` that gives everyone a role.
fn complete_reading(tokens: &[Token], people: usize) -> Option<Vec<bool>> {
    let mut parser = Parser { readings: Vec::new(), steps: 0 };
    if tokens.len() <= MAX_TOKENS {
        parser.read(tokens, &vec![None; people]);
    }
    match &parser.readings[..] {
        [only] if parser.steps < MAX_STEPS => only.iter().copied().collect(),
        _ => None,
    }
}

/// The roles that `answer` gives at its start or its end. Between those may stand reasoning.
fn read(answer: &str, names: &[String]) -> Result<Vec<bool>, Undecided> {
    let passages = passages(answer)?;
    let understood =
        |passage: &Passage| if passage.role == Role::Claim { tokens(passage, names) } else { None };
    let opening: Vec<Vec<Token>> = passages.iter().map_while(understood).collect();
    let mut closing: Vec<Vec<Token>> =
        passages[opening.len()..].iter().rev().map_while(understood).collect();
    closing.reverse();
    let at_start = complete_reading(&opening.concat(), names.len());
    // The last steps of the reasoning may run on into the conclusion.
    let at_end = (0..closing.len().min(MAX_TOKENS))
        .find_map(|start| complete_reading(&closing[start..].concat(), names.len()));
    let is_taken_back = passages.get(opening.len()).is_some_and(|next| {
        let is_on_topic = next.has_any(&names.join(" "))
            || next.has_any("knight knights knave knaves not no that this");
        let is_doubtful = is_on_topic && !next.has_any(EXPLAINS) || next.has_any(TAKES_BACK);
        next.role == Role::Condition || next.role == Role::Claim && is_doubtful
    });
    // "It is not so that: …"
    let is_denied = passages[..passages.len() - closing.len()].last().is_some_and(|before| {
        before.role == Role::Claim && before.has_any("not") && !before.has_any("knight knave")
    });
    match (at_start, at_end) {
        (Some(first), Some(last)) if first != last => unclear("it gives answers that disagree"),
        (Some(first), _) if !is_taken_back => Ok(first),
        (None, Some(last)) if !is_denied => Ok(last),
        _ => unclear(FORM),
    }
}

pub(super) fn mark(puzzle: &str, answer: &str) -> Marked {
    let expected = roles(puzzle)?;
    let names: Vec<String> = expected.iter().map(|(name, _)| name.to_lowercase()).collect();
    let given = read(answer, &names)?;
    let slip = expected.iter().zip(given).find(|((_, is_knight), given)| given != is_knight);
    right_unless(slip.map(|((name, _), given)| {
        format!(
            "the statements cannot all fit if {name} is a {}",
            if given { "knight" } else { "knave" }
        )
    }))
}
