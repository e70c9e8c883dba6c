//! Reasoning as a person would: use one statement at a time, and when stuck, suppose and refute.

use casefile_io::list;
use sat_core::{Formula, Lit, Solver, Unknown, backbone, minimal_core};

use super::solve::Encoded;
use super::{Puzzle, Role};

/// Below this many nested suppositions, the remaining cases are dismissed in one step.
const DEEPEST: usize = 3;
/// How many suppositions are compared in search of the shortest argument.
const TRIED: usize = 6;

/// A sentence of the reasoning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How many suppositions are in force before it.
    pub depth: usize,
    /// Whether `claim` is supposed, for the deeper steps that follow, rather than shown.
    pub supposes: bool,
    /// What it supposes or shows; the constant false for a contradiction.
    pub claim: Formula,
    /// The sentence. It numbers statements from 1.
    pub text: String,
}

struct Inference {
    /// `None` for a contradiction.
    shown: Option<Lit>,
    given: Vec<Lit>,
    by: Reason,
}

enum Reason {
    Statements(Vec<usize>),
    /// The opposite leads to a contradiction.
    Refutation(Vec<Inference>),
}

struct Reasoner<'a> {
    puzzle: &'a Puzzle,
    encoded: Encoded,
    /// The unknowns that each statement bears on.
    mentioned: Vec<Vec<Lit>>,
}

impl Puzzle {
    /// Derives all that is settled, or the paradox, step by step, using a new `solver`.
    pub fn reasoning(&self, solver: Box<dyn Solver>) -> Result<Vec<Step>, Unknown> {
        let mut encoded = Encoded::new(self, solver);
        let mut mentioned = Vec::new();
        for statement in &self.statements {
            let constraint = self.constraint(statement);
            let atoms = constraint.atoms().into_iter().map(Formula::atom);
            let lits = atoms.map(|atom| encoded.encoder.define(&mut encoded.solver, &atom));
            mentioned.push(lits.collect());
        }
        let vars: Vec<_> = encoded.unknowns.iter().map(|lit| lit.var()).collect();
        let settled = backbone(&mut encoded.solver, &encoded.statements, &vars)?;
        let mut reasoner = Reasoner { puzzle: self, encoded, mentioned };
        let inferences = match settled {
            Some(settled) => reasoner.derive(&settled)?,
            None => reasoner.refute(Vec::new(), 0)?,
        };
        let mut steps = Vec::new();
        reasoner.tell(&inferences, 0, &mut steps);
        Ok(steps)
    }
}

fn is_open(lit: Lit, known: &[Lit]) -> bool {
    known.iter().all(|other| other.var() != lit.var())
}

fn length(inferences: &[Inference]) -> usize {
    let steps = inferences.iter().map(|inference| match &inference.by {
        Reason::Statements(_) => 1,
        Reason::Refutation(inner) => 2 + length(inner),
    });
    steps.sum()
}

