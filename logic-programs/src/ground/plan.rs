//! The order in which a body is joined. A rule is safe exactly if there is such an order.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::relation::{Path, RelationId, Relations, Window};
use crate::syntax::{
    Aggregate, Binary, Comparison, Expr, Goal, Pattern, Rule, Sign, Unary, Variable, Walk,
};
use crate::term::Term;

/// The guess for the size of a relation that is still growing.
const GROWING_ROWS: usize = 1_000;
/// The guess for the size of an interval whose ends vary.
const RANGE_ROWS: f64 = 30.0;

pub(super) struct Step<'r> {
    pub action: Action<'r>,
    /// The variables that it gives values.
    pub binds: Vec<Variable>,
}

pub(super) enum Action<'r> {
    Fail,
    Lookup {
        sign: Sign,
        pattern: &'r Pattern,
        relation: RelationId,
        window: Window,
    },
    Scan {
        pattern: &'r Pattern,
        relation: RelationId,
        window: Window,
        index: usize,
        keys: Vec<&'r Expr>,
    },
    Compare(&'r Expr, Comparison, &'r Expr),
    Assign {
        pattern: &'r Expr,
        value: &'r Expr,
    },
    Range(Variable, &'r [Expr; 2]),
    Aggregate(Rc<AggregatePlan<'r>>),
    Conditional(Rc<ConditionalPlan<'r>>),
}

pub(super) struct AggregatePlan<'r> {
    pub aggregate: &'r Aggregate,
    /// By element.
    pub conditions: Vec<Vec<Step<'r>>>,
    /// The global variables in its elements.
    pub inputs: Vec<Variable>,
    /// The guard that takes the aggregate's value, as in `N = #count { … }`.
    pub assigns: Option<usize>,
    /// It reads a relation that is still growing.
    pub must_wait: bool,
}

pub(super) struct ConditionalPlan<'r> {
    pub condition: Vec<Step<'r>>,
    pub options: Vec<Vec<Step<'r>>>,
    pub must_wait: bool,
    /// The condition is complete, and each instance of it has one atom as its consequence.
    pub waits_for_one_atom: bool,
}

/// Variables that nothing binds.
pub(super) struct Unsafe(pub Vec<Variable>);

type Bound = FxHashSet<Variable>;

/// The plan for `rule`, with the window that each goal of its body reads.
pub(super) fn plan<'r>(
    rule: &'r Rule,
    window: impl Fn(usize) -> Window,
    relations: &mut Relations,
) -> Result<Vec<Step<'r>>, Unsafe> {
    let in_head = rule.head.atom().map(|pattern| pattern.args.variables()).unwrap_or_default();
    let globals =
        rule.body.iter().flat_map(Goal::global_variables).chain(in_head.clone()).collect();
    let mut bound = Bound::default();
    let goals = rule.body.iter().enumerate().map(|(position, goal)| (goal, window(position)));
    let steps = Planner { relations, globals }.order(goals.collect(), &mut bound)?;
    require(in_head, &bound).map(|()| steps)
}

fn require(mut variables: Vec<Variable>, bound: &Bound) -> Result<(), Unsafe> {
    variables.retain(|variable| !bound.contains(variable));
    if variables.is_empty() { Ok(()) } else { Err(Unsafe(variables)) }
}

fn is_known(expr: &Expr, bound: &Bound) -> bool {
    match expr {
        Expr::Variable(variable) => bound.contains(variable),
        _ => expr.parts().iter().all(|part| is_known(part, bound)),
    }
}

/// Whether unifying `expr` with a value binds all its variables.
fn is_solvable(expr: &Expr, bound: &Bound) -> bool {
    match expr {
        Expr::Variable(_) => true,
        Expr::Function(..) | Expr::Unary(Unary::Minus, _) => {
            expr.parts().iter().all(|part| is_solvable(part, bound))
        }
        _ if is_known(expr, bound) => true,
        Expr::Binary(operator, operands) => [0, 1].into_iter().any(|known| {
            let can_undo = match (operator, &operands[known]) {
                (Binary::Add | Binary::Subtract, other) => is_known(other, bound),
                (Binary::Multiply, Expr::Value(Term::Number(factor))) => *factor != 0,
                _ => false,
            };
            can_undo && is_solvable(&operands[1 - known], bound)
        }),
        _ => false,
    }
}

