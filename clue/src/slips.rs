//! When entries clash: which human slip would explain it, the likeliest first.

use std::cmp::Reverse;

use casefile_io::list;
use sat_core::{Interrupt, Unknown};
use serde::{Deserialize, Serialize};

use crate::event::Turn;
use crate::{Card, EntryNumber, Event, Game, Notepad, Place, ReasonError, Seat};

/// Slips are sought in so many of the latest entries whose correction can resolve a clash.
const MOST_ENTRIES: usize = 30;

/// What went wrong in an entry. They are listed from the commonest to the rarest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Mistake {
    /// A player passed, but held a card.
    Overlooked(Seat),
    /// Someone else showed the card.
    WrongShower,
    /// Another card of this one's category was named.
    Misheard(Card),
    /// Another card was shown.
    WrongCardSeen,
    /// Something else.
    Other,
    /// A whole hand was entered wrongly, though its cards were in plain sight.
    WrongHand,
}

/// A slip that alone would explain a clash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slip {
    pub entry: EntryNumber,
    mistake: Mistake,
    /// Such as "Maria may have overlooked Green".
    pub text: String,
}

impl Mistake {
    fn rarity(self) -> u8 {
        match self {
            Mistake::Overlooked(_) => 0,
            Mistake::WrongShower => 1,
            Mistake::Misheard(_) => 2,
            Mistake::WrongCardSeen => 3,
            Mistake::Other => 4,
            Mistake::WrongHand => 5,
        }
    }

    /// Those that `event` may hold.
    fn all_in(event: &Event) -> Vec<Mistake> {
        let Some(turn) = event.turn() else {
            let is_hand = matches!(event, Event::Hand { .. });
            return vec![if is_hand { Mistake::WrongHand } else { Mistake::Other }];
        };
        let seen = turn.seen();
        let mut mistakes: Vec<Mistake> =
            turn.passed.iter().copied().map(Mistake::Overlooked).collect();
        mistakes.extend((turn.showed.len() == 1).then_some(Mistake::WrongShower));
        mistakes.extend((turn.cards - seen).iter().map(Mistake::Misheard));
        mistakes.extend((!seen.is_empty()).then_some(Mistake::WrongCardSeen));
        mistakes.push(Mistake::Other);
        mistakes
    }

    /// `game` with only the doubtful part of the entry `number` taken back.
    fn mended(self, game: &Game, number: EntryNumber) -> Game {
        let mut turn = match &game.entries()[number.index()].event {
            Event::Suggest(turn) if self != Mistake::Other => turn.clone(),
            _ => {
                let mut game = game.clone();
                game.set_aside(number, true);
                return game;
            }
        };
        match self {
            Mistake::Overlooked(seat) => turn.passed.retain(|&other| other != seat),
            Mistake::WrongShower => {
                turn = Turn { someone_showed: true, ..Turn::unanswered(turn.player, turn.cards) };
            }
            Mistake::Misheard(card) => turn.cards -= card,
            _ => turn.showed.iter_mut().for_each(|shown| shown.card = None),
        }
        game.with_event(number, turn.into_event(game.setup().deck()))
    }

    /// `marks` are those of the mended game.
    fn text(self, game: &Game, number: EntryNumber, marks: &Notepad) -> String {
        let (setup, deck) = (game.setup(), game.setup().deck());
        match self {
            Mistake::Overlooked(seat) => {
                let (named, hand) =
                    (game.entries()[number.index()].event.cards(), Place::Hand(seat));
                let certain = named & marks.certain(hand);
                let cards = if certain.is_empty() { named & marks.possible(hand) } else { certain };
                let who = if setup.me() == Some(seat) { "You" } else { setup.name(seat) };
                let cards = list(cards.iter().map(|card| deck.mention(card)), "or");
                format!("{who} may have overlooked {cards}")
            }
            Mistake::WrongShower => "Someone else may have shown the card".to_owned(),
            Mistake::Misheard(card) => format!("You may have misheard {}", deck.mention(card)),
            Mistake::WrongCardSeen => "Another card may have been shown".to_owned(),
            Mistake::Other => "The whole entry may be wrong".to_owned(),
            Mistake::WrongHand => "A card of the hand may be wrong".to_owned(),
        }
    }
}

impl Slip {
    pub fn mended(&self, game: &Game) -> Game {
        self.mistake.mended(game, self.entry)
    }

    /// What [`Slip::mended`] does, as an order.
    pub fn remedy(&self) -> &'static str {
        match self.mistake {
            Mistake::Overlooked(_) => "Take back that pass",
            Mistake::WrongShower => "Make it \"someone showed\"",
            Mistake::Misheard(_) => "Mark that card as not heard",
            Mistake::WrongCardSeen => "Mark the card as unseen",
            Mistake::Other | Mistake::WrongHand => "Keep the entry aside",
        }
    }
}

/// For each of the `repairs`, the commonest slip that explains the clash. Of equally common ones,
/// that which leaves more cells open is likelier, as more deals fit it; and then the later one.
pub(crate) fn slips(
    game: &Game,
    repairs: &[EntryNumber],
    interrupt: &Interrupt,
) -> Result<Vec<Slip>, Unknown> {
    let mut ranked = Vec::new();
    for &entry in repairs.iter().rev().take(MOST_ENTRIES) {
        for mistake in Mistake::all_in(&game.entries()[entry.index()].event) {
            let marks = match mistake.mended(game, entry).marks(interrupt) {
                Ok(marks) => marks,
                Err(ReasonError::Stopped(why)) => return Err(why),
                Err(_) => continue,
            };
            let open: usize = game.setup().places().map(|place| marks.possible(place).len()).sum();
            let slip = Slip { entry, mistake, text: mistake.text(game, entry, &marks) };
            ranked.push(((mistake.rarity(), Reverse(open)), slip));
            break;
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    Ok(ranked.into_iter().map(|(_, slip)| slip).collect())
}
