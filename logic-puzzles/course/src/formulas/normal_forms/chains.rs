//! Chains of "and" or of "or", seen as lists.

use sat_core::Formula;
use sat_core::formula::{Connective, Kind};

/// Swaps "and" and "or".
pub fn dual(connective: Connective) -> Connective {
    if connective == Connective::And { Connective::Or } else { Connective::And }
}

/// The top connective, if it is "and" or "or".
pub fn connective(formula: &Formula) -> Option<Connective> {
    match formula.kind() {
        Kind::Binary(connective @ (Connective::And | Connective::Or), _) => Some(*connective),
        _ => None,
    }
}

pub fn is_literal(formula: &Formula) -> bool {
    match formula.kind() {
        Kind::Not(operand) => operand.as_atom().is_some(),
        kind => matches!(kind, Kind::Atom(_)),
    }
}

/// What `link` joins at the top of `formula`, from left to right; else the formula itself.
pub fn parts(formula: &Formula, link: Connective) -> Vec<&Formula> {
    let mut found = Vec::new();
    let mut pending = vec![formula];
    while let Some(next) = pending.pop() {
        if connective(next) == Some(link) {
            pending.extend(next.operands().iter().rev());
        } else {
            found.push(next);
        }
    }
    found
}

/// One flat chain of `operands`, or the neutral constant if there are none.
pub fn join(link: Connective, operands: impl IntoIterator<Item = Formula>) -> Formula {
    let mut flat = Vec::new();
    for operand in operands {
        flat.extend(parts(&operand, link).into_iter().cloned());
    }
    if link == Connective::And { Formula::all(flat) } else { Formula::any(flat) }
}

/// Replaces each outermost subformula that `rule` accepts; `None` if it accepts none. A chain is
/// offered whole, never link by link.
pub fn rewrite(formula: &Formula, rule: impl Fn(&Formula) -> Option<Formula>) -> Option<Formula> {
    enum Task<'a> {
        Visit(&'a Formula),
        Rebuild(&'a Formula, usize),
    }
    let mut tasks = vec![Task::Visit(formula)];
    let mut done = Vec::new();
    let mut changed = false;
    while let Some(task) = tasks.pop() {
        match task {
            Task::Visit(part) => {
                if let Some(replacement) = rule(part) {
                    changed = true;
                    done.push(replacement);
                    continue;
                }
                let operands = match connective(part) {
                    Some(link) => parts(part, link),
                    None => part.operands().iter().collect(),
                };
                tasks.push(Task::Rebuild(part, operands.len()));
                tasks.extend(operands.into_iter().rev().map(Task::Visit));
            }
            Task::Rebuild(part, count) => {
                let operands = done.split_off(done.len() - count);
                done.push(match part.kind() {
                    Kind::Constant(_) | Kind::Atom(_) => part.clone(),
                    Kind::Not(_) => !&operands[0],
                    Kind::Binary(link @ (Connective::And | Connective::Or), _) => {
                        join(*link, operands)
                    }
                    Kind::Binary(other, _) => {
                        Formula::binary(*other, operands[0].clone(), operands[1].clone())
                    }
                    Kind::Count(bound, k, _) => Kind::Count(*bound, *k, operands).into(),
                });
            }
        }
    }
    if changed { done.pop() } else { None }
}
