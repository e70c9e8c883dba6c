//! A game against the computer. Every move follows from the saved game alone.

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use sat_core::Interrupt;

use crate::event::{Accusation, Turn};
use crate::game::Practice;
use crate::strategy::{Bot, Move};
use crate::{
    Card, CardSet, Deal, Event, Game, GameError, Place, ReasonError, Seat, Setup, Shown, Strategy,
};

impl Game {
    /// Deals a game against `opponents`, and records my hand.
    pub fn practice(setup: Setup, opponents: Strategy, seed: u64) -> Result<Game, GameError> {
        let me = setup.me().ok_or_else(|| {
            GameError::Setup("a spectator cannot practise; say which player you are".to_owned())
        })?;
        let deal = Deal::random(&setup, seed);
        let mut game = Game::new(setup);
        game.push(Event::Hand { player: me, cards: deal.hand(me) })?;
        game.practice = Some(Practice { deal, opponents: opponents.name().to_owned(), seed });
        Ok(game)
    }

    /// Where the cards really are, in a practice game.
    pub fn practice_deal(&self) -> Option<&Deal> {
        self.practice.as_ref().map(|practice| &practice.deal)
    }

    /// That suggestion or accusation with its true answers, as I would see them. I show the card
    /// that [`Game::card_to_show`] picks.
    ///
    /// `None` outside a practice game, or unless `player` plays and names a card of each category.
    pub fn practice_event(&self, player: Seat, cards: CardSet, accusing: bool) -> Option<Event> {
        let (setup, deal) = (self.setup(), self.practice_deal()?);
        let me = setup.me()?;
        if !setup.plays(player) || !setup.deck().is_one_of_each(cards) {
            return None;
        } else if accusing {
            let correct = cards == deal.cards(Place::Case);
            return Some(Event::Accuse(Accusation { player, cards, correct }));
        }
        let practice = self.practice.as_ref()?;
        let event = deal.answer(setup, player, cards, |seat, held| match seat == me {
            true => self.card_to_show(player, held).map(|(card, _)| card).or(held.first()),
            false => practice.card_shown(self.entries().len(), seat, held),
        });
        Some(event.witnessed_by(me))
    }

    /// The move of [`Game::next_player`], if that is an opponent in a practice game that nobody has
    /// won. They use only what they could know.
    pub fn practice_turn(&self, interrupt: &Interrupt) -> Result<Option<Event>, ReasonError> {
        let opponent = self.next_player().filter(|&seat| Some(seat) != self.setup().me());
        let (Some(practice), Some(seat), None) = (&self.practice, opponent, self.winner()) else {
            return Ok(None);
        };
        let (mut strategy, view) =
            (practice.opponents.parse::<Strategy>()?, practice.view(self, seat)?);
        let rng = &mut practice.rng(self.entries().len(), seat);
        Ok(match strategy.choose(&view, seat, rng, interrupt)? {
            Move::Suggest(cards) => self.practice_event(seat, cards, false),
            Move::Accuse(cards) => self.practice_event(seat, cards, true),
        })
    }
}

impl Practice {
    /// The random choices of `seat` for the entry at `index`.
    fn rng(&self, index: usize, seat: Seat) -> Xoshiro256PlusPlus {
        let occasion = (index as u64 + 1) << 8 | u64::from(seat.0);
        Xoshiro256PlusPlus::seed_from_u64(self.seed ^ occasion.rotate_left(32))
    }

    fn card_shown(&self, index: usize, seat: Seat, held: CardSet) -> Option<Card> {
        held.iter().choose(&mut self.rng(index, seat))
    }

    /// The notepad of the opponent at `seat`. The cards that opponents showed each other are not
    /// recorded, so they are chosen again. An entry that was edited into a falsehood is left out.
    fn view(&self, game: &Game, seat: Seat) -> Result<Game, GameError> {
        let mut view = Game::new(game.setup().clone().seen_by(Some(seat))?);
        view.push(Event::Hand { player: seat, cards: self.deal.hand(seat) })?;
        for (number, event) in game.events() {
            if !self.deal.fits(game.setup(), event) || event.is_half_heard(game.setup().deck()) {
                continue;
            }
            let mut event = event.clone();
            match &mut event {
                Event::Suggest(Turn { cards, showed, .. }) => {
                    for shown in showed.iter_mut().filter(|shown| shown.card.is_none()) {
                        let held = self.deal.hand(shown.player) & *cards;
                        shown.card = self.card_shown(number.index(), shown.player, held);
                    }
                }
                Event::Accuse(_) => {}
                _ => continue,
            }
            view.push(event.witnessed_by(seat))?;
        }
        Ok(view)
    }
}

impl Deal {
    /// The suggestion with its answers. `pick` chooses among a player's matching cards.
    pub(crate) fn answer(
        &self,
        setup: &Setup,
        player: Seat,
        cards: CardSet,
        mut pick: impl FnMut(Seat, CardSet) -> Option<Card>,
    ) -> Event {
        let showed = setup
            .answerers(player)
            .filter(|&seat| self.hand(seat).intersects(cards))
            .take(if setup.everyone_answers() { usize::MAX } else { 1 })
            .map(|seat| Shown { player: seat, card: pick(seat, self.hand(seat) & cards) });
        Event::suggestion(setup, player, cards, showed.collect())
    }
}

impl Event {
    /// Without the cards that were shown neither to nor by `seat`.
    pub(crate) fn witnessed_by(mut self, seat: Seat) -> Event {
        if let Event::Suggest(Turn { player, showed, .. }) = &mut self
            && *player != seat
        {
            for shown in showed.iter_mut().filter(|shown| shown.player != seat) {
                shown.card = None;
            }
        }
        self
    }
}
