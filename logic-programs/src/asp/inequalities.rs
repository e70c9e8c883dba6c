//! Variables that only comparisons bind, as in `0 < X < Y, Y < 9`.
//!
//! Bounds are passed along the linear comparisons of a body. A variable that gets one on each side is
//! given that interval, and the comparisons then filter it.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::{Binary, Comparison, Expr, Goal, Sign, Unary, Variable, Walk};
use crate::term::Term;

/// Comparisons that contradict each other could tighten the bounds for ever.
const MAX_ROUNDS: usize = 100;

/// A constant plus multiples of variables.
#[derive(Clone, Default)]
struct Linear {
    constant: i64,
    factors: BTreeMap<Variable, i64>,
}

impl Linear {
    fn of(expr: &Expr) -> Option<Linear> {
        match expr {
            &Expr::Value(Term::Number(number)) => {
                Some(Linear { constant: number.into(), ..Linear::default() })
            }
            &Expr::Variable(variable) => {
                Some(Linear { constant: 0, factors: [(variable, 1)].into() })
            }
            Expr::Unary(Unary::Minus, operand) => Linear::default().plus(-1, &Linear::of(operand)?),
            Expr::Binary(operator, operands) => {
                let left = Linear::of(&operands[0])?;
                let right = Linear::of(&operands[1])?;
                match operator {
                    Binary::Add => left.plus(1, &right),
                    Binary::Subtract => left.plus(-1, &right),
                    Binary::Multiply if left.factors.is_empty() => {
                        Linear::default().plus(left.constant, &right)
                    }
                    Binary::Multiply if right.factors.is_empty() => {
                        Linear::default().plus(right.constant, &left)
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// `None` at an overflow.
    fn plus(mut self, times: i64, other: &Linear) -> Option<Linear> {
        self.constant = self.constant.checked_add(times.checked_mul(other.constant)?)?;
        for (&variable, &factor) in &other.factors {
            let own = self.factors.entry(variable).or_default();
            *own = own.checked_add(times.checked_mul(factor)?)?;
        }
        self.factors.retain(|_, factor| *factor != 0);
        Some(self)
    }

    /// The sum that is 0 or more when `high` is at least `low` plus `gap`.
    fn excess(high: &Expr, low: &Expr, gap: i64) -> Option<Linear> {
        let gap = Linear { constant: gap, ..Linear::default() };
        Linear::of(high)?.plus(-1, &Linear::of(low)?)?.plus(-1, &gap)
    }
}

/// Sums that `goal` keeps at 0 or more.
fn inequalities(goal: &Goal) -> [Option<Linear>; 2] {
    match goal {
        Goal::Compare(left, comparison, right) => match comparison {
            Comparison::Less => [Linear::excess(right, left, 1), None],
            Comparison::AtMost => [Linear::excess(right, left, 0), None],
            Comparison::Equal => [Linear::excess(right, left, 0), Linear::excess(left, right, 0)],
            Comparison::AtLeast => [Linear::excess(left, right, 0), None],
            Comparison::Greater => [Linear::excess(left, right, 1), None],
            Comparison::Unequal => [None, None],
        },
        Goal::Range(variable, ends) => {
            let variable = Expr::Variable(*variable);
            [Linear::excess(&variable, &ends[0], 0), Linear::excess(&ends[1], &variable, 0)]
        }
        _ => [None, None],
    }
}

/// For a variable and a sign, the most that it can be times that sign.
type Bounds = FxHashMap<(Variable, i64), i64>;

fn find_bounds(inequalities: &[Linear]) -> Bounds {
    let mut bounds = Bounds::default();
    for _ in 0..MAX_ROUNDS {
        let before = bounds.clone();
        for Linear { constant, factors } in inequalities {
            for (&variable, &factor) in factors {
                let mut others = factors.iter().filter(|(other, _)| **other != variable);
                let most = others.try_fold(*constant, |most, (&other, &factor)| {
                    most.checked_add(
                        factor
                            .checked_abs()?
                            .checked_mul(*bounds.get(&(other, factor.signum()))?)?,
                    )
                });
                if let Some((most, size)) = most.zip(factor.checked_abs()) {
                    let bound = bounds.entry((variable, -factor.signum())).or_insert(i64::MAX);
                    *bound = most.div_euclid(size).min(*bound);
                }
            }
        }
        if bounds == before {
            break;
        }
    }
    bounds
}

/// Adds an interval for each such variable of `body`, and of the conditions in it.
pub(super) fn add_intervals(body: &mut Vec<Goal>) {
    add_within(body, &[], &FxHashSet::default());
}

/// The `outer` inequalities hold too, and bind the `outer_bound` variables.
fn add_within(goals: &mut Vec<Goal>, outer: &[Linear], outer_bound: &FxHashSet<Variable>) {
    if goals.iter().all(|goal| matches!(goal, Goal::Atom(..) | Goal::Truth(_) | Goal::Range(..))) {
        return;
    }
    let all: Vec<Linear> =
        goals.iter().flat_map(inequalities).flatten().chain(outer.iter().cloned()).collect();
    let mut bound = outer_bound.clone();
    for goal in &*goals {
        match goal {
            Goal::Atom(Sign::Plain, _) => bound.extend(goal.variables()),
            Goal::Range(variable, _) => bound.extend([variable]),
            _ => {}
        }
    }
    let compared =
        goals.iter().filter(|goal| matches!(goal, Goal::Compare(..))).flat_map(Walk::variables);
    let unbound: Vec<Variable> = compared.filter(|&variable| bound.insert(variable)).collect();
    let bounds = if unbound.is_empty() { Bounds::default() } else { find_bounds(&all) };
    for variable in unbound {
        let end = |sign: i64| i32::try_from(bounds.get(&(variable, sign))?.checked_mul(sign)?).ok();
        if let (Some(least), Some(most)) = (end(-1), end(1)) {
            goals.push(Goal::Range(variable, Box::new([least, most].map(Expr::number))));
        }
    }
    for goal in goals {
        match goal {
            Goal::Aggregate(aggregate) => {
                aggregate
                    .elements
                    .iter_mut()
                    .for_each(|element| add_within(&mut element.condition, &all, &bound));
            }
            Goal::Conditional(conditional) => add_within(&mut conditional.condition, &all, &bound),
            _ => {}
        }
    }
}
