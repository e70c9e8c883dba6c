//! Planning as satisfiability: state the fluents, the actions and the goal, and get a shortest plan.
//!
//! ```
//! use casefile_planning::planner::{Outcome, Problem, Search};
//!
//! let mut problem = Problem::new();
//! let has_key = problem.fluent("has key", false);
//! let door_open = problem.fluent("door open", false);
//! problem.action("take the key").sets(has_key);
//! problem.action("open the door").needs(has_key).sets(door_open);
//! problem.goal(door_open);
//!
//! let Outcome::Shortest(plan) = problem.solve(Search::default()) else { panic!("it has a plan") };
//! assert_eq!(plan.moves, ["take the key", "open the door"]);
//! ```

mod replay;
mod search;
mod unroll;

use std::ops::Not;

pub use search::{Outcome, Plan, Search};
pub use unroll::Step;

/// Something that is true or false in each state. `!fact` is its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    fluent: usize,
    value: bool,
}

impl Not for Fact {
    type Output = Fact;

    fn not(self) -> Fact {
        Fact { value: !self.value, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
enum Effect {
    Set(Fact),
    Copy { from: Fact, to: Fact },
}

/// A move, when it is allowed, and what it changes. Everything else stays as it is.
#[derive(Clone, Debug)]
pub struct Action<M> {
    label: M,
    needs: Vec<Fact>,
    effects: Vec<Effect>,
}

impl<M> Action<M> {
    /// It is allowed only where `fact` holds.
    pub fn needs(&mut self, fact: Fact) -> &mut Self {
        self.needs.push(fact);
        self
    }

    /// Afterwards `fact` holds.
    pub fn sets(&mut self, fact: Fact) -> &mut Self {
        self.effects.push(Effect::Set(fact));
        self
    }

    /// Afterwards `to` holds exactly if `from` held before.
    pub fn copies(&mut self, from: Fact, to: Fact) -> &mut Self {
        self.effects.push(Effect::Copy { from, to });
        self
    }
}

struct Fluent {
    name: String,
    /// `None` for a derived one.
    initial: Option<bool>,
}

/// A derived fluent holds if all of the body does.
struct Rule {
    head: usize,
    body: Vec<Fact>,
}

type Hint<M> = Box<dyn Fn(&mut Step<M>)>;

/// A puzzle. `M` labels its moves; one move is made at each step.
///
/// Use with it only the facts that it has given out.
pub struct Problem<M> {
    fluents: Vec<Fluent>,
    rules: Vec<Rule>,
    actions: Vec<Action<M>>,
    goal: Vec<Fact>,
    hints: Vec<Hint<M>>,
    /// The first length to try, and the step to the next.
    lengths: (usize, usize),
}

impl<M> Default for Problem<M> {
    fn default() -> Self {
        Problem::new()
    }
}

impl<M> Problem<M> {
    /// A puzzle with nothing in it yet.
    pub fn new() -> Self {
        Problem {
            fluents: Vec::new(),
            rules: Vec::new(),
            actions: Vec::new(),
            goal: Vec::new(),
            hints: Vec::new(),
            lengths: (0, 1),
        }
    }

    fn add_fluent(&mut self, name: String, initial: Option<bool>) -> Fact {
        self.fluents.push(Fluent { name, initial });
        Fact { fluent: self.fluents.len() - 1, value: true }
    }

    /// A part of the state, with its value at the start.
    pub fn fluent(&mut self, name: impl Into<String>, initially: bool) -> Fact {
        self.add_fluent(name.into(), Some(initially))
    }

    /// A fact that no action sets: it holds where a chain of [rules](Problem::rule) derives it.
    /// It may be needed by actions, rules and the goal, but never negated.
    pub fn derived(&mut self, name: impl Into<String>) -> Fact {
        self.add_fluent(name.into(), None)
    }

    /// The derived fact `head` holds in any state where all of `body` does.
    pub fn rule(&mut self, head: Fact, body: &[Fact]) {
        self.rules.push(Rule { head: head.fluent, body: body.to_vec() });
    }

    /// Adds a move, to be described through the result.
    pub fn action(&mut self, label: M) -> &mut Action<M> {
        self.actions.push_mut(Action { label, needs: Vec::new(), effects: Vec::new() })
    }

    /// `fact` must hold at the end.
    pub fn goal(&mut self, fact: Fact) {
        self.goal.push(fact);
    }

    /// Adds clauses of your own to every step, to speed the solver up. They must leave at least one
    /// shortest plan, or "shortest" and "impossible" are no longer proved.
    pub fn hint(&mut self, hint: impl Fn(&mut Step<M>) + 'static) {
        self.hints.push(Box::new(hint));
    }

    /// Promises that a plan's length is `least` plus a multiple of `stride`.
    pub fn lengths(&mut self, least: usize, stride: usize) {
        self.lengths = (least, stride.max(1));
    }

    fn is_derived(&self, fact: Fact) -> bool {
        self.fluents[fact.fluent].initial.is_none()
    }

    fn derived_fluents(&self) -> impl Iterator<Item = usize> {
        (0..self.fluents.len()).filter(|&fluent| self.fluents[fluent].initial.is_none())
    }

    /// What makes the description meaningless, if anything does.
    fn flaw(&self) -> Option<&'static str> {
        let effects = || self.actions.iter().flat_map(|action| &action.effects);
        let changed = effects().flat_map(|effect| match *effect {
            Effect::Set(fact) => [fact, fact],
            Effect::Copy { from, to } => [from, to],
        });
        let needed = self
            .actions
            .iter()
            .flat_map(|action| &action.needs)
            .chain(self.rules.iter().flat_map(|rule| &rule.body))
            .chain(&self.goal)
            .copied();
        let heads = self.rules.iter().map(|rule| Fact { fluent: rule.head, value: true });
        if changed
            .clone()
            .chain(needed.clone())
            .chain(heads.clone())
            .any(|fact| fact.fluent >= self.fluents.len())
        {
            Some("a fact belongs to another problem")
        } else if changed.clone().any(|fact| self.is_derived(fact)) {
            Some("an action sets or copies a derived fact")
        } else if needed.clone().any(|fact| self.is_derived(fact) && !fact.value) {
            Some("a derived fact is negated")
        } else {
            heads
                .clone()
                .any(|fact| !self.is_derived(fact))
                .then_some("a rule's head is not a derived fact")
        }
    }
}
