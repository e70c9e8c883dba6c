//! Choosing clauses as pigeons and sets of literals as holes, and matching the two.

use std::collections::VecDeque;

use super::{Hole, Pigeon};
use crate::occurrences::Occurrences;
use crate::{Cnf, Lit};

const NONE: u32 = u32::MAX;
/// Reading this many exclusions counts as one unit of work.
const EXCLUSIONS_PER_UNIT: usize = 8;

/// A literal that is false whenever some other is true.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Exclusion {
    pub lit: Lit,
    /// A binary clause says so. One that takes propagation is more often a side effect than a hole.
    pub is_direct: bool,
}

/// By literal, and sorted.
pub(super) struct Exclusions(pub Vec<Vec<Exclusion>>);

impl Exclusions {
    pub fn of(&self, lit: Lit) -> &[Exclusion] {
        &self.0[lit.index()]
    }

    pub fn has(&self, lit: Lit, other: Lit) -> bool {
        self.of(lit).binary_search_by_key(&other, |exclusion| exclusion.lit).is_ok()
    }
}

/// What came of matching each pigeon with a hole of its own.
pub(super) enum Matching {
    Complete,
    /// These pigeons have fewer holes than they are many.
    HallViolator(Vec<Pigeon>),
    OutOfBudget,
}

/// How the search for an augmenting path reached a hole.
#[derive(Clone, Copy)]
struct Visit {
    /// The pigeon that was being matched.
    newcomer: Pigeon,
    /// The one that would move in, and the hole that it would leave.
    mover: Pigeon,
    vacated: Hole,
}

/// One choice of pigeons and holes. Each literal of a pigeon is an edge to a hole.
pub(super) struct PigeonGraph<'a> {
    pub clauses: &'a Cnf,
    occurrences: &'a Occurrences,
    pub exclusions: &'a Exclusions,
    pigeons: Vec<Pigeon>,
    /// By literal.
    pigeon_of: Vec<Pigeon>,
    pub hole_of: Vec<Hole>,
    /// Scratch space by literal, all false between uses.
    marks: Vec<bool>,
    holes: u32,
    pub work_left: u64,
}

impl<'a> PigeonGraph<'a> {
    pub fn new(clauses: &'a Cnf, occurrences: &'a Occurrences, exclusions: &'a Exclusions) -> Self {
        let lits = exclusions.0.len();
        PigeonGraph {
            clauses,
            occurrences,
            exclusions,
            pigeons: Vec::new(),
            pigeon_of: vec![NONE; lits],
            hole_of: vec![NONE; lits],
            marks: vec![false; lits],
            holes: 0,
            work_left: 0,
        }
    }

    pub fn clear(&mut self) {
        for lit in self.pigeons.drain(..).flat_map(|pigeon| &self.clauses[pigeon as usize]) {
            self.pigeon_of[lit.index()] = NONE;
            self.hole_of[lit.index()] = NONE;
        }
        self.holes = 0;
    }

