//! A game: its set-up and its list of entries. Everything else is computed from these.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::event::Fact;
use crate::{Card, CardSet, Deal, Event, GameError, Seat, Setup, Shown};

/// A real game has fewer than a hundred.
const MAX_ENTRIES: usize = 10_000;

/// An entry's place in the list. It displays and serialises counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryNumber(usize);

impl EntryNumber {
    /// The entry at `index`, from 0.
    pub fn from_index(index: usize) -> EntryNumber {
        EntryNumber(index)
    }

    /// Its position from 0.
    pub fn index(self) -> usize {
        self.0
    }

    /// Its position from 1, as people and saved games count.
    pub fn get(self) -> usize {
        self.0.saturating_add(1)
    }
}

impl fmt::Display for EntryNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl Serialize for EntryNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for EntryNumber {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<EntryNumber, D::Error> {
        let index = usize::deserialize(deserializer)?.checked_sub(1);
        index.map(EntryNumber).ok_or_else(|| D::Error::custom("entries count from 1"))
    }
}

/// A line of the record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// What was observed.
    pub event: Event,
    /// It is doubted: it keeps its number, but nothing is deduced from it.
    pub aside: bool,
    /// A remark of the player's, which means nothing to the reasoner.
    pub note: Option<String>,
}

impl From<Event> for Entry {
    fn from(event: Event) -> Entry {
        Entry { event, aside: false, note: None }
    }
}

/// A set-up and the entries so far. The entries may contradict each other.
///
/// It parses from a saved game (JSON) or a typed one, and [`Game::to_json`] saves it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    entries: Vec<Entry>,
    pub(crate) note: Option<String>,
    pub(crate) practice: Option<Practice>,
}

/// What makes a game one against the computer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Practice {
    pub deal: Deal,
    pub opponents: String,
    pub seed: u64,
}

impl Game {
    /// A game with no entries yet.
    pub fn new(setup: Setup) -> Game {
        Game { setup, entries: Vec::new(), note: None, practice: None }
    }

