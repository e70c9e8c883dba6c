//! A formula laid out as an array, so that algorithms are loops instead of recursion.

use rustc_hash::FxHashMap;

use super::Formula;

/// The distinct subformulas of a formula, each after its operands. Equal subformulas are one node.
pub(crate) struct Dag<'a> {
    pub formulas: Vec<&'a Formula>,
    operands: Vec<Vec<usize>>,
}

impl<'a> Dag<'a> {
    pub fn new(root: &'a Formula) -> Dag<'a> {
        let mut dag = Dag { formulas: Vec::new(), operands: Vec::new() };
        let mut by_address: FxHashMap<usize, usize> = FxHashMap::default();
        let mut by_structure = FxHashMap::default();
        let mut pending = vec![(root, false)];
        while let Some((formula, expanded)) = pending.pop() {
            if by_address.contains_key(&formula.address()) {
                continue;
            }
            if !expanded {
                pending.push((formula, true));
                pending.extend(formula.operands().iter().rev().map(|operand| (operand, false)));
                continue;
            }
            let operands: Vec<usize> =
                formula.operands().iter().map(|operand| by_address[&operand.address()]).collect();
            let key = (formula.kind().head(), operands.clone());
            let node = *by_structure.entry(key).or_insert_with(|| {
                dag.formulas.push(formula);
                dag.operands.push(operands);
                dag.formulas.len() - 1
            });
            by_address.insert(formula.address(), node);
        }
        dag
    }

    pub fn root(&self) -> usize {
        self.formulas.len() - 1
    }

    pub fn operands(&self, node: usize) -> &[usize] {
        &self.operands[node]
    }

    /// How many times each node is an operand.
    pub fn use_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.formulas.len()];
        for &operand in self.operands.iter().flatten() {
            counts[operand] += 1;
        }
        counts
    }

    /// The operands of a chain such as `a & (b & c)`, from left to right: the nodes under `node`,
    /// looking through those that `is_link` accepts.
    pub fn chain_operands(&self, node: usize, is_link: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut found = Vec::new();
        let mut pending: Vec<usize> = self.operands(node).iter().rev().copied().collect();
        while let Some(next) = pending.pop() {
            if is_link(next) {
                pending.extend(self.operands(next).iter().rev());
            } else {
                found.push(next);
            }
        }
        found
    }

    /// Marks the inner links of chains of one connective: an "and" used only by an "and", and
    /// likewise for "or".
    pub fn chain_links(&self) -> Vec<bool> {
        use super::{Connective, Head};
        let uses = self.use_counts();
        let mut links = vec![false; self.formulas.len()];
        for (node, formula) in self.formulas.iter().enumerate() {
            let head = formula.kind().head();
            if matches!(head, Head::Binary(Connective::And | Connective::Or)) {
                for &operand in self.operands(node) {
                    links[operand] =
                        uses[operand] == 1 && self.formulas[operand].kind().head() == head;
                }
            }
        }
        links
    }
}
