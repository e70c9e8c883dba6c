//! Running a solver, and putting its steps into words and drawings.

use std::collections::HashSet;

use casefile_io::{count_of, list};
use sat_core::formula::Atoms;
use sat_core::solvers::learning::{self, Assignment, Step};
use sat_core::solvers::{Dpll, DpllStep, LocalSearch};
use sat_core::{Answer, ClauseSink, Cnf, Formula, Interrupt, Lit, Solver, Var};

use super::graph::{Graph, Look};
use logic_puzzles::render::Format;

pub struct Row {
    /// How many guesses are in force.
    pub level: usize,
    pub action: &'static str,
    /// The literal or clause that the step is about.
    pub subject: Vec<Lit>,
    pub why: String,
}

/// Keeps the first steps of a run, and counts the rest.
pub struct Recorder<'a> {
    /// `None` for numbered variables.
    pub atoms: Option<&'a Atoms>,
    pub format: Format,
    pub limit: usize,
    pub rows: Vec<Row>,
    pub left_out: usize,
    pub graph: Graph,
}

impl Recorder<'_> {
    pub fn name(&self, var: Var) -> String {
        self.atoms
            .and_then(|atoms| atoms.name(var))
            .map_or_else(|| format!("x{var}"), str::to_owned)
    }

    pub fn formula(&self, clause: &[Lit]) -> Formula {
        Formula::any(clause.iter().map(|lit| {
            let atom = Formula::atom(self.name(lit.var()));
            if lit.is_positive() { atom } else { !atom }
        }))
    }

    pub fn show(&self, clause: &[Lit]) -> String {
        self.format.formula(&self.formula(clause))
    }

    /// Counts a step that is past the limit, and says whether it was.
    fn skips(&mut self) -> bool {
        let full = self.rows.len() >= self.limit;
        self.left_out += usize::from(full);
        full
    }

    fn push(
        &mut self,
        level: usize,
        action: &'static str,
        subject: &[Lit],
        why: impl Into<String>,
    ) {
        self.rows.push(Row { level, action, subject: subject.to_vec(), why: why.into() });
    }

    /// Draws the search tree.
    pub fn dpll(&mut self, cnf: &Cnf, interrupt: &Interrupt) -> Answer {
        let mut solver = Dpll::new();
        solver.add_cnf(cnf);
        solver.set_interrupt(interrupt.clone());
        // The node under which the next one hangs, and that under which each open guess does.
        let (mut parent, mut guesses) = (0, Vec::new());
        self.graph.node(0, "start", Look::Start);
        solver.solve_traced(|step| {
            if self.skips() {
                return;
            }
            let (action, subject, why, look) = match step {
                DpllStep::Decide(lit) => {
                    guesses.push(parent);
                    ("decide", vec![lit], "a guess".to_owned(), Look::Start)
                }
                DpllStep::Propagate(lit, clause) => (
                    "propagate",
                    vec![lit],
                    format!("forced by {}", self.show(clause)),
                    Look::Derived,
                ),
                DpllStep::Pure(lit) => {
                    let why = format!("no open clause has {}", self.show(&[!lit]));
                    ("pure", vec![lit], why, Look::Derived)
                }
                DpllStep::Conflict(clause) => {
                    ("conflict", clause.to_vec(), "every literal is false".to_owned(), Look::Result)
                }
                DpllStep::Backtrack(lit) => {
                    parent = guesses.pop().unwrap_or(0);
                    let why = format!("the guess {} failed", self.show(&[!lit]));
                    ("backtrack", vec![lit], why, Look::Start)
                }
                DpllStep::Fail => return self.push(0, "fail", &[], "no guess is left to undo"),
                _ => return,
            };
            self.push(guesses.len(), action, &subject, why);
            let node = self.rows.len();
            self.graph.node(node, &format!("{action} {}", self.show(&subject)), look);
            self.graph.edge(parent, node, "");
            parent = node;
        })
    }

    /// Draws the implication graph of each conflict.
    pub fn cdcl(&mut self, cnf: &Cnf, interrupt: &Interrupt) -> Answer {
        let (mut clauses, mut level) = (cnf.clone(), 0);
        learning::solve_traced(cnf, interrupt, |step| match step {
            _ if self.skips() => {}
            Step::Assign(Assignment { lit, level: now, reason, .. }) => {
                level = now;
                match reason {
                    None => self.push(level, "decide", &[lit], "a guess"),
                    Some(clause) => {
                        let why = self.implication(&clauses, clause, Some(lit));
                        self.push(level, "propagate", &[lit], why);
                    }
                }
            }
            Step::Conflict(clause, trail) => {
                self.push(
                    level,
                    "conflict",
                    &clauses[clause],
                    self.implication(&clauses, clause, None),
                );
                self.draw_conflict(&clauses, clause, trail);
            }
            Step::Resolve { with, on, resolvent } => {
                let why = format!("with clause {} on {}", with + 1, self.show(&[on.positive()]));
                self.push(level, "resolve", resolvent, why);
            }
            Step::Learn { clause, point } => {
                clauses.add_clause(clause);
                let why =
                    format!("clause {}; the first UIP is {}", clauses.len(), self.show(&[point]));
                self.push(level, "learn", clause, why);
            }
            Step::Backjump(to) => {
                let why =
                    format!("to level {to}, where clause {} has one literal left", clauses.len());
                self.push(to, "backjump", &[], why);
            }
            Step::Fail => self.push(0, "fail", &[], "the empty clause follows without a guess"),
            _ => {}
        })
    }

    /// The arrows into one node of the implication graph, in words.
    fn implication(&self, clauses: &Cnf, clause: usize, forced: Option<Lit>) -> String {
        let causes = clauses[clause].iter().filter(|&&lit| Some(lit) != forced);
        let causes: Vec<String> = causes.map(|&lit| self.show(&[!lit])).collect();
        match causes[..] {
            [] => format!("clause {}", clause + 1),
            _ => format!("clause {}, given {}", clause + 1, list(causes, "and")),
        }
    }

    /// Draws the assignments that led to the false clause `conflict`.
    fn draw_conflict(&mut self, clauses: &Cnf, conflict: usize, trail: &[Assignment]) {
        let step = self.rows.len();
        let id = |lit: Option<Lit>| format!("{step}_{}", lit.map_or(0, Lit::to_dimacs));
        let (mut graph, mut causes) = (Graph::default(), HashSet::new());
        graph.node(id(None), "conflict", Look::Result);
        let earlier = trail.iter().rev().map(|step| (Some(step.lit), step.level, step.reason));
        for (forced, level, reason) in [(None, 0, Some(conflict))].into_iter().chain(earlier) {
            if let Some(lit) = forced {
                if !causes.contains(&lit) {
                    continue;
                }
                let look = if reason.is_some() { Look::Derived } else { Look::Start };
                graph.node(id(forced), &format!("{} @ {level}", self.show(&[lit])), look);
            }
            let Some(reason) = reason else { continue };
            for &lit in clauses[reason].iter().filter(|&&lit| Some(lit) != forced) {
                causes.insert(!lit);
                graph.edge(id(Some(!lit)), id(forced), &(reason + 1).to_string());
            }
        }
        self.graph.frame(&format!("the conflict at step {step}"), graph);
    }

    pub fn local_search(
        &mut self,
        mut solver: LocalSearch,
        cnf: &Cnf,
        interrupt: &Interrupt,
    ) -> Answer {
        solver.add_cnf(cnf);
        solver.set_interrupt(interrupt.clone());
        let mut started = false;
        let answer = solver.solve_traced(|flip| {
            if !std::mem::replace(&mut started, true) {
                self.start(
                    Var::first(flip.values.len()).map(|var| var.lit(flip.values[var.index()])),
                );
            }
            if !self.skips() {
                let why = format!(
                    "{} false; repairs {}, breaks {}; {}",
                    count_of(flip.false_clauses, "clause"),
                    self.show(flip.clause),
                    flip.breaks,
                    if flip.random { "a random choice" } else { "a greedy choice" }
                );
                self.push(0, "flip", &[flip.lit], why);
            }
        });
        if let (false, Answer::Sat(model)) = (started, &answer) {
            self.start(model.lits());
        }
        answer
    }

    fn start(&mut self, lits: impl Iterator<Item = Lit>) {
        if !self.skips() {
            let lits: Vec<String> = lits.map(|lit| self.show(&[lit])).collect();
            self.push(0, "start", &[], format!("at random: {}", lits.join(", ")));
        }
    }
}