    /// The table.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Every entry, those kept aside too.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The events that count, with their numbers.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = (EntryNumber, &Event)> + Clone {
        let numbered = self.entries.iter().enumerate();
        numbered
            .filter(|(_, entry)| !entry.aside)
            .map(|(index, entry)| (EntryNumber(index), &entry.event))
    }

    pub(crate) fn facts(&self) -> impl Iterator<Item = Fact> {
        self.events().flat_map(|(_, event)| event.facts(&self.setup))
    }

    /// Adds an entry at the end.
    pub fn push(&mut self, entry: impl Into<Entry>) -> Result<EntryNumber, GameError> {
        self.insert(EntryNumber(self.entries.len()), entry)
    }

    /// Adds an entry before the one numbered `at`, or at the end if there is none.
    pub fn insert(
        &mut self,
        at: EntryNumber,
        entry: impl Into<Entry>,
    ) -> Result<EntryNumber, GameError> {
        let (entry, index) = (entry.into(), at.0.min(self.entries.len()));
        entry.event.check(&self.setup)?;
        if self.entries.len() >= MAX_ENTRIES {
            return Err(GameError::Event(format!("a game has at most {MAX_ENTRIES} entries")));
        }
        self.entries.insert(index, entry);
        Ok(EntryNumber(index))
    }

    /// Takes an entry out; the later ones move up.
    pub fn remove(&mut self, number: EntryNumber) -> Option<Entry> {
        (number.0 < self.entries.len()).then(|| self.entries.remove(number.0))
    }

    /// Keeps an entry aside, or lets it count again.
    pub fn set_aside(&mut self, number: EntryNumber, aside: bool) {
        if let Some(entry) = self.entries.get_mut(number.0) {
            entry.aside = aside;
        }
    }

    /// The game as it was after its first `count` entries.
    #[must_use]
    pub fn truncated(&self, count: usize) -> Game {
        let mut game = self.clone();
        game.entries.truncate(count);
        game
    }

    /// The same entries at a corrected table. Players and cards are matched by name; one that was
    /// renamed is matched by position.
    pub fn with_setup(&self, setup: Setup) -> Result<Game, GameError> {
        let (old_deck, deck) = (self.setup.deck(), setup.deck());
        let seats = match_by_name(
            &self.setup.seats().map(|seat| self.setup.name(seat)).collect::<Vec<_>>(),
            &setup.seats().map(|seat| setup.name(seat)).collect::<Vec<_>>(),
        );
        let cards = match_by_name(
            &old_deck.all().iter().map(|card| old_deck.label(card)).collect::<Vec<_>>(),
            &deck.all().iter().map(|card| deck.label(card)).collect::<Vec<_>>(),
        );
        let mut game = Game { note: self.note.clone(), ..Game::new(setup.clone()) };
        for (index, entry) in self.entries.iter().enumerate() {
            let gone = |name: &str| {
                GameError::Setup(format!(
                    "entry {} names {name}; change or delete it first",
                    index + 1
                ))
            };
            let seat = |seat: &Seat| {
                seats[seat.index()].map(Seat).ok_or_else(|| gone(self.setup.name(*seat)))
            };
            let card = |card: Card| {
                cards[card.index()].map(Card).ok_or_else(|| gone(old_deck.label(card)))
            };
            let (player, cards) = (
                seat(&entry.event.player())?,
                entry.event.cards().iter().map(card).collect::<Result<CardSet, _>>()?,
            );
            let event = match &entry.event {
                Event::Hand { .. } => Event::Hand { player, cards },
                Event::Accuse { correct, .. } => Event::Accuse { player, cards, correct: *correct },
                Event::Has { card: held, .. } => Event::Has { player, card: card(*held)? },
                Event::Lacks { card: lacked, .. } => Event::Lacks { player, card: card(*lacked)? },
                Event::Suggest { passed, showed, .. } => {
                    let shown = |shown: &Shown| {
                        Ok(Shown {
                            player: seat(&shown.player)?,
                            card: shown.card.map(card).transpose()?,
                        })
                    };
                    let was_inferred = entry.event
                        == Event::suggestion(
                            &self.setup,
                            entry.event.player(),
                            entry.event.cards(),
                            showed.clone(),
                        );
                    let showed = showed.iter().map(shown).collect::<Result<_, GameError>>()?;
                    // Passes that came from a wrong seating order are wrong with it.
                    if was_inferred && setup.everyone_answers() == self.setup.everyone_answers() {
                        Event::suggestion(&setup, player, cards, showed)
                    } else {
                        Event::Suggest {
                            player,
                            cards,
                            passed: passed.iter().map(seat).collect::<Result<_, _>>()?,
                            showed,
                        }
                    }
                }
            };
            game.push(Entry { event, ..entry.clone() })?;
        }
        Ok(game)
    }

    /// Who accused rightly, if anyone has.
    pub fn winner(&self) -> Option<Seat> {
        self.events()
            .find(|(_, event)| matches!(event, Event::Accuse { correct: true, .. }))
            .map(|(_, event)| event.player())
    }

    /// Whether the player at `seat` takes turns: a wrong accusation ends that, though they still answer.
    pub fn takes_turns(&self, seat: Seat) -> bool {
        let is_out = |(_, event): (_, &Event)| matches!(*event, Event::Accuse { player, correct: false, .. } if player == seat);
        self.setup.plays(seat) && !self.events().any(is_out)
    }

    /// Whether someone has won, or I have accused wrongly.
    pub(crate) fn is_over_for_me(&self) -> bool {
        self.winner().is_some() || self.setup.me().is_some_and(|me| !self.takes_turns(me))
    }

    /// Whose turn comes after the last suggestion or accusation; `None` if everyone is out.
    pub fn next_player(&self) -> Option<Seat> {
        let last = self
            .entries
            .iter()
            .rfind(|entry| matches!(entry.event, Event::Suggest { .. } | Event::Accuse { .. }));
        let round = self
            .setup
            .seats()
            .cycle()
            .skip(last.map_or(0, |entry| entry.event.player().index() + 1));
        round.take(self.setup.players().len()).find(|&seat| self.takes_turns(seat))
    }
}

/// For each old name, its position among the new ones.
fn match_by_name(old: &[&str], new: &[&str]) -> Vec<Option<u8>> {
    let position = |(index, name): (usize, &&str)| {
        let renamed = (old.len() == new.len() && !old.contains(&new[index])).then_some(index);
        new.iter().position(|other| other == name).or(renamed).map(|position| position as u8)
    };
    old.iter().enumerate().map(position).collect()
}
