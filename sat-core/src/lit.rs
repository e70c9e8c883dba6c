//! Variables and literals.

use std::fmt;
use std::ops::Not;

/// A propositional variable. Indices count from 0; DIMACS numbers count from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    /// How many variables there can be.
    pub const LIMIT: usize = 1 << 28;

    /// The variable with this index, or `None` at [`Var::LIMIT`] and beyond.
    pub fn try_new(index: usize) -> Option<Var> {
        (index < Var::LIMIT).then_some(Var(index as u32))
    }

    /// The variable with this index.
    ///
    /// # Panics
    /// At [`Var::LIMIT`] and beyond. Use [`Var::try_new`] for an index that comes from input.
    #[inline]
    pub fn new(index: usize) -> Var {
        assert!(index < Var::LIMIT, "variable index past Var::LIMIT");
        Var(index as u32)
    }

    /// The first `count` variables, in order.
    pub fn first(count: usize) -> impl DoubleEndedIterator<Item = Var> + ExactSizeIterator + Clone {
        (0..count.min(Var::LIMIT) as u32).map(Var)
    }

    /// Its position, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that is true when this variable has `value`.
    #[inline]
    pub fn lit(self, value: bool) -> Lit {
        Lit(self.0 << 1 | u32::from(!value))
    }

    /// The literal that says this variable is true.
    #[inline]
    pub fn positive(self) -> Lit {
        self.lit(true)
    }

    /// The literal that says this variable is false.
    #[inline]
    pub fn negative(self) -> Lit {
        self.lit(false)
    }
}

/// A variable or its negation. `!lit` is the opposite literal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Lit(u32);

impl Lit {
    /// The literal that DIMACS writes as `number`; `None` for 0 and past [`Var::LIMIT`].
    #[inline]
    pub fn from_dimacs(number: i32) -> Option<Lit> {
        let index = (number.unsigned_abs() as usize).checked_sub(1)?;
        Some(Var::try_new(index)?.lit(number > 0))
    }

    /// The number that DIMACS writes for it.
    #[inline]
    pub fn to_dimacs(self) -> i32 {
        let number = (self.0 >> 1) as i32 + 1;
        if self.is_positive() { number } else { -number }
    }

    /// Its variable.
    #[inline]
    pub fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    /// Whether it says that its variable is true.
    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its position in a table of literals: twice the variable's index, plus one if negative.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The opposite literal if `negate` holds, else this one.
    #[inline]
    pub fn negated_if(self, negate: bool) -> Lit {
        Lit(self.0 ^ u32::from(negate))
    }

    /// Both literals of each of the first `vars` variables, in the order of their indices.
    pub(crate) fn first(vars: usize) -> impl Iterator<Item = Lit> + Clone {
        (0..2 * vars as u32).map(Lit)
    }

    /// The clause arena keeps headers and literals in one array of this type.
    #[inline]
    pub(crate) const fn from_raw(raw: u32) -> Lit {
        Lit(raw)
    }

    #[inline]
    pub(crate) const fn raw(self) -> u32 {
        self.0
    }
}

impl Not for Lit {
    type Output = Lit;

    #[inline]
    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

impl fmt::Display for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_dimacs().fmt(f)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.positive(), f)
    }
}

impl fmt::Debug for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Sorts `clause` and drops repeats. Returns false if it holds a literal and its negation.
pub(crate) fn normalize(clause: &mut Vec<Lit>) -> bool {
    clause.sort_unstable();
    clause.dedup();
    clause.windows(2).all(|pair| pair[0] != !pair[1])
}

/// The resolvent: the literals of both clauses but those of `pivot`, sorted.
pub(crate) fn resolve(left: &[Lit], right: &[Lit], pivot: Var) -> Vec<Lit> {
    let mut lits: Vec<Lit> =
        left.iter().chain(right).copied().filter(|lit| lit.var() != pivot).collect();
    lits.sort();
    lits.dedup();
    lits
}

/// How many variables it takes to cover `lits`.
pub(crate) fn vars_needed(lits: &[Lit]) -> usize {
    lits.iter().map(|lit| lit.var().index() + 1).max().unwrap_or(0)
}
