//! Techniques that see the clauses as a circuit, which is what most tools encode.
//!
//! `inputs` or `few_inputs` guess the circuit's inputs, and `recover` finds the gates above them. The
//! result is a `netlist`, which can be simulated. `sweep` and `enumerate` draw conclusions from it, and
//! `turns` decides when they run.

mod block;
mod classes;
mod compare;
mod definition;
mod enumerate;
mod few_inputs;
mod inputs;
mod netlist;
mod prover;
mod recover;
mod simulate;
mod sweep;
mod turns;
mod twins;
mod window;

use super::super::Cdcl;
use super::super::view::OpenClauses;
use crate::{Unknown, Var};
use netlist::Circuit;
use recover::{Builder, Layout};
pub(super) use turns::Turns;

/// A circuit has fewer binary clauses than this, as a percentage. Mutual exclusions have more.
const MAX_BINARY_PERCENT: usize = 85;
/// And at least one of its clauses in this many is in a gate.
const CLAUSES_PER_GATE_CLAUSE: usize = 2;
/// If more than one clause in this many is left as a constraint, the inputs may be wrongly guessed.
const CLAUSES_PER_CONSTRAINT: usize = 20;
/// A circuit with more clauses is not searched for a few inputs.
const MAX_CLAUSES_FOR_FEW_INPUTS: usize = 200_000;

impl Cdcl {
    fn recover_circuit(&mut self, likely_inputs: &[Var]) -> Result<Option<Circuit>, Unknown> {
        self.clean();
        let cnf = OpenClauses::new(&self.arena, &self.watches);
        let layout = self.lay_out(&cnf, likely_inputs)?;
        if layout.gates.is_empty()
            || layout.clauses_in_gates() * CLAUSES_PER_GATE_CLAUSE < cnf.len()
        {
            return Ok(None);
        }
        let circuit = Circuit::new(&cnf, &layout, &self.variables);
        if let Some(proof) = &mut self.proof {
            for derivation in layout.derived.values() {
                let export = |var: &Var| self.variables.export(var.positive()).var();
                let cases: Vec<Var> = derivation.cases.iter().map(export).collect();
                for clause in derivation.clauses.clauses() {
                    proof.add_by_cases(&mut self.variables.export_all(clause).to_vec(), &cases);
                }
            }
        }
        Ok(Some(circuit))
    }

    /// The user's variables, from the likeliest input to the least likely. `None` if the clauses are
    /// no circuit.
    pub(super) fn likely_inputs(&self) -> Option<Vec<Var>> {
        let cnf = OpenClauses::new(&self.arena, &self.watches);
        if 100 * cnf.binary_count() > MAX_BINARY_PERCENT * cnf.len() {
            return None;
        }
        let order = inputs::guess_inputs(&cnf, &cnf.occurrences(), &self.interrupt).ok()??;
        let export = |var: Var| self.variables.export(var.positive()).var();
        Some(order.into_iter().map(export).collect())
    }

    fn lay_out(&self, cnf: &OpenClauses, likely_inputs: &[Var]) -> Result<Layout, Unknown> {
        let occurrences = cnf.occurrences();
        let mut builder = Builder::new(cnf, &occurrences, &self.interrupt);
        for lit in likely_inputs.iter().filter_map(|var| self.variables.internal(var.positive())) {
            builder.add_input(lit.var())?;
        }
        let layout = builder.finish().ok_or(Unknown::SearchLimit)?;
        let constraints = cnf.len().saturating_sub(layout.clauses_in_gates());
        let is_doubtful = constraints * CLAUSES_PER_CONSTRAINT > cnf.len();
        if !is_doubtful || cnf.len() > MAX_CLAUSES_FOR_FEW_INPUTS {
            return Ok(layout);
        }
        let max_inputs = enumerate::MAX_INPUTS.min(layout.inputs.len() / 2);
        let few = few_inputs::find_few_inputs(cnf, &occurrences, max_inputs, &self.interrupt)?;
        Ok(few.unwrap_or(layout))
    }
}
