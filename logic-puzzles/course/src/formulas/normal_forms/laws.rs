//! The laws of equivalence, each as a rule for the top of a formula.

use rustc_hash::FxHashSet;
use sat_core::Formula;
use sat_core::formula::Connective::{self, And, Iff, Implies, Or, Xor};
use sat_core::formula::{Bound, Kind};

use super::chains::{connective, dual, join, parts, rewrite};
use super::{Form, MAX_WORKING_SIZE, Step};

type Law = (&'static str, fn(&Formula, Form) -> Option<Formula>);

const TO_NNF: &[Law] = &[
    ("definition of counting", counting),
    ("definition of xor", exclusive_or),
    ("biconditional elimination", biconditional),
    ("implication elimination", implication),
    ("double negation", double_negation),
    ("De Morgan", de_morgan),
    ("negated constant", negated_constant),
    ("domination", domination),
    ("identity", identity),
];

/// Tidying comes first, so that distribution has less to multiply.
const FROM_NNF: &[Law] = &[
    ("complement", complement),
    ("idempotence", idempotence),
    ("absorption", absorption),
    ("distribution", distribution),
];

/// Applies the first law that fits anywhere.
pub fn next_step(formula: &Formula, form: Form) -> Option<Step> {
    let later = if form == Form::Nnf { &[] } else { FROM_NNF };
    TO_NNF.iter().chain(later).find_map(|&(law, rule)| {
        Some(Step { law, formula: rewrite(formula, |part| rule(part, form))? })
    })
}

fn counting(formula: &Formula, form: Form) -> Option<Formula> {
    let Kind::Count(bound, k, operands) = formula.kind() else { return None };
    let negated: Vec<Formula> = operands.iter().map(|operand| !operand).collect();
    let at_most = || match operands.len().checked_sub(*k) {
        Some(false_ones) => at_least(false_ones, &negated, form),
        None => Some(Formula::constant(true)),
    };
    match bound {
        Bound::AtLeast => at_least(*k, operands, form),
        Bound::AtMost => at_most(),
        Bound::Exactly => Some(join(And, [at_least(*k, operands, form)?, at_most()?])),
    }
}

/// Some k are all true; or, as clauses, every n − k + 1 include a true one. `None` if too long.
fn at_least(k: usize, operands: &[Formula], form: Form) -> Option<Formula> {
    let n = operands.len();
    if k == 0 || k > n {
        return Some(Formula::constant(k == 0));
    }
    let size = if form == Form::Dnf { k } else { n - k + 1 };
    let (mut chosen, mut groups): (Vec<usize>, Vec<Vec<Formula>>) = ((0..size).collect(), vec![]);
    while (groups.len() * size) as u64 <= MAX_WORKING_SIZE {
        groups.push(chosen.iter().map(|&index| operands[index].clone()).collect());
        let Some(movable) = (0..size).rfind(|&place| chosen[place] < n - size + place) else {
            return Some(form.assemble(groups));
        };
        let first = chosen[movable] + 1;
        chosen.splice(movable.., first..first + size - movable);
    }
    None
}

fn exclusive_or(formula: &Formula, form: Form) -> Option<Formula> {
    let Kind::Binary(Xor, [a, b]) = formula.kind() else { return None };
    Some(if form == Form::Dnf { (a & !b) | (!a & b) } else { (a | b) & (!a | !b) })
}

fn biconditional(formula: &Formula, form: Form) -> Option<Formula> {
    let Kind::Binary(Iff, [a, b]) = formula.kind() else { return None };
    Some(if form == Form::Dnf { (a & b) | (!a & !b) } else { a.implies(b) & b.implies(a) })
}

fn implication(formula: &Formula, _: Form) -> Option<Formula> {
    let Kind::Binary(Implies, [a, b]) = formula.kind() else { return None };
    Some(join(Or, [!a, b.clone()]))
}

fn negated(formula: &Formula) -> Option<&Formula> {
    if let Kind::Not(operand) = formula.kind() { Some(operand) } else { None }
}

fn constant(formula: &Formula) -> Option<bool> {
    if let Kind::Constant(value) = formula.kind() { Some(*value) } else { None }
}

fn chain(formula: &Formula) -> Option<(Connective, Vec<&Formula>)> {
    connective(formula).map(|link| (link, parts(formula, link)))
}

fn double_negation(formula: &Formula, _: Form) -> Option<Formula> {
    negated(negated(formula)?).cloned()
}

fn de_morgan(formula: &Formula, _: Form) -> Option<Formula> {
    let (link, operands) = chain(negated(formula)?)?;
    Some(join(dual(link), operands.into_iter().map(|operand| !operand)))
}

fn negated_constant(formula: &Formula, _: Form) -> Option<Formula> {
    Some(Formula::constant(!constant(negated(formula)?)?))
}

fn domination(formula: &Formula, _: Form) -> Option<Formula> {
    let (link, operands) = chain(formula)?;
    operands.into_iter().find(|operand| constant(operand) == Some(link == Or)).cloned()
}

/// The chain without the operands that `is_redundant` picks by index; `None` if it picks none.
fn without(
    link: Connective,
    operands: &[&Formula],
    is_redundant: impl Fn(usize) -> bool,
) -> Option<Formula> {
    let kept: Vec<usize> = (0..operands.len()).filter(|&index| !is_redundant(index)).collect();
    (kept.len() < operands.len()).then(|| join(link, kept.iter().map(|&i| operands[i].clone())))
}

fn identity(formula: &Formula, _: Form) -> Option<Formula> {
    let (link, operands) = chain(formula)?;
    without(link, &operands, |index| constant(operands[index]) == Some(link == And))
}

fn complement(formula: &Formula, _: Form) -> Option<Formula> {
    let (link, operands) = chain(formula)?;
    let mut denied = operands.iter().filter_map(|operand| negated(operand));
    denied.any(|operand| operands.contains(&operand)).then(|| Formula::constant(link == Or))
}

fn members<'a>(link: Connective, operands: &[&'a Formula]) -> Vec<FxHashSet<&'a Formula>> {
    operands.iter().map(|operand| parts(operand, dual(link)).into_iter().collect()).collect()
}

