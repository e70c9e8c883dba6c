//! Symmetry breaking.
//!
//! A symmetry turns models into models. If symmetries map a *leader* literal to each of some
//! *followers*, then a model that makes a follower true has an image that makes the leader true. So
//! "the leader, or not this follower" can be added for each, and there is still a model if there was
//! one. Where leader and followers form a clause, the leader becomes a unit: the first node gets the
//! first colour. This repeats on the new formula, with what symmetry it has left. Such clauses are
//! known as Schreier-Sims cuts (Liberti and Ostrowski, 2014).
//!
//! It loses models, so it is used only where a formula is solved once, with no assumptions.

mod graph;
mod proof;
mod search;

use rustc_hash::FxHashSet;

use super::super::view::OpenClauses;
use super::super::{Cdcl, Setting};
use crate::{ClauseSink, Cnf, Lit, Var};
use graph::{Cell, Graph, Partition, Refiner};
use search::{Finder, Symmetry};

/// Leaders that may be tried in vain before the formula is taken to have no useful symmetry.
const MAX_FAILURES: usize = 4;
/// A leader whose first so many followers all fail is given up.
const MAX_MISSES: usize = 3;
const MAX_FOLLOWERS: usize = 256;
/// Copying the clauses and making their graph costs this for each literal.
const TICKS_PER_LIT: u64 = 8;
/// The search for an orbit with several followers is refunded, up to this many budgets in all.
const REFUNDABLE_BUDGETS: u64 = 4;

/// A leader, and each follower with the symmetry that leads to it.
struct Orbit {
    leader: Lit,
    followers: Vec<(Lit, Symmetry)>,
    /// Leader and followers form a clause.
    is_forced: bool,
}

impl Cdcl {
    /// Returns the clauses that it added, in the user's literals.
    pub(super) fn break_symmetries(&mut self) -> Cnf {
        let mut budget = self.options.count(Setting::SymmetryTicks);
        let mut added = Cnf::new();
        let mut refunds = REFUNDABLE_BUDGETS * budget;
        while self.settle_at_root() {
            let before = budget;
            self.clean();
            let cnf = self.sorted_clauses();
            let Some(orbit) = self.find_orbit(&cnf, &mut budget) else { break };
            if orbit.followers.len() > 1 {
                let refund = refunds.min(before - budget);
                budget += refund;
                refunds -= refund;
            }
            let proved = self.prove_orbit(&cnf, &orbit);
            self.stats.symmetries += proved as u64;
            let followers = orbit.followers[..proved].iter();
            let mut clauses: Vec<Vec<Lit>> =
                followers.map(|&(follower, _)| vec![orbit.leader, !follower]).collect();
            let is_whole = proved == orbit.followers.len();
            if orbit.is_forced && is_whole {
                clauses = vec![vec![orbit.leader]];
            }
            for mut clause in clauses {
                // A literal that is symmetric to its negation follows itself.
                clause.dedup();
                added.add_clause(self.variables.export_all(&clause));
                self.add_at_root(&mut clause, None);
            }
            if !is_whole {
                break;
            }
        }
        added
    }

    fn sorted_clauses(&self) -> Cnf {
        let mut cnf = Cnf::new();
        let mut sorted = Vec::new();
        cnf.ensure_vars(self.vars());
        for clause in OpenClauses::new(&self.arena, &self.watches).clauses() {
            clause.clone_into(&mut sorted);
            sorted.sort_unstable();
            cnf.add_clause(&sorted);
        }
        cnf
    }

    fn find_orbit(&self, cnf: &Cnf, budget: &mut u64) -> Option<Orbit> {
        // Refining costs about as much again.
        let cost = TICKS_PER_LIT * cnf.lit_count() as u64;
        *budget = budget.checked_sub(cost).filter(|&left| left >= cost)?;
        if cnf.is_empty() {
            return None;
        }
        let graph = Graph::new(cnf);
        let mut finder = Finder::new(Refiner::new(&graph), cnf, *budget, &self.interrupt);
        let coarsest = finder.coarsest()?;
        let fewest_moved = self.options.share(Setting::SymmetryShare, cnf.len() as u64) as usize;
        let mut candidates = candidates(cnf, &graph, &coarsest).into_iter().take(MAX_FAILURES);
        let orbit =
            candidates.find_map(|candidate| candidate.orbit(&mut finder, &coarsest, fewest_moved));
        *budget = budget.saturating_sub(finder.refiner.ticks);
        orbit
    }

