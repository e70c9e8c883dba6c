//! Counting arguments, by bipartite matching.
//!
//! Take clauses that share no literal as pigeons, and sets of literals of which at most one can be
//! true as holes. A model gives each pigeon a hole of its own, so if no matching does, there is no
//! model. That is Hall's marriage theorem; resolution needs exponentially many steps to see it.
//!
//! Which literals exclude each other is found by propagation, so any usual encoding of "at most
//! one" is recognised, however its variables are numbered or negated.

mod proof;
mod roost;

use rustc_hash::FxHashMap;

use super::super::Cdcl;
use super::super::trail::Reason;
use super::super::view::OpenClauses;
use crate::occurrences::Occurrences;
use crate::{ClauseSink, Cnf, Lit, Unknown, Var};
use proof::Seating;
use roost::{Exclusion, Exclusions, Roost};

/// The index of a clause.
type Pigeon = u32;
type Hole = u32;

const LEAST_TICKS: u64 = 1_000_000;
const TICKS_PER_LIT: u64 = 2;
const PROBES_BETWEEN_POLLS: usize = 64;

impl Cdcl {
    pub(super) fn count_pigeons(&mut self) {
        self.clean();
        let lit_count = OpenClauses::new(&self.arena, &self.watches).lit_count();
        let budget = LEAST_TICKS + TICKS_PER_LIT * lit_count as u64;
        let exclusions = self.exclusions(budget);
        // Binary clauses mostly encode the holes, so they are pigeons only at the second try.
        for shortest in [3, 2] {
            let can_roost = |clause: &&[Lit]| {
                clause.len() >= shortest && clause.iter().any(|&lit| !exclusions.of(lit).is_empty())
            };
            let cnf = OpenClauses::new(&self.arena, &self.watches);
            let mut clauses: Vec<&[Lit]> = cnf.clauses().filter(can_roost).collect();
            clauses.sort_by_key(|clause| std::cmp::Reverse(clause.len()));
            let mut clauses: Cnf = clauses.into_iter().collect();
            clauses.ensure_vars(self.vars());
            let occurrences = Occurrences::new(&clauses);
            let mut roost = Roost::new(&clauses, &occurrences, &exclusions);
            if let Some(crowd) = self.find_crowd(&mut roost, budget) {
                if self.prove_crowded(&roost, &crowd).is_ok() {
                    self.stats.counted += 1;
                    self.refute();
                }
                return;
            }
        }
    }

    fn find_crowd(&self, roost: &mut Roost, budget: u64) -> Option<Vec<Pigeon>> {
        let all = 0..roost.clauses.len() as u32;
        // The second round starts from the clauses that the first did not take as pigeons.
        let mut seeds: Vec<u32> = all.clone().collect();
        for _ in 0..2 {
            self.interrupt.check().ok()?;
            roost.work_left = budget / 2;
            seeds.iter().for_each(|&seed| roost.grow(seed));
            if let Some(crowd) = roost.crowd() {
                return Some(crowd);
            }
            seeds.retain(|&seed| !roost.is_pigeon(seed));
            roost.clear();
        }
        // Poor early choices can cut up a crowd, such as a clique in a graph, so each seed starts alone.
        roost.work_left = LEAST_TICKS / 4;
        for seed in all {
            roost.grow(seed);
            if let Some(crowd) = roost.crowd() {
                return Some(crowd);
            }
            roost.clear();
            if roost.work_left == 0 || self.interrupt.check().is_err() {
                break;
            }
        }
        None
    }

    fn prove_crowded(&mut self, roost: &Roost, crowd: &[Pigeon]) -> Result<(), Unknown> {
        let interrupt = self.interrupt.clone();
        let Some((proof, names)) = self.proof_and_names() else { return Ok(()) };
        let (mut seating, mut var_named) = (Seating::new(), FxHashMap::<Var, Var>::default());
        for &pigeon in crowd {
            for &lit in &roost.clauses[pigeon as usize] {
                let tenants = seating.entry(roost.hole_of[lit.index()]).or_default();
                tenants.entry(pigeon).or_default().push(names.of(lit));
                var_named.insert(names.of(lit).var(), lit.var());
            }
        }
        let is_mutual = |one: Lit, other: Lit| {
            let [one, other] = [one, other].map(|it| var_named[&it.var()].lit(it.is_positive()));
            roost.exclusions.has(one, other) && roost.exclusions.has(other, one)
        };
        proof::refute(proof, seating, is_mutual, &interrupt)
    }

    /// For the literals that may be pigeons', as far as `budget` goes: the others that each makes
    /// false. A literal whose negation is in a long clause, and which is in none itself, is not one.
    fn exclusions(&mut self, budget: u64) -> Exclusions {
        let mut longest = vec![0; 2 * self.vars()];
        for clause in self.arena.irredundant().map(|clause| self.arena.lits(clause)) {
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
        for (probes, lit) in lits.into_iter().enumerate() {
            if self.stats.ticks > limit
                || probes % PROBES_BETWEEN_POLLS == 0 && self.interrupt.check().is_err()
            {
                break;
            }
            self.probe(lit);
            excluded[lit.index()].extend(
                self.trail.lits[start + 1..]
                    .iter()
                    .filter(|&&implied| is_candidate[(!implied).index()])
                    .map(|&implied| Exclusion {
                        lit: !implied,
                        is_direct: self.trail.of(implied).reason == Reason::binary(!lit),
                    }),
            );
            excluded[lit.index()].sort_unstable();
            self.trail.undo_above(0, |_| {});
        }
        Exclusions(excluded)
    }
}
