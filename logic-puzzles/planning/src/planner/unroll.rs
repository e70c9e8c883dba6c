//! The clauses of a problem, one step at a time: a variable for each fluent in each state and for
//! each action at each step.

use std::fmt::{Display, Write};

use sat_core::encode::{self, Cardinality};
use sat_core::{ClauseSink, Cnf, Lit, Model};

use super::replay::State;
use super::{Effect, Fact, Problem};

#[derive(Default)]
pub(super) struct Unrolling {
    /// By time, then fluent.
    states: Vec<Vec<Lit>>,
    /// By step, then action.
    actions: Vec<Vec<Lit>>,
    /// By time, then rule: its body holds.
    bodies: Vec<Vec<Lit>>,
    /// By length: the plan is no longer than this.
    ends_by: Vec<Lit>,
    /// Sets of derived fluents that were caught supporting only each other.
    loops: Vec<Vec<usize>>,
}

/// One step, from a state to the next, as a [hint](Problem::hint) sees it. It takes clauses.
pub struct Step<'a, M> {
    problem: &'a Problem<M>,
    unrolling: &'a mut Unrolling,
    sink: &'a mut dyn ClauseSink,
}

impl<M> Step<'_, M> {
    /// How many moves come before this one.
    pub fn index(&self) -> usize {
        self.unrolling.actions.len() - 1
    }

    /// `fact` holds before the move.
    pub fn before(&self, fact: Fact) -> Lit {
        self.unrolling.lit(self.index(), fact)
    }

    /// `fact` holds after it.
    pub fn after(&self, fact: Fact) -> Lit {
        self.unrolling.lit(self.index() + 1, fact)
    }

    /// For each move that `wanted` accepts: it is the one made `steps_ago` steps before this one,
    /// 0 being this one. Empty if the plan had not begun.
    pub fn moves(&self, steps_ago: usize, wanted: impl Fn(&M) -> bool) -> Vec<Lit> {
        let lits = self
            .index()
            .checked_sub(steps_ago)
            .map_or(&[][..], |step| &self.unrolling.actions[step]);
        lits.iter()
            .zip(&self.problem.actions)
            .filter(|(_, action)| wanted(&action.label))
            .map(|(&lit, _)| lit)
            .collect()
    }

    /// The goal is reached with at most `moves` more after this one. A clause with its negation
    /// states a lower bound on the distance to the goal.
    pub fn ends_within(&mut self, moves: usize) -> Lit {
        self.unrolling.ends_by(self.index() + 1 + moves, self.sink)
    }
}

impl<M> ClauseSink for Step<'_, M> {
    fn var_count(&self) -> usize {
        self.sink.var_count()
    }

    fn ensure_vars(&mut self, count: usize) {
        self.sink.ensure_vars(count);
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.sink.add_clause(clause);
    }
}

impl Unrolling {
    fn lit(&self, time: usize, fact: Fact) -> Lit {
        self.states[time][fact.fluent].negated_if(!fact.value)
    }

    fn ends_by(&mut self, length: usize, sink: &mut dyn ClauseSink) -> Lit {
        while self.ends_by.len() <= length {
            let later = sink.new_lit();
            self.ends_by
                .last()
                .into_iter()
                .for_each(|&earlier| sink.add_clause(&[!earlier, later]));
            self.ends_by.push(later);
        }
        self.ends_by[length]
    }

    /// Unrolls to `length` steps, given that no shorter plan exists. Returns the literal that asks
    /// for the goal there.
    pub fn reach<M>(
        &mut self,
        problem: &Problem<M>,
        length: usize,
        sink: &mut dyn ClauseSink,
    ) -> Option<Lit> {
        /// With their clauses, these take a gigabyte or two.
        const MAX_VARIABLES: usize = 3_000_000;
        if self.states.is_empty() {
            self.add_state(problem, sink);
            let initial = problem
                .fluents
                .iter()
                .zip(&self.states[0])
                .filter_map(|(fluent, lit)| Some(lit.negated_if(!fluent.initial?)));
            initial.for_each(|lit| sink.add_clause(&[lit]));
        }
        while self.actions.len() < length {
            if sink.var_count() > MAX_VARIABLES {
                return None;
            }
            let too_soon = self.ends_by(self.actions.len(), sink);
            sink.add_clause(&[!too_soon]);
            self.add_step(problem, sink);
        }
        let ends = self.ends_by(length, sink);
        problem.goal.iter().for_each(|&fact| sink.add_clause(&[!ends, self.lit(length, fact)]));
        Some(ends)
    }

