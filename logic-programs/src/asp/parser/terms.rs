//! Reading terms.

use super::{Parse, Parser, Token};
use crate::limits::NESTING;
use crate::syntax::{Binary, Expr, Unary, Variable, Written};
use crate::term::{Name, Term};

/// Loosest first.
const OPERATORS: [(&str, Binary, u8); 10] = [
    ("..", Binary::Interval, 0),
    ("^", Binary::Xor, 1),
    ("?", Binary::Or, 2),
    ("&", Binary::And, 3),
    ("+", Binary::Add, 4),
    ("-", Binary::Subtract, 4),
    ("*", Binary::Multiply, 5),
    ("/", Binary::Divide, 5),
    ("\\", Binary::Remainder, 5),
    ("**", Binary::Power, 6),
];
const TIGHTEST: u8 = 7;

impl Parser<'_> {
    pub(super) fn term(&mut self) -> Parse<Vec<Expr>> {
        self.term_from(0)
    }

    pub(super) fn single_term(&mut self) -> Parse<Expr> {
        let start = self.place;
        match <[Expr; 1]>::try_from(self.term()?) {
            Ok([term]) => Ok(term),
            Err(_) => Err(start.to(self.previous).error("one term must stand here, not a pool")),
        }
    }

    /// Terms with commas between them.
    pub(super) fn tuples(&mut self) -> Parse<Vec<Vec<Expr>>> {
        let mut parts = vec![self.term()?];
        while self.eat(",") {
            parts.push(self.term()?);
        }
        self.product(parts)
    }

    pub(super) fn starts_term(&self) -> bool {
        match self.token {
            Token::Symbol(symbol) => {
                ["(", "-", "~", "|", "#inf", "#sup", "#infimum", "#supremum"].contains(&symbol)
            }
            Token::Bad(_) | Token::End => false,
            _ => true,
        }
    }

    fn too_deep(&self) -> crate::Error {
        self.previous
            .error(format!("this term has more than {NESTING} levels of brackets and operators"))
    }

    fn term_from(&mut self, loosest: u8) -> Parse<Vec<Expr>> {
        if self.depth >= NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let mut terms = self.operand()?;
        while let Some(&(_, operator, level)) =
            OPERATORS.iter().find(|&&(symbol, _, level)| level >= loosest && self.at(symbol))
        {
            self.bump();
            let right = self.term_from(level + u8::from(operator != Binary::Power))?;
            let pairs = self.product(vec![terms, right])?.into_iter();
            terms = pairs
                .filter_map(|pair| Some(Expr::Binary(operator, pair.try_into().ok()?)))
                .collect();
            if terms.iter().any(|term| self.depth + term.depth() > NESTING) {
                return Err(self.too_deep());
            }
        }
        self.depth -= 1;
        Ok(terms)
    }

    fn operand(&mut self) -> Parse<Vec<Expr>> {
        let unary = |operator, terms: Vec<Expr>| {
            terms.into_iter().map(|term| Expr::Unary(operator, term.into())).collect()
        };
        let term = match self.token {
            Token::Number(number) => self.number(number)?,
            Token::Text(ref text) => Expr::Value(Term::Text(self.terms.name(text))),
            Token::Variable(name) => return Ok(vec![self.variable(name)?]),
            Token::Symbol("#inf" | "#infimum") => Expr::Value(Term::Infimum),
            Token::Symbol("#sup" | "#supremum") => Expr::Value(Term::Supremum),
            Token::Name(name) => {
                let name = self.terms.name(name);
                self.bump();
                return if self.at("(") {
                    self.arguments(name)
                } else {
                    Ok(vec![Expr::Function(name, Vec::new())])
                };
            }
            Token::Symbol("(") => return self.arguments(Name::TUPLE),
            Token::Symbol(symbol @ ("-" | "~")) => {
                self.bump();
                match self.token {
                    Token::Number(number) if symbol == "-" => self.number(-number)?,
                    _ => {
                        let operator = if symbol == "-" { Unary::Minus } else { Unary::Complement };
                        return Ok(unary(operator, self.term_from(TIGHTEST)?));
                    }
                }
            }
            Token::Symbol("|") => {
                self.bump();
                let terms = self.term()?;
                self.expect("|")?;
                return Ok(unary(Unary::Absolute, terms));
            }
            _ => return Err(self.no_term()),
        };
        self.bump();
        Ok(vec![term])
    }

    fn no_term(&self) -> crate::Error {
        match self.token {
            Token::Symbol("@") => self.unsupported("a call of an external function is"),
            Token::Symbol("&") => self.unsupported("a theory atom is"),
            Token::Symbol("$") => self.unsupported("a constraint variable is"),
            Token::Symbol("[") => self
                .place
                .error("lists and weights in square brackets are not supported")
                .advise("use a tuple, or `#sum { … }`"),
            Token::Symbol("#") => self.place.error("a comment starts with `%`, not `#`"),
            Token::Symbol(
                "#const" | "#show" | "#minimize" | "#maximize" | "#domain" | "#count" | "#sum"
                | "#min" | "#max" | "#true" | "#false",
            ) => self.expected("a term"),
            Token::Symbol(word) if word.starts_with('#') && word != word.to_lowercase() => self
                .place
                .error("directives are in lower case")
                .advise(format!("write {}", word.to_lowercase())),
            Token::Symbol(word) if word.starts_with('#') => self.unsupported(&format!("{word} is")),
            _ => self.expected("an atom or a term"),
        }
    }

    fn number(&self, number: i64) -> Parse<Expr> {
        let number = i32::try_from(number).map(Expr::number);
        number.map_err(|_| self.place.error("this number does not fit in 32 bits"))
    }

    fn variable(&mut self, text: &str) -> Parse<Expr> {
        let name = self.terms.name(text);
        // Each `_` is a new variable.
        let known = if text == "_" { None } else { self.variable_names.get(&name).copied() };
        let variable = known.unwrap_or_else(|| {
            self.variables.push(Written { name, place: self.place });
            Variable(self.variables.len() - 1)
        });
        self.variable_names.insert(name, variable);
        self.bump();
        if self.at("(") {
            return Err(self
                .previous
                .error(format!(
                    "`{text}` starts with a capital, so it is a variable and takes no arguments"
                ))
                .advise("write names in lower case"));
        }
        Ok(Expr::Variable(variable))
    }

    /// `(a, b; c)` after `name`. For a tuple, one term without a comma is that term in brackets.
    fn arguments(&mut self, name: Name) -> Parse<Vec<Expr>> {
        let opening = self.place;
        let mut terms = Vec::new();
        while terms.is_empty() || self.at(";") {
            self.bump();
            let mut parts = Vec::new();
            let mut ends_in_comma = true;
            while ends_in_comma
                && !((name == Name::TUPLE || parts.is_empty()) && (self.at(")") || self.at(";")))
            {
                parts.push(self.term()?);
                ends_in_comma = self.eat(",");
            }
            if name == Name::TUPLE && parts.len() == 1 && !ends_in_comma {
                terms.extend(parts.into_iter().flatten());
            } else {
                terms.extend(
                    self.product(parts)?.into_iter().map(|args| Expr::Function(name, args)),
                );
            }
        }
        if self.eat(")") {
            Ok(terms)
        } else if self.at(".") || self.at(":-") || self.token == Token::End {
            Err(opening.error("this bracket is never closed"))
        } else {
            Err(self.expected("`,` or `)`"))
        }
    }
}
