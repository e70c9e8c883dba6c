//! What was made of a puzzle's text, whether or not all of it was understood.

use std::ops::Range;

use casefile_io::{Normalised, normalised};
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
pub(crate) enum Sort {
    /// Skipped, since nothing in it bears on the answer.
    Story,
    Rule,
    Cast,
    Statement,
    Fact,
    Question,
    Unread,
}

#[derive(Clone, Debug)]
pub(crate) struct Sentence {
    pub span: Range<usize>,
    pub text: String,
    pub sort: Sort,
}

/// Why some bytes of the text were not understood. With no bytes, the puzzle lacks something.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub span: Range<usize>,
    pub cause: String,
}

impl Fault {
    pub fn new(span: Range<usize>, cause: impl Into<String>) -> Fault {
        Fault { span, cause: cause.into() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    /// With any fault, it must not be solved: a statement that was not read claims nothing in it.
    pub puzzle: Puzzle,
    /// Where each of the puzzle's statements stands. Those that were assumed come last, and have none.
    pub places: Vec<Range<usize>>,
    /// In the order of the text.
    pub faults: Vec<Fault>,
    pub sentences: Vec<Sentence>,
    /// The readings that were chosen.
    pub notes: Vec<String>,
    /// The puzzle's own questions, of the kinds that can be answered.
    pub questions: Vec<Question>,
}

impl Reading {
    /// Reads English or, if `text` starts with `people:`, the formal notation. The spans are in `text`
    /// as it was written.
    pub fn of(text: &str) -> Result<Reading, Diagnostic> {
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

    pub fn new(puzzle: Puzzle, places: Vec<Range<usize>>, mut faults: Vec<Fault>) -> Reading {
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
    pub fn sort(&mut self, text: &str, mut sorts: Vec<(Range<usize>, Sort)>) {
        let overlap = |one: &Range<usize>, other: &Range<usize>| {
            one.start < other.end && other.start < one.end
        };
        let faults = self.faults.iter().map(|fault| &fault.span).filter(|span| !span.is_empty());
        let unsorted: Vec<_> =
            faults.clone().filter(|fault| !sorts.iter().any(|it| overlap(&it.0, fault))).collect();
        sorts.extend(unsorted.into_iter().map(|span| (span.clone(), Sort::Unread)));
        sorts.sort_by_key(|(span, _)| span.start);
        sorts.dedup();
        let sentence = |(span, sort): (Range<usize>, Sort)| {
            let sort =
                if faults.clone().any(|fault| overlap(fault, &span)) { Sort::Unread } else { sort };
            Sentence { text: wording(text, span.clone()), span, sort }
        };
        self.sentences = sorts.into_iter().map(sentence).collect();
    }

    /// Why the statement at `index` was not understood, if it was not.
    pub fn fault_of(&self, index: usize) -> Option<&Fault> {
        self.faults.iter().find(|fault| Some(&fault.span) == self.places.get(index))
    }

    /// Each fault, with the start of the words at fault. `text` is what was read.
    pub fn errors(&self, text: &str) -> impl Iterator<Item = Diagnostic> {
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
