//! The plausible readings of a request, and whether they agree.

use std::ops::Range;

use casefile_io::{Advice, Alternative, Choice, Conventions, Diagnostic, Doubt, Setting};
use sat_core::Formula;

use crate::semantics::wording::LONGEST_IN_A_SENTENCE;

const MAX_FORMULAS_SHOWN: usize = 2;
const MAX_RESULT_CHARACTERS: usize = 200;

/// A doubt, and the first place that raises it.
pub(super) struct OpenDoubt {
    pub doubt: Doubt,
    /// Which of the texts, in the order in which they were given.
    pub text: usize,
    pub span: Range<usize>,
}

pub(super) struct Reading<T> {
    /// With every open doubt settled.
    pub settled: Conventions,
    pub formulas: Vec<Formula>,
    pub value: T,
}

/// One reading or more.
pub(crate) struct Readings<T> {
    /// As the user gave them.
    pub(super) conventions: Conventions,
    pub(super) open: Vec<OpenDoubt>,
    pub(super) readings: Vec<Reading<T>>,
}

/// Two readings whose results differ, and the place that has them.
pub(crate) struct Ambiguity {
    /// Which of the surveyed texts.
    pub text: usize,
    pub span: Range<usize>,
    pub alternatives: [Alternative; 2],
}

impl Ambiguity {
    /// The refusal, with its span in that text.
    pub fn into_diagnostic(self) -> Diagnostic {
        let mut refusal = Diagnostic::new("this has two readings, and their results differ");
        refusal.span = Some(self.span);
        refusal.advice.extend(self.alternatives.map(Box::new).map(Advice::Choose));
        refusal
    }
}

impl<T> Readings<T> {
    /// The reading whose working is shown.
    pub fn into_first(mut self) -> T {
        self.readings.swap_remove(0).value
    }

    /// The ambiguity, if there is a second reading. It is for work that shows the formulas themselves.
    pub fn any_difference(&self, setting: Setting) -> Option<Ambiguity> {
        let nearest = self.nearest_to_first(1..self.readings.len())?;
        self.ambiguity([(0, None), (nearest, None)], setting)
    }

    /// The ambiguity, if `result` is not the same for all readings. With one, it is never called.
    pub fn disagreement<E>(
        &self,
        setting: Setting,
        mut result: impl FnMut(&T) -> Result<String, E>,
    ) -> Result<Option<Ambiguity>, E> {
        if self.readings.len() == 1 {
            return Ok(None);
        }
        let results = self.readings.iter().map(|reading| result(&reading.value));
        let results: Vec<String> = results.collect::<Result<_, E>>()?;
        let differing = (1..results.len()).filter(|&index| results[index] != results[0]);
        let with_result = |index: usize| (index, Some(results[index].as_str()));
        let nearest = self.nearest_to_first(differing);
        Ok(nearest.and_then(|other| self.ambiguity([with_result(0), with_result(other)], setting)))
    }

    /// The one of `candidates` that needs the fewest choices to tell it from the first reading.
    fn nearest_to_first(&self, candidates: impl Iterator<Item = usize>) -> Option<usize> {
        candidates.min_by_key(|&index| self.choices_apart(index, 0).len())
    }

    /// The choices that reading `own` makes and reading `other` does not.
    fn choices_apart(&self, own: usize, other: usize) -> Vec<Choice> {
        let theirs = self.readings[other].settled;
        let choices = self.readings[own].settled.choices();
        choices.filter(|choice| theirs.sense(choice.doubt) != Some(choice.sense)).collect()
    }

    /// `pair` has the index and the result of each.
    fn ambiguity(&self, pair: [(usize, Option<&str>); 2], setting: Setting) -> Option<Ambiguity> {
        let alternative = |(own, result): (usize, Option<&str>), other: usize| {
            let choices = self.choices_apart(own, other);
            Alternative {
                formulas: formulas_apart(
                    &self.readings[own].formulas,
                    &self.readings[other].formulas,
                ),
                result: result
                    .map(|result| casefile_io::clip(result, MAX_RESULT_CHARACTERS).into()),
                conventions: choices.iter().copied().fold(self.conventions, Conventions::with),
                choices,
                setting,
            }
        };
        let [first, second] = pair;
        let alternatives = [alternative(first, second.0), alternative(second, first.0)];
        let is_asked = |open: &&OpenDoubt| {
            alternatives[0].choices.iter().any(|choice| choice.doubt == open.doubt)
        };
        let place = self.open.iter().find(is_asked)?;
        Some(Ambiguity { text: place.text, span: place.span.clone(), alternatives })
    }
}

/// A few of `own`, starting with the first that `other` does not have in that place.
fn formulas_apart(own: &[Formula], other: &[Formula]) -> Vec<Formula> {
    let places = 0..own.len();
    let differing = places.filter(|&place| other.get(place) != Some(&own[place]));
    let short = differing
        .map(|place| &own[place])
        .filter(|formula| formula.size() <= LONGEST_IN_A_SENTENCE);
    short.take(MAX_FORMULAS_SHOWN).cloned().collect()
}
