//! Hidden variables that the shown ones determine, such as the gates of a circuit.

use std::collections::VecDeque;

use super::is_satisfiable;
use crate::occurrences::Occurrences;
use crate::{Cnf, Interrupt, Lit, Unknown, Var};

/// So that a variable in very many clauses cannot take quadratic time.
const MAX_TRIES: u8 = 16;

/// Shows each hidden variable that has at most one possible value once the shown ones have theirs.
/// That leaves the count as it is, and lets the search cut the formula at such a variable.
pub fn show_defined(cnf: &Cnf, shown: &mut [bool], interrupt: &Interrupt) -> Result<(), Unknown> {
    let occurrences = Occurrences::new(cnf);
    let clauses_of = |lit: Lit| occurrences.of(lit).iter().map(|&clause| clause as usize);
    let mut hidden_in: Vec<usize> = cnf
        .clauses()
        .map(|clause| clause.iter().filter(|lit| !shown[lit.var().index()]).count())
        .collect();
    let mut queue: VecDeque<Var> = Var::first(shown.len()).filter(|v| !shown[v.index()]).collect();
    let (mut is_queued, mut tries) = (vec![true; shown.len()], vec![0; shown.len()]);
    while let Some(var) = queue.pop_front() {
        interrupt.check()?;
        is_queued[var.index()] = false;
        tries[var.index()] += 1;
        let both = || clauses_of(var.positive()).chain(clauses_of(var.negative()));
        let forces = |lit| clauses_of(lit).any(|clause| hidden_in[clause] == 1);
        // Both values are possible only where the rest of each of these clauses holds.
        let rests = both()
            .filter(|&clause| hidden_in[clause] == 1)
            .map(|clause| cnf[clause].iter().copied().filter(|lit| lit.var() != var));
        if !forces(var.positive()) || !forces(var.negative()) || is_satisfiable(rests, interrupt)? {
            continue;
        }
        shown[var.index()] = true;
        for clause in both() {
            hidden_in[clause] -= 1;
            if hidden_in[clause] == 1
                && let Some(last) = cnf[clause].iter().find(|lit| !shown[lit.var().index()])
                && tries[last.var().index()] < MAX_TRIES
                && !std::mem::replace(&mut is_queued[last.var().index()], true)
            {
                queue.push_back(last.var());
            }
        }
    }
    Ok(())
}
