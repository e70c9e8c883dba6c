//! Reading DIMACS CNF and incremental CNF.

use std::fmt;
use std::io::{self, Read};

use casefile_io::printable;
use sat_core::{ClauseSink, Lit, Var};

use crate::input::{as_utf8, unpack};
use crate::scan::{Scanner, Token};

/// A file that could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Reading or unpacking failed.
    #[error("cannot read it: {0}")]
    Io(#[from] io::Error),
    /// The text is at fault.
    #[error("line {line}: {message}")]
    #[non_exhaustive]
    Syntax {
        /// Where, from 1.
        line: u64,
        /// The cause, and what to do.
        message: String,
    },
}

impl ReadError {
    pub(crate) fn at(line: u64, message: impl Into<String>) -> ReadError {
        ReadError::Syntax { line, message: message.into() }
    }
}

/// Something irregular that has only one reasonable reading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Where, from 1.
    pub line: u64,
    /// What was found.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// An `a … 0` line of an incremental file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// How many clauses stand before it.
    pub clauses: usize,
    /// What to assume.
    pub assumptions: Vec<Lit>,
}

/// What a file holds besides its clauses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of variables: as declared, or the highest one used if that is more.
    pub vars: usize,
    /// The number of clauses read.
    pub clauses: usize,
    /// The variables of its `c p show … 0` and `c ind … 0` lines, if it has any.
    pub shown: Option<Vec<Var>>,
    /// Whether it has `c p weight` lines, for weighted model counting.
    pub has_weights: bool,
    /// The queries of a `p inccnf` file.
    pub queries: Vec<Query>,
    /// What was irregular.
    pub warnings: Vec<Warning>,
}

