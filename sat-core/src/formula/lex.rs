//! Splits a formula into tokens, in any of the usual notations.

use std::ops::Range;

use super::syntax::Operator;
use super::token::Token::{self, Binary, Constant};
use super::vocabulary::{
    IGNORED, LOGICAL_AND, LOGICAL_OR, MAX_WORD_LENGTH, PRIMES, REFUSED, SYMBOLS, Signs,
    is_quantifier, is_reserved, keyword, latex_command, own_symbols,
};
use super::{Arrow, Grammar, ParseError, Syntax};

pub(super) const FIRST_ORDER: &str =
    "first-order logic is out of scope: formulas are propositional";
const FALSUM: &str = "_|_";

/// The length in bytes of the unquoted name that starts `text`; 0 if none does.
pub(super) fn name_length(text: &str) -> usize {
    if !text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return 0;
    }
    text.find(|c| !continues_name(c)).unwrap_or(text.len())
}

fn continues_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\'' | '\u{300}'..='\u{36f}')
}

/// An accent may be meant as a negation, so only plain Latin and Greek letters are atoms alone.
fn is_plain_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'α'..='ω' | 'Α'..='Ω')
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    grammar: Grammar,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, grammar: Grammar) -> Lexer<'a> {
        Lexer { text, grammar, at: 0 }
    }

    /// The next token, unless it is at fault.
    pub fn peek(&self) -> Option<Token> {
        self.clone().next().ok().map(|(token, _)| token)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat_any(&mut self, spellings: &[&str]) -> bool {
        let found = spellings.iter().find(|&&spelling| self.rest().starts_with(spelling));
        self.at += found.map_or(0, |spelling| spelling.len());
        found.is_some()
    }

    fn eat_while(&mut self, accept: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !accept(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    pub fn next(&mut self) -> Result<(Token, Range<usize>), ParseError> {
        loop {
            self.eat_while(char::is_whitespace);
            let start = self.at;
            match self.token() {
                Ok(Some(token)) => return Ok((token, start..self.at)),
                Ok(None) => {}
                Err(error) => return Err(error.at(start..self.at)),
            }
        }
    }

    /// `None` for something to skip.
    fn token(&mut self) -> Result<Option<Token>, ParseError> {
        let start = self.at;
        let Some(first) = self.rest().chars().next() else { return Ok(Some(Token::End)) };
        if self.rest().strip_prefix(FALSUM).is_some_and(|after| self.may_follow_falsum(after)) {
            self.at += FALSUM.len();
            return Ok(Some(Constant(false)));
        }
        let name =
            if self.grammar.syntax.has_letters_for_atoms() { self.letter() } else { self.name() };
        if name.is_some() {
            return Ok(name);
        }
        if first.is_ascii_digit() {
            let digits = self.eat_while(|c| c.is_alphanumeric() || c == '_');
            let number = digits.parse().map_err(|_| {
                ParseError::new(format!("`{digits}` is neither a count nor a name"))
                    .advise("a name starts with a letter")
            })?;
            return Ok(Some(Token::Number(number)));
        }
        if matches!(first, '"' | '“' | '”') {
            self.at += first.len_utf8();
            return self.quoted_name(first).map(|name| Some(Token::Atom(name)));
        }
        if self.grammar.primes_negate && self.eat_any(PRIMES) {
            return Ok(Some(Token::Prime));
        }
        if self.eat_any(IGNORED) {
            return Ok(None);
        }
        if let Some(token) = self.symbol(own_symbols(self.grammar.syntax)) {
            return Ok(Some(token));
        }
        let misread = ["!=", "|=", "|- "].iter().any(|sign| self.rest().starts_with(sign));
        if !misread && let Some(token) = self.symbol(SYMBOLS) {
            return Ok(Some(token));
        }
        if let Some((_, fault, advice)) = REFUSED.iter().find(|(signs, ..)| self.eat_any(signs)) {
            return Err(ParseError::new(format!("`{}` {fault}", &self.text[start..self.at]))
                .advise(*advice));
        }
        self.at += first.len_utf8();
        if first == '\\' {
            return self.latex();
        } else if is_quantifier(&self.text[start..self.at]) {
            return Err(ParseError::new(format!("`{first}` is a quantifier")).advise(FIRST_ORDER));
        }
        let error = ParseError::new(format!("unexpected `{}`", first.escape_debug()));
        Err(error.advise("expected an atom, a connective or a bracket"))
    }

    /// `_|_a` is the atom `_`, or the atom `_a`.
    fn may_follow_falsum(&self, after: &str) -> bool {
        self.grammar.syntax.has_letters_for_atoms() || !after.starts_with(continues_name)
    }

    fn symbol(&mut self, signs: Signs) -> Option<Token> {
        signs.iter().find(|(spellings, _)| self.eat_any(spellings)).map(|(_, token)| token.clone())
    }

    /// A keyword or an atom of any length.
    fn name(&mut self) -> Option<Token> {
        let mut word = &self.rest()[..name_length(self.rest())];
        if self.grammar.primes_negate {
            word = word.trim_end_matches('\'');
        }
        self.at += word.len();
        match (keyword(word), self.grammar.syntax) {
            _ if word.is_empty() => None,
            (Some(Binary(Operator::AND)), Syntax::Programmer) => Some(Binary(LOGICAL_AND)),
            (Some(Binary(Operator::OR)), Syntax::Programmer) => Some(Binary(LOGICAL_OR)),
            (None, Syntax::Programmer) if !is_reserved(word) => Some(self.with_indices(word)),
            (token, _) => token.or_else(|| Some(self.with_subscript(word.to_owned()))),
        }
    }

    /// A word with a meaning, or else one letter with its subscript.
    fn letter(&mut self) -> Option<Token> {
        let start = self.at;
        let rest = self.rest();
        let letter = rest.chars().next().filter(|&c| is_plain_letter(c))?;
        let letters = rest.bytes().take(MAX_WORD_LENGTH + 1).take_while(u8::is_ascii_alphabetic);
        let word = &rest[..letters.count()];
        if is_reserved(word) && !self.text[..start].ends_with(is_plain_letter) {
            self.at += word.len();
            return keyword(word).or_else(|| Some(Token::Atom(word.to_owned())));
        }
        self.at += letter.len_utf8();
        let is_or = letter == 'v' && self.grammar.syntax.has_v_for_or();
        if !is_or && !self.rest().starts_with(FALSUM) {
            // A letter after `_` would be read as a second atom, so it is left to be refused.
            let after_mark = self.rest().strip_prefix('_');
            if after_mark
                .is_some_and(|after| after.starts_with(|c: char| c == '{' || c.is_numeric()))
            {
                self.at += '_'.len_utf8();
            }
            self.eat_while(char::is_numeric);
        }
        Some(match (&self.text[start..self.at], self.grammar.syntax) {
            ("T", Syntax::Textbook) => Constant(true),
            ("F", Syntax::Textbook) => Constant(false),
            (name, _) => self.with_subscript(name.to_owned()),
        })
    }

    /// Reads `d[0]` and `board[1][2]` as one atom each.
    fn with_indices(&mut self, word: &str) -> Token {
        let mut name = word.to_owned();
        while let Some(inside) = self.rest().strip_prefix('[') {
            let length = inside.find(|c| !continues_name(c)).unwrap_or(inside.len());
            if length == 0 || !inside[length..].starts_with(']') {
                break;
            }
            name.push_str(&format!("[{}]", &inside[..length]));
            self.at += length + "[]".len();
        }
        self.with_subscript(name)
    }

    /// Reads `p_{1}` as `p_1`, so that the two spellings are one atom.
    fn with_subscript(&mut self, mut name: String) -> Token {
        if name.ends_with('_')
            && let Some(inside) = self.rest().strip_prefix('{')
        {
            let length = inside.find(|c: char| !(c.is_alphanumeric() || ", ".contains(c)));
            if let Some(length) = length.filter(|&length| inside[length..].starts_with('}')) {
                name.push_str(&inside[..length].replace(' ', "").replace(',', "_"));
                self.at += length + 2;
            }
        }
        Token::Atom(name)
    }

    fn quoted_name(&mut self, opening: char) -> Result<String, ParseError> {
        let mut name = String::new();
        loop {
            name.push_str(
                self.eat_while(|c| !(c == '"' || c == '\\' || opening != '"' && c == '”')),
            );
            if self.eat_any(&["\"", "”"]) {
                return Ok(name);
            } else if self.eat_any(&["\\u{"]) {
                let code = u32::from_str_radix(self.eat_while(|c| c.is_ascii_hexdigit()), 16);
                let escaped = match code.ok().and_then(char::from_u32) {
                    Some(escaped) if self.eat_any(&["}"]) => Some(escaped),
                    _ => None,
                };
                name.push(escaped.ok_or_else(|| {
                    ParseError::new("a `\\u{…}` escape needs a character's hexadecimal code")
                })?);
            } else if self.eat_any(&["\\\""]) {
                name.push('"');
            } else if self.eat_any(&["\\\\", "\\"]) {
                name.push('\\');
            } else {
                return Err(ParseError::new("this quoted name is never closed").advise("add `\"`"));
            }
        }
    }

    /// After a backslash.
    fn latex(&mut self) -> Result<Option<Token>, ParseError> {
        if self.eat_any(&["(", ")", "[", "]"]) {
            return Ok(None);
        }
        match self.eat_while(|c| c.is_ascii_alphabetic()) {
            "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "Bigl" | "Bigr" | "quad"
            | "qquad" => Ok(None),
            "mathit" | "mathrm" | "text" | "textit" | "operatorname" if self.eat_any(&["{"]) => {
                let word = self.eat_while(|c| c != '}').trim().replace("\\_", "_");
                if !self.eat_any(&["}"]) {
                    return Err(ParseError::new("this name is never closed").advise("add `}`"));
                }
                Ok(Some(keyword(&word).unwrap_or(Token::Atom(word))))
            }
            name if is_quantifier(name) => {
                Err(ParseError::new(format!("`\\{name}` is a quantifier")).advise(FIRST_ORDER))
            }
            name => match latex_command(name) {
                Some(Token::Atom(letter)) if self.rest().starts_with('_') => {
                    let subscript = self.eat_while(|c| c.is_alphanumeric() || c == '_');
                    Ok(Some(self.with_subscript(letter + subscript)))
                }
                Some(token) => Ok(Some(token)),
                None => Err(ParseError::new(format!("`\\{name}` is not a connective"))
                    .advise("expected \\neg, \\land, \\lor, \\oplus, \\to or \\leftrightarrow")),
            },
        }
    }
}

impl Arrow {
    /// The arrows in `text`, which need not be a formula, each with its bytes.
    pub fn all_in(text: &str, syntax: Syntax) -> Vec<(Arrow, Range<usize>)> {
        let mut lexer = Lexer::new(text, Grammar { syntax, ..Grammar::default() });
        let mut arrows = Vec::new();
        loop {
            match lexer.next() {
                Ok((Token::End, _)) => return arrows,
                Ok((Token::Binary(operator), span)) => {
                    let arrow = Arrow::of(operator, &text[span.clone()]);
                    arrows.extend(arrow.map(|arrow| (arrow, span)));
                }
                // The lexer has passed over whatever it could not read.
                Ok(_) | Err(_) => {}
            }
        }
    }
}
