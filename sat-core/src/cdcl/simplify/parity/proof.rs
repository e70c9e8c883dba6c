//! A DRAT proof of a sum of parity constraints.
//!
//! Each constraint becomes a chain of new variables that hold the running sum of its variables, in
//! sorted order. Two sorted chains add in one pass, and the chains are added in a balanced tree, so
//! n literals take about n log n steps. Sorted chains are from Philipp and Rebola-Pardo, "DRAT
//! proofs for XOR reasoning" (2016).

use super::super::super::proof::{Lemmas, Proof};
use super::Equation;
use crate::{Interrupt, Lit, Unknown, Var};

/// An equation whose value the proof has as a unit: that of the last running sum.
#[derive(Default)]
struct Chain {
    /// Each variable, and the sum up to it.
    links: Vec<(Var, Var)>,
    odd: bool,
    definitions: Lemmas,
}

impl Chain {
    fn sum(&self) -> Option<Var> {
        self.links.last().map(|&(_, sum)| sum)
    }

    fn extend(&mut self, proof: &mut Proof, var: Var) -> Result<(), Unknown> {
        let Some(before) = self.sum() else {
            self.links.push((var, var));
            return Ok(());
        };
        let sum = proof.fresh()?.var();
        for clause in even_clauses(&[sum, before, var]) {
            self.definitions.add(proof, clause);
        }
        self.links.push((var, sum));
        Ok(())
    }

    /// The unit that gives its value; nothing if it has no variables.
    fn value(&self) -> Option<Lit> {
        self.sum().map(|sum| sum.lit(self.odd))
    }
}

/// The clauses which say that an even number of `vars` are true.
fn even_clauses(vars: &[Var]) -> impl Iterator<Item = Vec<Lit>> {
    let odd_rows = (0..1u32 << vars.len()).filter(|row| row.count_ones() % 2 == 1);
    odd_rows.map(|row| vars.iter().zip(0..).map(|(var, at)| var.lit(row >> at & 1 == 0)).collect())
}

/// Writes steps after which unit propagation knows the sum of `equations`, which are over names and
/// have their clauses in the proof. Returns those to delete once the sum has been used.
pub(super) fn prove_sum(
    proof: &mut Proof,
    equations: &[Equation],
    interrupt: &Interrupt,
) -> Result<Lemmas, Unknown> {
    Ok(sum_of(proof, equations, interrupt)?.definitions)
}

fn sum_of(
    proof: &mut Proof,
    equations: &[Equation],
    interrupt: &Interrupt,
) -> Result<Chain, Unknown> {
    interrupt.check()?;
    match equations {
        [] => Ok(Chain::default()),
        [only] => chain_of(proof, only),
        _ => {
            let (first, second) = equations.split_at(equations.len() / 2);
            let halves = [sum_of(proof, first, interrupt)?, sum_of(proof, second, interrupt)?];
            add(proof, halves)
        }
    }
}

fn chain_of(proof: &mut Proof, equation: &Equation) -> Result<Chain, Unknown> {
    let mut chain = Chain { odd: equation.odd, ..Chain::default() };
    equation.vars.iter().try_for_each(|&var| chain.extend(proof, var))?;
    let mut cases = Lemmas::default();
    cases.add_by_cases(proof, &mut Vec::from_iter(chain.value()), &equation.vars[1..]);
    cases.delete(proof);
    Ok(chain)
}

/// Walks along both chains, and shows at each variable that the three running sums add up to zero.
fn add(proof: &mut Proof, terms: [Chain; 2]) -> Result<Chain, Unknown> {
    let mut total = Chain { odd: terms[0].odd != terms[1].odd, ..Chain::default() };
    let mut rests = terms.each_ref().map(|term| term.links.iter().copied().peekable());
    let mut sums = [None; 2];
    let mut invariant = Lemmas::default();
    while let Some(var) = rests.iter_mut().filter_map(|rest| Some(rest.peek()?.0)).min() {
        let links = rests.each_mut().map(|rest| rest.next_if(|&(next, _)| next == var));
        for (sum, link) in sums.iter_mut().zip(links) {
            *sum = link.map(|(_, running)| running).or(*sum);
        }
        // A variable that is in both chains cancels out.
        if links.contains(&None) {
            total.extend(proof, var)?;
        }
        let running: Vec<Var> = sums.into_iter().chain([total.sum()]).flatten().collect();
        let mut next = Lemmas::default();
        for clause in even_clauses(&running) {
            next.add(proof, clause.iter().copied().chain([var.positive()]));
            next.add(proof, clause);
        }
        std::mem::replace(&mut invariant, next).delete(proof);
    }
    if total.odd || total.sum().is_some() {
        proof.add(total.value().as_slice());
    }
    invariant.delete(proof);
    terms.into_iter().for_each(|term| term.definitions.delete(proof));
    Ok(total)
}
