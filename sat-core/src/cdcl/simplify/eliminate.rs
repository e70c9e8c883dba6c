//! Bounded variable elimination: replace a variable's clauses by all their resolvents on it, if
//! those are not many more. Where some of the clauses define the variable as a gate, it is enough
//! to resolve these with the others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::super::{Cdcl, Technique};
use super::dense::Dense;
use super::gates;
use crate::{ClauseSink, Cnf, Lit, Var};

/// As a share of the time spent in search.
const EFFORT: f64 = 0.1;
/// The first run gets this for each word of the arena, since it removes the most.
const FIRST_TICKS_PER_WORD: u64 = 20;
const MIN_TICKS: u64 = 1_000_000;
/// Subsumption, which runs first, may take one part in so many of the budget.
const SUBSUMPTION_DIVISOR: u64 = 3;
const MAX_OCCURRENCES: u32 = 2000;
const MAX_RESOLVENT_LENGTH: usize = 100;
/// The most clauses that removing one variable may ever add.
const MAX_GROWTH: usize = 16;

impl Cdcl {
    pub(super) fn eliminate(&mut self, search_ticks: u64) {
        let ticks_per_word = if self.schedule.eliminations == 0 { FIRST_TICKS_PER_WORD } else { 1 };
        let head_start = ticks_per_word * self.arena.words.len() as u64;
        let budget = (EFFORT * search_ticks as f64) as u64 + head_start + MIN_TICKS;
        let mut dense = Dense::enter(self);
        dense.subsume(budget / SUBSUMPTION_DIVISOR);
        let is_complete = dense.eliminate_all(budget);
        dense.leave();
        if is_complete {
            // Nothing is left within the bound, so the next round may add more clauses.
            self.schedule.allowed_growth = (2 * self.schedule.allowed_growth).clamp(1, MAX_GROWTH);
        }
    }
}

impl Dense<'_> {
    fn cost(&self, var: Var) -> Reverse<(u64, Var)> {
        let [positive, negative] =
            [true, false].map(|value| u64::from(self.counts[var.lit(value).index()]));
        Reverse((positive * negative + positive + negative, var))
    }

    /// Tries the cheapest variables first. False if the ticks ran out.
    fn eliminate_all(&mut self, budget: u64) -> bool {
        let mut queue: BinaryHeap<_> =
            Var::first(self.solver.vars()).map(|var| self.cost(var)).collect();
        let mut is_queued = vec![true; self.solver.vars()];
        let mut resolvents = Cnf::new();
        self.touched.clear();
        while let Some(entry @ Reverse((_, var))) = queue.pop() {
            if self.ticks > budget || self.should_stop() {
                return false;
            } else if self.cost(var) < entry {
                // Its cost has risen since it was queued.
                queue.push(self.cost(var));
                continue;
            }
            is_queued[var.index()] = false;
            if self.occurrences_of(var) <= MAX_OCCURRENCES
                && self.solver.may_remove(var)
                && self.has_changed(var)
            {
                self.try_to_eliminate(var, &mut resolvents);
                self.subsume(budget);
                self.collect_garbage();
            }
            while let Some(var) = self.touched.pop() {
                if !std::mem::replace(&mut is_queued[var.index()], true) {
                    queue.push(self.cost(var));
                }
            }
        }
        true
    }

    /// Whether its clauses, or the bound, seem to differ from when it was last tried.
    fn has_changed(&mut self, var: Var) -> bool {
        let counts = [true, false].map(|value| self.counts[var.lit(value).index()]);
        // The low bit keeps it apart from the 0 of a variable that was never tried.
        let hash = FxBuildHasher.hash_one((counts, self.solver.schedule.allowed_growth)) as u16 | 1;
        std::mem::replace(&mut self.solver.variables.notes(var).counts_at_elimination, hash) != hash
    }

    fn try_to_eliminate(&mut self, var: Var, resolvents: &mut Cnf) {
        let clauses = [self.clauses_of(var.positive()), self.clauses_of(var.negative())];
        let sides = clauses.each_ref().map(|side| {
            side.iter().map(|&clause| self.solver.arena.lits(clause)).collect::<Vec<_>>()
        });
        let count = sides[0].len() + sides[1].len();
        let mut resolution = Resolution {
            var,
            sides: &sides,
            max_resolvents: count + self.solver.schedule.allowed_growth,
            marks: &mut self.marks,
            ticks: &mut self.ticks,
            resolvents,
        };
        let is_bounded = if self.solver.options.uses(Technique::Gates)
            && let Some(gate) = gate_clauses(var, &sides, resolution.marks)
        {
            // The resolvents of two gate clauses are always true, and those of two others follow
            // from the rest.
            resolution.is_bounded(|i, j| gate[0][i] != gate[1][j])
        } else {
            resolution.is_bounded(|_, _| true)
        };
        if !is_bounded {
            return;
        }
        resolvents.clauses().for_each(|resolvent| self.add(resolvent));
        // A model needs only the clauses of one sign. The others serve to bring the variable back.
        let is_positive_rarer = clauses[0].len() < clauses[1].len();
        let mut lits = Vec::new();
        for (side, is_rarer) in clauses.iter().zip([is_positive_rarer, !is_positive_rarer]) {
            for &clause in side {
                if is_rarer || !self.solver.is_solved_once {
                    self.solver.arena.lits(clause).clone_into(&mut lits);
                    self.solver.set_aside(&lits);
                    self.unlink(clause);
                } else {
                    self.remove(clause);
                }
            }
        }
        self.solver.remove_variable(var.lit(!is_positive_rarer));
        self.solver.stats.eliminated += 1;
    }
}

struct Resolution<'a> {
    var: Var,
    /// The clauses with `var`, and those with its negation.
    sides: &'a [Vec<&'a [Lit]>; 2],
    max_resolvents: usize,
    marks: &'a mut [bool],
    ticks: &'a mut u64,
    resolvents: &'a mut Cnf,
}

impl Resolution<'_> {
    /// Resolves each pair that `is_needed`, by their indices. False if that gives too much.
    fn is_bounded(&mut self, is_needed: impl Fn(usize, usize) -> bool) -> bool {
        let var = self.var;
        let marks = &mut *self.marks;
        let mut resolvent = Vec::new();
        self.resolvents.clear();
        self.sides[0].iter().enumerate().all(|(i, positive)| {
            positive.iter().for_each(|lit| marks[lit.index()] = true);
            let mut partners = self.sides[1].iter().enumerate().filter(|&(j, _)| is_needed(i, j));
            let is_bounded = partners.all(|(_, negative)| {
                *self.ticks += 1;
                if negative.iter().any(|&lit| lit.var() != var && marks[(!lit).index()]) {
                    // The resolvent is always true.
                    return true;
                }
                let new = negative.iter().filter(|lit| !marks[lit.index()]);
                resolvent.clear();
                resolvent.extend(positive.iter().chain(new).filter(|lit| lit.var() != var));
                self.resolvents.add_clause(&resolvent);
                self.resolvents.len() <= self.max_resolvents
                    && resolvent.len() <= MAX_RESOLVENT_LENGTH
            });
            positive.iter().for_each(|lit| marks[lit.index()] = false);
            is_bounded
        })
    }
}

/// For the clauses with `var` and then those with its negation, which belong to one definition.
fn gate_clauses(var: Var, sides: &[Vec<&[Lit]>; 2], marks: &mut [bool]) -> Option<[Vec<bool>; 2]> {
    let gate = gates::all_gates(var, sides, marks).next()?;
    Some(sides.each_ref().map(|side| side.iter().map(|clause| gate.has(var, clause)).collect()))
}
