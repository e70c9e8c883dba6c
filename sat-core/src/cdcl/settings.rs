//! The numbers that tune the solver. None changes whether there is a model.

macro_rules! settings {
    ($($variant:ident $name:literal $default:literal $summary:literal,)*) => {
        /// A number that tunes the solver. An effort is a share of the time spent in search, and a
        /// tick is about one cache line read.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting {
            $(#[doc = $summary] $variant,)*
        }

        impl Setting {
            /// Every setting.
            pub const ALL: &[Setting] = &[$(Setting::$variant,)*];

            /// Its name on a command line.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            /// What it means, in a line.
            pub fn summary(self) -> &'static str {
                [$($summary,)*][self as usize]
            }

            /// Its value unless it is set. Later releases may tune it.
            pub fn default_value(self) -> f64 {
                [$($default,)*][self as usize]
            }
        }
    };
}

settings! {
    OpeningSize "opening-size" 3e5 "The most clauses of a formula that is examined before search",
    PreprocessSize "preprocess-size" 1e5 "The most clauses of a formula that is simplified before search",
    ProbeInterval "probe-interval" 2000.0 "Conflicts between rounds of simplification, at first",
    EliminateInterval "eliminate-interval" 6000.0 "Conflicts between rounds of elimination, at first",
    CleaningCost "cleaning-cost" 20.0 "Ticks of search, for each word of the clauses, before proved values are cleaned out",
    WalkEffort "walk-effort" 0.2 "The effort for local search",
    CongruenceEffort "congruence-effort" 0.1 "The effort for comparing gates",
    BackboneEffort "backbone-effort" 0.02 "The effort for probing binary clauses",
    SweepEffort "sweep-effort" 0.1 "The effort for sweeping",
    SweepHeadStart "sweep-head-start" 2e6 "Ticks that the first round of sweeping has beyond its effort",
    SweepVars "sweep-vars" 256.0 "The most variables swept together, at first",
    SymmetryTicks "symmetry-ticks" 1e7 "Ticks for seeking symmetries; five times as many while whole orbits are found",
    SymmetryShare "symmetry-share" 0.01 "The least share of the clauses that a symmetry must move to be broken",
    StableShare "stable-share" 1.0 "Time in stable mode, for each unit of time in focused mode",
    CircuitEffort "circuit-effort" 0.25 "The effort for sweeping a recovered circuit, at first",
    CircuitHeadStart "circuit-head-start" 2e6 "Ticks that each turn of sweeping a circuit has, whatever its size",
    CircuitReward "circuit-reward" 1e4 "The most ticks by which a merge lengthens such a turn",
    CircuitPatience "circuit-patience" 5e5 "The least ticks for proving two nodes of a circuit equal",
    EnumerateEffort "enumerate-effort" 0.5 "The effort for trying every input pattern of a circuit",
    EnumerateHeadStart "enumerate-head-start" 5e6 "Ticks that trying every pattern may take beyond its effort",
}
