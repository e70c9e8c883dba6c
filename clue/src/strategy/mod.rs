//! Computer players.

mod simulation;
mod table;

use std::fmt;
use std::str::FromStr;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use sat_core::Interrupt;
use strum::{IntoStaticStr, VariantArray};

pub use simulation::Rivals;
pub(crate) use table::{Bot, Table};

use crate::advice::{Planner, Position, WEIGHTS, Weights, most_informative};
use crate::names::{Directory, Fit};
use crate::{
    Card, CardSet, Effort, Event, Game, GameError, Notepad, Odds, Place, ReasonError, Seat, Setup,
};

/// The source of a computer player's random choices.
pub(crate) type Chance = rand_xoshiro::Xoshiro256PlusPlus;

/// A way to choose suggestions. Each accuses when it is certain, or can learn no more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// Crosses off the cards it has seen, and suggests the others at random.
    Pencil,
    /// Deduces all it can, and suggests at random cards that may be in the case file.
    #[default]
    Deduction,
    /// Suggests each category's likeliest card.
    Likeliest,
    /// Seeks the most information about the case file, one step ahead.
    Information,
    /// Follows [`Advice`](crate::Advice), and in a simulation takes its gambles too.
    Expert,
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Move {
    Suggest(CardSet),
    Accuse(CardSet),
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Strategy] = Strategy::VARIANTS;

    /// What the command line and saved games call it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// How it plays, in a few words.
    pub fn summary(self) -> &'static str {
        match self {
            Strategy::Pencil => "crosses off cards seen, suggests the others at random",
            Strategy::Deduction => "deduces everything, suggests open cards at random",
            Strategy::Likeliest => "suggests each category's likeliest card",
            Strategy::Information => "seeks the most information, one step ahead",
            Strategy::Expert => "follows the notepad's own advice",
        }
    }
}

impl Bot for Strategy {
    fn choose(
        &mut self,
        view: &Game,
        seat: Seat,
        rng: &mut Chance,
        interrupt: &Interrupt,
    ) -> Result<Move, ReasonError> {
        interrupt.check()?;
        let setup = view.setup();
        if *self == Strategy::Pencil {
            return Ok(pencil_move(view, seat, rng));
        } else if *self == Strategy::Deduction {
            let notepad = quick_marks(view, interrupt)?;
            let open = notepad.possible(Place::Case);
            let showable: CardSet =
                setup.answerers(seat).map(|seat| notepad.possible(Place::Hand(seat))).collect();
            if open.intersects(showable) {
                return Ok(Move::Suggest(one_of_each(setup, &[open & showable, open], rng)));
            } else if let Some(cards) = notepad.solution() {
                return Ok(Move::Accuse(cards));
            }
        }
        let odds = odds_of(view, rng, interrupt)?;
        let position = Position::new(view, &odds, interrupt)?;
        let best = match self {
            Strategy::Expert => return expert_move(&position, &WEIGHTS, rng, interrupt),
            _ if !position.has_questions() => {
                return Ok(Move::Accuse(position.best_guess()?.cards));
            }
            Strategy::Information => most_informative(&position, rng, interrupt)?.first().copied(),
            _ => None,
        };
        Ok(Move::Suggest(best.unwrap_or_else(|| position.likeliest_anywhere())))
    }

    fn accuses(
        &mut self,
        view: &Game,
        seat: Seat,
        rng: &mut Chance,
        interrupt: &Interrupt,
    ) -> Result<Option<CardSet>, ReasonError> {
        if *self == Strategy::Expert {
            let odds = odds_of(view, rng, interrupt)?;
            let position = Position::new(view, &odds, interrupt)?;
            let gamble = Planner::new(&position, &WEIGHTS, rng, interrupt)?.gamble();
            return Ok(position.notepad.solution().or(gamble.map(|gamble| gamble.cards)));
        }
        // All who deduce accuse at the same moment, so the cheapest of them can be asked.
        let mut judge = if *self == Strategy::Pencil { *self } else { Strategy::Deduction };
        Ok(match judge.choose(view, seat, rng, interrupt)? {
            Move::Accuse(cards) => Some(cards),
            Move::Suggest(_) => None,
        })
    }

