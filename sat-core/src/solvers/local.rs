//! WalkSAT and Novelty: guess every variable, then repair one false clause at a time.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::lit::vars_needed;
use crate::occurrences::Occurrences;
use crate::{Answer, ClauseSink, Cnf, Interrupt, Lit, Model, Solver, Unknown};

/// How often the greedy choice is passed over.
const NOISE: f64 = 0.5;
/// Without a rare random flip, Novelty can cycle for ever.
const NOVELTY_RANDOM_WALK: f64 = 0.01;
const FLIPS_PER_VAR: u64 = 100_000;

#[derive(Clone, Copy, Debug)]
enum Rule {
    WalkSat,
    Novelty,
}

/// Local search. It finds models, and never answers that there is none.
///
/// It gives up at its interrupt's deadline or, if there is none, after 100,000 flips a variable.
#[derive(Clone, Debug)]
pub struct LocalSearch {
    rule: Rule,
    cnf: Cnf,
    rng: Xoshiro256PlusPlus,
    interrupt: Interrupt,
    max_flips: Option<u64>,
}

/// One step of [`LocalSearch::solve_traced`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Flip<'a> {
    /// Each variable's value before the flip.
    pub values: &'a [bool],
    /// How many clauses are false before the flip.
    pub false_clauses: usize,
    /// The false clause that was picked.
    pub clause: &'a [Lit],
    /// Its literal that is made true.
    pub lit: Lit,
    /// How many true clauses that makes false.
    pub breaks: usize,
    /// Whether the literal was picked at random, not for being the best.
    pub random: bool,
}

impl LocalSearch {
    /// WalkSAT: flip a variable that breaks no clause if there is one; otherwise toss a coin
    /// between one that breaks the fewest and a random one.
    pub fn walksat(seed: u64) -> LocalSearch {
        LocalSearch::new(Rule::WalkSat, seed)
    }

    /// Novelty+: flip the variable that leaves the fewest clauses false, but if it is the clause's
    /// most recently flipped one, toss a coin between it and the second best.
    pub fn novelty(seed: u64) -> LocalSearch {
        LocalSearch::new(Rule::Novelty, seed)
    }

    fn new(rule: Rule, seed: u64) -> LocalSearch {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        LocalSearch { rule, cnf: Cnf::new(), rng, interrupt: Interrupt::new(), max_flips: None }
    }

    /// Gives up after this many flips in one call.
    #[must_use]
    pub fn max_flips(self, flips: u64) -> LocalSearch {
        LocalSearch { max_flips: Some(flips), ..self }
    }

    /// Solves, and reports each flip to `trace`.
    pub fn solve_traced(&mut self, mut trace: impl FnMut(Flip)) -> Answer {
        self.search(&[], &mut trace).map_or_else(Answer::Unknown, Answer::Sat)
    }

    fn search(
        &mut self,
        assumptions: &[Lit],
        trace: &mut dyn FnMut(Flip),
    ) -> Result<Model, Unknown> {
        self.interrupt.check()?;
        let mut cnf = self.cnf.clone();
        assumptions.iter().for_each(|&lit| cnf.add_clause(&[lit]));
        if cnf.clauses().any(<[Lit]>::is_empty) {
            return Err(Unknown::Incomplete);
        }
        let max_flips = self.max_flips.unwrap_or(match self.interrupt.time_left() {
            Some(_) => u64::MAX,
            None => FLIPS_PER_VAR * cnf.var_count() as u64,
        });
        let mut state = State::new(&cnf, (0..cnf.var_count()).map(|_| self.rng.random()).collect());
        while let Some(&index) = state.false_clauses.choose(&mut self.rng) {
            if state.flips >= max_flips {
                return Err(Unknown::Incomplete);
            } else if state.flips.is_multiple_of(256) {
                self.interrupt.check()?;
            }
            let clause = &cnf[index];
            let best = match self.rule {
                Rule::WalkSat => self.walksat_choice(&state, clause),
                Rule::Novelty => self.novelty_choice(&state, clause),
            };
            let lit = best.unwrap_or_else(|| clause[self.rng.random_range(0..clause.len())]);
            let values = &state.values[..];
            let false_clauses = state.false_clauses.len();
            trace(Flip {
                values,
                false_clauses,
                clause,
                lit,
                breaks: state.breaks(lit),
                random: best.is_none(),
            });
            state.make_true(lit);
        }
        Ok(state.values.into_iter().collect())
    }

