//! Premises and a denied goal as clauses that remember where they came from.

use crate::formula::{Atoms, Kind, TooLarge};
use crate::{ClauseSink, Cnf, Formula, Lit};

/// How many literals distribution may add to one formula before its parts are named instead.
const MAX_GROWTH: usize = 10_000;

/// Where a clause came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The premise at this position.
    Premise(usize),
    /// The negation of the goal.
    NegatedGoal,
    /// The definition at this position in [`Problem::definitions`].
    Definition(usize),
}

/// Clauses that are contradictory exactly if some premises entail a goal.
///
/// Each formula becomes its equivalent CNF. Only where that would grow by more than about 10,000
/// literals are its parts given names, as in Tseitin's encoding.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    clauses: Cnf,
    origins: Vec<Origin>,
    atoms: Atoms,
    own_atoms: usize,
    definitions: Vec<Formula>,
    names_tried: usize,
}

impl Problem {
    /// The clauses of `premises` and of the negation of `goal`. With the goal `false`, they are
    /// those of the premises alone. Only a huge counting constraint is too large.
    pub fn new(premises: &[Formula], goal: &Formula) -> Result<Problem, TooLarge> {
        let mut problem = Problem::default();
        for name in premises.iter().chain([goal]).flat_map(Formula::atoms) {
            problem.atoms.intern(name, &mut problem.clauses);
        }
        problem.own_atoms = problem.atoms.len();
        let premises = premises.iter().enumerate().map(|(at, f)| (f.clone(), Origin::Premise(at)));
        for (formula, origin) in premises.chain([(!goal, Origin::NegatedGoal)]) {
            if problem.add(&formula, origin).is_err() {
                let known = problem.definitions.len();
                let name = problem.name_parts(&formula)?;
                for position in known..problem.definitions.len() {
                    let definition = problem.definitions[position].clone();
                    problem.add(&definition, Origin::Definition(position))?;
                }
                problem.add(&name, origin)?;
            }
        }
        Ok(problem)
    }

    /// The clauses, in the order of their formulas.
    pub fn clauses(&self) -> &Cnf {
        &self.clauses
    }

    /// Where the clause at `position` came from.
    ///
    /// # Panics
    /// If there is no such clause.
    pub fn origin(&self, position: usize) -> Origin {
        self.origins[position]
    }

    /// The name of every variable: the formulas' own atoms, then the defined names.
    pub fn atoms(&self) -> &Atoms {
        &self.atoms
    }

    /// How many of the atoms are the formulas' own.
    pub fn own_atom_count(&self) -> usize {
        self.own_atoms
    }

    /// What each new name means, as in `t2 <-> p & t1`. Mostly there are none.
    pub fn definitions(&self) -> &[Formula] {
        &self.definitions
    }

    /// `clause` as a disjunction of named literals; `false` if it is empty.
    pub fn formula(&self, clause: &[Lit]) -> Formula {
        Formula::any(clause.iter().filter_map(|&lit| self.atoms.formula(lit)))
    }

    fn add(&mut self, formula: &Formula, origin: Origin) -> Result<(), TooLarge> {
        let (cnf, local) = formula.cnf(MAX_GROWTH + 4 * formula.subformulas().len())?;
        let vars: Vec<_> =
            local.iter().map(|(name, _)| self.atoms.intern(name, &mut self.clauses)).collect();
        for clause in cnf.clauses() {
            let renamed = |lit: &Lit| vars[lit.var().index()].lit(lit.is_positive());
            let mut clause: Vec<Lit> = clause.iter().map(renamed).collect();
            clause.sort_unstable();
            self.clauses.add_clause(&clause);
            self.origins.push(origin);
        }
        Ok(())
    }

    /// Defines a name for each binary part of `formula`, and returns the literal for the whole.
    fn name_parts(&mut self, formula: &Formula) -> Result<Formula, TooLarge> {
        let counts = formula.subformulas().iter().any(|f| matches!(f.kind(), Kind::Count(..)));
        let formula = if counts { formula.nnf()? } else { formula.clone() };
        Ok(formula.fold(|part, operands: &[Formula]| match part.kind() {
            Kind::Not(_) => !&operands[0],
            Kind::Binary(connective, _) => {
                let name = self.new_name();
                let meaning =
                    Formula::binary(*connective, operands[0].clone(), operands[1].clone());
                self.definitions.push(name.iff(meaning));
                name
            }
            _ => part.clone(),
        }))
    }

    fn new_name(&mut self) -> Formula {
        loop {
            self.names_tried += 1;
            let name = format!("t{}", self.names_tried);
            if self.atoms.var(&name).is_none() {
                self.atoms.intern(&name, &mut self.clauses);
                return Formula::atom(name);
            }
        }
    }
}