/// The largest known subterms among `args`, with their paths; and how many variables are free.
fn known_parts<'r>(
    args: &'r [Expr],
    bound: &Bound,
    path: &mut Path,
    found: &mut Vec<(Path, &'r Expr)>,
) -> usize {
    let mut free = 0;
    for (position, arg) in args.iter().enumerate() {
        path.push(position);
        match arg {
            _ if is_known(arg, bound) => found.push((path.clone(), arg)),
            Expr::Function(_, inner) => free += known_parts(inner, bound, path, found),
            _ => free += 1,
        }
        path.pop();
    }
    free
}

struct Planner<'a> {
    relations: &'a mut Relations,
    globals: Bound,
}

impl<'r> Planner<'_> {
    /// Tests come as early as they can, then the goal with the fewest expected matches, and so on.
    /// Aggregates and conditionals cost most, and come last.
    fn order(
        &mut self,
        mut goals: Vec<(&'r Goal, Window)>,
        bound: &mut Bound,
    ) -> Result<Vec<Step<'r>>, Unsafe> {
        let mut steps = Vec::new();
        goals.retain(|(goal, _)| !matches!(goal, Goal::Truth(true)));
        loop {
            let is_test = |(goal, _): &mut (&Goal, Window)| {
                !matches!(goal, Goal::Aggregate(_) | Goal::Conditional(_))
                    && goal.variables().iter().all(|variable| bound.contains(variable))
            };
            for (goal, window) in goals.extract_if(.., is_test).collect::<Vec<_>>() {
                steps.push(self.step(goal, window, bound)?);
            }
            let costs = goals.iter().enumerate().filter_map(|(position, &(goal, window))| {
                Some((self.matches_expected(goal, window, bound)?, position))
            });
            let Some((_, best)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let (goal, window) = goals.remove(best);
            steps.push(self.step(goal, window, bound)?);
        }
        let needs = |&(goal, _): &(&Goal, Window)| match goal {
            Goal::Aggregate(_) | Goal::Conditional(_) => self.globals_in(goal),
            _ => goal.variables(),
        };
        require(goals.iter().flat_map(needs).collect(), bound)?;
        for (goal, window) in goals {
            steps.push(self.step(goal, window, bound)?);
        }
        Ok(steps)
    }

    fn globals_in(&self, part: &impl Walk) -> Vec<Variable> {
        let mut variables = part.variables();
        variables.retain(|variable| self.globals.contains(variable));
        variables.sort();
        variables.dedup();
        variables
    }

    /// `None` if the goal cannot bind its free variables yet.
    fn matches_expected(&mut self, goal: &Goal, window: Window, bound: &Bound) -> Option<f64> {
        match goal {
            Goal::Atom(Sign::Plain, _) if window == Window::New => Some(0.0),
            Goal::Atom(Sign::Plain, pattern) => {
                let id = self.relations.id(pattern.signature());
                let relation = &self.relations[id];
                let rows =
                    relation.rows.len().max(if relation.is_complete { 0 } else { GROWING_ROWS });
                let mut known = Vec::new();
                let free = known_parts(&pattern.args, bound, &mut Path::new(), &mut known);
                Some((rows as f64).powf(free as f64 / (free + known.len()) as f64))
            }
            Goal::Compare(left, Comparison::Equal, right) => {
                let assigns =
                    |value, pattern| is_known(value, bound) && is_solvable(pattern, bound);
                (assigns(left, right) || assigns(right, left)).then_some(0.5)
            }
            Goal::Range(_, ends) => match **ends {
                [Expr::Value(Term::Number(low)), Expr::Value(Term::Number(high))] => {
                    Some((f64::from(high) - f64::from(low)).max(0.0) + 1.0)
                }
                _ => ends.iter().all(|end| is_known(end, bound)).then_some(RANGE_ROWS),
            },
            Goal::Aggregate(aggregate) => self.assigned_guard(aggregate, bound).map(|_| f64::MAX),
            _ => None,
        }
    }

    fn assigned_guard(&self, aggregate: &Aggregate, bound: &Bound) -> Option<usize> {
        let mut free =
            aggregate.guards.iter().enumerate().filter(|(_, guard)| !is_known(&guard.1, bound));
        let (position, (comparison, pattern)) = free.next()?;
        let assigns = free.next().is_none()
            && aggregate.sign == Sign::Plain
            && *comparison == Comparison::Equal
            && is_solvable(pattern, bound)
            && require(self.globals_in(&aggregate.elements), bound).is_ok();
        assigns.then_some(position)
    }

    fn inner(&mut self, goals: &'r [Goal], bound: &mut Bound) -> Result<Vec<Step<'r>>, Unsafe> {
        self.order(goals.iter().map(|goal| (goal, Window::All)).collect(), bound)
    }

    fn must_wait(&mut self, goal: &Goal) -> bool {
        goal.atoms().into_iter().any(|(sign, pattern)| {
            let relation = self.relations.id(pattern.signature());
            sign == Sign::Plain && !self.relations[relation].is_complete
        })
    }

    fn step(
        &mut self,
        goal: &'r Goal,
        window: Window,
        bound: &mut Bound,
    ) -> Result<Step<'r>, Unsafe> {
        let mut binds = goal.global_variables();
        binds.retain(|variable| !bound.contains(variable));
        let action = match goal {
            Goal::Truth(_) => Action::Fail,
            Goal::Atom(sign, pattern) => {
                let relation = self.relations.id(pattern.signature());
                if binds.is_empty() {
                    Action::Lookup { sign: *sign, pattern, relation, window }
                } else {
                    let mut known = Vec::new();
                    known_parts(&pattern.args, bound, &mut Path::new(), &mut known);
                    let (paths, keys) = known.into_iter().unzip();
                    let index = self.relations[relation].index_on(paths);
                    Action::Scan { pattern, relation, window, index, keys }
                }
            }
            Goal::Compare(left, comparison, right) => {
                match (is_known(left, bound), is_known(right, bound)) {
                    (true, true) => Action::Compare(left, *comparison, right),
                    (true, false) => Action::Assign { pattern: right, value: left },
                    (false, _) => Action::Assign { pattern: left, value: right },
                }
            }
            Goal::Range(variable, ends) => Action::Range(*variable, ends),
            Goal::Aggregate(aggregate) => {
                let conditions = aggregate.elements.iter().map(|element| {
                    let mut bound = bound.clone();
                    let steps = self.inner(&element.condition, &mut bound)?;
                    require(element.variables(), &bound).map(|()| steps)
                });
                Action::Aggregate(Rc::new(AggregatePlan {
                    aggregate,
                    conditions: conditions.collect::<Result<_, _>>()?,
                    inputs: self.globals_in(&aggregate.elements),
                    assigns: self.assigned_guard(aggregate, bound),
                    must_wait: self.must_wait(goal),
                }))
            }
            Goal::Conditional(conditional) => {
                let mut bound = bound.clone();
                let condition = self.inner(&conditional.condition, &mut bound)?;
                let options =
                    conditional.options.iter().map(|option| self.inner(option, &mut bound.clone()));
                let options: Vec<Vec<Step>> = options.collect::<Result<_, _>>()?;
                let lists_values =
                    |step: &Step| matches!(step.action, Action::Scan { .. } | Action::Range(..));
                let waits_for_one_atom = matches!(&options[..], [only] if !only.iter().any(lists_values))
                    && !conditional.condition.iter().any(|goal| self.must_wait(goal));
                let must_wait = self.must_wait(goal);
                Action::Conditional(Rc::new(ConditionalPlan {
                    waits_for_one_atom,
                    condition,
                    options,
                    must_wait,
                }))
            }
        };
        bound.extend(&binds);
        Ok(Step { action, binds })
    }
}
