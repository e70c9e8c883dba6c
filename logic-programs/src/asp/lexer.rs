//! Tokens of answer-set programs.

use std::fmt::Display;
use std::str::Chars;

use crate::Diagnostic;
use crate::cursor::Cursor;
use crate::error::Place;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Variable(&'a str),
    Number(i64),
    Text(String),
    /// Punctuation, `not`, or a word that starts with `#`.
    Symbol(&'a str),
    /// Unreadable, with the reason. The parser reports it if it gets this far.
    Bad(Box<Diagnostic>),
    End,
}

fn bad<'a>(cause: impl Display, advice: Option<&str>) -> Token<'a> {
    let mut fault = Diagnostic::new(cause);
    fault.advice.extend(advice.map(Into::into));
    Token::Bad(Box::new(fault))
}

/// Longest first.
const SYMBOLS: [&str; 34] = [
    ":-", ":~", "..", "**", "<=", ">=", "!=", "==", "<>", ".", ",", ";", ":", "(", ")", "{", "}",
    "[", "]", "+", "-", "*", "/", "\\", "<", ">", "=", "|", "&", "?", "^", "~", "@", "$",
];

/// What slides and word processors put in place of the symbols.
const TYPESET: [(&str, &str); 10] = [
    (":−", ":-"),
    (":–", ":-"),
    ("←", ":-"),
    ("−", "-"),
    ("–", "-"),
    ("≠", "!="),
    ("≤", "<="),
    ("≥", ">="),
    ("∗", "*"),
    ("×", "*"),
];

pub(super) struct Lexer<'a>(pub Cursor<'a>);

impl<'a> Lexer<'a> {
    pub fn next_token(&mut self) -> (Token<'a>, Place) {
        loop {
            self.0.skip_spaces();
            let start = self.0.here();
            if self.0.eat("%*") {
                let opening = start.to(self.0.here());
                if !self.skip_block_comment() {
                    let advice = "end it with `*%`, or write `% *` for a line comment";
                    return (bad("this block comment is never closed", Some(advice)), opening);
                }
            } else if self.0.eat("%") {
                self.0.skip_line();
            } else {
                return (self.token(), start.to(self.0.here()));
            }
        }
    }

    fn skip_block_comment(&mut self) -> bool {
        let mut depth = 1usize;
        while depth > 0 {
            if self.0.eat("*%") {
                depth -= 1;
            } else if self.0.eat("%*") {
                depth += 1;
            } else if self.0.bump().is_none() {
                return false;
            }
        }
        true
    }

    fn token(&mut self) -> Token<'a> {
        let in_word = |next: char| next.is_alphanumeric() || next == '_' || next == '\'';
        let rest = self.0.rest();
        match self.0.peek() {
            None => Token::End,
            Some('0'..='9') => number(self.0.take_while(in_word)),
            Some('"' | '“' | '”' | '„') => self.text(),
            Some('=') if self.0.eat("=<") => bad("write `<=`", None),
            Some('\\') if self.0.eat("\\+") => bad("write `not`", None),
            Some('\\') if self.0.eat("\\=") => bad("write `!=`", None),
            Some('#') => {
                self.0.bump();
                let word = self.0.take_while(in_word);
                let plus = word == "sum" && self.0.eat("+");
                Token::Symbol(&rest[..1 + word.len() + usize::from(plus)])
            }
            Some(first) if first.is_alphabetic() || first == '_' => {
                let word = self.0.take_while(in_word);
                match word.trim_start_matches('_').chars().next() {
                    _ if word == "not" => Token::Symbol(word),
                    Some(letter) if !letter.is_uppercase() => Token::Name(word),
                    _ => Token::Variable(word),
                }
            }
            Some(first) => {
                let mut spellings =
                    TYPESET.into_iter().chain(SYMBOLS.map(|symbol| (symbol, symbol)));
                if let Some((_, symbol)) =
                    spellings.find(|(typed, _)| rest.starts_with(typed) && self.0.eat(typed))
                {
                    return Token::Symbol(symbol);
                }
                self.0.bump();
                let cause = match first {
                    '¬' | '!' => format!(
                        "write `not` for default negation or `-` for classical negation, in place of `{first}`"
                    ),
                    '\'' | '‘' | '’' => "write a string in double quotes".to_owned(),
                    _ => format!("`{}` has no meaning in a program", first.escape_debug()),
                };
                bad(cause, None)
            }
        }
    }

    fn text(&mut self) -> Token<'a> {
        let rest = self.0.rest_as_written();
        let mut written = rest.chars();
        let token = string(&mut written);
        self.0.skip_written(rest.len() - written.as_str().len());
        token
    }
}

/// Reads from an opening quote to the closing one.
fn string(written: &mut Chars) -> Token<'static> {
    let is_curly = written.next() != Some('"');
    let mut text = String::new();
    loop {
        match written.next() {
            Some('"') => return Token::Text(text),
            Some('“' | '”') if is_curly => return Token::Text(text),
            None | Some('\n') => {
                return bad("this string is not closed on its line", None);
            }
            Some('\\') => match written.next() {
                Some('n') => text.push('\n'),
                Some(escaped @ ('"' | '\\')) => text.push(escaped),
                _ => {
                    return bad("in a string, `\\` stands only before `n`, `\"` or `\\`", None);
                }
            },
            Some(other) => text.push(other),
        }
    }
}

fn number(word: &str) -> Token<'_> {
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter();
    let (digits, radix) = prefixed
        .filter_map(|(prefix, radix)| Some((word.strip_prefix(prefix)?, radix)))
        .next()
        .unwrap_or((word, 10));
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return bad("a name cannot start with a digit", Some("a product needs its `*`"));
    }
    Token::Number(i64::from_str_radix(digits, radix).unwrap_or(i64::MAX))
}
