//! Splits a formula into tokens, in any of the usual notations.

use std::ops::Range;

use super::{Bound, Connective, ParseError};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Atom(String),
    Number(usize),
    Constant(bool),
    Not,
    Binary(Connective),
    Count(Bound),
    /// Holds the bracket that closes it.
    Open(char),
    Close(char),
    Comma,
    End,
}

use Connective::{And, Iff, Implies, Or, Xor};
use Token::{Binary, Constant, Not};

/// Longer spellings come before their prefixes.
const SYMBOLS: &[(&[&str], Token)] = &[
    (&["<->", "<=>", "<-->", "<==>", "<–>", "<—>", "↔", "⇔", "⟷", "⟺", "≡"], Binary(Iff)),
    (&["->", "=>", "-->", "==>", "–>", "—>", "−>", "→", "⇒", "⟶", "⟹", "⊃"], Binary(Implies)),
    (&["&&", "&", "/\\", "\\&", "∧", "⋀", "·", "⋅", "•"], Binary(And)),
    (&["||", "|", "\\/", "∨", "⋁"], Binary(Or)),
    (&["⊕", "⊻", "≢", "↮"], Binary(Xor)),
    (&["~", "!", "¬", "￢", "∼", "˜", "-", "−"], Not),
    (&["⊤"], Constant(true)),
    (&["⊥"], Constant(false)),
    (&["("], Token::Open(')')),
    (&["["], Token::Open(']')),
    (&["{", "\\{"], Token::Open('}')),
    (&[")"], Token::Close(')')),
    (&["]"], Token::Close(']')),
    (&["}", "\\}"], Token::Close('}')),
    (&[","], Token::Comma),
];

/// Spacing and sizing in LaTeX, and the selectors of emoji style, which carry no meaning.
const IGNORED: &[&str] = &["$", "\\,", "\\;", "\\:", "\\!", "\\ ", "\u{fe0e}", "\u{fe0f}"];

/// Signs that courses use in more than one way, or that are no connective, with what to do.
const REFUSED: &[(&[&str], &str)] = &[
    (
        &["^"],
        "means \"and\" in some courses and \"xor\" in others; write `&` for and, or `xor` for exclusive or",
    ),
    (
        &["+"],
        "means \"or\" in some courses and \"xor\" in others; write `|` for or, or `xor` for exclusive or",
    ),
    (&["*"], "is not a connective; write `&` for and"),
    (&["<-", "<=", "←", "⇐"], "is not supported; swap the two sides and write `->`"),
    (&["!=", "≠"], "is not a connective; write `xor` for \"differs from\""),
    (
        &["|=", "|-", "⊨", "⊢", "∴"],
        "is not a connective; give the premises and the conclusion separately, or write `->`",
    ),
    (&["==", "="], "is not a connective; write `<->` for \"if and only if\""),
    (&["∀", "∃"], "is a quantifier, and these formulas are propositional"),
];

/// The token that a word stands for, in any letter case, unless it names an atom.
pub(super) fn keyword(word: &str) -> Option<Token> {
    if word.len() > "at_least".len() {
        return None;
    }
    Some(match word.to_ascii_lowercase().as_str() {
        "not" => Not,
        "and" => Binary(And),
        "or" => Binary(Or),
        "xor" => Binary(Xor),
        "implies" => Binary(Implies),
        "iff" => Binary(Iff),
        "true" => Constant(true),
        "false" => Constant(false),
        "atleast" | "at_least" => Token::Count(Bound::AtLeast),
        "atmost" | "at_most" => Token::Count(Bound::AtMost),
        "exactly" => Token::Count(Bound::Exactly),
        _ => return None,
    })
}

/// LaTeX's commands for the Greek letters that name formulas, each with its letter.
fn greek() -> impl Iterator<Item = (&'static str, &'static str)> {
    "alpha:α beta:β gamma:γ delta:δ epsilon:ε theta:θ lambda:λ mu:μ pi:π rho:ρ sigma:σ tau:τ \
     varphi:φ phi:φ chi:χ psi:ψ omega:ω"
        .split_whitespace()
        .filter_map(|pair| pair.split_once(':'))
}

pub(super) fn greek_command(name: &str) -> Option<&'static str> {
    greek().find(|&(_, letter)| letter == name).map(|(command, _)| command)
}

fn latex_command(name: &str) -> Option<Token> {
    Some(match name {
        "neg" | "lnot" | "sim" => Not,
        "land" | "wedge" | "cdot" => Binary(And),
        "lor" | "vee" => Binary(Or),
        "oplus" | "veebar" | "xor" | "nleftrightarrow" => Binary(Xor),
        "to" | "rightarrow" | "Rightarrow" | "implies" | "supset" | "longrightarrow"
        | "Longrightarrow" | "limplies" => Binary(Implies),
        "leftrightarrow" | "Leftrightarrow" | "iff" | "equiv" | "longleftrightarrow"
        | "Longleftrightarrow" | "liff" => Binary(Iff),
        "top" => Constant(true),
        "bot" | "perp" => Constant(false),
        _ => Token::Atom(greek().find(|&(command, _)| command == name)?.1.to_owned()),
    })
}

