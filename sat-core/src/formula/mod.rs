//! Formulas: building, parsing, printing, evaluating and normal forms.
//!
//! ```
//! use sat_core::Formula;
//!
//! let (p, q) = (Formula::atom("p"), Formula::atom("q"));
//! let built = (&p & !&q).implies(p);
//! assert_eq!(built, "p ∧ ¬q → p".parse()?);
//! assert_eq!(built.to_string(), "p & ~q -> p");
//! assert!(built.eval(|atom| atom == "q"));
//! # Ok::<(), sat_core::formula::ParseError>(())
//! ```
//!
//! Nothing here recurses, so depth is limited by memory alone, and a subformula that is used
//! twice is stored and visited once.

mod atoms;
mod call;
mod clauses;
pub(crate) mod dag;
mod error;
mod grammar;
mod lex;
mod normal;
mod ops;
mod parse;
mod print;
mod syntax;
mod token;
mod vocabulary;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashSet, FxHasher};

pub use atoms::Atoms;
use dag::Dag;
pub use error::ParseError;
pub use grammar::{Arrow, Grammar};
pub use normal::TooLarge;
pub use print::{Notation, Printer};
pub use syntax::{Syntax, UnknownSyntax};
pub use vocabulary::is_reserved;

/// A propositional formula. Cloning is cheap and shares the structure.
///
/// `!`, `&`, `|` and `^` build not, and, or and xor. Equality compares structure, not meaning.
#[derive(Clone)]
pub struct Formula(Arc<Node>);

struct Node {
    kind: Kind,
    hash: u64,
    size: u64,
}

/// The top of a formula.
#[derive(Clone, Debug)]
pub enum Kind {
    /// True or false.
    Constant(bool),
    /// A named atom.
    Atom(Arc<str>),
    /// A negation.
    Not(Formula),
    /// Two formulas and the connective between them.
    Binary(Connective, [Formula; 2]),
    /// A bound on how many of the formulas are true.
    Count(Bound, usize, Vec<Formula>),
}

/// The binary connectives, from the tightest binding to the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Connective {
    /// Both.
    And,
    /// One or both.
    Or,
    /// Exactly one.
    Xor,
    /// If the first, then the second.
    Implies,
    /// Both or neither.
    Iff,
}

impl Connective {
    /// Its truth table.
    pub fn apply(self, left: bool, right: bool) -> bool {
        match self {
            Connective::And => left && right,
            Connective::Or => left || right,
            Connective::Xor => left != right,
            Connective::Implies => !left || right,
            Connective::Iff => left == right,
        }
    }
}

/// How a count or sum is compared with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// The number or more.
    AtLeast,
    /// The number or less.
    AtMost,
    /// The number itself.
    Exactly,
}

impl Bound {
    /// Whether `value` meets this bound of `limit`.
    pub fn admits<T: Ord>(self, value: T, limit: T) -> bool {
        match self {
            Bound::AtLeast => value >= limit,
            Bound::AtMost => value <= limit,
            Bound::Exactly => value == limit,
        }
    }
}

/// A [`Kind`] without its operands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Head<'a> {
    Constant(bool),
    Atom(&'a str),
    Not,
    Binary(Connective),
    Count(Bound, usize, usize),
}

impl Kind {
    fn head(&self) -> Head<'_> {
        match self {
            Kind::Constant(value) => Head::Constant(*value),
            Kind::Atom(name) => Head::Atom(name),
            Kind::Not(_) => Head::Not,
            Kind::Binary(connective, _) => Head::Binary(*connective),
            Kind::Count(bound, k, operands) => Head::Count(*bound, *k, operands.len()),
        }
    }

    fn operands(&self) -> &[Formula] {
        match self {
            Kind::Constant(_) | Kind::Atom(_) => &[],
            Kind::Not(operand) => std::slice::from_ref(operand),
            Kind::Binary(_, operands) => operands,
            Kind::Count(_, _, operands) => operands,
        }
    }
}

impl From<Kind> for Formula {
    fn from(kind: Kind) -> Formula {
        let mut hasher = FxHasher::default();
        kind.head().hash(&mut hasher);
        let mut size = 1u64;
        for operand in kind.operands() {
            hasher.write_u64(operand.0.hash);
            size = size.saturating_add(operand.0.size);
        }
        Formula(Arc::new(Node { kind, hash: hasher.finish(), size }))
    }
}

impl Formula {
    /// The atom called `name`. Any text will do; letter case matters.
    pub fn atom(name: impl AsRef<str>) -> Formula {
        Kind::Atom(name.as_ref().into()).into()
    }

    /// True or false.
    pub fn constant(value: bool) -> Formula {
        Kind::Constant(value).into()
    }

    /// `left` and `right` joined by `connective`.
    pub fn binary(connective: Connective, left: Formula, right: Formula) -> Formula {
        Kind::Binary(connective, [left, right]).into()
    }

    /// If this, then `conclusion`.
    #[must_use]
    pub fn implies(&self, conclusion: impl Into<Formula>) -> Formula {
        Formula::binary(Connective::Implies, self.clone(), conclusion.into())
    }

    /// This if and only if `other`.
    #[must_use]
    pub fn iff(&self, other: impl Into<Formula>) -> Formula {
        Formula::binary(Connective::Iff, self.clone(), other.into())
    }

