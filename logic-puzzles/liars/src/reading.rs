//! What was made of a puzzle's text, whether or not all of it was understood.

use std::ops::Range;

use casefile_io::{Normalised, normalised};
use itertools::izip;
use sat_core::Formula;
use serde::Serialize;

use super::ask::Question;
use super::english::wording;
use super::{Puzzle, english, notation};
use crate::Diagnostic;

/// The most characters of a sentence that a message repeats.
const LONGEST_QUOTE: usize = 60;

/// What a sentence does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SentenceKind {
    /// Skipped, since nothing in it bears on the answer.
    Story,
    /// Says how some kind of person speaks.
    Rule,
    /// Introduces people or places.
    Cast,
    /// Somebody says it, truly or not.
    Statement,
    /// The narrator says it, so it is true.
    Fact,
    /// Asks for the answer.
    Question,
    /// Not understood.
    Unread,
}

/// A sentence of a puzzle in English.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sentence {
    /// Its bytes in the puzzle's text.
    pub span: Range<usize>,
    /// Its words, on one line.
    pub text: String,
    /// What it does.
    pub kind: SentenceKind,
}

/// Why some bytes of the text were not understood. With no bytes, the puzzle lacks something.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub(crate) span: Range<usize>,
    pub(crate) cause: String,
}

impl Fault {
    pub(crate) fn new(span: Range<usize>, cause: impl Into<String>) -> Fault {
        Fault { span, cause: cause.into() }
    }

    /// The cause, and the advice that holds in any front end.
    pub fn message(&self) -> String {
        self.cause.clone()
    }

    /// Whether any of the bytes at fault are in `sentence`.
    pub fn is_in(&self, sentence: &Sentence) -> bool {
        self.span.start < sentence.span.end && sentence.span.start < self.span.end
    }
}

/// What was made of a puzzle's text, sentence by sentence, even if some of it was not understood.
#[derive(Clone, Debug)]
pub struct Reading {
    /// With any fault, it must not be solved: a statement that was not read claims nothing in it.
    pub(crate) puzzle: Puzzle,
    /// Where each of the puzzle's statements stands. Those that were assumed come last, and have none.
    pub(crate) places: Vec<Range<usize>>,
    /// What was not understood or is missing, in the order of the text.
    pub faults: Vec<Fault>,
    /// In the order of the text. The formal notation has none.
    pub sentences: Vec<Sentence>,
    /// The readings that were chosen.
    pub(crate) notes: Vec<String>,
    /// The puzzle's own questions, of the kinds that can be answered.
    pub(crate) questions: Vec<Question>,
}

impl Reading {
    /// Reads English or, if `text` starts with `people:`, the formal notation. The spans are in `text`
    /// as it was written.
    pub(crate) fn of(text: &str) -> Result<Reading, Diagnostic> {
        let normalised = Normalised::new(text);
        let text = normalised.as_str();
        let read = if notation::is_formal(text) { notation::read } else { english::read };
        let mut reading = read(text).map_err(|error| error.in_original(&normalised))?;
        let faults = reading.faults.iter_mut().map(|fault| &mut fault.span);
        let sentences = reading.sentences.iter_mut().map(|sentence| &mut sentence.span);
        for span in faults.chain(sentences).chain(&mut reading.places) {
            *span = normalised.original_span(span.clone());
        }
        Ok(reading)
    }

    /// What each statement or fact in `sentence` claims, with its number from 1.
    pub fn claims_in(&self, sentence: &Sentence) -> impl Iterator<Item = (usize, &Formula)> {
        izip!(1.., &self.puzzle.statements, &self.places)
            .filter(|(_, _, place)| sentence.span.contains(&place.start))
            .map(|(number, statement, _)| (number, &statement.claim))
    }

    /// Sentences that say what the atoms mean, and which readings were chosen.
    pub fn legend(&self) -> Vec<String> {
        super::draft::legend(&self.puzzle.scene).chain(self.notes.iter().cloned()).collect()
    }

    pub(crate) fn new(
        puzzle: Puzzle,
        places: Vec<Range<usize>>,
        mut faults: Vec<Fault>,
    ) -> Reading {
        faults.sort_by_key(|fault| (fault.span.is_empty(), fault.span.start));
        faults.dedup_by_key(|fault| fault.span.clone());
        Reading {
            puzzle,
            places,
            faults,
            sentences: Vec::new(),
            notes: Vec::new(),
            questions: Vec::new(),
        }
    }

    /// Records what each sentence does. One with a fault in it is unread.
    pub(crate) fn sort(&mut self, text: &str, mut sorts: Vec<(Range<usize>, SentenceKind)>) {
        let overlap = |one: &Range<usize>, other: &Range<usize>| {
            one.start < other.end && other.start < one.end
        };
        let faults = self.faults.iter().map(|fault| &fault.span).filter(|span| !span.is_empty());
        let unsorted: Vec<_> =
            faults.clone().filter(|fault| !sorts.iter().any(|it| overlap(&it.0, fault))).collect();
        sorts.extend(unsorted.into_iter().map(|span| (span.clone(), SentenceKind::Unread)));
        sorts.sort_by_key(|(span, _)| span.start);
        sorts.dedup();
        let sentence = |(span, sort): (Range<usize>, SentenceKind)| {
            let sort = if faults.clone().any(|fault| overlap(fault, &span)) {
                SentenceKind::Unread
            } else {
                sort
            };
            Sentence { text: wording(text, span.clone()), span, kind: sort }
        };
        self.sentences = sorts.into_iter().map(sentence).collect();
    }

    /// Why the statement at `index` was not understood, if it was not.
    pub(crate) fn fault_of(&self, index: usize) -> Option<&Fault> {
        self.faults.iter().find(|fault| Some(&fault.span) == self.places.get(index))
    }

    /// Each fault, with the start of the words at fault. `text` is what was read.
    pub(crate) fn errors(&self, text: &str) -> impl Iterator<Item = Diagnostic> {
        self.faults.iter().map(move |Fault { span, cause }| {
            let words = normalised(&wording(text, span.clone())).replace('`', "'");
            let message = match words.char_indices().nth(LONGEST_QUOTE) {
                _ if words.is_empty() => cause.clone(),
                Some((end, _)) => format!("cannot read `{}…`: {cause}", &words[..end]),
                None => format!("cannot read `{words}`: {cause}"),
            };
            Diagnostic::new(message).spanning(text, span.clone())
        })
    }
}
