//! Running a plan: every way to bind a body's variables.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::plan::{Action, Step};
use super::relation::{RelationId, Window};
use super::{Atom, Grounder, Literal, Status};
use crate::Error;
use crate::syntax::{Expr, Pattern, Sign, Variable};
use crate::term::Term;

const STEPS_BETWEEN_POLLS: u32 = 1 << 14;

/// What to do with each match. The literals not known to hold are then on `Grounder::body`.
pub(super) type Found<'a, 'r> = &'a mut dyn FnMut(&mut Grounder<'r>) -> Result<(), Error>;

/// What is known of a ground literal.
pub(super) enum Known {
    Value(bool),
    Open(Literal),
}

impl<'r> Grounder<'r> {
    pub(super) fn join(&mut self, steps: &[Step<'r>], found: Found<'_, 'r>) -> Result<(), Error> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_BETWEEN_POLLS) {
            self.poll()?;
        }
        let Some((Step { action, binds }, rest)) = steps.split_first() else { return found(self) };
        match action {
            Action::Fail => {}
            &Action::Lookup { sign, pattern, relation, window } => {
                let known = self.look_up(sign, pattern, relation, window)?;
                self.join_given(known, rest, found)?;
            }
            &Action::Scan { pattern, relation, window, index, ref keys } => {
                let mut hasher = FxHasher::default();
                for key in keys {
                    let Some(value) = self.value(key)? else { return Ok(()) };
                    value.hash(&mut hasher);
                }
                let candidates = self.relations[relation].candidates(
                    index,
                    hasher.finish(),
                    window,
                    &self.ground.terms,
                );
                let Some((bucket, entries)) = candidates else { return Ok(()) };
                for entry in entries {
                    let (atom, id) = self.relations[relation].candidate(index, bucket, entry);
                    if self.bindings.unify_args(&pattern.args, id, &mut self.ground.terms) {
                        self.join_given(self.derived(atom, Sign::Plain), rest, found)?;
                    }
                    self.unbind(binds);
                }
            }
            &Action::Compare(left, comparison, right) => {
                if let (Some(left), Some(right)) = (self.value(left)?, self.value(right)?)
                    && comparison.holds(self.ground.terms.compare(left, right))
                {
                    self.join(rest, found)?;
                }
            }
            Action::Assign { pattern, value } => {
                if let Some(value) = self.value(value)?
                    && self.bindings.unify(pattern, value, &mut self.ground.terms)
                {
                    self.join(rest, found)?;
                }
            }
            Action::Range(variable, ends) => {
                let ends = self.bindings.numbers(ends, &mut self.ground.terms);
                let Some([low, high]) = self.defined(ends)? else { return Ok(()) };
                match self.bindings.values[variable.0] {
                    None => (low..=high).try_for_each(|number| {
                        self.bindings.values[variable.0] = Some(Term::Number(number));
                        self.join(rest, found)
                    })?,
                    Some(Term::Number(number)) if (low..=high).contains(&number) => {
                        self.join(rest, found)?
                    }
                    Some(_) => {}
                }
            }
            Action::Aggregate(plan) => self.join_aggregate(plan, binds, rest, found)?,
            Action::Conditional(plan) => self.join_conditional(plan, rest, found)?,
        }
        self.unbind(binds);
        Ok(())
    }

    pub(super) fn join_given(
        &mut self,
        known: Known,
        rest: &[Step<'r>],
        found: Found<'_, 'r>,
    ) -> Result<(), Error> {
        match known {
            Known::Value(false) => Ok(()),
            Known::Value(true) => self.join(rest, found),
            Known::Open(literal) => {
                self.body.push(literal);
                self.join(rest, found)?;
                self.body.pop();
                Ok(())
            }
        }
    }

    pub(super) fn unbind(&mut self, variables: &[Variable]) {
        variables.iter().for_each(|variable| self.bindings.values[variable.0] = None);
    }

    /// `None` if it is undefined, which drops the instance.
    #[inline]
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Option<Term>, Error> {
        let value = self.bindings.evaluate(expr, &mut self.ground.terms);
        self.defined(value)
    }

    fn derived(&self, atom: Atom, sign: Sign) -> Known {
        match self.ground.status(atom) {
            Status::Fact => Known::Value(sign.apply(true)),
            _ => Known::Open(Literal { atom, sign }),
        }
    }

    fn look_up(
        &mut self,
        sign: Sign,
        pattern: &Pattern,
        relation: RelationId,
        window: Window,
    ) -> Result<Known, Error> {
        let Pattern { name, negated, ref args, .. } = *pattern;
        if self.style.verbatim || (sign != Sign::Plain && !self.relations[relation].is_complete) {
            let atom = self.mention(pattern)?;
            return Ok(atom.map_or(Known::Value(false), |(atom, _)| self.derived(atom, sign)));
        }
        let terms = &mut self.ground.terms;
        let id =
            self.bindings.with_values(args, terms, |args, terms| terms.find(name, negated, args));
        let Some(id) = self.defined(id)? else { return Ok(Known::Value(false)) };
        let atom = id.and_then(|id| *self.atoms.get(id.index())?).filter(|&atom| {
            self.ground.status(atom) != Status::Underived
                && self.relations[relation]
                    .range(window)
                    .contains(&(self.rows[atom.index()] as usize))
        });
        Ok(atom.map_or(Known::Value(sign.apply(false)), |atom| self.derived(atom, sign)))
    }
}
