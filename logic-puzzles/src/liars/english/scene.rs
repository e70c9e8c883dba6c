//! The sentences that set the scene: the island, the roles, who is met, and the closing question.

use std::sync::LazyLock;

use casefile_io::count_of;
use rustc_hash::FxHashSet;
use sat_core::Formula;

use super::frames;
use super::grammar::RULES;
use super::lexicon::{self, ROLE_PAIRS, class, in_class};
use super::tokens::{Token, span_of};
use crate::TextError;
use crate::knights::MOST_PEOPLE;

/// The most words in a name.
const LONGEST_NAME: usize = 3;

static VOCABULARY: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let patterns = RULES.iter().map(|rule| &rule.pattern).chain(frames::patterns());
    let pronouns =
        "myself himself herself my companion friend somebody nobody rest truth teller tellers";
    patterns
        .flat_map(|p| p.words())
        .chain(lexicon::all_words())
        .chain(pronouns.split(' '))
        .collect()
});

/// The words for the two roles, in the singular, and whether each tells the truth.
#[derive(Default)]
pub struct Roles(Vec<(String, bool)>);

fn is_form_of(word: &str, singular: &str) -> bool {
    matches!(word.strip_prefix(singular), Some("" | "s" | "es"))
        || [("y", "ies"), ("f", "ves"), ("man", "men")].iter().any(|(one, many)| {
            singular.strip_suffix(one).is_some_and(|stem| word.strip_suffix(many) == Some(stem))
        })
}

impl Roles {
    pub fn truthful(&self, word: &str) -> Option<bool> {
        let defined =
            |word: &str| self.0.iter().find(|role| is_form_of(word, &role.0)).map(|role| role.1);
        defined(word).or_else(|| {
            ROLE_PAIRS.iter().find_map(|pair| {
                let side = pair.iter().position(|role| is_form_of(word, role))?;
                Some(defined(pair[1 - side]).map_or(side == 0, |partner| !partner))
            })
        })
    }
}

/// The singular of a role `word`, as the puzzle `all` or the lexicon has it if either does.
fn singular(word: &str, all: &[Token]) -> String {
    let seen = all.iter().map(|token| token.word.as_str()).filter(|other| *other != word);
    let found = ROLE_PAIRS
        .into_iter()
        .flatten()
        .chain(seen)
        .find(|one| one.len() > 2 && is_form_of(word, one));
    found.or(word.strip_suffix('s')).unwrap_or(word).to_owned()
}

/// The length of the longest phrase of the class `name` that `tokens` start with.
fn phrase_at(tokens: &[Token], name: &str) -> Option<usize> {
    let fits = |phrase: &&str| {
        phrase
            .split('_')
            .enumerate()
            .all(|(at, word)| tokens.get(at).is_some_and(|t| t.word == word))
    };
    class(name).filter(fits).map(|phrase| phrase.split('_').count()).max()
}

/// Whether `tokens` are all phrases of the `classes`, or tokens that are `also` allowed.
fn made_of(tokens: &[Token], classes: &[&str], also: impl Fn(&Token) -> bool) -> bool {
    let mut at = 0;
    while at < tokens.len() {
        let phrase = classes.iter().filter_map(|name| phrase_at(&tokens[at..], name)).max();
        let Some(length) = phrase.or(also(&tokens[at]).then_some(1)) else { return false };
        at += length;
    }
    true
}

fn without_stop(sentence: &[Token]) -> &[Token] {
    &sentence[..sentence.len() - usize::from(sentence.last().is_some_and(Token::is_stop))]
}

