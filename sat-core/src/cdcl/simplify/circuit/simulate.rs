//! Evaluating a circuit on a block of input patterns at once.

use std::sync::Arc;

use rand::Rng;

use super::block::Block;
use super::netlist::{Circuit, TRUE};
use crate::{Lit, Var};

pub(super) struct Simulation {
    circuit: Arc<Circuit>,
    /// By node.
    values: Vec<Block>,
}

impl Simulation {
    pub fn new(circuit: &Arc<Circuit>) -> Simulation {
        let mut values = vec![Block::FALSE; circuit.node_count()];
        values[TRUE.var().index()] = Block::TRUE;
        Simulation { circuit: Arc::clone(circuit), values }
    }

    #[inline]
    pub fn value(&self, lit: Lit) -> Block {
        value_of(&self.values, lit)
    }

    pub fn input(&mut self, node: Var) -> &mut Block {
        &mut self.values[node.index()]
    }

    /// Makes each input true with a chance of 1 in 2 to the power `1 + skew`, or false if `negate`.
    pub fn draw_inputs(&mut self, rng: &mut impl Rng, skew: usize, negate: bool) {
        for node in self.circuit.inputs() {
            let drawn = (0..=skew).fold(Block::TRUE, |all, _| all & Block::random(rng));
            *self.input(node) = drawn.negated_if(negate);
        }
    }

    /// Evaluates the gates.
    pub fn run(&mut self) {
        evaluate(&self.circuit, &mut self.values);
    }

    /// The user's literals that are true in a pattern of the last run that satisfies the constraints.
    pub fn model(&self) -> Option<impl Iterator<Item = Lit>> {
        let mut rows = Block::TRUE;
        for clause in self.circuit.constraints.clauses() {
            rows = rows & !all_false(&self.values, clause);
            if rows == Block::FALSE {
                break;
            }
        }
        let row = rows.first_true_row()?;
        let nodes = self.circuit.inputs().chain(self.circuit.gate_nodes());
        let lits = nodes.map(move |node| node.lit(self.value(node.positive()).get(row)));
        Some(lits.map(|lit| self.circuit.user_lit(lit)))
    }
}

#[inline(always)]
fn value_of(values: &[Block], lit: Lit) -> Block {
    values[lit.var().index()].negated_if(!lit.is_positive())
}

#[inline(always)]
fn all_false(values: &[Block], lits: &[Lit]) -> Block {
    let mut rows = Block::TRUE;
    for &lit in lits {
        rows = rows & value_of(values, !lit);
    }
    rows
}

/// It is compiled twice, and the processor's features choose at run time.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn evaluate(circuit: &Circuit, values: &mut [Block]) {
    for node in circuit.gate_nodes() {
        let mut output = node.positive();
        let mut forced = Block::FALSE;
        for index in circuit.gates[node.index()].evaluated_clauses() {
            let clause = &circuit.definitions[index];
            output = clause[0];
            forced = forced | all_false(values, &clause[1..]);
        }
        // Where these clauses do not force the output, the gate's other clauses force its negation.
        values[node.index()] = forced.negated_if(!output.is_positive());
    }
}
