//! Finding a symmetry that maps one literal to another.
//!
//! The two are singled out in two partitions, and then further pairs, until the cells that are left
//! are the same on both sides and can stay in place, as in saucy (Darga, Sakallah and Markov, 2008).
//! It never backtracks, so it can miss a symmetry. What it finds is checked against the clauses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Partition, Refiner, TICKS_PER_SORTED, Vertex};
use crate::occurrences::Occurrences;
use crate::{ClauseSink, Cnf, Interrupt, Lit, Var};

const VERTICES_COPIED_PER_TICK: u64 = 8;
const NEIGHBOURS_PER_TICK: u64 = 4;

/// A renaming of literals that maps the clauses onto themselves.
pub(super) struct Symmetry {
    /// Each variable that it moves, and the image of that variable's positive literal.
    pub moves: Vec<(Var, Lit)>,
    /// The indices of the clauses with such a variable.
    pub clauses: Vec<u32>,
}

pub(super) struct Finder<'a> {
    pub refiner: Refiner<'a>,
    /// Each clause is sorted.
    cnf: &'a Cnf,
    /// Made when the first candidate is checked, as most formulas have none.
    index: Option<(Occurrences, FxHashSet<&'a [Lit]>)>,
    budget: u64,
    interrupt: &'a Interrupt,
}

impl<'a> Finder<'a> {
    pub fn new(
        refiner: Refiner<'a>,
        cnf: &'a Cnf,
        budget: u64,
        interrupt: &'a Interrupt,
    ) -> Finder<'a> {
        Finder { refiner, cnf, index: None, budget, interrupt }
    }

    pub fn coarsest(&mut self) -> Option<Partition> {
        self.refiner.coarsest(|ticks| ticks < self.budget && self.interrupt.check().is_ok())
    }

    /// `None` once the budget is spent.
    pub fn single_out(&mut self, mut partition: Partition, lit: Lit) -> Option<Partition> {
        self.refiner.ticks += self.refiner.graph.vertices() as u64 / VERTICES_COPIED_PER_TICK;
        let may_go_on = |ticks| ticks < self.budget && self.interrupt.check().is_ok();
        self.refiner.single_out(&mut partition, lit, may_go_on).then_some(partition)
    }

    /// A symmetry that maps the cells of `left` to those of `right`.
    pub fn complete(&mut self, mut left: Partition, mut right: Partition) -> Option<Symmetry> {
        while left.has_shape_of(&right) {
            let is_undecided = |lit: &Lit| {
                let cell = left.cell_of(*lit);
                cell != right.cell_of(*lit) && left.members(cell).len() > 1
            };
            let Some(source) = Lit::first(self.cnf.var_count()).find(is_undecided) else {
                return self.checked(moves(self.cnf.var_count(), &left, &right));
            };
            let image = self.likeliest_image(source, &left, &right)?;
            left = self.single_out(left, source)?;
            right = self.single_out(right, image)?;
        }
        None
    }

    /// Prefers a literal that swaps with `source` and shares a clause with it, which moves the least.
    fn likeliest_image(&mut self, source: Lit, left: &Partition, right: &Partition) -> Option<Lit> {
        let graph = self.refiner.graph;
        let around =
            |lit: Lit| [lit, !lit].into_iter().flat_map(|side| graph.neighbours(side.raw()));
        let near: FxHashSet<Vertex> = around(source).copied().collect();
        let cell = left.cell_of(source);
        let candidates = right.members(cell).iter().map(|&vertex| Lit::from_raw(vertex));
        let rank = |&lit: &Lit| {
            self.refiner.ticks += 1 + around(lit).count() as u64 / NEIGHBOURS_PER_TICK;
            let is_long_clause = |vertex: &&Vertex| **vertex as usize >= graph.lits;
            let shares_a_clause = near.contains(&lit.raw())
                || near.contains(&(!lit).raw())
                || around(lit).filter(is_long_clause).any(|vertex| near.contains(vertex));
            (left.cell_of(lit) == right.cell_of(source), shares_a_clause)
        };
        candidates.filter(|&lit| left.cell_of(lit) != cell).max_by_key(rank)
    }

    /// `moves` as a symmetry, if they permute the variables and map each clause to a clause.
    fn checked(&mut self, moves: Vec<(Var, Lit)>) -> Option<Symmetry> {
        let mut images: Vec<Var> = moves.iter().map(|(_, image)| image.var()).collect();
        images.sort_unstable();
        if !images.into_iter().eq(moves.iter().map(|&(var, _)| var)) {
            return None;
        }
        let cnf = self.cnf;
        let ticks = &mut self.refiner.ticks;
        let (occurrences, all) = self.index.get_or_insert_with(|| {
            *ticks += cnf.lit_count() as u64;
            (Occurrences::new(cnf), cnf.clauses().collect())
        });
        let lits = moves.iter().flat_map(|(var, _)| [var.positive(), var.negative()]);
        let mut clauses: Vec<u32> = lits.flat_map(|lit| occurrences.of(lit)).copied().collect();
        *ticks += TICKS_PER_SORTED * clauses.len() as u64;
        clauses.sort_unstable();
        clauses.dedup();
        let image_of: FxHashMap<Var, Lit> = moves.iter().copied().collect();
        let map = |&lit: &Lit| {
            image_of.get(&lit.var()).map_or(lit, |image| image.negated_if(!lit.is_positive()))
        };
        let mut image = Vec::new();
        let is_symmetry = clauses.iter().all(|&index| {
            image.clear();
            image.extend(cnf[index as usize].iter().map(map));
            image.sort_unstable();
            all.contains(&image[..])
        });
        is_symmetry.then_some(Symmetry { moves, clauses })
    }
}

/// A literal that is alone in its cell goes to the one at that place on the right. The others stay.
fn moves(vars: usize, left: &Partition, right: &Partition) -> Vec<(Var, Lit)> {
    let moved = |var: Var| match *right.members(left.cell_of(var.positive())) {
        [image] if image != var.positive().raw() => Some((var, Lit::from_raw(image))),
        _ => None,
    };
    Var::first(vars).filter_map(moved).collect()
}