/// The roles that `sentence` defines ("saints always tell the truth"), and its other words.
fn definitions(sentence: &[Token]) -> (Vec<(&Token, bool)>, Vec<Token>) {
    let (mut defined, mut rest, mut at) = (Vec::new(), Vec::new(), 0);
    while at < sentence.len() {
        let token = &sentence[at];
        let filler = |t: &&Token| {
            [",", "(", "who", "that", "which", "always", "only", "will"].contains(&t.word.as_str())
        };
        let verb = at + 1 + sentence[at + 1..].iter().take_while(filler).count();
        let habit = [("truthful", true), ("lying", false)]
            .into_iter()
            .find_map(|(name, truthful)| Some((phrase_at(&sentence[verb..], name)?, truthful)));
        let article =
            at > 0 && ["a", "an", "every", "each"].contains(&sentence[at - 1].word.as_str());
        let noun = token.is_word() && token.depth == 0 && !VOCABULARY.contains(token.word.as_str());
        // "A and James always lie" is about people.
        let shared = at > 1
            && sentence[at - 1].word == "and"
            && (sentence[at - 2].word == "a"
                || Roles::default().truthful(&sentence[at - 2].word).is_some());
        let noun = noun && !shared;
        // "James always lies" is about a person.
        let plural = |length: usize| {
            let singular_verbs = ["lies", "lied", "tells", "told", "speaks", "spoke", "makes"];
            let mut verb = sentence[verb..verb + length].iter().skip_while(|t| t.word == "never");
            (token.word.ends_with('s') || token.word.ends_with("men"))
                && verb.next().is_some_and(|t| !singular_verbs.contains(&t.word.as_str()))
        };
        match habit {
            Some((length, truthful)) if noun && (article || plural(length)) => {
                defined.push((token, truthful));
                at = verb + length;
            }
            _ => {
                rest.push(token.clone());
                at += 1;
            }
        }
    }
    (defined, rest)
}

pub struct Scene<'a> {
    pub text: &'a str,
    pub people: Vec<String>,
    pub roles: Roles,
    /// The people were listed, so any other name is a slip.
    pub introduced: bool,
}

impl<'a> Scene<'a> {
    /// The scene, and the sentences that are left to read.
    pub fn read<'t>(
        text: &'a str,
        all: &[Token],
        sentences: &[&'t [Token]],
    ) -> Result<(Scene<'a>, Vec<&'t [Token]>), TextError> {
        let mut scene =
            Scene { text, people: Vec::new(), roles: Roles::default(), introduced: false };
        let error =
            |tokens: &[Token], message: String| TextError::new(text, span_of(tokens), message);
        let mut left = Vec::new();
        for &sentence in sentences {
            let (defined, rest) = definitions(without_stop(sentence));
            let is_role = |t: &Token| {
                scene.roles.truthful(&t.word).is_some()
                    || defined.iter().any(|d| d.0.word == t.word)
            };
            if defined.is_empty()
                || !made_of(&rest, &["scenery", "folk"], |t| is_role(t) || t.word == "or")
            {
                left.push(sentence);
                continue;
            }
            for (token, truthful) in defined {
                let role = singular(&token.word, all);
                if scene.roles.0.contains(&(role.clone(), !truthful)) {
                    return Err(error(
                        sentence,
                        format!("a {role} cannot both always lie and always tell the truth"),
                    ));
                }
                scene.roles.0.push((role, truthful));
            }
        }
        let (mut headcount, mut spoken, mut named) = (None, Vec::new(), Vec::new());
        for sentence in left {
            let body = without_stop(sentence);
            if scene.is_scenery(body) {
                continue;
            }
            if let Some((count, names)) = scene.introduction(body) {
                if names.is_empty() {
                    headcount = count.map(|count| (count, sentence));
                } else if count.is_some_and(|count| count != names.len()) {
                    return Err(error(
                        sentence,
                        format!("the number does not match the {}", count_of(names.len(), "name")),
                    ));
                }
                for name in names {
                    let written = scene.wording(name);
                    if scene.people.contains(&written) {
                        return Err(error(name, format!("{written} is introduced twice")));
                    }
                    scene.people.push(written);
                    scene.introduced = true;
                }
                continue;
            }
            named.extend(
                (0..body.len())
                    .filter(|&at| scene.looks_like_name(body, at))
                    .map(|at| &body[at..=at]),
            );
            if !scene.is_closing_question(sentence) {
                // "What are A and B if ...?" holds its premises after the "if".
                let condition = body.iter().position(|token| token.word == "if");
                let condition = condition
                    .filter(|&at| at + 1 < body.len() && scene.is_closing_question(&body[..at]));
                spoken.push(condition.map_or(sentence, |at| &body[at + 1..]));
            }
        }
        for name in named.into_iter().filter(|_| !scene.introduced).collect::<Vec<_>>() {
            if scene.people.len() <= MOST_PEOPLE && scene.person(name).is_none() {
                scene.people.push(scene.wording(name));
            }
        }
        if scene.people.len() > MOST_PEOPLE {
            return Err(TextError::new(text, 0..0, format!("the limit is {MOST_PEOPLE} people")));
        }
        match headcount {
            Some((count, sentence)) if count != scene.people.len() => {
                let named = count_of(scene.people.len(), "name");
                Err(error(
                    sentence,
                    format!("this counts {count}, but the puzzle has {named}; list everyone here"),
                ))
            }
            _ => Ok((scene, spoken)),
        }
    }

