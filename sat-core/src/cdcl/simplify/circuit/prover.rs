//! A small solver that answers questions about a circuit's nodes from the gates below them.
//!
//! It takes gates as questions need them, with merged nodes replaced, and keeps what it has learned
//! for the next question. Every clause it has follows from the formula by unit propagation.

use std::collections::BinaryHeap;
use std::sync::Arc;

use super::super::super::Cdcl;
use super::super::helper::Helper;
use super::netlist::{Circuit, TRUE};
use crate::{Answer, Lit, Model, Var};

const TICKS_PER_GATE_WALKED: u64 = 4;

/// By node: an earlier literal that it is proved to equal, which may be a constant, or else its own.
pub(super) struct Representatives(Vec<Lit>);

impl Representatives {
    pub fn new(nodes: usize) -> Representatives {
        Representatives(Var::first(nodes).map(Var::positive).collect())
    }

    #[inline]
    pub fn of(&self, mut lit: Lit) -> Lit {
        // A later pass may have merged the representative itself.
        while self.0[lit.var().index()].var() != lit.var() {
            lit = self.0[lit.var().index()].negated_if(!lit.is_positive());
        }
        lit
    }

    pub fn merge(&mut self, dropped: Lit, kept: Lit) {
        self.0[dropped.var().index()] = kept.negated_if(!dropped.is_positive());
    }
}

pub(super) enum Verdict {
    Proved,
    /// Values that satisfy the gates taken, and not the claim.
    Refuted(Model),
    Undecided,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The last walk that met the node.
    walk: u32,
    is_loaded: bool,
    /// All the gates below it are loaded too.
    is_cone_loaded: bool,
}

pub(super) struct Prover {
    circuit: Arc<Circuit>,
    /// Its outer variables are nodes.
    helper: Helper,
    /// By node.
    visits: Vec<Visit>,
    walks: u32,
    /// How many of the helper's lemmas are in the proof.
    logged: usize,
    /// Those of earlier helpers.
    spent_ticks: u64,
}

impl Prover {
    pub fn new(circuit: &Arc<Circuit>, solver: &Cdcl) -> Prover {
        Prover {
            circuit: Arc::clone(circuit),
            helper: Helper::new(solver),
            visits: vec![Visit::default(); circuit.node_count()],
            walks: 0,
            logged: 0,
            spent_ticks: 0,
        }
    }

    pub fn ticks(&self) -> u64 {
        self.spent_ticks + self.helper.ticks()
    }

    pub fn node_count(&self) -> usize {
        self.helper.vars().len()
    }

    pub fn conflicts(&self) -> u64 {
        self.helper.conflicts()
    }

    /// Forgets all gates and lemmas.
    pub fn reset(&mut self, solver: &mut Cdcl) {
        self.helper.visit_lemmas(0..self.logged, |lemma| {
            solver.log_forget_users(lemma.iter().map(|&lit| self.circuit.user_lit(lit)));
        });
        self.helper.vars().iter().for_each(|node| self.visits[node.index()] = Visit::default());
        self.spent_ticks = self.ticks();
        self.helper = Helper::new(solver);
        self.logged = 0;
    }

    /// Takes the `size` highest gates at and below `roots`, and makes them the first to be decided.
    pub fn load_window(&mut self, roots: [Lit; 2], size: usize, merged: &Representatives) {
        self.walks += 1;
        let circuit = Arc::clone(&self.circuit);
        let mut frontier: BinaryHeap<Var> =
            roots.iter().map(|lit| lit.var()).filter(|&node| circuit.is_gate(node)).collect();
        let mut window = Vec::new();
        while window.len() < size
            && let Some(node) = frontier.pop()
        {
            self.load_gate(node, merged);
            window.push(node);
            for fanin in circuit.fanins(node).map(|lit| merged.of(lit).var()) {
                let last_walk = std::mem::replace(&mut self.visits[fanin.index()].walk, self.walks);
                if last_walk != self.walks && circuit.is_gate(fanin) {
                    frontier.push(fanin);
                }
            }
        }
        self.spent_ticks += TICKS_PER_GATE_WALKED * window.len() as u64;
        window.iter().rev().for_each(|&node| self.helper.favour(node));
    }

