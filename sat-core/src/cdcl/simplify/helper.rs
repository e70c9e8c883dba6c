//! A small solver for questions about a few of the main solver's clauses. It is the same solver with
//! no simplification, so all that it learns follows from those clauses by unit propagation.

use std::sync::{Arc, Mutex, PoisonError};

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::super::{Cdcl, Options, Technique};
use crate::{Answer, ClauseSink, Cnf, Lit, ProofSink, Solver, Var};

/// What making a helper costs, and each literal or variable that it is given or answers for.
const TICKS_TO_START: u64 = 100;
const TICKS_PER_ITEM: u64 = 2;

struct Learned(Cnf);

impl ProofSink for Learned {
    fn add(&mut self, clause: &[Lit]) {
        self.0.add_clause(clause);
    }

    fn delete(&mut self, _: &[Lit]) {}
}

/// Its variables are numbered from 0 in the order that they are met.
pub(super) struct Helper {
    solver: Cdcl,
    /// By the helper's variable: the main solver's.
    outer: Vec<Var>,
    inner: FxHashMap<Var, Var>,
    learned: Arc<Mutex<Learned>>,
    overhead: u64,
}

impl Helper {
    pub fn new(keeps_lemmas: bool) -> Helper {
        let wanted = [Technique::Focused, Technique::Minimize, Technique::Restart];
        let unwanted =
            Technique::ALL.iter().copied().filter(|technique| !wanted.contains(technique));
        let mut solver = Cdcl::with_options(unwanted.fold(Options::default(), Options::without));
        let learned = Arc::new(Mutex::new(Learned(Cnf::new())));
        if keeps_lemmas {
            solver.set_proof(Arc::clone(&learned));
        }
        Helper {
            solver,
            outer: Vec::new(),
            inner: FxHashMap::default(),
            learned,
            overhead: TICKS_TO_START,
        }
    }

    /// The main solver's variables that it has met, in order.
    pub fn vars(&self) -> &[Var] {
        &self.outer
    }

    pub fn knows(&self, outer: Var) -> bool {
        self.inner.contains_key(&outer)
    }

    pub fn inward(&mut self, outer: Lit) -> Lit {
        let inner = self.inner.entry(outer.var()).or_insert_with(|| {
            self.outer.push(outer.var());
            Var::new(self.outer.len() - 1)
        });
        inner.lit(outer.is_positive())
    }

    pub fn outward(&self, inner: Lit) -> Lit {
        self.outer[inner.var().index()].lit(inner.is_positive())
    }

    pub fn ticks(&self) -> u64 {
        self.overhead + self.solver.stats.ticks
    }

    /// Takes clauses over its own variables.
    pub fn load(&mut self, cnf: &Cnf) {
        self.overhead += TICKS_PER_ITEM * (cnf.lit_count() + cnf.var_count()) as u64;
        self.solver.add_cnf(cnf);
    }

    /// Takes a clause that its last answer proved.
    pub fn conclude(&mut self, clause: &[Lit]) {
        self.learned.lock().unwrap_or_else(PoisonError::into_inner).add(clause);
        self.solver.add_clause(clause);
    }

    /// Starts from random values, so that models differ. It gives up after `ticks` more.
    pub fn solve(&mut self, assumptions: &[Lit], ticks: u64) -> Answer {
        let solver = &mut self.solver;
        solver.backtrack(0);
        solver.phases.saved.iter_mut().for_each(|phase| *phase = solver.rng.random());
        solver.tick_limit = solver.stats.ticks.saturating_add(ticks);
        self.overhead += TICKS_PER_ITEM * solver.vars() as u64;
        solver.solve_assuming(assumptions)
    }

    /// All that it has learned and concluded, in order, in the main solver's literals.
    pub fn lemmas(&self) -> Cnf {
        let learned = self.learned.lock().unwrap_or_else(PoisonError::into_inner);
        let outward = |clause: &[Lit]| clause.iter().map(|&lit| self.outward(lit)).collect();
        learned.0.clauses().map(outward).collect::<Vec<Vec<Lit>>>().into_iter().collect()
    }
}
