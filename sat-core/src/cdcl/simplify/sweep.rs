//! SAT sweeping: ask a small solver which variables of a neighbourhood are constant or equivalent.
//!
//! What follows from some of the clauses follows from all, and the small solver's lemmas prove it.
//! Equivalent literals are merged at once, which brings the next layer of two similar circuits
//! within reach. The idea is from Biere, Fazekas, Fleury and Froleyks, "Clausal equivalence
//! sweeping" (2024).

use rustc_hash::FxHashSet;

use super::super::{Cdcl, Setting};
use super::dense::Dense;
use super::helper::Helper;
use crate::lit::normalize;
use crate::{Answer, ClauseSink, Cnf, Lit, Model, Unknown, Var};

/// How many clauses away a neighbourhood reaches: until all variables have been swept, and then.
const DEPTHS: [usize; 2] = [2, 3];
const CLAUSES_PER_VAR: usize = 4;
/// Neighbourhoods double in size each time that all variables have been swept, up to this often.
const MAX_DOUBLINGS: u32 = 5;
/// No one question may take longer, so that the interrupt is polled in time.
const MAX_TICKS_PER_QUESTION: u64 = 1_000_000;
/// Sweeping pays if it finds something for one in this many variables that it visits.
const VISITS_PER_FINDING: u64 = 100;
const MIN_TICKS: u64 = 100_000;
/// Work that merges something is refunded, up to this many times the round's budget.
const MAX_ALLOWANCES: u64 = 10;

impl Cdcl {
    /// Whether it found enough to be worth trying again soon.
    pub(super) fn sweep(&mut self, search_ticks: u64) -> bool {
        let effort = self.options.share(Setting::SweepEffort, search_ticks);
        let is_first = !self.schedule.has_swept;
        self.schedule.has_swept = true;
        let head_start = self.options.count(Setting::SweepHeadStart);
        let budget = effort + if is_first { head_start } else { MIN_TICKS };
        let before = self.stats.swept;
        let mut dense = Dense::enter(self);
        dense.unchecked.clear();
        let (visits, equivalences) = dense.sweep_all(budget);
        // These are in the proof already. They stayed out so that no pair is merged twice.
        for pair in &equivalences {
            dense.solver.arena.add(pair, None);
        }
        dense.leave();
        (self.stats.swept - before) * VISITS_PER_FINDING > visits
    }
}

impl Dense<'_> {
    /// Returns how many variables it visited, and the binary clauses of the literals that it merged.
    fn sweep_all(&mut self, mut budget: u64) -> (u64, Vec<[Lit; 2]>) {
        let vars = Var::first(self.solver.vars());
        let mut pending: Vec<Var> =
            vars.clone().filter(|&var| !self.solver.variables.notes(var).is_swept).collect();
        pending.sort_by_key(|&var| std::cmp::Reverse(self.occurrences_of(var)));
        let mut visits = 0;
        let mut equivalences = Vec::new();
        let allowance = budget;
        while let Some(var) = pending.pop() {
            if self.ticks > budget || self.should_stop() {
                return (visits, equivalences);
            }
            self.solver.variables.notes(var).is_swept = true;
            if self.occurrences_of(var) == 0 {
                continue;
            }
            visits += 1;
            let start = self.ticks;
            let mut neighbourhood = self.neighbourhood(var);
            // Whatever was proved before the ticks ran out still holds.
            let _ = neighbourhood.examine(budget.saturating_sub(self.ticks));
            self.ticks += neighbourhood.helper.ticks();
            pending.extend(neighbourhood.merges.iter().map(|merge| merge.kept.var()));
            if !neighbourhood.merges.is_empty() {
                let refunded = budget.saturating_add(self.ticks - start);
                budget = refunded.min(allowance.saturating_mul(MAX_ALLOWANCES));
            }
            self.apply(&neighbourhood, &mut equivalences);
            self.subsume(u64::MAX);
        }
        vars.for_each(|var| self.solver.variables.notes(var).is_swept = false);
        self.solver.schedule.sweeps_completed += 1;
        (visits, equivalences)
    }

    /// The clauses around `centre`, breadth first.
    fn neighbourhood(&mut self, centre: Var) -> Neighbourhood {
        let completed = self.solver.schedule.sweeps_completed;
        let max_vars = (self.solver.options.count(Setting::SweepVars) as usize)
            .saturating_mul(1 << completed.min(MAX_DOUBLINGS));
        let mut helper = Helper::new(self.solver);
        let mut cnf = Cnf::new();
        let mut taken = FxHashSet::default();
        let mut lits = Vec::new();
        helper.inward(centre.positive());
        let mut expanded = 0;
        'growing: for _ in 0..DEPTHS[usize::from(completed > 0)] {
            let layer = helper.vars()[expanded..].to_vec();
            expanded += layer.len();
            for lit in layer.into_iter().flat_map(|var| [var.positive(), var.negative()]) {
                self.ticks += 1;
                for clause in self.occurrences.of(lit).iter().map(|occurrence| occurrence.clause) {
                    self.ticks += 1;
                    if self.solver.arena.is_garbage(clause) || !taken.insert(clause) {
                        continue;
                    }
                    let outer = self.solver.arena.lits(clause);
                    let new = outer.iter().filter(|lit| !helper.knows(lit.var())).count();
                    if helper.vars().len() + new > max_vars {
                        continue;
                    }
                    lits.clear();
                    lits.extend(outer.iter().map(|&lit| helper.inward(lit)));
                    cnf.add_clause(&lits);
                    if taken.len() / CLAUSES_PER_VAR >= max_vars {
                        break 'growing;
                    }
                }
            }
        }
        helper.load(&cnf);
        Neighbourhood {
            helper,
            cnf,
            constants: Vec::new(),
            classes: Vec::new(),
            units: Vec::new(),
            merges: Vec::new(),
            is_refuted: false,
        }
    }

    fn apply(&mut self, found: &Neighbourhood, equivalences: &mut Vec<[Lit; 2]>) {
        if found.units.is_empty() && found.merges.is_empty() && !found.is_refuted {
            return;
        }
        self.solver.stats.swept += (found.units.len() + found.merges.len()) as u64;
        let lemmas = 0..found.helper.lemma_count();
        found.helper.visit_lemmas(lemmas.clone(), |lemma| self.solver.log_add(lemma));
        if found.is_refuted {
            self.solver.refute();
            return;
        }
        found.units.iter().for_each(|&unit| self.solver.derive(&[unit]));
        for &Merge { kept, dropped } in &found.merges {
            for pair in [[!kept, dropped], [kept, !dropped]] {
                self.solver.log_add(&pair);
                equivalences.push(pair);
            }
            self.replace(dropped, kept);
            self.replace(!dropped, !kept);
        }
        found.helper.visit_lemmas(lemmas, |lemma| self.solver.log_forget(lemma));
    }

    fn replace(&mut self, dropped: Lit, kept: Lit) {
        for clause in self.clauses_of(dropped) {
            let lits = self.solver.arena.lits(clause).iter();
            let mut lits = lits.map(|&lit| if lit == dropped { kept } else { lit }).collect();
            if normalize(&mut lits) {
                self.add(&lits);
            }
            self.remove(clause);
        }
    }
}

