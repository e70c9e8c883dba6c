//! The solver's side of a DRAT proof.
//!
//! A variable has three numbers: the solver's, the user's, and its *name* in the proof. The name is
//! the user's number, except for a variable that the solver made, or that breaking a symmetry
//! replaced by a new one.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Cdcl;
use super::arena::ClauseRef;
use crate::{Lit, ProofSink, Unknown, Var};

pub(super) struct Proof {
    sink: Box<dyn ProofSink>,
    /// Other solvers write to the same proof, so each deletes only what no other can need.
    pub is_joint: bool,
    /// A technique has its own copy of a circuit, and its lemmas rest on the clauses as they once were.
    pub keeps_formula: bool,
    /// By user variable. Empty while all have their own numbers.
    pub names: Vec<Var>,
    /// The next name that no solver has used. It is known only if no clause can be added later.
    pub next_name: Option<Arc<AtomicUsize>>,
    buffer: Vec<Lit>,
}

impl Proof {
    pub fn new(sink: Box<dyn ProofSink>) -> Proof {
        Proof {
            sink,
            is_joint: false,
            keeps_formula: false,
            names: Vec::new(),
            next_name: None,
            buffer: Vec::new(),
        }
    }

    #[inline]
    pub fn name(&self, user: Lit) -> Lit {
        self.names.get(user.var().index()).map_or(user, |name| name.lit(user.is_positive()))
    }

    pub fn rename(&mut self, user: Var, name: Var) {
        self.names.extend(Var::first(user.index() + 1).skip(self.names.len()));
        self.names[user.index()] = name;
    }

    /// A name that is in no clause, and so may be defined by RAT steps.
    pub fn fresh(&mut self) -> Result<Lit, Unknown> {
        let index = self.next_name.as_ref().map(|next| next.fetch_add(1, Ordering::Relaxed));
        index.and_then(Var::try_new).map(Var::positive).ok_or(Unknown::MemoryLimit)
    }

    /// Adds a clause of names. If it rests on the RAT rule, its pivot comes first.
    pub fn add(&mut self, names: &[Lit]) {
        self.sink.add(names);
    }

    pub fn delete(&mut self, names: &[Lit]) {
        self.sink.delete(names);
    }

    #[inline]
    fn send(&mut self, users: impl Iterator<Item = Lit>, is_deletion: bool) {
        let mut names = std::mem::take(&mut self.buffer);
        names.clear();
        names.extend(users.map(|user| self.name(user)));
        if is_deletion {
            self.sink.delete(&names)
        } else {
            self.sink.add(&names)
        }
        self.buffer = names;
    }

    /// Adds `clause`, of the user's literals, which follows by unit propagation once the variables
    /// `cases` have values.
    pub fn add_by_cases(&mut self, clause: &mut Vec<Lit>, cases: &[Var]) {
        self.add_cases(clause, cases);
        self.send(clause.iter().copied(), false);
        for_each_case(clause, cases, &mut |case, _| {
            if case.len() > 1 {
                self.send(case.iter().copied(), true);
            }
        });
    }

    /// Adds the steps after which such a `clause` follows by unit propagation alone.
    pub fn add_cases(&mut self, clause: &mut Vec<Lit>, cases: &[Var]) {
        for_each_case(clause, cases, &mut |case, later| self.add_by_cases(case, later));
    }

    /// Deletes a clause of the user's literals, unless another solver or a circuit may need it.
    pub fn delete_shared(&mut self, users: impl Iterator<Item = Lit>) {
        if !self.is_joint && !self.keeps_formula {
            self.send(users, true);
        }
    }
}

/// Steps that serve one argument, and are deleted together when it is done.
#[derive(Default)]
pub(super) struct Lemmas(crate::Cnf);

impl Lemmas {
    /// Adds the clause of `names`, less repeats, unless it is always true.
    pub fn add(&mut self, proof: &mut Proof, names: impl IntoIterator<Item = Lit>) {
        let mut clause: Vec<Lit> = names.into_iter().collect();
        let first = clause.first().copied();
        if crate::lit::normalize(&mut clause) {
            if let Some(pivot) = clause.iter().position(|&name| Some(name) == first) {
                clause.swap(0, pivot);
            }
            proof.add(&clause);
            crate::ClauseSink::add_clause(&mut self.0, &clause);
        }
    }

