//! The parts that sentences are made of.

use std::collections::BTreeMap;

use casefile_io::list;

use super::proof::Mark;
use crate::{CardSet, EntryNumber, Place, Setup};

/// Words for the places and cards of one table.
#[derive(Clone, Copy)]
pub(super) struct Phrases<'a>(pub &'a Setup);

/// "entry 4", or "entries 3 and 4".
pub(super) fn cite(entries: impl IntoIterator<Item = EntryNumber>) -> String {
    let mut entries: Vec<EntryNumber> = entries.into_iter().collect();
    entries.sort_unstable();
    entries.dedup();
    let numbers = list(entries.iter().map(EntryNumber::to_string), "and");
    format!("{} {numbers}", if entries.len() == 1 { "entry" } else { "entries" })
}

/// Starts `text` with a capital, unless it starts with a name, which stays as it was typed.
pub(super) fn capital(text: String) -> String {
    const OWN_WORDS: [&str; 6] = ["you ", "you, ", "your ", "the ", "entry ", "entries "];
    let is_own_word = OWN_WORDS.iter().any(|word| text.starts_with(word));
    if is_own_word { text[..1].to_uppercase() + &text[1..] } else { text }
}

pub(super) fn is_or_are(cards: CardSet) -> &'static str {
    if cards.len() == 1 { "is" } else { "are" }
}

/// The marks as sets of places that share a set of cards.
pub(super) fn grouped(marks: impl IntoIterator<Item = Mark>) -> Vec<(Vec<Place>, CardSet)> {
    let mut by_place: BTreeMap<Place, CardSet> = BTreeMap::new();
    marks.into_iter().for_each(|mark| *by_place.entry(mark.place).or_default() |= mark.card);
    let mut groups: Vec<(Vec<Place>, CardSet)> = Vec::new();
    for (place, cards) in by_place {
        match groups.iter_mut().find(|group| group.1 == cards) {
            Some(group) => group.0.push(place),
            None => groups.push((vec![place], cards)),
        }
    }
    groups
}

impl Phrases<'_> {
    pub fn is_me(self, place: Place) -> bool {
        self.0.me().map(Place::Hand) == Some(place)
    }

    pub fn who(self, place: Place) -> String {
        match place {
            Place::Case => "the case file",
            _ if self.is_me(place) => "you",
            Place::Hand(seat) => self.0.name(seat),
        }
        .to_owned()
    }

    pub fn whose(self, place: Place) -> String {
        if self.is_me(place) { "your".to_owned() } else { format!("{}'s", self.who(place)) }
    }

    pub fn all_of(self, places: &[Place]) -> String {
        list(places.iter().map(|&place| self.who(place)), "and")
    }

    /// The places with the form of a verb that agrees: "Ann has", "you have".
    pub fn subject(self, places: &[Place], singular: &str, plural: &str) -> String {
        let is_singular = matches!(places, [place] if !self.is_me(*place));
        format!("{} {}", self.all_of(places), if is_singular { singular } else { plural })
    }

    /// "with Ann or Bo, or in the case file".
    pub fn at_any(self, places: &[Place]) -> String {
        let hands = places.iter().filter(|&&place| place != Place::Case);
        let names = list(hands.map(|&place| self.who(place)), "or");
        match (places.contains(&Place::Case), places.len()) {
            (false, _) => format!("with {names}"),
            (true, 1) => "in the case file".to_owned(),
            (true, 2) => format!("with {names} or in the case file"),
            (true, _) => format!("with {names}, or in the case file"),
        }
    }

    pub fn cards(self, cards: CardSet, conjunction: &str) -> String {
        list(cards.iter().map(|card| self.0.deck().mention(card)), conjunction)
    }

    /// "Plum, the Hall or one of the weapons".
    pub fn any_of(self, cards: CardSet) -> String {
        let categories = self.0.deck().categories().iter().map(|category| category.cards);
        let whole: Vec<CardSet> =
            categories.filter(|all| all.len() > 2 && all.is_subset(cards)).collect();
        let single = cards - whole.iter().copied().collect::<CardSet>();
        let single = single.iter().map(|card| self.0.deck().mention(card));
        list(single.chain(whole.into_iter().map(|all| self.one_of_category(all))), "or")
    }

    /// "one of the rooms".
    pub fn one_of_category(self, cards: CardSet) -> String {
        format!("one of the {}", self.category(cards))
    }

    /// The name of the category that has `cards`.
    pub fn category(self, cards: CardSet) -> String {
        let mut categories = self.0.deck().categories().iter();
        let category = categories.find(|category| category.cards.intersects(cards));
        category.map_or("cards", |category| &category.name).to_owned()
    }

    /// Marks that are all yes or all no, as a clause.
    pub fn state(self, marks: &[Mark]) -> String {
        let holds = marks.iter().all(|mark| mark.holds);
        let clause = |(places, cards): (Vec<Place>, CardSet)| {
            let all = self.cards(cards, "and");
            let is = is_or_are(cards);
            match (places == [Place::Case], holds) {
                (true, true) => format!("{all} {is} in the case file"),
                (true, false) => format!("{all} {is} not in the case file"),
                (false, true) => format!("{} {all}", self.subject(&places, "has", "have")),
                (false, false) => {
                    let subject = self.subject(&places, "does", "do");
                    format!("{subject} not have {}", self.cards(cards, "or"))
                }
            }
        };
        let clauses: Vec<String> = grouped(marks.iter().copied()).into_iter().map(clause).collect();
        match &clauses[..] {
            [rest @ .., last] if !rest.is_empty() => format!("{}, and {last}", rest.join(", ")),
            _ => clauses.concat(),
        }
    }
}
