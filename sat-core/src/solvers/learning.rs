//! Conflict-driven clause learning as textbooks give it, reporting every step.
//!
//! It learns at the first unique implication point, and never restarts or forgets. It guesses the
//! variable most active in recent conflicts, the lowest-numbered at first, and tries true. For
//! speed use [`Cdcl`](crate::Cdcl).
//!
//! Clauses are known by position: the given ones from 0, then the learned ones.

use crate::lit::{normalize, resolve};
use crate::{Answer, ClauseSink, Cnf, Interrupt, Lit, Unknown, Var};

/// Most literals that the learned clauses may hold together.
const MAX_LEARNED_LITS: usize = 20_000_000;
/// How much of its activity a variable keeps at each conflict.
const DECAY: f64 = 0.95;

/// A literal made true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assignment {
    /// The literal.
    pub lit: Lit,
    /// How many guesses are in force.
    pub level: usize,
    /// The clause that forced it; `None` for a guess.
    pub reason: Option<usize>,
}

/// One step of [`solve_traced`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Step<'a> {
    /// A guess, or a literal that a clause forces.
    Assign(Assignment),
    /// This clause is false under these assignments.
    Conflict(usize, &'a [Assignment]),
    /// The false clause is resolved with the reason for one of its literals.
    Resolve {
        /// The reason.
        with: usize,
        /// The variable that goes.
        on: Var,
        /// The result, which is false too.
        resolvent: &'a [Lit],
    },
    /// The last resolvent joins the clauses.
    Learn {
        /// Its literals.
        clause: &'a [Lit],
        /// The first unique implication point: the one literal of this level that it denies.
        point: Lit,
    },
    /// Everything above this level is undone.
    Backjump(usize),
    /// The empty clause is reached.
    Fail,
}

/// Solves `cnf`, and reports each step to `trace`.
pub fn solve_traced(cnf: &Cnf, interrupt: &Interrupt, mut trace: impl FnMut(Step)) -> Answer {
    let mut state = State::new(cnf);
    let mut learned_lits = 0;
    let mut conflict = (0..cnf.len()).find(|&clause| state.visit(clause, &mut trace));
    loop {
        if let Err(why) = interrupt.check() {
            return Answer::Unknown(why);
        }
        if let Some(clause) = conflict.take().or_else(|| state.propagate(&mut trace)) {
            trace(Step::Conflict(clause, &state.trail));
            let learned = state.analyze(clause, &mut trace);
            let Some(&last) = learned.iter().max_by_key(|&&lit| state.level_of(lit)) else {
                trace(Step::Fail);
                return Answer::Unsat(Vec::new());
            };
            learned_lits += learned.len();
            if learned_lits > MAX_LEARNED_LITS {
                return Answer::Unknown(Unknown::MemoryLimit);
            }
            trace(Step::Learn { clause: &learned, point: !last });
            let others = learned.iter().filter(|&&lit| lit != last);
            let level = others.map(|&lit| state.level_of(lit)).max().unwrap_or(0);
            trace(Step::Backjump(level));
            state.backjump(level);
            let reason = state.add(learned);
            state.assign(last, Some(reason), &mut trace);
        } else if let Some(var) = state.most_active() {
            state.level += 1;
            state.assign(var.positive(), None, &mut trace);
        } else {
            let vars = Var::first(cnf.var_count());
            return Answer::Sat(
                vars.map(|var| state.value(var.positive()) == Some(true)).collect(),
            );
        }
    }
}

struct State {
    clauses: Vec<Vec<Lit>>,
    /// By literal.
    clauses_with: Vec<Vec<usize>>,
    /// By variable.
    assigned: Vec<Option<Assignment>>,
    activity: Vec<f64>,
    trail: Vec<Assignment>,
    /// How much of the trail has had its consequences drawn.
    propagated: usize,
    level: usize,
}

