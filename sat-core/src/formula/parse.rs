//! Operator-precedence parsing, with explicit stacks.
//!
//! `nand`, `nor`, `xnor`, `if`, `then`, `else` and `ite` are not reserved: they are read as connectives
//! only where an atom could not stand.

use std::ops::Range;
use std::str::FromStr;

use super::call::{Function, if_then_else};
use super::grammar::{Arrow, chain_sign};
use super::lex::{FIRST_ORDER, Lexer};
use super::syntax::Operator;
use super::token::Token;
use super::vocabulary::is_quantifier;
use super::{Bound, Formula, Grammar, ParseError, Syntax};
use crate::text::Normalised;

/// Writing out an if-then-else repeats its condition. All of them may add this many signs.
const MAX_GROWTH: u64 = 1_000_000;
/// No text is read as more than this many signs for each of its bytes, but for that growth.
const SIGNS_PER_BYTE: u64 = 4;
const MAX_QUOTATION_LENGTH: usize = 40;

/// Something that still waits for what stands to its right.
enum Pending {
    Not,
    Binary(Operator, Formula),
    Bracket(Bracket),
    /// `if`, which waits for `then`.
    If,
    /// `if condition then`.
    Then(Formula),
    /// `condition ?`, which waits for `:`.
    Question(Formula),
    /// The condition and the first branch.
    Else(Formula, Formula),
}

struct Bracket {
    closer: char,
    span: Range<usize>,
    /// What stands before it, if it holds a list.
    function: Option<Function>,
    operands: Vec<Formula>,
}

struct Parser<'a> {
    text: &'a str,
    grammar: Grammar,
    chain_sign: Arrow,
    lexer: Lexer<'a>,
    pending: Vec<Pending>,
    /// The latest atom that was written without quotes.
    last_word: &'a str,
}

/// Reads ASCII (`~ ! & && | || /\ \/ -> => <-> <=> _|_`), Unicode (`¬ ∧ ∨ ⊕ ↑ ↓ → ⊃ ↔ ≡ ⊤ ⊥`), words
/// in any case (`not and or nand nor xor xnor implies iff true false`, `if … then … else …`), LaTeX
/// (`\neg \land \lor \to …`), prefix forms (`And(a, Not(b))`, `ITE(c, a, b)`), and
/// `atleast(k, …)`, `atmost(k, …)` and `exactly(k, …)`. Any text in double quotes is an atom.
/// Names that look alike are one atom: see [`normalised`](crate::text::normalised).
///
/// Precedence is not, and, or, xor, implies, iff. Implication groups to the right. NAND, NOR and
/// if-then-else are written out with the other connectives.
impl FromStr for Formula {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Formula, ParseError> {
        Formula::parse_in(text, Syntax::Standard)
    }
}

impl Formula {
    /// Reads `text` by the conventions of `syntax`.
    pub fn parse_in(text: &str, syntax: Syntax) -> Result<Formula, ParseError> {
        Formula::parse_by(text, Grammar { syntax, ..Grammar::default() })
    }

    /// Reads `text` by `grammar`.
    pub fn parse_by(text: &str, grammar: Grammar) -> Result<Formula, ParseError> {
        let text = Normalised::new(text);
        parse(text.as_str(), grammar).map_err(|error| {
            let span = text.original_span(error.span());
            error.at(span)
        })
    }
}

fn parse(text: &str, grammar: Grammar) -> Result<Formula, ParseError> {
    let lexer = Lexer::new(text, grammar);
    let mut parser = Parser {
        text,
        grammar,
        chain_sign: chain_sign(text),
        lexer,
        pending: Vec::new(),
        last_word: "",
    };
    loop {
        let operand = parser.operand()?;
        let Some(formula) = parser.after_operand(operand)? else { continue };
        if formula.size() > SIGNS_PER_BYTE * text.len() as u64 + MAX_GROWTH {
            let error =
                ParseError::new("written out, its conditions would add over a million signs");
            return Err(error.advise("give the inner ones names").at(0..text.len()));
        }
        return Ok(formula);
    }
}

