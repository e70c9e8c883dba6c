//! Telling a file whose variables are numbered from 0 from one whose clauses share lines. Either
//! has a 0 in the middle of a line.

use std::io::{self, Read};

use crate::ReadError;
use crate::scan::{Scanner, Token};

/// How the 0s that end clauses are spread over the lines.
#[derive(Default)]
pub struct Zeros {
    /// The line of the last 0, and how many it has so far.
    line: u64,
    on_line: usize,
    was_empty: bool,
    lines: usize,
    shared_lines: usize,
    most_on_a_line: usize,
    first_shared_line: Option<u64>,
    /// The first line that an empty clause shares with another clause.
    first_empty_sharing: Option<u64>,
}

impl Zeros {
    /// Notes the 0 of a clause.
    #[inline]
    pub fn see(&mut self, line: u64, is_empty: bool) {
        if line == self.line {
            self.see_shared(is_empty);
        } else {
            self.line = line;
            self.on_line = 1;
            self.lines += 1;
        }
        self.was_empty = is_empty;
    }

    fn see_shared(&mut self, is_empty: bool) {
        self.on_line += 1;
        self.shared_lines += usize::from(self.on_line == 2);
        self.most_on_a_line = self.most_on_a_line.max(self.on_line);
        self.first_shared_line.get_or_insert(self.line);
        if is_empty || self.was_empty {
            self.first_empty_sharing.get_or_insert(self.line);
        }
    }

    /// Whether a clause has ended on `line` already.
    pub fn has_one_on(&self, line: u64) -> bool {
        self.line == line
    }

    /// The error for a 0, just read, that ends an empty clause which no header accounts for.
    pub fn unexpected_empty_clause(
        &self,
        scanner: &mut Scanner<impl Read>,
    ) -> io::Result<ReadError> {
        let line = scanner.line;
        let is_lone =
            !self.has_one_on(line) && !matches!(scanner.next_on_line()?, Token::Number(_));
        Ok(match self.first_empty_sharing {
            None if is_lone => ReadError::lone_zero(line),
            earlier => ReadError::zero_as_variable(earlier.unwrap_or(line)),
        })
    }

    /// Call it unless the header's number of clauses, `declared`, confirms the clauses as read.
    pub fn check(&self, declared: Option<usize>) -> Result<(), ReadError> {
        // A clause names a variable once, so variable 0 splits a line in two and no more. A file
        // that packs its clauses does so on every line.
        let is_sporadic = self.most_on_a_line == 2 && self.shared_lines < self.lines;
        let is_clause_a_line = is_sporadic || declared == Some(self.lines);
        match (self.first_empty_sharing, self.first_shared_line) {
            (Some(line), _) => Err(ReadError::zero_as_variable(line)),
            (_, Some(line)) if is_clause_a_line => Err(ReadError::zero_as_variable(line)),
            _ => Ok(()),
        }
    }
}
