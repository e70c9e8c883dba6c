//! The last stage: one formula for each statement.
//!
//! English leaves choices. Each combination of them is solved, and the puzzle is answered only if all
//! give one answer.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use sat_core::Formula;

use super::assumptions::{Assumption, Evidence};
use super::attribution::Turn;
use super::claims::Further;
use super::layout::Run;
use super::scene::Scene;
use super::{Entry, Fault, diagnosis, narration, statements};
use crate::ask::Question;
use crate::reading::SentenceKind;
use crate::{Puzzle, Statement};

/// The most combinations of readings that are solved and compared.
const MOST_COMBINATIONS: usize = 64;
/// Readings with more answers than this are taken to differ.
const MOST_ANSWERS: usize = 256;

type Answers = BTreeSet<Vec<bool>>;

/// How to take several sentences from someone who is neither a knight nor a knave.
#[derive(Clone, Copy, PartialEq)]
pub enum Grain {
    /// Each is true or false on its own.
    Apart,
    /// They are one statement.
    Whole,
    /// They are all true or all false.
    Alike,
}

/// The grains that the narrator's rules allow, the likeliest first.
pub fn grains(scene: &Scene, turns: &[Turn]) -> &'static [Grain] {
    let (mut speakers, mut rules) = (Vec::new(), Vec::new());
    for turn in turns {
        match turn {
            Turn::Said(it) if !scene.is_of_a_kind(it.speaker) => {
                speakers.extend(it.parts.iter().map(|_| it.speaker))
            }
            Turn::Told(it) if it.counts() => rules.push(&it.tokens[..]),
            _ => {}
        }
    }
    let is_single = speakers.iter().collect::<BTreeSet<_>>().len() == speakers.len();
    let judges = |tokens: &&[super::layout::Token]| tokens.has("$habit-truth|$habit-lie");
    let is_of_each = |tokens: &&[super::layout::Token]| {
        narration::statements_each(tokens).is_some()
            || judges(tokens)
                && (tokens.has("once|twice|times")
                    || tokens.has("each|every") && tokens.has("one|two"))
    };
    if is_single || rules.iter().any(is_of_each) {
        &[Grain::Apart]
    } else if rules.iter().any(|tokens| judges(tokens) && tokens.has("$statement")) {
        &[Grain::Apart, Grain::Whole]
    } else {
        &[Grain::Whole, Grain::Alike]
    }
}

/// The puzzle as read with one grain.
pub struct Version {
    pub grain: Grain,
    pub scene: Arc<Scene>,
    pub entries: Vec<Entry>,
    pub faults: Vec<Fault>,
    /// Faults, unless the puzzle has just one answer.
    pub insights: Vec<Fault>,
    pub sorts: Vec<(Range<usize>, SentenceKind)>,
    pub questions: Vec<Question>,
    pub assumptions: Vec<Assumption>,
    pub further: Vec<(Further, Range<usize>)>,
}

impl Version {
    pub fn read(text: &str, scene: &Scene, turns: &[Turn], grain: Grain) -> Version {
        let mut scene = scene.clone();
        let is_whole = grain == Grain::Whole;
        for turn in turns {
            if let Turn::Said(it) = turn {
                scene.speakers.extend(statements::split(it, is_whole).iter().map(|_| it.speaker));
            }
        }
        let (mut said, mut told) =
            (statements::Reader::new(text, &scene, is_whole), narration::Reader::new(text, &scene));
        let mut sorts = Vec::new();
        for turn in turns {
            match turn {
                Turn::Told(narration) => told.read(narration),
                Turn::Asked(span) => sorts.push((span.clone(), SentenceKind::Question)),
                Turn::Said(utterance) => {
                    said.read(utterance);
                    told.hear(utterance.speaker);
                    let sort = if utterance.parts.is_empty() {
                        SentenceKind::Cast
                    } else {
                        SentenceKind::Statement
                    };
                    sorts.push((utterance.span.clone(), sort));
                }
            }
        }
        let mut entries = [said.entries, told.entries].concat();
        let mut faults = [said.faults, told.faults].concat();
        // Several speakers may share one sentence, so statements keep their order.
        let mut latest = 0;
        let places: Vec<usize> = entries
            .iter()
            .map(|it| {
                if it.speaker.is_some() {
                    latest = latest.max(it.span.start);
                    latest
                } else {
                    it.span.start
                }
            })
            .collect();
        let mut placed: Vec<(usize, Entry)> = places.into_iter().zip(entries).collect();
        placed.sort_by_key(|(place, _)| *place);
        entries = placed.into_iter().map(|(_, entry)| entry).collect();
        let evidence =
            Evidence { scene: &scene, turns, entries: &entries, is_count_open: told.is_count_open };
        let assumptions = evidence.assumptions();
        faults.extend(evidence.omission().filter(|_| faults.is_empty()));
        let mut further = said.further;
        further.retain(|(it, _)| {
            entries
                .iter()
                .flat_map(|entry| &entry.readings)
                .any(|claim| claim.atoms().contains(&&it.atom[..]))
        });
        sorts.extend(told.sorts);
        let (questions, insights) = (told.questions, told.insights);
        Version {
            grain,
            scene: Arc::new(scene),
            entries,
            faults,
            insights,
            sorts,
            questions,
            assumptions,
            further,
        }
    }