    /// The text of `tokens`, on one line.
    pub fn wording(&self, tokens: &[Token]) -> String {
        self.text[span_of(tokens)].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn person(&self, tokens: &[Token]) -> Option<usize> {
        if tokens.len() > LONGEST_NAME || !tokens.iter().all(Token::is_word) {
            return None;
        }
        let written = self.wording(tokens);
        // In lower case, "a" and "will" are words, not names.
        let any_case = tokens[0].capital || !VOCABULARY.contains(tokens[0].word.as_str());
        let similar = |name: &String| any_case && name.to_lowercase() == written.to_lowercase();
        self.people
            .iter()
            .position(|name| *name == written)
            .or_else(|| self.people.iter().position(similar))
    }

    pub fn index(&self, atom: &Formula) -> Option<usize> {
        self.people.iter().position(|name| Some(name.as_str()) == atom.as_atom())
    }

    pub fn named_in(&self, tokens: &[Token]) -> Vec<usize> {
        let runs = (1..=LONGEST_NAME).flat_map(|length| tokens.windows(length));
        let mut named: Vec<usize> = runs.filter_map(|run| self.person(run)).collect();
        named.sort_unstable();
        named.dedup();
        named
    }

    pub fn knows(&self, token: &Token) -> bool {
        VOCABULARY.contains(token.word.as_str())
            || lexicon::number(&token.word).is_some()
            || self.is_role(token)
    }

    /// The puzzle's words for one who tells the truth and one who lies.
    pub fn role_names(&self, all: &[Token]) -> [String; 2] {
        let used = |role: &&str| all.iter().any(|token| is_form_of(&token.word, role));
        let pairs = ROLE_PAIRS.iter().filter(|pair| pair.iter().any(used)).chain(&ROLE_PAIRS);
        let names = self.roles.0.iter().map(|role| role.0.as_str()).chain(pairs.flatten().copied());
        [true, false].map(|truthful| {
            let name = names.clone().find(|name| self.roles.truthful(name) == Some(truthful));
            name.unwrap_or_default().to_owned()
        })
    }

    fn is_role(&self, token: &Token) -> bool {
        self.roles.truthful(&token.word).is_some()
    }

    fn looks_like_name(&self, tokens: &[Token], at: usize) -> bool {
        let (token, next) = (&tokens[at], tokens.get(at + 1));
        let article = || {
            next.is_some_and(|t| {
                self.is_role(t)
                    || ["visitor", "stranger", "traveler", "traveller"].contains(&t.word.as_str())
            })
        };
        token.capital
            && if token.word == "a" {
                !article()
            } else {
                !self.knows(token)
                    || token.word == "will" && next.is_some_and(|t| in_class("say", &t.word))
            }
    }

    /// Whether `tokens` only describe the island, naming the roles as a pair if at all.
    fn is_scenery(&self, tokens: &[Token]) -> bool {
        let roles: Vec<usize> = (0..tokens.len()).filter(|&at| self.is_role(&tokens[at])).collect();
        let has = |words: &[&str]| tokens.iter().any(|token| words.contains(&token.word.as_str()));
        let paired = match roles[..] {
            [] => !has(&["lies", "or"]),
            [a, b] => {
                let differ =
                    self.roles.truthful(&tokens[a].word) != self.roles.truthful(&tokens[b].word);
                let between: Vec<&str> =
                    tokens[a + 1..b].iter().map(|token| token.word.as_str()).collect();
                let plural = tokens[a].word.ends_with('s') && tokens[b].word.ends_with('s');
                differ
                    && match between[..] {
                        ["and"] | ["and", "the"] => plural && !has(&["they"]),
                        ["or"] | ["or", "a" | "an"] => true,
                        _ => false,
                    }
            }
            _ => false,
        };
        // "A said:" has a speaker in it, not an article.
        let person_a = tokens.iter().enumerate().any(|(at, t)| {
            let verb = |next: &Token| {
                !next.is_word() || in_class("say", &next.word) || in_class("be", &next.word)
            };
            t.capital && t.word == "a" && (at > 0 || tokens.get(1).is_none_or(verb))
        });
        let also = |t: &Token| self.is_role(t) || ["or", "whom", "them"].contains(&t.word.as_str());
        paired && !person_a && made_of(tokens, &["scenery", "folk"], also)
    }

    /// The number and the names in "You meet two natives, A and B", either of which may be missing.
    fn introduction<'t>(&self, tokens: &'t [Token]) -> Option<(Option<usize>, Vec<&'t [Token]>)> {
        let in_name = |t: &Token| t.capital && t.word != "i" && !self.is_role(t);
        let folk =
            (0..tokens.len()).filter(|&at| in_class("folk", &tokens[at].word)).map(|at| at + 1);
        let met = (0..tokens.len()).filter_map(|at| Some(at + phrase_at(&tokens[at..], "meet")?));
        folk.chain(met).find_map(|split| {
            let (lead, rest) = tokens.split_at(split);
            let linking = |t: &&Token| {
                [",", ":", "-", "(", "named", "called", "namely", "are"].contains(&t.word.as_str())
            };
            let rest = &rest[rest.iter().take_while(linking).count()..];
            let listed = rest
                .iter()
                .take_while(|t| in_name(t) || [",", "and"].contains(&t.word.as_str()))
                .count();
            let names: Vec<&[Token]> =
                rest[..listed].split(|t| !in_name(t)).filter(|name| !name.is_empty()).collect();
            let counted = lead.len() > 1 && in_class("folk", &lead[split - 1].word);
            let count = counted.then(|| lexicon::number(&lead[split - 2].word)).flatten();
            let lead = lead[..split - 2 * usize::from(count.is_some())].to_vec();
            let mut plain = lead.clone();
            if let Some((at, length)) =
                (0..lead.len()).find_map(|at| Some((at, phrase_at(&lead[at..], "meet")?)))
            {
                plain.drain(at..at + length);
            }
            let tail = &rest[listed..];
            let harmless = |part: &[Token]| part.is_empty() || self.is_scenery(part);
            let whole = harmless(&plain)
                && harmless(tail)
                && names.iter().all(|name| name.len() <= LONGEST_NAME);
            (whole && (count.is_some() || !names.is_empty())).then_some((count, names))
        })
    }

    fn is_closing_question(&self, sentence: &[Token]) -> bool {
        let body = without_stop(sentence);
        let opening = body
            .iter()
            .find(|t| !["so", "now", "please", "question", ",", ":"].contains(&t.word.as_str()));
        let also = |t: &Token| self.is_role(t) || t.capital && !self.knows(t);
        opening.is_some_and(|token| in_class("wh", &token.word))
            && made_of(body, &["query", "folk", "kind"], also)
    }
}