impl Parser<'_> {
    fn expected(&self, what: &str, span: Range<usize>) -> ParseError {
        if span.is_empty() {
            return ParseError::new(format!("expected {what}, but the formula ends here")).at(span);
        }
        let shown = self.text[span.clone()].chars().filter(|c| !c.is_control());
        let found: String = shown.take(MAX_QUOTATION_LENGTH).collect();
        let before = &self.text[..span.start];
        let follows_word = !self.last_word.is_empty() && before.ends_with(self.last_word);
        let error = ParseError::new(format!("expected {what}, found `{found}`")).at(span);
        let advice = match found.as_str() {
            _ if is_quantifier(self.last_word) => {
                format!("`{}` is a quantifier: {FIRST_ORDER}", self.last_word)
            }
            "v" if self.grammar.syntax.has_v_for_or() => {
                "in this notation `v` means \"or\"".to_owned()
            }
            "v" | "V" => "for \"or\", write `|`".to_owned(),
            "then" => "write `if p then q`, or `p -> q`".to_owned(),
            "(" if follows_word => {
                format!("if this is a predicate or a quantifier, {FIRST_ORDER}")
            }
            _ if follows_word && found.starts_with(char::is_alphabetic) => {
                format!("in this notation an atom is one letter, and {FIRST_ORDER}")
            }
            _ => return error,
        };
        error.advise(advice)
    }

    fn open(&mut self, closer: char, span: Range<usize>, function: Option<Function>) {
        let bracket = Bracket { closer, span, function, operands: Vec::new() };
        self.pending.push(Pending::Bracket(bracket));
    }

    /// Reads up to and including the next atom or constant.
    fn operand(&mut self) -> Result<Formula, ParseError> {
        loop {
            let (token, span) = self.lexer.next()?;
            let written = &self.text[span.clone()];
            if let Some(function) = Function::named(written)
                && let Some(Token::Open(closer)) = self.lexer.peek()
            {
                let (_, bracket) = self.lexer.next()?;
                self.open(closer, span.start..bracket.end, Some(function));
                continue;
            }
            match token {
                Token::Atom(_) if written.eq_ignore_ascii_case("if") && self.operand_follows() => {
                    self.pending.push(Pending::If);
                }
                Token::Atom(name) if !(written == "v" && self.grammar.syntax.has_v_for_or()) => {
                    self.last_word = if written == name { written } else { "" };
                    return Ok(Formula::atom(name));
                }
                Token::Constant(value) => return Ok(Formula::constant(value)),
                Token::Number(n @ (0 | 1)) => return Ok(Formula::constant(n == 1)),
                Token::Not => self.pending.push(Pending::Not),
                Token::Open(closer) => self.open(closer, span, None),
                Token::Count(bound) => {
                    if let Some(empty) = self.open_count(bound)? {
                        return Ok(empty);
                    }
                }
                _ => return Err(self.expected("an atom, a negation or `(`", span)),
            }
        }
    }

    fn operand_follows(&self) -> bool {
        self.lexer.peek().is_some_and(|token| token.starts_operand())
    }

    /// Reads `(k,` after a counting word, or all of `(k)`, which is a whole formula.
    fn open_count(&mut self, bound: Bound) -> Result<Option<Formula>, ParseError> {
        let (closer, span) = match self.lexer.next()? {
            (Token::Open(closer), span) => (closer, span),
            (_, span) => return Err(self.expected("`(`, as in `exactly(2, p, q, r)`", span)),
        };
        let function = match self.lexer.next()? {
            (Token::Number(k), _) => Function::Count(bound, k),
            (_, span) => return Err(self.expected("a number, as in `exactly(2, p, q, r)`", span)),
        };
        match self.lexer.next()? {
            (Token::Comma, _) => {
                self.open(closer, span, Some(function));
                Ok(None)
            }
            (Token::Close(c), _) if c == closer => Ok(function.apply(Vec::new()).ok()),
            (_, span) => Err(self.expected("`,`", span)),
        }
    }

    /// Reads until another operand is due (`None`) or the text ends.
    fn after_operand(&mut self, mut formula: Formula) -> Result<Option<Formula>, ParseError> {
        loop {
            let before = self.lexer.clone();
            let (token, span) = self.lexer.next()?;
            let word = self.text[span.clone()].to_ascii_lowercase();
            match (&token, word.as_str()) {
                (Token::Prime, _) => {
                    formula = !formula;
                    continue;
                }
                (Token::Binary(operator), _) => {
                    let operator = self.grammar.regrouped(
                        *operator,
                        &self.text[span.clone()],
                        self.chain_sign,
                    );
                    self.push_operator(operator, formula, span)?;
                }
                (_, "xnor") => self.push_operator(Operator::XNOR, formula, span)?,
                (_, "nand") => self.push_operator(Operator::NAND, formula, span)?,
                (_, "nor") => self.push_operator(Operator::NOR, formula, span)?,
                (_, "v") if self.grammar.v_is_or || self.grammar.syntax.has_v_for_or() => {
                    self.push_operator(Operator::OR, formula, span)?;
                }
                (Token::Question, _) => {
                    let condition = self.apply_operators(formula, None);
                    self.pending.push(Pending::Question(condition));
                }
                (Token::Colon, _) | (_, "then" | "else") => {
                    self.push_branch(formula, &word, span)?
                }
                _ if self.grammar.syntax == Syntax::Boolean && token.starts_operand() => {
                    self.lexer = before;
                    self.push_operator(Operator::AND, formula, span)?;
                }
                _ => {
                    formula = self.complete(formula, true);
                    if self.pending.is_empty() {
                        return self.end(token, span).map(|()| Some(formula));
                    }
                    let Some(closed) = self.close_or_list(formula, token, span)? else {
                        return Ok(None);
                    };
                    formula = closed;
                    continue;
                }
            }
            return Ok(None);
        }
    }

    fn push_operator(
        &mut self,
        operator: Operator,
        left: Formula,
        span: Range<usize>,
    ) -> Result<(), ParseError> {
        let left = self.apply_operators(left, Some(operator));
        if let Some(Pending::Binary(waiting, _)) = self.pending.last()
            && waiting.is_ambiguous_before(operator)
        {
            let error = ParseError::new("books differ on which of these connectives applies first");
            return Err(error.advise("add brackets").at(span));
        }
        self.pending.push(Pending::Binary(operator, left));
        Ok(())
    }

    /// Applies the waiting operators that bind tighter than `next`, or all of them.
    fn apply_operators(&mut self, mut formula: Formula, next: Option<Operator>) -> Formula {
        let binds = |pending: &mut Pending| match (pending, next) {
            (Pending::Binary(waiting, _), Some(next)) => {
                waiting.binds_before(next) && !waiting.is_ambiguous_before(next)
            }
            (pending, _) => matches!(pending, Pending::Not | Pending::Binary(..)),
        };
        while let Some(pending) = self.pending.pop_if(binds) {
            formula = match pending {
                Pending::Binary(operator, left) if operator.is_chained => {
                    self.apply_chain(operator, left, formula)
                }
                Pending::Binary(operator, left) => operator.apply(left, formula),
                _ => !formula,
            };
        }
        formula
    }

    /// Takes the whole chain that ends in `left operator right`, and joins its links by "and".
    fn apply_chain(&mut self, operator: Operator, left: Formula, right: Formula) -> Formula {
        let is_link = |pending: &mut Pending| matches!(pending, Pending::Binary(other, _) if *other == operator);
        let mut operands = vec![right, left];
        while let Some(Pending::Binary(_, earlier)) = self.pending.pop_if(is_link) {
            operands.push(earlier);
        }
        operands.reverse();
        Formula::all(
            operands.windows(2).map(|pair| operator.apply(pair[0].clone(), pair[1].clone())),
        )
    }

    /// Applies everything that needs no further sign. A `then` is left if an `else` has come.
    fn complete(&mut self, mut formula: Formula, ends_then: bool) -> Formula {
        loop {
            formula = self.apply_operators(formula, None);
            formula = match self.pending.pop() {
                Some(Pending::Else(condition, yes)) => if_then_else(&condition, &yes, &formula),
                Some(Pending::Then(condition)) if ends_then => condition.implies(formula),
                other => {
                    self.pending.extend(other);
                    return formula;
                }
            };
        }
    }

    /// Takes `then`, `else` or `:`, which `formula` stands before.
    fn push_branch(
        &mut self,
        formula: Formula,
        sign: &str,
        span: Range<usize>,
    ) -> Result<(), ParseError> {
        let formula = self.complete(formula, sign != "else");
        let branch = match (self.pending.pop(), sign) {
            (Some(Pending::If), "then") => Pending::Then(formula),
            (Some(Pending::Then(condition)), "else")
            | (Some(Pending::Question(condition)), ":") => Pending::Else(condition, formula),
            _ => return Err(self.expected("a connective such as `&`, `|` or `->`", span)),
        };
        self.pending.push(branch);
        Ok(())
    }

    fn end(&self, token: Token, span: Range<usize>) -> Result<(), ParseError> {
        match token {
            Token::End => Ok(()),
            Token::Close(c) => Err(ParseError::new(format!("this `{c}` closes nothing")).at(span)),
            _ => Err(self.expected("a connective such as `&`, `|` or `->`", span)),
        }
    }

    /// Takes `token`, which follows `formula` inside something open. `None` after a comma.
    fn close_or_list(
        &mut self,
        formula: Formula,
        token: Token,
        span: Range<usize>,
    ) -> Result<Option<Formula>, ParseError> {
        let mut bracket = match self.pending.pop() {
            Some(Pending::Bracket(bracket)) => bracket,
            Some(Pending::Question(_)) => return Err(self.expected("a connective or `:`", span)),
            _ => return Err(self.expected("a connective or `then`", span)),
        };
        // Only its first comma tells `If(c, a, b)` from `if (c) then a`.
        if token == Token::Comma
            && bracket.function.is_none()
            && self.pending.pop_if(|pending| matches!(pending, Pending::If)).is_some()
        {
            bracket.function = Some(Function::IfThenElse);
        }
        let closer = bracket.closer;
        match (token, bracket.function) {
            (Token::Close(c), None) if c == closer => Ok(Some(formula)),
            (Token::Close(c), Some(function)) if c == closer => {
                bracket.operands.push(formula);
                let miscount =
                    |wanted| ParseError::new(format!("this takes {wanted}")).at(bracket.span);
                function.apply(bracket.operands).map(Some).map_err(miscount)
            }
            (Token::Comma, Some(_)) => {
                bracket.operands.push(formula);
                self.pending.push(Pending::Bracket(bracket));
                Ok(None)
            }
            (Token::End, _) => {
                let error = ParseError::new("this bracket is never closed");
                Err(error.advise(format!("expected `{closer}`")).at(bracket.span))
            }
            _ => Err(self.expected(&format!("a connective or `{closer}`"), span)),
        }
    }
}
