//! Whole games between computer players. Any room may be named on any turn. Each player is given
//! their own notepad, and never the deal.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use sat_core::Interrupt;

use super::{Chance, Move, Rivals};
use crate::{
    Accusation, Card, CardSet, Deal, Event, Game, GameError, Place, ReasonError, Seat, Setup,
};

/// A computer player. `view` is always their own notepad.
pub(crate) trait Bot {
    /// What to do with a turn.
    fn choose(
        &mut self,
        view: &Game,
        seat: Seat,
        rng: &mut Chance,
        interrupt: &Interrupt,
    ) -> Result<Move, ReasonError>;

    /// What to accuse straight after their own suggestion, if anything.
    fn accuses(
        &mut self,
        view: &Game,
        seat: Seat,
        rng: &mut Chance,
        interrupt: &Interrupt,
    ) -> Result<Option<CardSet>, ReasonError>;

    /// Which of the matching cards `held` to show.
    fn shows(
        &self,
        _view: &Game,
        _suggester: Seat,
        held: CardSet,
        rng: &mut Chance,
    ) -> Option<Card> {
        held.iter().choose(rng)
    }
}

/// A deal, and each seat's own notepad.
pub(crate) struct Table {
    pub deal: Deal,
    pub views: Vec<Game>,
    /// Each seat has its own, so that one player's strategy disturbs the others' choices little.
    pub rngs: Vec<Chance>,
    seed: u64,
}

impl Table {
    pub fn new(setup: &Setup, seed: u64) -> Result<Table, GameError> {
        let deal = Deal::random(setup, seed);
        let view = |seat| {
            let me = Some(seat).filter(|&seat| setup.plays(seat));
            let mut view = Game::new(setup.clone().seen_by(me)?);
            view.push(Event::Hand { player: seat, cards: deal.hand(seat) })?;
            Ok(view)
        };
        let views = setup.seats().map(view).collect::<Result<_, GameError>>()?;
        let mut stream = Chance::seed_from_u64(seed);
        let next_stream = |_| {
            stream.jump();
            stream.clone()
        };
        Ok(Table { deal, views, rngs: setup.seats().map(next_stream).collect(), seed })
    }

    pub fn ask(
        &mut self,
        bot: &mut dyn Bot,
        seat: Seat,
        interrupt: &Interrupt,
    ) -> Result<Move, ReasonError> {
        bot.choose(&self.views[seat.index()], seat, &mut self.rngs[seat.index()], interrupt)
    }

    /// Answers the suggestion, and writes it in every notepad. `bots` has one for each seat.
    pub fn suggest(
        &mut self,
        bots: &[&mut dyn Bot],
        player: Seat,
        cards: CardSet,
    ) -> Result<(), GameError> {
        let (views, rng) = (&self.views, &mut self.rngs[player.index()]);
        let setup = views[0].setup();
        let seats = setup.seats();
        let pick =
            |seat: Seat, held| bots[seat.index()].shows(&views[seat.index()], player, held, rng);
        let event = self.deal.answer(setup, player, cards, pick);
        for (seat, view) in seats.zip(&mut self.views) {
            view.push(event.clone().witnessed_by(seat))?;
        }
        Ok(())
    }

    /// Plays the turn of `player`. Returns whether they accused rightly, if they accused.
    pub fn play_turn(
        &mut self,
        bots: &mut [&mut dyn Bot],
        player: Seat,
        interrupt: &Interrupt,
    ) -> Result<Option<bool>, ReasonError> {
        let at = player.index();
        let accusation = match self.ask(bots[at], player, interrupt)? {
            Move::Accuse(cards) => Some(cards),
            Move::Suggest(cards) => {
                self.suggest(bots, player, cards)?;
                bots[at].accuses(&self.views[at], player, &mut self.rngs[at], interrupt)?
            }
        };
        let Some(cards) = accusation else { return Ok(None) };
        let correct = cards == self.deal.cards(Place::Case);
        for view in &mut self.views {
            view.push(Event::Accuse(Accusation { player, cards, correct }))?;
        }
        Ok(Some(correct))
    }

    /// Whether `bot` wins from `seat` against `rivals`.
    pub fn play_for(
        mut self,
        bot: &mut dyn Bot,
        seat: Seat,
        rivals: Rivals,
        interrupt: &Interrupt,
    ) -> Result<bool, ReasonError> {
        let mut strategies = rivals.seated(self.views.len(), self.seed);
        let mut bots: Vec<&mut dyn Bot> =
            strategies.iter_mut().map(|it| it as &mut dyn Bot).collect();
        bots[seat.index()] = bot;
        while let Some(player) = self.views[seat.index()].next_player() {
            match self.play_turn(&mut bots, player, interrupt)? {
                Some(correct) if correct || player == seat => return Ok(correct && player == seat),
                _ => {}
            }
        }
        Ok(false)
    }
}
