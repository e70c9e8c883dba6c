//! Counting arguments, by bipartite matching.
//!
//! Take clauses that share no literal as pigeons, and sets of literals of which at most one can be
//! true as holes. A model gives each pigeon a hole of its own, so if no matching does, there is no
//! model. That is Hall's marriage theorem; resolution needs exponentially many steps to see it.
//!
//! Which literals exclude each other is found by propagation, so any usual encoding of "at most
//! one" is recognised, however its variables are numbered or negated.

mod graph;
mod proof;

use rustc_hash::FxHashMap;

use super::super::Cdcl;
use super::super::trail::Reason;
use super::super::view::OpenClauses;
use crate::occurrences::Occurrences;
use crate::{ClauseSink, Cnf, Lit, Unknown, Var};
use graph::{Exclusion, Exclusions, Matching, PigeonGraph};
use proof::Seating;

/// The index of a clause.
type Pigeon = u32;
type Hole = u32;

const MIN_TICKS: u64 = 1_000_000;
const TICKS_PER_LIT: u64 = 2;
const PROBES_BETWEEN_POLLS: usize = 64;
/// Rounds in which all seeds grow together.
const JOINT_ROUNDS: u64 = 2;
const WORK_FOR_SINGLE_SEEDS: u64 = 250_000;

impl Cdcl {
    pub(super) fn count_pigeons(&mut self) {
        self.clean();
        let lit_count = OpenClauses::new(&self.arena, &self.watches).lit_count();
        let budget = MIN_TICKS + TICKS_PER_LIT * lit_count as u64;
        let exclusions = self.exclusions(budget);
        // Binary clauses mostly encode the holes, so they are pigeons only at the second try.
        for shortest in [3, 2] {
            let may_be_pigeon = |clause: &&[Lit]| {
                clause.len() >= shortest && clause.iter().any(|&lit| !exclusions.of(lit).is_empty())
            };
            let cnf = OpenClauses::new(&self.arena, &self.watches);
            let mut clauses: Vec<&[Lit]> = cnf.clauses().filter(may_be_pigeon).collect();
            clauses.sort_by_key(|clause| std::cmp::Reverse(clause.len()));
            let mut clauses: Cnf = clauses.into_iter().collect();
            clauses.ensure_vars(self.vars());
            let occurrences = Occurrences::new(&clauses);
            let mut graph = PigeonGraph::new(&clauses, &occurrences, &exclusions);
            if let Some(violator) = self.search_for_violator(&mut graph, budget) {
                if self.prove_violation(&graph, &violator).is_ok() {
                    self.stats.counted += 1;
                    self.refute();
                }
                return;
            }
        }
    }

    /// Tries several choices of pigeons and holes, as far as `budget` goes.
    fn search_for_violator(&self, graph: &mut PigeonGraph, budget: u64) -> Option<Vec<Pigeon>> {
        let all = 0..graph.clauses.len() as u32;
        // The second round starts from the clauses that the first did not take as pigeons.
        let mut seeds: Vec<u32> = all.clone().collect();
        for _ in 0..JOINT_ROUNDS {
            self.interrupt.check().ok()?;
            graph.work_left = budget / JOINT_ROUNDS;
            seeds.iter().for_each(|&seed| graph.grow(seed));
            if let Matching::HallViolator(violator) = graph.find_hall_violator() {
                return Some(violator);
            }
            seeds.retain(|&seed| !graph.is_pigeon(seed));
            graph.clear();
        }
        // Poor early choices can cut up a violator, such as a clique in a graph, so each seed starts alone.
        graph.work_left = WORK_FOR_SINGLE_SEEDS;
        for seed in all {
            graph.grow(seed);
            if let Matching::HallViolator(violator) = graph.find_hall_violator() {
                return Some(violator);
            }
            graph.clear();
            if graph.work_left == 0 || self.interrupt.check().is_err() {
                break;
            }
        }
        None
    }

    fn prove_violation(&mut self, graph: &PigeonGraph, violator: &[Pigeon]) -> Result<(), Unknown> {
        let interrupt = self.interrupt.clone();
        let Some((proof, names)) = self.proof_and_names() else { return Ok(()) };
        let (mut seating, mut var_named) = (Seating::new(), FxHashMap::<Var, Var>::default());
        for &pigeon in violator {
            for &lit in &graph.clauses[pigeon as usize] {
                let occupants = seating.entry(graph.hole_of[lit.index()]).or_default();
                occupants.entry(pigeon).or_default().push(names.of(lit));
                var_named.insert(names.of(lit).var(), lit.var());
            }
        }
        let is_mutual = |one: Lit, other: Lit| {
            let [one, other] =
                [one, other].map(|name| var_named[&name.var()].lit(name.is_positive()));
            graph.exclusions.has(one, other) && graph.exclusions.has(other, one)
        };
        proof::refute(proof, seating, is_mutual, &interrupt)
    }

    /// For the literals that may be pigeons', as far as `budget` goes: the others that each makes
    /// false. A literal whose negation is in a long clause, and which is in none itself, is not one.
    fn exclusions(&mut self, budget: u64) -> Exclusions {
        let mut longest = vec![0; 2 * self.vars()];
        for clause in self.arena.irredundant().map(|clause| self.arena.lits(clause)) {
            for lit in clause {
                longest[lit.index()] = clause.len().max(longest[lit.index()]);
            }
        }
        let mut lits: Vec<Lit> = Lit::first(self.vars())
            .filter(|&lit| {
                self.is_unassigned(lit)
                    && (longest[lit.index()] > 0 || longest[(!lit).index()] == 0)
            })
            .collect();
        lits.sort_by_key(|lit| std::cmp::Reverse(longest[lit.index()]));
        let mut is_candidate = vec![false; longest.len()];
        lits.iter().for_each(|lit| is_candidate[lit.index()] = true);
        let mut excluded = vec![Vec::new(); longest.len()];
        let limit = self.stats.ticks + budget;
        let start = self.trail.lits.len();
        for (probes, lit) in lits.into_iter().enumerate() {
            if self.stats.ticks > limit
                || probes % PROBES_BETWEEN_POLLS == 0 && self.interrupt.check().is_err()
            {
                break;
            }
            self.probe(lit);
            for &implied in &self.trail.lits[start + 1..] {
                if is_candidate[(!implied).index()] {
                    let is_direct = self.trail.of(implied).reason == Reason::binary(!lit);
                    excluded[lit.index()].push(Exclusion { lit: !implied, is_direct });
                }
            }
            excluded[lit.index()].sort_unstable();
            self.trail.undo_above(0, |_| {});
        }
        Exclusions(excluded)
    }
}
