//! Congruence closure: two gates with the same function of equivalent inputs have equivalent
//! outputs. It collapses the shared parts of two circuits that are being compared, which search
//! alone does very slowly. It only adds the equivalences; substitution then uses them.

use rustc_hash::FxHashMap;

use super::super::Cdcl;
use super::super::view::OpenClauses;
use super::gates::{self, Gate, INPUT_ROWS, Table};
use crate::lit::normalize;
use crate::union_find::UnionFind;
use crate::{Lit, Var};

/// A wide "exactly one" would be as many wide gates as it has literals.
const MAX_AND_WIDTH: usize = 16;
const GATES_BETWEEN_POLLS: usize = 1024;
/// Comparing gates pays if it merges one in this many variables.
const VARS_PER_MERGE: usize = 1000;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Function {
    And(Box<[Lit]>),
    Table(Table),
}

/// Classes of equivalent literals.
struct Classes(UnionFind);

impl Classes {
    fn find(&mut self, lit: Lit) -> Lit {
        Lit::from_raw(self.0.find(lit.index()) as u32)
    }

    fn merge(&mut self, dropped: Lit, kept: Lit) {
        self.0.merge(dropped.index(), kept.index());
        self.0.merge((!dropped).index(), (!kept).index());
    }

    /// The gate over the representatives of its inputs, in a form that equal gates share.
    fn normal_form(&mut self, output: Lit, function: &Function) -> (Lit, Function) {
        let (inputs, true_rows) = match function {
            Function::Table(table) => (
                table.inputs.iter().flatten().map(|var| self.find(var.positive())).collect(),
                table.true_rows,
            ),
            Function::And(inputs) => {
                let mut inputs: Vec<Lit> = inputs.iter().map(|&lit| self.find(lit)).collect();
                normalize(&mut inputs);
                let Some(rows) = INPUT_ROWS.get(..inputs.len()) else {
                    return (output, Function::And(inputs.into()));
                };
                // A narrow "and" becomes a table, so that it can match one.
                (inputs, rows.iter().fold(u8::MAX, |all, rows| all & rows))
            }
        };
        let vars = gates::input_set(inputs.iter().map(|lit| lit.var())).unwrap_or_default();
        // Merging may have reordered, negated or repeated inputs, so the table is rewritten.
        let old_row = |row: usize| -> usize {
            inputs
                .iter()
                .enumerate()
                .map(|(index, &lit)| {
                    usize::from(gates::rows_of(&vars, lit).unwrap_or(0) >> row & 1) << index
                })
                .sum()
        };
        let true_rows: u8 =
            (0..u8::BITS as usize).map(|row| (true_rows >> old_row(row) & 1) << row).sum();
        // A function and its negation share the form whose first row is false.
        let negate = true_rows & 1 == 1;
        (
            output.negated_if(negate),
            Function::Table(Table {
                inputs: vars,
                true_rows: if negate { !true_rows } else { true_rows },
            }),
        )
    }
}

impl Function {
    fn vars(&self) -> Vec<Var> {
        match self {
            Function::And(inputs) => inputs.iter().map(|lit| lit.var()).collect(),
            Function::Table(table) => table.inputs.iter().flatten().copied().collect(),
        }
    }
}

impl Cdcl {
    fn find_gates(&self) -> Vec<(Lit, Function)> {
        let cnf = OpenClauses::new(&self.arena, &self.watches);
        let occurrences = cnf.occurrences();
        let mut marks = vec![false; 2 * self.vars()];
        let mut found = Vec::new();
        let mut sides: [Vec<&[Lit]>; 2] = Default::default();
        for var in Var::first(self.vars()) {
            if var.index() % GATES_BETWEEN_POLLS == 0 && self.interrupt.check().is_err() {
                return Vec::new();
            }
            for (side, lit) in sides.iter_mut().zip([var.positive(), var.negative()]) {
                side.clear();
                let clauses = occurrences.of(lit).iter().map(|&index| &cnf[index as usize]);
                side.extend(clauses.filter(|clause| clause.len() <= MAX_AND_WIDTH));
            }
            found.extend(gates::all_gates(var, &sides, &mut marks).map(|gate| match gate {
                Gate::And { output, clause } => {
                    let inputs = clause.iter().filter(|&&lit| lit != output).map(|&lit| !lit);
                    (output, Function::And(inputs.collect()))
                }
                Gate::Table(table) => (var.positive(), Function::Table(table)),
            }));
        }
        found
    }

