//! Grounding aggregates and conditional literals. One that reads a relation that is still growing
//! is taken as possible, and filled in when that relation is complete.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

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

#[derive(Default)]
pub(super) struct Compounds<'r> {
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
        let set = self.set(plan)?;
        let Some(guard) = plan.assigns else {
            let known = self.bounded(plan, set)?;
            return self.join_given(known, rest, found);
        };
        if plan.must_wait {
            return Err(plan.aggregate.place.error(
                "recursion through an aggregate is not supported: this one gives a variable its \
                 value, and reads atoms that depend on the head of its rule",
            ));
        }
        for value in self.possible_values(set)? {
            if self.bindings.unify(&plan.aggregate.guards[guard].1, value, &mut self.ground.terms) {
                let known = self.bounded(plan, set)?;
                self.join_given(known, rest, found)?;
            }
            self.unbind(binds);
        }
        Ok(())
    }

    fn set(&mut self, plan: &Rc<AggregatePlan<'r>>) -> Result<SetId, Error> {
        let inputs = plan.inputs.iter().map(|input| self.bindings.values[input.0]).collect();
        let key = (std::ptr::from_ref(plan.aggregate), inputs);
        if let Some(&set) = self.compounds.sets.get(&key) {
            return Ok(set);
        }
        self.grow(1)?;
        let set = SetId(self.ground.sets.len());
        let Aggregate { operation, place, .. } = *plan.aggregate;
        self.ground.sets.push(TupleSet { operation, tuples: Vec::new(), place });
        self.compounds.sets.insert(key, set);
        if plan.must_wait {
            self.wait(Unfilled::Set(set, plan.clone()));
        } else {
            self.fill_set(set, plan)?;
        }
        Ok(set)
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

    fn bounded(&mut self, plan: &AggregatePlan<'r>, set: SetId) -> Result<Known, Error> {
        let mut bounded = Bounded { set, guards: Vec::new() };
        for (comparison, bound) in &plan.aggregate.guards {
            let Some(bound) = self.value(bound)? else { return Ok(Known::Value(false)) };
            bounded.guards.push((*comparison, bound));
        }
        let outcome = match self.compounds.bounded.get(&bounded) {
            Some(&outcome) => outcome,
            None => {
                self.grow(1)?;
                let settled =
                    self.ground.bounded_value(&bounded, &|_| None).filter(|_| !plan.must_wait);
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
        let sign = plan.aggregate.sign;
        Ok(outcome.map_or_else(
            |value| Known::Value(sign.apply(value)),
            |atom| Known::Open(Literal { atom, sign }),
        ))
    }

    pub(super) fn join_conditional(
        &mut self,
        plan: &Rc<ConditionalPlan<'r>>,
        rest: &[Step<'r>],
        found: Found<'_, 'r>,
    ) -> Result<(), Error> {
        let base = self.body.len();
        let mut implications = if plan.must_wait { Vec::new() } else { self.implications(plan)? };
        if implications.iter().any(|it| it.given.is_empty() && it.options.is_empty()) {
            return Ok(());
        }
        let plain = implications.extract_if(.., |it| it.given.is_empty() && it.options.len() == 1);
        self.body.extend(plain.map(|it| it.options[0]));
        if plan.must_wait || !implications.is_empty() {
            self.grow(1)?;
            let meaning = Meaning::Conditional(Box::new((implications, plan.conditional.place)));
            let atom = self.new_atom(meaning, Status::Possible);
            self.body.push(Literal { atom, sign: Sign::Plain });
            if plan.must_wait {
                self.wait(Unfilled::Conditional(atom, plan.clone()));
            }
        }
        self.join(rest, found)?;
        self.body.truncate(base);
        Ok(())
    }

    fn implications(&mut self, plan: &ConditionalPlan<'r>) -> Result<Vec<Implication>, Error> {
        let (base, mut implications) = (self.body.len(), Vec::new());
        self.join(&plan.condition, &mut |this| {
            let (given_end, mut options, mut holds) = (this.body.len(), Vec::new(), false);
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

    fn wait(&mut self, unfilled: Unfilled<'r>) {
        self.compounds.waiting.push((unfilled, self.rule, self.bindings.values.clone()));
    }

    pub(super) fn fill_waiting(&mut self) -> Result<(), Error> {
        for (unfilled, rule, values) in std::mem::take(&mut self.compounds.waiting) {
            (self.rule, self.bindings.values) = (rule, values);
            match unfilled {
                Unfilled::Set(set, plan) => self.fill_set(set, &plan)?,
                Unfilled::Conditional(atom, plan) => {
                    let filled = (self.implications(&plan)?, plan.conditional.place);
                    self.ground.meanings[atom.index()] = Meaning::Conditional(Box::new(filled));
                }
            }
        }
        Ok(())
    }
}
