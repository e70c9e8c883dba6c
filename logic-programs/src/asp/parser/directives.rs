//! Reading the statements that start with `#`, other than those about costs.

use super::{Constant, Parse, Parsed, Parser, Token, special};
use crate::syntax::{Binary, Expr, Goal, Sign, Unary};
use crate::term::{Name, Signature, Term};

impl Parser<'_> {
    pub(super) fn define_constant(&mut self, parsed: &mut Parsed) -> Parse<()> {
        self.bump();
        let mut constant = self.constant()?;
        self.full_stop()?;
        if self.eat("[") {
            constant.is_override = self.token == Token::Name("override");
            if !constant.is_override && self.token != Token::Name("default") {
                return Err(self.expected("`default` or `override`"));
            }
            self.bump();
            self.expect("]")?;
        }
        parsed.constants.push(constant);
        Ok(())
    }

    pub(super) fn constant(&mut self) -> Parse<Constant> {
        let (start, Token::Name(name)) = (self.place, &self.token) else {
            return Err(self.expected("the name of a constant, in lower case"));
        };
        let name = self.terms.name(name);
        self.bump();
        self.expect("=")?;
        Ok(Constant {
            name,
            value: self.single_term()?,
            is_override: false,
            place: start.to(self.previous),
        })
    }

    pub(super) fn defined(&mut self, parsed: &mut Parsed) -> Parse<()> {
        let start = self.place;
        self.bump();
        let signature = as_signature(&self.single_term()?);
        parsed.defined.push(signature.ok_or_else(|| start.error("write `#defined name/arity.`"))?);
        self.full_stop()
    }

    pub(super) fn domain(&mut self, parsed: &mut Parsed) -> Parse<()> {
        let start = self.place;
        while self.eat("#domain") || self.eat(",") || self.eat(";") {
            let atoms = self.atoms()?.into_iter().map(|atom| vec![atom]).collect();
            parsed.domains.extend(self.statements(atoms, start));
        }
        self.full_stop()
    }

    /// Only a script could ask for a part other than `base`.
    pub(super) fn part(&mut self) -> Parse<()> {
        let start = self.place;
        self.bump();
        let Expr::Function(name, parameters) = self.single_term()? else {
            return Err(start.error("write `#program NAME.`"));
        };
        self.is_in_base = self.terms.text(name) == "base" && parameters.is_empty();
        if !self.is_in_base {
            let note = "only `#program base.` is solved, so this part is left out";
            self.warnings.push(start.to(self.previous).say(note));
        }
        self.full_stop()
    }

    pub(super) fn include(&mut self, parsed: &mut Parsed) -> Parse<()> {
        let start = self.place;
        self.bump();
        let name = match &self.token {
            Token::Text(name) => name.clone(),
            Token::Symbol("<") => {
                return Err(
                    start.error("#include <…> is not supported: it runs one of clingo's scripts")
                );
            }
            _ => return Err(self.expected("a file's name in double quotes")),
        };
        self.bump();
        if self.is_in_base {
            parsed.includes.push((name, start.to(self.previous)));
        }
        self.full_stop()
    }

    /// The alternatives of an atom.
    fn atoms(&mut self) -> Parse<Vec<Goal>> {
        let start = self.place;
        let terms = self.term()?;
        terms
            .into_iter()
            .map(|term| Ok(Goal::Atom(Sign::Plain, self.pattern(term, start)?)))
            .collect()
    }

    /// An optional `: body`, and the full stop.
    fn ending(&mut self) -> Parse<Vec<Vec<Goal>>> {
        let bodies = if self.eat(":") { self.body()? } else { vec![Vec::new()] };
        self.full_stop()?;
        Ok(bodies)
    }

    pub(super) fn show(&mut self, parsed: &mut Parsed) -> Parse<Vec<Vec<Goal>>> {
        self.bump();
        if self.eat(".") {
            parsed.shown.get_or_insert_default();
            return Ok(Vec::new());
        }
        let start = self.place;
        let terms = self.term()?;
        let place = start.to(self.previous);
        if let [term] = &terms[..]
            && let Some(signature) = as_signature(term)
            && self.eat(".")
        {
            parsed.shown.get_or_insert_default().push((signature, place));
            return Ok(Vec::new());
        }
        if self.at(".") && !self.variables.is_empty() {
            return Err(
                place.error("to show a predicate, give its name and arity, as in `#show p/1.`")
            );
        }
        let bodies = self.ending()?;
        self.with_heads(
            terms.into_iter().map(|term| special(Name::SHOW, vec![term], place)).collect(),
            bodies,
        )
    }

    /// Mentions each atom, and `#external(atom, value)` for it.
    pub(super) fn external(&mut self) -> Parse<Vec<Vec<Goal>>> {
        self.bump();
        let start = self.place;
        let terms = self.term()?;
        let place = start.to(self.previous);
        let bodies = self.ending()?;
        let mut value = Expr::Function(self.terms.name("false"), Vec::new());
        if self.eat("[") {
            let is_unknown = |word: &str| !["true", "false", "free", "release"].contains(&word);
            if matches!(self.token, Token::Name(word) if is_unknown(word)) {
                return Err(self.expected("`true`, `false` or `free`"));
            }
            value = self.single_term()?;
            self.expect("]")?;
        }
        let mut heads = Vec::new();
        for term in terms {
            heads.push(Goal::Atom(Sign::Plain, self.pattern(term.clone(), start)?));
            heads.push(special(Name::EXTERNAL, vec![term, value.clone()], place));
        }
        self.with_heads(heads, bodies)
    }

    /// Lists a predicate, or mentions `#project(atom)`.
    pub(super) fn project(&mut self, parsed: &mut Parsed) -> Parse<Vec<Vec<Goal>>> {
        self.bump();
        let start = self.place;
        let terms = self.term()?;
        if let [term] = &terms[..]
            && let Some(signature) = as_signature(term)
        {
            parsed.projected.push((signature, start.to(self.previous)));
            return self.full_stop().map(|()| Vec::new());
        }
        // The atom is part of the body, where it binds its variables.
        let mut heads = Vec::new();
        for term in terms {
            let atom = Goal::Atom(Sign::Plain, self.pattern(term.clone(), start)?);
            heads.push(vec![special(Name::PROJECT, vec![term], start), atom]);
        }
        let bodies = self.ending()?;
        self.conjunctions(vec![heads, bodies])
    }

    /// A heuristic changes only the order in which answer sets are found.
    pub(super) fn heuristic(&mut self) -> Parse<()> {
        if !self.has_heuristic {
            self.has_heuristic = true;
            self.warnings
                .push(self.place.say("#heuristic is ignored, which changes no answer set"));
        }
        self.bump();
        self.atoms()?;
        self.ending()?;
        self.expect("[")?;
        self.term()?;
        if self.eat("@") {
            self.term()?;
        }
        self.expect(",")?;
        self.term()?;
        self.expect("]")
    }

    /// Derives an atom for each edge, for the rules that forbid a cycle.
    pub(super) fn edge(&mut self, parsed: &mut Parsed) -> Parse<Vec<Vec<Goal>>> {
        let start = self.place;
        self.bump();
        let pairs = self.term()?;
        if !pairs
            .iter()
            .all(|pair| matches!(pair, Expr::Function(Name::TUPLE, ends) if ends.len() == 2))
        {
            return Err(start.error("write `#edge (FROM, TO) : body.`"));
        }
        parsed.has_edges = true;
        let name = self.terms.name(crate::asp::directives::EDGE);
        let bodies = self.ending()?;
        self.with_heads(
            pairs.into_iter().map(|pair| special(name, vec![pair], start)).collect(),
            bodies,
        )
    }
}

/// Reads the term `p/2` or `-p/2` as a signature.
fn as_signature(term: &Expr) -> Option<Signature> {
    let Expr::Binary(Binary::Divide, operands) = term else { return None };
    let [symbol, Expr::Value(Term::Number(arity))] = &**operands else { return None };
    let (negated, symbol) = match symbol {
        Expr::Unary(Unary::Minus, operand) => (true, &**operand),
        _ => (false, symbol),
    };
    match symbol {
        Expr::Function(name, args) if args.is_empty() => {
            Some(Signature { name: *name, negated, arity: usize::try_from(*arity).ok()? })
        }
        _ => None,
    }
}
