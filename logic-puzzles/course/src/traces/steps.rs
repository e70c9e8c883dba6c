//! The steps of a SAT algorithm, and the words for each.

use casefile_io::{count_of, list};
use sat_core::solvers::learning::Assignment;
use sat_core::{Cnf, Lit, Var};

/// One step of a trace.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    /// How many guesses are in force.
    pub level: usize,
    /// What happens.
    pub action: Action<'a>,
}

/// What happens in a [`Step`]. A `usize` that names a clause is its index in the formula with the
/// learned clauses appended.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each variant's comment names its fields")]
pub enum Action<'a> {
    /// A guess.
    Decide(Lit),

    /// DPLL: `clause` leaves only `lit`.
    Force { lit: Lit, clause: &'a [Lit] },
    /// DPLL: no open clause has its negation.
    Pure(Lit),
    /// DPLL: a conflict.
    FalseClause(&'a [Lit]),
    /// DPLL: the other value of a guess that failed.
    Backtrack(Lit),
    /// DPLL: the formula is unsatisfiable.
    OutOfGuesses,

    /// CDCL: `clause` of `clauses` leaves only `lit`.
    Imply { lit: Lit, clause: usize, clauses: &'a Cnf },
    /// CDCL: `clause` of `clauses` is false under `trail`.
    Conflict { clause: usize, clauses: &'a Cnf, trail: &'a [Assignment] },
    /// CDCL: resolving `with` a clause `on` a variable gives `resolvent`.
    Resolve { with: usize, on: Var, resolvent: &'a [Lit] },
    /// CDCL: `lits` become `clause`, and `first_uip` is their one literal of the last level.
    Learn { clause: usize, lits: &'a [Lit], first_uip: Lit },
    /// CDCL: back to the level at which `clause` has one literal left.
    Backjump { clause: usize },
    /// CDCL: the formula is unsatisfiable.
    EmptyClause,

    /// Local search: the first values.
    Start(&'a [Lit]),
    /// Local search: making `lit` true `repairs` one of the `false_clauses` and `breaks` others.
    /// The choice was `random`, or else greedy.
    Flip { lit: Lit, repairs: &'a [Lit], false_clauses: usize, breaks: usize, random: bool },
}

impl Step<'_> {
    /// A word for its kind.
    pub fn name(&self) -> &'static str {
        match self.action {
            Action::Decide(_) => "decide",
            Action::Force { .. } | Action::Imply { .. } => "propagate",
            Action::Pure(_) => "pure",
            Action::FalseClause(_) | Action::Conflict { .. } => "conflict",
            Action::Backtrack(_) => "backtrack",
            Action::OutOfGuesses | Action::EmptyClause => "fail",
            Action::Resolve { .. } => "resolve",
            Action::Learn { .. } => "learn",
            Action::Backjump { .. } => "backjump",
            Action::Start(_) => "start",
            Action::Flip { .. } => "flip",
        }
    }

    /// The literal or clause that the step is about, if any.
    pub fn subject(&self) -> Option<&[Lit]> {
        match &self.action {
            Action::Decide(lit)
            | Action::Force { lit, .. }
            | Action::Pure(lit)
            | Action::Backtrack(lit)
            | Action::Imply { lit, .. }
            | Action::Flip { lit, .. } => Some(std::slice::from_ref(lit)),
            Action::FalseClause(lits)
            | Action::Resolve { resolvent: lits, .. }
            | Action::Learn { lits, .. } => Some(lits),
            Action::Conflict { clause, clauses, .. } => Some(&clauses[*clause]),
            Action::OutOfGuesses
            | Action::Backjump { .. }
            | Action::EmptyClause
            | Action::Start(_) => None,
        }
    }

    /// Why the step was taken, with clauses written by `show`.
    pub fn why(&self, show: impl Fn(&[Lit]) -> String) -> String {
        match self.action {
            Action::Decide(_) => "a guess".to_owned(),
            Action::Force { clause, .. } => format!("forced by {}", show(clause)),
            Action::Pure(lit) => format!("no open clause has {}", show(&[!lit])),
            Action::FalseClause(_) => "every literal is false".to_owned(),
            Action::Backtrack(lit) => format!("the guess {} failed", show(&[!lit])),
            Action::OutOfGuesses => "no guess is left to undo".to_owned(),
            Action::Imply { lit, clause, clauses } => implication(clauses, clause, Some(lit), show),
            Action::Conflict { clause, clauses, .. } => implication(clauses, clause, None, show),
            Action::Resolve { with, on, .. } => {
                format!("with clause {} on {}", with + 1, show(&[on.positive()]))
            }
            Action::Learn { clause, first_uip, .. } => {
                format!("clause {}; the first UIP is {}", clause + 1, show(&[first_uip]))
            }
            Action::Backjump { clause } => {
                format!("to level {}, where clause {} has one literal left", self.level, clause + 1)
            }
            Action::EmptyClause => "the empty clause follows without a guess".to_owned(),
            Action::Start(lits) => {
                let lits: Vec<String> = lits.iter().map(|&lit| show(&[lit])).collect();
                format!("at random: {}", lits.join(", "))
            }
            Action::Flip { repairs, false_clauses, breaks, random, .. } => format!(
                "{} false; repairs {}, breaks {breaks}; {}",
                count_of(false_clauses, "clause"),
                show(repairs),
                if random { "a random choice" } else { "a greedy choice" }
            ),
        }
    }
}

/// The arrows into one node of the implication graph, in words.
fn implication(
    clauses: &Cnf,
    clause: usize,
    forced: Option<Lit>,
    show: impl Fn(&[Lit]) -> String,
) -> String {
    let causes = clauses[clause].iter().filter(|&&lit| Some(lit) != forced);
    let causes: Vec<String> = causes.map(|&lit| show(&[!lit])).collect();
    match causes[..] {
        [] => format!("clause {}", clause + 1),
        _ => format!("clause {}, given {}", clause + 1, list(causes, "and")),
    }
}
