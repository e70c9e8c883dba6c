//! Whole games between computer players. Any room may be named on any turn, and a player with
//! several matching cards shows one at random.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::Interrupt;

use super::{Move, Strategy, one_of_each, unseen};
use crate::{CardSet, Deal, Event, Game, GameError, Place, ReasonError, Seat, Setup};

impl Strategy {
    /// How many suggestions this strategy makes from `seat` before it is ready to accuse, while the
    /// others suggest random cards that they have not seen and never accuse.
    ///
    /// A seed gives every strategy the same deal.
    pub fn suggestions_needed(
        self,
        setup: &Setup,
        seat: Seat,
        seed: u64,
        interrupt: &Interrupt,
    ) -> Result<usize, ReasonError> {
        let mut table = Table::new(setup, seat, seed)?;
        let mut made = 0;
        loop {
            for player in setup.seats().filter(|&player| setup.plays(player)) {
                let cards = if player == seat {
                    let Move::Suggest(cards) = table.ask(self, seat, interrupt)? else {
                        return Ok(made);
                    };
                    made += 1;
                    cards
                } else {
                    let unseen = unseen(&table.views[player.index()]);
                    one_of_each(setup, &[unseen], &mut table.whims[player.index()])
                };
                table.suggest(player, cards)?;
            }
        }
    }

    /// Whether this strategy wins from `seat` when all the others play `rivals`. A player may accuse
    /// straight after their own suggestion.
    pub fn wins_against(
        self,
        rivals: Strategy,
        setup: &Setup,
        seat: Seat,
        seed: u64,
        interrupt: &Interrupt,
    ) -> Result<bool, ReasonError> {
        let mut table = Table::new(setup, seat, seed)?;
        while let Some(player) = table.views[seat.index()].next_player() {
            let strategy = if player == seat { self } else { rivals };
            let accusation = match table.ask(strategy, player, interrupt)? {
                Move::Accuse(cards) => Some(cards),
                Move::Suggest(cards) => {
                    table.suggest(player, cards)?;
                    table.accusation(strategy, player, interrupt)?
                }
            };
            let Some(cards) = accusation else { continue };
            if cards == table.deal.cards(Place::Case) {
                return Ok(player == seat);
            }
            for view in &mut table.views {
                view.push(Event::Accuse { player, cards, correct: false })?;
            }
        }
        Ok(false)
    }
}

/// A deal, and each seat's own notepad.
struct Table {
    deal: Deal,
    views: Vec<Game>,
    /// Each seat has its own, so that one player's strategy disturbs the others' choices little.
    whims: Vec<Xoshiro256PlusPlus>,
}

impl Table {
    fn new(setup: &Setup, subject: Seat, seed: u64) -> Result<Table, GameError> {
        if !setup.plays(subject) {
            return Err(GameError::Name("nobody plays at that seat".to_owned()));
        }
        let deal = Deal::random(setup, seed);
        let view = |seat| {
            let me = Some(seat).filter(|&seat| setup.plays(seat));
            let mut view = Game::new(setup.clone().seen_by(me)?);
            view.push(Event::Hand { player: seat, cards: deal.hand(seat) })?;
            Ok(view)
        };
        let views = setup.seats().map(view).collect::<Result<_, GameError>>()?;
        let mut stream = Xoshiro256PlusPlus::seed_from_u64(seed);
        let next_stream = |_| {
            stream.jump();
            stream.clone()
        };
        Ok(Table { deal, views, whims: setup.seats().map(next_stream).collect() })
    }

    fn ask(
        &mut self,
        strategy: Strategy,
        seat: Seat,
        interrupt: &Interrupt,
    ) -> Result<Move, ReasonError> {
        strategy.choose(&self.views[seat.index()], seat, &mut self.whims[seat.index()], interrupt)
    }

    fn accusation(
        &mut self,
        strategy: Strategy,
        seat: Seat,
        interrupt: &Interrupt,
    ) -> Result<Option<CardSet>, ReasonError> {
        // All who deduce accuse at the same moment, so the cheapest of them can be asked.
        let judge = if strategy == Strategy::Pencil { strategy } else { Strategy::Deduction };
        Ok(match self.ask(judge, seat, interrupt)? {
            Move::Accuse(cards) => Some(cards),
            Move::Suggest(_) => None,
        })
    }

    fn suggest(&mut self, player: Seat, cards: CardSet) -> Result<(), GameError> {
        let whim = &mut self.whims[player.index()];
        let setup = self.views[0].setup();
        let seats = setup.seats();
        let event = self.deal.answer(setup, player, cards, |_, held| held.iter().choose(whim));
        for (seat, view) in seats.zip(&mut self.views) {
            view.push(event.clone().witnessed_by(seat))?;
        }
        Ok(())
    }
}
