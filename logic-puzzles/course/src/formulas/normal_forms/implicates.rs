//! A CNF of prime clauses, found by a SAT solver. The work grows with the result and not with the
//! products on the way, so it finds a small result that distribution cannot reach.

use sat_core::encode::Tseitin;
use sat_core::formula::Atoms;
use sat_core::reason::minimal_core;
use sat_core::{Cdcl, ClauseSink, Cnf, Formula, Interrupt, Lit, Solver};

const MAX_FORMULA_SIZE: u64 = 5_000;
const MAX_CLAUSES: usize = 500;
const MAX_CONFLICTS: u64 = 20_000;

/// Clauses that are equivalent to `formula`; `None` if they are many or hard to find.
pub fn prime_clauses(formula: &Formula) -> Option<(Cnf, Atoms)> {
    if formula.size() > MAX_FORMULA_SIZE {
        return None;
    }
    let mut encoder = Tseitin::new();
    let mut solver = Cdcl::new();
    let limit = Interrupt::new();
    solver.set_interrupt(limit.clone());
    solver.on_progress(move |stats| {
        if stats.conflicts > MAX_CONFLICTS {
            limit.trigger();
        }
    });
    let holds = encoder.define(&mut solver, formula);
    let mut cnf = Cnf::new();
    // The clauses follow from the formula, so adding them hides only the false rows now covered.
    while let Some(false_row) = solver.solve_assuming(&[!holds]).into_model().ok()? {
        if cnf.len() == MAX_CLAUSES {
            return None;
        }
        let values = encoder.atoms().iter().map(|(_, var)| var.lit(false_row.value(var)));
        let reason = minimal_core(&mut solver, &[holds], &values.collect::<Vec<Lit>>()).ok()??;
        let mut clause: Vec<Lit> = reason.into_iter().map(|lit| !lit).collect();
        clause.sort_unstable();
        solver.add_clause(&clause);
        cnf.add_clause(&clause);
    }
    Some((cnf, encoder.atoms().clone()))
}
