//! Guessing which variables are a circuit's inputs, by peeling gates off from the outputs down.
//!
//! A variable whose remaining clauses define it exactly is a gate that nothing reads, and peeling it
//! off bares the gates below. That settles which way an "xor" points, which its own clauses do not
//! tell. A constraint on a gate keeps it from being peeled, so when peeling stops, the clauses that
//! look like constraints are dropped. A wrong guess costs only time.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::super::super::view::OpenClauses;
use super::super::gates;
use super::definition::{Definition, MAX_TABLE_CLAUSES, classify, find_constraint};
use crate::occurrences::Occurrences;
use crate::{Interrupt, Lit, Unknown, Var};

const VARS_BETWEEN_POLLS: usize = 1 << 12;
/// A variable with more clauses than a table has is tested no more often than this, on the chance
/// that it is a wide gate. Each test reads all its clauses.
const MAX_WIDE_TESTS: u8 = 4;
/// A constraint is sought among a variable's clauses only if they are this few.
const MAX_SUSPECTS: u32 = 24;
/// Marking a gate's clauses reads all the variable's, so only this many gates are marked.
const MAX_GATES_PER_VAR: usize = 2;
/// A wide "exactly one" would be as many wide gates as it has literals.
const MAX_AND_WIDTH: usize = 128;
/// The clauses are no circuit unless one variable in this many has a definition.
const VARS_PER_GATE: usize = 8;

/// From the likeliest input to the least likely.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// No clauses define it.
    Undefined,
    /// Some clauses define it, but it lies on a cycle of definitions or below one.
    Ambiguous,
    /// The gates that were peeled off last come first.
    Peeled(Reverse<u32>),
}

struct Peeler<'a> {
    cnf: &'a OpenClauses<'a>,
    occurrences: &'a Occurrences,
    interrupt: &'a Interrupt,
    /// By clause.
    is_gone: Vec<bool>,
    /// By literal: its remaining clauses.
    counts: Vec<u32>,
    /// By variable.
    roles: Vec<Role>,
    is_queued: Vec<bool>,
    wide_tests: Vec<u8>,
    /// The variables that have lost a clause since they were last tested.
    queue: VecDeque<Var>,
    peeled: u32,
    tests: usize,
    /// The remaining clauses of the variable being tested.
    indices: Vec<usize>,
    clauses: Vec<&'a [Lit]>,
}

/// Every variable, from the likeliest input to the least likely. `None` if few are gates.
pub(super) fn guess_inputs(
    cnf: &OpenClauses,
    occurrences: &Occurrences,
    interrupt: &Interrupt,
) -> Result<Option<Vec<Var>>, Unknown> {
    let mut peeler = Peeler {
        cnf,
        occurrences,
        interrupt,
        is_gone: vec![false; cnf.len()],
        counts: Lit::first(cnf.vars()).map(|lit| occurrences.of(lit).len() as u32).collect(),
        roles: vec![Role::Undefined; cnf.vars()],
        is_queued: vec![true; cnf.vars()],
        wide_tests: vec![0; cnf.vars()],
        queue: Var::first(cnf.vars()).collect(),
        peeled: 0,
        tests: 0,
        indices: Vec::new(),
        clauses: Vec::new(),
    };
    peeler.peel()?;
    if peeler.is_gone.contains(&false) {
        peeler.drop_lone_constraints()?;
    }
    if peeler.is_gone.contains(&false) {
        peeler.drop_all_but_common_gates()?;
    }
    Ok(peeler.into_order())
}

