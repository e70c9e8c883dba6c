//! What a player knows when it is their turn.

use sat_core::Interrupt;

use crate::{Card, CardSet, Game, Notepad, Odds, Place, ReasonError, Seat, Setup, Solution};

pub(crate) struct Position<'a> {
    pub game: &'a Game,
    pub setup: &'a Setup,
    pub odds: &'a Odds,
    pub notepad: Notepad,
    /// Who is asked, in order.
    pub answerers: Vec<Seat>,
    /// The cards that someone might show.
    pub showable: CardSet,
    /// Those of them that might also be in the case file.
    pub questions: CardSet,
}

impl<'a> Position<'a> {
    pub fn new(
        game: &'a Game,
        odds: &'a Odds,
        interrupt: &Interrupt,
    ) -> Result<Position<'a>, ReasonError> {
        let setup = game.setup();
        let notepad = odds.notepad(setup).map_or_else(|| game.marks(interrupt), Ok)?;
        let suggester = setup.me().or_else(|| game.next_player());
        let answerers: Vec<Seat> =
            suggester.into_iter().flat_map(|seat| setup.answerers(seat)).collect();
        let showable: CardSet =
            answerers.iter().map(|&seat| notepad.possible(Place::Hand(seat))).collect();
        let questions = showable & notepad.possible(Place::Case);
        Ok(Position { game, setup, odds, notepad, answerers, showable, questions })
    }

    /// With a face-down pile, questions can run out before the case file is certain.
    pub fn has_questions(&self) -> bool {
        !self.questions.is_empty()
    }

    pub fn best_guess(&self) -> Result<Solution, ReasonError> {
        match self.notepad.solution() {
            Some(cards) => Ok(Solution { cards, probability: 1.0 }),
            None => self.odds.solutions(1).pop().ok_or(ReasonError::Contradiction),
        }
    }

    pub fn chance(&self, card: Card) -> f64 {
        self.odds.probability(card, Place::Case)
    }

    /// The cards that are known to be in an answerer's hand.
    pub fn placed(&self) -> CardSet {
        self.answerers.iter().map(|&seat| self.notepad.certain(Place::Hand(seat))).collect()
    }

    /// For each category, the cards worth naming. A card known to be in an answerer's hand is one
    /// only if `rooms` forces it, and of the cards that nobody can show, one stands for all.
    pub fn choices(&self, rooms: CardSet) -> Vec<CardSet> {
        let deck = self.setup.deck();
        let placed = self.placed();
        let choices = deck.categories().iter().map(|category| {
            let is_limited = rooms.intersects(category.cards);
            let allowed = if is_limited { category.cards & rooms } else { category.cards };
            // Naming a card of the case file would draw attention to it.
            let unshowable = allowed - self.showable;
            let silent =
                (unshowable - self.notepad.possible(Place::Case)).first().or(unshowable.first());
            let useful = (allowed & (self.showable - placed)) | CardSet::from_iter(silent);
            if useful.is_empty() { allowed } else { useful }
        });
        choices.collect()
    }

    /// Of each of `choices`, the open card that is likeliest to be in the case file, or else one
    /// that nobody can show. Ties go to the earliest, so a card that was named and not shown is
    /// named again.
    pub fn likeliest(&self, choices: &[CardSet]) -> CardSet {
        let pick = |&cards: &CardSet| {
            let preferred = [cards & self.questions, cards - self.showable, cards];
            let cards = preferred.into_iter().find(|cards| !cards.is_empty())?;
            let top = cards.iter().map(|card| self.chance(card)).fold(0.0, f64::max);
            cards.iter().find(|&card| self.chance(card) >= top - 1e-12)
        };
        choices.iter().filter_map(pick).collect()
    }

    pub fn likeliest_anywhere(&self) -> CardSet {
        self.likeliest(&self.choices(CardSet::EMPTY))
    }
}