fn idempotence(formula: &Formula, _: Form) -> Option<Formula> {
    let (link, operands) = chain(formula)?;
    let sets = members(link, &operands);
    without(link, &operands, |index| sets[..index].contains(&sets[index]))
}

fn absorption(formula: &Formula, _: Form) -> Option<Formula> {
    let (link, operands) = chain(formula)?;
    let sets = members(link, &operands);
    without(link, &operands, |index| {
        sets.iter().any(|other| other.len() < sets[index].len() && other.is_subset(&sets[index]))
    })
}

/// Works from the inside out, and multiplies only as many brackets as a reader can follow.
fn distribution(formula: &Formula, form: Form) -> Option<Formula> {
    const READABLE_PRODUCT: usize = 8;
    let (outer, (inner, operands)) = (form.outer(), chain(formula)?);
    if inner == outer || form.admits(formula) || !operands.iter().all(|part| form.admits(part)) {
        return None;
    }
    let mut products = vec![Vec::new()];
    let mut brackets = 0;
    let mut rest = Vec::new();
    for operand in operands {
        let choices = parts(operand, outer);
        let too_many = brackets >= 2 && products.len() * choices.len() > READABLE_PRODUCT;
        if choices.len() > 1 && too_many {
            rest.push(operand.clone());
            continue;
        }
        brackets += usize::from(choices.len() > 1);
        if (products.len() * choices.len()) as u64 > MAX_WORKING_SIZE {
            return None;
        }
        products = products
            .iter()
            .flat_map(|start| {
                choices.iter().map(|&end| [&start[..], std::slice::from_ref(end)].concat())
            })
            .collect();
    }
    Some(join(inner, [form.assemble(products)].into_iter().chain(rest)))
}
