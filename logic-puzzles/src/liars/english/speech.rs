//! Who says what: quotations, reported speech, questions with their answers, and given facts.

use std::ops::Range;
use std::sync::LazyLock;

use casefile_io::nearest;
use sat_core::Formula;

use super::frames::{ANSWER, Act, LEAD, PATTERNS};
use super::lexicon::in_class;
use super::meaning::Value;
use super::parser::{Parser, Voice, equivalent};
use super::pattern::{Category, Pattern};
use super::scene::Scene;
use super::tokens::{CLOSE, OPEN, Token, span_of};
use crate::TextError;
use crate::knights::{Statement, negated};

/// One way to understand a sentence.
#[derive(Clone, Default)]
struct Reading {
    /// Each claim with its speaker, or with none for a fact.
    claims: Vec<(Option<usize>, Formula)>,
    /// A question that the next sentence must answer, and who was asked.
    question: Option<(usize, Formula)>,
    answers: bool,
    open_ended: bool,
}

impl Reading {
    fn of(speaker: Option<usize>, claim: Formula) -> Reading {
        Reading { claims: vec![(speaker, claim)], ..Reading::default() }
    }

    fn agrees_with(&self, other: &Reading) -> bool {
        let mut pairs = self.claims.iter().zip(&other.claims);
        self.claims.len() == other.claims.len()
            && pairs.all(|(a, b)| a.0 == b.0 && equivalent(&a.1, &b.1))
            && self.question == other.question
    }
}

/// Each reading of a first part followed by each of a second. Two that differ are enough to refuse.
fn in_sequence(first: &[Reading], second: &[Reading]) -> Vec<Reading> {
    let both = first.iter().filter(|a| a.question.is_none()).flat_map(|a| {
        second.iter().map(move |b| Reading {
            claims: [&a.claims[..], &b.claims].concat(),
            answers: a.answers,
            ..b.clone()
        })
    });
    distinct(both.collect())
}

fn distinct(mut readings: Vec<Reading>) -> Vec<Reading> {
    let rival = readings.iter().position(|other| !other.agrees_with(&readings[0]));
    if let Some(rival) = rival {
        readings.swap(1, rival);
    }
    readings.truncate(1 + usize::from(rival.is_some()));
    readings
}

struct Sentence<'a> {
    parser: Parser<'a>,
    pending: Option<(usize, Formula)>,
}

pub fn statements(scene: &Scene, sentences: &[&[Token]]) -> Result<Vec<Statement>, TextError> {
    let mut statements = Vec::new();
    let (mut last, mut before): (Reading, &[Token]) = (Reading::default(), &[]);
    let error = |tokens: &[Token], cause: &str| {
        TextError::new(
            scene.text,
            span_of(tokens),
            format!("cannot read `{}`: {cause}", scene.wording(tokens)),
        )
    };
    let unanswered = "the next sentence must give the answer, yes or no";
    for &tokens in sentences {
        let mut sentence =
            Sentence { parser: Parser::new(scene, tokens), pending: last.question.clone() };
        let end =
            tokens.len() - usize::from(tokens.last().is_some_and(|t| t.is_stop() && t.word != "?"));
        let readings = sentence.acts(0..end);
        let reading = match &readings[..] {
            _ if sentence.parser.tangled => {
                return Err(error(
                    tokens,
                    "it has too many readings; group its parts with brackets",
                ));
            }
            [] => return Err(error(tokens, &diagnose(scene, tokens))),
            [reading] => reading.clone(),
            [a, b, ..] => {
                let show = |reading: &Reading| {
                    let claims = reading
                        .claims
                        .iter()
                        .map(|c| &c.1)
                        .chain(reading.question.iter().map(|q| &q.1));
                    claims.map(Formula::to_string).collect::<Vec<_>>().join("; ")
                };
                let advice = "use brackets, names for pronouns, or \"exactly\" or \"at least\" with a number";
                return Err(error(
                    tokens,
                    &format!("it may mean `{}` or `{}`; {advice}", show(a), show(b)),
                ));
            }
        };
        if last.question.is_some() && !reading.answers {
            return Err(error(before, unanswered));
        }
        if last.open_ended && tokens[0].breaks == 0 && reading.claims.iter().any(|c| c.0.is_none())
        {
            return Err(error(
                tokens,
                "it may be a fact, or more of the speech before it; use quotes",
            ));
        }
        let asked = if reading.answers { scene.wording(before) + " " } else { String::new() };
        statements.extend(reading.claims.iter().map(|(speaker, claim)| Statement {
            speaker: speaker.map(|person| scene.people[person].clone()),
            text: format!("{asked}{}", scene.wording(tokens)),
            claim: claim.clone(),
        }));
        (last, before) = (reading, tokens);
    }
    if last.question.is_some() { Err(error(before, unanswered)) } else { Ok(statements) }
}

