//! Looking over the texts of a request for what has two readings.

use std::ops::Range;
use std::sync::Arc;

use casefile_io::{Choice, Conventions, Doubt, Normalised, Sense, unquoted};
use sat_core::Formula;
use sat_core::formula::Arrow;

use super::dialect::Dialect;
use super::readings::{OpenDoubt, Reading, Readings};
use super::vocabulary::Vocabulary;
use super::words::{PRIMES, words};

/// The doubts that some texts raise and the user has not settled.
pub(crate) struct Survey {
    conventions: Conventions,
    vocabulary: Arc<Vocabulary>,
    open: Vec<OpenDoubt>,
    text_count: usize,
    /// Whether a doubt lies in a text whose formulas a reading does not list.
    has_doubtful_working: bool,
}

impl Survey {
    /// `texts` hold formulas and nothing else. The names `declared` are atoms, whatever they look like.
    pub fn new(conventions: Conventions, texts: &[String], declared: &[String]) -> Survey {
        let mut survey = Survey {
            conventions,
            vocabulary: Arc::default(),
            open: Vec::new(),
            text_count: texts.len(),
            has_doubtful_working: false,
        };
        if conventions.is_plain() {
            return survey;
        }
        let texts: Vec<Normalised> = texts.iter().map(|text| Normalised::new(text)).collect();
        let mut vocabulary = Vocabulary::declaring(declared.iter().map(String::as_str));
        vocabulary.extend(texts.iter().flat_map(|text| words(text.as_str())), conventions.syntax());
        survey.vocabulary = Arc::new(vocabulary);
        survey.find_doubtful_words(&texts);
        for (index, text) in texts.iter().enumerate() {
            survey.find_doubtful_signs(index, text);
        }
        survey
    }

    /// Also looks at how the formulas of a proof or an answer group. Its names raise no doubt,
    /// since the question says which are atoms.
    #[must_use]
    pub fn with_working(mut self, working: &str) -> Survey {
        let doubts_before = self.open.len();
        self.find_doubtful_arrows(self.text_count, &Normalised::new(working));
        self.text_count += 1;
        self.has_doubtful_working |= self.open.len() > doubts_before;
        self
    }

    fn raise(&mut self, doubt: Doubt, text: usize, span: Range<usize>) {
        let is_new = self.open.iter().all(|open| open.doubt != doubt);
        if is_new && self.conventions.sense(doubt).is_none() {
            self.open.push(OpenDoubt { doubt, text, span });
        }
    }

    fn find_doubtful_words(&mut self, texts: &[Normalised]) {
        // The special senses split words, which shows the doubts inside them too, as in `Tvp'`.
        let special = Choice::all().filter(|choice| choice.sense == Sense::Special);
        let unsettled = special.filter(|choice| self.conventions.sense(choice.doubt).is_none());
        let splitting = unsettled.fold(self.conventions, Conventions::with);
        let dialect = Dialect::new(splitting, self.vocabulary.clone());
        for (index, text) in texts.iter().enumerate() {
            for word in words(text.as_str()) {
                for doubt in dialect.spelling(&word).doubts {
                    self.raise(doubt, index, text.original_span(word.span.clone()));
                }
            }
        }
        self.open.retain(|open| {
            open.doubt != Doubt::CapitalConstants
                || !self.vocabulary.runs_through_a_capital_constant()
        });
    }

    fn find_doubtful_signs(&mut self, index: usize, text: &Normalised) {
        let written = text.as_str();
        let mut has_minus_for_not = false;
        let mut turnstiles = Vec::new();
        for (at, c) in unquoted(written) {
            let before = &written[..at];
            let after = &written[at + c.len_utf8()..];
            if PRIMES.contains(&c) && before.ends_with([')', ']', '}']) {
                self.raise(Doubt::Prime, index, text.original_span(at..at + c.len_utf8()));
            } else if c == '-' && before.ends_with('|') && !before.ends_with("||") {
                turnstiles.push(at - 1..at + 1);
            } else if c == '-' && !after.starts_with(['-', '>']) {
                has_minus_for_not = true;
            }
        }
        // Whoever writes `-p|-q` has shown what they mean by `-`.
        if let ([only], false) = (&turnstiles[..], has_minus_for_not)
            && !written[only.end..].starts_with(' ')
        {
            self.raise(Doubt::Turnstile, index, text.original_span(only.clone()));
        }
        self.find_doubtful_arrows(index, text);
    }

    fn find_doubtful_arrows(&mut self, index: usize, text: &Normalised) {
        // Lexing a long text is worth avoiding, and no double arrow can be written without these.
        if !text.as_str().contains(|c: char| matches!(c, '=' | '\\') || !c.is_ascii()) {
            return;
        }
        let arrows = Arrow::all_in(text.as_str(), self.conventions.syntax());
        let places = |kind: Arrow| {
            let of_kind = arrows.iter().filter(move |(arrow, _)| *arrow == kind);
            of_kind.map(|(_, span)| text.original_span(span.clone()))
        };
        let has_triple_bar = places(Arrow::TripleBar).next().is_some();
        let chain_sign = if has_triple_bar { Arrow::TripleBar } else { Arrow::DoubleIff };
        if let Some(second) = places(chain_sign).nth(1) {
            self.raise(Doubt::Chain, index, second);
        }
        // Whoever types `a => b => c` has no other arrow in mind, and groups it as programmers do.
        let is_drawn = |span: &Range<usize>| !text.original()[span.clone()].starts_with('=');
        let has_chain = places(Arrow::DoubleImplies).filter(is_drawn).count() > 1;
        if let Some(double) = places(Arrow::DoubleImplies).next()
            && (has_chain || places(Arrow::Single).next().is_some())
        {
            self.raise(Doubt::DoubleArrow, index, double);
        }
    }

    /// Each way to settle the open doubts, starting with the one whose working is shown.
    fn settlements(&self) -> Vec<Conventions> {
        let mut settlements = vec![self.conventions];
        for &OpenDoubt { doubt, .. } in &self.open {
            let senses = match doubt {
                // Hardly anyone means an atom by `pvq`, or a premise by the last 1 of `B1,1`.
                Doubt::JoinedOr | Doubt::CommaIndex => [Sense::Special, Sense::Plain],
                // What holds for an atom holds for whatever is put in its place.
                _ => [Sense::Plain, Sense::Special],
            };
            let both =
                |earlier: &Conventions| senses.map(|sense| earlier.with(Choice { doubt, sense }));
            settlements = settlements.iter().flat_map(both).collect();
        }
        settlements
    }

    /// Calls `read` in each dialect. It gives what it read, and the formulas in that. A dialect in
    /// which it fails is no plausible reading, and the error is the first one's if there is none.
    pub fn read<T, E>(
        self,
        mut read: impl FnMut(&Dialect) -> Result<(T, Vec<Formula>), E>,
    ) -> Result<Readings<T>, E> {
        let mut readings: Vec<Reading<T>> = Vec::new();
        let mut first_error = None;
        for settled in self.settlements() {
            match read(&Dialect::new(settled, self.vocabulary.clone())) {
                Ok((value, formulas)) => {
                    let is_new = readings.iter().all(|earlier| earlier.formulas != formulas);
                    if is_new || self.has_doubtful_working {
                        readings.push(Reading { settled, formulas, value });
                    }
                }
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        match first_error {
            Some(error) if readings.is_empty() => Err(error),
            _ => Ok(Readings { conventions: self.conventions, open: self.open, readings }),
        }
    }
}
