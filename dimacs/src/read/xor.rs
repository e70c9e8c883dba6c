//! XOR lines, as CryptoMiniSat reads them.

use std::io::Read;

use sat_core::{ClauseSink, Lit, Var, encode};

use super::Reader;
use super::header::Header;
use crate::ReadError;
use crate::scan::Token;

const FORM: &str = "an XOR line is `x`, some literals and 0, as in `x1 -2 3 0`";

/// Numbers new variables from `vars`, and tells the sink only of those that occur.
struct Numbered<'a, S: ?Sized> {
    sink: &'a mut S,
    vars: usize,
}

impl<S: ClauseSink + ?Sized> ClauseSink for Numbered<'_, S> {
    fn var_count(&self) -> usize {
        self.vars
    }

    fn ensure_vars(&mut self, count: usize) {
        self.vars = self.vars.max(count);
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.sink.add_clause(clause);
    }
}

impl<R: Read> Reader<'_, R> {
    /// `attached` is what follows the `x` without a space.
    pub(super) fn xor(&mut self, attached: &str) -> Result<(), ReadError> {
        if self.header == Header::Incremental {
            return Err(self
                .error("XOR lines are not read in a `p inccnf` file")
                .advise("write them as clauses"));
        }
        let mut token = match attached {
            "" => self.scanner.next_on_line()?,
            _ => attached.parse().map_or(Token::End, Token::Number),
        };
        loop {
            match token {
                Token::Number(0) if !self.clause.is_empty() => break,
                Token::Number(number) if number != 0 => self.push_lit(number)?,
                Token::End if !self.clause.is_empty() => {
                    let line = self.scanner.line;
                    if self.scanner.skip_blanks()? {
                        return Err(ReadError::at(line, FORM));
                    }
                    break self.lacks_last_zero(line, "XOR line")?;
                }
                _ => return Err(self.error(FORM)),
            }
            token = self.scanner.next_on_line()?;
        }
        self.zeros.see(self.scanner.line, false);
        self.summary.xors.push(std::mem::take(&mut self.clause));
        Ok(())
    }

    /// Comes last, as only then is the number of the file's own variables known.
    pub(super) fn expand_xors(
        &self,
        sink: &mut (impl ClauseSink + ?Sized),
    ) -> Result<(), ReadError> {
        let most_helpers: usize =
            self.summary.xors.iter().map(|xor| xor.len().saturating_sub(2) / 2).sum();
        if self.summary.vars + most_helpers > Var::LIMIT {
            return Err(self.error(format!(
                "with its XOR lines the file needs over {} variables",
                Var::LIMIT
            )));
        }
        let mut sink = Numbered { sink, vars: self.summary.vars };
        self.summary.xors.iter().for_each(|xor| encode::parity(&mut sink, xor, true));
        Ok(())
    }
}
