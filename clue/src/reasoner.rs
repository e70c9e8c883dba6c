//! Sound and complete deduction, by SAT.

use casefile_io::Engine;
use sat_core::reason::{backbone, minimal_core};
use sat_core::{Cdcl, ClauseSink, Interrupt, Lit, Solver, Unknown, Var};

use crate::encoding::{add_rules, cell, cells, event_clauses};
use crate::event::{Accusation, not_one_of_each};
use crate::{
    Card, CardSet, EntryNumber, Event, Game, GameError, Notepad, Place, ReasonError, Seat, Setup,
    Shown, State,
};

/// Answers questions about a game. A cell is marked exactly when every deal that fits agrees.
///
/// Recording an event that contradicts earlier ones succeeds; questions then fail with
/// [`ReasonError::Contradiction`], and [`ClueReasoner::conflict`] names the entries that clash.
pub struct ClueReasoner {
    game: Game,
    solver: Box<dyn Solver>,
    /// Each event's clauses hold only while its selector is assumed, so a core names events.
    selectors: Vec<(EntryNumber, Lit)>,
    interrupt: Interrupt,
}

impl ClueReasoner {
    /// A reasoner for a game that has not begun.
    pub fn new(setup: &Setup) -> ClueReasoner {
        ClueReasoner::for_game(&Game::new(setup.clone()))
    }

    /// A reasoner that knows the entries of `game`.
    pub fn for_game(game: &Game) -> ClueReasoner {
        ClueReasoner::with_solver(game, Box::new(Cdcl::new()))
    }

    /// The same on `solver`, which must be empty. With an incomplete one, most questions stop with
    /// [`Unknown::Incomplete`].
    pub fn with_solver(game: &Game, mut solver: Box<dyn Solver>) -> ClueReasoner {
        add_rules(game.setup(), &mut solver);
        let mut reasoner = ClueReasoner {
            game: game.clone(),
            solver,
            selectors: Vec::new(),
            interrupt: Interrupt::new(),
        };
        game.events().for_each(|(number, event)| reasoner.encode(number, event));
        reasoner
    }

    /// The same on a solver of `engine`, obeying its interrupt.
    pub(crate) fn on(game: &Game, engine: &Engine) -> ClueReasoner {
        let mut reasoner = ClueReasoner::with_solver(game, engine.solver());
        reasoner.set_interrupt(engine.interrupt().clone());
        reasoner
    }

    /// Lets `interrupt` stop later questions.
    pub fn set_interrupt(&mut self, interrupt: Interrupt) {
        self.solver.set_interrupt(interrupt.clone());
        self.interrupt = interrupt;
    }

