//! How to read a file whose content leaves a doubt.

use std::fmt;

use crate::{ReadError, Warning};

/// A format that can be taken for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    /// Plain clauses.
    Cnf,
    /// MaxSAT: each clause starts with its weight.
    Wcnf,
    /// The Model Counting Competition of 2020: a literal without a weight weighs 1.
    Mc2020,
    /// The later competitions: a literal without a weight gets what its negation leaves of 1.
    Mc2021,
    /// As [`Mc2021`](FileFormat::Mc2021), but a variable without a weight is a fair coin.
    Cachet,
}

impl FileFormat {
    /// Every format.
    pub const ALL: &[FileFormat] =
        &[Self::Cnf, Self::Wcnf, Self::Mc2020, Self::Mc2021, Self::Cachet];

    /// One word, in small letters.
    pub fn name(self) -> &'static str {
        match self {
            FileFormat::Cnf => "cnf",
            FileFormat::Wcnf => "wcnf",
            FileFormat::Mc2020 => "mc2020",
            FileFormat::Mc2021 => "mc2021",
            FileFormat::Cachet => "cachet",
        }
    }

    pub(crate) fn is_for_counting(self) -> bool {
        !matches!(self, FileFormat::Cnf | FileFormat::Wcnf)
    }
}

impl fmt::Display for FileFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What the user has said about a file. By default, a doubt that could change an answer is an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    is_relaxed: bool,
    pub(crate) format: Option<FileFormat>,
}

impl ReadOptions {
    /// Whether a file that may be cut short is taken as it is, with a [`Warning`].
    #[must_use]
    pub fn relaxed(self, is_relaxed: bool) -> ReadOptions {
        ReadOptions { is_relaxed, ..self }
    }

    /// The format of a file that could be of two.
    #[must_use]
    pub fn format(self, format: Option<FileFormat>) -> ReadOptions {
        ReadOptions { format, ..self }
    }

    /// The error, or else the warning, for a `finding` that suggests a cut. `remedy` mends a whole file.
    pub(crate) fn cut_short(
        self,
        line: u64,
        finding: &str,
        remedy: &str,
    ) -> Result<Warning, ReadError> {
        let message = format!("{finding}, so the file may be cut short");
        if self.is_relaxed {
            return Ok(Warning { line, message, is_cut_short: true });
        }
        let message = format!("{message}; if it is whole, {remedy}");
        Err(ReadError::CutShort { line, message })
    }

    /// Compares the number of `things` that the header on `line` declares with those `found`.
    pub(crate) fn check_count(
        self,
        line: u64,
        things: &str,
        declared: usize,
        found: usize,
    ) -> Result<Option<Warning>, ReadError> {
        let finding = format!("the header declares {declared} {things}, but the file has {found}");
        if found < declared {
            return self.cut_short(line, &finding, "correct the header").map(Some);
        }
        Ok((found > declared).then(|| Warning::at(line, finding)))
    }
}
