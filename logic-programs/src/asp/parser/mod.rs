//! Reading statements. Pools are written out here, so most functions return alternatives.

mod body;
mod directives;
mod head;
mod terms;

use casefile_io::Normalised;
use rustc_hash::FxHashMap;

use super::lexer::{Lexer, Token};
use crate::cursor::Cursor;
use crate::error::Place;
use crate::limits::{EXPANSION, WARNINGS};
use crate::syntax::{Binary, Expr, Goal, Pattern, Sign, Unary, Variable, Walk, Written, product};
use crate::term::{Name, Signature, Terms};
use crate::{Diagnostic, Error};

/// A rule as written. Its head is a literal, or a choice or a disjunction as an aggregate.
pub(super) struct Statement {
    pub head: Goal,
    /// It only makes its head known to the grounder.
    pub is_mention: bool,
    pub body: Vec<Goal>,
    pub variables: Vec<Written>,
    pub place: Place,
}

pub(super) struct Constant {
    pub name: Name,
    pub value: Expr,
    /// It wins over a plain `#const` of the same name.
    pub is_override: bool,
    pub place: Place,
}

#[derive(Default)]
pub(super) struct Parsed {
    pub statements: Vec<Statement>,
    /// Each `#domain` atom, as a statement's head.
    pub domains: Vec<Statement>,
    pub constants: Vec<Constant>,
    /// `None` if no `#show` picks predicates.
    pub shown: Option<Vec<(Signature, Place)>>,
    pub defined: Vec<Signature>,
    pub projected: Vec<(Signature, Place)>,
    pub includes: Vec<(String, Place)>,
    pub has_edges: bool,
    pub warnings: Vec<Diagnostic>,
}

pub(super) struct Parser<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    place: Place,
    previous: Place,
    terms: &'a mut Terms,
    variables: Vec<Written>,
    variable_names: FxHashMap<Name, Variable>,
    depth: usize,
    budget: usize,
    is_in_base: bool,
    warnings: Vec<Diagnostic>,
    has_heuristic: bool,
}

type Parse<T> = Result<T, Error>;

impl<'a> Parser<'a> {
    pub fn new(source: &'a Normalised<'a>, text: usize, terms: &'a mut Terms) -> Parser<'a> {
        let mut lexer = Lexer(Cursor::new(source, text));
        let (token, place) = lexer.next_token();
        Parser {
            lexer,
            token,
            place,
            previous: place,
            terms,
            variables: Vec::new(),
            variable_names: Default::default(),
            depth: 0,
            budget: EXPANSION,
            is_in_base: true,
            warnings: Vec::new(),
            has_heuristic: false,
        }
    }

    pub fn program(mut self, parsed: &mut Parsed) -> Parse<()> {
        while self.token != Token::End {
            self.variables.clear();
            self.variable_names.clear();
            self.statement(parsed)?;
        }
        parsed.warnings.extend(self.warnings.into_iter().take(WARNINGS));
        Ok(())
    }

    /// All of the text as `name=value`.
    pub fn definition(mut self) -> Parse<Constant> {
        let constant = self.constant()?;
        if self.token == Token::End { Ok(constant) } else { Err(self.expected("nothing more")) }
    }

    fn bump(&mut self) {
        self.previous = self.place;
        (self.token, self.place) = self.lexer.next_token();
    }

    fn at(&self, symbol: &str) -> bool {
        self.token == Token::Symbol(symbol)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.at(symbol);
        if found {
            self.bump();
        }
        found
    }

    fn expect(&mut self, symbol: &str) -> Parse<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, what: &str) -> Error {
        let found = match &self.token {
            Token::Bad(fault) => return self.place.report(fault),
            Token::End => {
                return self.previous.error(format!("the text ends here, but {what} must follow"));
            }
            Token::Name(text) | Token::Variable(text) | Token::Symbol(text) => format!("`{text}`"),
            Token::Number(_) => "a number".to_owned(),
            Token::Text(_) => "a string".to_owned(),
        };
        self.place.error(format!("expected {what}, found {found}"))
    }

    fn unsupported(&self, what: &str) -> Error {
        self.place.error(format!("{what} not supported"))
    }

    fn full_stop(&mut self) -> Parse<()> {
        if self.eat(".") {
            Ok(())
        } else if self.place.line > self.previous.line && !matches!(self.token, Token::Bad(_)) {
            Err(self.previous.error("a full stop or a comma is missing after this"))
        } else {
            Err(self.expected("a full stop"))
        }
    }

    fn product<T: Walk + Clone>(&mut self, parts: Vec<Vec<T>>) -> Parse<Vec<Vec<T>>> {
        product(parts, &mut self.budget).ok_or_else(|| self.too_many_alternatives())
    }

    fn too_many_alternatives(&self) -> Error {
        self.previous
            .error(format!("the pools up to here expand to more than {EXPANSION} symbols"))
            .advise("use variables instead")
    }

