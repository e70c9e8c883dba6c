//! Reasoning as a person would: use one statement at a time, and when stuck, suppose and refute.

use sat_core::reason::{backbone, minimal_core};
use sat_core::{Formula, Lit, Solver, Unknown};

use crate::argument::{Inference, Reason, Step};
use crate::model::Puzzle;
use crate::solve::Encoded;
use crate::telling::Teller;

/// Below this many nested suppositions, the remaining cases are dismissed in one step.
const DEEPEST: usize = 3;
/// How many suppositions are compared in search of the shortest argument.
const TRIED: usize = 6;
/// The search for an argument may assume this many literals in all, which takes about 0.2 s. What
/// it has not shown by then is stated without one.
const BUDGET: usize = 400_000;
/// Any call of the solver costs about as much as assuming one literal for so many statements.
const STATEMENTS_PER_UNIT: usize = 2;

/// Why no argument was found.
enum Halt {
    OverBudget,
    Stopped(Unknown),
}

struct Reasoner {
    encoded: Encoded,
    /// The unknowns that each statement bears on.
    mentioned: Vec<Vec<Lit>>,
    /// "Is a knight" and "is a spy", for each who may be either.
    exclusive: Vec<[Lit; 2]>,
    budget: usize,
}

impl Puzzle {
    /// Derives all that is settled, or the paradox, step by step, using a new `solver`. Where the
    /// argument would be too long to follow, its last step says so.
    pub fn reasoning(&self, solver: Box<dyn Solver>) -> Result<Vec<Step>, Unknown> {
        self.reasoning_toward(solver, None)
    }

    /// As far as `goal`, which is an atom or its negation, if there is one.
    pub(super) fn reasoning_toward(
        &self,
        solver: Box<dyn Solver>,
        goal: Option<&Formula>,
    ) -> Result<Vec<Step>, Unknown> {
        let mut reasoner = Reasoner::new(self, solver);
        let encoded = &mut reasoner.encoded;
        let vars: Vec<_> = self.unknowns().iter().map(|atom| encoded.define(atom).var()).collect();
        let goal = goal.map(|goal| encoded.define(goal));
        let settled = backbone(&mut encoded.solver, &encoded.statements, &vars)?;
        let mut inferences = Vec::new();
        let outcome = match &settled {
            Some(settled) => reasoner.derive(settled, goal, &mut inferences),
            None => reasoner.refute(Vec::new(), 0).map(|refutation| inferences = refutation),
        };
        let teller = Teller::new(self, reasoner.encoded.encoder.atoms());
        let mut steps = teller.steps(&inferences);
        match outcome {
            Ok(()) => {}
            Err(Halt::Stopped(why)) => return Err(why),
            Err(Halt::OverBudget) => steps.push(teller.summary(settled.as_deref())),
        }
        Ok(steps)
    }
}

fn is_open(lit: Lit, known: &[Lit]) -> bool {
    known.iter().all(|other| other.var() != lit.var())
}

fn length(inferences: &[Inference]) -> usize {
    let steps = inferences.iter().map(|inference| match &inference.by {
        Reason::Refutation(inner) => 2 + length(inner),
        _ => 1,
    });
    steps.sum()
}

/// Keeps the contradiction, or the step that shows `goal`, and what those rest on.
fn prune(inferences: &mut Vec<Inference>, goal: Option<Lit>) {
    let mut needed = Vec::from_iter(goal);
    inferences.reverse();
    inferences.retain(|inference| {
        let keep = inference.shown.is_none_or(|lit| needed.contains(&lit));
        if keep {
            needed.extend(&inference.given);
        }
        keep
    });
    inferences.reverse();
}

impl Reasoner {
    fn new(puzzle: &Puzzle, solver: Box<dyn Solver>) -> Reasoner {
        let mut encoded = Encoded::new(puzzle, solver);
        let mut lits = |formula: Formula| -> Vec<Lit> {
            formula.atoms().into_iter().map(|atom| encoded.define(&Formula::atom(atom))).collect()
        };
        let mentioned =
            puzzle.statements.iter().map(|statement| lits(puzzle.constraint(statement))).collect();
        let exclusive =
            puzzle.one_role_each().filter_map(|rule| lits(rule).try_into().ok()).collect();
        Reasoner { encoded, mentioned, exclusive, budget: BUDGET }
    }

    /// As [`minimal_core`], within the budget.
    fn core(&mut self, fixed: &[Lit], candidates: &[Lit]) -> Result<Option<Vec<Lit>>, Halt> {
        let call = 1 + fixed.len() + candidates.len() + self.mentioned.len() / STATEMENTS_PER_UNIT;
        let core =
            minimal_core(&mut self.encoded.solver, fixed, candidates).map_err(Halt::Stopped)?;
        let calls = 1 + core.as_ref().map_or(0, Vec::len);
        self.budget = self.budget.checked_sub(call * calls).ok_or(Halt::OverBudget)?;
        Ok(core)
    }