struct Merge {
    kept: Lit,
    dropped: Lit,
}

struct Neighbourhood {
    helper: Helper,
    /// In the helper's literals, as are the candidates.
    cnf: Cnf,
    /// Literals that were true in every model so far.
    constants: Vec<Lit>,
    /// Sets of two or more literals that had one value in each model so far.
    classes: Vec<Vec<Lit>>,
    /// What is proved, in the main solver's literals.
    units: Vec<Lit>,
    merges: Vec<Merge>,
    is_refuted: bool,
}

impl Neighbourhood {
    /// Proves each candidate, or finds a model that rules it out.
    fn examine(&mut self, budget: u64) -> Result<(), Unknown> {
        let Some(model) = self.ask(&[], budget)? else {
            self.is_refuted = true;
            return Ok(());
        };
        // After one model, every literal that it makes true may be constant, and all may be equal.
        self.constants = model.lits().collect();
        self.classes = vec![self.constants.clone()];
        self.refine(&model);
        while let Some(lit) = self.constants.pop() {
            if self.proves(&[lit], budget)? {
                self.units.push(self.helper.outward(lit));
                self.classes.iter_mut().for_each(|class| class.retain(|&other| other != lit));
            }
        }
        while let Some(class) = self.classes.last() {
            let [kept, .., dropped] = class[..] else {
                self.classes.pop();
                continue;
            };
            if self.proves(&[!kept, dropped], budget)? && self.proves(&[kept, !dropped], budget)? {
                self.classes.last_mut().and_then(Vec::pop);
                let [kept, dropped] = [kept, dropped].map(|lit| self.helper.outward(lit));
                self.merges.push(Merge { kept, dropped });
            }
        }
        Ok(())
    }

    fn ask(&mut self, assumptions: &[Lit], budget: u64) -> Result<Option<Model>, Unknown> {
        let left = budget.checked_sub(self.helper.ticks()).ok_or(Unknown::SearchLimit)?;
        self.helper.draw_phases();
        let answer: Answer = self.helper.solve(assumptions, left.min(MAX_TICKS_PER_QUESTION));
        answer.into_model()
    }

    fn proves(&mut self, clause: &[Lit], budget: u64) -> Result<bool, Unknown> {
        let denial: Vec<Lit> = clause.iter().map(|&lit| !lit).collect();
        let model = self.ask(&denial, budget)?;
        match &model {
            Some(model) => self.refine(model),
            None => self.helper.conclude(clause),
        }
        Ok(model.is_none())
    }

    /// Drops the candidates that `model` rules out. A variable that could be flipped in it is neither
    /// constant nor tied to another.
    fn refine(&mut self, model: &Model) {
        let mut is_held = vec![false; model.var_count()];
        for clause in self.cnf.clauses() {
            let mut true_lits = clause.iter().filter(|&&lit| model.holds(lit));
            if let (Some(only), None) = (true_lits.next(), true_lits.next()) {
                is_held[only.var().index()] = true;
            }
        }
        self.constants.retain(|&lit| model.holds(lit) && is_held[lit.var().index()]);
        for class in std::mem::take(&mut self.classes) {
            let held = class.into_iter().filter(|lit| is_held[lit.var().index()]);
            let (true_lits, false_lits): (Vec<Lit>, Vec<Lit>) =
                held.partition(|&lit| model.holds(lit));
            self.classes.extend([true_lits, false_lits].into_iter().filter(|part| part.len() > 1));
        }
    }
}