    /// The puzzle with the reading that `choices` gives for each entry. An unread one is left true.
    pub fn puzzle(&self, choices: &[usize], assumption: &Assumption) -> Puzzle {
        let scene = &self.scene;
        let statement = |(entry, &choice): (&Entry, &usize)| {
            let speaker = entry.speaker.map(|member| scene.cast.name(member).to_owned());
            Statement::new(
                speaker,
                &entry.text,
                entry.readings.get(choice).cloned().unwrap_or(Formula::constant(true)),
            )
        };
        let mut statements: Vec<Statement> =
            self.entries.iter().zip(choices).map(statement).collect();
        let alike = (self.grain == Grain::Alike).then(|| {
            let pairs = scene.cast.members().flat_map(|member| {
                let said = scene.statements_of(member);
                said.windows(2)
                    .map(|it| scene.truth(it[0]).iff(scene.truth(it[1])))
                    .collect::<Vec<_>>()
            });
            ("A speaker's statements are all true or all false.".to_owned(), Formula::all(pairs))
        });
        let assumed = assumption.iter().chain(&alike);
        statements.extend(
            assumed.map(|(text, claim)| {
                Statement::new(None, &format!("Assumed: {text}"), claim.clone())
            }),
        );
        let mut further: Vec<String> = Vec::new();
        for (new, _) in &self.further {
            if !further.contains(&new.atom) {
                further.push(new.atom.clone());
            }
        }
        Puzzle::new(Arc::clone(scene), further, statements)
    }

    pub fn first_choices(&self) -> Vec<usize> {
        vec![0; self.entries.len()]
    }

    fn answers(&self, choices: &[usize], assumption: &Assumption) -> Option<Answers> {
        self.puzzle(choices, assumption).distinct_answers(MOST_ANSWERS)
    }

    /// The answers on which all readings of the entries agree, or else the entries that are to blame.
    /// They are `None` if there are too many to list.
    pub fn agreed(&self, assumption: &Assumption) -> Result<Option<Answers>, Vec<Fault>> {
        let first = self.first_choices();
        let doubtful: Vec<usize> =
            (0..first.len()).filter(|&at| self.entries[at].readings.len() > 1).collect();
        let answers = self.answers(&first, assumption);
        let differs =
            |choices: &[usize]| answers.is_none() || self.answers(choices, assumption) != answers;
        let with = |choices: &[usize], entry: usize, choice: usize| {
            let mut changed = choices.to_vec();
            changed[entry] = choice;
            changed
        };
        let count = doubtful
            .iter()
            .fold(1usize, |count, &at| count.saturating_mul(self.entries[at].readings.len()));
        let blame = |&entry: &usize| {
            let mut others = 1..self.entries[entry].readings.len();
            others
                .find(|&choice| count > MOST_COMBINATIONS || differs(&with(&first, entry, choice)))
                .map(|it| self.ambiguity(entry, it))
        };
        let faults: Vec<Fault> = doubtful.iter().filter_map(blame).collect();
        if !faults.is_empty() {
            return Err(faults);
        }
        let combinations = doubtful.iter().fold(vec![first.clone()], |so_far, &entry| {
            let choices = 0..self.entries[entry].readings.len();
            choices
                .flat_map(|choice| so_far.iter().map(move |it| with(it, entry, choice)))
                .collect()
        });
        match combinations.iter().skip(1).find(|choices| differs(choices)) {
            Some(choices) => Err(doubtful
                .iter()
                .filter(|&&it| choices[it] > 0)
                .map(|&it| self.ambiguity(it, choices[it]))
                .collect()),
            None => Ok(answers),
        }
    }

    fn ambiguity(&self, entry: usize, choice: usize) -> Fault {
        let Entry { span, readings, .. } = &self.entries[entry];
        let advice =
            "use brackets, names for pronouns, or \"exactly\" or \"at least\" with a number";
        Fault::new(
            span.clone(),
            format!(
                "it may mean `{}` or `{}`, and the answers differ; {advice}",
                readings[0], readings[choice]
            ),
        )
    }

    /// Further atoms are taken to be free. Where that is in doubt, the answer is still sure if it is
    /// the only one, since any link between them could only rule answers out.
    pub fn doubts(&self, turns: &[Turn], puzzle: &Puzzle) -> Vec<Fault> {
        let told =
            turns.iter().filter_map(|turn| if let Turn::Told(it) = turn { Some(it) } else { None });
        let (asked, stated): (Vec<_>, Vec<_>) = told.filter(|it| it.counts()).partition(|it| {
            it.is_question() || it.tokens.has("$hedge|$task") || !it.tokens.has("$auxiliary|$holds")
        });
        let mentions = |narrations: &[&super::dialogue::Narration], further: &Further| {
            narrations
                .iter()
                .flat_map(|it| &it.tokens)
                .any(|it| further.words.contains(&super::words::forms::stem(&it.word)))
        };
        let is_doubtful = |further: &Further| {
            let is_linked = |other: &Further| {
                other.atom != further.atom
                    && other.words.iter().any(|it| further.words.contains(it))
            };
            further.is_personal && !mentions(&asked, further)
                || !self.scene.candidates().is_empty()
                || mentions(&stated, further)
                || self.further.iter().any(|(other, _)| is_linked(other))
        };
        let doubtful: Vec<&(Further, Range<usize>)> =
            self.further.iter().filter(|it| is_doubtful(&it.0)).collect();
        if doubtful.is_empty() && self.insights.is_empty()
            || puzzle.has_one_answer_without_further_atoms()
        {
            return Vec::new();
        }
        let fault = |(further, span): &(Further, Range<usize>)| {
            let entry = self
                .entries
                .iter()
                .find(|it| it.span.contains(&span.start) || it.span.start >= span.end);
            let cause = format!(
                "`{}` is not understood, and the answer may turn on it; {}",
                further.key_word,
                diagnosis::REWORD
            );
            Fault::new(entry.map_or(span.clone(), |entry| entry.span.clone()), cause)
        };
        doubtful.into_iter().map(fault).chain(self.insights.iter().cloned()).collect()
    }
}