    pub(crate) fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    /// Everything recorded so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn encode(&mut self, number: EntryNumber, event: &Event) {
        let selector = self.solver.new_lit();
        for mut clause in event_clauses(self.game.setup(), event) {
            clause.push(!selector);
            self.solver.add_clause(&clause);
        }
        self.selectors.push((number, selector));
    }

    /// Records any event.
    pub fn record(&mut self, event: Event) -> Result<EntryNumber, GameError> {
        let number = self.game.push(event.clone())?;
        self.encode(number, &event);
        Ok(number)
    }

    /// Records that `player` holds exactly `cards`.
    pub fn hand(&mut self, player: Seat, cards: CardSet) -> Result<EntryNumber, GameError> {
        self.record(Event::Hand { player, cards })
    }

    /// Records a suggestion, who refuted it if anyone did, and the card if it was seen. Those who
    /// were asked before the refuter passed.
    pub fn suggest(
        &mut self,
        player: Seat,
        cards: CardSet,
        refuter: Option<Seat>,
        shown: Option<Card>,
    ) -> Result<EntryNumber, GameError> {
        self.check_one_of_each(cards)?;
        let setup = self.game.setup();
        match refuter {
            None if shown.is_some() => {
                Err(GameError::Event("a card was shown, but by nobody".to_owned()))
            }
            Some(refuter) if !setup.answerers(player).any(|seat| seat == refuter) => Err(
                GameError::Event(format!("{} cannot answer this suggestion", setup.name(refuter))),
            ),
            _ => {
                let showed =
                    refuter.map(|player| Shown { player, card: shown }).into_iter().collect();
                self.record(Event::suggestion(setup, player, cards, showed))
            }
        }
    }

    /// Records an accusation, and whether it was right.
    pub fn accuse(
        &mut self,
        player: Seat,
        cards: CardSet,
        correct: bool,
    ) -> Result<EntryNumber, GameError> {
        self.check_one_of_each(cards)?;
        self.record(Event::Accuse(Accusation { player, cards, correct }))
    }

    /// An [`Event`] takes a missing card for one that was not heard. Here it is a mistake.
    fn check_one_of_each(&self, cards: CardSet) -> Result<(), GameError> {
        let deck = self.game.setup().deck();
        if deck.is_one_of_each(cards) { Ok(()) } else { Err(not_one_of_each(deck, cards)) }
    }

    fn assumptions(&self) -> Vec<Lit> {
        self.selectors.iter().map(|&(_, selector)| selector).collect()
    }

    fn is_possible(&mut self, assumptions: &[Lit]) -> Result<bool, Unknown> {
        Ok(self.solver.solve_assuming(assumptions).into_model()?.is_some())
    }

    fn checked_cell(&self, card: Card, place: Place) -> Result<Lit, GameError> {
        let setup = self.game.setup();
        match setup.deck().all().contains(card) && setup.places().any(|other| other == place) {
            true => Ok(cell(setup, card, place)),
            false => Err(GameError::Name("the card or the seat is of another game".to_owned())),
        }
    }

    /// Whether `card` is in `place`.
    pub fn query(&mut self, card: Card, place: Place) -> Result<State, ReasonError> {
        let (cell, entries) = (self.checked_cell(card, place)?, self.assumptions());
        let mut can_be = |lit: Lit| self.is_possible(&[&entries[..], &[lit]].concat());
        match (can_be(cell)?, can_be(!cell)?) {
            (true, true) => Ok(State::Open),
            (true, false) => Ok(State::Yes),
            (false, true) => Ok(State::No),
            (false, false) => Err(ReasonError::Contradiction),
        }
    }

    /// The state of every cell.
    pub fn notepad(&mut self) -> Result<Notepad, ReasonError> {
        let (setup, entries) = (self.game.setup(), self.assumptions());
        let vars: Vec<Var> = Var::first(cells(setup).count()).collect();
        let settled =
            backbone(&mut self.solver, &entries, &vars)?.ok_or(ReasonError::Contradiction)?;
        let mut possible = vec![setup.deck().all(); setup.places().count()];
        for (card, place) in cells(setup)
            .filter(|&(card, place)| settled.binary_search(&!cell(setup, card, place)).is_ok())
        {
            possible[setup.column(place)] -= card;
        }
        Ok(Notepad::new(setup, possible))
    }

    fn core(&mut self, fixed: &[Lit]) -> Result<Option<Vec<EntryNumber>>, Unknown> {
        let all: Vec<EntryNumber> = self.selectors.iter().map(|entry| entry.0).collect();
        self.core_among(fixed, &all)
    }

    /// A minimal set of the entries `among`, which are in order, that contradicts `fixed`.
    pub(crate) fn core_among(
        &mut self,
        fixed: &[Lit],
        among: &[EntryNumber],
    ) -> Result<Option<Vec<EntryNumber>>, Unknown> {
        let chosen = self.selectors.iter().filter(|entry| among.binary_search(&entry.0).is_ok());
        let entries: Vec<Lit> = chosen.map(|entry| entry.1).collect();
        let core = minimal_core(&mut self.solver, fixed, &entries)?;
        let numbers = |core: Vec<Lit>| {
            self.selectors
                .iter()
                .filter(|entry| core.contains(&entry.1))
                .map(|entry| entry.0)
                .collect()
        };
        Ok(core.map(numbers))
    }

    /// Entries that together prove a marked cell, none of them spare; `None` if the cell is open.
    pub fn evidence(
        &mut self,
        card: Card,
        place: Place,
    ) -> Result<Option<Vec<EntryNumber>>, ReasonError> {
        let (state, cell) = (self.query(card, place)?, self.checked_cell(card, place)?);
        Ok(self.core(&[cell.negated_if(state == State::Yes)])?)
    }

    /// Entries that contradict each other, and do not without any one of them; `None` if some deal
    /// fits all the entries.
    pub fn conflict(&mut self) -> Result<Option<Vec<EntryNumber>>, Unknown> {
        self.core(&[])
    }

    /// The entries whose removal alone ends every contradiction. It is empty if there is no
    /// contradiction, or if more than one entry is wrong.
    pub fn repairs(&mut self) -> Result<Vec<EntryNumber>, Unknown> {
        let mut repairs = Vec::new();
        for suspect in self.conflict()?.unwrap_or_default() {
            let others: Vec<Lit> = self
                .selectors
                .iter()
                .filter(|entry| entry.0 != suspect)
                .map(|entry| entry.1)
                .collect();
            if self.is_possible(&others)? {
                repairs.push(suspect);
            }
        }
        Ok(repairs)
    }
}

impl Game {
    /// The notepad, by SAT.
    pub(crate) fn marks(&self, interrupt: &Interrupt) -> Result<Notepad, ReasonError> {
        let mut reasoner = ClueReasoner::for_game(self);
        reasoner.set_interrupt(interrupt.clone());
        reasoner.notepad()
    }
}
