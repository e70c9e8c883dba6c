//! The grounder. It takes the predicates one group of mutual dependants at a time, and derives the
//! atoms of a group in semi-naive rounds.

mod compound;
mod disjunction;
mod evaluate;
mod join;
mod plan;
mod program;
mod relation;
mod report;

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use evaluate::Bindings;
pub(crate) use program::*;

use crate::error::Place;
use crate::graph::Components;
use crate::syntax::{Goal, Head, Pattern, Rule, Sign, Walk};
use crate::term::{FunctionId, Term, Terms};
use crate::{Diagnostic, Error, Limits};
use plan::Step;
use relation::{RelationId, Relations, Window};

#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    /// For rules without variables: keep them as written, and work nothing out.
    pub verbatim: bool,
    /// Atoms nested deeper than this are left out of choices.
    pub deepest_choice: Option<u32>,
}

/// The ground program and the warnings.
pub(crate) fn ground(
    rules: &[Rule],
    terms: Terms,
    limits: &Limits,
    style: Style,
) -> Result<(Ground, Vec<Diagnostic>), Error> {
    let ground = Ground { terms, ..Ground::default() };
    let Some(rule) = rules.first() else { return Ok((ground, Vec::new())) };
    let mut grounder = Grounder {
        ground,
        limits,
        style,
        relations: Relations::default(),
        atoms: Vec::new(),
        rows: Vec::new(),
        grown: Vec::new(),
        compounds: compound::Compounds::default(),
        rule,
        plan: Rc::new([]),
        bindings: Bindings::default(),
        body: Vec::new(),
        size: 0,
        steps: 0,
        warnings: Vec::new(),
        warned: FxHashSet::default(),
        unset_constants: BTreeMap::new(),
    };
    let grounded = grounder.run(rules);
    // This comes first, since it may be what made the grounding fail.
    grounder.check_constants()?;
    grounded?;
    Ok((grounder.ground, grounder.warnings))
}

struct Grounder<'r> {
    ground: Ground,
    limits: &'r Limits,
    style: Style,
    relations: Relations,
    /// By function: its atom, if it is one.
    atoms: Vec<Option<Atom>>,
    /// By derived atom: its row in its relation.
    rows: Vec<u32>,
    /// The relations that got rows in this round.
    grown: Vec<RelationId>,
    compounds: compound::Compounds<'r>,

    /// The rule at hand, its plan, its variables' values, and the open literals of the instance so far.
    rule: &'r Rule,
    plan: Rc<[Step<'r>]>,
    bindings: Bindings,
    body: Vec<Literal>,

    size: usize,
    steps: u32,
    warnings: Vec<Diagnostic>,
    warned: FxHashSet<Place>,
    /// The constants that have no value, each with a rule that calculates with it.
    unset_constants: BTreeMap<String, Place>,
}

/// What makes a recursive rule worth another join.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trigger {
    AnyRow(RelationId),
    /// For a goal without variables, so that a long ground program takes linear time.
    Atom(Atom),
}

