//! The fourth stage, for the speakers: what each statement may mean.

use std::ops::Range;

use sat_core::Formula;

use super::attribution::{Question, Utterance};
use super::claims::{self, Category, Further, Parser, Voice};
use super::dialogue::Act;
use super::layout::{Run, Token};
use super::scene::{Member, Said, Scene};
use super::words::forms;
use super::{Entry, Fault, LONGEST_STATEMENT, diagnosis, wording};
use crate::negated;

/// More readings than this of one statement make it too tangled.
const MOST_READINGS: usize = 16;
const TANGLED: &str = "it has too many readings; group its parts with brackets";

/// The statements that `utterance` makes, each as its sentences.
pub fn split(utterance: &Utterance, is_whole: bool) -> Vec<&[Range<usize>]> {
    let size = if is_whole { utterance.parts.len().max(1) } else { 1 };
    utterance.parts.chunks(size).collect()
}

/// Reads the utterances in order, since each may point back at the one before.
pub struct Reader<'a> {
    text: &'a str,
    scene: &'a Scene,
    /// All that one speaker says at a time is one statement.
    is_whole: bool,
    next: Said,
    /// The voice of whoever speaks next, so far as it comes from what was said.
    after: Voice,
    previous_speaker: Option<Member>,
    pub entries: Vec<Entry>,
    pub faults: Vec<Fault>,
    pub further: Vec<(Further, Range<usize>)>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, scene: &'a Scene, is_whole: bool) -> Reader<'a> {
        let (entries, faults, further) = (Vec::new(), Vec::new(), Vec::new());
        let after = Voice::default();
        Reader {
            text,
            scene,
            is_whole,
            next: Said(0),
            after,
            previous_speaker: None,
            entries,
            faults,
            further,
        }
    }

    pub fn read(&mut self, utterance: &Utterance) {
        let (speaker, first) = (utterance.speaker, self.next);
        let mut voice = Voice {
            speaker: Some(speaker),
            hearer: utterance.hearer,
            is_direct: utterance.is_direct,
            is_answer: utterance.question.is_some(),
            ..self.after.clone()
        };
        voice.discussed.retain(|&member| member != speaker);
        voice.discussed = utterance.subject.map_or(voice.discussed, |subject| vec![subject]);
        let statements = split(utterance, self.is_whole);
        for parts in &statements {
            voice.statement = Some(self.next);
            self.next.0 += 1;
            let words = &utterance.words[parts[0].start..parts[parts.len() - 1].end];
            let span = if statements.len() == 1 { utterance.span.clone() } else { words.span() };
            let readings = self.conjunction(utterance, parts, &mut voice).unwrap_or_else(|cause| {
                self.faults.push(Fault::new(span.clone(), cause));
                Vec::new()
            });
            let is_answer = words.phrase_at(0, "$yes|$no").is_some() || words.len() == 1;
            let asked =
                utterance.question.as_ref().filter(|_| is_answer && parts[0] == utterance.parts[0]);
            let text = match (asked, statements.len()) {
                (Some(question), 1) => format!(
                    "{} {}",
                    wording(self.text, question.span.clone()),
                    wording(self.text, span.clone())
                ),
                (_, 1) => wording(self.text, span.clone()),
                _ => format!(
                    "{}: {}.",
                    self.scene.cast.name(speaker),
                    wording(self.text, span.clone())
                ),
            };
            self.entries.push(Entry { speaker: Some(speaker), text, span, readings });
        }
        if !statements.is_empty() {
            let mut parser = Parser::new(self.scene, &utterance.words, voice.clone());
            let mut discussed = parser.named_before(utterance.words.len());
            discussed.retain(|&member| member != speaker);
            discussed.insert(0, speaker);
            let previous = (first.0..self.next.0).map(Said).collect();
            self.after = Voice { previous, discussed, topic: parser.topic(), ..Voice::default() };
            self.previous_speaker = Some(speaker);
        }
    }

    fn conjunction(
        &mut self,
        utterance: &Utterance,
        parts: &[Range<usize>],
        voice: &mut Voice,
    ) -> Result<Vec<Formula>, String> {
        let mut so_far: Vec<Option<Formula>> = vec![None];
        for part in parts {
            let tokens = &utterance.words[part.clone()];
            let question = utterance.question.as_ref().filter(|_| *part == utterance.parts[0]);
            let readings = match question {
                _ if tokens.len() > LONGEST_STATEMENT => {
                    return Err(format!(
                        "it has over {LONGEST_STATEMENT} words and marks; split it"
                    ));
                }
                Some(question) => self.answer(question, utterance.act, tokens, voice)?,
                None => self.claim(utterance.act, tokens, voice)?,
            };
            let joined = |earlier: &Option<Formula>, next: &Formula| {
                Some(earlier.as_ref().map_or(next.clone(), |it| it & next))
            };
            so_far = so_far
                .iter()
                .flat_map(|earlier| readings.iter().map(move |next| joined(earlier, next)))
                .collect();
            if so_far.len() > MOST_READINGS {
                return Err(TANGLED.to_owned());
            }
        }
        Ok(so_far.into_iter().flatten().collect())
    }

    /// The first sentence after a question.
    fn answer(
        &mut self,
        question: &Question,
        act: Act,
        tokens: &[Token],
        voice: &mut Voice,
    ) -> Result<Vec<Formula>, String> {
        let mut asking = Voice {
            speaker: None,
            hearer: voice.speaker,
            is_direct: question.is_direct,
            is_answer: false,
            ..voice.clone()
        };
        let words = &question.words[..question.words.len().min(LONGEST_STATEMENT)];
        let mut asked = claims::whether(self.scene, words, &asking);
        if asked.readings.is_empty() {
            asking.allows_further = true;
            asked = claims::whether(self.scene, words, &asking);
        }
        let mut parser = Parser::new(self.scene, words, asking.clone());
        let named = parser.named_before(words.len());
        if !named.is_empty() {
            voice.discussed =
                named.into_iter().filter(|&member| Some(member) != voice.speaker).collect();
        }
        voice.topic = if asked.readings.is_empty() { parser.topic() } else { asked.topic };
        let number =
            if tokens.is_phrase("none") { Some(0) } else { forms::number(&tokens[0].word) };
        if let Some(count) = number.filter(|_| tokens.len() == 1) {
            let counted = claims::how_many(self.scene, words, &asking);
            let readings: Vec<Formula> =
                counted.into_iter().map(|claims| Formula::exactly(count, claims)).collect();
            return Some(readings)
                .filter(|it| !it.is_empty())
                .ok_or_else(|| self.unread_question(words));
        }
        let particle = tokens
            .phrase_at(0, "$yes|$no")
            .filter(|&end| end == tokens.len() || tokens.is_at(end, ",|-|;"));
        let Some(end) = particle.filter(|_| question.wants_yes_or_no()) else {
            return self.claim(act, tokens, voice);
        };
        if asked.readings.is_empty() {
            return Err(self.unread_question(words));
        }
        self.further
            .extend(asked.further.into_iter().map(|further| (further, question.span.clone())));
        let is_yes = tokens[..end].is_phrase("$yes");
        let mut readings: Vec<Formula> =
            asked.readings.into_iter().map(|it| if is_yes { it } else { negated(it) }).collect();
        // What follows the yes must come to the same, or the two are separate readings.
        if end + 1 < tokens.len() {
            let added = self.claim(act, &tokens[end + 1..], voice)?;
            let added: Vec<Formula> = added
                .into_iter()
                .filter(|new| !readings.iter().any(|old| claims::equivalent(old, new)))
                .collect();
            readings.extend(added);
        }
        Ok(readings)
    }

    fn unread_question(&self, words: &[Token]) -> String {
        format!(
            "the question that it answers is not understood: {}",
            diagnosis::claim(self.scene, words)
        )
    }

    fn claim(
        &mut self,
        act: Act,
        tokens: &[Token],
        voice: &mut Voice,
    ) -> Result<Vec<Formula>, String> {
        let particle = tokens
            .phrase_at(0, "$yes|$no")
            .filter(|&end| tokens.is_at(end, ",|-") && end + 1 < tokens.len());
        let tokens = &tokens[particle.map_or(0, |end| end + 1)..];
        let attempts: &[(Category, bool)] = match act {
            Act::Says => {
                &[(Category::Claim, false), (Category::Reply, false), (Category::Claim, true)]
            }
            Act::Denies => &[(Category::Denial, false), (Category::Denial, true)],
            Act::ToBe => &[(Category::Boast, false)],
            Act::Accuses => &[(Category::Accusation, false)],
            Act::Silent | Act::Asks => &[],
        };
        // "He is lying" can only be about someone who has spoken.
        let mut own = voice.clone();
        if tokens.has_phrase("$being-false|$being-truthful")
            && own.discussed.first() == self.previous_speaker.as_ref()
        {
            own.discussed.retain(|member| self.scene.speakers[..self.next.0].contains(member));
        }
        for &(category, allows_further) in attempts {
            let mut parser =
                Parser::new(self.scene, tokens, Voice { allows_further, ..own.clone() });
            let readings = parser.claims(category, 0..tokens.len());
            if parser.is_tangled || readings.len() > MOST_READINGS {
                return Err(TANGLED.to_owned());
            }
            if readings.is_empty() {
                continue;
            }
            let mut named = parser.named_before(tokens.len());
            named.retain(|&member| Some(member) != voice.speaker);
            if !named.is_empty() {
                voice.discussed = named;
            }
            voice.topic = parser.topic();
            self.further.extend(parser.further.into_iter().map(|further| (further, tokens.span())));
            return Ok(readings);
        }
        Err(diagnosis::claim(self.scene, tokens))
    }
}
