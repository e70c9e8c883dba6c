//! The `p` line.

use std::io::Read;

use casefile_io::printable;
use sat_core::Var;

use super::Reader;
use crate::ReadError;
use crate::scan::Token;

const FORM: &str = "the header is `p cnf VARIABLES CLAUSES`, alone on its line";
const WEIGHTED: &str = "this is weighted CNF (`p wcnf`) for MaxSAT";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Header {
    Missing,
    Incremental,
    Counts { line: u64, vars: usize, clauses: usize },
}

impl<R: Read> Reader<R> {
    pub(super) fn header(&mut self) -> Result<(), ReadError> {
        let format = self.next_word()?;
        let header = self.rest_of_header(&format)?;
        match (self.header, header) {
            (Header::Missing, _) if self.constraints() == 0 && self.clause.is_empty() => {}
            (Header::Missing, _) => {
                return self.error("the header stands after clauses; move it to the top");
            }
            // Tools that put lines in front of a file often repeat its header.
            (Header::Counts { vars, clauses, .. }, Header::Counts { vars: v, clauses: c, .. })
                if (vars, clauses) == (v, c) =>
            {
                self.repeated_header.get_or_insert(self.scanner.line);
                return Ok(());
            }
            _ => return Err(second_header(self.scanner.line)),
        }
        self.header = header;
        if let Header::Counts { vars, .. } = header {
            self.summary.vars = vars;
        }
        if format == "wcnf" { self.expect_weight_line() } else { Ok(()) }
    }

    fn rest_of_header(&mut self, format: &str) -> Result<Header, ReadError> {
        match format {
            "cnf" | "wcnf" | "pcnf" => {}
            "inccnf" => return Ok(self.scanner.skip_line().map(|()| Header::Incremental)?),
            "" => return self.error(FORM),
            other => {
                return self.error(format!(
                    "the format `p {}` is not supported; {FORM}",
                    printable(other)
                ));
            }
        }
        let line = self.scanner.line;
        let malformed = || match format {
            "wcnf" => ReadError::other_format(line, WEIGHTED),
            _ => ReadError::at(line, FORM),
        };
        let counts = (self.scanner.next_on_line()?, self.scanner.next_on_line()?);
        let (Token::Number(vars @ 0..), Token::Number(clauses @ 0..)) = counts else {
            return Err(malformed());
        };
        match self.scanner.next_on_line()? {
            Token::End => {}
            // The number of variables that its `vp` line shows.
            Token::Number(0..) if format == "pcnf" => {}
            Token::Word(word) if word.starts_with(['c', 'C']) => self.scanner.skip_line()?,
            _ => return Err(malformed()),
        }
        if vars > Var::LIMIT as i64 {
            return Err(ReadError::too_many_vars(line, vars));
        }
        let clauses = usize::try_from(clauses).unwrap_or(usize::MAX);
        Ok(Header::Counts { line, vars: vars as usize, clauses })
    }

    /// The Model Counting Competition of 2020 shared `p wcnf` with MaxSAT. Its files go on with `w`.
    fn expect_weight_line(&mut self) -> Result<(), ReadError> {
        let line = self.scanner.line;
        loop {
            match self.scanner.next()? {
                Token::Word(word) if word.starts_with(['c', 'C']) => self.word(&word)?,
                Token::Word(word) if word.eq_ignore_ascii_case("w") => return self.word(&word),
                _ => return Err(ReadError::other_format(line, WEIGHTED)),
            }
        }
    }
}

pub fn second_header(line: u64) -> ReadError {
    ReadError::at(
        line,
        "a second header; if two files were joined, keep one header with the total counts",
    )
}