    /// `None` asks for a random literal.
    fn walksat_choice(&mut self, state: &State, clause: &[Lit]) -> Option<Lit> {
        let (breaks, _, lit) =
            clause.iter().map(|&lit| (state.breaks(lit), self.rng.random::<u32>(), lit)).min()?;
        (breaks == 0 || !self.rng.random_bool(NOISE)).then_some(lit)
    }

    fn novelty_choice(&mut self, state: &State, clause: &[Lit]) -> Option<Lit> {
        if self.rng.random_bool(NOVELTY_RANDOM_WALK) {
            return None;
        }
        let flipped_at = |lit: Lit| state.flipped_at[lit.var().index()];
        let mut ranked = clause.to_vec();
        ranked.sort_by_cached_key(|&lit| {
            (state.breaks(lit) as i64 - state.makes(lit) as i64, flipped_at(lit))
        });
        let best_is_latest =
            ranked[1..].iter().all(|&other| flipped_at(other) < flipped_at(ranked[0]));
        let take_second = best_is_latest && ranked.len() > 1 && self.rng.random_bool(NOISE);
        Some(ranked[usize::from(take_second)])
    }
}

/// A full assignment, and the clauses that it leaves false.
struct State {
    occurrences: Occurrences,
    values: Vec<bool>,
    flips: u64,
    flipped_at: Vec<u64>,
    /// By clause.
    true_lits: Vec<usize>,
    position_if_false: Vec<usize>,
    false_clauses: Vec<usize>,
}

impl State {
    fn new(cnf: &Cnf, values: Vec<bool>) -> State {
        let holds = |lit: &&Lit| values[lit.var().index()] == lit.is_positive();
        let true_lits: Vec<usize> =
            cnf.clauses().map(|clause| clause.iter().filter(holds).count()).collect();
        let false_clauses: Vec<usize> =
            (0..cnf.len()).filter(|&clause| true_lits[clause] == 0).collect();
        let mut position_if_false = vec![0; cnf.len()];
        false_clauses
            .iter()
            .enumerate()
            .for_each(|(position, &clause)| position_if_false[clause] = position);
        let occurrences = Occurrences::new(cnf);
        let flipped_at = vec![0; values.len()];
        State {
            occurrences,
            values,
            flips: 0,
            flipped_at,
            true_lits,
            position_if_false,
            false_clauses,
        }
    }

    fn clauses_with(&self, lit: Lit, true_lits: usize) -> usize {
        self.occurrences
            .of(lit)
            .iter()
            .filter(|&&clause| self.true_lits[clause as usize] == true_lits)
            .count()
    }

    /// How many clauses would turn false if the false `lit` were made true.
    fn breaks(&self, lit: Lit) -> usize {
        self.clauses_with(!lit, 1)
    }

    /// How many would turn true.
    fn makes(&self, lit: Lit) -> usize {
        self.clauses_with(lit, 0)
    }

    fn make_true(&mut self, lit: Lit) {
        self.flips += 1;
        self.values[lit.var().index()] = lit.is_positive();
        self.flipped_at[lit.var().index()] = self.flips;
        for clause in self.occurrences.of(lit).iter().map(|&clause| clause as usize) {
            self.true_lits[clause] += 1;
            if self.true_lits[clause] == 1 {
                let position = self.position_if_false[clause];
                self.false_clauses.swap_remove(position);
                if let Some(&moved) = self.false_clauses.get(position) {
                    self.position_if_false[moved] = position;
                }
            }
        }
        for clause in self.occurrences.of(!lit).iter().map(|&clause| clause as usize) {
            self.true_lits[clause] -= 1;
            if self.true_lits[clause] == 0 {
                self.position_if_false[clause] = self.false_clauses.len();
                self.false_clauses.push(clause);
            }
        }
    }
}

super::keeps_clauses!(LocalSearch);

impl Solver for LocalSearch {
    fn solve_assuming(&mut self, assumptions: &[Lit]) -> Answer {
        self.ensure_vars(vars_needed(assumptions));
        self.search(assumptions, &mut |_| {}).map_or_else(Answer::Unknown, Answer::Sat)
    }

    fn set_interrupt(&mut self, interrupt: Interrupt) {
        self.interrupt = interrupt;
    }

    fn is_complete(&self) -> bool {
        false
    }
}
