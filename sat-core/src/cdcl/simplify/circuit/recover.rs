//! Recovering a circuit from the inputs up, whatever the order of the clauses and variables.
//!
//! A clause is ready when all its variables but one have their place in the circuit. A variable
//! becomes a gate as soon as its ready clauses define it. When none does, another input is needed.
//! Clauses that end up in no gate are constraints.

use rustc_hash::FxHashMap;

use super::super::super::view::OpenClauses;
use super::block::COLUMNS;
use super::definition::{Definition, MAX_TABLE_CLAUSES, classify, find_constraint};
use super::window::{Derivation, Window};
use crate::occurrences::Occurrences;
use crate::{Interrupt, Lit, Unknown, Var};

const VARS_BETWEEN_POLLS: usize = 1 << 12;
/// How far back a window looks for a gate among its variables.
const RECENT_GATES: usize = 256;
const END: u32 = u32::MAX;

/// Which variables are inputs, and which clauses define the others.
pub(super) struct Layout {
    pub inputs: Vec<Var>,
    /// Each comes after those that it reads.
    pub gates: Vec<(Var, Definition)>,
    /// By variable: its latest ready clause. By clause: the one that was ready before it.
    latest_ready: Vec<u32>,
    earlier_ready: Vec<u32>,
    /// By clause.
    pub is_in_gate: Vec<bool>,
    /// The gates whose clauses are not the formula's.
    pub derived: FxHashMap<Var, Derivation>,
}

impl Layout {
    fn ready_clauses(&self, var: Var) -> impl Iterator<Item = usize> {
        let link = |index: u32| (index != END).then_some(index as usize);
        let latest = link(self.latest_ready[var.index()]);
        std::iter::successors(latest, move |&index| link(self.earlier_ready[index]))
    }

    pub fn clauses_in_gates(&self) -> usize {
        let derived: usize = self.derived.values().map(|gate| gate.clauses.len()).sum();
        derived + self.is_in_gate.iter().filter(|&&is_in_gate| is_in_gate).count()
    }

    /// The clauses that define `var`.
    pub fn gate_clauses<'a>(
        &'a self,
        cnf: &'a OpenClauses,
        var: Var,
    ) -> impl Iterator<Item = &'a [Lit]> {
        let own = self.ready_clauses(var).filter(|&index| self.is_in_gate[index]);
        let derived = self.derived.get(&var).into_iter().flat_map(|gate| gate.clauses.clauses());
        own.map(|index| &cnf[index]).chain(derived)
    }
}

pub(super) struct Builder<'a> {
    cnf: &'a OpenClauses<'a>,
    occurrences: &'a Occurrences,
    interrupt: &'a Interrupt,
    layout: Layout,
    uses_windows: bool,
    /// By clause: how many of its variables have not been passed on yet.
    open: Vec<u32>,
    /// By variable.
    is_placed: Vec<bool>,
    ready_counts: Vec<u32>,
    /// With windows: its clauses that have come within one variable of being ready.
    ties: Vec<u32>,
    /// Scratch space.
    touched: Vec<Var>,
    indices: Vec<usize>,
    clauses: Vec<&'a [Lit]>,
}

