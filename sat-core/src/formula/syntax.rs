//! The conventions by which a formula can be read, and the operators that they disagree on.

use std::fmt;
use std::str::FromStr;

use super::{Connective, Formula};

/// How a formula's text is read. Each reads the signs of [`Syntax::Standard`] too.
///
/// ```
/// use sat_core::Formula;
/// use sat_core::formula::Syntax;
///
/// let read = |text, syntax| Formula::parse_in(text, syntax).unwrap().to_string();
/// assert_eq!(read("PvQ^T", Syntax::Textbook), "P | Q & true");
/// assert_eq!(read("AB' + C", Syntax::Boolean), "A & ~B | C");
/// assert_eq!(read("a == b && c", Syntax::Programmer), "(a <-> b) & c");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Syntax {
    /// Atoms are words. Signs that courses use in more than one way are refused.
    #[default]
    Standard,
    /// Atoms are single letters. `v` is or, `^` and `.` are and, `>` is implies, and `T` and `F`
    /// are the constants.
    Textbook,
    /// As [`Syntax::Textbook`], but `T` and `F` are atoms, as they are in *forall x*.
    Forallx,
    /// Atoms are single letters. `+` is or, a product is and, and a prime is not.
    Boolean,
    /// `^`, `==`, `!=` and `c ? a : b`, with the precedence of C.
    Programmer,
}

impl Syntax {
    /// Every syntax.
    pub const ALL: &[Syntax] = <Syntax as strum::VariantArray>::VARIANTS;

    /// Its name on a command line and in files.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether each atom is one letter, perhaps with an index.
    pub fn has_letters_for_atoms(self) -> bool {
        self.has_v_for_or() || self == Syntax::Boolean
    }

    pub(super) fn has_v_for_or(self) -> bool {
        matches!(self, Syntax::Textbook | Syntax::Forallx)
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no [`Syntax`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no such notation; choose standard, textbook, forallx, boolean or programmer")]
#[non_exhaustive]
pub struct UnknownSyntax;

/// Reads a [`Syntax::name`] in any letter case. Spaces do not count.
impl FromStr for Syntax {
    type Err = UnknownSyntax;

    fn from_str(name: &str) -> Result<Syntax, UnknownSyntax> {
        let name: String = name.split_whitespace().collect();
        let found = Syntax::ALL.iter().find(|syntax| syntax.name().eq_ignore_ascii_case(&name));
        found.copied().ok_or(UnknownSyntax)
    }
}

/// How tightly an operator binds, from the tightest. No one writer uses all of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Equality,
    And,
    BitwiseXor,
    Or,
    LogicalAnd,
    LogicalOr,
    Xor,
    Implies,
    Iff,
    Equivalent,
    Entails,
}

/// A sign between two formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Operator {
    pub connective: Connective,
    is_negated: bool,
    /// Whether `a self b self c` means `(a self b) & (b self c)`.
    pub is_chained: bool,
    pub precedence: Precedence,
}

impl Operator {
    pub const AND: Operator = Operator::new(Connective::And, Precedence::And);
    pub const OR: Operator = Operator::new(Connective::Or, Precedence::Or);
    pub const XOR: Operator = Operator::new(Connective::Xor, Precedence::Xor);
    pub const IMPLIES: Operator = Operator::new(Connective::Implies, Precedence::Implies);
    pub const IFF: Operator = Operator::new(Connective::Iff, Precedence::Iff);
    pub const NAND: Operator = Operator { is_negated: true, ..Operator::AND };
    pub const NOR: Operator = Operator { is_negated: true, ..Operator::OR };
    pub const XNOR: Operator = Operator { is_negated: true, ..Operator::XOR };

    const fn new(connective: Connective, precedence: Precedence) -> Operator {
        Operator { connective, is_negated: false, is_chained: false, precedence }
    }

    pub const fn with_precedence(self, precedence: Precedence) -> Operator {
        Operator { precedence, ..self }
    }

    pub const fn chained(self) -> Operator {
        Operator { is_chained: true, ..self }
    }

    pub fn apply(self, left: Formula, right: Formula) -> Formula {
        let joined = Formula::binary(self.connective, left, right);
        if self.is_negated { !joined } else { joined }
    }

    /// Whether books disagree on how `a self b next c` groups.
    pub fn is_ambiguous_before(self, next: Operator) -> bool {
        self.precedence == next.precedence && (self != next || self.is_negated)
    }

    /// Whether `a self b next c` means `(a self b) next c`.
    pub fn binds_before(self, next: Operator) -> bool {
        let waits_for_its_like = self == Operator::IMPLIES || self.is_chained;
        self.precedence <= next.precedence && !(waits_for_its_like && self == next)
    }
}
