//! The exact test of stability, for tangled components (see [`super::dependencies`]).
//!
//! A model is stable if no smaller set satisfies its reduct (Ferraris, 2011). In the reduct, whatever
//! is false in the model stays false, and a negated literal keeps its value. A second solver looks for
//! such a set. The atoms that it leaves out are unfounded, and a clause says what would have to change.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use sat_core::encode::Gates;
use sat_core::{Cdcl, ClauseSink, Interrupt, Lit, Model, Solver, Unknown};

use super::GroundProgram;
use super::aggregates::{Aggregates, lit_of};
use super::dependencies::Component;
use crate::ground::{Atom, Ground, Implication, Literal, Meaning};
use crate::syntax::{Head, Sign};

/// If the body holds, so does one of the elements: an atom, if it has one, with a condition.
struct Rule {
    body: Vec<Literal>,
    elements: Vec<(Option<Atom>, Vec<Literal>)>,
}

/// The atoms of a component, and the rules that can derive them. A choice counts as a plain rule,
/// as only the rules with a true head are read.
#[derive(Default)]
pub(super) struct Tangle {
    atoms: Vec<Atom>,
    rules: Vec<Rule>,
}

pub(super) fn tangles(GroundProgram { ground, dependencies, .. }: &GroundProgram) -> Vec<Tangle> {
    if dependencies.tangled.is_empty() {
        return Vec::new();
    }
    let component = |atom: Atom| {
        if dependencies.is_tangled(atom) { dependencies.loops[atom.index()] } else { None }
    };
    let mut tangles = BTreeMap::<Component, Tangle>::new();
    for (atom, _) in ground.symbols() {
        if let Some(component) = component(atom) {
            tangles.entry(component).or_default().atoms.push(atom);
        }
    }
    for rule in &ground.rules {
        let (body, elements) = match (rule.head, ground.disjunction(rule)) {
            (Head::Atom(atom) | Head::Choice(atom), _) => {
                (rule.body.to_vec(), vec![(Some(atom), Vec::new())])
            }
            (_, Some(disjunction)) => (
                disjunction.body,
                ground.sets[disjunction.set.0]
                    .tuples
                    .iter()
                    .flat_map(|tuple| ground.elements(tuple))
                    .collect(),
            ),
            _ => continue,
        };
        let touched: FxHashSet<Component> =
            elements.iter().filter_map(|element| component(element.0?)).collect();
        for component in touched {
            tangles
                .entry(component)
                .or_default()
                .rules
                .push(Rule { body: body.clone(), elements: elements.clone() });
        }
    }
    tangles.into_values().collect()
}

/// A model of the completion.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub ground: &'a Ground,
    /// By atom.
    pub lits: &'a [Lit],
    pub model: &'a Model,
}

impl Candidate<'_> {
    fn lit(&self, literal: Literal) -> Lit {
        lit_of(literal, self.lits)
    }

    fn holds(&self, literal: Literal) -> bool {
        self.model.holds(self.lit(literal))
    }

    fn has(&self, atom: Atom) -> bool {
        self.model.holds(self.lits[atom.index()])
    }

    fn true_elements<'r>(
        &self,
        rule: &'r Rule,
    ) -> impl Iterator<Item = &'r (Option<Atom>, Vec<Literal>)> {
        let is_true = |(atom, condition): &&(Option<Atom>, Vec<Literal>)| {
            atom.is_none_or(|atom| self.has(atom))
                && condition.iter().all(|&literal| self.holds(literal))
        };
        rule.elements.iter().filter(is_true)
    }
}

impl Tangle {
    /// Whether the candidate is stable here. If not, adds clauses that rule it out.
    pub fn accepts(
        &self,
        candidate: Candidate,
        gates: &mut Gates,
        interrupt: &Interrupt,
    ) -> Result<bool, Unknown> {
        let unfounded = self.unfounded_set(candidate, interrupt)?;
        if unfounded.is_empty() {
            return Ok(true);
        }
        let derives_some = |rule: &&Rule| {
            rule.elements.iter().any(|(head, _)| head.is_some_and(|atom| unfounded.contains(&atom)))
        };
        let mut changes = Vec::new();
        for rule in self.rules.iter().filter(derives_some) {
            Excuse { candidate, unfounded: &unfounded, changes: &mut changes }.add_for(rule);
        }
        let may_be_supported = gates.or(changes);
        for atom in self.atoms.iter().filter(|atom| unfounded.contains(atom)) {
            gates.clause([!candidate.lits[atom.index()], may_be_supported]);
        }
        Ok(false)
    }

    /// Empty if there is none.
    fn unfounded_set(
        &self,
        candidate: Candidate,
        interrupt: &Interrupt,
    ) -> Result<FxHashSet<Atom>, Unknown> {
        let true_atoms: Vec<Atom> =
            self.atoms.iter().copied().filter(|&atom| candidate.has(atom)).collect();
        if true_atoms.is_empty() {
            return Ok(FxHashSet::default());
        }
        let mut solver = Cdcl::new();
        solver.set_interrupt(interrupt.clone());
        let mut gates = Gates::new(solver);
        let kept: FxHashMap<Atom, Lit> =
            true_atoms.iter().map(|&atom| (atom, gates.solver.new_lit())).collect();
        gates.clause(kept.values().map(|&lit| !lit));
        let mut reduct =
            Reduct { candidate, kept: &kept, aggregates: Aggregates::new(candidate.ground), gates };
        self.rules.iter().for_each(|rule| reduct.add(rule));
        let Some(smaller) = reduct.gates.solver.solve().into_model()? else {
            return Ok(FxHashSet::default());
        };
        Ok(true_atoms.into_iter().filter(|atom| !smaller.holds(kept[atom])).collect())
    }
}