impl<'a> Builder<'a> {
    pub fn new(
        cnf: &'a OpenClauses<'a>,
        occurrences: &'a Occurrences,
        interrupt: &'a Interrupt,
    ) -> Builder<'a> {
        Builder {
            cnf,
            occurrences,
            interrupt,
            layout: Layout {
                inputs: Vec::new(),
                gates: Vec::new(),
                latest_ready: vec![END; cnf.vars()],
                earlier_ready: vec![END; cnf.len()],
                is_in_gate: vec![false; cnf.len()],
                derived: FxHashMap::default(),
            },
            uses_windows: false,
            open: cnf.clauses().map(|clause| clause.len() as u32).collect(),
            is_placed: vec![false; cnf.vars()],
            ready_counts: vec![0; cnf.vars()],
            ties: Vec::new(),
            touched: Vec::new(),
            indices: Vec::new(),
            clauses: Vec::new(),
        }
    }

    /// Also finds gates with several outputs, which takes longer.
    pub fn with_windows(self) -> Builder<'a> {
        Builder { uses_windows: true, ties: vec![0; self.cnf.vars()], ..self }
    }

    /// The variable without a place that is most closely tied to those with one.
    pub fn closest(&self) -> Option<Var> {
        let open = Var::first(self.ties.len()).filter(|&var| !self.is_placed(var));
        open.max_by_key(|&var| (self.ties[var.index()], self.occurrences.of_var(var).len()))
    }

    pub fn input_count(&self) -> usize {
        self.layout.inputs.len()
    }

    /// `None` unless every variable has its place.
    pub fn finish(self) -> Option<Layout> {
        self.is_placed.iter().all(|&is_placed| is_placed).then_some(self.layout)
    }

    fn is_placed(&self, var: Var) -> bool {
        self.is_placed[var.index()]
    }

    /// Makes `input` an input unless it has its place, and adds all the gates that this defines.
    pub fn add_input(&mut self, input: Var) -> Result<(), Unknown> {
        if std::mem::replace(&mut self.is_placed[input.index()], true) {
            return Ok(());
        }
        self.layout.inputs.push(input);
        let mut next_gate = self.layout.gates.len();
        let mut placed = Some(input);
        while let Some(var) = placed {
            if (self.layout.inputs.len() + next_gate).is_multiple_of(VARS_BETWEEN_POLLS) {
                self.interrupt.check()?;
            }
            self.pass_on(var);
            placed = self.layout.gates.get(next_gate).map(|&(gate, _)| gate);
            next_gate += 1;
        }
        Ok(())
    }

    /// Tells the clauses of `placed` that it has its place, and makes the gates that this completes.
    fn pass_on(&mut self, placed: Var) {
        let mut touched = std::mem::take(&mut self.touched);
        for &index in self.occurrences.of_var(placed) {
            self.open[index as usize] -= 1;
            if self.open[index as usize] == 1 {
                touched.extend(self.make_ready(index));
            } else if self.open[index as usize] == 2 && self.uses_windows {
                self.cnf[index as usize].iter().for_each(|lit| self.ties[lit.var().index()] += 1);
            }
        }
        touched.sort_unstable();
        touched.dedup();
        touched.drain(..).for_each(|var| self.try_as_gate(var));
        self.touched = touched;
    }

    /// Returns the clause's last variable, if the clause may have completed its definition.
    fn make_ready(&mut self, index: u32) -> Option<Var> {
        let clause = &self.cnf[index as usize];
        let last = clause.iter().map(|lit| lit.var()).find(|&var| !self.is_placed(var))?;
        let latest = &mut self.layout.latest_ready[last.index()];
        self.layout.earlier_ready[index as usize] = std::mem::replace(latest, index);
        self.ready_counts[last.index()] += 1;
        let count = self.ready_counts[last.index()] as usize;
        // The long clause of a wide gate is as long as the gate has clauses.
        (count > 1 && count <= MAX_TABLE_CLAUSES.max(clause.len())).then_some(last)
    }

    fn try_as_gate(&mut self, var: Var) {
        let cnf = self.cnf;
        self.indices.clear();
        self.indices.extend(self.layout.ready_clauses(var));
        self.clauses.clear();
        self.clauses.extend(self.indices.iter().map(|&index| &cnf[index]));
        let mut definition = classify(var, &self.clauses);
        if definition != Definition::Exact
            && let Some(constraint) = find_constraint(var, &mut self.clauses)
        {
            self.indices.remove(constraint);
            definition = Definition::Exact;
        }
        if definition != Definition::Partial {
            self.indices.iter().for_each(|&index| self.layout.is_in_gate[index] = true);
        } else if self.uses_windows
            && let Some(derivation) = self.derive_in_window(var)
        {
            self.layout.derived.insert(var, derivation);
            definition = Definition::Exact;
        } else {
            return;
        }
        self.is_placed[var.index()] = true;
        self.layout.gates.push((var, definition));
    }

    /// The window has the variables of the ready clauses, and the other outputs that `var` shares a
    /// clause with.
    fn derive_in_window(&self, var: Var) -> Option<Derivation> {
        let clauses_of = |var: Var| {
            let indices = self.occurrences.of_var(var).iter().take(MAX_TABLE_CLAUSES);
            indices.map(|&index| &self.cnf[index as usize])
        };
        let read = self.clauses.iter().copied().flatten().map(|lit| lit.var());
        let known = distinct(read.filter(|&other| other != var));
        let reads_known = |other: Var| {
            let mut ready = self.layout.ready_clauses(other).take(MAX_TABLE_CLAUSES);
            let is_inside = |lit: &Lit| lit.var() == other || known.contains(&lit.var());
            ready.any(|index| self.cnf[index].iter().all(is_inside))
        };
        let neighbours = clauses_of(var).flatten().map(|lit| lit.var());
        let open = neighbours.filter(|&other| other != var && !self.is_placed(other));
        let outputs = distinct(open.filter(|&other| reads_known(other)));
        let derive = |known: &[Var]| {
            let mut window = Window::new(known, var, outputs.iter().copied())?;
            let members = window.vars().to_vec();
            members.into_iter().flat_map(clauses_of).for_each(|clause| window.add_clause(clause));
            window.derive()
        };
        derive(&known).or_else(|| {
            // What the latest known gate reads may rule out the values that leave `var` open.
            let recent = self.layout.gates.iter().rev().take(RECENT_GATES);
            let latest = recent.map(|&(gate, _)| gate).find(|gate| known.contains(gate))?;
            let read = self.layout.gate_clauses(self.cnf, latest).flatten().map(|lit| lit.var());
            derive(&distinct(known.iter().copied().chain(read)))
        })
    }
}

/// As many different ones of `vars` as a window can have, in order.
fn distinct(vars: impl Iterator<Item = Var>) -> Vec<Var> {
    let mut found = Vec::new();
    for var in vars {
        if found.len() == COLUMNS {
            break;
        } else if !found.contains(&var) {
            found.push(var);
        }
    }
    found
}