    pub fn is_pigeon(&self, clause: u32) -> bool {
        self.pigeon_of[self.clauses[clause as usize][0].index()] == clause
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work as u64);
    }

    /// Takes `clause` as a pigeon, unless it shares a literal with one.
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
    pub fn grow(&mut self, seed: u32) {
        let mut next = self.pigeons.len();
        self.spend(1);
        self.try_pigeon(seed);
        while let Some(&pigeon) = self.pigeons.get(next) {
            next += 1;
            for &lit in &self.clauses[pigeon as usize] {
                if self.hole_of[lit.index()] == NONE {
                    self.start_hole(lit, pigeon);
                }
            }
        }
    }

    /// Gathers literals that exclude each other, the most promising first.
    fn start_hole(&mut self, first: Lit, pigeon: Pigeon) {
        let is_available = |&&Exclusion { lit, .. }: &&Exclusion| {
            self.hole_of[lit.index()] == NONE
                && self.pigeon_of[lit.index()] != pigeon
                && !self.occurrences.of(lit).is_empty()
        };
        let excluded = self.exclusions.of(first);
        // The variables of a hole's own encoding are in short clauses only, and so come last. The
        // clauses are sorted by length, so a literal's first is its longest.
        let is_peer = |other: &Exclusion| {
            let longest = &self.clauses[self.occurrences.of(other.lit)[0] as usize];
            2 * longest.len() >= self.clauses[pigeon as usize].len()
        };
        let (peers, mut others) = excluded.iter().filter(is_available).copied().partition(is_peer);
        self.spend(1 + excluded.len() / EXCLUSIONS_PER_UNIT);
        self.hole_of[first.index()] = self.holes;
        for member in self.admit(peers) {
            others.retain(|other| self.exclusions.has(member, other.lit));
        }
        self.admit(others);
        self.holes += 1;
    }

    /// Puts in the newest hole some `candidates` that exclude each other, and returns those.
    fn admit(&mut self, mut candidates: Vec<Exclusion>) -> Vec<Lit> {
        let mut members = Vec::new();
        let mut is_clique = false;
        while self.work_left > 0 {
            is_clique = is_clique || self.rank(&mut candidates);
            let Some(Exclusion { lit, .. }) = candidates.pop() else { break };
            let mut homes = self.occurrences.of(lit).iter();
            if self.pigeon_of[lit.index()] != NONE || homes.any(|&clause| self.try_pigeon(clause)) {
                self.hole_of[lit.index()] = self.holes;
                members.push(lit);
                if !is_clique {
                    candidates.retain(|other| self.exclusions.has(lit, other.lit));
                }
            }
        }
        members
    }

    /// Puts the best last, and returns whether each excludes all the others. In order of weight, the
    /// best is excluded directly, is of a pigeon already, and excludes most of the others.
    fn rank(&mut self, candidates: &mut [Exclusion]) -> bool {
        candidates.iter().for_each(|candidate| self.marks[candidate.lit.index()] = true);
        let mut read = 0;
        let mut is_clique = true;
        let others = candidates.len().saturating_sub(1);
        candidates.sort_by_cached_key(|&Exclusion { lit, is_direct }| {
            let excluded = self.exclusions.of(lit);
            let degree = excluded.iter().filter(|other| self.marks[other.lit.index()]).count();
            read += excluded.len();
            is_clique &= degree == others;
            (is_direct, self.pigeon_of[lit.index()] != NONE, degree)
        });
        candidates.iter().for_each(|candidate| self.marks[candidate.lit.index()] = false);
        self.spend(candidates.len() + read / EXCLUSIONS_PER_UNIT);
        is_clique
    }

    /// Matches the pigeons one by one, moving others along augmenting paths. Where one finds no
    /// hole, it and those that could have moved are one more than their holes.
    pub fn find_hall_violator(&mut self) -> Matching {
        let mut occupants = vec![NONE; self.holes as usize];
        let unvisited = Visit { newcomer: NONE, mover: NONE, vacated: NONE };
        let mut visits = vec![unvisited; self.holes as usize];
        'pigeons: for &newcomer in &self.pigeons {
            let mut movers = VecDeque::from([(newcomer, NONE)]);
            let mut reached = Vec::new();
            while let Some((mover, vacated)) = movers.pop_front() {
                reached.push(mover);
                for lit in &self.clauses[mover as usize] {
                    if self.work_left == 0 {
                        return Matching::OutOfBudget;
                    }
                    self.work_left -= 1;
                    let mut hole = self.hole_of[lit.index()];
                    if visits[hole as usize].newcomer == newcomer {
                        continue;
                    }
                    visits[hole as usize] = Visit { newcomer, mover, vacated };
                    if occupants[hole as usize] != NONE {
                        movers.push_back((occupants[hole as usize], hole));
                        continue;
                    }
                    // The hole is empty, so each pigeon on the path to it moves up.
                    while hole != NONE {
                        let visit = visits[hole as usize];
                        occupants[hole as usize] = visit.mover;
                        hole = visit.vacated;
                    }
                    continue 'pigeons;
                }
            }
            return Matching::HallViolator(reached);
        }
        Matching::Complete
    }
}
