//! Grounding aggregates and conditional literals.
//!
//! One that reads a relation that is still growing is judged by the atoms so far. If it cannot hold
//! with those, its instance is put off until more are derived. It is filled in for good when the
//! relation is complete.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::evaluate::Fault;
use super::join::{Found, Known};
use super::plan::{AggregatePlan, ConditionalPlan, Step};
use super::{
    Atom, Bounded, Grounder, Implication, Literal, Meaning, SetId, Status, Tuple, TupleSet,
};
use crate::Error;
use crate::syntax::{Aggregate, Rule, Sign, Variable};
use crate::term::Term;

enum Unfilled<'r> {
    Set(SetId, Rc<AggregatePlan<'r>>),
    Conditional(Atom, Rc<ConditionalPlan<'r>>),
}

/// An instance of a rule whose join has come to an aggregate or a conditional literal.
struct PutOff<'r> {
    rule: &'r Rule,
    steps: Rc<[Step<'r>]>,
    next_step: usize,
    values: Vec<Option<Term>>,
    body: Vec<Literal>,
    values_tried: FxHashSet<Term>,
}

#[derive(Default)]
pub(super) struct Compounds<'r> {
    put_off: Vec<PutOff<'r>>,
    /// The growing sets that have been filled since the instances were last resumed.
    filled_for_now: FxHashSet<SetId>,
    /// For an instance that resumes at `N = #count { … }`: the values that it has gone on with.
    values_tried: FxHashSet<Term>,
    sets: FxHashMap<(*const Aggregate, Vec<Option<Term>>), SetId>,
    /// The atom of each aggregate met, or its value where the facts settle it.
    bounded: FxHashMap<Bounded, Result<Atom, bool>>,
    waiting: Vec<(Unfilled<'r>, &'r Rule, Vec<Option<Term>>)>,
}

impl<'r> Grounder<'r> {
    pub(super) fn join_aggregate(
        &mut self,
        plan: &Rc<AggregatePlan<'r>>,
        binds: &[Variable],
        rest: &[Step<'r>],
        found: Found<'_, 'r>,
    ) -> Result<(), Error> {
        let mut tried = std::mem::take(&mut self.compounds.values_tried);
        let set = self.set(plan)?;
        let Some(guard) = plan.assigns else {
            match self.bounded(plan, set)? {
                Some(known) => self.join_given(known, rest, found)?,
                None => self.put_off(rest, tried),
            }
            return Ok(());
        };
        for value in self.possible_values(set)? {
            if !tried.contains(&value)
                && self.bindings.unify(
                    &plan.aggregate.guards[guard].1,
                    value,
                    &mut self.ground.terms,
                )
                && let Some(known) = self.bounded(plan, set)?
            {
                tried.extend(plan.must_wait.then_some(value));
                self.join_given(known, rest, found)?;
            }
            self.unbind(binds);
        }
        if plan.must_wait {
            self.put_off(rest, tried);
        }
        Ok(())
    }

    fn set(&mut self, plan: &Rc<AggregatePlan<'r>>) -> Result<SetId, Error> {
        let inputs = plan.inputs.iter().map(|input| self.bindings.values[input.0]).collect();
        let fresh = SetId(self.ground.sets.len());
        let set = *self
            .compounds
            .sets
            .entry((std::ptr::from_ref(plan.aggregate), inputs))
            .or_insert(fresh);
        if set == fresh {
            self.grow(1)?;
            let Aggregate { operation, .. } = *plan.aggregate;
            self.ground.sets.push(TupleSet { operation, tuples: Vec::new() });
            if plan.must_wait {
                self.wait(Unfilled::Set(set, plan.clone()));
            } else {
                self.fill_set(set, plan)?;
            }
        }
        if plan.must_wait && self.compounds.filled_for_now.insert(set) {
            self.for_now(|this| this.fill_set(set, plan))?;
        }
        Ok(set)
    }

    /// Work that will be done again, and so does not count toward the limit.
    fn for_now<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let size = self.size;
        work(self).inspect(|_| self.size = size)
    }

