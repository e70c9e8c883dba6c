//! The search, on a stack of its own.

use num_bigint::BigUint;

use super::cache::Cache;
use super::component::{Finder, Key};
use super::is_satisfiable;
use super::state::State;
use crate::{ClauseSink, Cnf, Interrupt, Lit, Unknown, Var};

const CACHE_BYTES: usize = 512 << 20;
const STACK_BYTES: usize = 512 << 20;
/// This search learns no clauses. After so many conflicts without a model, it asks a solver that
/// does whether a component is worth entering.
const PATIENCE: u32 = 64;

/// A component whose count is not known.
struct Task {
    key: Key,
    decision: Lit,
    /// It has no shown variable, so its count is 0 or 1.
    is_hidden: bool,
}

/// The product of the counts of some components, and those that remain.
#[derive(Default)]
struct Branch {
    product: BigUint,
    tasks: Vec<Task>,
}

/// A task in progress.
struct Frame {
    task: Task,
    mark: usize,
    /// The count of the first branch, once the second is under way.
    first: Option<BigUint>,
    /// The branch that the task belongs to.
    parent: Branch,
}

struct Search<'a> {
    state: State<'a>,
    finder: Finder,
    cache: Cache,
    shown: &'a [bool],
    ranks: Option<&'a [u32]>,
    scores: Vec<f32>,
    conflicts_in_a_row: u32,
    stack_bytes: usize,
    interrupt: &'a Interrupt,
}

/// Counts over the shown ones of `vars`. Every clause must have two literals or more. Variables of
/// low rank are decided first; without `ranks`, those in many short clauses.
pub fn count(
    cnf: &Cnf,
    vars: &[Var],
    shown: &[bool],
    ranks: Option<&[u32]>,
    interrupt: &Interrupt,
) -> Result<BigUint, Unknown> {
    let search = Search {
        state: State::new(cnf),
        finder: Finder::new(cnf),
        cache: Cache::new(CACHE_BYTES),
        shown,
        ranks,
        scores: vec![0.0; cnf.var_count()],
        conflicts_in_a_row: 0,
        stack_bytes: 0,
        interrupt,
    };
    search.run(vars)
}

impl Search<'_> {
    fn run(mut self, vars: &[Var]) -> Result<BigUint, Unknown> {
        let mut stack: Vec<Frame> = Vec::new();
        let mut branch = self.split(vars.iter().copied())?;
        loop {
            self.interrupt.check()?;
            if branch.product != BigUint::ZERO
                && let Some(task) = branch.tasks.pop()
            {
                let mark = self.state.mark();
                let child = self.decide(&task.key, task.decision)?;
                let parent = std::mem::replace(&mut branch, child);
                self.stack_bytes += task.key.bytes();
                if self.stack_bytes > STACK_BYTES {
                    return Err(Unknown::MemoryLimit);
                }
                stack.push(Frame { task, mark, first: None, parent });
                continue;
            }
            let Some(mut frame) = stack.pop() else { return Ok(branch.product) };
            self.state.undo(frame.mark);
            let is_settled = frame.task.is_hidden && branch.product != BigUint::ZERO;
            if frame.first.is_none() && !is_settled {
                frame.first = Some(branch.product);
                branch = self.decide(&frame.task.key, !frame.task.decision)?;
                stack.push(frame);
                continue;
            }
            let count = branch.product + frame.first.unwrap_or_default();
            branch = frame.parent;
            branch.product *= &count;
            self.stack_bytes -= frame.task.key.bytes();
            self.cache.insert(frame.task.key, count);
        }
    }

    fn decide(&mut self, component: &Key, lit: Lit) -> Result<Branch, Unknown> {
        if !self.state.assume(lit) {
            self.conflicts_in_a_row = self.conflicts_in_a_row.saturating_add(1);
            return Ok(Branch::default());
        }
        self.split(component.vars(self.state.cnf.var_count()))
    }

    /// Splits what is left of `vars` into components, and counts those that need no search.
    fn split(&mut self, vars: impl Iterator<Item = Var>) -> Result<Branch, Unknown> {
        let (mut product, mut tasks, mut free) = (BigUint::from(1u8), Vec::new(), 0);
        self.finder.restart();
        for var in vars {
            if !self.finder.find(&self.state, var) {
                continue;
            }
            let shown = self.finder.vars.iter().filter(|var| self.shown[var.index()]).count();
            match self.finder.clauses.len() {
                // A lone clause rules out one assignment, unless a hidden variable can satisfy it.
                1 if shown == self.finder.vars.len() => product = (&product << shown) - &product,
                0 | 1 => free += shown,
                _ => {
                    let key = self.finder.key(&self.state);
                    if let Some(count) = self.cache.get(&key) {
                        product *= count;
                    } else if self.is_hopeless()? {
                        self.cache.insert(key, BigUint::ZERO);
                        product = BigUint::ZERO;
                    } else {
                        let decision = self.choose().unwrap_or(var).positive();
                        tasks.push(Task { key, decision, is_hidden: shown == 0 });
                    }
                    if product == BigUint::ZERO {
                        return Ok(Branch::default());
                    }
                }
            }
        }
        if tasks.is_empty() {
            self.conflicts_in_a_row = 0;
        }
        // Small components come first: one without a model saves counting the large ones.
        tasks.sort_by_key(|task| std::cmp::Reverse(task.key.bytes()));
        Ok(Branch { product: product << free, tasks })
    }

    /// Whether a solver, if it is time to ask one, finds no model of the last component.
    fn is_hopeless(&mut self) -> Result<bool, Unknown> {
        if self.conflicts_in_a_row < PATIENCE {
            return Ok(false);
        }
        let clauses = self.finder.clauses.iter().map(|&clause| self.state.rest_of(clause));
        let has_model = is_satisfiable(clauses, self.interrupt)?;
        if has_model {
            self.conflicts_in_a_row = 0;
        }
        Ok(!has_model)
    }

    /// The variable to decide in the last component: a shown one, while there is any.
    fn choose(&mut self) -> Option<Var> {
        let vars = self.finder.vars.iter().copied();
        if let Some(ranks) = self.ranks {
            return vars.min_by_key(|var| (!self.shown[var.index()], ranks[var.index()]));
        }
        vars.clone().for_each(|var| self.scores[var.index()] = 0.0);
        for &clause in &self.finder.clauses {
            let weight = (self.state.width(clause) as f32).powi(-3);
            self.state.rest_of(clause).for_each(|lit| self.scores[lit.var().index()] += weight);
        }
        // The bits of floats that are not negative are in the same order as the floats.
        vars.max_by_key(|var| (self.shown[var.index()], self.scores[var.index()].to_bits()))
    }
}
