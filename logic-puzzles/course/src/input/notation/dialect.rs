//! One way to read formulas, in which nothing is in doubt.

use std::ops::Range;
use std::sync::Arc;

use casefile_io::{Advice, Choice, Conventions, Diagnostic, Doubt, Normalised, Sense};
use sat_core::Formula;
use sat_core::formula::{Grammar, Syntax};

use super::vocabulary::{Shape, Vocabulary};
use super::words::{Letter, PRIMES, Word, WordKind, is_comma_between_digits, words};

/// The doubts about whether a word is an atom. In an answer it is none unless the question has it.
const DOUBTS_ABOUT_NAMES: [Doubt; 5] =
    [Doubt::CapitalConstants, Doubt::SmallConstants, Doubt::JoinedOr, Doubt::Product, Doubt::Prime];
/// Boolean algebra reads any run of letters as a product, so only its own signs suggest it.
const BOOLEAN_SIGNS: [&str; 4] = ["+", "*", "\\overline", "\\bar"];

/// Reads a formula by respelling its words, so that the parser takes each as it was meant.
#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    /// A doubt that they leave open has its plain sense.
    conventions: Conventions,
    vocabulary: Arc<Vocabulary>,
}

/// How a word is respelt, and the doubts on which that depends.
#[derive(Default)]
pub(super) struct Spelling {
    text: String,
    pub doubts: Vec<Doubt>,
}

/// A word that was respelt: its bytes before, and after.
struct Edit {
    written: Range<usize>,
    respelt: Range<usize>,
}

impl Dialect {
    pub(super) fn new(conventions: Conventions, vocabulary: Arc<Vocabulary>) -> Dialect {
        Dialect { conventions, vocabulary }
    }