    fn fill_set(&mut self, set: SetId, plan: &AggregatePlan<'r>) -> Result<(), Error> {
        let mut tuples = IndexMap::<Box<[Term]>, Vec<Vec<Literal>>, FxBuildHasher>::default();
        let base = self.body.len();
        for (element, steps) in plan.aggregate.elements.iter().zip(&plan.conditions) {
            let tuple = element.tuple.as_deref().unwrap_or_default();
            self.join(steps, &mut |this| {
                let terms = this
                    .bindings
                    .with_values(tuple, &mut this.ground.terms, |terms, _| terms.into());
                let Some(terms) = this.defined(terms)? else { return Ok(()) };
                let conditions = tuples.entry(terms).or_default();
                if this.body.len() == base {
                    conditions.clear();
                }
                if conditions.first().is_none_or(|first| !first.is_empty()) {
                    conditions.push(this.body[base..].to_vec());
                }
                this.grow(1)
            })?;
        }
        self.ground.sets[set.0].tuples =
            tuples.into_iter().map(|(terms, conditions)| Tuple { terms, conditions }).collect();
        Ok(())
    }

    fn possible_values(&mut self, set: SetId) -> Result<Vec<Term>, Error> {
        let set = &self.ground.sets[set.0];
        let mut values = IndexSet::<Term, FxBuildHasher>::default();
        if let Some(nothing) = set.extreme_of_nothing() {
            let firsts = |certain| {
                let tuples = set.tuples.iter().filter(move |tuple| tuple.is_certain() == certain);
                tuples.filter_map(|tuple| tuple.terms.first().copied())
            };
            let order = |a: &Term, b: &Term| self.ground.terms.compare(*a, *b);
            let certain = if nothing == Term::Supremum {
                firsts(true).min_by(order)
            } else {
                firsts(true).max_by(order)
            };
            values.extend(firsts(false).chain([certain.unwrap_or(nothing)]));
            return Ok(values.into_iter().collect());
        }
        let weights = |certain| {
            set.tuples
                .iter()
                .filter(move |tuple| tuple.is_certain() == certain)
                .map(|tuple| set.weight(tuple))
        };
        let mut sums = IndexSet::<i64, FxBuildHasher>::from_iter([weights(true).sum()]);
        for weight in weights(false) {
            for position in 0..sums.len() {
                sums.insert(sums[position] + weight);
            }
            self.limits.interrupt.check()?;
            if sums.len() > self.limits.ground_rules {
                return Err(self.too_many_rules());
            }
        }
        let numbers = sums
            .into_iter()
            .map(|sum| i32::try_from(sum).map(Term::Number).or(Err(Fault::Overflow)));
        Ok(self.defined(numbers.collect())?.unwrap_or_default())
    }

    /// `None` if it cannot hold yet, but may once its set has grown.
    fn bounded(&mut self, plan: &AggregatePlan<'r>, set: SetId) -> Result<Option<Known>, Error> {
        let mut bounded = Bounded { set, guards: Vec::new() };
        for (comparison, bound) in &plan.aggregate.guards {
            let Some(bound) = self.value(bound)? else { return Ok(Some(Known::Value(false))) };
            bounded.guards.push((*comparison, bound));
        }
        let sign = plan.aggregate.sign;
        let outcome = match self.compounds.bounded.get(&bounded) {
            Some(&outcome) => outcome,
            None => {
                let settled = match self.ground.bounded_value(&bounded, &|_| None) {
                    value if !plan.must_wait => value,
                    _ if self.style.verbatim => None,
                    Some(false) if sign == Sign::Plain => return Ok(None),
                    Some(true) if plan.aggregate.is_monotone() => Some(true),
                    _ => None,
                };
                self.grow(1)?;
                let outcome = match settled {
                    Some(value) => Err(value),
                    None => {
                        Ok(self
                            .new_atom(Meaning::Aggregate(bounded.clone().into()), Status::Possible))
                    }
                };
                self.compounds.bounded.insert(bounded, outcome);
                outcome
            }
        };
        Ok(Some(outcome.map_or_else(
            |value| Known::Value(sign.apply(value)),
            |atom| Known::Open(Literal { atom, sign }),
        )))
    }

