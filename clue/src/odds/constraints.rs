//! The facts, sorted by place and simplified.

use crate::event::{Fact, Seats};
use crate::{CardSet, Notepad, Place, Setup};

/// What one place must satisfy.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Constraints {
    pub size: usize,
    pub certain: CardSet,
    /// Includes the certain cards.
    pub possible: CardSet,
    /// It holds a card of each of these sets, which have only undecided cards.
    pub some_of: Vec<CardSet>,
    /// It misses a card of each of these.
    pub not_all_of: Vec<CardSet>,
}

impl Constraints {
    pub fn undecided(&self) -> CardSet {
        self.possible - self.certain
    }

    /// Draws the plain conclusions. `None` on a contradiction.
    fn simplify(&mut self) -> Option<()> {
        let certain = self.certain;
        let possible = self.possible;
        self.some_of.retain(|cards| !cards.intersects(certain));
        self.not_all_of.retain(|cards| cards.is_subset(possible));
        for cards in self.some_of.iter_mut().chain(&mut self.not_all_of) {
            *cards = Some(*cards & (possible - certain)).filter(|cards| !cards.is_empty())?;
        }
        self.certain |= self.some_of.iter().filter_map(|cards| cards.only()).collect::<CardSet>();
        self.possible -=
            self.not_all_of.iter().filter_map(|cards| cards.only()).collect::<CardSet>();
        if !self.certain.is_subset(self.possible)
            || !(self.certain.len()..=self.possible.len()).contains(&self.size)
        {
            return None;
        } else if self.certain.len() == self.size {
            self.possible = self.certain;
        } else if self.possible.len() == self.size {
            self.certain = self.possible;
        }
        Some(())
    }
}

/// What several hands must satisfy together.
pub(super) struct Group {
    pub seats: Seats,
    /// They hold a card of each of these sets, which have only undecided cards.
    pub some_of: Vec<CardSet>,
}

pub(super) struct Problem {
    /// In the order of [`Setup::places`].
    pub places: Vec<Constraints>,
    pub groups: Vec<Group>,
}

/// `None` on a plain contradiction.
pub(super) fn gather(
    setup: &Setup,
    facts: impl IntoIterator<Item = Fact>,
    notepad: Option<&Notepad>,
) -> Option<Problem> {
    let start = |place| Constraints {
        size: setup.size(place),
        possible: notepad
            .map_or(setup.hidden(), |notepad| notepad.possible(place) & setup.hidden()),
        ..Constraints::default()
    };
    let mut places: Vec<Constraints> = setup.places().map(start).collect();
    let case = setup.column(Place::Case);
    let categories = setup.deck().categories();
    // With room for just one card a category, "some of each" is "exactly one of each".
    places[case].some_of.extend(categories.iter().map(|category| category.cards));
    let mut shared = Vec::new();
    for fact in facts {
        match fact {
            Fact::Among(seats, cards) => shared.push((seats, cards)),
            Fact::AllOf(place, cards) => places[setup.column(place)].certain |= cards,
            Fact::NoneOf(place, cards) => places[setup.column(place)].possible -= cards,
            Fact::SomeOf(place, cards) => places[setup.column(place)].some_of.push(cards),
            Fact::NotAllOf(place, cards) => places[setup.column(place)].not_all_of.push(cards),
        }
    }
    let progress = |places: &[Constraints]| {
        places.iter().map(|place| place.undecided().len() + place.possible.len()).sum::<usize>()
    };
    loop {
        let before = progress(&places);
        for index in 0..places.len() {
            let others = || places[..index].iter().chain(&places[index + 1..]);
            let taken: CardSet = others().map(|other| other.certain).collect();
            let wanted: CardSet = others().map(|other| other.possible).collect();
            places[index].possible -= taken;
            places[index].certain |= setup.hidden() - wanted;
            places[index].simplify()?;
        }
        if progress(&places) == before {
            break;
        }
    }
    for sets in places.iter_mut().flat_map(|place| [&mut place.some_of, &mut place.not_all_of]) {
        drop_implied(sets);
    }
    Some(Problem { groups: groups(&places, shared)?, places })
}

/// The facts about several hands that are not met already, by their hands.
fn groups(places: &[Constraints], mut facts: Vec<(Seats, CardSet)>) -> Option<Vec<Group>> {
    facts.sort_unstable();
    let mut groups = Vec::new();
    for facts in facts.chunk_by(|a, b| a.0 == b.0) {
        let seats = facts[0].0;
        let mut inside = CardSet::EMPTY;
        let mut outside = CardSet::EMPTY;
        for (column, place) in places.iter().enumerate() {
            *if seats.has_column(column) { &mut inside } else { &mut outside } |= place.possible;
        }
        let unmet =
            facts.iter().map(|fact| fact.1 & inside).filter(|cards| cards.is_subset(outside));
        let mut some_of: Vec<CardSet> = unmet.collect();
        if some_of.contains(&CardSet::EMPTY) {
            return None;
        }
        drop_implied(&mut some_of);
        if !some_of.is_empty() {
            groups.push(Group { seats, some_of });
        }
    }
    Some(groups)
}

/// Of either kind of constraint, a set implies those that contain it.
fn drop_implied(sets: &mut Vec<CardSet>) {
    sets.sort_unstable_by_key(|&cards| (cards.len(), cards));
    for cards in std::mem::take(sets) {
        if !sets.iter().any(|smaller| smaller.is_subset(cards)) {
            sets.push(cards);
        }
    }
}