    /// For an answer, a proof or a tree whose question has `atoms`.
    pub fn for_answer<'a>(
        mut conventions: Conventions,
        atoms: impl IntoIterator<Item = &'a str>,
    ) -> Dialect {
        let vocabulary = Vocabulary::closed(atoms);
        let comma = if vocabulary.declares_comma() { Sense::Special } else { Sense::Plain };
        let implied = DOUBTS_ABOUT_NAMES.map(|doubt| Choice { doubt, sense: Sense::Special });
        for choice in implied.into_iter().chain([Choice { doubt: Doubt::CommaIndex, sense: comma }])
        {
            if conventions.sense(choice.doubt).is_none() {
                conventions = conventions.with(choice);
            }
        }
        Dialect::new(conventions, Arc::new(vocabulary))
    }

    pub fn conventions(&self) -> Conventions {
        self.conventions
    }

    pub fn syntax(&self) -> Syntax {
        self.conventions.syntax()
    }

    pub fn is_special(&self, doubt: Doubt) -> bool {
        self.conventions.sense(doubt) == Some(Sense::Special)
    }

    /// Whether the byte `at` of `text` is a comma that belongs to a name.
    pub fn has_comma_in_name(&self, text: &str, at: usize) -> bool {
        self.is_special(Doubt::CommaIndex) && is_comma_between_digits(text, at)
    }

    pub fn parse(&self, text: &str) -> Option<Formula> {
        self.parse_or_locate(text).ok()
    }

    /// Parses `part`, a slice of `text`. An error names the notations in which it would read.
    pub fn read(&self, text: &str, part: &str) -> Result<Formula, Diagnostic> {
        self.parse_or_locate(part).map_err(|mut error| {
            let start = error.span.as_ref().map_or(0, |span| span.start);
            let others = self.other_notations(part, &part[start..]);
            if !others.is_empty() {
                error = error.advise(Advice::Notation(others));
            }
            error.within(text, part)
        })
    }

    fn parse_or_locate(&self, text: &str) -> Result<Formula, Diagnostic> {
        let text = Normalised::new(text);
        let (respelt, edits) = self.respell(text.as_str());
        Formula::parse_by(&respelt, self.grammar()).map_err(|error| {
            let span = text.original_span(written_span(&edits, error.span()));
            Diagnostic::from(error).spanning(text.original(), span)
        })
    }

    fn grammar(&self) -> Grammar {
        if self.conventions.is_plain() {
            return Grammar::default();
        }
        // Respelling decides on `T` and `F`, which is all that sets these two apart.
        let syntax =
            if self.syntax() == Syntax::Textbook { Syntax::Forallx } else { self.syntax() };
        Grammar {
            syntax,
            v_is_or: syntax != Syntax::Boolean,
            primes_negate: self.is_special(Doubt::Prime),
            chains_equivalences: self.is_special(Doubt::Chain),
            double_arrow_is_loose: self.is_special(Doubt::DoubleArrow),
        }
    }

    /// The notations that read `written`, which this one cannot from `at_fault` on.
    fn other_notations(&self, written: &str, at_fault: &str) -> Vec<Syntax> {
        let mut vocabulary = Vocabulary::default();
        vocabulary.extend(words(written), Syntax::Standard);
        // Read as Boolean algebra, `rain + snow` would have seven atoms.
        let may_be_algebra = !vocabulary.has_words()
            && (at_fault.starts_with(PRIMES)
                || BOOLEAN_SIGNS.iter().any(|sign| at_fault.starts_with(sign)));
        let others = [Syntax::Standard, Syntax::Textbook, Syntax::Programmer].into_iter();
        others
            .chain(may_be_algebra.then_some(Syntax::Boolean))
            .filter(|&other| other != self.syntax())
            .filter(|&other| Dialect::new(other.into(), Arc::default()).parse(written).is_some())
            .collect()
    }

    fn respell(&self, text: &str) -> (String, Vec<Edit>) {
        if self.conventions.is_plain() {
            return (text.to_owned(), Vec::new());
        }
        let mut respelt = String::with_capacity(text.len());
        let mut edits = Vec::new();
        let mut copied = 0;
        for word in words(text) {
            let spelling = self.spelling(&word).text;
            if spelling != word.written() {
                respelt += &text[copied..word.span.start];
                let start = respelt.len();
                // The space keeps it apart from a command or a name before it.
                respelt += " ";
                respelt += &spelling;
                copied = word.span.end;
                edits.push(Edit { written: word.span, respelt: start..respelt.len() });
            }
        }
        (respelt + &text[copied..], edits)
    }

    pub(super) fn spelling(&self, word: &Word) -> Spelling {
        let mut spelling = Spelling::default();
        match &word.kind {
            WordKind::Bar => spelling.text += "¬",
            WordKind::Constant(value) => spelling.text += constant_sign(*value),
            WordKind::Name(_) if self.vocabulary.declares(word.written()) => {
                let name = word.written();
                let needs_quotes = name.contains(['\'', ',']);
                spelling.text = if needs_quotes { format!("\"{name}\"") } else { name.to_owned() };
            }
            WordKind::Name(name) => self.spell_name(word, name, &mut spelling),
        }
        spelling
    }

    /// Whether `doubt` has its special sense. `spelling` then depends on it either way.
    fn decide(&self, doubt: Doubt, spelling: &mut Spelling) -> bool {
        spelling.doubts.push(doubt);
        self.is_special(doubt)
    }

    fn spell_name(&self, word: &Word, name: &str, spelling: &mut Spelling) {
        let (letters, joint) = match self.vocabulary.shape(word, name, self.syntax()) {
            Shape::Letters(letters) => (letters, ""),
            Shape::Disjunction(letters) => (letters, " "),
            Shape::DoubtfulDisjunction(letters) if self.decide(Doubt::JoinedOr, spelling) => {
                (letters, " ")
            }
            Shape::DoubtfulProduct(letters) if self.decide(Doubt::Product, spelling) => {
                (letters, "∧")
            }
            _ => return self.spell_atom(name, spelling),
        };
        for (place, letter) in letters.iter().enumerate() {
            if place > 0 {
                spelling.text += joint;
            }
            self.spell_letter(letter, spelling);
        }
    }

    fn spell_letter(&self, letter: &Letter, spelling: &mut Spelling) {
        if letter.is_barred {
            spelling.text += "¬";
        }
        let primes = "'".repeat(letter.primes);
        let is_boolean = self.syntax() == Syntax::Boolean;
        let stands_alone = primes.is_empty() || is_boolean || self.is_special(Doubt::Prime);
        if is_boolean && letter.is_v() && letter.base == 'v' && self.vocabulary.is_capital() {
            spelling.text += "+";
        } else if let Some(value) = self.constant(&letter.name, spelling)
            && stands_alone
        {
            spelling.text += constant_sign(value);
            spelling.text += &primes;
            if !primes.is_empty() && !is_boolean {
                spelling.doubts.push(Doubt::Prime);
            }
        } else {
            self.spell_atom(&format!("{}{primes}", letter.name), spelling);
        }
    }

    fn spell_atom(&self, name: &str, spelling: &mut Spelling) {
        let stem = name.trim_end_matches('\'');
        let primes = &name[stem.len()..];
        if !primes.is_empty() && self.syntax() != Syntax::Boolean {
            spelling.doubts.push(Doubt::Prime);
        }
        let has_bare_comma = stem.contains(',') && !stem.contains('{');
        if has_bare_comma && self.decide(Doubt::CommaIndex, spelling) {
            spelling.text += &format!("\"{stem}\"{primes}");
        } else {
            spelling.text += name;
        }
    }

    /// The constant that `letter` stands for, if any.
    fn constant(&self, letter: &str, spelling: &mut Spelling) -> Option<bool> {
        let is_constant = match (letter, self.syntax()) {
            (_, Syntax::Forallx) => false,
            ("T" | "F" | "t" | "c", _) if self.vocabulary.declares_like(letter) => false,
            ("T" | "F", _) if self.vocabulary.is_small() => true,
            // Boolean algebra has 0 and 1, and runs through the alphabet for its atoms.
            (_, Syntax::Boolean) => false,
            ("T" | "F", _) => self.decide(Doubt::CapitalConstants, spelling),
            ("t" | "c", _) if self.vocabulary.may_be_small_constant(letter) => {
                self.decide(Doubt::SmallConstants, spelling)
            }
            _ => false,
        };
        is_constant.then(|| letter.eq_ignore_ascii_case("t"))
    }
}

fn constant_sign(value: bool) -> &'static str {
    if value { "⊤" } else { "⊥" }
}

/// Where the bytes `span` of a respelt text were written. A part of a respelt word is all of it.
fn written_span(edits: &[Edit], span: Range<usize>) -> Range<usize> {
    let place = |offset: usize, is_end: bool| {
        let begun = edits.partition_point(|edit| edit.respelt.start < offset);
        match edits[..begun].last() {
            None => offset,
            Some(edit) if offset >= edit.respelt.end => {
                edit.written.end + offset - edit.respelt.end
            }
            Some(edit) if is_end => edit.written.end,
            Some(edit) => edit.written.start,
        }
    };
    place(span.start, false)..place(span.end, true)
}