    /// Returns how many of the followers' clauses are in the proof; all, if there is no proof.
    fn prove_orbit(&mut self, cnf: &Cnf, orbit: &Orbit) -> usize {
        let interrupt = self.interrupt.clone();
        let users: Vec<Var> = Var::first(self.vars())
            .map(|var| self.variables.export(var.positive()).var())
            .collect();
        let Some((proof, mut names)) = self.proof_and_names() else { return orbit.followers.len() };
        let mut earlier = Vec::new();
        for (follower, symmetry) in &orbit.followers {
            let order = [orbit.leader, *follower];
            let proved = interrupt.check().and_then(|()| {
                proof::prove_order(proof, &mut names, cnf, symmetry, order, &earlier)
            });
            if proved.is_err() {
                break;
            }
            earlier.push(*follower);
        }
        users.into_iter().zip(names.0).for_each(|(user, name)| proof.rename(user, name));
        earlier.len()
    }
}

/// Literals of one cell, which may be symmetric.
/// The fields are in the order of their weight in choosing one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_clause: bool,
    /// How many of them share a clause.
    together: usize,
    /// How many clauses the first one shortens by being true.
    reach: usize,
    lits: Vec<Lit>,
}

/// The best of each cell, the most promising first.
fn candidates(cnf: &Cnf, graph: &Graph, partition: &Partition) -> Vec<Candidate> {
    let reach = |lit: Lit| graph.neighbours((!lit).raw()).len();
    let is_alike = |lit: &Lit| partition.members(partition.cell_of(*lit)).len() > 1;
    let mut all = Vec::new();
    let mut alike = Vec::new();
    let mut seen = FxHashSet::default();
    for clause in cnf.clauses() {
        alike.clear();
        alike.extend(clause.iter().copied().filter(is_alike));
        alike.sort_by_key(|&lit| partition.cell_of(lit));
        for lits in alike.chunk_by(|&a, &b| partition.cell_of(a) == partition.cell_of(b)) {
            let cell = partition.cell_of(lits[0]);
            let together = lits.len();
            // A binary clause mostly says "not both", and forcing one side of that gains little.
            let is_clause = together == clause.len() && together > 2;
            if seen.insert((cell, together, is_clause)) {
                let members = partition.members(cell).iter().map(|&vertex| Lit::from_raw(vertex));
                let lits = match together {
                    ..=2 => members.take(MAX_FOLLOWERS).collect(),
                    _ => lits.to_vec(),
                };
                let together = if together > 2 { together } else { 0 };
                all.push(Candidate { is_clause, together, reach: reach(lits[0]), lits });
            }
        }
    }
    all.sort_unstable_by(|one, other| other.cmp(one));
    let mut cells: FxHashSet<Cell> = FxHashSet::default();
    all.retain(|candidate| cells.insert(partition.cell_of(candidate.lits[0])));
    all
}

impl Candidate {
    /// Its first literal, with those of the others that a large enough symmetry leads to.
    fn orbit(
        self,
        finder: &mut Finder,
        coarsest: &Partition,
        fewest_moved: usize,
    ) -> Option<Orbit> {
        let (&leader, others) = self.lits.split_first()?;
        let left = finder.single_out(coarsest.clone(), leader)?;
        let mut followers = Vec::new();
        for (tried, &follower) in others.iter().enumerate() {
            if followers.is_empty() && tried == MAX_MISSES {
                break;
            }
            let Some(right) = finder.single_out(coarsest.clone(), follower) else { break };
            if let Some(symmetry) = finder.complete(left.clone(), right)
                && symmetry.clauses.len() >= fewest_moved
            {
                followers.push((follower, symmetry));
            }
        }
        let is_forced = self.is_clause && followers.len() == others.len();
        (!followers.is_empty()).then_some(Orbit { leader, followers, is_forced })
    }
}