    fn derive(
        &mut self,
        settled: &[Lit],
        goal: Option<Lit>,
        inferences: &mut Vec<Inference>,
    ) -> Result<(), Halt> {
        let mut known = Vec::new();
        loop {
            self.propagate(&mut known, inferences)?;
            if goal.is_some_and(|goal| known.contains(&goal)) {
                prune(inferences, goal);
                return Ok(());
            }
            let open = goal.iter().chain(settled).filter(|&&lit| is_open(lit, &known)).take(TRIED);
            let arguments: Result<Vec<_>, _> =
                open.map(|&lit| self.by_refutation(lit, &known, 0)).collect();
            let shortest = arguments?
                .into_iter()
                .min_by_key(|argument| length(std::slice::from_ref(argument)));
            let Some(inference) = shortest else { return Ok(()) };
            known.extend(inference.shown);
            inferences.push(inference);
        }
    }

    /// Adds what single statements force. Returns whether that ended in a contradiction.
    fn propagate(&mut self, known: &mut Vec<Lit>, out: &mut Vec<Inference>) -> Result<bool, Halt> {
        // A statement can yield more only once more is known of what it mentions.
        let mut tried_with: Vec<Option<usize>> = vec![None; self.mentioned.len()];
        loop {
            let before = known.len();
            for (number, tried_with) in tried_with.iter_mut().enumerate() {
                let relevant =
                    self.mentioned[number].iter().filter(|&&lit| !is_open(lit, known)).count();
                if tried_with.replace(relevant) != Some(relevant)
                    && self.apply(number, known, out)?
                {
                    return Ok(true);
                }
            }
            if known.len() == before {
                return Ok(false);
            }
        }
    }

    /// Adds what one statement forces. Returns whether that is a contradiction.
    fn apply(
        &mut self,
        number: usize,
        known: &mut Vec<Lit>,
        out: &mut Vec<Inference>,
    ) -> Result<bool, Halt> {
        let statement = self.encoded.statements[number];
        let mentioned = self.mentioned[number].clone();
        let open = mentioned.iter().filter(|&&lit| is_open(lit, known));
        let goals: Vec<Option<Lit>> = open.flat_map(|&lit| [Some(lit), Some(!lit)]).collect();
        for shown in [None].into_iter().chain(goals) {
            self.exclude(known, out);
            if shown.is_some_and(|lit| !is_open(lit, known)) {
                continue;
            }
            let fixed: Vec<Lit> = shown.map(|lit| !lit).into_iter().chain([statement]).collect();
            let relevant: Vec<Lit> =
                known.iter().copied().filter(|&lit| !is_open(lit, &mentioned)).collect();
            if let Some(given) = self.core(&fixed, &relevant)? {
                out.push(Inference { shown, given, by: Reason::Statements(vec![number]) });
                let Some(lit) = shown else { return Ok(true) };
                known.push(lit);
            }
        }
        self.exclude(known, out);
        Ok(false)
    }

    /// A knight is no spy, and a spy no knight.
    fn exclude(&self, known: &mut Vec<Lit>, out: &mut Vec<Inference>) {
        for [one, other] in
            self.exclusive.iter().flat_map(|&[knight, spy]| [[knight, spy], [spy, knight]])
        {
            if known.contains(&one) && is_open(other, known) {
                out.push(Inference { shown: Some(!other), given: vec![one], by: Reason::OneKind });
                known.push(!other);
            }
        }
    }

    fn by_refutation(&mut self, lit: Lit, known: &[Lit], depth: usize) -> Result<Inference, Halt> {
        let inner = self.refute([known, &[!lit]].concat(), depth + 1)?;
        let used = |lit: &&Lit| inner.iter().any(|inference| inference.given.contains(lit));
        let given = known.iter().filter(used).copied().collect();
        Ok(Inference { shown: Some(lit), given, by: Reason::Refutation(inner) })
    }

    /// A contradiction from `known`, which the statements must rule out, with no spare steps.
    fn refute(&mut self, mut known: Vec<Lit>, depth: usize) -> Result<Vec<Inference>, Halt> {
        let mut inferences = Vec::new();
        let mut splits = 0;
        while !self.propagate(&mut known, &mut inferences)? {
            let statements = self.encoded.statements.clone();
            let core = self.core(&known, &statements)?.unwrap_or_default();
            let place = |lit| statements.iter().position(|other| other == lit);
            let numbers: Vec<usize> = core.iter().filter_map(place).collect();
            let involved = || numbers.iter().flat_map(|&number| &self.mentioned[number]).copied();
            let open = involved().filter(|&lit| is_open(lit, &known));
            let busiest = open.max_by_key(|&lit| involved().filter(|&other| other == lit).count());
            let split = if depth + splits < DEEPEST { busiest } else { None };
            let Some(lit) = split else {
                let given = self.core(&core, &known)?.unwrap_or_default();
                inferences.push(Inference { shown: None, given, by: Reason::Statements(numbers) });
                break;
            };
            inferences.push(self.by_refutation(!lit, &known, depth)?);
            known.push(!lit);
            splits += 1;
        }
        prune(&mut inferences, None);
        Ok(inferences)
    }
}
