//! Laying a derivation out as numbered lines, none of which is redundant.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::derivation::{Derivation, Derived, Subproof};
use super::terms::{Term, Terms};
use crate::deduction::rule::Rule;
use crate::deduction::step::{Citation, LineNumber, Step};

/// A new line, by its place in [`Layout::lines`].
type LineId = usize;

#[derive(Clone, Copy)]
enum Reference {
    Written(Citation),
    Line(LineId),
    Subproof(LineId, LineId),
}

struct Line {
    formula: Term,
    rule: Rule,
    cites: Vec<Reference>,
    depth: usize,
}

/// A subproof that is being filled, or the place where the new lines go.
#[derive(Default)]
struct Scope {
    /// Its lines so far, with those of its closed subproofs.
    order: Vec<LineId>,
    available: FxHashMap<Term, Reference>,
}

struct Layout {
    lines: Vec<Line>,
    scopes: Vec<Scope>,
    /// How many steps cite each derivation.
    uses: FxHashMap<*const Derivation, usize>,
}

/// The steps of `proof`, which come after the lines `written` and are numbered from `first`.
pub fn lay_out(
    proof: &Derived,
    premises: &[Term],
    written: &[(Term, LineNumber)],
    first: LineNumber,
    terms: &Terms,
) -> Vec<Step> {
    let mut layout =
        Layout { lines: Vec::new(), scopes: vec![Scope::default()], uses: FxHashMap::default() };
    for part in proof.steps().into_iter().flat_map(Derivation::parts) {
        *layout.uses.entry(Rc::as_ptr(part)).or_default() += 1;
    }
    for &(formula, number) in written {
        layout.scopes[0].available.insert(formula, Reference::Written(Citation::Line(number)));
    }
    for &premise in premises {
        if layout.find(premise).is_none() {
            layout.write(premise, Rule::Premise, Vec::new());
        }
    }
    let last = layout.end_with(proof, None);
    layout.steps(last, first, terms)
}

impl Layout {
    fn find(&self, formula: Term) -> Option<Reference> {
        self.scopes.iter().rev().find_map(|scope| scope.available.get(&formula)).copied()
    }

    fn write(&mut self, formula: Term, rule: Rule, cites: Vec<Reference>) -> LineId {
        let id = self.lines.len();
        let depth = self.scopes.len() - 1;
        self.lines.push(Line { formula, rule, cites, depth });
        self.scopes[depth].order.push(id);
        self.scopes[depth].available.insert(formula, Reference::Line(id));
        id
    }

    /// A line with the formula of `step`, which is written unless there is one.
    fn place(&mut self, step: &Derived) -> Reference {
        if let Some(reference) = self.find(step.formula) {
            return reference;
        }
        // What is cited twice goes as far out as it can, where both may reach it.
        let is_shared = self.uses.get(&Rc::as_ptr(step)).is_some_and(|&uses| uses > 1);
        let depth = if is_shared { self.outermost_depth(step) } else { self.scopes.len() - 1 };
        let inner_scopes = self.scopes.split_off(depth + 1);
        let mut cites: Vec<Reference> = step.lines.iter().map(|line| self.place(line)).collect();
        let mut subproof_lines = Vec::new();
        for subproof in &step.subproofs {
            cites.push(self.place_subproof(subproof, &mut subproof_lines));
        }
        self.scopes[depth].order.extend(subproof_lines);
        let reference = self
            .find(step.formula)
            .unwrap_or_else(|| Reference::Line(self.write(step.formula, step.rule, cites)));
        self.scopes.extend(inner_scopes);
        reference
    }

    fn outermost_depth(&self, step: &Derivation) -> usize {
        let depth_of =
            |term| self.scopes.iter().position(|scope| scope.available.contains_key(term));
        step.open.iter().filter_map(depth_of).max().unwrap_or(0)
    }

    fn place_subproof(&mut self, subproof: &Subproof, order: &mut Vec<LineId>) -> Reference {
        let (assumption, end) = match subproof {
            Subproof::New { assumption, end } => (*assumption, end),
            Subproof::Written(citation) => return Reference::Written(*citation),
        };
        self.scopes.push(Scope::default());
        let first = self.write(assumption, Rule::Assumption, Vec::new());
        let last = self.end_with(end, Some(first));
        order.extend(self.scopes.pop().into_iter().flat_map(|scope| scope.order));
        Reference::Subproof(first, last)
    }

    /// A line of the innermost scope, but not its `assumption`, with the formula of `end`.
    fn end_with(&mut self, end: &Derived, assumption: Option<LineId>) -> LineId {
        match self.place(end) {
            Reference::Line(id)
                if self.lines[id].depth == self.scopes.len() - 1 && Some(id) != assumption =>
            {
                id
            }
            elsewhere => self.write(end.formula, Rule::Reiteration, vec![elsewhere]),
        }
    }

    /// The lines that `last` rests on.
    fn steps(&self, last: LineId, first: LineNumber, terms: &Terms) -> Vec<Step> {
        let mut is_used = vec![false; self.lines.len()];
        is_used[last] = true;
        // A line is made after those that it cites.
        for id in (0..=last).rev() {
            if !is_used[id] {
                continue;
            }
            for cite in &self.lines[id].cites {
                match *cite {
                    Reference::Written(_) => {}
                    Reference::Line(line) => is_used[line] = true,
                    Reference::Subproof(start, end) => {
                        (is_used[start], is_used[end]) = (true, true)
                    }
                }
            }
        }
        let order = self.scopes[0].order.iter().copied().filter(|&id| is_used[id]);
        let numbers: FxHashMap<LineId, LineNumber> = order.clone().zip(first..).collect();
        let cite = |reference: &Reference| match *reference {
            Reference::Written(citation) => citation,
            Reference::Line(id) => Citation::Line(numbers[&id]),
            Reference::Subproof(start, end) => Citation::Subproof(numbers[&start], numbers[&end]),
        };
        let step = |line: &Line| Step {
            depth: line.depth,
            formula: terms.formula(line.formula).clone(),
            rule: line.rule,
            citations: line.cites.iter().map(cite).collect(),
        };
        order.map(|id| step(&self.lines[id])).collect()
    }
}
