//! What the grounder says when it stops or drops an instance.

use casefile_io::{Advice, list};

use super::Grounder;
use super::evaluate::Fault;
use super::plan::Unsafe;
use crate::Error;
use crate::limits::{TERM_DEPTH, TERM_SIZE, WARNINGS};
use crate::syntax::Rule;
use crate::term::{Name, Term};

/// A rule makes a few terms at most, so more than this many for each rule allowed is a runaway.
const TERMS_PER_RULE: usize = 3;
const BOUND_VARIABLES: &str = "if the rule feeds itself, bound its variables";

impl Grounder<'_> {
    /// Counts `rules` more toward the limit.
    pub(super) fn grow(&mut self, rules: usize) -> Result<(), Error> {
        self.size += rules;
        if self.size > self.limits.ground_rules { Err(self.too_many_rules()) } else { Ok(()) }
    }

    pub(super) fn poll(&self) -> Result<(), Error> {
        if self.ground.terms.len() / TERMS_PER_RULE > self.limits.ground_rules {
            return Err(self.too_many_rules());
        }
        Ok(self.limits.interrupt.check()?)
    }

    pub(super) fn too_many_rules(&self) -> Error {
        let limit = self.limits.ground_rules;
        let cause = format!("grounding stopped in this rule, at the limit of {limit} ground rules");
        Error::Grounding(self.rule.place.say(cause)).advise(BOUND_VARIABLES).advise(Advice::set(
            "max-rules",
            "N",
            "raises the limit, if it is just large",
        ))
    }

    /// Dropping the rules that calculate with an unset constant would answer for another program.
    pub(super) fn check_constants(&self) -> Result<(), Error> {
        let Some(place) = self.unset_constants.values().next() else { return Ok(()) };
        let names = || self.unset_constants.keys();
        let mut error = place.error(match self.unset_constants.len() {
            1 => format!("the constant {} has no value", list(names(), "and")),
            _ => format!("the constants {} have no value", list(names(), "and")),
        });
        let definitions = list(names().map(|name| format!("`#const {name}=NUMBER.`")), "and");
        error = error.advise(format!("add {definitions}"));
        for name in names() {
            error = error.advise(Advice::set(
                "c",
                format!("{name}=NUMBER"),
                format!("also sets {name}"),
            ));
        }
        Err(error)
    }

    /// An undefined operation drops the instance, with one warning for the rule.
    #[inline]
    pub(super) fn defined<T>(&mut self, result: Result<T, Fault>) -> Result<Option<T>, Error> {
        result.map(Some).or_else(|fault| self.report(fault).map(|()| None))
    }

    #[cold]
    fn report(&mut self, fault: Fault) -> Result<(), Error> {
        let place = self.rule.place;
        let terms = &self.ground.terms;
        let stop = |message: &str| Error::Grounding(place.say(message));
        let message = match fault {
            Fault::Overflow => {
                return Err(stop(
                    "grounding stopped in this rule: a number left the range of 32-bit integers",
                ));
            }
            Fault::TooLarge => {
                return Err(stop(&format!(
                    "grounding stopped in this rule: it builds a term nested more than {TERM_DEPTH} \
                     deep or of more than {TERM_SIZE} symbols")).advise(BOUND_VARIABLES));
            }
            // Grounding goes on, so that one error can name all such constants.
            Fault::UnsetConstant(term) => {
                let name = terms.show(term).to_string().trim_start_matches('-').to_owned();
                self.unset_constants.entry(name).or_insert(place);
                return Ok(());
            }
            _ if self.warned.len() >= WARNINGS || self.warned.contains(&place) => return Ok(()),
            // The `#max` of an empty set is a usual case in a cost, and no slip.
            Fault::NotANumber(Term::Infimum | Term::Supremum)
                if self.rule.head.atom().is_some_and(|head| head.name == Name::COST) =>
            {
                return Ok(());
            }
            Fault::NotANumber(term) => format!(
                "{} is not a number, so the instances of this rule that calculate with it are dropped",
                terms.show(term)
            ),
            Fault::DivisionByZero => {
                "the instances of this rule that divide by zero are dropped".to_owned()
            }
            Fault::NotOneValue => {
                return Err(place.error("a term of this rule has no single value"));
            }
        };
        self.warned.insert(place);
        self.warnings.push(place.say(message));
        Ok(())
    }

    pub(super) fn unsafe_error(&self, rule: &Rule, Unsafe(mut variables): Unsafe) -> Error {
        variables.sort();
        variables.dedup();
        let written: Vec<_> =
            variables.iter().filter_map(|variable| rule.variables[variable.0]).collect();
        let names = list(
            written.iter().take(8).map(|variable| self.ground.terms.text(variable.name)),
            "and",
        );
        let subject = if written.len() > 1 {
            format!("the variables {names} are")
        } else {
            format!("the variable {names} is")
        };
        written
            .first()
            .map_or(rule.place, |first| first.place)
            .error(format!("{subject} unsafe"))
            .advise("a variable must get its values from an atom of the body that is not negated")
    }
}
