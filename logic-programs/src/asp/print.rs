//! A ground program as text that reads back.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use itertools::Itertools;

use super::GroundProgram;
use crate::ground::{
    Atom, Bounded, Ground, GroundRule, Implication, Literal, Meaning, SetId, Status,
};
use crate::syntax::{Head, Operation, Sign};
use crate::term::{Name, Term};

impl Ground {
    pub(super) fn show_literal(&self, Literal { atom, sign }: Literal) -> String {
        let prefix = match sign {
            Sign::Plain => "",
            Sign::Not => "not ",
            Sign::NotNot => "not not ",
        };
        match &self.meanings[atom.index()] {
            Meaning::Symbol(id) => format!("{prefix}{}", self.terms.show(Term::Function(*id))),
            Meaning::Aggregate(bounded) => format!("{prefix}{}", self.show_aggregate(bounded)),
            Meaning::Conditional(conditional) if conditional.is_empty() => "#true".to_owned(),
            Meaning::Conditional(conditional) => {
                conditional.iter().map(|implication| self.show_implication(implication)).join("; ")
            }
        }
    }

    pub(super) fn show_atom(&self, atom: Atom) -> String {
        self.show_literal(Literal { atom, sign: Sign::Plain })
    }

    fn show_literals(&self, literals: &[Literal]) -> String {
        literals.iter().map(|&literal| self.show_literal(literal)).join(", ")
    }

    fn show_terms(&self, terms: &[Term]) -> String {
        terms.iter().map(|&term| self.terms.show(term).to_string()).join(",")
    }

    fn show_implication(&self, Implication { given, options }: &Implication) -> String {
        let consequence = match options[..] {
            [] => "#false".to_owned(),
            [only] => self.show_literal(only),
            _ => {
                // Only a count can say "one of these", for a pool or an interval before the colon.
                let unmet = given
                    .iter()
                    .map(|literal| Literal { sign: literal.sign.negated(), ..*literal });
                let ways = options.iter().copied().chain(unmet);
                let ways = ways.map(|way| format!("1 : {}", self.show_literal(way)));
                return format!("#count {{ {} }} > 0", ways.into_iter().join("; "));
            }
        };
        if given.is_empty() {
            format!("{consequence} : #true")
        } else {
            format!("{consequence} : {}", self.show_literals(given))
        }
    }

    fn show_aggregate(&self, Bounded { set, guards }: &Bounded) -> String {
        let set = &self.sets[set.0];
        let elements = set.tuples.iter().flat_map(|tuple| {
            tuple.conditions.iter().map(|condition| {
                let condition = if condition.is_empty() {
                    "#true".to_owned()
                } else {
                    self.show_literals(condition)
                };
                format!("{} : {condition}", self.show_terms(&tuple.terms))
            })
        });
        let operation = match set.operation {
            Operation::Count | Operation::Disjunction => "#count",
            Operation::Sum => "#sum",
            Operation::PositiveSum => "#sum+",
            Operation::Min => "#min",
            Operation::Max => "#max",
        };
        let mut text = format!("{operation} {{ {} }}", elements.into_iter().join("; "));
        for (position, &(comparison, bound)) in guards.iter().rev().enumerate() {
            let bound = self.terms.show(bound);
            text = match position {
                0 => format!("{text} {} {bound}", comparison.symbol()),
                _ => format!("{bound} {} {text}", comparison.mirrored().symbol()),
            };
        }
        text
    }

    fn show_disjunction(&self, set: SetId) -> String {
        let elements = self.sets[set.0].tuples.iter().flat_map(|tuple| self.elements(tuple));
        let shown = elements.map(|(atom, condition)| {
            let atom = atom.map_or("#true".to_owned(), |atom| self.show_atom(atom));
            if condition.is_empty() {
                atom
            } else {
                format!("{atom} : {}", self.show_literals(&condition))
            }
        });
        shown.into_iter().join("; ")
    }

    pub(super) fn show_rule(&self, rule: &GroundRule) -> String {
        let disjunction = self.disjunction(rule);
        let body = disjunction.as_ref().map_or(&rule.body[..], |disjunction| &disjunction.body);
        // After a condition, a comma would continue that condition.
        let has_condition = body
            .iter()
            .any(|literal| matches!(self.meanings[literal.atom.index()], Meaning::Conditional(_)));
        let body = body.iter().map(|&literal| self.show_literal(literal)).join(if has_condition {
            "; "
        } else {
            ", "
        });
        let body_or_true = if body.is_empty() { "#true" } else { &body };
        let head = match rule.head {
            Head::Never => {
                match disjunction.map(|disjunction| self.show_disjunction(disjunction.set)) {
                    Some(head) if !head.is_empty() => head,
                    _ => return format!(":- {body_or_true}."),
                }
            }
            Head::Mention(atom) => return format!("#external {}.", self.show_atom(atom)),
            Head::Choice(atom) => format!("{{ {} }}", self.show_atom(atom)),
            Head::Atom(atom) => {
                let function = self.symbol(atom).map(|id| self.terms.get(id));
                match function.map(|function| (function.name, &function.args[..])) {
                    Some((Name::SHOW, term)) => {
                        return format!("#show {} : {body_or_true}.", self.show_terms(term));
                    }
                    Some((Name::COST, &[weight, priority, tuple])) => {
                        let rest = self.terms.function(tuple).map_or(&[][..], |tuple| &tuple.args);
                        let rest = self.show_terms(&[&[priority], rest].concat());
                        return format!(":~ {body_or_true}. [{}@{rest}]", self.terms.show(weight));
                    }
                    _ => self.show_atom(atom),
                }
            }
        };
        if body.is_empty() { format!("{head}.") } else { format!("{head} :- {body}.") }
    }

    /// The facts as rules, and then the other rules.
    pub(super) fn all_rules(&self) -> impl Iterator<Item = GroundRule> {
        let facts = self.atoms().filter(|&atom| self.status(atom) == Status::Fact);
        facts
            .map(|atom| GroundRule { head: Head::Atom(atom), body: [].into() })
            .chain(self.rules.iter().cloned())
    }
}

impl Display for GroundProgram {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ground = &self.ground;
        ground.all_rules().try_for_each(|rule| writeln!(out, "{}", ground.show_rule(&rule)))?;
        for &atom in &self.projected {
            writeln!(out, "#project {}.", ground.show_atom(atom))?;
        }
        let is_plain = |atom: &Atom| {
            ground.status(*atom) != Status::Underived
                && ground.symbol(*atom).is_some_and(|id| {
                    ![Name::SHOW, Name::COST].contains(&ground.terms.get(id).name)
                })
        };
        let shown: Vec<Atom> =
            self.shown.iter().flat_map(|shown| &shown.atoms).copied().filter(is_plain).collect();
        if shown.len() == ground.atoms().filter(is_plain).count() {
            return Ok(());
        }
        let signatures: rustc_hash::FxHashSet<_> = shown
            .iter()
            .filter_map(|&atom| Some(ground.terms.get(ground.symbol(atom)?).signature()))
            .collect();
        let names: BTreeSet<String> = signatures
            .into_iter()
            .map(|signature| ground.terms.show_signature(signature))
            .collect();
        if names.is_empty() {
            writeln!(out, "#show.")?;
        }
        names.iter().try_for_each(|name| writeln!(out, "#show {name}."))
    }
}
