//! Negation normal form.

use super::{Bound, Connective, Formula, Kind};

/// A normal form would pass its size limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the normal form would have more than {limit} parts; Tseitin's encoding stays linear in size"
)]
#[non_exhaustive]
pub struct TooLarge {
    /// The limit that it would pass.
    pub limit: usize,
}

/// Most connectives that writing out the counting constraints of one formula may take.
const COUNT_EXPANSION_LIMIT: usize = 2_000_000;

/// A formula and its negation, both in negation normal form.
#[derive(Clone)]
struct Both(Formula, Formula);

impl Both {
    fn constant(value: bool) -> Both {
        Both(Formula::constant(value), Formula::constant(!value))
    }

    fn not(&self) -> Both {
        Both(self.1.clone(), self.0.clone())
    }

    fn and(&self, other: &Both) -> Both {
        Both(join(Connective::And, &self.0, &other.0), join(Connective::Or, &self.1, &other.1))
    }

    fn or(&self, other: &Both) -> Both {
        self.not().and(&other.not()).not()
    }

    /// Both sides are conjunctions, which distribution takes without growth.
    fn iff(&self, other: &Both) -> Both {
        let same = self.not().or(other).and(&self.or(&other.not()));
        let different = self.or(other).and(&self.not().or(&other.not()));
        Both(same.0, different.0)
    }

    fn at_least(k: usize, operands: &[Both]) -> Both {
        if k > operands.len() {
            return Both::constant(false);
        }
        // reached[j]: at least j of the operands so far. Only a band of counts can still matter.
        let mut reached = vec![Both::constant(false); k + 1];
        reached[0] = Both::constant(true);
        for (seen, operand) in operands.iter().enumerate() {
            let lowest = k.saturating_sub(operands.len() - seen - 1).max(1);
            for j in (lowest..=k.min(seen + 1)).rev() {
                let below = &reached[j - 1];
                let here = &reached[j];
                let holds = below.and(&here.or(operand)).0;
                let fails = here.or(&below.and(operand)).1;
                reached[j] = Both(holds, fails);
            }
        }
        reached.swap_remove(k)
    }
}

/// `left` and/or `right`, with constants folded away.
fn join(connective: Connective, left: &Formula, right: &Formula) -> Formula {
    let neutral = connective == Connective::And;
    match (left.kind(), right.kind()) {
        (Kind::Constant(value), _) => if *value == neutral { right } else { left }.clone(),
        (_, Kind::Constant(value)) => if *value == neutral { left } else { right }.clone(),
        _ => Formula::binary(connective, left.clone(), right.clone()),
    }
}

impl Formula {
    /// An equivalent formula of "and", "or" and negated atoms only, or else a lone constant.
    ///
    /// Shared parts keep it linear in size, except that "k of n" takes about k × (n − k)
    /// connectives; more than two million of those are refused.
    pub fn nnf(&self) -> Result<Formula, TooLarge> {
        let expansion = |formula: &Formula| match formula.kind() {
            Kind::Count(_, k, operands) => k.saturating_mul(operands.len().saturating_sub(*k)),
            _ => 0,
        };
        if self.subformulas().into_iter().map(expansion).sum::<usize>() > COUNT_EXPANSION_LIMIT {
            return Err(TooLarge { limit: COUNT_EXPANSION_LIMIT });
        }
        let both = self.fold(|formula, operands: &[Both]| match formula.kind() {
            Kind::Constant(value) => Both::constant(*value),
            Kind::Atom(_) => Both(formula.clone(), !formula),
            Kind::Not(_) => operands[0].not(),
            Kind::Binary(Connective::And, _) => operands[0].and(&operands[1]),
            Kind::Binary(Connective::Or, _) => operands[0].or(&operands[1]),
            Kind::Binary(Connective::Implies, _) => operands[0].not().or(&operands[1]),
            Kind::Binary(Connective::Iff, _) => operands[0].iff(&operands[1]),
            Kind::Binary(Connective::Xor, _) => operands[0].iff(&operands[1]).not(),
            Kind::Count(bound, k, _) => {
                let at_most = || Both::at_least(k.saturating_add(1), operands).not();
                match bound {
                    Bound::AtLeast => Both::at_least(*k, operands),
                    Bound::AtMost => at_most(),
                    Bound::Exactly => Both::at_least(*k, operands).and(&at_most()),
                }
            }
        });
        Ok(both.0)
    }
}
