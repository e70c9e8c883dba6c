//! The lines of a CNF file that bear on its count.

use std::fmt::Display;

use casefile_io::printable;
use sat_core::count::{Fraction, NotAFraction};

use crate::ReadError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DirectiveKind {
    /// `c t wmc`
    Task,
    /// `c MUST MULTIPLY BY 2**5`
    Multiplier,
    /// `c p weight -3 0.4 0`
    LiteralWeight,
    /// `w -3 0.4 0` from the competition of 2020, or Cachet's `w 3 0.6` for a variable.
    WeightLine,
    /// miniC2D's `c weights`, with two numbers for each variable.
    AllWeights,
    /// The file has `vars` variables, but shows a higher one.
    ShownBeyond { vars: usize, highest: usize },
    /// It starts so, and may be meant to change the count.
    Unknown(String),
}

/// A line of a file, less the words that tell its kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Directive {
    pub line: u64,
    pub kind: DirectiveKind,
    pub text: String,
}

impl Directive {
    pub fn words(&self) -> Vec<&str> {
        self.text.split_whitespace().collect()
    }

    pub fn gives_weights(&self) -> bool {
        match self.kind {
            DirectiveKind::LiteralWeight | DirectiveKind::WeightLine => true,
            DirectiveKind::AllWeights => self.starts_with_number(),
            _ => false,
        }
    }

    /// Of a `w` line: whether a 0 follows the literal and its weight.
    pub fn has_zero(&self) -> bool {
        self.words().len() > 2
    }

    pub fn starts_with_number(&self) -> bool {
        is_number(self.text.trim_start())
    }

    pub fn error(&self, cause: impl Display) -> ReadError {
        ReadError::at(self.line, cause)
    }

    pub fn number(&self, word: &str) -> Result<Fraction, ReadError> {
        word.parse().map_err(|error: NotAFraction| {
            self.error(format!("found `{}`", printable(word))).advise(error.to_string())
        })
    }

    /// The words after `MULTIPLY`, unless the line is another or prose. Some versions of Arjun
    /// misspell that word.
    pub fn multiplier_words(&self) -> Option<Vec<&str>> {
        if self.kind != DirectiveKind::Multiplier {
            return None;
        }
        let words = self.words();
        let verb = words.first()?.to_lowercase();
        ["multiply", "mutiply"].contains(&verb.as_str()).then(|| words[1..].to_vec())
    }

    /// What a `c t` line asks for; `None` for another line, or prose.
    pub fn task(&self) -> Result<Option<Task>, ReadError> {
        let (DirectiveKind::Task, [name]) = (&self.kind, &self.words()[..]) else {
            return Ok(None);
        };
        let name = name.to_lowercase();
        if ["mc", "wmc", "pmc", "pwmc", "wpmc"].contains(&name.as_str()) {
            let is_projected = name.contains('p');
            let is_weighted = name.contains('w');
            Ok(Some(Task { line: self.line, is_projected, is_weighted }))
        } else if name.contains("mc") {
            let name = printable(&name);
            Err(self
                .error(format!("the task `{name}` is not known"))
                .advise("use mc, wmc, pmc or pwmc"))
        } else {
            Ok(None)
        }
    }
}

/// The kind of count that a file says it is for.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub line: u64,
    pub is_projected: bool,
    pub is_weighted: bool,
}

/// Whether `word` starts as a number does.
pub(crate) fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c))
}