fn diagnose(scene: &Scene, tokens: &[Token]) -> String {
    let in_name = |token: &Token| {
        scene.people.iter().any(|name| name.to_lowercase().split(' ').any(|w| w == token.word))
    };
    let notation = "reword it, or use the formal notation (`logic knights --example apprentice`)";
    if tokens
        .iter()
        .any(|token| ["spy", "spies", "normal", "normals"].contains(&token.word.as_str()))
    {
        return "a third role needs the formal notation, with a `spies:` line".to_owned();
    }
    let Some(token) = tokens.iter().find(|t| t.is_word() && !scene.knows(t) && !in_name(t)) else {
        return format!("its words do not form a statement about the people here; {notation}");
    };
    let word = &scene.text[token.span.clone()];
    match nearest(word, scene.people.iter().map(String::as_str)).first() {
        Some(name) if token.capital && word.len() > 2 => {
            format!("{word} was not introduced; did you mean {name}?")
        }
        _ if token.capital && scene.introduced => {
            format!("`{word}` is not a known word or one of the people introduced")
        }
        _ => format!("the word `{word}` is not known; {notation}"),
    }
}

impl Sentence<'_> {
    /// Reads `run` as one act or, where "and B says" starts another, as several.
    fn acts(&mut self, run: Range<usize>) -> Vec<Reading> {
        let tokens = self.parser.tokens;
        let joins = |token: &Token| {
            [",", ";"].contains(&token.word.as_str()) || in_class("and", &token.word)
        };
        for split in run.start + 1..run.end {
            if tokens[split].depth > 0 || !joins(&tokens[split - 1]) || joins(&tokens[split]) {
                continue;
            }
            let end =
                split - tokens[run.start..split].iter().rev().take_while(|t| joins(t)).count();
            let first = self.act(run.start..end);
            if first.is_empty() {
                continue;
            }
            // Whether the rest is read is all but settled by its start, so one split is tried.
            if self.starts_speech(split..run.end) {
                let rest = self.acts(split..run.end);
                if !rest.is_empty() {
                    return in_sequence(&first, &rest);
                }
                break;
            }
        }
        let readings = self.act(run.clone());
        if !readings.is_empty() {
            return readings;
        }
        let claims = self.claims(Category::Claim, run.clone(), Voice::default());
        let mut facts: Vec<Reading> =
            claims.into_iter().map(|claim| Reading::of(None, claim)).collect();
        // Speech that was not understood as speech must not pass as a fact.
        if tokens[run].iter().any(|t| {
            in_class("say", &t.word)
                && !["say", "tell", "tells", "told", "claim"].contains(&t.word.as_str())
        }) {
            facts.clear();
        }
        distinct(facts)
    }

    fn starts_speech(&mut self, run: Range<usize>) -> bool {
        static START: LazyLock<Pattern> =
            LazyLock::new(|| Pattern::new("$lead? Person $adverb? $say|$deny|: Words"));
        static SILENCE: LazyLock<Pattern> = LazyLock::new(|| Pattern::new("Person $silent"));
        [&START, &SILENCE]
            .iter()
            .any(|p| !self.parser.matches(p, run.clone(), Voice::default()).is_empty())
    }

    fn act(&mut self, mut run: Range<usize>) -> Vec<Reading> {
        while let Some([Value::Words(rest)]) = self
            .parser
            .matches(&LEAD, run.clone(), Voice::default())
            .iter()
            .min_by_key(|parts| words(parts)[0].len())
            .map(|parts| &parts[..])
        {
            run = rest.clone();
        }
        let mut readings = Vec::new();
        if let Some((asked, _)) = self.pending {
            for parts in self.parser.matches(&ANSWER, run.clone(), Voice::default()) {
                readings.extend(self.answer(asked, words(&parts)[0].clone()));
            }
        }
        for (act, pattern) in PATTERNS.iter() {
            for parts in self.parser.matches(pattern, run.clone(), Voice::default()) {
                readings.extend(self.perform(*act, &parts));
            }
        }
        distinct(readings)
    }

    fn perform(&mut self, act: Act, parts: &[Value]) -> Vec<Reading> {
        let people = parts.iter().flat_map(Value::people);
        let speakers: Vec<usize> =
            people.filter_map(|atom| self.parser.scene.index(&atom)).collect();
        let (runs, Some(&speaker)) = (words(parts), speakers.first()) else { return Vec::new() };
        let said = |claim| Reading::of(Some(speaker), claim);
        match (act, &runs[..]) {
            (Act::Silent, _) => vec![Reading::default()],
            (Act::ClaimsToBe, _) => {
                let [person, Value::Formula(role)] = parts else { return Vec::new() };
                vec![said(super::meaning::apply(role, &person.people()[0]))]
            }
            (Act::Says | Act::Script, [run]) => {
                let mut readings = self.speech(speaker, run.clone(), act == Act::Script);
                readings.extend(self.answer(speaker, run.clone()));
                readings
            }
            (Act::Reports, [run]) => {
                speakers.iter().fold(vec![Reading::default()], |so_far, &speaker| {
                    in_sequence(&so_far, &self.speech(speaker, run.clone(), false))
                })
            }
            (Act::Denies, [run]) => {
                let voice = Voice { speaker: Some(speaker), ..Voice::default() };
                self.claims(Category::Claim, run.clone(), voice)
                    .into_iter()
                    .map(negated)
                    .map(said)
                    .collect()
            }
            (Act::Asks, [run]) => {
                let ask = |question| Reading {
                    question: Some((speaker, question)),
                    ..Reading::default()
                };
                self.questions(speaker, run.clone()).into_iter().map(ask).collect()
            }
            (Act::AsksAndAnswers, [question, answer]) => {
                let Some(yes) = self.yes_or_no(answer.clone()) else { return Vec::new() };
                let questions = self.questions(speaker, question.clone()).into_iter();
                questions.map(|claim| said(if yes { claim } else { negated(claim) })).collect()
            }
            _ => Vec::new(),
        }
    }

    /// `run` without its quotes and final punctuation, and whether it had quotes.
    fn unquoted(&self, mut run: Range<usize>) -> (Range<usize>, bool) {
        let tokens = &self.parser.tokens[run.clone()];
        let quoted = matches!(tokens, [open, inner @ .., close]
            if open.word == OPEN && close.word == CLOSE && inner.iter().all(|t| t.depth > open.depth));
        if quoted {
            run = run.start + 1..run.end - 1;
        }
        let final_mark = |t: &&Token| t.is_stop() || t.word == ",";
        run.end -= self.parser.tokens[run.clone()].iter().rev().take_while(final_mark).count();
        (run, quoted)
    }

    /// Each sentence inside a quotation is a statement of its own.
    fn speech(&mut self, speaker: usize, whole: Range<usize>, script: bool) -> Vec<Reading> {
        let ((run, quoted), tokens) = (self.unquoted(whole.clone()), self.parser.tokens);
        if run.is_empty() || tokens[whole].iter().any(|token| token.word == "?") {
            return Vec::new();
        }
        let voice = Voice { speaker: Some(speaker), direct: quoted || script, asked: false };
        let stops = run.clone().filter(|&at| {
            tokens[at].is_stop() && tokens[at].depth == tokens[run.start].depth && quoted
        });
        let (mut readings, mut start) = (vec![Reading::default()], run.start);
        for end in stops.chain([run.end]) {
            let claims = self.claims(Category::Claim, start..end, voice).into_iter();
            let next = claims.map(|claim| Reading {
                open_ended: script && !quoted,
                ..Reading::of(Some(speaker), claim)
            });
            (readings, start) = (in_sequence(&readings, &next.collect::<Vec<_>>()), end + 1);
        }
        readings
    }

    fn questions(&mut self, asked: usize, run: Range<usize>) -> Vec<Formula> {
        let (run, quoted) = self.unquoted(run);
        let voice = Voice { speaker: Some(asked), direct: quoted, asked: true };
        if !run.is_empty()
            && ["whether", "if"].contains(&self.parser.tokens[run.start].word.as_str())
        {
            self.claims(Category::Claim, run.start + 1..run.end, voice)
        } else {
            self.claims(Category::Question, run, voice)
        }
    }

    fn yes_or_no(&self, run: Range<usize>) -> Option<bool> {
        match &self.parser.tokens[self.unquoted(run).0] {
            [token] if token.word == "yes" || token.word == "no" => Some(token.word == "yes"),
            _ => None,
        }
    }

    fn answer(&self, speaker: usize, run: Range<usize>) -> Option<Reading> {
        let (_, question) = self.pending.clone().filter(|pending| pending.0 == speaker)?;
        let claim = if self.yes_or_no(run)? { question } else { negated(question) };
        Some(Reading { answers: true, ..Reading::of(Some(speaker), claim) })
    }

    fn claims(&mut self, category: Category, run: Range<usize>, voice: Voice) -> Vec<Formula> {
        let readings = self.parser.read(category, run, voice);
        let formulas = readings.iter().filter_map(|value| match value {
            Value::Formula(formula) => Some(formula.clone()),
            _ => None,
        });
        formulas.collect()
    }
}

fn words(parts: &[Value]) -> Vec<Range<usize>> {
    let runs = parts.iter().filter_map(|part| match part {
        Value::Words(run) => Some(run.clone()),
        _ => None,
    });
    runs.collect()
}
