//! Gaussian elimination of the variables that occur in parity constraints only.
//!
//! Once such a variable is in a single equation, the others can have any values and it has exactly
//! one. The equation and the variable can then both go.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::super::problem::{Problem, Role};
use crate::equations::{Equation, find_equations};
use crate::{ClauseSink, Cnf, Interrupt, Lit, Unknown, Var, encode};

/// How many variables the sums of equations may read in all.
const STEPS: usize = 300_000_000;
/// Long equations are cut into pieces again, which is a loss unless they have become fewer.
const VARS_PER_PIECE: usize = 2;

/// Equations with sorted variables. One that has gone has none, and is even.
struct System {
    equations: Vec<Equation>,
    /// By variable: the equations that have it, among some that had.
    rows: Vec<Vec<usize>>,
    steps: usize,
}

impl System {
    fn rows_with(&mut self, var: Var) -> Vec<usize> {
        let rows = &mut self.rows[var.index()];
        rows.sort_unstable();
        rows.dedup();
        rows.retain(|&row| self.equations[row].vars.binary_search(&var).is_ok());
        rows.clone()
    }

    /// Takes the equation at `pivot` out, and adds it to each of the other `rows`.
    fn eliminate(&mut self, pivot: usize, rows: &[usize]) {
        let gone = Equation { vars: Vec::new(), odd: false };
        let added = std::mem::replace(&mut self.equations[pivot], gone);
        for &row in rows.iter().filter(|&&row| row != pivot) {
            let equation = &mut self.equations[row];
            self.steps += equation.vars.len() + added.vars.len();
            equation.odd ^= added.odd;
            // The sort is a merge here, as both parts are sorted.
            equation.vars.extend(&added.vars);
            equation.vars.sort();
            let unpaired = equation.vars.chunk_by(Var::eq).filter(|same| same.len() == 1);
            equation.vars = unpaired.map(|same| same[0]).collect();
            for var in &added.vars {
                if self.rows[var.index()].last() != Some(&row) {
                    self.rows[var.index()].push(row);
                }
            }
        }
    }

    fn pieces(&self) -> usize {
        self.equations
            .iter()
            .map(|equation| equation.vars.len().saturating_sub(1) / VARS_PER_PIECE)
            .sum()
    }
}

pub fn solve_equations(problem: &mut Problem, interrupt: &Interrupt) -> Result<(), Unknown> {
    let (equations, _) = find_equations(&problem.cnf, problem.cnf.len());
    let known: FxHashSet<(&[Var], bool)> =
        equations.iter().map(|equation| (&equation.vars[..], equation.odd)).collect();
    let is_outside = |clause: &&[Lit]| {
        let vars: Vec<Var> = clause.iter().map(|lit| lit.var()).collect();
        let negated = clause.iter().filter(|lit| !lit.is_positive()).count();
        !known.contains(&(&vars[..], negated % 2 == 0))
    };
    let mut cnf: Cnf = problem.cnf.clauses().filter(is_outside).collect();
    let mut linear: BTreeSet<Var> =
        equations.iter().flat_map(|equation| equation.vars.iter().copied()).collect();
    for lit in cnf.clauses().flatten() {
        linear.remove(&lit.var());
    }

    let mut rows = vec![Vec::new(); problem.var_count()];
    for (row, equation) in equations.iter().enumerate() {
        equation.vars.iter().for_each(|var| rows[var.index()].push(row));
    }
    let mut system = System { equations, rows, steps: 0 };
    let pieces_before = system.pieces();
    let removed = eliminate_all(&mut system, linear, problem, interrupt)?;
    if removed.is_empty() || system.pieces() > pieces_before {
        return Ok(());
    }
    for var in removed {
        problem.retire(var);
    }
    cnf.ensure_vars(problem.var_count());
    for equation in &system.equations {
        let lits: Vec<Lit> = equation.vars.iter().map(|var| var.positive()).collect();
        encode::parity(&mut cnf, &lits, equation.odd);
    }
    problem.roles.resize(cnf.var_count(), Role::Hidden);
    problem.set_clauses(cnf.clauses().map(|clause| {
        let mut lits = clause.to_vec();
        lits.sort_unstable();
        lits
    }));
    Ok(())
}

/// Eliminates what it may of the `linear` variables, and returns those.
fn eliminate_all(
    system: &mut System,
    linear: BTreeSet<Var>,
    problem: &Problem,
    interrupt: &Interrupt,
) -> Result<Vec<Var>, Unknown> {
    let is_hidden = |var: &Var| problem.role(*var).is_hidden();
    let mut candidates: Vec<Var> =
        linear.into_iter().filter(|&var| !matches!(problem.role(var), Role::Weighted(_))).collect();
    candidates.sort_by_key(|var| (!is_hidden(var), system.rows[var.index()].len()));
    let mut removed = Vec::new();
    for var in candidates {
        interrupt.check()?;
        if system.steps > STEPS {
            break;
        }
        let rows = system.rows_with(var);
        let vars_of = |row: usize| &system.equations[row].vars;
        // A counted variable must be determined by counted ones.
        let may_pivot = |&row: &usize| is_hidden(&var) || !vars_of(row).iter().any(is_hidden);
        if let Some(pivot) =
            rows.iter().copied().filter(may_pivot).min_by_key(|&row| vars_of(row).len())
        {
            system.eliminate(pivot, &rows);
            removed.push(var);
        }
    }
    Ok(removed)
}