    fn add_state<M>(&mut self, problem: &Problem<M>, sink: &mut dyn ClauseSink) {
        let time = self.states.len();
        self.states.push(problem.fluents.iter().map(|_| sink.new_lit()).collect());
        let mut bodies = Vec::new();
        let mut supports = vec![Vec::new(); problem.fluents.len()];
        for rule in &problem.rules {
            let facts: Vec<Lit> = rule.body.iter().map(|&fact| self.lit(time, fact)).collect();
            let body = encode::and(sink, &facts);
            sink.add_clause(&[!body, self.states[time][rule.head]]);
            supports[rule.head].push(body);
            bodies.push(body);
        }
        self.bodies.push(bodies);
        for fluent in problem.derived_fluents() {
            sink.add_clause(&[&[!self.states[time][fluent]], &supports[fluent][..]].concat());
        }
        self.loops.iter().for_each(|fluents| self.require_support(problem, fluents, time, sink));
    }

    /// If any of the derived `fluents` holds, a rule must derive one of them from outside the set.
    fn require_support<M>(
        &self,
        problem: &Problem<M>,
        fluents: &[usize],
        time: usize,
        sink: &mut dyn ClauseSink,
    ) {
        let is_inside = |fluent: usize| fluents.binary_search(&fluent).is_ok();
        let outside = problem.rules.iter().zip(&self.bodies[time]).filter(|(rule, _)| {
            is_inside(rule.head) && !rule.body.iter().any(|fact| is_inside(fact.fluent))
        });
        let supported = encode::or(sink, &outside.map(|(_, &body)| body).collect::<Vec<_>>());
        fluents
            .iter()
            .for_each(|&fluent| sink.add_clause(&[!self.states[time][fluent], supported]));
    }

    fn add_step<M>(&mut self, problem: &Problem<M>, sink: &mut dyn ClauseSink) {
        let time = self.actions.len();
        self.add_state(problem, sink);
        let actions: Vec<Lit> = problem.actions.iter().map(|_| sink.new_lit()).collect();
        sink.add_clause(&actions);
        encode::at_most(
            sink,
            &actions,
            1,
            if actions.len() <= 40 { Cardinality::Pairwise } else { Cardinality::Sequential },
        );
        // By fluent: the actions that can make it false, and those that can make it true.
        let mut causes = vec![[Vec::new(), Vec::new()]; problem.fluents.len()];
        for (action, &taken) in problem.actions.iter().zip(&actions) {
            action.needs.iter().for_each(|&fact| sink.add_clause(&[!taken, self.lit(time, fact)]));
            for effect in &action.effects {
                let mut cause = |result: Fact, condition: Option<Fact>| {
                    let unless = condition.map(|fact| self.lit(time, !fact));
                    sink.add_clause(
                        &[!taken, self.lit(time + 1, result)]
                            .into_iter()
                            .chain(unless)
                            .collect::<Vec<_>>(),
                    );
                    causes[result.fluent][usize::from(result.value)].push(taken);
                };
                match *effect {
                    Effect::Set(fact) => cause(fact, None),
                    Effect::Copy { from, to } => [(to, from), (!to, !from)]
                        .into_iter()
                        .for_each(|(to, from)| cause(to, Some(from))),
                }
            }
        }
        for (fluent, causes) in causes
            .iter()
            .enumerate()
            .filter(|&(fluent, _)| problem.fluents[fluent].initial.is_some())
        {
            for fact in [false, true].map(|value| Fact { fluent, value }) {
                sink.add_clause(
                    &[
                        &[self.lit(time, fact), self.lit(time + 1, !fact)],
                        &causes[usize::from(fact.value)][..],
                    ]
                    .concat(),
                );
            }
        }
        self.actions.push(actions);
        problem.hints.iter().for_each(|hint| hint(&mut Step { problem, unrolling: self, sink }));
    }

