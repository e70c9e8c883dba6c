//! What each rule gives from what it cites.

use sat_core::Formula;
use sat_core::formula::Connective::{self, And, Iff, Implies, Or};
use sat_core::formula::Kind;

use super::rule::Rule;

/// The assumption and the last line of a subproof.
#[derive(Clone, Copy)]
pub struct Subproof<'a> {
    pub from: &'a Formula,
    pub to: &'a Formula,
}

/// The formulas of the lines and subproofs that a step cites.
#[derive(Default)]
pub struct Cited<'a> {
    pub lines: Vec<&'a Formula>,
    pub subproofs: Vec<Subproof<'a>>,
}

fn sides(formula: &Formula, wanted: Connective) -> Option<(&Formula, &Formula)> {
    match formula.kind() {
        Kind::Binary(connective, [left, right]) if *connective == wanted => Some((left, right)),
        _ => None,
    }
}

fn negated(formula: &Formula) -> Option<&Formula> {
    if let Kind::Not(inner) = formula.kind() { Some(inner) } else { None }
}

fn is_falsum(formula: &Formula) -> bool {
    matches!(formula.kind(), Kind::Constant(false))
}

fn both_orders<T: Copy>(first: T, second: T) -> [(T, T); 2] {
    [(first, second), (second, first)]
}

impl Cited<'_> {
    /// Everything that `rule` gives from these, in any order. Where it gives formulas without end,
    /// that is only `wanted`, if it is one of them.
    pub fn results(&self, rule: Rule, wanted: &Formula) -> Vec<Formula> {
        match (&self.lines[..], &self.subproofs[..]) {
            ([line], []) => from_line(rule, line, wanted).unwrap_or_default(),
            ([a, b], []) => {
                both_orders(*a, *b).iter().filter_map(|(a, b)| from_lines(rule, a, b)).collect()
            }
            ([], [subproof]) => Vec::from_iter(from_subproof(rule, *subproof)),
            ([] | [_], [a, b]) => {
                let line = self.lines.first().copied();
                both_orders(*a, *b)
                    .iter()
                    .filter_map(|&(a, b)| from_subproofs(rule, line, a, b))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// The name of the well-known mistake that getting `result` from these would be, if any.
    pub fn fallacy(&self, result: &Formula) -> Option<&'static str> {
        let ([a, b], []) = (&self.lines[..], &self.subproofs[..]) else { return None };
        both_orders(*a, *b).into_iter().find_map(|(conditional, other)| {
            let (antecedent, consequent) = sides(conditional, Implies)?;
            if other == consequent && result == antecedent {
                return Some("affirming the consequent");
            }
            let denies = negated(other)? == antecedent && negated(result)? == consequent;
            denies.then_some("denying the antecedent")
        })
    }

    /// All that these say, with each subproof as a conditional.
    pub fn content(&self) -> Formula {
        let conditionals = self.subproofs.iter().map(|each| each.from.implies(each.to));
        Formula::all(self.lines.iter().map(|&line| line.clone()).chain(conditionals))
    }
}

fn from_line(rule: Rule, line: &Formula, wanted: &Formula) -> Option<Vec<Formula>> {
    let result = match rule {
        Rule::Reiteration => line.clone(),
        Rule::AndElim => return sides(line, And).map(|(a, b)| vec![a.clone(), b.clone()]),
        Rule::OrIntro => {
            sides(wanted, Or).filter(|&(a, b)| a == line || b == line).map(|_| wanted.clone())?
        }
        Rule::Explosion if is_falsum(line) => wanted.clone(),
        Rule::DoubleNegation => negated(negated(line)?)?.clone(),
        Rule::DeMorgan => de_morgan(line)?,
        _ => return None,
    };
    Some(vec![result])
}

fn de_morgan(line: &Formula) -> Option<Formula> {
    both_orders(And, Or).into_iter().find_map(|(connective, dual)| match negated(line) {
        Some(inner) => sides(inner, connective).map(|(a, b)| Formula::binary(dual, !a, !b)),
        None => {
            let (a, b) = sides(line, connective)?;
            Some(!Formula::binary(dual, negated(a)?.clone(), negated(b)?.clone()))
        }
    })
}

fn from_lines(rule: Rule, major: &Formula, minor: &Formula) -> Option<Formula> {
    let other_side = |connective, side: &Formula| {
        let (left, right) = sides(major, connective)?;
        both_orders(left, right)
            .into_iter()
            .find(|(one, _)| *one == side)
            .map(|(_, other)| other.clone())
    };
    match rule {
        Rule::AndIntro => Some(major & minor),
        Rule::ImpliesElim => {
            sides(major, Implies).filter(|(a, _)| *a == minor).map(|(_, b)| b.clone())
        }
        Rule::IffElim => other_side(Iff, minor),
        Rule::NotElim => (negated(major)? == minor).then(|| Formula::constant(false)),
        Rule::DisjunctiveSyllogism => other_side(Or, negated(minor)?),
        Rule::ModusTollens => {
            let (antecedent, consequent) = sides(major, Implies)?;
            (negated(minor)? == consequent).then(|| !antecedent)
        }
        _ => None,
    }
}

fn from_subproof(rule: Rule, Subproof { from, to }: Subproof) -> Option<Formula> {
    match rule {
        Rule::ImpliesIntro => Some(from.implies(to)),
        Rule::NotIntro if is_falsum(to) => Some(!from),
        Rule::IndirectProof if is_falsum(to) => negated(from).cloned(),
        _ => None,
    }
}

fn from_subproofs(rule: Rule, line: Option<&Formula>, a: Subproof, b: Subproof) -> Option<Formula> {
    let are_cases = match (rule, line) {
        (Rule::IffIntro, None) => {
            return (a.from == b.to && a.to == b.from).then(|| a.from.iff(a.to));
        }
        (Rule::OrElim, Some(line)) => sides(line, Or)? == (a.from, b.from),
        (Rule::ExcludedMiddle, None) => negated(b.from)? == a.from,
        _ => false,
    };
    (are_cases && a.to == b.to).then(|| a.to.clone())
}
