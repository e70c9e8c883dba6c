//! Finds every reading of a run of words, remembering each run so that the work is polynomial.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use sat_core::{Formula, KnowledgeBase};

use super::grammar::RULES;
use super::lexicon;
use super::meaning::{Parts, Value};
use super::pattern::{Category, Item, Pattern};
use super::scene::Scene;
use super::tokens::{CLOSE, OPEN, Token};

/// More readings than this of one run of words make the sentence too tangled.
const MOST_READINGS: usize = 16;

/// Whose words are being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Voice {
    pub speaker: Option<usize>,
    /// The words are the speaker's own, so "he" is someone else.
    pub direct: bool,
    /// The words are put to the speaker, who is "you".
    pub asked: bool,
}

pub struct Parser<'a> {
    pub scene: &'a Scene<'a>,
    pub tokens: &'a [Token],
    /// Some run of words had too many readings to keep.
    pub tangled: bool,
    known: FxHashMap<(Category, Range<usize>, Voice), Rc<[Value]>>,
}

impl<'a> Parser<'a> {
    pub fn new(scene: &'a Scene<'a>, tokens: &'a [Token]) -> Parser<'a> {
        Parser { scene, tokens, tangled: false, known: FxHashMap::default() }
    }

    /// The readings of the tokens `run` that differ in meaning.
    pub fn read(&mut self, category: Category, run: Range<usize>, voice: Voice) -> Rc<[Value]> {
        let key = (category, run.clone(), voice);
        if let Some(readings) = self.known.get(&key) {
            return readings.clone();
        }
        let mut readings = self.read_word(category, run.clone(), voice);
        for rule in RULES.iter().filter(|rule| rule.category == category) {
            for parts in self.matches(&rule.pattern, run.clone(), voice) {
                let Some(value) =
                    (rule.meaning)(&Parts { values: &parts, people: &self.scene.people })
                else {
                    continue;
                };
                if self.tangled || readings.iter().any(|other| same_meaning(other, &value)) {
                    continue;
                }
                readings.push(value);
                self.tangled = readings.len() > MOST_READINGS;
            }
        }
        self.known.entry(key).or_insert(readings.into()).clone()
    }

    /// Every way to fill the holes of `pattern` from `run`.
    pub fn matches(
        &mut self,
        pattern: &Pattern,
        run: Range<usize>,
        voice: Voice,
    ) -> Vec<Vec<Value>> {
        let mut found = Vec::new();
        self.fill(&pattern.0, run, voice, &mut Vec::new(), &mut found);
        found
    }

    fn starts_with(&self, run: Range<usize>, phrase: &[&str]) -> bool {
        phrase.len() <= run.len()
            && self.tokens[run].iter().zip(phrase).all(|(t, word)| t.word == *word)
    }

    fn fill(
        &mut self,
        items: &[Item],
        run: Range<usize>,
        voice: Voice,
        parts: &mut Vec<Value>,
        found: &mut Vec<Vec<Value>>,
    ) {
        match items.split_first() {
            _ if self.tangled => {}
            None if run.is_empty() => found.push(parts.clone()),
            None => {}
            Some((Item::Phrases(phrases), rest)) => {
                for phrase in phrases {
                    if self.starts_with(run.clone(), phrase) {
                        self.fill(rest, run.start + phrase.len()..run.end, voice, parts, found);
                    }
                }
            }
            Some((Item::Hole(category), rest)) => {
                // Leaving a word for each later item keeps a rule from calling itself on the same run.
                let needs_word = |item: &&Item| !matches!(item, Item::Phrases(p) if p.last().is_some_and(Vec::is_empty));
                let last = run.end.saturating_sub(rest.iter().filter(needs_word).count());
                let first = if rest.is_empty() { run.end } else { 0 }.max(run.start + 1);
                for end in first..=last {
                    if let Some(Item::Phrases(next)) = rest.first()
                        && !next.iter().any(|phrase| self.starts_with(end..run.end, phrase))
                    {
                        continue;
                    }
                    let inner = match (category, parts.first()) {
                        (Category::Quote, Some(Value::People(people))) => Voice {
                            speaker: self.scene.index(&people[0]),
                            direct: true,
                            asked: false,
                        },
                        _ => voice,
                    };
                    for value in self.read(*category, run.start..end, inner).iter() {
                        parts.push(value.clone());
                        self.fill(rest, end..run.end, voice, parts, found);
                        parts.pop();
                    }
                }
            }
        }
    }

    /// The readings that depend on the scene or the speaker, rather than on a rule.
    fn read_word(&self, category: Category, run: Range<usize>, voice: Voice) -> Vec<Value> {
        let (scene, tokens) = (self.scene, &self.tokens[run.clone()]);
        let everyone = || 0..scene.people.len();
        let others = || everyone().filter(|&person| Some(person) != voice.speaker);
        let group = |people: Vec<usize>| {
            let atoms: Vec<_> = people.iter().map(|&p| Formula::atom(&scene.people[p])).collect();
            (!atoms.is_empty()).then_some(Value::People(atoms))
        };
        let only_other = || match others().collect::<Vec<_>>()[..] {
            [other] if voice.speaker.is_some() => vec![other],
            _ => Vec::new(),
        };
        if category == Category::Words {
            let balanced = tokens.iter().filter(|t| t.word == OPEN).count()
                == tokens.iter().filter(|t| t.word == CLOSE).count();
            return Vec::from_iter(balanced.then_some(Value::Words(run)));
        }
        if tokens.len() > 3 {
            return Vec::new();
        }
        let words: Vec<&str> = tokens.iter().map(|token| token.word.as_str()).collect();
        let named_before = || {
            let mut named = scene.named_in(&self.tokens[..run.start]);
            named.retain(|&person| !voice.direct || Some(person) != voice.speaker);
            named
        };
        let value = match (category, &words[..]) {
            (Category::Number, [word]) => lexicon::number(word).map(Value::Number),
            (Category::Role, [word]) => scene.roles.truthful(word).map(Value::role),
            (Category::Role, ["truth", "teller" | "tellers"]) => Some(Value::role(true)),
            (Category::Person, _) if scene.person(tokens).is_some() => {
                group(Vec::from_iter(scene.person(tokens)))
            }
            (Category::Person, ["i" | "me" | "myself"]) if !voice.asked => {
                group(Vec::from_iter(voice.speaker))
            }
            // After "one of us", "the other" is not a fixed person.
            (Category::Person, ["the", "other", ..])
                if self.tokens[..run.start].iter().any(|t| t.word == "one") =>
            {
                None
            }
            (Category::Person, ["you"]) if voice.asked => group(Vec::from_iter(voice.speaker)),
            (Category::Person, ["you"]) if voice.direct => group(only_other()),
            (
                Category::Person,
                ["the", "other"] | ["the", "other", "one"] | ["my", "companion" | "friend"],
            ) => group(only_other()),
            (Category::Person, ["himself" | "herself"]) if !voice.direct => group(Vec::from_iter(
                voice.speaker.filter(|&s| named_before().iter().all(|&p| p == s)),
            )),
            (Category::Person, ["he" | "she" | "him" | "her"]) => {
                let mut candidates = named_before();
                candidates
                    .extend(voice.speaker.filter(|s| !voice.direct && !candidates.contains(s)));
                if candidates.is_empty() {
                    candidates = only_other();
                }
                return candidates.into_iter().filter_map(|person| group(vec![person])).collect();
            }
            (Category::Group, ["we" | "us"]) if voice.speaker.is_some() => {
                group(everyone().collect())
            }
            (Category::Group, ["you"])
                if voice.asked && run.start > 0 && self.tokens[run.start - 1].word == "of" =>
            {
                group(everyone().collect())
            }
            (Category::Group, ["you", "both" | "two"])
                if voice.asked && scene.people.len() == 2 =>
            {
                group(everyone().collect())
            }
            (Category::Group, ["everyone" | "everybody"]) => group(everyone().collect()),
            (Category::Group, ["they" | "them"]) if voice.direct && !voice.asked => {
                let named = named_before();
                group(if named.is_empty() { others().collect() } else { named })
                    .filter(|g| g.people().len() > 1)
            }
            (Category::Group, ["they" | "them"])
                if voice.speaker.is_none() || scene.people.len() == 2 =>
            {
                group(everyone().collect())
            }
            (Category::Group, ["the", folk])
                if *folk != "others" && lexicon::in_class("folk", folk) =>
            {
                group(everyone().collect())
            }
            (Category::Group, ["the", "others" | "rest"] | ["everyone" | "everybody", "else"])
                if voice.speaker.is_some()
                    && named_before().iter().all(|&p| Some(p) == voice.speaker) =>
            {
                group(others().collect())
            }
            (Category::Group, ["the", "other", count])
                if voice.speaker.is_some()
                    && lexicon::number(count) == Some(others().count())
                    && named_before().iter().all(|&p| Some(p) == voice.speaker) =>
            {
                group(others().collect())
            }
            (Category::Group, ["the", count])
                if lexicon::number(count) == Some(scene.people.len()) =>
            {
                group(everyone().collect())
            }
            _ => None,
        };
        let value = value.or_else(|| match (category, &words[..]) {
            (Category::Subject, ["someone" | "somebody"]) => {
                Value::some_of(group(everyone().collect())?, true)
            }
            (Category::Subject, ["nobody"] | ["no", "one"]) => {
                Value::some_of(group(everyone().collect())?, false)
            }
            _ => None,
        });
        Vec::from_iter(value)
    }
}

pub fn equivalent(a: &Formula, b: &Formula) -> bool {
    /// Up to this many atoms, a truth table is quicker than a solver.
    const FEW: usize = 4;
    if a == b {
        return true;
    }
    let both = a.iff(b);
    let atoms = both.atoms();
    if atoms.len() > FEW {
        return KnowledgeBase::new().entails(&both) == Ok(true);
    }
    let place = |name: &str| atoms.iter().position(|atom| *atom == name).unwrap_or(0);
    (0..1 << atoms.len()).all(|row: u32| both.eval(|name| row >> place(name) & 1 == 1))
}

fn same_meaning(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Formula(a), Value::Formula(b)) => equivalent(a, b),
        _ => a == b,
    }
}
