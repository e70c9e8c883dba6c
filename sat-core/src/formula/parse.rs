//! Operator-precedence parsing, with explicit stacks.

use std::ops::Range;
use std::str::FromStr;

use super::lex::{Lexer, Token};
use super::{Bound, Connective, Formula, Kind};
use crate::text::Normalised;

/// Text that is not a formula: where, and what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    span: Range<usize>,
    message: String,
}

impl ParseError {
    pub(super) fn new(span: Range<usize>, message: impl Into<String>) -> ParseError {
        ParseError { span, message: message.into() }
    }

    /// The bytes at fault. Empty at the end of the text.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// Something that still waits for what stands to its right.
enum Pending {
    Not,
    Binary(Connective, Formula),
    Bracket { closer: char, span: Range<usize>, count: Option<(Bound, usize, Vec<Formula>)> },
}

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    pending: Vec<Pending>,
}

/// Reads ASCII (`~ ! & && | || /\ \/ -> => <-> <=>`), Unicode (`¬ ∧ ∨ ⊕ → ⊃ ↔ ≡ ⊤ ⊥`), words in
/// any case (`not and or xor implies iff true false`), LaTeX (`\neg \land \lor \to …`), and
/// `atleast(k, …)`, `atmost(k, …)` and `exactly(k, …)`. Any text in double quotes is an atom.
/// Names that look alike are one atom: see [`normalised`](crate::text::normalised).
///
/// Precedence is not, and, or, xor, implies, iff. Implication groups to the right.
impl FromStr for Formula {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Formula, ParseError> {
        let text = Normalised::new(text);
        parse(text.as_str())
            .map_err(|error| ParseError { span: text.original_span(error.span), ..error })
    }
}

fn parse(text: &str) -> Result<Formula, ParseError> {
    let mut parser = Parser { text, lexer: Lexer::new(text), pending: Vec::new() };
    loop {
        let operand = parser.operand()?;
        if let Some(formula) = parser.after_operand(operand)? {
            return Ok(formula);
        }
    }
}

impl Parser<'_> {
    fn expected(&self, what: &str, span: Range<usize>) -> ParseError {
        let found: String =
            self.text[span.clone()].chars().filter(|c| !c.is_control()).take(40).collect();
        let hint = match found.as_str() {
            "v" | "V" => "; for \"or\", write `|`",
            "then" => "; for \"if p then q\", write `p -> q`",
            _ => "",
        };
        if span.is_empty() {
            ParseError::new(span, format!("expected {what}, but the formula ends here"))
        } else {
            ParseError::new(span, format!("expected {what}, found `{found}`{hint}"))
        }
    }

    /// Reads up to and including the next atom or constant.
    fn operand(&mut self) -> Result<Formula, ParseError> {
        loop {
            match self.lexer.next()? {
                (Token::Atom(name), _) => return Ok(Formula::atom(name)),
                (Token::Constant(value), _) => return Ok(Formula::constant(value)),
                (Token::Number(n @ (0 | 1)), _) => return Ok(Formula::constant(n == 1)),
                (Token::Not, _) => self.pending.push(Pending::Not),
                (Token::Open(closer), span) => {
                    self.pending.push(Pending::Bracket { closer, span, count: None });
                }
                (Token::Count(bound), _) => {
                    if let Some(empty) = self.open_count(bound)? {
                        return Ok(empty);
                    }
                }
                (_, span) => return Err(self.expected("an atom, a negation or `(`", span)),
            }
        }
    }

    /// Reads `(k,` after a counting word, or all of `(k)`, which is a whole formula.
    fn open_count(&mut self, bound: Bound) -> Result<Option<Formula>, ParseError> {
        let (closer, span) = match self.lexer.next()? {
            (Token::Open(closer), span) => (closer, span),
            (_, span) => return Err(self.expected("`(`, as in `exactly(2, p, q, r)`", span)),
        };
        let k = match self.lexer.next()? {
            (Token::Number(k), _) => k,
            (_, span) => return Err(self.expected("a number, as in `exactly(2, p, q, r)`", span)),
        };
        match self.lexer.next()? {
            (Token::Comma, _) => {
                let count = Some((bound, k, Vec::new()));
                self.pending.push(Pending::Bracket { closer, span, count });
                Ok(None)
            }
            (Token::Close(c), _) if c == closer => {
                Ok(Some(Kind::Count(bound, k, Vec::new()).into()))
            }
            (_, span) => Err(self.expected("`,`", span)),
        }
    }

    /// Applies the waiting connectives that bind tighter than `next`, or all up to a bracket.
    fn reduce(&mut self, mut formula: Formula, next: Option<Connective>) -> Formula {
        let binds = |pending: &mut Pending| match (pending, next) {
            (Pending::Bracket { .. }, _) => false,
            (Pending::Binary(Connective::Implies, _), Some(Connective::Implies)) => false,
            (Pending::Binary(waiting, _), Some(next)) => *waiting <= next,
            _ => true,
        };
        while let Some(pending) = self.pending.pop_if(binds) {
            formula = match pending {
                Pending::Binary(connective, left) => Formula::binary(connective, left, formula),
                _ => !formula,
            };
        }
        formula
    }

    /// Reads until another operand is due (`None`) or the text ends.
    fn after_operand(&mut self, mut formula: Formula) -> Result<Option<Formula>, ParseError> {
        loop {
            let (token, span) = self.lexer.next()?;
            if let Token::Binary(connective) = token {
                let left = self.reduce(formula, Some(connective));
                self.pending.push(Pending::Binary(connective, left));
                return Ok(None);
            }
            formula = self.reduce(formula, None);
            let Some(Pending::Bracket { closer, span: opened, count }) = self.pending.pop() else {
                return match token {
                    Token::End => Ok(Some(formula)),
                    Token::Close(c) => {
                        Err(ParseError::new(span, format!("this `{c}` closes nothing")))
                    }
                    _ => Err(self.expected("a connective such as `&`, `|` or `->`", span)),
                };
            };
            match (token, count) {
                (Token::Close(c), None) if c == closer => {}
                (Token::Close(c), Some((bound, k, mut operands))) if c == closer => {
                    operands.push(formula);
                    formula = Kind::Count(bound, k, operands).into();
                }
                (Token::Comma, Some((bound, k, mut operands))) => {
                    operands.push(formula);
                    let count = Some((bound, k, operands));
                    self.pending.push(Pending::Bracket { closer, span: opened, count });
                    return Ok(None);
                }
                (Token::End, _) => {
                    let message = format!("this bracket is never closed; expected `{closer}`");
                    return Err(ParseError::new(opened, message));
                }
                _ => return Err(self.expected(&format!("a connective or `{closer}`"), span)),
            }
        }
    }
}
