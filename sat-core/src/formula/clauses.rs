//! Conjunctive normal form by distribution.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::dag::Dag;
use super::{Atoms, Connective, Formula, Kind, TooLarge};
use crate::lit::normalize;
use crate::{ClauseSink, Cnf, Lit};

/// How many pairs of clauses may be compared for subsumption. After that, subsumed ones stay.
const SUBSUMPTION_CHECKS: usize = 50_000_000;

impl Formula {
    /// An equivalent set of clauses over the formula's own atoms, by distributing "or" over "and".
    /// Repeated and always-true clauses are left out.
    ///
    /// The result can be exponentially large, so it is refused once any part of it passes
    /// `max_lits` literals, or the work on all parts is many times that.
    /// [`Tseitin`](crate::encode::Tseitin) has no such risk.
    pub fn cnf(&self, max_lits: usize) -> Result<(Cnf, Atoms), TooLarge> {
        self.clauses(max_lits, 0)
    }

    /// The same as [`Formula::cnf`], but a clause that contains another is dropped as soon as it
    /// arises. That takes longer, and can make the result far smaller.
    pub fn reduced_cnf(&self, max_lits: usize) -> Result<(Cnf, Atoms), TooLarge> {
        self.clauses(max_lits, SUBSUMPTION_CHECKS)
    }

    fn clauses(&self, max_lits: usize, checks: usize) -> Result<(Cnf, Atoms), TooLarge> {
        let mut cnf = Cnf::new();
        let mut atoms = Atoms::new();
        for name in self.atoms() {
            atoms.intern(name, &mut cnf);
        }
        let nnf = self.nnf()?;
        let dag = Dag::new(&nnf);
        let links = dag.chain_links();
        let mut uses = dag.use_counts();
        let mut budget = Budget::new(max_lits, dag.formulas.len(), checks);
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
    subsumption_checks_left: usize,
}

impl Budget {
    fn new(max_lits: usize, node_count: usize, subsumption_checks_left: usize) -> Budget {
        const WORK_PER_LIT: usize = 8;
        const MIN_WORK: usize = 1 << 20;
        let work = max_lits.saturating_add(node_count).saturating_mul(WORK_PER_LIT);
        Budget { max_lits, work_left: work.max(MIN_WORK), subsumption_checks_left }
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

    fn drop_subsumed(&mut self, budget: &mut Budget) {
        let checks_left = &mut budget.subsumption_checks_left;
        *checks_left = checks_left.saturating_sub(self.lit_count);
        if *checks_left == 0 {
            return;
        }
        let mut by_length = self.list.clone();
        by_length.sort_by_key(|clause| clause.len());
        let has_empty = by_length.first().is_some_and(|clause| clause.is_empty());
        // Each kept clause is listed under one of its literals, which any superset has too.
        let mut shorter: FxHashMap<Lit, Vec<&[Lit]>> = FxHashMap::default();
        for equally_long in by_length.chunk_by(|a, b| a.len() == b.len()) {
            let mut kept = Vec::new();
            for clause in equally_long.iter().filter(|clause| !clause.is_empty()) {
                let candidates = clause.iter().filter_map(|lit| shorter.get(lit)).flatten();
                let mut candidates = candidates.take(*checks_left);
                let is_subsumed = candidates.any(|candidate| {
                    *checks_left -= 1;
                    is_subset(candidate, clause)
                });
                if has_empty || is_subsumed {
                    self.present.remove(clause);
                    self.lit_count -= clause.len();
                } else {
                    kept.push(clause);
                }
            }
            for clause in kept {
                let load = |lit: &&Lit| shorter.get(*lit).map_or(0, Vec::len);
                let least_loaded = clause.iter().min_by_key(load).copied();
                least_loaded
                    .into_iter()
                    .for_each(|lit| shorter.entry(lit).or_default().push(clause));
            }
        }
        self.list.retain(|clause| self.present.contains(clause));
    }
}

fn is_subset(small: &[Lit], large: &[Lit]) -> bool {
    small.iter().all(|lit| large.binary_search(lit).is_ok())
}

fn conjoin(operands: Vec<Rc<Clauses>>, budget: &mut Budget) -> Result<Clauses, TooLarge> {
    let mut operands = operands.into_iter();
    let mut result = operands.next().map(Rc::unwrap_or_clone).unwrap_or_default();
    for operand in operands {
        for clause in &operand.list {
            result.insert(clause.to_vec(), budget)?;
        }
    }
    result.drop_subsumed(budget);
    Ok(result)
}

fn distribute(operands: &[Rc<Clauses>], budget: &mut Budget) -> Result<Clauses, TooLarge> {
    let (single, mut several): (Vec<_>, Vec<_>) =
        operands.iter().partition(|part| part.list.len() == 1);
    if budget.subsumption_checks_left > 0 {
        // Long clauses absorb the short ones that come after them, so they go first.
        several.sort_by_key(|part| Reverse(part.lit_count / part.list.len().max(1)));
    }
    let mut result = Clauses::default();
    result.insert(single.iter().flat_map(|part| part.list[0].iter().copied()).collect(), budget)?;
    for part in several {
        let mut product = Clauses::default();
        for left in &result.list {
            for right in &part.list {
                product.insert([&left[..], right].concat(), budget)?;
            }
        }
        product.drop_subsumed(budget);
        result = product;
    }
    Ok(result)
}