    /// The conjunction of `operands`; true if there are none.
    pub fn all(operands: impl IntoIterator<Item = Formula>) -> Formula {
        operands.into_iter().reduce(|a, b| a & b).unwrap_or_else(|| Formula::constant(true))
    }

    /// The disjunction of `operands`; false if there are none.
    pub fn any(operands: impl IntoIterator<Item = Formula>) -> Formula {
        operands.into_iter().reduce(|a, b| a | b).unwrap_or_else(|| Formula::constant(false))
    }

    /// At least `k` of `operands` are true.
    pub fn at_least(k: usize, operands: impl IntoIterator<Item = Formula>) -> Formula {
        Kind::Count(Bound::AtLeast, k, operands.into_iter().collect()).into()
    }

    /// At most `k` of `operands` are true.
    pub fn at_most(k: usize, operands: impl IntoIterator<Item = Formula>) -> Formula {
        Kind::Count(Bound::AtMost, k, operands.into_iter().collect()).into()
    }

    /// Exactly `k` of `operands` are true.
    pub fn exactly(k: usize, operands: impl IntoIterator<Item = Formula>) -> Formula {
        Kind::Count(Bound::Exactly, k, operands.into_iter().collect()).into()
    }

    /// Its top connective and operands.
    pub fn kind(&self) -> &Kind {
        &self.0.kind
    }

    /// The formulas directly under its top connective.
    pub fn operands(&self) -> &[Formula] {
        self.kind().operands()
    }

    /// How many atoms, constants and connectives it has when written out, up to `u64::MAX`.
    /// Sharing can make this far more than what is stored, so look before printing.
    pub fn size(&self) -> u64 {
        self.0.size
    }

    /// Each distinct subformula once, operands first and this formula last.
    pub fn subformulas(&self) -> Vec<&Formula> {
        Dag::new(self).formulas
    }

    /// The names of its atoms, in order of first appearance.
    pub fn atoms(&self) -> Vec<&str> {
        let mut atoms = Vec::new();
        let mut seen_names = FxHashSet::default();
        let mut seen_addresses = FxHashSet::default();
        let mut pending = vec![self];
        while let Some(formula) = pending.pop() {
            match formula.as_atom() {
                Some(name) if seen_names.insert(name) => atoms.push(name),
                None if seen_addresses.insert(formula.address()) => {
                    pending.extend(formula.operands().iter().rev());
                }
                _ => {}
            }
        }
        atoms
    }

    /// Its name, if it is an atom.
    pub fn as_atom(&self) -> Option<&str> {
        match self.kind() {
            Kind::Atom(name) => Some(name),
            _ => None,
        }
    }

    /// Computes a value from the bottom up. `combine` is called once for each distinct
    /// subformula, with the values of its operands.
    pub fn fold<'a, T: Clone>(&'a self, mut combine: impl FnMut(&'a Formula, &[T]) -> T) -> T {
        let dag = Dag::new(self);
        let mut values: Vec<T> = Vec::with_capacity(dag.formulas.len());
        let mut operands = Vec::new();
        for (node, formula) in dag.formulas.iter().enumerate() {
            operands.clear();
            operands.extend(dag.operands(node).iter().map(|&operand| values[operand].clone()));
            values.push(combine(formula, &operands));
        }
        values.swap_remove(dag.root())
    }

    /// Its truth value when each atom has the value that `value_of` gives.
    pub fn eval(&self, mut value_of: impl FnMut(&str) -> bool) -> bool {
        self.fold(|formula, operands: &[bool]| match formula.kind() {
            Kind::Constant(value) => *value,
            Kind::Atom(name) => value_of(name),
            Kind::Not(_) => !operands[0],
            Kind::Binary(connective, _) => connective.apply(operands[0], operands[1]),
            Kind::Count(bound, k, _) => bound.admits(operands.iter().filter(|&&v| v).count(), *k),
        })
    }

    fn address(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Formula) -> bool {
        let mut compared = FxHashSet::default();
        let mut pending = vec![(self, other)];
        while let Some((a, b)) = pending.pop() {
            if Arc::ptr_eq(&a.0, &b.0) {
                continue;
            }
            if a.0.hash != b.0.hash || a.kind().head() != b.kind().head() {
                return false;
            }
            if !a.operands().is_empty() && compared.insert((a.address(), b.address())) {
                pending.extend(a.operands().iter().zip(b.operands()));
            }
        }
        true
    }
}

impl Eq for Formula {}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

/// The derived drop would recurse once for each level of nesting.
impl Drop for Node {
    fn drop(&mut self) {
        fn detach(node: &mut Node, pending: &mut Vec<Formula>) {
            match std::mem::replace(&mut node.kind, Kind::Constant(false)) {
                Kind::Constant(_) | Kind::Atom(_) => {}
                Kind::Not(operand) => pending.push(operand),
                Kind::Binary(_, operands) => pending.extend(operands),
                Kind::Count(_, _, operands) => pending.extend(operands),
            }
        }
        let mut pending = Vec::new();
        detach(self, &mut pending);
        while let Some(formula) = pending.pop() {
            if let Some(mut node) = Arc::into_inner(formula.0) {
                detach(&mut node, &mut pending);
            }
        }
    }
}
