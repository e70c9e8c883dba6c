//! A recovered circuit: its gates in order, and the constraints on them.
//!
//! A circuit numbers its variables itself, and calls them nodes. Node 0 is the constant true, the
//! inputs come next, and then the gates by their distance from the inputs.

use std::ops::Range;

use super::super::super::variables::Variables;
use super::super::super::view::OpenClauses;
use super::definition::Definition;
use super::recover::Layout;
use crate::{ClauseSink, Cnf, Lit, Var};

/// The literal of node 0 that is always true.
pub(super) const TRUE: Lit = Lit::from_raw(0);

const SIMULATED_LITS_PER_TICK: usize = 14;

/// Where a gate's clauses are. Each starts with the gate's literal.
#[derive(Clone, Copy, Default)]
pub(super) struct Gate {
    start: u32,
    /// The clauses before this all have the same literal of the gate, and are enough to evaluate it.
    middle: u32,
    end: u32,
}

impl Gate {
    #[inline(always)]
    pub fn evaluated_clauses(self) -> Range<usize> {
        self.start as usize..self.middle as usize
    }
}

pub(super) struct Circuit {
    /// By node after the first: the user's variable.
    vars: Vec<Var>,
    pub input_count: usize,
    /// By node. An input has no clauses.
    pub gates: Vec<Gate>,
    pub definitions: Cnf,
    /// Values that the gates compute are a model if they satisfy these.
    pub constraints: Cnf,
}

impl Circuit {
    pub fn new(cnf: &OpenClauses, layout: &Layout, variables: &Variables) -> Circuit {
        let mut levels = vec![0u32; cnf.vars()];
        for &(var, _) in &layout.gates {
            let read = layout.gate_clauses(cnf, var).flatten();
            levels[var.index()] = 1 + read.map(|lit| levels[lit.var().index()]).max().unwrap_or(0);
        }
        let depth = levels.iter().max().map_or(0, |&deepest| deepest as usize);
        let mut by_level = vec![Vec::new(); depth + 1];
        layout.gates.iter().for_each(|&gate| by_level[levels[gate.0.index()] as usize].push(gate));
        let gates = by_level.concat();
        let vars: Vec<Var> =
            layout.inputs.iter().copied().chain(gates.iter().map(|gate| gate.0)).collect();
        let mut nodes = vec![TRUE.var(); cnf.vars()];
        for (index, var) in vars.iter().enumerate() {
            nodes[var.index()] = Var::new(index + 1);
        }
        let inward = |lit: &Lit| nodes[lit.var().index()].lit(lit.is_positive());

        let mut circuit = Circuit {
            vars: vars.iter().map(|var| variables.export(var.positive()).var()).collect(),
            input_count: layout.inputs.len(),
            gates: vec![Gate::default(); 1 + layout.inputs.len()],
            definitions: Cnf::new(),
            constraints: Cnf::new(),
        };
        let mut clauses = Cnf::new();
        let mut lits = Vec::new();
        for (var, definition) in gates {
            clauses.clear();
            for clause in layout.gate_clauses(cnf, var) {
                lits.clear();
                lits.extend(clause.iter().map(inward));
                // The gate is the highest node of its clauses.
                lits.sort_unstable();
                lits.reverse();
                clauses.add_clause(&lits);
            }
            circuit.add_gate(&clauses, definition);
        }
        for index in (0..cnf.len()).filter(|&index| !layout.is_in_gate[index]) {
            lits.clear();
            lits.extend(cnf[index].iter().map(inward));
            circuit.constraints.add_clause(&lits);
        }
        circuit
    }

    fn add_gate(&mut self, clauses: &Cnf, definition: Definition) {
        let side =
            |value: bool| clauses.clauses().filter(move |clause| clause[0].is_positive() == value);
        let size = |value: bool| side(value).flatten().count();
        // A side with no clauses would not tell its sign.
        let is_positive_smaller = size(false) == 0 || (1..size(false)).contains(&size(true));
        let start = self.definitions.len() as u32;
        side(is_positive_smaller).for_each(|clause| self.definitions.add_clause(clause));
        let middle = self.definitions.len() as u32;
        for clause in side(!is_positive_smaller) {
            self.definitions.add_clause(clause);
            if definition == Definition::Restricting {
                self.constraints.add_clause(clause);
            }
        }
        self.gates.push(Gate { start, middle, end: self.definitions.len() as u32 });
    }

    pub fn node_count(&self) -> usize {
        self.gates.len()
    }

    pub fn first_gate(&self) -> usize {
        1 + self.input_count
    }

    /// What evaluating all gates on one block of patterns costs.
    pub fn ticks_to_simulate(&self) -> u64 {
        (1 + self.definitions.lit_count() / SIMULATED_LITS_PER_TICK) as u64
    }

    pub fn inputs(&self) -> impl ExactSizeIterator<Item = Var> + Clone + use<> {
        Var::first(self.first_gate()).skip(1)
    }

    pub fn gate_nodes(&self) -> impl DoubleEndedIterator<Item = Var> + use<> {
        Var::first(self.node_count()).skip(self.first_gate())
    }

    pub fn is_gate(&self, node: Var) -> bool {
        node.index() > self.input_count
    }

    pub fn clauses_of(&self, node: Var) -> impl Iterator<Item = &[Lit]> {
        let gate = self.gates[node.index()];
        (gate.start..gate.end).map(|index| &self.definitions[index as usize])
    }

    /// The literals that the gate `node` reads, with repeats.
    pub fn fanins(&self, node: Var) -> impl Iterator<Item = Lit> {
        self.clauses_of(node).flat_map(|clause| &clause[1..]).copied()
    }

    /// The user's literal for that of a node other than the constant.
    pub fn user_lit(&self, lit: Lit) -> Lit {
        self.vars[lit.var().index() - 1].lit(lit.is_positive())
    }
}
