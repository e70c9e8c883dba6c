//! The link between named atoms and numbered variables.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{ClauseSink, Formula, Lit, Var};

/// Which variable stands for which atom.
#[derive(Clone, Debug, Default)]
pub struct Atoms {
    in_order: Vec<(Arc<str>, Var)>,
    vars: FxHashMap<Arc<str>, Var>,
    names: FxHashMap<Var, Arc<str>>,
}

impl Atoms {
    /// No atoms yet.
    pub fn new() -> Atoms {
        Atoms::default()
    }

    /// The variable of `name`, taken from `sink` if the name is new.
    pub fn intern(&mut self, name: &str, sink: &mut (impl ClauseSink + ?Sized)) -> Var {
        if let Some(var) = self.var(name) {
            return var;
        }
        let (name, var): (Arc<str>, Var) = (name.into(), sink.new_var());
        self.in_order.push((Arc::clone(&name), var));
        self.names.insert(var, Arc::clone(&name));
        self.vars.insert(name, var);
        var
    }

    /// The variable of `name`, if it has one.
    pub fn var(&self, name: &str) -> Option<Var> {
        self.vars.get(name).copied()
    }

    /// The atom that `var` stands for; `None` for a helper variable.
    pub fn name(&self, var: Var) -> Option<&str> {
        self.names.get(&var).map(|name| &**name)
    }

    /// `lit` as an atom or a negated atom; `None` for a helper variable.
    pub fn formula(&self, lit: Lit) -> Option<Formula> {
        let atom = Formula::atom(self.name(lit.var())?);
        Some(if lit.is_positive() { atom } else { !atom })
    }

    /// Every atom with its variable, in order of first use.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, Var)> + Clone {
        self.in_order.iter().map(|(name, var)| (&**name, *var))
    }

    /// The number of atoms.
    pub fn len(&self) -> usize {
        self.in_order.len()
    }

    /// Whether there are no atoms.
    pub fn is_empty(&self) -> bool {
        self.in_order.is_empty()
    }
}