/// The rules as clauses about which of the candidate's atoms are `kept`.
struct Reduct<'a> {
    candidate: Candidate<'a>,
    kept: &'a FxHashMap<Atom, Lit>,
    aggregates: Aggregates<'a>,
    gates: Gates<Cdcl>,
}

impl Reduct<'_> {
    fn add(&mut self, rule: &Rule) {
        let candidate = self.candidate;
        if !rule.body.iter().all(|&literal| candidate.holds(literal))
            || candidate.true_elements(rule).next().is_none()
        {
            return;
        }
        let mut clause: Vec<Lit> =
            rule.body.iter().map(|&literal| !self.literal(literal)).collect();
        for (atom, condition) in candidate.true_elements(rule) {
            clause.push(
                atom.and_then(|atom| self.kept.get(&atom).copied()).unwrap_or(self.gates.truth),
            );
            clause.extend(condition.iter().map(|&literal| !self.literal(literal)));
        }
        self.gates.clause(clause);
    }

    fn literal(&mut self, literal: Literal) -> Lit {
        let candidate = self.candidate;
        let kept = self.kept;
        let truth = self.gates.truth;
        let simple = move |literal: Literal| {
            let open = literal.positive_atom().and_then(|atom| kept.get(&atom).copied());
            open.unwrap_or(truth.negated_if(!candidate.holds(literal)))
        };
        match &candidate.ground.meanings[literal.atom.index()] {
            _ if literal.sign != Sign::Plain || !candidate.holds(literal) => simple(literal),
            Meaning::Symbol(_) => simple(literal),
            Meaning::Aggregate(bounded) => self.aggregates.encode(bounded, simple, &mut self.gates),
            Meaning::Conditional(implications) => {
                let holds = |Implication { given, options }: &Implication| {
                    self.gates.or(given
                        .iter()
                        .map(|&literal| !simple(literal))
                        .chain(options.iter().map(|&literal| simple(literal))))
                };
                let parts: Vec<Lit> = implications.iter().map(holds).collect();
                self.gates.and(parts)
            }
        }
    }
}

/// Finds why a rule does not support an unfounded set from outside. It cannot in any model, until one
/// of the `changes`, all false in the candidate, is true.
struct Excuse<'a> {
    candidate: Candidate<'a>,
    unfounded: &'a FxHashSet<Atom>,
    changes: &'a mut Vec<Lit>,
}

impl Excuse<'_> {
    fn is_inside(&self, literal: Literal) -> bool {
        literal.positive_atom().is_some_and(|atom| self.unfounded.contains(&atom))
    }

    /// The value of a literal that is no aggregate or conditional, once the set is taken out.
    fn holds_without(&self, literal: Literal) -> bool {
        self.candidate.holds(literal) && !self.is_inside(literal)
    }

    fn add_for(&mut self, rule: &Rule) {
        let candidate = self.candidate;
        if rule.body.iter().any(|&literal| self.is_inside(literal)) {
            return;
        }
        let survives = |(atom, condition): &&(Option<Atom>, Vec<Literal>)| {
            atom.is_none_or(|atom| !self.unfounded.contains(&atom))
                || condition.iter().any(|&literal| self.is_inside(literal))
        };
        let survivor = candidate.true_elements(rule).find(survives);
        if let Some(&failing) = rule.body.iter().find(|&&literal| !candidate.holds(literal)) {
            self.changes.push(candidate.lit(failing));
        } else if let Some((atom, condition)) = survivor {
            self.changes.extend(atom.map(|atom| !candidate.lits[atom.index()]));
            self.changes.extend(condition.iter().map(|&literal| !candidate.lit(literal)));
        } else {
            rule.body
                .iter()
                .filter(|literal| literal.sign == Sign::Plain)
                .any(|literal| self.add_if_failing(literal.atom));
        }
    }

    /// If an aggregate or a conditional fails without the set, adds what that rests on.
    fn add_if_failing(&mut self, atom: Atom) -> bool {
        let ground = self.candidate.ground;
        let grounds: Vec<Literal> = match &ground.meanings[atom.index()] {
            Meaning::Symbol(_) => return false,
            Meaning::Aggregate(bounded) => {
                let fails = |value: &dyn Fn(Literal) -> Option<bool>| {
                    ground.bounded_value(bounded, value) == Some(false)
                };
                if !fails(&|literal| Some(self.holds_without(literal))) {
                    return false;
                }
                // Mostly it fails for want of members, however many more are taken out.
                let rests_on_false =
                    fails(&|literal| (!self.holds_without(literal)).then_some(false));
                let all = ground.sets[bounded.set.0]
                    .tuples
                    .iter()
                    .flat_map(|tuple| &tuple.conditions)
                    .flatten();
                all.copied()
                    .filter(|&literal| !rests_on_false || !self.holds_without(literal))
                    .collect()
            }
            Meaning::Conditional(implications) => {
                let fails = |implication: &&Implication| {
                    implication.given.iter().all(|&literal| self.holds_without(literal))
                        && !implication.options.iter().any(|&literal| self.holds_without(literal))
                };
                let Some(Implication { given, options }) = implications.iter().find(fails) else {
                    return false;
                };
                [&given[..], options].concat()
            }
        };
        let candidate = self.candidate;
        let outside: Vec<Literal> =
            grounds.into_iter().filter(|&literal| !self.is_inside(literal)).collect();
        self.changes.extend(
            outside
                .into_iter()
                .map(|literal| candidate.lit(literal).negated_if(candidate.holds(literal))),
        );
        true
    }
}
