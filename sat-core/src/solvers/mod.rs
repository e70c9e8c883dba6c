//! The other solvers, and choosing one by name.
//!
//! [`Dpll`] and [`LocalSearch`] are written to be read. For speed use [`Cdcl`].

mod dpll;
pub mod learning;
mod local;
mod portfolio;
#[cfg(feature = "splr")]
mod splr;
#[cfg(feature = "varisat")]
mod varisat;

use std::fmt;
use std::str::FromStr;

pub use dpll::{Dpll, DpllStep};
pub use local::{Flip, LocalSearch};
pub use portfolio::{Portfolio, solve};

use crate::cdcl::Options;
use crate::lit::{normalize, vars_needed};
use crate::{Cdcl, ClauseSink, Cnf, Lit, Solver};

/// A solver to choose at run time.
///
/// ```
/// use sat_core::Backend;
///
/// let mut solver = "dpll".parse::<Backend>()?.solver();
/// assert!(solver.solve().is_sat());
/// # Ok::<(), sat_core::solvers::UnknownBackend>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// [`Cdcl`].
    #[default]
    Cdcl,
    /// [`Dpll`].
    Dpll,
    /// [`LocalSearch::walksat`].
    WalkSat,
    /// [`LocalSearch::novelty`].
    Novelty,
    /// The varisat crate.
    #[cfg(feature = "varisat")]
    Varisat,
    /// The splr crate. It starts afresh at each call, and cannot be stopped at once: after an
    /// interruption its thread runs on until it has an answer or its deadline has passed.
    #[cfg(feature = "splr")]
    Splr,
}

impl Backend {
    /// Every back end in this build.
    pub const ALL: &[Backend] = &[
        Backend::Cdcl,
        Backend::Dpll,
        Backend::WalkSat,
        Backend::Novelty,
        #[cfg(feature = "varisat")]
        Backend::Varisat,
        #[cfg(feature = "splr")]
        Backend::Splr,
    ];

    /// Its name on a command line.
    pub fn name(self) -> &'static str {
        match self {
            Backend::Cdcl => "cdcl",
            Backend::Dpll => "dpll",
            Backend::WalkSat => "walksat",
            Backend::Novelty => "novelty",
            #[cfg(feature = "varisat")]
            Backend::Varisat => "varisat",
            #[cfg(feature = "splr")]
            Backend::Splr => "splr",
        }
    }

    /// Whether it can show that there is no model.
    pub fn is_complete(self) -> bool {
        !matches!(self, Backend::WalkSat | Backend::Novelty)
    }

    /// A new, empty solver.
    pub fn solver(self) -> Box<dyn Solver> {
        self.seeded_solver(0)
    }

    /// A new, empty solver whose random choices, if it makes any, follow `seed`.
    pub fn seeded_solver(self, seed: u64) -> Box<dyn Solver> {
        match self {
            Backend::Cdcl => Box::new(Cdcl::with_options(Options::default().seed(seed))),
            Backend::Dpll => Box::new(Dpll::new()),
            Backend::WalkSat => Box::new(LocalSearch::walksat(seed)),
            Backend::Novelty => Box::new(LocalSearch::novelty(seed)),
            #[cfg(feature = "varisat")]
            Backend::Varisat => Box::new(varisat::Varisat::default()),
            #[cfg(feature = "splr")]
            Backend::Splr => Box::new(splr::Splr::default()),
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no [`Backend`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no back end {0:?}; choose from {names}", names = Backend::ALL.iter().map(|b| b.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownBackend(String);

impl FromStr for Backend {
    type Err = UnknownBackend;

    fn from_str(name: &str) -> Result<Backend, UnknownBackend> {
        let found = Backend::ALL.iter().find(|backend| backend.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownBackend(name.to_owned()))
    }
}

/// Adds `clause` without repeated literals, unless it is always true.
fn add_normalized(cnf: &mut Cnf, clause: &[Lit]) {
    cnf.ensure_vars(vars_needed(clause));
    let mut lits = clause.to_vec();
    if normalize(&mut lits) {
        cnf.add_clause(&lits);
    }
}

/// Makes a solver with a `cnf` field a [`ClauseSink`] that keeps its clauses there.
macro_rules! keeps_clauses {
    ($solver:ty) => {
        impl $crate::ClauseSink for $solver {
            fn var_count(&self) -> usize {
                self.cnf.var_count()
            }

            fn ensure_vars(&mut self, count: usize) {
                self.cnf.ensure_vars(count);
            }

            fn add_clause(&mut self, clause: &[$crate::Lit]) {
                $crate::solvers::add_normalized(&mut self.cnf, clause);
            }
        }
    };
}
use keeps_clauses;
