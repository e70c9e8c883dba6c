//! Where work stops.

use sat_core::Interrupt;

/// Limits on grounding and on exploring a game. Start from the default and change a field.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The most ground rules, facts and aggregate elements: 5,000,000.
    pub ground_rules: usize,
    /// The most states of a game that are listed: 1,000,000.
    pub states: usize,
    /// Stops any work when it fires.
    pub interrupt: Interrupt,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { ground_rules: 5_000_000, states: 1_000_000, interrupt: Interrupt::new() }
    }
}

/// How deep brackets and operators may nest in a text.
pub(crate) const NESTING: usize = 200;
/// The most literals in a body or a condition.
pub(crate) const BODY: usize = 1_000;
/// How deep a derived term may nest.
pub(crate) const TERM_DEPTH: u32 = 1_000;
/// The most symbols in a derived term.
pub(crate) const TERM_SIZE: u32 = 100_000;
/// The most warnings of one kind.
pub(crate) const WARNINGS: usize = 20;
/// The most symbols that writing out pools or disjunctions may add to a text.
pub(crate) const EXPANSION: usize = 5_000_000;
