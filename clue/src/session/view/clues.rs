//! Answers whose card is not known yet, and free notes.

use serde::Serialize;

use crate::event::Fact;
use crate::{CardSet, EntryNumber, Notepad, Place, Session, Setup, Subject};

/// That someone holds one of several cards.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OpenClue {
    /// The entry that it comes from.
    pub entry: EntryNumber,
    /// Such as "Bo has".
    pub lead: String,
    /// The cards, to be shown with "or" between them.
    pub cards: Vec<Alternative>,
    /// Whether a card is known that explains it. Strike it out then.
    pub is_resolved: bool,
}

/// One of the cards of an [`OpenClue`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Alternative {
    /// Such as "the Rope", or "one of the weapons" for a card that was not heard.
    pub text: String,
    /// Whether it is ruled out. Strike it out then.
    pub is_ruled_out: bool,
}

/// A free note.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Note {
    /// What it is about.
    pub subject: Subject,
    /// That card's or player's name.
    pub name: String,
    /// What it says.
    pub text: String,
}

impl Session {
    /// The open ones first.
    pub(super) fn open_clues(&self) -> Vec<OpenClue> {
        let game = self.game();
        let setup = game.setup();
        let Some(marks) = &self.analysis.marks else { return Vec::new() };
        let mut clues = Vec::new();
        for (entry, event) in
            game.events().take_while(|(number, _)| number.index() < self.entries_on_show())
        {
            for fact in event.facts(setup) {
                let (lead, hands, cards) = match fact {
                    Fact::SomeOf(hand, _) if Some(hand) == setup.me().map(Place::Hand) => continue,
                    Fact::SomeOf(hand, cards) => (setup.place_name(hand), vec![hand], cards),
                    Fact::Among(seats, cards) => ("Someone", seats.hands().collect(), cards),
                    _ => continue,
                };
                clues.push(OpenClue {
                    entry,
                    lead: format!("{lead} has"),
                    cards: alternatives(setup, marks, &hands, cards, event.cards()),
                    is_resolved: hands.iter().any(|&hand| marks.certain(hand).intersects(cards)),
                });
            }
        }
        clues.sort_by_key(|clue| clue.is_resolved);
        clues
    }

    pub(super) fn notes(&self) -> Vec<Note> {
        let note = |(&subject, text): (&Subject, &String)| Note {
            subject,
            name: subject.name(self.game().setup()).to_owned(),
            text: text.clone(),
        };
        self.game().notes.iter().map(note).collect()
    }
}

/// Of `cards`, those that were not `heard` stand together for their category.
fn alternatives(
    setup: &Setup,
    marks: &Notepad,
    hands: &[Place],
    cards: CardSet,
    heard: CardSet,
) -> Vec<Alternative> {
    let deck = setup.deck();
    let possible: CardSet = hands.iter().map(|&hand| marks.possible(hand)).collect();
    let alternative =
        |text, cards: CardSet| Alternative { text, is_ruled_out: !cards.intersects(possible) };
    let named = heard.iter().map(|card| alternative(deck.mention(card), card.into()));
    let unheard =
        deck.categories().iter().filter(|category| category.cards.intersects(cards - heard));
    named
        .chain(
            unheard.map(|category| {
                alternative(format!("one of the {}", category.name), category.cards)
            }),
        )
        .collect()
}