    pub(super) fn join_conditional(
        &mut self,
        plan: &Rc<ConditionalPlan<'r>>,
        rest: &[Step<'r>],
        found: Found<'_, 'r>,
    ) -> Result<(), Error> {
        let base = self.body.len();
        let mut implications = match plan.must_wait {
            true if self.style.verbatim => Vec::new(),
            true => self.for_now(|this| this.implications(plan))?,
            false => self.implications(plan)?,
        };
        if implications
            .iter()
            .any(|implication| implication.given.is_empty() && implication.options.is_empty())
        {
            if plan.must_wait {
                self.put_off(rest, FxHashSet::default());
            }
            return Ok(());
        }
        let is_final = !plan.must_wait
            || plan.waits_for_one_atom
                && !self.style.verbatim
                && implications.iter().all(|implication| !implication.options.is_empty());
        if !is_final {
            implications.clear();
        }
        let plain = implications.extract_if(.., |implication| {
            implication.given.is_empty() && implication.options.len() == 1
        });
        self.body.extend(plain.map(|implication| implication.options[0]));
        if !is_final || !implications.is_empty() {
            self.grow(1 + usize::from(plan.must_wait) * implications.len())?;
            let atom = self.new_atom(Meaning::Conditional(implications.into()), Status::Possible);
            self.body.push(Literal { atom, sign: Sign::Plain });
            if !is_final {
                self.wait(Unfilled::Conditional(atom, plan.clone()));
            }
        }
        self.join(rest, found)?;
        self.body.truncate(base);
        Ok(())
    }

    fn implications(&mut self, plan: &ConditionalPlan<'r>) -> Result<Vec<Implication>, Error> {
        let base = self.body.len();
        let mut implications = Vec::new();
        self.join(&plan.condition, &mut |this| {
            let given_end = this.body.len();
            let mut options = Vec::new();
            let mut holds = false;
            for option in &plan.options {
                this.join(option, &mut |this| {
                    // An option has one atom at most.
                    holds |= this.body.len() == given_end;
                    options.extend(this.body.get(given_end));
                    Ok(())
                })?;
            }
            if !holds {
                this.grow(options.len().max(1))?;
                implications.push(Implication { given: this.body[base..].to_vec(), options });
            }
            Ok(())
        })?;
        Ok(implications)
    }

    /// Keeps the instance at hand, to repeat the step before `rest`.
    fn put_off(&mut self, rest: &[Step<'r>], values_tried: FxHashSet<Term>) {
        self.compounds.put_off.push(PutOff {
            rule: self.rule,
            steps: self.plan.clone(),
            next_step: self.plan.len() - rest.len() - 1,
            values: self.bindings.values.clone(),
            body: self.body.clone(),
            values_tried,
        });
    }

    /// Tries each instance that was put off again.
    pub(super) fn resume(&mut self) -> Result<(), Error> {
        self.compounds.filled_for_now.clear();
        for instance in std::mem::take(&mut self.compounds.put_off) {
            let PutOff { rule, steps, next_step, values, body, values_tried } = instance;
            self.bindings.values = values;
            self.body = body;
            self.compounds.values_tried = values_tried;
            self.join_from(rule, &steps, next_step)?;
        }
        self.body.clear();
        Ok(())
    }

    fn wait(&mut self, unfilled: Unfilled<'r>) {
        self.compounds.waiting.push((unfilled, self.rule, self.bindings.values.clone()));
    }

    pub(super) fn fill_waiting(&mut self) -> Result<(), Error> {
        self.compounds.put_off.clear();
        for (unfilled, rule, values) in std::mem::take(&mut self.compounds.waiting) {
            self.rule = rule;
            self.bindings.values = values;
            match unfilled {
                Unfilled::Set(set, plan) => self.fill_set(set, &plan)?,
                Unfilled::Conditional(atom, plan) => {
                    self.ground.meanings[atom.index()] =
                        Meaning::Conditional(self.implications(&plan)?.into());
                }
            }
        }
        Ok(())
    }
}
