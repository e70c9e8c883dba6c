//! Equivalent literals: those on a cycle of binary clauses all have one value, so one of them can
//! stand for the rest.

use super::super::Cdcl;
use crate::lit::normalize;
use crate::{Lit, Var};

// Special times of entry in the search for components.
const UNVISITED: u32 = 0;
const DONE: u32 = u32::MAX;

impl Cdcl {
    pub(super) fn substitute(&mut self) {
        let representatives = self.find_representatives();
        let map = |lit: Lit| representatives[lit.index()];
        if let Some(var) =
            Var::first(self.vars()).find(|var| map(var.positive()) == map(var.negative()))
        {
            // It is equivalent to its own negation. The proof needs either value as a step.
            self.assign_unit(var.positive());
            self.refute();
            return;
        }
        let replaced: Vec<Var> = Var::first(self.vars())
            .filter(|&var| map(var.positive()).var() != var && self.may_remove(var))
            .collect();
        if replaced.is_empty() {
            return;
        }
        let mut is_replaced = vec![false; self.vars()];
        replaced.iter().for_each(|var| is_replaced[var.index()] = true);
        let definition =
            |var: Var| [true, false].map(|value| [var.lit(value), !map(var.lit(value))]);
        replaced.iter().flat_map(|&var| definition(var)).for_each(|clause| self.log_add(&clause));
        let binaries =
            self.rewrite_clauses(|lit| if is_replaced[lit.var().index()] { map(lit) } else { lit });
        for &var in &replaced {
            definition(var).iter().for_each(|clause| self.set_aside(clause));
            self.remove_variable(var.negative());
        }
        self.stats.substituted += replaced.len() as u64;
        self.resume_watching(&binaries);
    }

    /// Leaves the long clauses unwatched. Returns the old binary ones, unwatched and each once.
    fn rewrite_clauses(&mut self, map: impl Fn(Lit) -> Lit) -> Vec<[Lit; 2]> {
        let mut binaries: Vec<[Lit; 2]> = self.watches.binary_clauses().collect();
        self.watches.clear();
        let mut lits = Vec::new();
        let mut units = Vec::new();
        for pair in &mut binaries {
            let old = *pair;
            *pair = [map(old[0]).min(map(old[1])), map(old[0]).max(map(old[1]))];
            if *pair != old {
                if pair[0] != !pair[1] {
                    self.log_add(&pair[..if pair[0] == pair[1] { 1 } else { 2 }]);
                }
                self.log_delete(&old);
            }
        }
        binaries.sort_unstable();
        binaries.dedup();
        // A clause whose two literals became one is a unit, or is always true.
        units.extend(binaries.iter().filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]));
        binaries.retain(|pair| pair[0].var() != pair[1].var());
        let mut at = 0;
        while let Some(clause) = self.arena.next_clause(&mut at) {
            if self.arena.lits(clause).iter().all(|&lit| map(lit) == lit) {
                continue;
            }
            lits.clear();
            lits.extend(self.arena.lits(clause).iter().map(|&lit| map(lit)));
            if !normalize(&mut lits) {
                self.discard(clause);
            } else if let [unit] = lits[..] {
                self.log_add(&lits);
                self.discard(clause);
                units.push(unit);
            } else {
                self.shorten_unwatched(clause, &lits);
            }
        }
        units.into_iter().for_each(|unit| self.derive(&[unit]));
        binaries
    }

    /// For each literal, the one chosen from its strongly connected component (Tarjan).
    fn find_representatives(&self) -> Vec<Lit> {
        let mut representatives: Vec<Lit> = Lit::first(self.vars()).collect();
        let mut lowest = vec![UNVISITED; representatives.len()];
        let mut clock = 0;
        let mut component = Vec::new();
        // Each literal being visited, its next watch, and when it was entered.
        let mut path: Vec<(Lit, usize, u32)> = Vec::new();
        for root in Lit::first(self.vars()).filter(|&lit| self.is_unassigned(lit)) {
            if lowest[root.index()] != UNVISITED {
                continue;
            }
            let mut entering = Some(root);
            loop {
                if let Some(lit) = entering.take() {
                    clock += 1;
                    lowest[lit.index()] = clock;
                    component.push(lit);
                    path.push((lit, 0, clock));
                }
                let Some(&mut (lit, ref mut next, entered)) = path.last_mut() else { break };
                if let Some(watch) = self.watches.of(!lit).get(*next) {
                    if watch.is_binary() && self.is_unassigned(watch.blocker) {
                        if lowest[watch.blocker.index()] == UNVISITED {
                            entering = Some(watch.blocker);
                            continue;
                        }
                        lowest[lit.index()] =
                            lowest[lit.index()].min(lowest[watch.blocker.index()]);
                    }
                    *next += 1;
                    continue;
                }
                path.pop();
                if lowest[lit.index()] == entered {
                    let start = component.iter().rposition(|&other| other == lit).unwrap_or(0);
                    // The choice is by variable, so that the negated component makes the same one.
                    let chosen = component[start..]
                        .iter()
                        .copied()
                        .min_by_key(|lit| (self.may_remove(lit.var()), *lit))
                        .unwrap_or(lit);
                    for member in component.drain(start..) {
                        representatives[member.index()] = chosen;
                        lowest[member.index()] = DONE;
                    }
                }
            }
        }
        representatives
    }
}