impl State {
    fn new(cnf: &Cnf) -> State {
        let mut state = State {
            clauses: Vec::new(),
            clauses_with: vec![Vec::new(); 2 * cnf.var_count()],
            assigned: vec![None; cnf.var_count()],
            activity: vec![0.0; cnf.var_count()],
            trail: Vec::new(),
            propagated: 0,
            level: 0,
        };
        for clause in cnf.clauses() {
            state.add(clause.to_vec());
        }
        state
    }

    fn add(&mut self, mut clause: Vec<Lit>) -> usize {
        normalize(&mut clause);
        let position = self.clauses.len();
        clause.iter().for_each(|lit| self.clauses_with[lit.index()].push(position));
        self.clauses.push(clause);
        position
    }

    fn value(&self, lit: Lit) -> Option<bool> {
        self.assigned[lit.var().index()].map(|assignment| assignment.lit == lit)
    }

    fn level_of(&self, lit: Lit) -> usize {
        self.assigned[lit.var().index()].map_or(0, |assignment| assignment.level)
    }

    fn most_active(&self) -> Option<Var> {
        let free = Var::first(self.assigned.len()).filter(|v| self.assigned[v.index()].is_none());
        free.min_by(|a, b| self.activity[b.index()].total_cmp(&self.activity[a.index()]))
    }

    fn assign(&mut self, lit: Lit, reason: Option<usize>, trace: &mut impl FnMut(Step)) {
        let assignment = Assignment { lit, level: self.level, reason };
        self.assigned[lit.var().index()] = Some(assignment);
        self.trail.push(assignment);
        trace(Step::Assign(assignment));
    }

    /// Makes the clause's last literal true if only one is left. Returns whether none is.
    fn visit(&mut self, clause: usize, trace: &mut impl FnMut(Step)) -> bool {
        let mut left = self.clauses[clause].iter().filter(|&&lit| self.value(lit) != Some(false));
        match (left.next(), left.next()) {
            (None, _) => return true,
            (Some(&last), None) if self.value(last).is_none() => {
                self.assign(last, Some(clause), trace);
            }
            _ => {}
        }
        false
    }

    /// Draws the consequences of the trail. Returns a false clause, if one turns up.
    fn propagate(&mut self, trace: &mut impl FnMut(Step)) -> Option<usize> {
        while let Some(&Assignment { lit, .. }) = self.trail.get(self.propagated) {
            self.propagated += 1;
            for next in 0..self.clauses_with[(!lit).index()].len() {
                let clause = self.clauses_with[(!lit).index()][next];
                if self.visit(clause, trace) {
                    return Some(clause);
                }
            }
        }
        None
    }

    /// Resolves away the latest literals of the false clause until one of this level is left, or
    /// at level 0 until none is.
    fn analyze(&mut self, conflict: usize, trace: &mut impl FnMut(Step)) -> Vec<Lit> {
        let mut clause = self.clauses[conflict].clone();
        self.activity.iter_mut().for_each(|activity| *activity *= DECAY);
        for &Assignment { lit, reason, .. } in self.trail.iter().rev() {
            if clause.binary_search(&!lit).is_err() {
                continue;
            }
            let of_this_level = clause.iter().filter(|&&lit| self.level_of(lit) == self.level);
            if self.level > 0 && of_this_level.count() == 1 {
                // The first UIP.
                break;
            }
            let Some(with) = reason else { break };
            clause = resolve(&clause, &self.clauses[with], lit.var());
            self.activity[lit.var().index()] += 1.0;
            trace(Step::Resolve { with, on: lit.var(), resolvent: &clause });
        }
        clause.iter().for_each(|lit| self.activity[lit.var().index()] += 1.0);
        clause
    }

    fn backjump(&mut self, level: usize) {
        while let Some(undone) = self.trail.pop_if(|assignment| assignment.level > level) {
            self.assigned[undone.lit.var().index()] = None;
        }
        self.level = level;
        self.propagated = self.trail.len();
    }
}
