//! A DRAT proof of a clause that breaks a symmetry.
//!
//! New variables are defined as the old ones, swapped by the symmetry in just the case that the clause
//! rules out. Every clause holds for them too, and so does the new one; they then take over as the
//! variables' names. The idea is from Heule, Hunt and Wetzler, "Expressing symmetry breaking in DRAT
//! proofs" (2015).

use super::super::super::proof::{Lemmas, Names, Proof};
use super::search::Symmetry;
use crate::{Cnf, Lit, Unknown};

/// Proves "`leader` or not `follower`", where `symmetry` maps the first to the second. The proof has
/// the clauses of `cnf`, and that clause for each of the `earlier` followers.
pub(super) fn prove_order(
    proof: &mut Proof,
    names: &mut Names,
    cnf: &Cnf,
    symmetry: &Symmetry,
    [leader, follower]: [Lit; 2],
    earlier: &[Lit],
) -> Result<(), Unknown> {
    // Nothing may fail once the first name has changed.
    let swaps = proof.fresh()?;
    let fresh: Vec<Lit> = symmetry.moves.iter().map(|_| proof.fresh()).collect::<Result<_, _>>()?;
    let old = Names(names.0.clone());
    let mut scaffold = Lemmas::default();
    scaffold.add(proof, [swaps, old.of(leader), !old.of(follower)]);
    scaffold.add(proof, [!swaps, !old.of(leader)]);
    scaffold.add(proof, [!swaps, old.of(follower)]);
    for (&(var, image), new) in symmetry.moves.iter().zip(fresh) {
        for (case, source) in [(swaps, old.of(image)), (!swaps, old.of(var.positive()))] {
            scaffold.add(proof, [new, !case, !source]);
            scaffold.add(proof, [!new, !case, source]);
        }
        names.0[var.index()] = new.var();
    }
    let orders: Vec<[Lit; 2]> = earlier.iter().map(|&other| [leader, !other]).collect();
    let moved = symmetry.clauses.iter().map(|&index| &cnf[index as usize]);
    let moved = moved.chain(orders.iter().map(|order| &order[..]));
    let mut step = Vec::new();
    let new_order = [leader, !follower];
    for clause in moved.clone().chain([&new_order[..]]) {
        step.clear();
        step.extend(clause.iter().map(|&lit| names.of(lit)).chain([!swaps]));
        proof.add(&step);
        proof.add(&step[..clause.len()]);
        proof.delete(&step);
    }
    for clause in moved {
        step.clear();
        step.extend(clause.iter().map(|&lit| old.of(lit)));
        proof.delete(&step);
    }
    scaffold.delete(proof);
    Ok(())
}
