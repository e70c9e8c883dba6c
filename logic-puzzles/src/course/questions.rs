//! Questions about formulas, answered by a SAT solver. A solver passed in must be new and empty.
//!
//! ```
//! use logic_puzzles::questions::find_model;
//!
//! let model = find_model(&"p & ~q".parse()?, sat_core::Backend::Cdcl.solver())?;
//! assert_eq!(model.and_then(|model| model.value("q")), Some(false));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use sat_core::encode::Tseitin;
use sat_core::formula::Atoms;
use sat_core::reason::{Models, backbone};
use sat_core::{
    ClauseSink, Cnf, Formula, Interrupt, KnowledgeBase, Lit, Model, Solver, Unknown, Var,
};

use crate::order::sorted_atoms;

/// Truth values for atoms, in their natural order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Assignment(Vec<(String, bool)>);

impl Assignment {
    /// Each atom with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.iter().map(|(name, value)| (name.as_str(), *value))
    }

    /// The value of `atom`, if it has one.
    pub fn value(&self, atom: &str) -> Option<bool> {
        self.iter().find(|&(name, _)| name == atom).map(|(_, value)| value)
    }

    /// Whether `formula` is true, taking any other atoms as false.
    pub fn satisfies(&self, formula: &Formula) -> bool {
        let values: FxHashMap<&str, bool> = self.iter().collect();
        formula.eval(|atom| values.get(atom) == Some(&true))
    }

    /// No model is handed out on a solver's word alone.
    fn checked(self, formula: &Formula) -> Result<Assignment, Unknown> {
        match self.satisfies(formula) {
            true => Ok(self),
            false => Err(Unknown::Failed("its model does not satisfy the formula".to_owned())),
        }
    }

    fn read(formula: &Formula, atoms: &Atoms, model: &Model) -> Result<Assignment, Unknown> {
        Assignment::of(formula, |name| atoms.var(name).is_some_and(|var| model.value(var)))
    }

    /// The values of the atoms of `formula`, which they must make true.
    pub(crate) fn of(
        formula: &Formula,
        value: impl Fn(&str) -> bool,
    ) -> Result<Assignment, Unknown> {
        let values = sorted_atoms(formula).into_iter().map(|name| (name.to_owned(), value(name)));
        Assignment(values.collect()).checked(formula)
    }
}

/// Asserts `formula`, and returns its atoms in natural order and their variables.
fn encode<'a>(
    formula: &'a Formula,
    sink: &mut (impl ClauseSink + ?Sized),
) -> (Vec<&'a str>, Vec<Var>) {
    let mut encoder = Tseitin::new();
    encoder.assert(sink, formula);
    let with_var = |name| Some((name, encoder.atoms().var(name)?));
    sorted_atoms(formula).into_iter().filter_map(with_var).unzip()
}

/// Values for all atoms of `formula` that make it true, checked by evaluation.
pub fn find_model(
    formula: &Formula,
    mut solver: Box<dyn Solver>,
) -> Result<Option<Assignment>, Unknown> {
    let mut encoder = Tseitin::new();
    encoder.assert(&mut solver, formula);
    let model = solver.solve().into_model()?;
    model.map(|model| Assignment::read(formula, encoder.atoms(), &model)).transpose()
}

/// Up to `limit` models of `formula`, each checked by evaluation, in the order of a truth table.
pub fn list_models(
    formula: &Formula,
    limit: usize,
    solver: Box<dyn Solver>,
) -> Result<Vec<Assignment>, Unknown> {
    let mut models = Vec::new();
    visit_models(formula, limit, solver, |model| models.push(model))?;
    models.sort_by(|a, b| b.cmp(a));
    Ok(models)
}

/// Passes `visit` the same models, in the order in which they are found.
pub(super) fn visit_models(
    formula: &Formula,
    limit: usize,
    mut solver: Box<dyn Solver>,
    mut visit: impl FnMut(Assignment),
) -> Result<(), Unknown> {
    let (names, vars) = encode(formula, &mut *solver);
    for lits in Models::new(&mut *solver, &[], &vars).take(limit) {
        let values = names.iter().zip(lits?).map(|(&name, lit)| (name.into(), lit.is_positive()));
        visit(Assignment(values.collect()).checked(formula)?);
    }
    Ok(())
}