    /// Adds `clause`, which follows by unit propagation once the variables `cases` have values. It
    /// is added with each choice of values for the first few of them, the longest first.
    pub fn add_by_cases(&mut self, proof: &mut Proof, clause: &mut Vec<Lit>, cases: &[Var]) {
        if let Some((var, rest)) = cases.split_first() {
            for value in [true, false] {
                clause.push(var.lit(value));
                self.add_by_cases(proof, clause, rest);
                clause.pop();
            }
        }
        self.add(proof, clause.iter().copied());
    }

    /// Units stay, as checkers differ on what deleting one means.
    pub fn delete(self, proof: &mut Proof) {
        self.0.clauses().filter(|clause| clause.len() > 1).for_each(|clause| proof.delete(clause));
    }
}

impl Cdcl {
    /// Whether an argument that needs new variables may be used.
    pub(super) fn may_define(&self) -> bool {
        self.proof.as_ref().is_none_or(|proof| proof.next_name.is_some())
    }

    /// The proof, if there is one, and the name of each of the solver's variables.
    pub(super) fn proof_and_names(&mut self) -> Option<(&mut Proof, Names)> {
        let vars = Var::first(self.vars());
        let proof = self.proof.as_mut()?;
        let names = vars.map(|var| proof.name(self.variables.export(var.positive())).var());
        let names = Names(names.collect());
        Some((proof, names))
    }

    #[inline]
    pub(super) fn log_add(&mut self, lits: &[Lit]) {
        if let Some(proof) = &mut self.proof {
            proof.send(lits.iter().map(|&lit| self.variables.export(lit)), false);
        }
    }

    /// Deletes a clause of the formula.
    #[inline]
    pub(super) fn log_delete(&mut self, lits: &[Lit]) {
        if let Some(proof) = &mut self.proof {
            proof.delete_shared(lits.iter().map(|&lit| self.variables.export(lit)));
        }
    }

    /// Deletes a clause that this solver added for its own use. Units stay, as in [`Lemmas::delete`].
    pub(super) fn log_forget(&mut self, lits: &[Lit]) {
        if let Some(proof) = &mut self.proof
            && lits.len() > 1
        {
            proof.send(lits.iter().map(|&lit| self.variables.export(lit)), true);
        }
    }

    /// Adds a clause of the user's literals.
    pub(super) fn log_add_users(&mut self, users: impl Iterator<Item = Lit>) {
        if let Some(proof) = &mut self.proof {
            proof.send(users, false);
        }
    }

    /// As [`Cdcl::log_forget`], for the user's literals.
    pub(super) fn log_forget_users(&mut self, users: impl ExactSizeIterator<Item = Lit>) {
        if let Some(proof) = &mut self.proof
            && users.len() > 1
        {
            proof.send(users, true);
        }
    }

    pub(super) fn log_delete_stored(&mut self, clause: ClauseRef) {
        if let Some(proof) = &mut self.proof {
            let users = self.arena.lits(clause).iter().map(|&lit| self.variables.export(lit));
            if self.arena.is_learned(clause) {
                proof.send(users, true);
            } else {
                proof.delete_shared(users);
            }
        }
    }
}

type CaseVisitor<'a> = dyn FnMut(&mut Vec<Lit>, &[Var]) + 'a;

/// Visits `clause` with each of `cases` in turn, after the negations of those before it. The visitor
/// also gets the cases after that one.
fn for_each_case(clause: &mut Vec<Lit>, cases: &[Var], visit: &mut CaseVisitor) {
    let length = clause.len();
    for (at, var) in cases.iter().enumerate() {
        clause.push(var.positive());
        visit(clause, &cases[at + 1..]);
        clause.pop();
        clause.push(var.negative());
    }
    clause.truncate(length);
}

/// By the solver's variable: its name in the proof.
pub(super) struct Names(pub Vec<Var>);

impl Names {
    pub fn of(&self, lit: Lit) -> Lit {
        self.0[lit.var().index()].lit(lit.is_positive())
    }
}
