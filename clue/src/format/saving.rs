//! Writing the saved game, in the oldest version that holds all of it.

use serde_json::{Value, json};

use crate::event::Turn;
use crate::game::Practice;
use crate::{CardSet, Deck, Entry, Event, Game, Player, Setup, Subject};

impl Game {
    /// The game in the saved format, with an event on each line.
    pub fn to_json(&self) -> String {
        let (setup, deck) = (self.setup(), self.setup().deck());
        let has_house_rule = setup.everyone_answers() != deck.everyone_answers();
        let notes = self.notes.iter().map(|(&subject, text)| note(setup, subject, text));
        let fields = [
            ("version", Some(json!(if self.needs_version_2() { 2 } else { 1 }))),
            ("edition", Some(edition(deck))),
            ("players", Some(setup.players().iter().map(|it| player(deck, it)).collect())),
            ("me", Some(json!(setup.me().map(|me| setup.name(me))))),
            ("face_up", (!setup.face_up().is_empty()).then(|| names(deck, setup.face_up()))),
            ("everyone_answers", has_house_rule.then(|| json!(setup.everyone_answers()))),
            ("practice", self.practice.as_ref().map(|it| practice(deck, it))),
            ("note", self.note.as_deref().map(Value::from)),
            ("notes", (!self.notes.is_empty()).then(|| notes.collect())),
        ];
        let head: String = fields
            .iter()
            .filter_map(|(key, value)| Some(format!("  \"{key}\": {},\n", value.as_ref()?)))
            .collect();
        let events: Vec<String> =
            self.entries().iter().map(|it| format!("\n    {}", entry(setup, it))).collect();
        format!("{{\n{head}  \"events\": [{}\n  ]\n}}\n", events.join(","))
    }

    fn needs_version_2(&self) -> bool {
        use Event::{Accuse, Hand, Has, Lacks, Suggest};
        let fits_version_1 = |entry: &Entry| {
            matches!(
                entry.event,
                Hand { .. } | Suggest { .. } | Accuse { .. } | Has { .. } | Lacks { .. }
            )
        };
        let has_tokens = self.setup().players().iter().any(|player| player.token.is_some());
        has_tokens || !self.notes.is_empty() || !self.entries().iter().all(fits_version_1)
    }
}

fn names(deck: &Deck, cards: CardSet) -> Value {
    cards.iter().map(|card| deck.name(card)).collect()
}

/// A name for each category, or null where the card was not heard.
fn names_as_heard(deck: &Deck, cards: CardSet) -> Value {
    let heard = deck.categories().iter().map(|category| (category.cards & cards).first());
    heard.map(|card| json!(card.map(|card| deck.name(card)))).collect()
}

fn edition(deck: &Deck) -> Value {
    let categories = deck.categories().iter();
    let categories = categories.map(|it| json!({"name": it.name, "cards": names(deck, it.cards)}));
    match deck.edition_name() {
        Some(name) => name.into(),
        None => json!({"categories": Value::from_iter(categories)}),
    }
}

fn player(deck: &Deck, player: &Player) -> Value {
    let mut value = json!({"name": player.name, "cards": player.cards});
    if !player.plays {
        value["plays"] = false.into();
    }
    if let Some(token) = player.token {
        value["token"] = deck.name(token).into();
    }
    value
}

fn practice(deck: &Deck, Practice { deal, opponents, seed }: &Practice) -> Value {
    let deal: Value = deal.holdings.iter().map(|&cards| names(deck, cards)).collect();
    json!({"opponents": opponents, "seed": seed.to_string(), "deal": deal})
}

fn note(setup: &Setup, subject: Subject, text: &str) -> Value {
    match subject {
        Subject::Card(card) => json!({"card": setup.deck().name(card), "text": text}),
        Subject::Player(seat) => json!({"player": setup.name(seat), "text": text}),
    }
}

fn entry(setup: &Setup, entry: &Entry) -> Value {
    let mut value = event(setup, &entry.event);
    if entry.aside {
        value["aside"] = true.into();
    }
    if let Some(note) = &entry.note {
        value["note"] = note.as_str().into();
    }
    value
}

fn event(setup: &Setup, event: &Event) -> Value {
    let (deck, player) = (setup.deck(), setup.name(event.player()));
    let cards = names(deck, event.cards());
    match event {
        Event::Hand { .. } => json!({"type": "hand", "player": player, "cards": cards}),
        Event::Has { .. } => json!({"type": "has", "player": player, "card": cards[0]}),
        Event::Lacks { .. } => json!({"type": "lacks", "player": player, "card": cards[0]}),
        Event::HasOneOf { .. } => json!({"type": "has_one_of", "player": player, "cards": cards}),
        Event::InRoom { .. } => json!({"type": "in_room", "player": player, "card": cards[0]}),
        Event::Skip { .. } => json!({"type": "skip", "player": player}),
        Event::CaseFile { holds: true, .. } => json!({"type": "case_has", "card": cards[0]}),
        Event::CaseFile { holds: false, .. } => json!({"type": "case_lacks", "card": cards[0]}),
        Event::Accuse { cards, correct, .. }
        | Event::HalfHeardAccusation { cards, correct, .. } => {
            let cards = names_as_heard(deck, *cards);
            json!({"type": "accuse", "player": player, "cards": cards, "correct": correct})
        }
        Event::Suggest { .. } | Event::HalfHeard { .. } => {
            event.turn().map(|it| turn(setup, &it)).unwrap_or_default()
        }
    }
}

fn turn(setup: &Setup, turn: &Turn) -> Value {
    let deck = setup.deck();
    let showed = turn.showed.iter().map(|shown| match shown.card {
        Some(card) => json!({"player": setup.name(shown.player), "card": deck.name(card)}),
        None => json!({"player": setup.name(shown.player)}),
    });
    let mut value = json!({
        "type": "suggest",
        "player": setup.name(turn.player),
        "cards": names_as_heard(deck, turn.cards),
        "passed": Value::from_iter(turn.passed.iter().map(|&seat| setup.name(seat))),
        "showed": Value::from_iter(showed),
    });
    if turn.someone_showed {
        value["someone_showed"] = true.into();
    }
    value
}
