//! Listing answer sets, optimising, and consequences.

use sat_core::cdcl::{Options, Technique};
use sat_core::{Cdcl, Lit, Model, Solver, Unknown};

use super::GroundProgram;
use super::completion::{Completion, complete};
use super::sums::Sum;
use crate::gates::Gates;
use crate::ground::Atom;

/// What a search lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listing {
    /// Each answer set.
    #[default]
    AnswerSets,
    /// Growing sets of atoms; the last has those that hold in some answer set.
    Brave,
    /// Shrinking sets of atoms; the last has those that hold in every answer set.
    Cautious,
}

/// What a search does about `#minimize` and weak constraints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Costs {
    /// Lists ever cheaper answer sets; the last is optimal. Consequences are those of the optimal ones.
    #[default]
    Improve,
    /// The same, and then lists every optimal answer set.
    AllOptimal,
    /// Leaves costs out.
    Ignore,
}

/// What to search for. Start from the default and change a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    /// What to list.
    pub listing: Listing,
    /// What to do about costs.
    pub costs: Costs,
    /// Seeds the default solver.
    pub seed: u64,
    /// List only one of the answer sets that agree on the atoms of `#project`, or if that names
    /// none, on what is shown. It has no effect on consequences.
    pub projects: bool,
}

/// An answer set, or a set of consequences.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnswerSet<'p> {
    /// What is shown of it, sorted.
    pub atoms: Vec<&'p str>,
    /// Its cost at each priority, highest first.
    pub costs: Vec<i64>,
    /// It was found after the least cost had been proved.
    pub is_optimal: bool,
}

/// An iterator over answers. It ends after an error.
pub struct Search<'p> {
    program: &'p GroundProgram,
    task: Task,
    gates: Gates<Box<dyn Solver>>,
    /// Made at the first step, so that the work can be interrupted.
    encoded: Option<Encoded>,
    stage: Stage,
    /// The cheapest costs so far.
    best: Vec<i64>,
    /// A way down the search tree: each literal, and whether its other branch is done.
    path: Vec<(Lit, bool)>,
    /// For consequences: the shown terms in the last set given.
    estimate: Option<Vec<bool>>,
    /// The solver's effort at which cores are next tried. With a caller's own solver, they never are.
    effort_for_cores: u64,
    is_exhausted: bool,
}

struct Encoded {
    completion: Completion,
    shown: Vec<Lit>,
    /// What tells answer sets apart, if not every atom does.
    projected: Option<Vec<Lit>>,
    levels: Vec<Sum>,
}

/// A bound beyond the optimum is dear to refute, so only a run of successes lengthens the step.
const STEP_PARTS: i64 = 256;
/// Cores are tried whenever the effort has grown by this factor, and get one part in so many of it.
const GROWTH_BETWEEN_CORES: u64 = 4;
const CORES_SHARE: u64 = 10;
const FIRST_EFFORT_FOR_CORES: u64 = 2_000_000;
/// The search for a cheaper answer set pauses so often, to see whether it is their turn.
const CONFLICTS_PER_SLICE: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    /// No answer set costs less than `floor` at `level`. The next try is below the best by
    /// `step / STEP_PARTS`, and by at least one.
    Improving {
        level: usize,
        floor: i64,
        step: i64,
    },
    Listing,
    Over,
}

pub(super) fn default_solver(seed: u64) -> Cdcl {
    // Listing walks the solver's decisions, which settle a model only without elimination.
    let options = Options::default().without(Technique::Eliminate).initial_phase(false);
    Cdcl::with_options(options.seed(seed))
}

impl GroundProgram {
    /// Searches with the default solver.
    pub fn search(&self, task: Task) -> Search<'_> {
        Search {
            effort_for_cores: FIRST_EFFORT_FOR_CORES,
            ..self.search_with(task, Box::new(default_solver(task.seed)))
        }
    }

    /// The cost at each priority, over the literals of the atoms.
    pub(super) fn cost_sums(&self, lits: &[Lit], truth: Lit) -> Vec<Sum> {
        let sum = |level: &Vec<(i64, Atom)>| {
            Sum::new(level.iter().map(|&(weight, atom)| (weight, lits[atom.index()])), truth)
        };
        self.costs.iter().map(sum).collect()
    }

    /// Searches with `solver`, which must be empty.
    pub fn search_with(&self, task: Task, mut solver: Box<dyn Solver>) -> Search<'_> {
        solver.set_interrupt(self.interrupt.clone());
        let (best, path) = Default::default();
        Search {
            program: self,
            task,
            gates: Gates::new(solver),
            encoded: None,
            stage: Stage::Start,
            best,
            path,
            estimate: None,
            effort_for_cores: u64::MAX,
            is_exhausted: false,
        }
    }
}

