//! Reading bodies: literals, conditional literals and aggregates.

use super::{Parse, Parser, Token};
use crate::limits::BODY;
use crate::syntax::{Aggregate, Comparison, Conditional, Element, Expr, Goal, Operation, Sign};

impl Parser<'_> {
    pub(super) fn body(&mut self) -> Parse<Vec<Vec<Goal>>> {
        let mut parts = Vec::new();
        while if parts.is_empty() { !self.at(".") } else { self.eat(",") || self.eat(";") } {
            self.check_length(parts.len())?;
            let options = self.goal()?;
            if !self.at(":") {
                parts.push(options);
                continue;
            }
            self.refuse_aggregates(&options)?;
            let conditions = self.condition()?;
            // A pool in the condition gives one conditional literal for each alternative.
            let pairs = self.product(vec![
                vec![options],
                conditions.into_iter().map(|condition| vec![condition]).collect(),
            ])?;
            let conditionals = pairs.into_iter().map(|mut pair| {
                let condition = pair.remove(1).remove(0);
                Goal::Conditional(Box::new(Conditional { options: pair.remove(0), condition }))
            });
            parts.push(vec![conditionals.collect()]);
        }
        self.conjunctions(parts)
    }

    fn check_length(&self, literals: usize) -> Parse<()> {
        if literals < BODY {
            return Ok(());
        }
        Err(self
            .place
            .error(format!("this body has more than {BODY} literals"))
            .advise("split the rule"))
    }

    fn refuse_aggregates(&self, alternatives: &[Vec<Goal>]) -> Parse<()> {
        match alternatives.first().and_then(|goals| goals.first()) {
            Some(Goal::Aggregate(aggregate)) => {
                Err(aggregate.place.error("an aggregate cannot have a condition after it"))
            }
            _ => Ok(()),
        }
    }

    /// `: literals`, if that comes next.
    pub(super) fn condition(&mut self) -> Parse<Vec<Vec<Goal>>> {
        self.condition_after(0)
    }

    /// The first `leading` literals may have a colon after them, as in `#sum { X : p(X) : q(X), r }`.
    fn condition_after(&mut self, leading: usize) -> Parse<Vec<Vec<Goal>>> {
        let mut parts = Vec::new();
        let mut has_colon = false;
        let mut has_comma = false;
        while self.at(":") || (!parts.is_empty() && self.at(",")) {
            // Older programs write `p(X,Y) : q(X) : r(Y)`, and there a comma ends the condition.
            has_colon |= self.at(":") && parts.len() > leading;
            has_comma |= self.at(",");
            if has_colon && has_comma {
                return Err(self
                    .place
                    .error("this mixes old and new conditions")
                    .advise("write one `:`, commas inside the condition, and `;` after it"));
            }
            self.bump();
            if [";", "}", ".", ":-"].iter().any(|symbol| self.at(symbol)) {
                break;
            }
            self.check_length(parts.len())?;
            parts.push(self.literal()?);
        }
        self.conjunctions(parts)
    }

    /// A goal that may not be an aggregate.
    pub(super) fn literal(&mut self) -> Parse<Vec<Vec<Goal>>> {
        self.goal_if(false)
    }

    pub(super) fn goal(&mut self) -> Parse<Vec<Vec<Goal>>> {
        self.goal_if(true)
    }

    fn goal_if(&mut self, may_aggregate: bool) -> Parse<Vec<Vec<Goal>>> {
        let sign =
            [Sign::Plain, Sign::Not, Sign::NotNot][(0..2).take_while(|_| self.eat("not")).count()];
        for (word, value) in [("#true", true), ("#false", false)] {
            if self.eat(word) {
                return Ok(vec![vec![Goal::Truth(sign.apply(value))]]);
            }
        }
        let start = self.place;
        let mut sides = Vec::new();
        let mut comparisons = Vec::new();
        while self.operation().is_none() {
            self.check_length(sides.len())?;
            sides.push(self.term()?);
            let Some(comparison) = self.comparison() else { break };
            comparisons.push(comparison);
        }
        // On a new line, a brace more likely starts the next rule, after a missing full stop.
        let is_new_rule = sides.len() > comparisons.len()
            && self.place.line > self.previous.line
            && sides
                .iter()
                .flatten()
                .all(|side| matches!(side, Expr::Function(_, args) if !args.is_empty()));
        if self.operation().is_some() && sides.len() < 2 && !is_new_rule {
            if !may_aggregate {
                return Err(self.unsupported("an aggregate inside a condition is"));
            }
            let left = sides
                .pop()
                .map(|bound| (comparisons.pop().unwrap_or(Comparison::AtMost).mirrored(), bound));
            return self.aggregate(sign, left);
        }
        if comparisons.is_empty() {
            let atoms = sides
                .into_iter()
                .flatten()
                .map(|term| Ok(vec![Goal::Atom(sign, self.pattern(term, start)?)]));
            return atoms.collect();
        }
        if sides.len() == comparisons.len() || (sign == Sign::Not && comparisons.len() > 1) {
            return Err(start
                .to(self.previous)
                .error("this chain of comparisons is not supported")
                .advise("write them one by one"));
        }
        let chains = self.product(sides)?.into_iter().map(|sides| {
            let links = sides.windows(2).zip(&comparisons).map(|(pair, &comparison)| {
                let comparison = if sign == Sign::Not { comparison.negated() } else { comparison };
                Goal::Compare(pair[0].clone(), comparison, pair[1].clone())
            });
            links.collect()
        });
        Ok(chains.collect())
    }

    fn comparison(&mut self) -> Option<Comparison> {
        let comparison = match self.token {
            Token::Symbol("<") => Comparison::Less,
            Token::Symbol("<=") => Comparison::AtMost,
            Token::Symbol("=" | "==") => Comparison::Equal,
            Token::Symbol("!=" | "<>") => Comparison::Unequal,
            Token::Symbol(">=") => Comparison::AtLeast,
            Token::Symbol(">") => Comparison::Greater,
            _ => return None,
        };
        self.bump();
        Some(comparison)
    }

    fn operation(&self) -> Option<Operation> {
        match self.token {
            Token::Symbol("{" | "#count") => Some(Operation::Count),
            Token::Symbol("#sum") => Some(Operation::Sum),
            Token::Symbol("#sum+") => Some(Operation::PositiveSum),
            Token::Symbol("#min") => Some(Operation::Min),
            Token::Symbol("#max") => Some(Operation::Max),
            _ => None,
        }
    }

    fn aggregate(
        &mut self,
        sign: Sign,
        left: Option<(Comparison, Vec<Expr>)>,
    ) -> Parse<Vec<Vec<Goal>>> {
        let start = self.place;
        let operation = self.operation().unwrap_or(Operation::Count);
        let has_tuples = !self.at("{");
        if has_tuples {
            self.bump();
        }
        self.expect("{")?;
        let mut elements = Vec::new();
        while !self.at("}") && (elements.is_empty() || self.eat(";")) {
            elements.extend(if has_tuples {
                self.tuple_elements()?
            } else {
                self.literal_elements()?
            });
        }
        if !self.eat("}") {
            return Err(self.expected("`;` between elements, or `}`"));
        }
        let place = start.to(self.previous);
        let comparison = self.comparison();
        let has_bound = comparison.is_some()
            || (self.starts_term() && self.place.line == self.previous.line)
            || matches!(self.token, Token::Number(_) | Token::Variable(_));
        let right = if has_bound {
            Some((comparison.unwrap_or(Comparison::AtMost), self.term()?))
        } else {
            None
        };
        let (comparisons, bounds): (Vec<_>, Vec<_>) = left.into_iter().chain(right).unzip();
        let bounds = self.product(bounds)?;
        // Pooled bounds copy the elements, which must be paid for too.
        let copies = self.product(vec![vec![elements], vec![Vec::new(); bounds.len()]])?;
        let aggregates = bounds.into_iter().zip(copies).map(|(bounds, mut copy)| {
            let guards = comparisons.iter().copied().zip(bounds).collect();
            vec![Goal::Aggregate(Box::new(Aggregate {
                sign,
                operation,
                elements: copy.swap_remove(0),
                guards,
                place,
            }))]
        });
        Ok(aggregates.collect())
    }

    fn literal_elements(&mut self) -> Parse<Vec<Element>> {
        let start = self.place;
        let literals = self.literal()?;
        if literals.iter().any(|goals| goals.len() > 1) {
            return Err(start
                .to(self.previous)
                .error("a chain of comparisons cannot be counted")
                .advise("move it to the condition"));
        }
        let parts = vec![literals, self.condition()?];
        Ok(self
            .conjunctions(parts)?
            .into_iter()
            .map(|condition| Element { tuple: None, condition })
            .collect())
    }

    fn tuple_elements(&mut self) -> Parse<Vec<Element>> {
        let tuples = if self.at(":") { vec![Vec::new()] } else { self.tuples()? };
        let conditions = self.condition_after(1)?;
        let tuples =
            tuples.into_iter().map(|tuple| Element { tuple: Some(tuple), condition: Vec::new() });
        let conditions = conditions.into_iter().map(|condition| Element { tuple: None, condition });
        let pairs = self.product(vec![tuples.collect(), conditions.collect()])?.into_iter();
        Ok(pairs
            .map(|mut pair| Element { condition: pair.remove(1).condition, ..pair.remove(0) })
            .collect())
    }
}