impl Peeler<'_> {
    fn remaining_count(&self, var: Var) -> u32 {
        self.counts[var.positive().index()] + self.counts[var.negative().index()]
    }

    fn remaining(&self, lit: Lit) -> impl Iterator<Item = usize> {
        let all = self.occurrences.of(lit).iter().map(|&index| index as usize);
        all.filter(|&index| !self.is_gone[index])
    }

    /// Fills `indices` and `clauses` for a test of `var`.
    fn gather(&mut self, var: Var) -> Result<(), Unknown> {
        self.indices.clear();
        self.clauses.clear();
        for index in self.occurrences.of_var(var).iter().map(|&index| index as usize) {
            if !self.is_gone[index] {
                self.indices.push(index);
                self.clauses.push(&self.cnf[index]);
            }
        }
        self.tests += 1;
        if self.tests.is_multiple_of(VARS_BETWEEN_POLLS) { self.interrupt.check() } else { Ok(()) }
    }

    fn remove(&mut self, index: usize) {
        self.is_gone[index] = true;
        for lit in &self.cnf[index] {
            self.counts[lit.index()] -= 1;
            if !std::mem::replace(&mut self.is_queued[lit.var().index()], true) {
                self.queue.push_back(lit.var());
            }
        }
    }

    fn peel(&mut self) -> Result<(), Unknown> {
        while let Some(var) = self.queue.pop_front() {
            self.is_queued[var.index()] = false;
            if !self.may_be_gate(var) {
                continue;
            }
            self.gather(var)?;
            if classify(var, &self.clauses) == Definition::Exact {
                self.roles[var.index()] = Role::Peeled(Reverse(self.peeled));
                self.peeled += 1;
                while let Some(index) = self.indices.pop() {
                    self.remove(index);
                }
            }
        }
        Ok(())
    }

    fn may_be_gate(&mut self, var: Var) -> bool {
        let rarer = self.counts[var.positive().index()].min(self.counts[var.negative().index()]);
        if self.remaining_count(var) as usize <= MAX_TABLE_CLAUSES {
            return rarer > 0;
        }
        let is_worth_a_test = rarer == 1 && self.wide_tests[var.index()] < MAX_WIDE_TESTS;
        self.wide_tests[var.index()] += u8::from(is_worth_a_test);
        is_worth_a_test
    }

    /// A gate that reads a variable has it with both signs. So where a single clause keeps a
    /// variable from being peeled, that clause is a constraint.
    fn drop_lone_constraints(&mut self) -> Result<(), Unknown> {
        for var in Var::first(self.cnf.vars()) {
            if (3..=MAX_SUSPECTS).contains(&self.remaining_count(var)) {
                self.gather(var)?;
                if let Some(at) = find_constraint(var, &mut self.clauses) {
                    self.remove(self.indices[at]);
                    self.peel()?;
                }
            }
        }
        Ok(())
    }

    /// The last resort, as it also drops the gates of four or more inputs, but for "and".
    fn drop_all_but_common_gates(&mut self) -> Result<(), Unknown> {
        let cnf = self.cnf;
        let mut is_in_gate = vec![false; cnf.len()];
        let mut marks = vec![false; 2 * cnf.vars()];
        let mut sides: [Vec<&[Lit]>; 2] = Default::default();
        for var in Var::first(cnf.vars()) {
            self.gather(var)?;
            for (side, lit) in sides.iter_mut().zip([var.positive(), var.negative()]) {
                side.clear();
                let clauses = self.remaining(lit).map(|index| &cnf[index]);
                side.extend(clauses.filter(|clause| clause.len() <= MAX_AND_WIDTH));
            }
            for gate in gates::all_gates(var, &sides, &mut marks).take(MAX_GATES_PER_VAR) {
                self.roles[var.index()] = Role::Ambiguous;
                for &index in &self.indices {
                    is_in_gate[index] |= gate.has(var, &cnf[index]);
                }
            }
        }
        for (index, is_in_gate) in is_in_gate.into_iter().enumerate() {
            if !is_in_gate && !self.is_gone[index] {
                self.remove(index);
            }
        }
        self.peel()
    }

    fn into_order(mut self) -> Option<Vec<Var>> {
        let mut order: Vec<Var> = Var::first(self.cnf.vars()).collect();
        for &var in &order {
            if self.roles[var.index()] == Role::Ambiguous && self.remaining_count(var) == 0 {
                // What seemed its definition was that of a gate that reads it.
                self.roles[var.index()] = Role::Undefined;
            }
        }
        // Inputs tend to be read more often than gates are.
        let uses = |var: Var| self.occurrences.of_var(var).len();
        order.sort_by_cached_key(|&var| (self.roles[var.index()], Reverse(uses(var))));
        let defined = self.roles.iter().filter(|&&role| role != Role::Undefined).count();
        (defined * VARS_PER_GATE >= order.len()).then_some(order)
    }
}