impl Reasoner<'_> {
    fn derive(&mut self, settled: &[Lit]) -> Result<Vec<Inference>, Unknown> {
        let (mut known, mut inferences) = (Vec::new(), Vec::new());
        loop {
            self.propagate(&mut known, &mut inferences)?;
            let open = settled.iter().filter(|&&lit| is_open(lit, &known)).take(TRIED);
            let arguments: Result<Vec<_>, _> =
                open.map(|&lit| self.by_refutation(lit, &known, 0)).collect();
            let shortest = arguments?.into_iter().min_by_key(|a| length(std::slice::from_ref(a)));
            let Some(inference) = shortest else { return Ok(inferences) };
            known.extend(inference.shown);
            inferences.push(inference);
        }
    }

    /// Adds what single statements force. Returns whether that ended in a contradiction.
    fn propagate(
        &mut self,
        known: &mut Vec<Lit>,
        out: &mut Vec<Inference>,
    ) -> Result<bool, Unknown> {
        loop {
            let before = known.len();
            for (number, mentioned) in self.mentioned.iter().enumerate() {
                let statement = self.encoded.statements[number];
                let open = mentioned.iter().filter(|&&lit| is_open(lit, known));
                let goals = open.flat_map(|&lit| [Some(lit), Some(!lit)]);
                for shown in [None].into_iter().chain(goals).collect::<Vec<_>>() {
                    let fixed: Vec<Lit> =
                        shown.map(|lit| !lit).into_iter().chain([statement]).collect();
                    if let Some(given) = minimal_core(&mut self.encoded.solver, &fixed, known)? {
                        out.push(Inference { shown, given, by: Reason::Statements(vec![number]) });
                        let Some(lit) = shown else { return Ok(true) };
                        known.push(lit);
                    }
                }
            }
            if known.len() == before {
                return Ok(false);
            }
        }
    }

    fn by_refutation(
        &mut self,
        lit: Lit,
        known: &[Lit],
        depth: usize,
    ) -> Result<Inference, Unknown> {
        let inner = self.refute([known, &[!lit]].concat(), depth + 1)?;
        let used = |lit: &&Lit| inner.iter().any(|inference| inference.given.contains(lit));
        let given = known.iter().filter(used).copied().collect();
        Ok(Inference { shown: Some(lit), given, by: Reason::Refutation(inner) })
    }

    /// A contradiction from `known`, which the statements must rule out, with no spare steps.
    fn refute(&mut self, mut known: Vec<Lit>, depth: usize) -> Result<Vec<Inference>, Unknown> {
        let mut inferences = Vec::new();
        let mut splits = 0;
        while !self.propagate(&mut known, &mut inferences)? {
            let Encoded { solver, statements, .. } = &mut self.encoded;
            let core = minimal_core(solver, &known, statements)?.unwrap_or_default();
            let place = |lit| statements.iter().position(|other| other == lit);
            let numbers: Vec<usize> = core.iter().filter_map(place).collect();
            let involved = || numbers.iter().flat_map(|&number| &self.mentioned[number]).copied();
            let open = involved().filter(|&lit| is_open(lit, &known));
            let busiest = open.max_by_key(|&lit| involved().filter(|&other| other == lit).count());
            let Some(lit) = busiest.filter(|_| depth + splits < DEEPEST) else {
                let given = minimal_core(solver, &core, &known)?.unwrap_or_default();
                inferences.push(Inference { shown: None, given, by: Reason::Statements(numbers) });
                break;
            };
            inferences.push(self.by_refutation(!lit, &known, depth)?);
            known.push(!lit);
            splits += 1;
        }
        let mut needed: Vec<Lit> = Vec::new();
        inferences.reverse();
        inferences.retain(|inference| {
            let keep = inference.shown.is_none_or(|lit| needed.contains(&lit));
            needed.extend(inference.given.iter().filter(|_| keep));
            keep
        });
        inferences.reverse();
        Ok(inferences)
    }

    fn tell(&self, inferences: &[Inference], depth: usize, steps: &mut Vec<Step>) {
        let claim = |lit: Option<Lit>| {
            let formula = lit.and_then(|lit| self.encoded.encoder.atoms().formula(lit));
            formula.unwrap_or_else(|| Formula::constant(false))
        };
        for Inference { shown, given, by } in inferences {
            let text = match (by, *shown) {
                (Reason::Refutation(inner), Some(lit)) => {
                    let text = format!("Suppose {}.", self.phrase(!lit));
                    steps.push(Step { depth, supposes: true, claim: claim(Some(!lit)), text });
                    self.tell(inner, depth + 1, steps);
                    format!("So {}.", self.phrase(lit))
                }
                (Reason::Refutation(_), None) => unreachable!("a refutation shows a literal"),
                (Reason::Statements(numbers), _) => self.sentence(numbers, given, *shown),
            };
            steps.push(Step { depth, supposes: false, claim: claim(*shown), text });
        }
    }

    fn sentence(&self, numbers: &[usize], given: &[Lit], shown: Option<Lit>) -> String {
        let since = |given: &[Lit]| match given {
            [] => String::new(),
            _ => format!(", since {}", list(given.iter().map(|&lit| self.phrase(lit)), "and")),
        };
        let &[number] = numbers else {
            let numbers = list(numbers.iter().map(|number| number + 1), "and");
            return format!(
                "No remaining case fits statements {numbers}{}: a contradiction.",
                since(given)
            );
        };
        let label = number + 1;
        let Some(speaker) = &self.puzzle.statements[number].speaker else {
            return match shown {
                Some(lit) => format!("By fact {label}, {}{}.", self.phrase(lit), since(given)),
                None => format!("Fact {label} fails{}: a contradiction.", since(given)),
            };
        };
        let may_spy = self.puzzle.possible_spies.contains(speaker);
        let tells_role = |lit: &Lit| self.name(*lit) == speaker && (lit.is_positive() || !may_spy);
        let others: Vec<Lit> = given.iter().copied().filter(|lit| !tells_role(lit)).collect();
        let since = since(&others);
        match (given.iter().copied().find(tells_role), shown) {
            (Some(role), _) => {
                let truth = role.is_positive();
                let start = format!("{}, so statement {label} is {truth}", self.phrase(role));
                match shown {
                    Some(lit) => format!("{start}. Then {}{since}.", self.phrase(lit)),
                    None => format!("{start}. But it is {}{since}: a contradiction.", !truth),
                }
            }
            (None, Some(lit)) if tells_role(&lit) && !may_spy => {
                let opposite = if lit.is_positive() { Role::Knave } else { Role::Knight };
                let opposite = self.puzzle.role_with_article(opposite);
                let conclusion = self.phrase(lit);
                format!(
                    "As {opposite}, {speaker} could not make statement {label}{since}. So {conclusion}."
                )
            }
            (None, Some(lit)) => {
                format!("{speaker} can make statement {label} only if {}{since}.", self.phrase(lit))
            }
            (None, None) => {
                format!("{speaker} cannot make statement {label}{since}: a contradiction.")
            }
        }
    }

    fn name(&self, lit: Lit) -> &str {
        self.encoded.encoder.atoms().name(lit.var()).unwrap_or_default()
    }

    fn phrase(&self, lit: Lit) -> String {
        let (name, holds) = (self.name(lit), lit.is_positive());
        let among = |names: &[String]| names.iter().any(|other| other == name);
        let not = if holds { "" } else { "not " };
        if among(&self.puzzle.atoms) {
            format!("{name} is {holds}")
        } else if among(&self.puzzle.possible_spies) {
            format!("{name} is {not}a knight")
        } else if among(&self.puzzle.people) {
            let role = if holds { Role::Knight } else { Role::Knave };
            format!("{name} is {}", self.puzzle.role_with_article(role))
        } else {
            format!("{} is {not}a spy", name.trim_end_matches("_spy"))
        }
    }
}