    /// The index of the action that `model` takes at each step.
    pub fn chosen(&self, model: &Model) -> Vec<usize> {
        self.actions
            .iter()
            .filter_map(|lits| lits.iter().position(|&lit| model.holds(lit)))
            .collect()
    }

    /// The clauses let derived facts support each other in a circle. If `model` has such facts at
    /// `time`, where the true state is `state`, this forbids that circle at all times.
    pub fn forbid_circle<M>(
        &mut self,
        problem: &Problem<M>,
        model: &Model,
        time: usize,
        state: &State,
        sink: &mut dyn ClauseSink,
    ) -> bool {
        // All that is truly false, not just the model's circle: far fewer such sets exist.
        let is_false = |&fluent: &usize| !state.holds(Fact { fluent, value: true });
        let fluents: Vec<usize> = problem.derived_fluents().filter(is_false).collect();
        let is_new = fluents.iter().any(|&fluent| model.holds(self.states[time][fluent]))
            && !self.loops.contains(&fluents);
        if is_new {
            (0..self.states.len())
                .for_each(|time| self.require_support(problem, &fluents, time, sink));
            self.loops.push(fluents);
        }
        is_new
    }

    /// For clauses that stand alone: a derived fact needs a rule whose body has lower ranks.
    fn rank_derived<M>(&self, problem: &Problem<M>, time: usize, sink: &mut dyn ClauseSink) {
        let bits = problem.derived_fluents().count().max(1).ilog2() + 1;
        let mut ranks = vec![Vec::new(); problem.fluents.len()];
        for fluent in problem.derived_fluents() {
            ranks[fluent] = (0..bits).map(|_| sink.new_lit()).collect();
        }
        let mut supports = vec![Vec::new(); problem.fluents.len()];
        for (rule, &body) in problem.rules.iter().zip(&self.bodies[time]) {
            let mut conditions = vec![body];
            for fact in rule.body.iter().filter(|&&fact| problem.is_derived(fact)) {
                conditions.push(only_if_less(&ranks[fact.fluent], &ranks[rule.head], sink));
            }
            supports[rule.head].push(encode::and(sink, &conditions));
        }
        for fluent in problem.derived_fluents() {
            sink.add_clause(&[&[!self.states[time][fluent]], &supports[fluent][..]].concat());
        }
    }
}

/// A literal that can hold only if `low < high`. Both are binary, lowest bit first.
fn only_if_less(low: &[Lit], high: &[Lit], sink: &mut dyn ClauseSink) -> Lit {
    low.iter().zip(high).fold(encode::or(sink, &[]), |less_below, (&low, &high)| {
        let less = sink.new_lit();
        for [a, b] in [[!low, high], [!low, less_below], [high, less_below]] {
            sink.add_clause(&[!less, a, b]);
        }
        less
    })
}

impl<M: Display> Problem<M> {
    /// Clauses whose models are plans of exactly `length` moves, and a legend of their variables.
    /// Hints may leave out plans that are not shortest. `None` if the problem is ill-formed,
    /// or needs more than three million variables.
    pub fn to_cnf(&self, length: usize) -> Option<(Cnf, String)> {
        self.flaw().is_none().then_some(())?;
        let mut cnf = Cnf::new();
        let mut unrolling = Unrolling::default();
        let mut legend = String::new();
        let ends = unrolling.reach(self, length, &mut cnf)?;
        cnf.add_clause(&[ends]);
        for time in 0..=length {
            unrolling.rank_derived(self, time, &mut cnf);
            for (fluent, lit) in self.fluents.iter().zip(&unrolling.states[time]) {
                let _ = writeln!(legend, "{lit} after {time} moves: {}", fluent.name);
            }
            for (action, lit) in
                self.actions.iter().zip(unrolling.actions.get(time).into_iter().flatten())
            {
                let _ = writeln!(legend, "{lit} move {}: {}", time + 1, action.label);
            }
        }
        Some((cnf, legend))
    }
}