    /// Whether it merged enough to be worth trying again soon.
    pub(super) fn merge_congruent_gates(&mut self) -> bool {
        self.clean();
        let gates = self.find_gates();
        // By variable: the gates that have it as an input.
        let mut readers: Vec<Vec<u32>> = vec![Vec::new(); self.vars()];
        for ((_, function), index) in gates.iter().zip(0..) {
            function.vars().into_iter().for_each(|var| readers[var.index()].push(index));
        }
        let mut classes = Classes(UnionFind::new(2 * self.vars()));
        let mut outputs: FxHashMap<Function, Lit> = FxHashMap::default();
        let mut pending: Vec<u32> = (0..gates.len() as u32).rev().collect();
        let mut merged = 0;
        while !self.inconsistent
            && let Some(index) = pending.pop()
        {
            if pending.len().is_multiple_of(GATES_BETWEEN_POLLS) && self.interrupt.check().is_err()
            {
                break;
            }
            let (output, function) = &gates[index as usize];
            let (output, function) = classes.normal_form(*output, function);
            let output = classes.find(output);
            let mut cases = function.vars();
            let twin = match &function {
                // The gate is constant.
                Function::Table(Table { true_rows: 0, .. }) => {
                    self.derive_by_cases(&mut vec![!output], &cases);
                    continue;
                }
                // It only copies one of its inputs.
                Function::Table(table) if INPUT_ROWS.contains(&table.true_rows) => INPUT_ROWS
                    .iter()
                    .zip(&cases)
                    .find(|(rows, _)| **rows == table.true_rows)
                    .map_or(output, |(_, var)| var.positive()),
                _ => {
                    // Unit propagation equates two "and" gates without a split into cases.
                    if matches!(function, Function::And(_)) {
                        cases.clear();
                    }
                    classes.find(*outputs.entry(function).or_insert(output))
                }
            };
            if twin == output {
                continue;
            }
            self.derive_by_cases(&mut vec![!output, twin], &cases);
            self.derive_by_cases(&mut vec![output, !twin], &cases);
            let (kept, dropped) =
                if readers[twin.var().index()].len() >= readers[output.var().index()].len() {
                    (twin, output)
                } else {
                    (output, twin)
                };
            if kept != !dropped {
                classes.merge(dropped, kept);
                // The gates that read the dropped literal may now equal others.
                let moved = std::mem::take(&mut readers[dropped.var().index()]);
                pending.extend(&moved);
                readers[kept.var().index()].extend(moved);
                merged += 1;
            }
        }
        self.stats.congruent += merged as u64;
        merged * VARS_PER_MERGE > self.vars()
    }

    /// Derives `clause`, which follows by unit propagation once the variables `cases` have values.
    fn derive_by_cases(&mut self, clause: &mut Vec<Lit>, cases: &[Var]) {
        if clause.iter().all(|&lit| !self.is_true(lit)) {
            let mut steps = Vec::new();
            if self.proof.is_some() {
                case_steps(clause, cases, &mut steps);
            }
            steps.iter().for_each(|step| self.log_add(step));
            self.derive(clause);
            steps.iter().for_each(|step| self.log_forget(step));
        }
    }
}

/// `clause` with each choice of values for the first few `cases`, the longest first.
fn case_steps(clause: &mut Vec<Lit>, cases: &[Var], steps: &mut Vec<Vec<Lit>>) {
    let Some((var, rest)) = cases.split_first() else { return };
    for value in [true, false] {
        clause.push(var.lit(value));
        case_steps(clause, rest, steps);
        let mut step = clause.clone();
        if normalize(&mut step) {
            steps.push(step);
        }
        clause.pop();
    }
}