/// The length in bytes of the unquoted name that starts `text`; 0 if none does.
pub(super) fn name_length(text: &str) -> usize {
    if !text.starts_with(|c: char| c.is_alphabetic() || c == '_') {
        return 0;
    }
    let continues =
        |c: char| c.is_alphanumeric() || matches!(c, '_' | '\'' | '\u{300}'..='\u{36f}');
    text.find(|c| !continues(c)).unwrap_or(text.len())
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Lexer<'a> {
        Lexer { text, at: 0 }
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
                Err(message) => return Err(ParseError::new(start..self.at, message)),
            }
        }
    }

    /// `None` for something to skip.
    fn token(&mut self) -> Result<Option<Token>, String> {
        let start = self.at;
        let Some(first) = self.rest().chars().next() else { return Ok(Some(Token::End)) };
        let length = name_length(self.rest());
        if length > 0 {
            self.at += length;
            let word = &self.text[start..self.at];
            return Ok(Some(keyword(word).unwrap_or_else(|| self.with_subscript(word.to_owned()))));
        }
        if first.is_ascii_digit() {
            let digits = self.eat_while(|c| c.is_alphanumeric() || c == '_');
            let number = digits.parse().map_err(|_| {
                format!("`{digits}` is neither a count nor a name; a name starts with a letter")
            })?;
            return Ok(Some(Token::Number(number)));
        }
        if matches!(first, '"' | '“' | '”') {
            self.at += first.len_utf8();
            return self.quoted_name(first).map(|name| Some(Token::Atom(name)));
        }
        if self.eat_any(IGNORED) {
            return Ok(None);
        }
        let misread = ["!=", "|="].iter().any(|sign| self.rest().starts_with(sign));
        if !misread && let Some((_, token)) = SYMBOLS.iter().find(|(signs, _)| self.eat_any(signs))
        {
            return Ok(Some(token.clone()));
        }
        if let Some((_, advice)) = REFUSED.iter().find(|(signs, _)| self.eat_any(signs)) {
            return Err(format!("`{}` {advice}", &self.text[start..self.at]));
        }
        self.at += first.len_utf8();
        if first == '\\' {
            return self.latex();
        }
        Err(format!(
            "unexpected `{}`; expected an atom, a connective or a bracket",
            first.escape_debug()
        ))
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

    fn quoted_name(&mut self, opening: char) -> Result<String, String> {
        let mut name = String::new();
        loop {
            name.push_str(
                self.eat_while(|c| !(c == '"' || c == '\\' || opening != '"' && c == '”')),
            );
            if self.eat_any(&["\"", "”"]) {
                return Ok(name);
            } else if self.eat_any(&["\\u{"]) {
                let code = u32::from_str_radix(self.eat_while(|c| c.is_ascii_hexdigit()), 16);
                let escaped = code.ok().and_then(char::from_u32).filter(|_| self.eat_any(&["}"]));
                name.push(escaped.ok_or("a `\\u{…}` escape needs a character's hexadecimal code")?);
            } else if self.eat_any(&["\\\""]) {
                name.push('"');
            } else if self.eat_any(&["\\\\", "\\"]) {
                name.push('\\');
            } else {
                return Err("this quoted name is never closed; add `\"`".to_owned());
            }
        }
    }

    /// After a backslash.
    fn latex(&mut self) -> Result<Option<Token>, String> {
        if self.eat_any(&["(", ")", "[", "]"]) {
            return Ok(None);
        }
        match self.eat_while(|c| c.is_ascii_alphabetic()) {
            "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "Bigl" | "Bigr" | "quad"
            | "qquad" => Ok(None),
            "mathit" | "mathrm" | "text" | "textit" | "operatorname" if self.eat_any(&["{"]) => {
                let word = self.eat_while(|c| c != '}').trim().replace("\\_", "_");
                if !self.eat_any(&["}"]) {
                    return Err("this name is never closed; add `}`".to_owned());
                }
                Ok(Some(keyword(&word).unwrap_or(Token::Atom(word))))
            }
            name => match latex_command(name) {
                Some(Token::Atom(letter)) if self.rest().starts_with('_') => {
                    let subscript = self.eat_while(|c| c.is_alphanumeric() || c == '_');
                    Ok(Some(self.with_subscript(letter + subscript)))
                }
                Some(token) => Ok(Some(token)),
                None => Err(format!(
                    "`\\{name}` is not a connective; expected \\neg, \\land, \\lor, \\oplus, \\to \
                     or \\leftrightarrow"
                )),
            },
        }
    }
}
