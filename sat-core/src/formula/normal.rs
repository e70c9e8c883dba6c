//! Negation normal form, and conjunctive normal form by distribution.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::dag::Dag;
use super::{Atoms, Bound, Connective, Formula, Kind};
use crate::lit::normalize;
use crate::{ClauseSink, Cnf, Lit};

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
                let (below, here) = (&reached[j - 1], &reached[j]);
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

    /// An equivalent set of clauses over the formula's own atoms, by distributing "or" over "and".
    /// Repeated and always-true clauses are left out.
    ///
    /// The result can be exponentially large, so it is refused once any part of it passes
    /// `max_lits` literals, or the work on all parts is many times that.
    /// [`Tseitin`](crate::encode::Tseitin) has no such risk.
    pub fn cnf(&self, max_lits: usize) -> Result<(Cnf, Atoms), TooLarge> {
        let (mut cnf, mut atoms) = (Cnf::new(), Atoms::new());
        for name in self.atoms() {
            atoms.intern(name, &mut cnf);
        }
        let nnf = self.nnf()?;
        let dag = Dag::new(&nnf);
        let (links, mut uses) = (dag.chain_links(), dag.use_counts());
        let mut budget = Budget::new(max_lits, dag.formulas.len());
        let budget = &mut budget;
        let mut parts: Vec<Rc<Clauses>> = Vec::new();
        for (node, formula) in dag.formulas.iter().enumerate() {
            let mut clauses = Clauses::default();
            if !links[node] {
                // A part is freed at its last use, or a deep formula would keep them all.
                let take = |operand: usize| {
                    uses[operand] -= 1;
                    match uses[operand] {
                        0 => std::mem::take(&mut parts[operand]),
                        _ => Rc::clone(&parts[operand]),
                    }
                };
                let operands: Vec<Rc<Clauses>> = dag
                    .chain_operands(node, |operand| links[operand])
                    .into_iter()
                    .map(take)
                    .collect();
                match formula.kind() {
                    Kind::Constant(true) => {}
                    Kind::Constant(false) => clauses.insert(Vec::new(), budget)?,
                    Kind::Atom(name) => {
                        clauses.insert(vec![atoms.intern(name, &mut cnf).positive()], budget)?;
                    }
                    Kind::Not(_) => clauses.insert(vec![!operands[0].list[0][0]], budget)?,
                    Kind::Binary(Connective::And, _) => clauses = conjoin(operands, budget)?,
                    _ => clauses = distribute(&operands, budget)?,
                }
            }
            parts.push(Rc::new(clauses));
        }
        for clause in &parts[dag.root()].list {
            cnf.add_clause(clause);
        }
        Ok((cnf, atoms))
    }
}

/// Limits the size of each part, and the work on all of them: products that merge or cancel leave
/// no trace in the result, but still take time.
struct Budget {
    max_lits: usize,
    work_left: usize,
}

impl Budget {
    fn new(max_lits: usize, node_count: usize) -> Budget {
        const WORK_PER_LIT: usize = 8;
        const LEAST_WORK: usize = 1 << 20;
        let work = max_lits.saturating_add(node_count).saturating_mul(WORK_PER_LIT);
        Budget { max_lits, work_left: work.max(LEAST_WORK) }
    }
}

/// Distinct sorted clauses, in order of arrival.
#[derive(Clone, Default)]
struct Clauses {
    list: Vec<Rc<[Lit]>>,
    present: FxHashSet<Rc<[Lit]>>,
    lit_count: usize,
}

impl Clauses {
    fn insert(&mut self, mut clause: Vec<Lit>, budget: &mut Budget) -> Result<(), TooLarge> {
        let too_large = TooLarge { limit: budget.max_lits };
        budget.work_left = budget.work_left.checked_sub(clause.len() + 1).ok_or(too_large)?;
        if normalize(&mut clause) && !self.present.contains(&clause[..]) {
            self.lit_count += clause.len();
            let clause: Rc<[Lit]> = clause.into();
            self.present.insert(Rc::clone(&clause));
            self.list.push(clause);
        }
        if self.lit_count > budget.max_lits { Err(too_large) } else { Ok(()) }
    }
}

fn conjoin(operands: Vec<Rc<Clauses>>, budget: &mut Budget) -> Result<Clauses, TooLarge> {
    let mut operands = operands.into_iter();
    let mut result = operands.next().map(Rc::unwrap_or_clone).unwrap_or_default();
    for operand in operands {
        for clause in &operand.list {
            result.insert(clause.to_vec(), budget)?;
        }
    }
    Ok(result)
}

fn distribute(operands: &[Rc<Clauses>], budget: &mut Budget) -> Result<Clauses, TooLarge> {
    let (single, several): (Vec<_>, Vec<_>) =
        operands.iter().partition(|part| part.list.len() == 1);
    let mut result = Clauses::default();
    result.insert(single.iter().flat_map(|part| part.list[0].iter().copied()).collect(), budget)?;
    for part in several {
        let mut product = Clauses::default();
        for left in &result.list {
            for right in &part.list {
                product.insert([&left[..], right].concat(), budget)?;
            }
        }
        result = product;
    }
    Ok(result)
}
