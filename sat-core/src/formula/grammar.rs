//! The points on which writers depart from a [`Syntax`], each of which can be switched on.

use super::Syntax;
use super::syntax::{Operator, Precedence};

/// Books use these signs between formulas as well as inside them.
const DOUBLE_IMPLIES: &[&str] =
    &["⇒", "⟹", "=>", "==>", "\\Rightarrow", "\\Longrightarrow", "\\implies"];
const DOUBLE_IFF: &[&str] =
    &["⇔", "⟺", "<=>", "<==>", "\\Leftrightarrow", "\\Longleftrightarrow", "\\iff"];
const TRIPLE_BAR: &[&str] = &["≡", "\\equiv"];

/// A syntax, with any departures from it. The default has none.
///
/// ```
/// use sat_core::Formula;
/// use sat_core::formula::Grammar;
///
/// let grammar = Grammar { chains_equivalences: true, ..Grammar::default() };
/// assert_eq!(Formula::parse_by("p ≡ q ≡ r", grammar), "(p <-> q) & (q <-> r)".parse());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grammar {
    /// The signs and atoms.
    pub syntax: Syntax,
    /// `v` between two operands is "or".
    pub v_is_or: bool,
    /// A prime negates what it follows, and is no part of a name.
    pub primes_negate: bool,
    /// `a ≡ b ≡ c` says that each formula is equivalent to the next. So does `⇔`, unless the
    /// text has `≡` too.
    pub chains_equivalences: bool,
    /// `⇒` binds more loosely than any other sign, and `a ⇒ b ⇒ c` says that each implies the next.
    pub double_arrow_is_loose: bool,
}

/// A sign for "implies" or for "if and only if", by how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrow {
    /// Such as `→`, `⊃` and `↔`.
    Single,
    /// Such as `⇒`.
    DoubleImplies,
    /// Such as `⇔`.
    DoubleIff,
    /// `≡`.
    TripleBar,
}

impl Arrow {
    pub(super) fn of(operator: Operator, written: &str) -> Option<Arrow> {
        match operator {
            Operator::IMPLIES if DOUBLE_IMPLIES.contains(&written) => Some(Arrow::DoubleImplies),
            Operator::IFF if DOUBLE_IFF.contains(&written) => Some(Arrow::DoubleIff),
            Operator::IFF if TRIPLE_BAR.contains(&written) => Some(Arrow::TripleBar),
            Operator::IMPLIES | Operator::IFF => Some(Arrow::Single),
            _ => None,
        }
    }
}

/// The sign that stands between the steps of a chain of equivalences in `text`.
pub(super) fn chain_sign(text: &str) -> Arrow {
    let has_triple_bar = TRIPLE_BAR.iter().any(|sign| text.contains(sign));
    if has_triple_bar { Arrow::TripleBar } else { Arrow::DoubleIff }
}

impl Grammar {
    /// How `operator` groups when it is written as `written`.
    pub(super) fn regrouped(
        self,
        operator: Operator,
        written: &str,
        chain_sign: Arrow,
    ) -> Operator {
        match Arrow::of(operator, written) {
            Some(Arrow::DoubleImplies) if self.double_arrow_is_loose => {
                operator.with_precedence(Precedence::Entails).chained()
            }
            Some(arrow) if arrow == chain_sign && self.chains_equivalences => {
                operator.with_precedence(Precedence::Equivalent).chained()
            }
            _ => operator,
        }
    }
}
