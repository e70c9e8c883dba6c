//! Reading a proof step by step.

use std::io::{BufRead, BufReader, Read};

use casefile_io::printable;

use super::{CheckError, Place};
use crate::input::{as_utf8, peek};
use crate::proof::recognise::{self, WIDE_WINDOW, WINDOW};
use crate::proof::{Encoding, Format};
use crate::scan::{Scanner, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Add,
    Delete,
}

/// The numbers of one step. An LRAT deletion has only `ids`, and DRAT only `lits`.
#[derive(Default)]
pub(crate) struct Step {
    pub id: i64,
    pub lits: Vec<i32>,
    pub ids: Vec<i64>,
}

enum Source<'a> {
    Text(Scanner<Box<dyn Read + 'a>>),
    Binary(BufReader<Box<dyn Read + 'a>>),
}

pub(crate) struct StepReader<'a> {
    source: Source<'a>,
    pub format: Format,
    /// The line on which the last step began, or its number in a binary proof.
    pub position: u64,
}

impl<'a> StepReader<'a> {
    pub fn new(
        input: impl Read + 'a,
        format: Option<Format>,
        original_clauses: usize,
    ) -> Result<StepReader<'a>, CheckError> {
        let (start, input) = peek(input, WINDOW)?;
        let (source, found) = if recognise::encoding(&start) == Encoding::Binary {
            let has_few_lists = start.iter().filter(|&&byte| byte == 0).nth(8).is_none();
            let (start, input) =
                if has_few_lists { peek(input, WIDE_WINDOW)? } else { (start, input) };
            (Source::Binary(BufReader::new(input)), recognise::binary_format(&start))
        } else {
            let (start, input) = peek(as_utf8(input)?, WINDOW)?;
            (Source::Text(Scanner::new(input)), recognise::text_format(&start, original_clauses)?)
        };
        Ok(StepReader { source, format: format.unwrap_or(found), position: 0 })
    }

    pub fn encoding(&self) -> Encoding {
        match self.source {
            Source::Text(_) => Encoding::Text,
            Source::Binary(_) => Encoding::Binary,
        }
    }

    /// Rejects the step that began at `position`.
    pub fn reject_at(&self, position: u64, reason: impl Into<String>) -> CheckError {
        let place = match self.source {
            Source::Text(_) => Place::Line(position),
            Source::Binary(_) => Place::Step(position),
        };
        CheckError::rejected(place, reason)
    }

    /// Rejects the last step.
    pub fn reject(&self, reason: impl Into<String>) -> CheckError {
        self.reject_at(self.position, reason)
    }

    /// Reads the next step into `step`; `None` at the end of the proof.
    pub fn next(&mut self, step: &mut Step) -> Result<Option<Action>, CheckError> {
        step.lits.clear();
        step.ids.clear();
        let Some((action, mut number)) = self.start_step(step)? else { return Ok(None) };
        if self.format == Format::Drat || action == Action::Add {
            while number != 0 {
                let lit = i32::try_from(number).ok().filter(|&lit| lit != i32::MIN);
                step.lits.push(lit.ok_or_else(|| {
                    self.reject(format!("the literal {number} is beyond the limit, {}", i32::MAX))
                })?);
                number = self.number()?;
            }
            if self.format == Format::Lrat {
                number = self.number()?;
            }
        }
        while number != 0 {
            step.ids.push(number);
            number = self.number()?;
        }
        Ok(Some(action))
    }

    /// Reads up to the first number of the step's first list.
    fn start_step(&mut self, step: &mut Step) -> Result<Option<(Action, i64)>, CheckError> {
        let action = match &mut self.source {
            Source::Binary(input) => {
                self.position += 1;
                match next_byte(input)? {
                    None => return Ok(None),
                    Some(b'a') => Action::Add,
                    Some(b'd') => Action::Delete,
                    Some(byte) => {
                        return Err(self.reject(format!(
                            "a binary step starts with `a` or `d`, not with the byte {byte}"
                        )));
                    }
                }
            }
            Source::Text(scanner) => {
                let mut token = scanner.next()?;
                while matches!(&token, Token::Word(word) if word.starts_with(['c', 'C'])) {
                    scanner.skip_line()?;
                    token = scanner.next()?;
                }
                self.position = scanner.line;
                match (self.format, &token) {
                    (_, Token::End) => return Ok(None),
                    (Format::Lrat, &Token::Number(id)) => (step.id, token) = (id, scanner.next()?),
                    (Format::Lrat, _) => return Err(self.unexpected(token)),
                    (Format::Drat, _) => {}
                }
                match token {
                    Token::Number(number) => return Ok(Some((Action::Add, number))),
                    Token::Word(word) if word.eq_ignore_ascii_case("d") => Action::Delete,
                    _ => return Err(self.unexpected(token)),
                }
            }
        };
        if self.format == Format::Lrat && action == Action::Add {
            step.id = self.number()?;
        }
        Ok(Some((action, self.number()?)))
    }

    #[inline]
    fn number(&mut self) -> Result<i64, CheckError> {
        let input = match &mut self.source {
            Source::Binary(input) => input,
            Source::Text(scanner) => {
                return match scanner.next()? {
                    Token::Number(number) => Ok(number),
                    token => Err(self.unexpected(token)),
                };
            }
        };
        let mut code = 0;
        for shift in (0..63).step_by(7) {
            let Some(byte) = next_byte(input)? else { return Err(self.unexpected(Token::End)) };
            code |= i64::from(byte & 0x7f) << shift;
            if byte < 0x80 && code != 1 {
                return Ok(if code & 1 == 1 { -(code >> 1) } else { code >> 1 });
            } else if byte < 0x80 {
                break;
            }
        }
        Err(self.reject("a number is malformed or too large"))
    }

    #[cold]
    fn unexpected(&self, token: Token) -> CheckError {
        let Token::Word(word) = token else {
            return self.reject("the proof ends inside this step; it may be cut short");
        };
        let hint = match word.as_str() {
            "s" | "v" => "this looks like a solver's output, not its proof".to_owned(),
            "p" => "this looks like a formula, not a proof".to_owned(),
            _ => format!("the proof was read as {}", self.format),
        };
        self.reject(format!("expected a number, found `{}`; {hint}", printable(&word)))
    }
}

#[inline]
fn next_byte(input: &mut impl BufRead) -> std::io::Result<Option<u8>> {
    let byte = input.fill_buf()?.first().copied();
    input.consume(usize::from(byte.is_some()));
    Ok(byte)
}