    fn statement(&mut self, parsed: &mut Parsed) -> Parse<()> {
        let start = self.place;
        let is_mention = self.at("#external") || self.at("#project");
        let rules = match self.token {
            Token::Symbol(":~") => self.weak_constraint()?,
            Token::Symbol("#minimize" | "#minimise") => self.optimisation(false)?,
            Token::Symbol("#maximize" | "#maximise") => self.optimisation(true)?,
            Token::Symbol("#show") => self.show(parsed)?,
            Token::Symbol("#external") => self.external()?,
            Token::Symbol("#project") => self.project(parsed)?,
            Token::Symbol("#edge") => self.edge(parsed)?,
            Token::Symbol("#const") => return self.define_constant(parsed),
            Token::Symbol("#domain") => return self.domain(parsed),
            Token::Symbol("#defined") => return self.defined(parsed),
            Token::Symbol("#include") => return self.include(parsed),
            Token::Symbol("#program") => return self.part(),
            Token::Symbol("#heuristic") => return self.heuristic(),
            Token::Symbol("#hide") => {
                return Err(self
                    .place
                    .error("#hide is not supported")
                    .advise("list what to show, as in `#show p/2.`"));
            }
            Token::Symbol(":-") => self.rule(vec![Goal::Truth(false)])?,
            _ => {
                let heads = self.head()?;
                self.rule(heads)?
            }
        };
        // Each alternative has its own copy of the variables.
        let copies = rules.len().saturating_sub(1).saturating_mul(self.variables.len());
        self.budget =
            self.budget.checked_sub(copies).ok_or_else(|| self.too_many_alternatives())?;
        let statements = self.statements(rules, start);
        if self.is_in_base {
            parsed
                .statements
                .extend(statements.map(|statement| Statement { is_mention, ..statement }));
        }
        Ok(())
    }

    /// Each of `rules` is a head and then its body.
    fn statements(&self, rules: Vec<Vec<Goal>>, start: Place) -> impl Iterator<Item = Statement> {
        rules.into_iter().map(move |mut body| Statement {
            head: body.remove(0),
            is_mention: false,
            body,
            variables: self.variables.clone(),
            place: start.to(self.previous),
        })
    }

    fn rule(&mut self, heads: Vec<Goal>) -> Parse<Vec<Vec<Goal>>> {
        let bodies = if self.eat(":-") { self.body()? } else { vec![Vec::new()] };
        self.full_stop()?;
        self.with_heads(heads, bodies)
    }

    fn with_heads(&mut self, heads: Vec<Goal>, bodies: Vec<Vec<Goal>>) -> Parse<Vec<Vec<Goal>>> {
        self.conjunctions(vec![heads.into_iter().map(|head| vec![head]).collect(), bodies])
    }

    /// Every way to join one alternative of each part.
    fn conjunctions(&mut self, parts: Vec<Vec<Vec<Goal>>>) -> Parse<Vec<Vec<Goal>>> {
        Ok(self
            .product(parts)?
            .into_iter()
            .map(|picks| picks.into_iter().flatten().collect())
            .collect())
    }

    fn weak_constraint(&mut self) -> Parse<Vec<Vec<Goal>>> {
        self.bump();
        let bodies = self.body()?;
        self.full_stop()?;
        if !self.eat("[") {
            return Err(self.expected("the cost, as in `[1@0, X]`"));
        }
        let costs = self.cost(false)?;
        self.expect("]")?;
        self.with_heads(costs, bodies)
    }

    fn optimisation(&mut self, maximise: bool) -> Parse<Vec<Vec<Goal>>> {
        self.bump();
        if !self.eat("{") {
            return Err(self.expected("`{`, as in `#minimize { W,X : p(X,W) }`"));
        }
        let mut rules = Vec::new();
        while !self.at("}") && (rules.is_empty() || self.eat(";")) {
            let costs = self.cost(maximise)?;
            let conditions = self.condition()?;
            rules.extend(self.with_heads(costs, conditions)?);
        }
        self.expect("}")?;
        self.full_stop()?;
        Ok(rules)
    }

    /// `weight@priority, terms`.
    fn cost(&mut self, maximise: bool) -> Parse<Vec<Goal>> {
        let start = self.place;
        let mut parts = vec![self.term()?];
        parts.push(if self.eat("@") { self.term()? } else { vec![Expr::number(0)] });
        while self.eat(",") {
            parts.push(self.term()?);
        }
        let place = start.to(self.previous);
        let costs = self.product(parts)?.into_iter().map(|mut args| {
            let tuple = Expr::Function(Name::TUPLE, args.split_off(2));
            args.push(tuple);
            // A product has a value only if the weight, or the priority, is a number.
            let factor = if maximise { -1 } else { 1 };
            for (arg, factor) in args.iter_mut().zip([factor, 1]) {
                *arg =
                    Expr::Binary(Binary::Multiply, Box::new([Expr::number(factor), arg.clone()]));
            }
            special(Name::COST, args, place)
        });
        Ok(costs.collect())
    }

    /// `term`, which began at `start` and has just ended, as an atom.
    fn pattern(&self, term: Expr, start: Place) -> Parse<Pattern> {
        let place = start.to(self.previous);
        let (negated, term) = match term {
            Expr::Unary(Unary::Minus, operand) => (true, *operand),
            _ => (false, term),
        };
        match term {
            Expr::Function(name, args) if name != Name::TUPLE => {
                Ok(Pattern { name, negated, args, place })
            }
            Expr::Variable(variable) => Err(place
                .error(format!(
                    "`{}` is a variable, and an atom must stand here",
                    self.terms.text(self.variables[variable.0].name)
                ))
                .advise("atoms and `not` start in lower case")),
            _ if matches!(self.token, Token::Bad(_)) => Err(self.expected("an atom")),
            _ => Err(place.error("this is a term, but an atom or a comparison must stand here")),
        }
    }
}

fn special(name: Name, args: Vec<Expr>, place: Place) -> Goal {
    Goal::Atom(Sign::Plain, Pattern { name, negated: false, args, place })
}