/// Reads a formula into `sink` clause by clause. Gzip, xz, bzip2 and UTF-16 are recognised.
///
/// The header's counts never size anything: the sink learns only of the variables that occur.
pub fn read(input: impl Read, sink: &mut (impl ClauseSink + ?Sized)) -> Result<Summary, ReadError> {
    let mut reader = Reader {
        scanner: Scanner::new(as_utf8(unpack(input)?)?),
        summary: Summary::default(),
        header: Header::Missing,
        clause: Vec::new(),
        clause_lines: (0, 0),
        first_excess_var: None,
    };
    loop {
        match reader.scanner.next()? {
            Token::Number(0) => reader.end_clause(sink)?,
            Token::Number(number) => reader.push_lit(number)?,
            Token::Word(word) if word == "%" => break reader.trailer()?,
            Token::Word(word) => reader.word(&word)?,
            Token::End => break,
        }
    }
    reader.finish(sink)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Header {
    Missing,
    Incremental,
    Counts { line: u64, vars: usize, clauses: usize },
}

struct Reader<R> {
    scanner: Scanner<R>,
    summary: Summary,
    header: Header,
    clause: Vec<Lit>,
    /// The lines of the first and the last literal of `clause`.
    clause_lines: (u64, u64),
    first_excess_var: Option<u64>,
}

/// The literal written as `number` on `line`.
#[inline]
pub(crate) fn literal(number: i64, line: u64) -> Result<Lit, ReadError> {
    i32::try_from(number).ok().and_then(Lit::from_dimacs).ok_or_else(|| too_large(&number, line))
}

#[cold]
fn too_large(number: &dyn fmt::Display, line: u64) -> ReadError {
    ReadError::at(
        line,
        format!("the literal {number} is too large; variables go up to {}", Var::LIMIT),
    )
}

impl<R: Read> Reader<R> {
    fn error<T>(&self, message: impl Into<String>) -> Result<T, ReadError> {
        Err(ReadError::at(self.scanner.line, message))
    }

    fn warn(&mut self, line: u64, message: String) {
        self.summary.warnings.push(Warning { line, message });
    }

    #[inline(always)]
    fn push_lit(&mut self, number: i64) -> Result<(), ReadError> {
        let line = self.scanner.line;
        let lit = literal(number, line)?;
        if lit.var().index() >= self.summary.vars {
            self.summary.vars = lit.var().index() + 1;
            self.first_excess_var.get_or_insert(line);
        }
        self.clause_lines = (if self.clause.is_empty() { line } else { self.clause_lines.0 }, line);
        self.clause.push(lit);
        Ok(())
    }

    #[inline(always)]
    fn end_clause(&mut self, sink: &mut (impl ClauseSink + ?Sized)) -> Result<(), ReadError> {
        if self.clause.is_empty() {
            self.check_empty_clause()?;
        }
        sink.add_clause(&self.clause);
        self.clause.clear();
        self.summary.clauses += 1;
        Ok(())
    }

    /// A lone 0 makes the formula unsatisfiable, so it counts only where the header expects it.
    #[cold]
    fn check_empty_clause(&self) -> Result<(), ReadError> {
        match self.header {
            Header::Incremental => Ok(()),
            Header::Counts { clauses, .. } if self.summary.clauses < clauses => Ok(()),
            _ => self.error(
                "this lone 0 is either an empty clause beyond the declared count, which would make the \
                 formula unsatisfiable, or a left-over trailer; delete it, or count it in the header",
            ),
        }
    }

    fn word(&mut self, word: &str) -> Result<(), ReadError> {
        let inside_clause = !self.clause.is_empty() && self.clause_lines.1 == self.scanner.line;
        let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
        match word {
            _ if unsigned.starts_with(['1', '2', '3', '4', '5', '6', '7', '8', '9'])
                && unsigned.bytes().all(|b| b.is_ascii_digit()) =>
            {
                Err(too_large(&word, self.scanner.line))
            }
            _ if inside_clause => self.junk(word),
            "c" | "C" => self.comment(),
            _ if word.starts_with(['c', 'C']) => Ok(self.scanner.skip_line()?),
            "p" | "P" => self.header(),
            "a" | "A" if self.header == Header::Incremental && self.clause.is_empty() => {
                self.query()
            }
            _ => self.junk(word),
        }
    }

    fn junk(&self, word: &str) -> Result<(), ReadError> {
        let hint = match word {
            "a" | "e" => {
                "quantifier lines (QDIMACS) are not supported, and assumptions need the header `p inccnf`"
            }
            "h" => "this looks like weighted CNF (WCNF) for MaxSAT, which is not supported",
            _ if word.starts_with('x') && self.clause.is_empty() => {
                "XOR lines are not supported; write them as clauses"
            }
            _ if word.starts_with(['#', '/', ';', '%', '*']) => "a comment line starts with `c`",
            _ if word.contains([',', ';']) => "separate literals with spaces",
            _ => "a clause is whole numbers other than 0, ended by 0",
        };
        self.error(format!("expected a literal, found `{}`; {hint}", printable(word)))
    }

    fn next_word(&mut self) -> io::Result<String> {
        Ok(match self.scanner.next_on_line()? {
            Token::Word(word) => word.to_lowercase(),
            _ => String::new(),
        })
    }

    /// Model counters put the variables to project on in comments.
    fn comment(&mut self) -> Result<(), ReadError> {
        let mut keyword = self.next_word()?;
        if keyword == "p" {
            keyword = format!("p {}", self.next_word()?);
        }
        self.summary.has_weights |= keyword == "p weight";
        if keyword == "p show" || keyword == "ind" {
            let mut vars = Vec::new();
            let end = loop {
                match self.scanner.next_on_line()? {
                    Token::Number(number @ 1..) => {
                        vars.push(literal(number, self.scanner.line)?.var())
                    }
                    token => break token,
                }
            };
            if end == Token::Number(0) || end == Token::End && !vars.is_empty() {
                self.summary.shown.get_or_insert_default().extend(vars);
            } else if keyword == "p show" {
                return self.error("expected `c p show`, the numbers of some variables, and 0");
            }
        }
        Ok(self.scanner.skip_line()?)
    }

    fn header(&mut self) -> Result<(), ReadError> {
        const FORM: &str = "the header is `p cnf VARIABLES CLAUSES`, alone on its line";
        if self.header != Header::Missing {
            return self.error(
                "a second header; if two files were joined, keep one header with the total counts",
            );
        } else if self.summary.clauses > 0 || !self.clause.is_empty() {
            return self.error("the header stands after clauses; move it to the top");
        }
        match self.next_word()?.as_str() {
            "cnf" => {}
            "inccnf" => {
                self.header = Header::Incremental;
                return Ok(self.scanner.skip_line()?);
            }
            "wcnf" => return self.error(
                "this is weighted CNF (`p wcnf`) for MaxSAT; only `p cnf` and `p inccnf` are read",
            ),
            "" => return self.error(FORM),
            other => {
                return self.error(format!(
                    "the format `p {}` is not supported; {FORM}",
                    printable(other)
                ));
            }
        }
        let counts = (self.scanner.next_on_line()?, self.scanner.next_on_line()?);
        let (Token::Number(vars @ 0..), Token::Number(clauses @ 0..)) = counts else {
            return self.error(FORM);
        };
        match self.scanner.next_on_line()? {
            Token::End => {}
            Token::Word(word) if word.starts_with(['c', 'C']) => self.scanner.skip_line()?,
            _ => return self.error(FORM),
        }
        if vars > Var::LIMIT as i64 {
            return self.error(format!(
                "the header declares {vars} variables; the limit is {}",
                Var::LIMIT
            ));
        }
        self.summary.vars = vars as usize;
        let clauses = usize::try_from(clauses).unwrap_or(usize::MAX);
        self.header = Header::Counts { line: self.scanner.line, vars: vars as usize, clauses };
        Ok(())
    }

    fn query(&mut self) -> Result<(), ReadError> {
        loop {
            match self.scanner.next()? {
                Token::Number(0) => break,
                Token::Number(number) => self.push_lit(number)?,
                _ => return self.error("expected `a`, the literals to assume, and 0"),
            }
        }
        let query =
            Query { clauses: self.summary.clauses, assumptions: std::mem::take(&mut self.clause) };
        self.summary.queries.push(query);
        Ok(())
    }

    /// SATLIB's files end with `%` and `0`. Clauses after that would be lost without a word.
    fn trailer(&mut self) -> Result<(), ReadError> {
        loop {
            match self.scanner.next()? {
                Token::End => return Ok(()),
                Token::Number(0) => {}
                Token::Word(word) if word.starts_with(['c', 'C']) => self.scanner.skip_line()?,
                _ => {
                    return self.error(
                        "text after `%`, which ends the formula; a comment line starts with `c`",
                    );
                }
            }
        }
    }

    fn finish(mut self, sink: &mut (impl ClauseSink + ?Sized)) -> Result<Summary, ReadError> {
        if !self.clause.is_empty() {
            let (first, last) = self.clause_lines;
            let is_expected = matches!(self.header, Header::Counts { clauses, .. } if clauses == self.summary.clauses + 1);
            if first != last && !is_expected {
                return Err(ReadError::at(
                    first,
                    format!("no 0 from here to line {last}; end each clause with 0"),
                ));
            }
            self.end_clause(sink)?;
            self.warn(
                last,
                "the last clause does not end with 0; the file may be cut short".to_owned(),
            );
        }
        let (highest, found) = (self.summary.vars, self.summary.clauses);
        match self.header {
            Header::Incremental => {}
            Header::Missing if found == 0 => {
                return Err(ReadError::at(
                    1,
                    "there is no formula here; a file starts with `p cnf VARIABLES CLAUSES`",
                ));
            }
            Header::Missing => {
                self.warn(1, format!("there is no header; it would be `p cnf {highest} {found}`"))
            }
            Header::Counts { line, vars, clauses } => {
                if let Some(first) = self.first_excess_var {
                    self.warn(
                        first,
                        format!(
                            "the header declares {vars} variables, but they go up to {highest}"
                        ),
                    );
                }
                if found != clauses {
                    let doubt = if found < clauses { "; the file may be cut short" } else { "" };
                    self.warn(
                        line,
                        format!(
                            "the header declares {clauses} clauses, but there are {found}{doubt}"
                        ),
                    );
                }
            }
        }
        if let Some(shown) = &mut self.summary.shown {
            shown.sort_unstable();
            shown.dedup();
            self.summary.vars = shown.last().map_or(highest, |last| highest.max(last.index() + 1));
        }
        Ok(self.summary)
    }
}
