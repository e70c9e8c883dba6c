//! Forward and backward chaining over Horn clauses: rules with at most one positive literal.
//!
//! A rule with none, such as `~(p & q)`, concludes `false`, from which every goal follows.
//!
//! ```
//! use sat_core::{Formula, horn::Rules};
//!
//! let rules = Rules::new(&["p & q -> r".parse()?, "p".parse()?, "p -> q".parse()?])?;
//! let chain = rules.forward(&Formula::atom("r"));
//! assert!(chain.proved);
//! assert_eq!(chain.fired.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Formula, Interrupt, Lit, Unknown};

/// Most literals in the clauses of one premise.
const MAX_LITS: usize = 1_000_000;

/// If every atom of the body holds, so does the head. A fact has no body.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// The position of the premise that it came from.
    pub premise: usize,
    /// Distinct atoms.
    pub body: Vec<Formula>,
    /// An atom, or `false`.
    pub head: Formula,
}

impl Rule {
    /// The rule as an implication, or the fact as an atom.
    pub fn formula(&self) -> Formula {
        match self.body[..] {
            [] => self.head.clone(),
            _ => Formula::all(self.body.iter().cloned()).implies(&self.head),
        }
    }
}

/// A premise that cannot be written as rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", match clause {
    Some(clause) => format!("this is not a Horn formula: its clause {clause} has more than one positive literal"),
    None => format!("as rules this would have more than {MAX_LITS} literals"),
})]
#[non_exhaustive]
pub struct NotHorn {
    /// Its position.
    pub premise: usize,
    /// The clause at fault; `None` if the premise has too many clauses to list.
    pub clause: Option<Formula>,
}

/// What chaining found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chain<'a> {
    /// Whether the goal follows. If so, the last rule fired concludes it, or `false`.
    pub proved: bool,
    /// The rules that established something new, in order.
    pub fired: Vec<&'a Rule>,
}

/// One step of [`Rules::backward`], about a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt<'a> {
    /// The atoms of this rule's body become goals.
    Try(&'a Rule),
    /// It holds by this rule or fact.
    Proved(&'a Rule),
    /// It was proved earlier.
    Known,
    /// It is being proved already, so this branch would go round in a circle.
    Loop,
    /// It failed earlier.
    FailedBefore,
    /// No rule concludes it.
    NoRule,
    /// Every rule for it failed.
    Failed,
    /// A branch that was cut as a loop may work now that more is known, so the search restarts.
    Again,
}

/// A Horn knowledge base.
#[derive(Clone, Debug)]
pub struct Rules(Vec<Rule>);

impl Rules {
    /// The rules of `premises`, each of whose CNF must have Horn clauses only.
    pub fn new(premises: &[Formula]) -> Result<Rules, NotHorn> {
        let mut rules = Vec::new();
        for (premise, formula) in premises.iter().enumerate() {
            let (cnf, atoms) =
                formula.cnf(MAX_LITS).map_err(|_| NotHorn { premise, clause: None })?;
            for clause in cnf.clauses() {
                let (heads, body): (Vec<Lit>, Vec<Lit>) =
                    clause.iter().partition(|lit| lit.is_positive());
                if heads.len() > 1 {
                    let clause = Formula::any(clause.iter().filter_map(|&lit| atoms.formula(lit)));
                    return Err(NotHorn { premise, clause: Some(clause) });
                }
                let head = Formula::any(heads.iter().filter_map(|&lit| atoms.formula(lit)));
                let body = body.iter().filter_map(|&lit| atoms.formula(!lit)).collect();
                rules.push(Rule { premise, body, head });
            }
        }
        Ok(Rules(rules))
    }

    /// Fires rules, starting from the facts, until the atom `goal` or nothing new appears. It takes
    /// linear time. If the goal does not follow, the heads fired are the least model.
    pub fn forward(&self, goal: &Formula) -> Chain<'_> {
        let mut missing: Vec<usize> = self.0.iter().map(|rule| rule.body.len()).collect();
        let mut waiting_for: FxHashMap<&Formula, Vec<usize>> = FxHashMap::default();
        for (position, rule) in self.0.iter().enumerate() {
            rule.body.iter().for_each(|atom| waiting_for.entry(atom).or_default().push(position));
        }
        let mut ready: VecDeque<&Rule> = self.0.iter().filter(|r| r.body.is_empty()).collect();
        let mut known = FxHashSet::default();
        let mut chain = Chain::default();
        while !chain.proved
            && let Some(rule) = ready.pop_front()
        {
            if known.insert(&rule.head) {
                chain.fired.push(rule);
                chain.proved = rule.head == *goal || rule.head.as_atom().is_none();
                for &position in waiting_for.get(&rule.head).into_iter().flatten() {
                    missing[position] -= 1;
                    if missing[position] == 0 {
                        ready.push_back(&self.0[position]);
                    }
                }
            }
        }
        chain
    }

    /// Works back from the atom `goal`, depth first, trying facts and then rules in order. If that
    /// fails and some rule concludes `false`, it tries to prove `false`.
    ///
    /// `trace` gets each step with its depth and its goal.
    pub fn backward<'a>(
        &'a self,
        goal: &Formula,
        interrupt: &Interrupt,
        mut trace: impl FnMut(usize, &Formula, Attempt<'a>),
    ) -> Result<Chain<'a>, Unknown> {
        let mut search = Backward::default();
        let (facts, others): (Vec<_>, Vec<_>) = self.0.iter().partition(|r| r.body.is_empty());
        for rule in facts.into_iter().chain(others) {
            search.rules_for.entry(&rule.head).or_default().push(rule);
        }
        let absurd = Formula::constant(false);
        let may_conflict = *goal != absurd && search.rules_for.contains_key(&absurd);
        for goal in [goal].into_iter().chain(may_conflict.then_some(&absurd)) {
            loop {
                interrupt.check()?;
                let (proved, cut) = search.pass(goal, &mut trace);
                if proved {
                    return Ok(Chain { proved, fired: search.fired });
                } else if !cut.iter().any(|atom| search.known.contains(atom)) {
                    break;
                }
                trace(0, goal, Attempt::Again);
            }
        }
        Ok(Chain { proved: false, fired: search.fired })
    }
}