    fn shows(&self, view: &Game, suggester: Seat, held: CardSet, rng: &mut Chance) -> Option<Card> {
        match self {
            Strategy::Expert => view.card_to_show(suggester, held).map(|(card, _)| card),
            _ => held.iter().choose(rng),
        }
    }
}

fn odds_of(view: &Game, rng: &mut Chance, interrupt: &Interrupt) -> Result<Odds, ReasonError> {
    let effort = Effort { seed: rng.random(), interrupt: interrupt.clone(), ..Effort::default() };
    Odds::compute(view, None, &effort)
}

pub(crate) fn expert_move(
    position: &Position,
    weights: &Weights,
    rng: &mut Chance,
    interrupt: &Interrupt,
) -> Result<Move, ReasonError> {
    if !position.has_questions() {
        return Ok(Move::Accuse(position.best_guess()?.cards));
    }
    let planner = Planner::new(position, weights, rng, interrupt)?;
    let best = planner.suggestions(CardSet::EMPTY, interrupt)?.first().copied();
    Ok(Move::Suggest(best.unwrap_or_else(|| position.likeliest_anywhere())))
}

/// Up to the classic deck's size, counting gives the marks several times faster than SAT.
fn quick_marks(view: &Game, interrupt: &Interrupt) -> Result<Notepad, ReasonError> {
    let effort = Effort { interrupt: interrupt.clone(), ..Effort::default() };
    let counted = match view.setup().hidden().len() {
        ..=21 => Odds::compute(view, None, &effort)?.notepad(view.setup()),
        _ => None,
    };
    counted.map_or_else(|| view.marks(interrupt), Ok)
}

/// A random card of each category, from the first of `preferred` that has any.
fn one_of_each(setup: &Setup, preferred: &[CardSet], rng: &mut impl Rng) -> CardSet {
    let categories = setup.deck().categories().iter();
    let pick = |cards: CardSet| preferred.iter().find_map(|&set| (set & cards).iter().choose(rng));
    categories.map(|category| category.cards).filter_map(pick).collect()
}

/// The cards that the owner of `view` has not laid eyes on.
fn unseen(view: &Game) -> CardSet {
    let seen = view.events().map(|(_, event)| match event {
        Event::Hand { cards, .. } => *cards,
        Event::Suggest(turn) => turn.seen(),
        _ => CardSet::EMPTY,
    });
    view.setup().hidden() - seen.collect::<CardSet>()
}

fn pencil_move(view: &Game, seat: Seat, rng: &mut impl Rng) -> Move {
    let (setup, unseen) = (view.setup(), unseen(view));
    let mut unanswered = CardSet::EMPTY;
    for (_, turn) in view.turns() {
        if turn.player == seat && turn.showed.is_empty() && !turn.passed.is_empty() {
            unanswered |= turn.cards & unseen;
        }
    }
    let has_pile = setup.seats().any(|seat| !setup.plays(seat));
    let is_alone = setup.answerers(seat).next().is_none();
    if !has_pile && setup.deck().is_one_of_each(unanswered) {
        Move::Accuse(unanswered)
    } else if setup.deck().is_one_of_each(unseen) || unseen == unanswered || is_alone {
        Move::Accuse(one_of_each(setup, &[unseen], rng))
    } else {
        Move::Suggest(one_of_each(setup, &[unseen - unanswered, unseen], rng))
    }
}

impl FromStr for Strategy {
    type Err = GameError;

    fn from_str(name: &str) -> Result<Strategy, GameError> {
        let entries = Strategy::ALL.iter().map(|&strategy| (strategy, vec![strategy.name()]));
        Directory { kind: "strategy", entries: entries.collect() }.find(name, Fit::Prefix)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
