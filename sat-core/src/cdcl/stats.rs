//! Counters and moving averages.

pub(super) type Observer = Box<dyn FnMut(&Stats) + Send>;

/// What a [`Cdcl`](super::Cdcl) solver has done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Conflicts analysed.
    pub conflicts: u64,
    /// Decisions made.
    pub decisions: u64,
    /// Literals propagated.
    pub propagations: u64,
    /// Restarts.
    pub restarts: u64,
    /// Times that learned clauses were thinned out.
    pub reductions: u64,
    /// Variables whose value is proved.
    pub fixed: u64,
    /// Variables removed by elimination.
    pub eliminated: u64,
    /// Variables replaced by an equivalent literal.
    pub substituted: u64,
    /// Clauses removed or shortened by subsumption.
    pub subsumed: u64,
    /// Clauses removed or shortened by vivification.
    pub vivified: u64,
    /// Gates merged with an equal one.
    pub congruent: u64,
    /// Conclusions drawn from parity constraints.
    pub parities: u64,
    /// Refutations by counting.
    pub counted: u64,
    /// Variables fixed by the binary clauses alone.
    pub backbone: u64,
    /// Variables that sweeping fixed or merged.
    pub swept: u64,
    /// Gates of a recovered circuit that were merged with another node or a constant.
    pub merged: u64,
    /// Circuits settled by trying every input pattern.
    pub enumerated: u64,
    /// Symmetries broken.
    pub symmetries: u64,
    /// Variables that are still undecided.
    pub remaining: u64,
    /// Cache lines touched in propagation: a clock that is the same on every machine.
    pub(super) ticks: u64,
}

/// An exponential moving average over about `WINDOW` samples, corrected for starting at zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Average<const WINDOW: u32> {
    biased: f64,
    weight: f64,
}

impl<const WINDOW: u32> Average<WINDOW> {
    pub fn add(&mut self, sample: f64) {
        let rate = 1.0 / f64::from(WINDOW);
        self.biased += rate * (sample - self.biased);
        self.weight += rate * (1.0 - self.weight);
    }

    pub fn get(&self) -> f64 {
        if self.weight == 0.0 { 0.0 } else { self.biased / self.weight }
    }
}
