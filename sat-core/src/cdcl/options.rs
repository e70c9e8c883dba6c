//! The solver's switches.

use super::Setting;

/// Waits and budgets stay below this, so that adding them to a counter cannot overflow.
const MAX_BUDGET: u64 = u64::MAX >> 8;

macro_rules! techniques {
    ($($variant:ident $name:literal $summary:literal,)*) => {
        /// A part of the solver that can be switched off. None changes whether there is a model.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $summary] $variant,)*
        }

        impl Technique {
            /// Every technique.
            pub const ALL: &[Technique] = &[$(Technique::$variant,)*];

            /// Its name on a command line.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// What it does, in a line.
            pub fn summary(self) -> &'static str {
                [$($summary,)*][self as usize]
            }
        }
    };
}

techniques! {
    Minimize "minimize" "Drop literals of a learned clause that the others imply",
    Restart "restart" "Undo decisions when the learned clauses get worse",
    ReuseTrail "reuse-trail" "Keep at a restart the decisions that would be made again",
    Reduce "reduce" "Forget learned clauses that are long unused",
    Focused "focused" "Search in focused mode: recent variables first, quick restarts",
    Stable "stable" "Search in stable mode: scored variables, target phases, rare restarts",
    Rephase "rephase" "Reset the saved phases from time to time",
    Walk "walk" "Improve the saved phases by local search",
    BumpReasons "bump-reasons" "Favour the variables that imply a learned clause",
    Chronological "chronological" "Undo one level where a backjump would undo very many",
    Shrink "shrink" "Replace a learned clause's literals of one level by a single one",
    Lucky "lucky" "Try a few trivial assignments before searching",
    Vivify "vivify" "Shorten clauses by propagating their negation",
    Substitute "substitute" "Replace equivalent literals by one of them",
    Eliminate "eliminate" "Remove variables by resolution where that adds few clauses",
    Gates "gates" "In elimination, resolve only a variable's definition with its other clauses",
    Subsume "subsume" "In elimination, remove and shorten clauses that contain others",
    Congruence "congruence" "Merge gates that compute the same function of the same inputs",
    Gauss "gauss" "Recover parity constraints and solve them as linear equations",
    Matching "matching" "Recover at-most-one constraints and refute by counting",
    Backbone "backbone" "Fix literals whose negation the binary clauses refute",
    Sweep "sweep" "Find constant and equivalent variables with a small solver",
    Symmetry "symmetry" "Rule out symmetric models, in a formula solved once",
    Preprocess "preprocess" "Merge equivalent variables before search, in a formula solved once",
    Circuit "circuit" "Recover the circuit that the clauses encode, and merge its equivalent gates",
    Enumerate "enumerate" "Try every input pattern of a recovered circuit that has few inputs",
}

/// How a [`Cdcl`](super::Cdcl) solver searches.
///
/// ```
/// use sat_core::cdcl::{Cdcl, Options, Technique};
///
/// let solver = Cdcl::with_options(Options::default().seed(7).without(Technique::Walk));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    switched_off: u64,
    settings: [f64; Setting::ALL.len()],
    pub(super) seed: u64,
    pub(super) initial_phase: bool,
    interval_scale: f64,
    pub(super) single_call: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            switched_off: 0,
            settings: std::array::from_fn(|index| Setting::ALL[index].default_value()),
            seed: 0,
            initial_phase: true,
            interval_scale: 1.0,
            single_call: false,
        }
    }
}

impl Options {
    /// Switches `technique` off.
    pub fn without(mut self, technique: Technique) -> Options {
        self.switched_off |= 1 << technique as u64;
        self
    }

    /// Whether `technique` is on.
    pub fn uses(&self, technique: Technique) -> bool {
        self.switched_off >> technique as u64 & 1 == 0
    }

    /// Changes `setting`. A value that is not a number from 0 to 10¹² counts as the nearest that is.
    pub fn set(mut self, setting: Setting, value: f64) -> Options {
        const MAX_VALUE: f64 = 1e12;
        self.settings[setting as usize] = if value > 0.0 { value.min(MAX_VALUE) } else { 0.0 };
        self
    }

    pub(super) fn value(&self, setting: Setting) -> f64 {
        self.settings[setting as usize]
    }

    /// The value of a setting that is a whole number.
    pub(super) fn count(&self, setting: Setting) -> u64 {
        self.value(setting) as u64
    }

    /// The share of `whole` that `setting` gives, with room left to add to it.
    pub(super) fn share(&self, setting: Setting, whole: u64) -> u64 {
        ((self.value(setting) * whole as f64) as u64).min(MAX_BUDGET)
    }

    /// Seeds the solver's random choices.
    pub fn seed(self, seed: u64) -> Options {
        Options { seed, ..self }
    }

    /// The value that a variable is tried with first; true unless set.
    pub fn initial_phase(self, initial_phase: bool) -> Options {
        Options { initial_phase, ..self }
    }

    /// Scales the waits between the solver's periodic tasks. A small factor, such as 0.001, makes
    /// them all run even on tiny formulas, which is how they are tested.
    pub fn interval_scale(self, interval_scale: f64) -> Options {
        Options { interval_scale, ..self }
    }

    /// Promises that the solver will be asked only once. Its proof can then delete the clauses of
    /// eliminated variables, which makes it quicker to check. Answers are right either way.
    pub fn single_call(self) -> Options {
        Options { single_call: true, ..self }
    }

    /// The options of the solver with this `index` in a portfolio.
    pub(crate) fn varied(self, index: u64) -> Options {
        let is_every_third = index % 3 == 2;
        Options {
            seed: self.seed.wrapping_add(index),
            initial_phase: self.initial_phase ^ is_every_third,
            ..self
        }
    }

    /// A wait of `conflicts`, scaled, and never zero.
    pub(super) fn interval(&self, conflicts: f64) -> u64 {
        ((conflicts * self.interval_scale) as u64).clamp(1, MAX_BUDGET)
    }
}

/// n × log(n)^power, which is 1 for the first time: how the waits between tasks grow.
pub(super) fn growth(times: u64, power: i32) -> f64 {
    times as f64 * log_scale(times).powi(power)
}

/// A logarithm that is 1 for the first time.
pub(super) fn log_scale(times: u64) -> f64 {
    (times as f64 + 9.0).log10()
}
