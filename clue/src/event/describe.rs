//! An event in a line.

use casefile_io::list;

use super::Turn;
use crate::{CardSet, Deck, Event, Setup};

impl Event {
    /// The event in a line, such as "Bo: Plum, Rope, Hall. Cy passed; Di showed a card".
    pub fn describe(&self, setup: &Setup) -> String {
        let (deck, name) = (setup.deck(), setup.name(self.player()));
        let cards = deck.labels(self.cards());
        let named = as_heard(deck, self.cards());
        match self {
            Event::Hand { .. } if cards.is_empty() => format!("{name} holds no cards"),
            Event::Hand { .. } => format!("{name} holds {cards}"),
            Event::Has { .. } => format!("{name} has {cards}"),
            Event::Lacks { .. } => format!("{name} lacks {cards}"),
            Event::HasOneOf { .. } => format!("{name} has one of {cards}"),
            Event::CaseFile { holds: true, .. } => format!("The case file has {cards}"),
            Event::CaseFile { holds: false, .. } => format!("The case file lacks {cards}"),
            Event::Skip { .. } => format!("{name} made no suggestion"),
            Event::InRoom { room, .. } => format!("{name} is in {}", deck.mention(*room)),
            Event::Accuse { correct, .. } | Event::HalfHeardAccusation { correct, .. } => {
                format!("{name} accused {named}: {}", if *correct { "right" } else { "wrong" })
            }
            Event::Suggest { .. } | Event::HalfHeard { .. } => {
                let answers = self.turn().map(|turn| turn.answers(setup)).unwrap_or_default();
                format!("{name}: {named}. {}", answers.join("; "))
            }
        }
    }
}

/// "Plum, ?, Hall".
fn as_heard(deck: &Deck, cards: CardSet) -> String {
    let heard = deck.categories().iter().map(|category| (category.cards & cards).first());
    heard.map(|card| card.map_or("?", |card| deck.label(card))).collect::<Vec<_>>().join(", ")
}

impl Turn {
    fn answers(&self, setup: &Setup) -> Vec<String> {
        if self.nobody_showed(setup) {
            return vec!["Nobody showed".to_owned()];
        }
        let mut answers = Vec::new();
        if !self.passed.is_empty() {
            let names = self.passed.iter().map(|&seat| setup.name(seat));
            answers.push(format!("{} passed", list(names, "and")));
        }
        for shown in &self.showed {
            let card = shown.card.map_or("a card", |card| setup.deck().label(card));
            answers.push(format!("{} showed {card}", setup.name(shown.player)));
        }
        match (self.someone_showed, answers.is_empty()) {
            (true, true) => answers.push("Someone showed a card".to_owned()),
            (true, false) => answers.push("someone else showed a card".to_owned()),
            (false, true) => answers.push("Answer missed".to_owned()),
            (false, false) => {}
        }
        answers
    }
}
