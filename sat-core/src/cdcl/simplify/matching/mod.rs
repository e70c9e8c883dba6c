//! Counting arguments, by bipartite matching.
//!
//! Take clauses that share no literal as pigeons, and sets of literals of which at most one can be
//! true as holes. A model gives each pigeon a hole of its own, so if no matching does, there is no
//! model. Resolution needs exponentially many steps to see this, and a DRAT proof of it is not
//! written, so it is left out under a proof.
//!
//! Which literals exclude each other is found by propagation, so any usual encoding of "at most
//! one" is recognised, however its variables are numbered or negated.

use super::super::Cdcl;
use crate::occurrences::Occurrences;
use crate::{ClauseSink, Cnf, Lit};

const LEAST_TICKS: u64 = 1_000_000;
const TICKS_PER_LIT: u64 = 2;
const NONE: u32 = u32::MAX;

/// One choice of pigeons and holes.
struct Roost<'a> {
    clauses: &'a Cnf,
    occurrences: &'a Occurrences,
    /// By literal: those that are false whenever it is true, sorted.
    excluded: &'a [Vec<Lit>],
    /// Indices of `clauses`.
    pigeons: Vec<u32>,
    /// By literal.
    pigeon_of: Vec<u32>,
    hole_of: Vec<u32>,
    holes: u32,
    work_left: u64,
}

impl Roost<'_> {
    fn try_pigeon(&mut self, clause: u32) -> bool {
        let lits = &self.clauses[clause as usize];
        let is_free = lits.iter().all(|lit| self.pigeon_of[lit.index()] == NONE);
        if is_free {
            lits.iter().for_each(|lit| self.pigeon_of[lit.index()] = clause);
            self.pigeons.push(clause);
        }
        is_free
    }

    /// Grows from `seed`: a pigeon's literals start holes, and a hole's literals bring in pigeons.
    /// Where a hole's literals form a clause too, this keeps the two kinds apart.
    fn grow(&mut self, seed: u32) {
        let mut next = self.pigeons.len();
        self.try_pigeon(seed);
        while let Some(&pigeon) = self.pigeons.get(next) {
            next += 1;
            for &lit in &self.clauses[pigeon as usize] {
                if self.hole_of[lit.index()] == NONE {
                    self.dig_hole(lit, pigeon);
                }
            }
        }
    }

    fn dig_hole(&mut self, first: Lit, pigeon: u32) {
        let mut hole = vec![first];
        for &lit in &self.excluded[first.index()] {
            let is_available = self.work_left > 0
                && self.hole_of[lit.index()] == NONE
                && self.pigeon_of[lit.index()] != pigeon;
            let mut excludes = |member: &Lit| {
                self.work_left = self.work_left.saturating_sub(1);
                self.excluded[member.index()].binary_search(&lit).is_ok()
            };
            if is_available && hole[1..].iter().all(&mut excludes) {
                let mut homes = self.occurrences.of(lit).iter();
                if self.pigeon_of[lit.index()] != NONE
                    || homes.any(|&clause| self.try_pigeon(clause))
                {
                    hole.push(lit);
                }
            }
        }
        hole.iter().for_each(|lit| self.hole_of[lit.index()] = self.holes);
        self.holes += 1;
    }

    /// Seats the pigeons one by one, moving others along augmenting paths.
    fn is_overcrowded(&mut self) -> bool {
        let mut tenants = vec![NONE; self.holes as usize];
        // By hole: who was being seated when it was reached, who would move in, and from where.
        let mut reached = vec![(NONE, NONE, NONE); self.holes as usize];
        'pigeons: for &newcomer in &self.pigeons {
            let mut movers = std::collections::VecDeque::from([(newcomer, NONE)]);
            while let Some((mover, left)) = movers.pop_front() {
                for lit in &self.clauses[mover as usize] {
                    let Some(work_left) = self.work_left.checked_sub(1) else { return false };
                    self.work_left = work_left;
                    let mut hole = self.hole_of[lit.index()];
                    if reached[hole as usize].0 == newcomer {
                        continue;
                    }
                    reached[hole as usize] = (newcomer, mover, left);
                    if tenants[hole as usize] != NONE {
                        movers.push_back((tenants[hole as usize], hole));
                        continue;
                    }
                    while hole != NONE {
                        let (_, mover, left) = reached[hole as usize];
                        tenants[hole as usize] = mover;
                        hole = left;
                    }
                    continue 'pigeons;
                }
            }
            return true;
        }
        false
    }
}

