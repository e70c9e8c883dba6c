//! What the libraries' commands work with, and how they fail, whatever front end calls them.

use std::fmt::Display;
use std::sync::Arc;

use sat_core::{Backend, Interrupt, Solver, Unknown};

use crate::{Advice, Conventions, Diagnostic};

/// Why a command has no reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// A text is at fault, or the request cannot be carried out as it stands.
    #[error(transparent)]
    Input(#[from] Diagnostic),
    /// A text is at fault at each of these places.
    #[error("{}", .faults.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))]
    Inputs {
        /// What was made of the rest, for a person to read.
        understood: String,
        /// In the order of the text.
        faults: Vec<Diagnostic>,
    },
    /// The work passed a limit.
    #[error(transparent)]
    Limit(Diagnostic),
    /// The solver gave up, or the interrupt fired.
    #[error(transparent)]
    Stopped(#[from] Unknown),
}

impl CommandError {
    /// A [`CommandError::Input`] that is about no one place.
    pub fn request(cause: impl Display) -> CommandError {
        CommandError::Input(Diagnostic::new(cause))
    }

    /// A [`CommandError::Limit`] that is about no one place.
    pub fn limit(cause: impl Display) -> CommandError {
        CommandError::Limit(Diagnostic::new(cause))
    }

    /// With one more piece of advice, if it has one diagnostic to take it.
    #[must_use]
    pub fn advise(self, advice: impl Into<Advice>) -> CommandError {
        match self {
            CommandError::Input(fault) => CommandError::Input(fault.advise(advice)),
            CommandError::Limit(limit) => CommandError::Limit(limit.advise(advice)),
            CommandError::Inputs { .. } | CommandError::Stopped(_) => self,
        }
    }

    /// Its diagnostic, or the first of them.
    pub fn into_diagnostic(self) -> Diagnostic {
        match self {
            CommandError::Input(diagnostic) | CommandError::Limit(diagnostic) => diagnostic,
            CommandError::Inputs { understood, faults } => {
                faults.into_iter().next().unwrap_or_else(|| Diagnostic::new(understood))
            }
            CommandError::Stopped(why) => Diagnostic::new(why),
        }
    }
}

type MakeSolver = dyn Fn(u64) -> Box<dyn Solver> + Send + Sync;
type ShowProgress = dyn Fn(String) + Send + Sync;

/// What a front end lends a command: solvers, a seed, the user's notation, a way to stop, and a
/// place for progress. The default has the built-in solver, and never stops.
#[derive(Clone, Default)]
pub struct Engine {
    seed: Option<u64>,
    conventions: Conventions,
    interrupt: Interrupt,
    make_solver: Option<Arc<MakeSolver>>,
    show_progress: Option<Arc<ShowProgress>>,
}

impl Engine {
    /// Seeds the random choices.
    #[must_use]
    pub fn with_seed(self, seed: Option<u64>) -> Engine {
        Engine { seed, ..self }
    }

    /// Reads the user's formulas by `conventions`.
    #[must_use]
    pub fn with_conventions(self, conventions: Conventions) -> Engine {
        Engine { conventions, ..self }
    }

    /// Stops the work when `interrupt` fires.
    #[must_use]
    pub fn with_interrupt(self, interrupt: Interrupt) -> Engine {
        Engine { interrupt, ..self }
    }

    /// Uses the solvers that `make` makes from a seed, in place of the built-in one.
    #[must_use]
    pub fn with_solvers(
        self,
        make: impl Fn(u64) -> Box<dyn Solver> + Send + Sync + 'static,
    ) -> Engine {
        Engine { make_solver: Some(Arc::new(make)), ..self }
    }

    /// Passes `show` a few words whenever long work moves on.
    #[must_use]
    pub fn with_progress(self, show: impl Fn(String) + Send + Sync + 'static) -> Engine {
        Engine { show_progress: Some(Arc::new(show)), ..self }
    }

    /// The seed, if one was given.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// How the user's formulas are read.
    pub fn conventions(&self) -> Conventions {
        self.conventions
    }

    /// What long work must heed.
    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    /// A new solver, which obeys the interrupt.
    pub fn solver(&self) -> Box<dyn Solver> {
        let seed = self.seed.unwrap_or(0);
        let mut solver = match &self.make_solver {
            Some(make) => make(seed),
            None => Backend::default().seeded_solver(seed),
        };
        solver.set_interrupt(self.interrupt.clone());
        solver
    }

    /// The same, but only if the front end chose a solver of its own.
    pub fn chosen_solver(&self) -> Option<Box<dyn Solver>> {
        self.make_solver.is_some().then(|| self.solver())
    }

    /// Says what the work is doing.
    pub fn progress(&self, message: impl Into<String>) {
        if let Some(show) = &self.show_progress {
            show(message.into());
        }
    }
}