#[derive(Default)]
struct Backward<'a> {
    rules_for: FxHashMap<&'a Formula, Vec<&'a Rule>>,
    known: FxHashSet<&'a Formula>,
    fired: Vec<&'a Rule>,
}

/// A goal being proved: the rules left for it, and how far the first one's body has been asked.
struct Frame<'s, 'a> {
    rules: &'s [&'a Rule],
    asked: usize,
}

impl<'a> Backward<'a> {
    /// One search, in which no goal is opened twice. Returns whether it proved `goal`, and the
    /// goals at which it cut a loop.
    fn pass(
        &mut self,
        goal: &Formula,
        trace: &mut impl FnMut(usize, &Formula, Attempt<'a>),
    ) -> (bool, Vec<Formula>) {
        // For each goal that was opened, what to say if it is asked again while unproved.
        let mut opened: FxHashMap<&Formula, Attempt> = FxHashMap::default();
        let mut stack = Vec::<Frame>::new();
        let mut cut = Vec::new();
        let mut question = Some(goal);
        let mut holds = false;
        loop {
            if let Some(goal) = question.take() {
                let answer = match (opened.get(goal), self.rules_for.get(goal)) {
                    _ if self.known.contains(goal) => Some(Attempt::Known),
                    (Some(&answer), _) => Some(answer),
                    (None, None) => Some(Attempt::NoRule),
                    (None, Some(rules)) => {
                        opened.insert(goal, Attempt::Loop);
                        stack.push(Frame { rules, asked: 0 });
                        None
                    }
                };
                holds = matches!(answer, None | Some(Attempt::Known));
                cut.extend((answer == Some(Attempt::Loop)).then(|| goal.clone()));
                answer.into_iter().for_each(|answer| trace(stack.len(), goal, answer));
            }
            let Some(frame) = stack.pop() else { return (holds, cut) };
            let depth = stack.len();
            let rule = frame.rules[0];
            if !holds && frame.rules.len() == 1 {
                opened.insert(&rule.head, Attempt::FailedBefore);
                trace(depth, &rule.head, Attempt::Failed);
            } else if !holds {
                stack.push(Frame { rules: &frame.rules[1..], asked: 0 });
                holds = true;
            } else if let Some(atom) = rule.body.get(frame.asked) {
                if frame.asked == 0 {
                    trace(depth, &rule.head, Attempt::Try(rule));
                }
                stack.push(Frame { asked: frame.asked + 1, ..frame });
                question = Some(atom);
            } else {
                self.known.insert(&rule.head);
                self.fired.push(rule);
                trace(depth, &rule.head, Attempt::Proved(rule));
            }
        }
    }
}
