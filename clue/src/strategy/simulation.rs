//! The two measures of a strategy: how soon it is certain, and how often it wins.

use std::fmt;
use std::str::FromStr;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use sat_core::Interrupt;

use super::{Bot, Chance, Move, Strategy, Table, one_of_each, unseen};
use crate::{GameError, ReasonError, Seat, Setup};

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

fn table_for(setup: &Setup, seat: Seat, seed: u64) -> Result<Table, GameError> {
    if !setup.plays(seat) {
        return Err(GameError::Name("nobody plays at that seat".to_owned()));
    }
    Table::new(setup, seed)
}

impl Strategy {
    /// How many suggestions this strategy makes from `seat` before it is certain, or can learn no
    /// more, while the others suggest random cards that they have not seen and never accuse.
    ///
    /// A seed gives every strategy the same deal.
    pub fn suggestions_needed(
        mut self,
        setup: &Setup,
        seat: Seat,
        seed: u64,
        interrupt: &Interrupt,
    ) -> Result<usize, ReasonError> {
        let mut table = table_for(setup, seat, seed)?;
        let mut answerers = vec![Strategy::Pencil; setup.players().len()];
        let answerers: Vec<&mut dyn Bot> =
            answerers.iter_mut().map(|it| it as &mut dyn Bot).collect();
        let mut made = 0;
        loop {
            for player in setup.seats().filter(|&player| setup.plays(player)) {
                let cards = if player == seat {
                    let Move::Suggest(cards) = table.ask(&mut self, seat, interrupt)? else {
                        return Ok(made);
                    };
                    made += 1;
                    cards
                } else {
                    let unseen = unseen(&table.views[player.index()]);
                    one_of_each(setup, &[unseen], &mut table.rngs[player.index()])
                };
                table.suggest(&answerers, player, cards)?;
            }
        }
    }

    /// Whether this strategy wins from `seat` against `rivals`. A player may accuse straight after
    /// their own suggestion.
    pub(crate) fn wins_among(
        mut self,
        rivals: Rivals,
        setup: &Setup,
        seat: Seat,
        seed: u64,
        interrupt: &Interrupt,
    ) -> Result<bool, ReasonError> {
        table_for(setup, seat, seed)?.play_for(&mut self, seat, rivals, interrupt)
    }
}
