//! Minimal unsatisfiable sets of clauses, by deletion with clause-set refinement and model rotation.

use std::collections::BTreeSet;

use crate::{Answer, ClauseSink, Cnf, Lit, Model, Solver, Unknown, Var};

/// Some of the clauses of `cnf` at the `candidates` indices that have no model together with all
/// the other clauses, and have one once any is left out; `None` if `cnf` has a model. The result is
/// in order. It may take several solvers from `new_solver`.
///
/// ```
/// use sat_core::reason::minimal_clauses;
/// use sat_core::{Cdcl, Cnf, Var};
///
/// let (a, b) = (Var::new(0).positive(), Var::new(1).positive());
/// let cnf: Cnf = [[a], [b], [!a]].into_iter().collect();
/// assert_eq!(minimal_clauses(&cnf, 0..3, Cdcl::new)?, Some(vec![0, 2]));
/// assert_eq!(minimal_clauses(&cnf, 1..3, Cdcl::new)?, Some(vec![2]));
/// # Ok::<(), sat_core::Unknown>(())
/// ```
pub fn minimal_clauses<S: Solver>(
    cnf: &Cnf,
    candidates: impl IntoIterator<Item = usize>,
    new_solver: impl FnMut() -> S,
) -> Result<Option<Vec<usize>>, Unknown> {
    let candidates: BTreeSet<usize> = candidates.into_iter().filter(|&it| it < cnf.len()).collect();
    if cnf.var_count() + candidates.len() > Var::LIMIT {
        return Err(Unknown::MemoryLimit);
    }
    let needed = (0..cnf.len()).filter(|clause| !candidates.contains(clause)).collect();
    let shrinker = Shrinker { cnf, needed, untested: candidates.clone(), occurrences: Vec::new() };
    let mut core = shrinker.run(new_solver)?;
    core.iter_mut().for_each(|core| core.retain(|clause| candidates.contains(clause)));
    Ok(core)
}

/// Leaves out one clause after another. The `needed` and `untested` ones never have a model.
struct Shrinker<'a> {
    cnf: &'a Cnf,
    needed: BTreeSet<usize>,
    untested: BTreeSet<usize>,
    /// For each literal, its clauses among those in the solver.
    occurrences: Vec<Vec<usize>>,
}

impl<'a> Shrinker<'a> {
    /// The indices of a core, in order; `None` if there is a model.
    fn run<S: Solver>(
        mut self,
        mut new_solver: impl FnMut() -> S,
    ) -> Result<Option<Vec<usize>>, Unknown> {
        let mut is_first = true;
        // A solver slows down with every selector it has seen, so a smaller one takes over.
        while is_first || !self.untested.is_empty() {
            let mut solver = new_solver();
            let loaded = self.load(&mut solver);
            let base = self.cnf.var_count();
            let selector = |clause| Var::new(base + loaded.partition_point(|&c| c < clause));
            while is_first || 2 * self.untested.len() > loaded.len() {
                let left_out = if is_first { None } else { self.untested.pop_last() };
                is_first = false;
                let selected: Vec<Lit> =
                    self.untested.iter().map(|&clause| selector(clause).positive()).collect();
                match (solver.solve_assuming(&selected), left_out) {
                    (Answer::Unknown(why), _) => return Err(why),
                    (Answer::Sat(_), None) => return Ok(None),
                    (Answer::Sat(model), Some(clause)) => {
                        for needed in self.rotate(clause, &model) {
                            solver.add_clause(&[selector(needed).positive()]);
                        }
                    }
                    (Answer::Unsat(failed), _) => {
                        let failed = failed.iter().map(|lit| loaded[lit.var().index() - base]);
                        let before = std::mem::replace(&mut self.untested, failed.collect());
                        for &spare in before.difference(&self.untested).chain(&left_out) {
                            solver.add_clause(&[selector(spare).negative()]);
                        }
                    }
                }
            }
        }
        Ok(Some(self.needed.into_iter().collect()))
    }

    /// Returns the untested clauses, in the order of the variables that select them.
    fn load(&mut self, solver: &mut impl Solver) -> Vec<usize> {
        solver.ensure_vars(self.cnf.var_count());
        self.needed.iter().for_each(|&clause| solver.add_clause(&self.cnf[clause]));
        for &clause in &self.untested {
            let selector = solver.new_lit();
            solver.add_clause(&[&self.cnf[clause], &[!selector]].concat());
        }
        self.occurrences = vec![Vec::new(); 2 * self.cnf.var_count()];
        for &clause in self.needed.iter().chain(&self.untested) {
            self.cnf[clause].iter().for_each(|lit| self.occurrences[lit.index()].push(clause));
        }
        self.occurrences.iter_mut().for_each(Vec::dedup);
        self.untested.iter().copied().collect()
    }

    /// Model rotation. `model` fails only `clause`, which is therefore needed. If flipping one of
    /// its variables fails just one other clause, so is that. Returns the clauses found needed.
    fn rotate(&mut self, clause: usize, model: &Model) -> Vec<usize> {
        let mut values: Vec<bool> =
            Var::first(self.cnf.var_count()).map(|var| model.value(var)).collect();
        let mut found = vec![clause];
        self.needed.insert(clause);
        // Each step holds the literals still to try, and the flip that led to it.
        let mut path = vec![(self.cnf[clause].iter(), None::<Lit>)];
        while let Some((untried, flipped)) = path.last_mut() {
            let Some(&lit) = untried.next() else {
                flipped.iter().for_each(|lit| values[lit.var().index()] ^= true);
                path.pop();
                continue;
            };
            values[lit.var().index()] ^= true;
            let mut failing = self.occurrences[(!lit).index()].iter().filter(|&other| {
                self.cnf[*other].iter().all(|lit| values[lit.var().index()] != lit.is_positive())
                    && (self.needed.contains(other) || self.untested.contains(other))
            });
            if let (Some(&other), None) = (failing.next(), failing.next())
                && self.untested.remove(&other)
            {
                self.needed.insert(other);
                found.push(other);
                path.push((self.cnf[other].iter(), Some(lit)));
            } else {
                values[lit.var().index()] ^= true;
            }
        }
        found
    }
}
