//! Variables that their own clauses determine, such as the gates of a circuit.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::super::problem::{Problem, Role};
use crate::occurrences::Occurrences;
use crate::{Cdcl, ClauseSink, Interrupt, Lit, SearchControl, Unknown, Var};

/// So that a variable in very many clauses cannot take quadratic time.
const MAX_TRIES: u8 = 16;
const CONFLICTS_PER_GATE: u64 = 200;

/// Shows each hidden variable that has at most one possible value once the shown ones have theirs.
/// That leaves the count as it is, and lets the search cut the formula at such a variable.
pub fn show_outputs(problem: &mut Problem, interrupt: &Interrupt) -> Result<(), Unknown> {
    let Problem { cnf, roles, .. } = problem;
    let occurrences = Occurrences::new(cnf);
    let clauses_of = |lit: Lit| occurrences.of(lit).iter().map(|&clause| clause as usize);
    let mut hidden_in: Vec<usize> = cnf
        .clauses()
        .map(|clause| clause.iter().filter(|lit| roles[lit.var().index()].is_hidden()).count())
        .collect();
    let mut queue: VecDeque<Var> =
        Var::first(roles.len()).filter(|v| roles[v.index()].is_hidden()).collect();
    let (mut is_queued, mut tries) = (vec![true; roles.len()], vec![0; roles.len()]);
    while let Some(var) = queue.pop_front() {
        interrupt.check()?;
        is_queued[var.index()] = false;
        tries[var.index()] += 1;
        let both = || clauses_of(var.positive()).chain(clauses_of(var.negative()));
        let own = both().filter(|&clause| hidden_in[clause] == 1).map(|clause| &cnf[clause]);
        if !is_output(var, own, interrupt)? {
            continue;
        }
        roles[var.index()] = Role::Shown;
        for clause in both() {
            hidden_in[clause] -= 1;
            if hidden_in[clause] == 1
                && let Some(last) =
                    cnf[clause].iter().find(|lit| roles[lit.var().index()].is_hidden())
                && tries[last.var().index()] < MAX_TRIES
                && !std::mem::replace(&mut is_queued[last.var().index()], true)
            {
                queue.push_back(last.var());
            }
        }
    }
    Ok(())
}

/// Whether it is shown that `clauses`, which all have `var`, never leave it both values.
pub fn is_output<'a>(
    var: Var,
    clauses: impl Iterator<Item = &'a [Lit]> + Clone,
    interrupt: &Interrupt,
) -> Result<bool, Unknown> {
    let can_force = |lit: Lit| clauses.clone().any(|clause| clause.binary_search(&lit).is_ok());
    if !can_force(var.positive()) || !can_force(var.negative()) {
        return Ok(false);
    }
    let (mut solver, mut renamed) = (Cdcl::new(), FxHashMap::default());
    for clause in clauses {
        let rename = |lit: &Lit| {
            renamed.entry(lit.var()).or_insert_with(|| solver.new_var()).lit(lit.is_positive())
        };
        let rest: Vec<Lit> = clause.iter().filter(|lit| lit.var() != var).map(rename).collect();
        solver.add_clause(&rest);
    }
    interrupt.check()?;
    Ok(solver.solve_within(&[], CONFLICTS_PER_GATE).is_unsat())
}