/// Asserts `formula`, and returns a variable for each of `atoms`, which it need not have.
fn encode_over(
    formula: &Formula,
    atoms: &[String],
    sink: &mut (impl ClauseSink + ?Sized),
) -> (Tseitin, Vec<Var>) {
    let mut encoder = Tseitin::new();
    encoder.assert(sink, formula);
    let vars = atoms.iter().map(|name| encoder.define(sink, &Formula::atom(name)).var()).collect();
    (encoder, vars)
}

/// Passes `visit` up to `limit` different values of `atoms` that some model of `formula` has.
pub(super) fn visit_projections(
    formula: &Formula,
    atoms: &[String],
    limit: usize,
    mut solver: Box<dyn Solver>,
    mut visit: impl FnMut(Vec<bool>),
) -> Result<(), Unknown> {
    let (encoder, vars) = encode_over(formula, atoms, &mut *solver);
    for _ in 0..limit {
        let Some(model) = solver.solve().into_model()? else { break };
        Assignment::read(formula, encoder.atoms(), &model)?;
        visit(vars.iter().map(|&var| model.value(var)).collect());
        let differs: Vec<Lit> = vars.iter().map(|&var| var.lit(!model.value(var))).collect();
        solver.add_clause(&differs);
    }
    Ok(())
}

/// How many such values there are.
pub(super) fn count_projections(
    formula: &Formula,
    atoms: &[String],
    interrupt: &Interrupt,
) -> Result<BigUint, Unknown> {
    let mut cnf = Cnf::new();
    let (_, vars) = encode_over(formula, atoms, &mut cnf);
    sat_core::count_models(&cnf, Some(&vars), interrupt)
}

/// How many assignments to the atoms of `formula` make it true.
pub fn count_models(formula: &Formula, interrupt: &Interrupt) -> Result<BigUint, Unknown> {
    let mut cnf = Cnf::new();
    let (_, vars) = encode(formula, &mut cnf);
    sat_core::count_models(&cnf, Some(&vars), interrupt)
}

/// An atom, and the value that it has in every model unless it is left open.
pub type Settled = (String, Option<bool>);

/// What `formula` settles about each of its atoms; `None` if it has no model.
pub fn settle(
    formula: &Formula,
    mut solver: Box<dyn Solver>,
) -> Result<Option<Vec<Settled>>, Unknown> {
    let (names, vars) = encode(formula, &mut *solver);
    let Some(fixed) = backbone(&mut *solver, &[], &vars)? else { return Ok(None) };
    let values: FxHashMap<Var, bool> =
        fixed.iter().map(|lit| (lit.var(), lit.is_positive())).collect();
    let settled = |(name, var): (&str, Var)| (name.to_owned(), values.get(&var).copied());
    Ok(Some(names.into_iter().zip(vars).map(settled).collect()))
}

/// Whether a conclusion follows, and why. Premises are given by index, and none listed is spare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entailment {
    /// It follows from these premises.
    Follows(Vec<usize>),
    /// These premises contradict each other, so everything follows.
    Inconsistent(Vec<usize>),
    /// This makes every premise true and the conclusion false.
    Countermodel(Assignment),
}

/// Whether `conclusion` is true in every model of `premises`.
pub fn entailment(
    premises: &[Formula],
    conclusion: &Formula,
    solver: Box<dyn Solver>,
) -> Result<Entailment, Unknown> {
    let mut base = KnowledgeBase::with_solver(solver);
    for premise in premises {
        base.tell(premise);
    }
    if let Some(model) = base.model_with(&!conclusion)? {
        let denial = Formula::all(premises.iter().cloned()) & !conclusion;
        return Assignment::read(&denial, base.atoms(), &model).map(Entailment::Countermodel);
    }
    if let Some(conflict) = base.why(&Formula::constant(false))? {
        return Ok(Entailment::Inconsistent(conflict));
    }
    let needed = base.why(conclusion)?;
    needed.map(Entailment::Follows).ok_or(Unknown::Failed("it contradicted itself".to_owned()))
}
