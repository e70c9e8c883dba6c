//! Who sits in the other seats of a simulated game.

use std::fmt;
use std::str::FromStr;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::{Chance, Strategy};
use crate::GameError;

/// What a mixed table is drawn from.
const MIXED: [Strategy; 4] =
    [Strategy::Pencil, Strategy::Deduction, Strategy::Likeliest, Strategy::Information];

/// The other players in a simulated game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rivals {
    /// They all play this.
    All(Strategy),
    /// Each plays one of the strategies other than the expert's, drawn anew for every game.
    Mixed,
}

impl Rivals {
    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Rivals::All(strategy) => strategy.name(),
            Rivals::Mixed => "mixed",
        }
    }

    /// A strategy for each of `seats`.
    pub(super) fn seated(self, seats: usize, seed: u64) -> Vec<Strategy> {
        let mut rng = Chance::seed_from_u64(seed);
        rng.long_jump();
        let strategy = |_| match self {
            Rivals::All(strategy) => strategy,
            Rivals::Mixed => MIXED.choose(&mut rng).copied().unwrap_or_default(),
        };
        (0..seats).map(strategy).collect()
    }
}

impl Default for Rivals {
    fn default() -> Rivals {
        Rivals::All(Strategy::default())
    }
}

impl FromStr for Rivals {
    type Err = GameError;

    fn from_str(name: &str) -> Result<Rivals, GameError> {
        if name.trim().eq_ignore_ascii_case(Rivals::Mixed.name()) {
            return Ok(Rivals::Mixed);
        }
        name.parse().map(Rivals::All)
    }
}

impl fmt::Display for Rivals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