impl<'p> Iterator for Search<'p> {
    type Item = Result<AnswerSet<'p>, Unknown>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.stage == Stage::Over {
            return None;
        }
        let answer =
            self.encoded.take().map_or_else(|| self.encode(), Ok).and_then(|mut encoded| {
                let answer = self.advance(&mut encoded);
                self.encoded = Some(encoded);
                answer
            });
        self.is_exhausted |= matches!(answer, Ok(None));
        if self.is_exhausted || answer.is_err() {
            self.stage = Stage::Over;
        }
        answer.transpose()
    }
}

impl<'p> Search<'p> {
    /// Whether it is known that no more answers will come.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    fn encode(&mut self) -> Result<Encoded, Unknown> {
        let completion = complete(self.program, &mut self.gates)?;
        let lits = &completion.lits;
        let shown = self
            .program
            .shown
            .iter()
            .map(|it| self.gates.or(it.atoms.iter().map(|atom| lits[atom.index()])));
        let shown: Vec<Lit> = shown.collect();
        let projected = self.task.projects.then(|| match &self.program.projected[..] {
            [] => shown.clone(),
            atoms => atoms.iter().map(|atom| lits[atom.index()]).collect(),
        });
        let mut levels = self.program.cost_sums(lits, self.gates.truth);
        levels.retain(|_| self.task.costs != Costs::Ignore);
        Ok(Encoded { levels, completion, shown, projected })
    }

    fn advance(&mut self, encoded: &mut Encoded) -> Result<Option<AnswerSet<'p>>, Unknown> {
        let lists_sets = self.task.listing == Listing::AnswerSets;
        while self.stage != Stage::Listing && !encoded.levels.is_empty() {
            match self.improve(encoded)? {
                Some(model) if lists_sets => return Ok(Some(self.answer(encoded, &model))),
                Some(_) => {}
                None if self.stage == Stage::Start
                    || (lists_sets && self.task.costs == Costs::Improve) =>
                {
                    return Ok(None);
                }
                None => {}
            }
        }
        if lists_sets { self.next_set(encoded) } else { self.next_estimate(encoded) }
    }

    fn answer(&self, encoded: &Encoded, model: &Model) -> AnswerSet<'p> {
        self.answer_of(encoded.shown.iter().map(|&lit| model.holds(lit)))
    }

    fn answer_of(&self, holds: impl Iterator<Item = bool>) -> AnswerSet<'p> {
        let shown = self.program.shown.iter().zip(holds).filter(|(_, holds)| *holds);
        let atoms = shown.map(|(shown, _)| shown.text.as_str()).collect();
        AnswerSet { atoms, costs: self.best.clone(), is_optimal: self.stage == Stage::Listing }
    }

    fn stable_model(
        &mut self,
        encoded: &Encoded,
        assumptions: &[Lit],
    ) -> Result<Option<Model>, Unknown> {
        self.stable_model_within(encoded, assumptions, None)
    }

    fn stable_model_within(
        &mut self,
        encoded: &Encoded,
        assumptions: &[Lit],
        conflicts: Option<u64>,
    ) -> Result<Option<Model>, Unknown> {
        loop {
            self.program.interrupt.check()?;
            let answer = match conflicts.zip(self.gates.solver.control()) {
                Some((conflicts, solver)) => solver.solve_within(assumptions, conflicts),
                None => self.gates.solver.solve_assuming(assumptions),
            };
            let Some(model) = answer.into_model()? else { return Ok(None) };
            if encoded.completion.accepts(self.program, &model, &mut self.gates)? {
                return Ok(Some(model));
            }
        }
    }

    /// An answer set that costs least at `level`, if cores find one in their share of the effort.
    fn try_cores(
        &mut self,
        encoded: &Encoded,
        level: usize,
        effort: u64,
    ) -> Result<Option<Model>, Unknown> {
        self.effort_for_cores = effort * GROWTH_BETWEEN_CORES;
        let found = self.program.cheapest_by_cores(&self.best[..level], effort / CORES_SHARE)?;
        let Some(values) = found else { return Ok(None) };
        let lits =
            encoded.completion.lits.iter().zip(values).map(|(lit, value)| lit.negated_if(!value));
        self.stable_model(encoded, &lits.collect::<Vec<_>>())
    }

    /// A cheaper answer set. The step doubles while that works, so wide costs take few tries.
    fn improve(&mut self, encoded: &mut Encoded) -> Result<Option<Model>, Unknown> {
        let start = |level: usize, encoded: &Encoded| match encoded.levels.get(level) {
            Some(sum) => Stage::Improving { level, floor: sum.least, step: 1 },
            None => Stage::Listing,
        };
        let model = loop {
            let effort = self.gates.solver.control().map_or(0, |solver| solver.effort());
            match self.stage {
                Stage::Listing | Stage::Over => return Ok(None),
                Stage::Start => {
                    let Some(model) = self.stable_model(encoded, &[])? else { return Ok(None) };
                    self.stage = start(0, encoded);
                    break model;
                }
                Stage::Improving { level, floor, .. } if floor >= self.best[level] => {
                    let worse = encoded.levels[level].exceeds(self.best[level], &mut self.gates);
                    self.gates.clause([!worse]);
                    self.stage = start(level + 1, encoded);
                }
                Stage::Improving { level, .. } if effort >= self.effort_for_cores => {
                    let Some(model) = self.try_cores(encoded, level, effort)? else { continue };
                    let floor = encoded.levels[level].value(&model);
                    self.stage = Stage::Improving { level, floor, step: 1 };
                    if floor < self.best[level] {
                        break model;
                    }
                }
                Stage::Improving { level, floor, step } => {
                    let target = (self.best[level] - (step / STEP_PARTS).max(1)).max(floor);
                    let within = !encoded.levels[level].exceeds(target, &mut self.gates);
                    let slice = (self.effort_for_cores < u64::MAX).then_some(CONFLICTS_PER_SLICE);
                    let model = match self.stable_model_within(encoded, &[within], slice) {
                        Err(Unknown::SearchLimit) if slice.is_some() => continue,
                        other => other?,
                    };
                    self.gates.clause([within.negated_if(model.is_none())]);
                    if let Some(model) = model {
                        self.stage =
                            Stage::Improving { level, floor, step: step.saturating_mul(2) };
                        break model;
                    }
                    self.stage = Stage::Improving {
                        level,
                        floor: target + 1,
                        step: ((self.best[level] - target) / 4).max(1),
                    };
                }
            }
        };
        self.best = encoded.levels.iter().map(|sum| sum.value(&model)).collect();
        Ok(Some(model))
    }

    /// Walks the tree of the solver's decisions, so that no clause is needed for each answer. With a
    /// projection, or a solver that does not tell its decisions, one is.
    fn next_set(&mut self, encoded: &Encoded) -> Result<Option<AnswerSet<'p>>, Unknown> {
        loop {
            let assumptions: Vec<Lit> = self.path.iter().map(|step| step.0).collect();
            let Some(model) = self.stable_model(encoded, &assumptions)? else {
                if self.take_other_branch() {
                    continue;
                }
                return Ok(None);
            };
            if encoded.projected.is_none()
                && let Some(solver) = self.gates.solver.control()
                && let Some(decisions) = solver.decisions()
            {
                self.path.extend(decisions.iter().map(|&decision| (decision, false)));
                self.is_exhausted = !self.take_other_branch();
            } else {
                let lits = encoded.projected.as_ref().unwrap_or(&encoded.completion.lits);
                self.gates.clause(lits.iter().map(|&lit| lit.negated_if(model.holds(lit))));
            }
            return Ok(Some(self.answer(encoded, &model)));
        }
    }

    fn take_other_branch(&mut self) -> bool {
        while let Some((lit, is_done)) = self.path.pop() {
            if !is_done {
                self.path.push((!lit, true));
                return true;
            }
        }
        false
    }

    fn next_estimate(&mut self, encoded: &Encoded) -> Result<Option<AnswerSet<'p>>, Unknown> {
        let Some(model) = self.stable_model(encoded, &[])? else { return Ok(None) };
        let is_brave = self.task.listing == Listing::Brave;
        let mut estimate =
            self.estimate.take().unwrap_or_else(|| vec![!is_brave; encoded.shown.len()]);
        let mut news = Vec::new();
        for (is_in, &lit) in estimate.iter_mut().zip(&encoded.shown) {
            let change = lit.negated_if(!is_brave);
            if model.holds(change) {
                *is_in = is_brave;
            } else if *is_in != is_brave {
                news.push(change);
                self.gates.solver.prefer(change);
            }
        }
        self.gates.clause(news);
        let answer = self.answer_of(estimate.iter().copied());
        self.estimate = Some(estimate);
        Ok(Some(answer))
    }
}