type Triggered<'r> = FxHashMap<Trigger, Vec<(&'r Rule, Rc<[Step<'r>]>)>>;

impl<'r> Grounder<'r> {
    fn run(&mut self, rules: &'r [Rule]) -> Result<(), Error> {
        let mut edges = Vec::new();
        for rule in rules {
            self.limits.interrupt.check()?;
            // An unsafe rule is reported before any long work.
            self.plan(rule, |_| Window::All)?;
            if let Some(head) = self.head_relation(rule) {
                for (_, pattern) in rule.body.iter().flat_map(Goal::atoms) {
                    edges.push((head.0, self.relations.id(pattern.signature()).0));
                }
            }
        }
        let components = Components::new(self.relations.0.len(), edges);
        let mut groups = vec![Vec::new(); components.members.len() + 1];
        for rule in rules {
            let group = self
                .head_relation(rule)
                .map_or(components.members.len(), |head| components.of[head.0]);
            groups[if self.style.verbatim { 0 } else { group }].push(rule);
        }
        for (position, group) in groups.iter().enumerate() {
            let first_rule = self.ground.rules.len();
            self.derive_all(group)?;
            for &relation in components.members.get(position).into_iter().flatten() {
                self.relations[RelationId(relation)].is_complete = true;
            }
            self.fill_waiting()?;
            if !self.style.verbatim {
                self.simplify_from(first_rule);
            }
        }
        Ok(())
    }

    fn head_relation(&mut self, rule: &Rule) -> Option<RelationId> {
        rule.head.atom().map(|head| self.relations.id(head.signature()))
    }

    fn plan(
        &mut self,
        rule: &'r Rule,
        window: impl Fn(usize) -> Window,
    ) -> Result<Rc<[Step<'r>]>, Error> {
        plan::plan(rule, window, &mut self.relations)
            .map(Rc::from)
            .map_err(|found| self.unsafe_error(rule, found))
    }

    fn derive_all(&mut self, rules: &[&'r Rule]) -> Result<(), Error> {
        let mut triggered = Triggered::default();
        for &rule in rules {
            self.rule = rule;
            let recursive = self.recursive_goals(rule);
            if recursive.is_empty() {
                let steps = self.plan(rule, |_| Window::All)?;
                self.instantiate(rule, &steps)?;
            }
            for &(new, pattern) in &recursive {
                self.limits.interrupt.check()?;
                let steps = self.plan(rule, |position| {
                    match recursive.binary_search_by_key(&position, |goal| goal.0) {
                        Ok(_) if position == new => Window::New,
                        Ok(_) if position < new => Window::Old,
                        _ => Window::All,
                    }
                })?;
                let trigger = if pattern.args.variables().is_empty() {
                    self.mention(pattern)?.map(|(atom, _)| Trigger::Atom(atom))
                } else {
                    Some(Trigger::AnyRow(self.relations.id(pattern.signature())))
                };
                if let Some(trigger) = trigger {
                    triggered.entry(trigger).or_default().push((rule, steps));
                }
            }
        }
        loop {
            self.run_rounds(&triggered)?;
            self.resume()?;
            if self.grown.is_empty() {
                return Ok(());
            }
        }
    }

    /// Joins the new atoms, until there are none.
    fn run_rounds(&mut self, triggered: &Triggered<'r>) -> Result<(), Error> {
        while !self.grown.is_empty() {
            let grown = std::mem::take(&mut self.grown);
            let mut triggers = Vec::new();
            for &id in &grown {
                let relation = &mut self.relations[id];
                relation.visible = relation.rows.len();
                if !triggered.is_empty() {
                    triggers.push(Trigger::AnyRow(id));
                    triggers.extend(
                        relation.rows[relation.old..].iter().map(|row| Trigger::Atom(row.0)),
                    );
                }
            }
            for (rule, steps) in
                triggers.iter().filter_map(|trigger| triggered.get(trigger)).flatten()
            {
                self.instantiate(rule, steps)?;
            }
            for id in grown {
                self.relations[id].old = self.relations[id].visible;
            }
        }
        Ok(())
    }

    /// The positive atoms of the body whose relations are still growing, with their positions.
    fn recursive_goals(&mut self, rule: &'r Rule) -> Vec<(usize, &'r Pattern)> {
        let goals = rule.body.iter().enumerate().filter_map(|(position, goal)| {
            let Goal::Atom(Sign::Plain, pattern) = goal else { return None };
            let relation = self.relations.id(pattern.signature());
            (!self.style.verbatim && !self.relations[relation].is_complete)
                .then_some((position, pattern))
        });
        goals.collect()
    }

    fn instantiate(&mut self, rule: &'r Rule, steps: &Rc<[Step<'r>]>) -> Result<(), Error> {
        self.bindings.values.clear();
        self.bindings.values.resize(rule.variables.len(), None);
        self.join_from(rule, steps, 0)
    }

    fn join_from(
        &mut self,
        rule: &'r Rule,
        steps: &Rc<[Step<'r>]>,
        first: usize,
    ) -> Result<(), Error> {
        self.rule = rule;
        self.plan = steps.clone();
        let relation = self.head_relation(rule);
        self.join(&steps[first..], &mut |this| this.add_instance(relation))
    }

    fn add_instance(&mut self, relation: Option<RelationId>) -> Result<(), Error> {
        let rule = self.rule;
        let mut head = Head::Never;
        if let (Some(pattern), Some(relation)) = (rule.head.atom(), relation) {
            let Some((atom, id)) = self.mention(pattern)? else { return Ok(()) };
            let is_choice = matches!(rule.head, Head::Choice(_));
            let is_too_deep = |deepest| self.ground.terms.depth(Term::Function(id)) > deepest;
            match self.ground.status(atom) {
                Status::Fact => return Ok(()),
                _ if is_choice && self.style.deepest_choice.is_some_and(is_too_deep) => {
                    return Ok(());
                }
                Status::Underived => self.add_row(relation, atom, id),
                Status::Possible => {}
            }
            if matches!(rule.head, Head::Mention(_)) {
                return self.grow(1);
            } else if !is_choice && self.body.is_empty() && !self.style.verbatim {
                self.ground.statuses[atom.index()] = Status::Fact;
                return self.grow(1);
            }
            head = if is_choice { Head::Choice(atom) } else { Head::Atom(atom) };
        }
        self.ground.rules.push(GroundRule { head, body: self.body[..].into() });
        // Long bodies count for more, so that the limit bounds memory.
        self.grow(1 + self.body.len() / 16)
    }

    fn add_row(&mut self, id: RelationId, atom: Atom, function: FunctionId) {
        let relation = &mut self.relations[id];
        if relation.rows.len() == relation.visible {
            self.grown.push(id);
        }
        self.rows[atom.index()] = relation.rows.len() as u32;
        relation.rows.push((atom, function));
        self.ground.statuses[atom.index()] = Status::Possible;
    }

    /// The atom that `pattern` now stands for, derived or not; `None` if it is undefined.
    fn mention(&mut self, pattern: &Pattern) -> Result<Option<(Atom, FunctionId)>, Error> {
        let id = self.bindings.build(
            pattern.name,
            pattern.negated,
            &pattern.args,
            &mut self.ground.terms,
        );
        let Some(id) = self.defined(id)? else { return Ok(None) };
        self.atoms.resize(self.ground.terms.len(), None);
        let atom = self.atoms[id.index()]
            .unwrap_or_else(|| self.new_atom(Meaning::Symbol(id), Status::Underived));
        self.atoms[id.index()] = Some(atom);
        Ok(Some((atom, id)))
    }

    fn new_atom(&mut self, meaning: Meaning, status: Status) -> Atom {
        self.rows.push(0);
        self.ground.add_atom(meaning, status)
    }

    /// Applies to the rules of a finished group what was learned after they were made.
    fn simplify_from(&mut self, first_rule: usize) {
        let Ground { rules, statuses, .. } = &mut self.ground;
        let is_spent = |rule: &mut GroundRule| {
            let value = |literal: &Literal| match statuses[literal.atom.index()] {
                Status::Possible => None,
                settled => Some(literal.sign.apply(settled == Status::Fact)),
            };
            if all(rule.body.iter().map(value)) == Some(false) {
                return true;
            }
            if rule.body.iter().any(|literal| value(literal).is_some()) {
                rule.body =
                    rule.body.iter().filter(|literal| value(literal).is_none()).copied().collect();
            }
            if let (Head::Atom(atom), []) = (rule.head, &rule.body[..]) {
                statuses[atom.index()] = Status::Fact;
            }
            rule.head.atom().is_some_and(|atom| statuses[atom.index()] == Status::Fact)
        };
        rules.extract_if(first_rule.., is_spent).for_each(drop);
        let has_fact_as_head = |rule: &mut GroundRule| {
            rule.head.atom().is_some_and(|atom| statuses[atom.index()] == Status::Fact)
        };
        rules.extract_if(first_rule.., has_fact_as_head).for_each(drop);
    }
}