impl Cdcl {
    pub(super) fn count_pigeons(&mut self) {
        let cnf = self.open_clauses();
        let budget = LEAST_TICKS + TICKS_PER_LIT * cnf.lit_count() as u64;
        let excluded = self.exclusions(&cnf, budget);
        // Binary clauses mostly encode the holes, so they are pigeons only at the second try.
        for shortest in [3, 2] {
            let can_roost = |clause: &&[Lit]| {
                clause.len() >= shortest
                    && clause.iter().any(|lit| !excluded[lit.index()].is_empty())
            };
            let mut clauses: Vec<&[Lit]> = cnf.clauses().filter(can_roost).collect();
            clauses.sort_by_key(|clause| std::cmp::Reverse(clause.len()));
            let mut clauses: Cnf = clauses.into_iter().collect();
            clauses.ensure_vars(self.vars());
            let (occurrences, mut seeds) =
                (Occurrences::new(&clauses), (0..clauses.len() as u32).collect::<Vec<_>>());
            // The second round starts from the clauses that the first did not take as pigeons.
            for _ in 0..2 {
                let unset = vec![NONE; excluded.len()];
                let mut roost = Roost {
                    clauses: &clauses,
                    occurrences: &occurrences,
                    excluded: &excluded,
                    pigeons: Vec::new(),
                    pigeon_of: unset.clone(),
                    hole_of: unset,
                    holes: 0,
                    work_left: budget,
                };
                seeds.iter().for_each(|&seed| roost.grow(seed));
                if roost.is_overcrowded() {
                    return self.refute();
                }
                seeds.retain(|&seed| roost.pigeon_of[clauses[seed as usize][0].index()] != seed);
            }
        }
    }

    /// For the literals that may be pigeons', as far as `budget` goes: the others that each makes
    /// false. A literal whose negation is in a long clause, and which is in none itself, is not one.
    fn exclusions(&mut self, cnf: &Cnf, budget: u64) -> Vec<Vec<Lit>> {
        let mut longest = vec![0; 2 * self.vars()];
        for clause in cnf.clauses().filter(|clause| clause.len() > 2) {
            clause
                .iter()
                .for_each(|lit| longest[lit.index()] = clause.len().max(longest[lit.index()]));
        }
        let mut lits: Vec<Lit> = Lit::first(self.vars())
            .filter(|&lit| {
                self.value(lit) == 0 && (longest[lit.index()] > 0 || longest[(!lit).index()] == 0)
            })
            .collect();
        lits.sort_by_key(|lit| std::cmp::Reverse(longest[lit.index()]));
        let mut is_candidate = vec![false; longest.len()];
        lits.iter().for_each(|lit| is_candidate[lit.index()] = true);
        let (mut excluded, limit, start) =
            (vec![Vec::new(); longest.len()], self.stats.ticks + budget, self.trail.lits.len());
        for lit in lits {
            if self.stats.ticks > limit {
                break;
            }
            self.probe(lit);
            excluded[lit.index()].extend(
                self.trail.lits[start + 1..]
                    .iter()
                    .map(|&implied| !implied)
                    .filter(|other| is_candidate[other.index()]),
            );
            excluded[lit.index()].sort_unstable();
            self.trail.undo_above(0, |_| {});
        }
        excluded
    }
}
