//! The plain rules of a problem, with no solver: for checking plans, and for seeing that there is none.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Action, Effect, Fact, Problem};

/// The sweep gives up at this much memory.
const SWEEP_BYTES: usize = 200 << 20;

/// Which facts hold at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State(Box<[u64]>);

impl State {
    /// Whether `fact` holds.
    pub fn holds(&self, fact: Fact) -> bool {
        self.0.get(fact.fluent / 64).is_some_and(|word| word >> (fact.fluent % 64) & 1 == 1)
            == fact.value
    }

    fn set(&mut self, fact: Fact) {
        let word = &mut self.0[fact.fluent / 64];
        let bit = 1 << (fact.fluent % 64);
        *word = if fact.value { *word | bit } else { *word & !bit };
    }

    fn has_all(&self, facts: &[Fact]) -> bool {
        facts.iter().all(|&fact| self.holds(fact))
    }
}

impl<M> Problem<M> {
    pub(super) fn initial_state(&self) -> State {
        let mut state = State(vec![0; self.fluents.len().div_ceil(64)].into());
        self.fluents.iter().enumerate().for_each(|(fluent, about)| {
            state.set(Fact { fluent, value: about.initial == Some(true) })
        });
        self.with_derived(state)
    }

    fn with_derived(&self, mut state: State) -> State {
        self.rules.iter().for_each(|rule| state.set(Fact { fluent: rule.head, value: false }));
        loop {
            let before = state.clone();
            for rule in &self.rules {
                if state.has_all(&rule.body) {
                    state.set(Fact { fluent: rule.head, value: true });
                }
            }
            if state == before {
                return state;
            }
        }
    }

    /// `None` if the action is not allowed there, or its effects contradict each other.
    pub(super) fn after(&self, state: &State, action: &Action<M>) -> Option<State> {
        let mut next = state.has_all(&action.needs).then(|| state.clone())?;
        let results = action.effects.iter().map(|effect| match *effect {
            Effect::Set(fact) => fact,
            Effect::Copy { from, to } => {
                if state.holds(from) {
                    to
                } else {
                    !to
                }
            }
        });
        results.clone().for_each(|fact| next.set(fact));
        results.clone().all(|fact| next.holds(fact)).then(|| self.with_derived(next))
    }

    pub(super) fn is_goal(&self, state: &State) -> bool {
        state.has_all(&self.goal)
    }
}

/// A walk over the reachable states, a slice at a time. Unrolling alone can rarely show that no
/// plan of any length exists; running out of states does.
pub(super) struct Sweep {
    seen: FxHashSet<State>,
    pending: VecDeque<State>,
    /// It met the goal or its memory limit, so it can prove nothing.
    abandoned: bool,
}

impl Sweep {
    pub fn new(start: State) -> Sweep {
        Sweep {
            seen: [start.clone()].into_iter().collect(),
            pending: [start].into(),
            abandoned: false,
        }
    }

    /// Tries about `actions` more actions. True once every reachable state is seen and none is a goal.
    pub fn rules_out_goal<M>(&mut self, problem: &Problem<M>, actions: usize) -> bool {
        for _ in 0..if self.abandoned { 0 } else { actions.div_ceil(problem.actions.len().max(1)) }
        {
            let Some(state) = self.pending.pop_front() else { return true };
            if problem.is_goal(&state)
                || self.seen.len() * 2 * (8 * state.0.len() + 40) > SWEEP_BYTES
            {
                *self =
                    Sweep { seen: FxHashSet::default(), pending: VecDeque::new(), abandoned: true };
                break;
            }
            let successors =
                problem.actions.iter().filter_map(|action| problem.after(&state, action));
            self.pending.extend(successors.filter(|next| self.seen.insert(next.clone())));
        }
        false
    }
}
