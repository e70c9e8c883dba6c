//! The solutions of a puzzle, and what they agree on.

use sat_core::encode::Tseitin;
use sat_core::{Formula, Lit, Models, Solver, Unknown, Var};

use super::{Puzzle, Role, spy, spy_atom};

/// One way for the puzzle to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// A role for each of [`Puzzle::people`].
    pub roles: Vec<Role>,
    /// A value for each of [`Puzzle::atoms`].
    pub atoms: Vec<bool>,
}

/// What solving found. With no solutions the puzzle is a paradox.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The solutions, knights first.
    pub solutions: Vec<Solution>,
    /// False if there are more solutions than are listed.
    pub complete: bool,
    /// For each person, the roles they have in some solution, listed or not.
    pub possible_roles: Vec<Vec<Role>>,
    /// For each further atom, the values it has in some solution, listed or not.
    pub possible_values: Vec<Vec<bool>>,
}

/// A puzzle in a solver. Its statements are assumed, not asserted, so each can be used alone.
pub(super) struct Encoded {
    pub solver: Box<dyn Solver>,
    pub encoder: Tseitin,
    pub statements: Vec<Lit>,
    /// The people, their spy atoms and the further atoms.
    pub unknowns: Vec<Lit>,
}

impl Encoded {
    pub fn new(puzzle: &Puzzle, mut solver: Box<dyn Solver>) -> Encoded {
        let mut encoder = Tseitin::new();
        let spies = puzzle.possible_spies.iter().map(|name| spy(name));
        let atoms = puzzle.people.iter().chain(&puzzle.atoms).map(Formula::atom).chain(spies);
        let unknowns = atoms.map(|atom| encoder.define(&mut solver, &atom)).collect();
        puzzle.one_role_each().for_each(|rule| encoder.assert(&mut solver, &rule));
        let constraints = puzzle.statements.iter().map(|statement| puzzle.constraint(statement));
        let statements = constraints.map(|part| encoder.define(&mut solver, &part)).collect();
        Encoded { solver, encoder, statements, unknowns }
    }

    pub fn consistent(&mut self, assumptions: &[Lit]) -> Result<bool, Unknown> {
        Ok(self.solver.solve_assuming(assumptions).into_model()?.is_some())
    }

    fn allows(&mut self, formula: &Formula) -> Result<bool, Unknown> {
        let lit = self.encoder.define(&mut self.solver, formula);
        self.consistent(&[&self.statements[..], &[lit]].concat())
    }
}

impl Puzzle {
    /// Lists up to `limit` solutions (at least one, if there is one), using a new `solver`.
    pub fn solve(&self, solver: Box<dyn Solver>, limit: usize) -> Result<Outcome, Unknown> {
        let (mut encoded, limit) = (Encoded::new(self, solver), limit.max(1));
        let mut possible_roles = Vec::new();
        for name in &self.people {
            let knight = Formula::atom(name);
            let cases = if self.possible_spies.contains(name) {
                let knave = !&knight & !spy(name);
                vec![(Role::Knight, knight), (Role::Knave, knave), (Role::Spy, spy(name))]
            } else {
                vec![(Role::Knight, knight.clone()), (Role::Knave, !knight)]
            };
            possible_roles.push(possible(&mut encoded, cases)?);
        }
        let mut possible_values = Vec::new();
        for atom in self.atoms.iter().map(Formula::atom) {
            let cases = vec![(true, atom.clone()), (false, !atom)];
            possible_values.push(possible(&mut encoded, cases)?);
        }

        let vars: Vec<Var> = encoded.unknowns.iter().map(|lit| lit.var()).collect();
        let mut solutions = Vec::new();
        let models = Models::new(&mut *encoded.solver, &encoded.statements, &vars);
        for model in models.take(limit.saturating_add(1)) {
            let model = model?;
            let holds = |name: &str| {
                let var = encoded.encoder.atoms().var(name);
                model.iter().any(|lit| Some(lit.var()) == var && lit.is_positive())
            };
            let role = |name: &String| match holds(name) {
                true => Role::Knight,
                false if holds(&spy_atom(name)) => Role::Spy,
                false => Role::Knave,
            };
            solutions.push(Solution {
                roles: self.people.iter().map(role).collect(),
                atoms: self.atoms.iter().map(|atom| holds(atom)).collect(),
            });
        }
        let complete = solutions.len() <= limit;
        solutions.truncate(limit);
        solutions.sort_by_cached_key(|solution| {
            let roles = solution.roles.iter().map(|&role| role as u8);
            roles.chain(solution.atoms.iter().map(|&value| u8::from(!value))).collect::<Vec<_>>()
        });
        Ok(Outcome { solutions, complete, possible_roles, possible_values })
    }
}

fn possible<T>(encoded: &mut Encoded, cases: Vec<(T, Formula)>) -> Result<Vec<T>, Unknown> {
    let mut allowed = Vec::new();
    for (case, formula) in cases {
        if encoded.allows(&formula)? {
            allowed.push(case);
        }
    }
    Ok(allowed)
}
