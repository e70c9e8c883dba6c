//! A small solver for questions about a few of the main solver's clauses. It is the same solver with
//! no simplification, so all that it learns follows from those clauses by unit propagation.

use std::ops::Range;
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
    buffer: Vec<Lit>,
}

impl Helper {
    pub fn new(main: &Cdcl) -> Helper {
        use Technique::{Focused, Minimize, Reduce, Restart, ReuseTrail};
        let wanted = [Focused, Minimize, Restart, ReuseTrail, Reduce];
        let unwanted =
            Technique::ALL.iter().copied().filter(|technique| !wanted.contains(technique));
        let mut solver = Cdcl::with_options(unwanted.fold(Options::default(), Options::without));
        let learned = Arc::new(Mutex::new(Learned(Cnf::new())));
        solver.set_interrupt(main.interrupt.clone());
        if main.proof.is_some() {
            solver.set_proof(Arc::clone(&learned));
        }
        Helper {
            solver,
            outer: Vec::new(),
            inner: FxHashMap::default(),
            learned,
            overhead: TICKS_TO_START,
            buffer: Vec::new(),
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

    pub fn conflicts(&self) -> u64 {
        self.solver.stats.conflicts
    }

    pub fn add_outer_clause(&mut self, outer: impl Iterator<Item = Lit>) {
        let mut clause = std::mem::take(&mut self.buffer);
        clause.clear();
        clause.extend(outer.map(|lit| self.inward(lit)));
        self.overhead += TICKS_PER_ITEM * clause.len() as u64;
        self.solver.add_clause(&clause);
        self.buffer = clause;
    }

    /// Makes the `outer` variable the next to be decided.
    pub fn favour(&mut self, outer: Var) {
        let inner = self.inward(outer.positive());
        if let Some(lit) = self.solver.variables.internal(inner) {
            self.solver.queue.bump_all([lit.var()].into_iter());
            self.solver.queue.rewind();
        }
    }

    pub fn lemma_count(&self) -> usize {
        self.learned.lock().unwrap_or_else(PoisonError::into_inner).0.len()
    }

    /// Visits some of what it has learned and concluded, in order, in outer literals.
    pub fn visit_lemmas(&self, range: Range<usize>, mut visit: impl FnMut(&[Lit])) {
        let learned = self.learned.lock().unwrap_or_else(PoisonError::into_inner);
        let mut lemma = Vec::new();
        for index in range {
            lemma.clear();
            lemma.extend(learned.0[index].iter().map(|&lit| self.outward(lit)));
            visit(&lemma);
        }
    }

    /// Takes a clause that its last answer proved.
    pub fn conclude(&mut self, clause: &[Lit]) {
        self.learned.lock().unwrap_or_else(PoisonError::into_inner).add(clause);
        self.solver.add_clause(clause);
    }

    /// Makes the next search start from random values, so that its model differs from the last.
    pub fn draw_phases(&mut self) {
        let solver = &mut self.solver;
        solver.backtrack(0);
        solver.phases.saved.iter_mut().for_each(|phase| *phase = solver.rng.random());
        self.overhead += TICKS_PER_ITEM * solver.vars() as u64;
    }

    /// It gives up after `ticks` more.
    pub fn solve(&mut self, assumptions: &[Lit], ticks: u64) -> Answer {
        self.solver.tick_limit = self.solver.stats.ticks.saturating_add(ticks);
        self.solver.solve_assuming(assumptions)
    }
}
