//! From trees to rules: disjunctions are multiplied out.

use rustc_hash::FxHashMap;

use super::reader::Tree;
use crate::Error;
use crate::limits::{BODY, EXPANSION};
use crate::syntax::{
    Comparison, Expr, Goal, Head, Pattern, Rule, Sign, Variable, Walk, Written, product,
};
use crate::term::{Name, Term, Terms};

pub(super) fn translate(sentences: &[Tree], terms: &mut Terms) -> Result<Vec<Rule>, Error> {
    let mut translator =
        Translator { terms, variables: Vec::new(), named: Default::default(), budget: EXPANSION };
    let mut rules = Vec::new();
    for sentence in sentences {
        let (head, body) = match (sentence.word.as_str(), &sentence.args[..]) {
            ("<=", [head, body @ ..]) => (head, body),
            _ => (sentence, &[][..]),
        };
        translator.named.clear();
        let head = translator.pattern(head)?;
        let mut bodies = translator.all(body, Sign::Plain, sentence)?;
        bodies.iter_mut().for_each(|body| translator.bind_role(&head, body));
        let head = Head::Atom(head);
        if bodies.iter().any(|body| body.len() > BODY) {
            return Err(sentence
                .place
                .error(format!("this body has more than {BODY} literals"))
                .advise("split the rule"));
        }
        let variables: std::sync::Arc<[_]> = std::mem::take(&mut translator.variables).into();
        rules.extend(bodies.into_iter().map(|body| Rule {
            head: head.clone(),
            body,
            variables: variables.clone(),
            place: sentence.place,
        }));
    }
    Ok(rules)
}

struct Translator<'a> {
    terms: &'a mut Terms,
    variables: Vec<Option<Written>>,
    named: FxHashMap<Name, Variable>,
    budget: usize,
}

impl Translator<'_> {
    /// Players ask `legal` and `goal` about one role at a time, so some games leave that variable unbound.
    fn bind_role(&mut self, head: &Pattern, body: &mut Vec<Goal>) {
        let Some(role @ Expr::Variable(variable)) = head.args.first() else { return };
        let binds = |goal: &Goal| {
            matches!(goal, Goal::Atom(Sign::Plain, _)) && goal.variables().contains(variable)
        };
        if ["legal", "goal"].contains(&self.terms.text(head.name)) && !body.iter().any(binds) {
            let pattern =
                Pattern { name: self.terms.name("role"), args: vec![role.clone()], ..*head };
            body.push(Goal::Atom(Sign::Plain, pattern));
        }
    }

    /// The bodies that together say that all `parts` hold, each under `sign`.
    fn all(&mut self, parts: &[Tree], sign: Sign, whole: &Tree) -> Result<Vec<Vec<Goal>>, Error> {
        let parts = parts.iter().map(|part| self.bodies(part, sign)).collect::<Result<_, _>>()?;
        let picks = product(parts, &mut self.budget).ok_or_else(|| {
            whole
                .place
                .error(format!(
                    "the disjunctions up to here expand to more than {EXPANSION} symbols"
                ))
                .advise("give them rules of their own")
        })?;
        Ok(picks.into_iter().map(|pick| pick.into_iter().flatten().collect()).collect())
    }

    fn bodies(&mut self, tree: &Tree, sign: Sign) -> Result<Vec<Vec<Goal>>, Error> {
        let goal = match (tree.word.as_str(), &tree.args[..]) {
            ("not", [negated]) => return self.bodies(negated, sign.negated()),
            (word @ ("and" | "or"), parts) if sign.apply(word == "and") => {
                return self.all(parts, sign, tree);
            }
            ("and" | "or", parts) => {
                let bodies: Result<Vec<_>, _> =
                    parts.iter().map(|part| self.bodies(part, sign)).collect();
                return Ok(bodies?.into_iter().flatten().collect());
            }
            ("distinct", [left, right]) => {
                let comparison =
                    if sign == Sign::Not { Comparison::Equal } else { Comparison::Unequal };
                Goal::Compare(self.term(left)?, comparison, self.term(right)?)
            }
            ("not", _) => return Err(tree.place.error("`not` takes one sentence")),
            ("distinct", _) => return Err(tree.place.error("`distinct` takes two terms")),
            _ => Goal::Atom(sign, self.pattern(tree)?),
        };
        Ok(vec![vec![goal]])
    }

    fn pattern(&mut self, tree: &Tree) -> Result<Pattern, Error> {
        let word = &tree.word;
        if tree.is_variable {
            return Err(tree
                .place
                .error(format!("`{word}` is a variable, and a relation must stand here"))
                .advise("in infix notation, names start in lower case"));
        } else if ["not", "and", "or", "distinct", "<="].contains(&word.as_str()) {
            return Err(tree
                .place
                .error(format!("`{word}` cannot stand here: a head is one relation")));
        }
        let args = tree.args.iter().map(|arg| self.term(arg)).collect::<Result<_, _>>()?;
        Ok(Pattern { name: self.terms.name(word), negated: false, args, place: tree.place })
    }

    fn term(&mut self, tree: &Tree) -> Result<Expr, Error> {
        let Tree { word, is_variable, args, place } = tree;
        let name = self.terms.name(word);
        if *is_variable && !args.is_empty() {
            return Err(place.error(format!("`{word}` is a variable, so it takes no arguments")));
        } else if *is_variable {
            // Each `_` is a new variable.
            let known = if word == "_" { None } else { self.named.get(&name).copied() };
            let variable = known.unwrap_or_else(|| {
                self.variables.push(Some(Written { name, place: *place }));
                Variable(self.variables.len() - 1)
            });
            self.named.insert(name, variable);
            return Ok(Expr::Variable(variable));
        }
        Ok(match word.parse::<i32>() {
            // In GDL `07` and `7` are two names.
            Ok(number) if args.is_empty() && number.to_string() == *word => Expr::number(number),
            _ if args.is_empty() => {
                Expr::Value(Term::Function(self.terms.intern(name, false, &[])))
            }
            _ => Expr::Function(
                name,
                args.iter().map(|arg| self.term(arg)).collect::<Result<_, _>>()?,
            ),
        })
    }
}