    /// Takes all the gates at and below `roots`.
    pub fn load_cone(&mut self, roots: &[Lit], merged: &Representatives) {
        let circuit = Arc::clone(&self.circuit);
        let mut pending: Vec<Var> = roots.iter().map(|&lit| merged.of(lit).var()).collect();
        let mut cone = Vec::new();
        while let Some(node) = pending.pop() {
            let visit = &mut self.visits[node.index()];
            if circuit.is_gate(node) && !std::mem::replace(&mut visit.is_cone_loaded, true) {
                cone.push(node);
                pending.extend(circuit.fanins(node).map(|lit| merged.of(lit).var()));
            }
        }
        cone.sort_unstable();
        cone.into_iter().for_each(|node| self.load_gate(node, merged));
    }

    fn load_gate(&mut self, node: Var, merged: &Representatives) {
        if std::mem::replace(&mut self.visits[node.index()].is_loaded, true) {
            return;
        }
        // A reset finds the node through the helper, even if constants satisfy all its clauses.
        self.helper.inward(node.positive());
        for clause in Arc::clone(&self.circuit).clauses_of(node) {
            self.add_clause(clause.iter().map(|&lit| merged.of(lit)));
        }
    }

    fn add_clause(&mut self, lits: impl Iterator<Item = Lit> + Clone) {
        if lits.clone().all(|lit| lit != TRUE) {
            self.helper.add_outer_clause(lits.filter(|&lit| lit != !TRUE));
        }
    }

    /// Tells it of a clause that was proved, if it has a use for it.
    pub fn learn(&mut self, clause: [Lit; 2]) {
        if clause.iter().all(|lit| lit.var() == TRUE.var() || self.helper.knows(lit.var())) {
            self.add_clause(clause.into_iter());
        }
    }

    /// Tries to prove `clause` within `ticks`. If it does, the solver gets the clause.
    pub fn prove(&mut self, clause: [Lit; 2], ticks: u64, solver: &mut Cdcl) -> Verdict {
        if clause.contains(&TRUE) {
            return Verdict::Proved;
        }
        let open = clause.into_iter().filter(|&lit| lit != !TRUE);
        let denial: Vec<Lit> = open.clone().map(|lit| self.helper.inward(!lit)).collect();
        match self.helper.solve(&denial, ticks) {
            Answer::Sat(model) => Verdict::Refuted(model),
            Answer::Unknown(_) => Verdict::Undecided,
            Answer::Unsat(failed) => {
                self.log_lemmas(solver);
                if failed.is_empty() {
                    solver.refute();
                }
                let users: Vec<Lit> = open.map(|lit| self.circuit.user_lit(lit)).collect();
                solver.derive_users(&users);
                Verdict::Proved
            }
        }
    }

    /// Refutes the solver's formula, if the constraints contradict the gates within `ticks`.
    pub fn refute_constraints(&mut self, merged: &Representatives, ticks: u64, solver: &mut Cdcl) {
        for clause in Arc::clone(&self.circuit).constraints.clauses() {
            self.load_cone(clause, merged);
            self.add_clause(clause.iter().map(|&lit| merged.of(lit)));
        }
        if self.helper.solve(&[], ticks).is_unsat() {
            self.log_lemmas(solver);
            solver.refute();
        }
    }

    /// Lemmas wait until something is proved, as the proof needs none of them otherwise.
    fn log_lemmas(&mut self, solver: &mut Cdcl) {
        let learned = self.helper.lemma_count();
        self.helper.visit_lemmas(self.logged..learned, |lemma| {
            solver.log_add_users(lemma.iter().map(|&lit| self.circuit.user_lit(lit)));
        });
        self.logged = learned;
    }

    /// The values that `model` gives to the inputs that this prover has.
    pub fn inputs_in(&self, model: &Model) -> impl Iterator<Item = Lit> {
        let values = model.lits().map(|lit| self.helper.outward(lit));
        values.filter(|lit| !self.circuit.is_gate(lit.var()))
    }
}
