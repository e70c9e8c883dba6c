//! Which clauses a proof may start from.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use sat_core::encode::Tseitin;
use sat_core::formula::{Connective, Kind};
use sat_core::resolution::{Origin, Problem};
use sat_core::{Cdcl, Formula, Lit, Solver};

use super::clause::{Clause, Literal};

/// A formula, ready to be asked what it entails.
struct Oracle(Tseitin, Cdcl);

impl Oracle {
    fn new(formula: &Formula) -> Oracle {
        let (mut encoder, mut solver) = (Tseitin::new(), Cdcl::new());
        encoder.assert(&mut solver, formula);
        Oracle(encoder, solver)
    }

    fn entails(&mut self, clause: &Clause) -> bool {
        let deny =
            |literal: &Literal| Some(self.0.atoms().var(&literal.atom)?.lit(!literal.positive));
        let denied: Vec<Lit> = clause.0.iter().filter_map(deny).collect();
        self.1.solve_assuming(&denied).is_unsat()
    }
}

/// A premise, or the negated goal.
struct Source {
    /// A contradiction entails every clause, which would leave a student nothing to prove. So it
    /// is represented by those of its conjuncts that are consistent, and by its CNF.
    contradictory: bool,
    parts: Vec<Oracle>,
}

impl Source {
    fn new(formula: &Formula) -> Source {
        let consistent = |formula: &Formula| {
            let mut oracle = Oracle::new(formula);
            (!oracle.entails(&Clause::default())).then_some(oracle)
        };
        if let Some(whole) = consistent(formula) {
            return Source { contradictory: false, parts: vec![whole] };
        }
        let (mut parts, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = Vec::from_iter(formula.nnf());
        while let Some(part) = pending.pop() {
            match part.kind() {
                _ if !seen.insert(part.clone()) => {}
                Kind::Binary(Connective::And, operands) => pending.extend(operands.iter().cloned()),
                _ => parts.extend(consistent(&part)),
            }
        }
        Source { contradictory: true, parts }
    }
}

pub struct Sources<'a> {
    premises: &'a [Formula],
    goal: &'a Formula,
    /// The premises, then the negated goal; each is made when first asked.
    sources: Vec<Option<Source>>,
    mentioning: FxHashMap<&'a str, Vec<usize>>,
    /// The clauses that the prover would start from.
    converted: OnceCell<FxHashMap<Clause, Vec<Origin>>>,
}

impl<'a> Sources<'a> {
    pub fn new(premises: &'a [Formula], goal: &'a Formula) -> Sources<'a> {
        let mut mentioning: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (position, formula) in premises.iter().chain([goal]).enumerate() {
            for atom in formula.atoms() {
                mentioning.entry(atom).or_default().push(position);
            }
        }
        let sources = (0..=premises.len()).map(|_| None).collect();
        Sources { premises, goal, sources, mentioning, converted: OnceCell::new() }
    }

    pub fn has_atom(&self, name: &str) -> bool {
        self.mentioning.contains_key(name)
    }

    pub fn atoms(&self) -> Vec<&'a str> {
        let mut atoms: Vec<&str> = self.mentioning.keys().copied().collect();
        atoms.sort_unstable();
        atoms
    }

    /// Whether `clause` would be allowed had the goal not been negated.
    pub fn goal_entails(&self, clause: &Clause) -> bool {
        Clause::of(self.goal).as_ref() == Some(clause)
    }

    /// Whether a single premise, or the negated goal, gives `clause`.
    pub fn allow(&mut self, clause: &Clause) -> bool {
        if clause.0.iter().any(|literal| !self.has_atom(&literal.atom)) {
            return self.converted().contains_key(clause);
        } else if clause.clashes(clause).next().is_some() {
            return true;
        }
        // The rarest atom leads to the right premise soonest.
        let mut atoms: Vec<&str> = clause.0.iter().map(|literal| &*literal.atom).collect();
        atoms.sort_by_key(|&atom| self.mentioning[atom].len());
        let mut contradiction_met = false;
        for &position in atoms.iter().flat_map(|&atom| &self.mentioning[atom]) {
            let formula = || self.premises.get(position).cloned().unwrap_or_else(|| !self.goal);
            let source = self.sources[position].get_or_insert_with(|| Source::new(&formula()));
            if source.contradictory {
                contradiction_met = true;
            } else if source.parts[0].entails(clause) {
                return true;
            }
        }
        if !contradiction_met && !clause.0.is_empty() {
            return false;
        }
        let origins = self.converted().get(clause).cloned().unwrap_or_default();
        let in_own_cnf = origins.into_iter().any(|origin| {
            let (position, formula) = match origin {
                Origin::Premise(at) => (at, self.premises[at].clone()),
                _ => (self.premises.len(), !self.goal),
            };
            self.sources[position].get_or_insert_with(|| Source::new(&formula)).contradictory
        });
        let contradictions = self.sources.iter_mut().flatten().filter(|s| s.contradictory);
        in_own_cnf || contradictions.flat_map(|s| &mut s.parts).any(|part| part.entails(clause))
    }

    fn converted(&self) -> &FxHashMap<Clause, Vec<Origin>> {
        self.converted.get_or_init(|| {
            let mut converted: FxHashMap<Clause, Vec<Origin>> = FxHashMap::default();
            let problem = Problem::new(self.premises, self.goal).unwrap_or_default();
            for (position, lits) in problem.clauses().clauses().enumerate() {
                if let Some(clause) = Clause::of(&problem.formula(lits)) {
                    converted.entry(clause).or_default().push(problem.origin(position));
                }
            }
            converted
        })
    }
}
