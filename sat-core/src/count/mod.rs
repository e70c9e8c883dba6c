//! Exact model counting: a search that splits what is left of the formula into independent
//! components, and remembers their counts.

mod cache;
mod component;
mod defined;
mod order;
mod search;
mod state;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::lit::normalize;
use crate::{Cdcl, ClauseSink, Cnf, Interrupt, Lit, Solver, Unknown, Var};
use state::State;

/// How many assignments to the variables of `cnf` satisfy it; with a `projection`, how many
/// assignments to those variables can be extended to a model. A variable that is in no clause
/// doubles the count.
///
/// The cache of counts keeps to about 512 MiB by forgetting. A search so deep that its stack needs
/// as much again ends with [`Unknown::MemoryLimit`].
///
/// ```
/// use sat_core::{ClauseSink, Cnf, Interrupt, count_models};
///
/// let mut cnf = Cnf::new();
/// let (a, b) = (cnf.new_var(), cnf.new_var());
/// cnf.add_clause(&[a.positive(), b.positive()]);
/// assert_eq!(count_models(&cnf, None, &Interrupt::new())?, 3u8.into());
/// assert_eq!(count_models(&cnf, Some(&[a]), &Interrupt::new())?, 2u8.into());
/// # Ok::<(), sat_core::Unknown>(())
/// ```
pub fn count_models(
    cnf: &Cnf,
    projection: Option<&[Var]>,
    interrupt: &Interrupt,
) -> Result<BigUint, Unknown> {
    interrupt.check()?;
    let mut vars: Vec<Var> = cnf.clauses().flatten().map(|lit| lit.var()).collect();
    vars.sort_unstable();
    vars.dedup();
    let position = |var: Var| vars.binary_search(&var).ok();

    let mut shown = vec![projection.is_none(); vars.len()];
    let mut unused = if projection.is_none() { cnf.var_count() - vars.len() } else { 0 };
    let mut projection = projection.unwrap_or_default().to_vec();
    projection.sort_unstable();
    projection.dedup();
    for var in projection {
        match position(var) {
            Some(index) => shown[index] = true,
            None => unused += 1,
        }
    }

    let (mut dense, mut lits) = (Cnf::new(), Vec::new());
    dense.ensure_vars(vars.len());
    let renumber = |lit: &Lit| Some(Var::new(position(lit.var())?).lit(lit.is_positive()));
    for clause in cnf.clauses() {
        lits.clear();
        lits.extend(clause.iter().filter_map(renumber));
        if normalize(&mut lits) {
            dense.add_clause(&lits);
        }
    }
    Ok(count_dense(&dense, shown, interrupt)? << unused)
}

/// Counts over the `shown` variables of a formula with normalised clauses.
fn count_dense(cnf: &Cnf, mut shown: Vec<bool>, interrupt: &Interrupt) -> Result<BigUint, Unknown> {
    let mut state = State::new(cnf);
    if !cnf.clauses().filter(|clause| clause.len() == 1).all(|unit| state.assume(unit[0])) {
        return Ok(BigUint::ZERO);
    }
    let open = (0..cnf.len()).filter(|&clause| !state.is_satisfied(clause));
    let mut rest: Cnf = open.map(|clause| state.rest_of(clause).collect::<Vec<_>>()).collect();
    rest.ensure_vars(cnf.var_count());
    if !is_satisfiable(rest.clauses().map(|clause| clause.iter().copied()), interrupt)? {
        return Ok(BigUint::ZERO);
    }
    let unset: Vec<Var> = Var::first(cnf.var_count()).filter(|&var| state.is_unset(var)).collect();
    defined::show_defined(&rest, &mut shown, interrupt)?;
    let all_shown = unset.iter().all(|var| shown[var.index()]);
    let ranks = order::ranks(&rest, all_shown, interrupt)?;
    search::count(&rest, &unset, &shown, ranks.as_deref(), interrupt)
}

/// Asks a new solver about a few clauses, whatever the numbers of their variables.
fn is_satisfiable(
    clauses: impl Iterator<Item = impl Iterator<Item = Lit>>,
    interrupt: &Interrupt,
) -> Result<bool, Unknown> {
    let (mut solver, mut vars, mut lits) = (Cdcl::new(), FxHashMap::default(), Vec::new());
    solver.set_interrupt(interrupt.clone());
    for clause in clauses {
        lits.clear();
        for lit in clause {
            let var = *vars.entry(lit.var()).or_insert_with(|| solver.new_var());
            lits.push(var.lit(lit.is_positive()));
        }
        solver.add_clause(&lits);
    }
    Ok(solver.solve().into_model()?.is_some())
}
