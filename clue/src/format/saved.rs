//! The saved game, version 1. docs/clue-files.md describes it.

use serde_json::{Value, json};

use super::json::{Node, Object};
use crate::game::Practice;
use crate::names::Fit;
use crate::{
    Card, CardSet, Deal, Deck, Entry, Event, Game, ParseError, Place, Player, Seat, Setup, Shown,
};

const VERSION: u64 = 1;

pub(super) fn game(node: Node) -> Result<Game, ParseError> {
    let object = node.object()?;
    let version = object.get("version")?;
    match version.parse::<u64>("the version, a whole number")? {
        VERSION => {}
        0 => return Err(version.error(format!("there is no version 0; write {VERSION}"))),
        newer => {
            let message = format!(
                "this game has format version {newer}, newer than this program's {VERSION}; update Casefile to open it"
            );
            return Err(version.error(message));
        }
    }
    let known = [
        "version",
        "edition",
        "players",
        "me",
        "face_up",
        "everyone_answers",
        "practice",
        "note",
        "events",
    ];
    let object = object.allow_only(&known)?;
    let mut game = Game::new(setup(&object)?);
    game.note = object.optional("note", Node::string)?;
    game.practice = object.optional("practice", |node| practice(node, game.setup()))?;
    object.get("events")?.each(|node| {
        let number = game.entries().len() + 1;
        let added = entry(node, game.setup()).and_then(|entry| node.check(game.push(entry)));
        added.map_err(|error| ParseError {
            message: format!("event {number}: {}", error.message),
            ..error
        })
    })?;
    Ok(game)
}

pub(super) fn deck(node: Node) -> Result<Deck, ParseError> {
    if !node.is_object() {
        let name = node
            .string()
            .or_else(|error| node.parse::<u32>("").map(|year| year.to_string()).or(Err(error)))?;
        return node.check(Deck::edition(&name));
    }
    let categories =
        node.object()?.allow_only(&["categories"])?.get("categories")?.each(|node| {
            let object = node.object()?.allow_only(&["name", "cards"])?;
            Ok((object.get("name")?.string()?, object.get("cards")?.each(Node::string)?))
        })?;
    node.check(Deck::custom(&categories))
}

fn setup(object: &Object) -> Result<Setup, ParseError> {
    let deck = deck(object.get("edition")?)?;
    let face_up = object.optional("face_up", |node| cards(node, &deck))?.unwrap_or_default();
    let list = object.get("players")?;
    let players = list.each(|node| {
        let object = node.object()?.allow_only(&["name", "cards", "plays"])?;
        let player = Player::new(
            object.get("name")?.string()?,
            object.get("cards")?.parse("the number of cards")?,
        );
        Ok(Player { plays: object.optional("plays", Node::boolean)?.unwrap_or(true), ..player })
    })?;
    let setup = list.check(Setup::new(deck, players, face_up))?;
    let setup = object
        .optional("everyone_answers", Node::boolean)?
        .into_iter()
        .fold(setup, Setup::with_everyone_answering);
    let mine = object
        .optional("me", |node| node.check(setup.clone().seen_by(Some(seat(node, &setup)?))))?;
    Ok(mine.unwrap_or(setup))
}

fn card(node: Node, deck: &Deck) -> Result<Card, ParseError> {
    let name = node.string()?;
    let exact = deck.all().iter().find(|&card| deck.name(card) == name);
    exact.map_or_else(|| node.check(deck.directory(deck.all()).find(&name, Fit::Folded)), Ok)
}

fn cards(node: Node, deck: &Deck) -> Result<CardSet, ParseError> {
    let mut cards = CardSet::EMPTY;
    node.each(|node| match card(node, deck)? {
        card if cards.contains(card) => {
            Err(node.error(format!("{} is listed twice", deck.label(card))))
        }
        card => {
            cards |= card;
            Ok(())
        }
    })?;
    Ok(cards)
}

fn seat(node: Node, setup: &Setup) -> Result<Seat, ParseError> {
    node.check(setup.directory().find(&node.string()?, Fit::Folded))
}

fn entry(node: Node, setup: &Setup) -> Result<Entry, ParseError> {
    let (object, deck) = (node.object()?, setup.deck());
    let kind = object.get("type")?.string()?.trim().to_lowercase();
    let fields: &[&str] = match kind.as_str() {
        "hand" => &["cards"],
        "suggest" => &["cards", "passed", "showed"],
        "accuse" => &["cards", "correct"],
        "has" | "lacks" => &["card"],
        _ => return Err(object.get("type")?.error("expected hand, suggest, accuse, has or lacks")),
    };
    let object = object.allow_only(&[&["type", "player"], fields, &["aside", "note"]].concat())?;
    let player = seat(object.get("player")?, setup)?;
    let event = match kind.as_str() {
        "has" => Event::Has { player, card: card(object.get("card")?, deck)? },
        "lacks" => Event::Lacks { player, card: card(object.get("card")?, deck)? },
        "hand" => Event::Hand { player, cards: cards(object.get("cards")?, deck)? },
        "accuse" => Event::Accuse {
            player,
            cards: cards(object.get("cards")?, deck)?,
            correct: object.get("correct")?.boolean()?,
        },
        _ => {
            let shown = |node: Node| {
                let object = node.object()?.allow_only(&["player", "card"])?;
                Ok(Shown {
                    player: seat(object.get("player")?, setup)?,
                    card: object.optional("card", |node| card(node, deck))?,
                })
            };
            Event::Suggest {
                player,
                cards: cards(object.get("cards")?, deck)?,
                passed: object
                    .optional("passed", |list| list.each(|node| seat(node, setup)))?
                    .unwrap_or_default(),
                showed: object.optional("showed", |list| list.each(shown))?.unwrap_or_default(),
            }
        }
    };
    let aside = object.optional("aside", Node::boolean)?.unwrap_or(false);
    Ok(Entry { event, aside, note: object.optional("note", Node::string)? })
}

fn practice(node: Node, setup: &Setup) -> Result<Practice, ParseError> {
    let object = node.object()?.allow_only(&["opponents", "seed", "deal"])?;
    let deal = Deal { holdings: object.get("deal")?.each(|node| cards(node, setup.deck()))? };
    let is_whole = deal
        .holdings
        .iter()
        .map(|cards| cards.len())
        .eq(setup.places().map(|place| setup.size(place)))
        && deal.holdings.iter().copied().collect::<CardSet>() == setup.hidden()
        && setup.deck().is_one_of_each(deal.cards(Place::Case));
    if !is_whole || setup.me().is_none() {
        return Err(node.error("a practice game needs a \"me\", and a deal that lists each hand and then the case file"));
    }
    let seed = object.get("seed")?;
    Ok(Practice {
        deal,
        opponents: object.get("opponents")?.string()?,
        seed: seed.check(seed.string()?.parse())?,
    })
}

impl Game {
    /// The game in the saved format, with an event on each line.
    pub fn to_json(&self) -> String {
        let (setup, deck) = (self.setup(), self.setup().deck());
        let categories = deck
            .categories()
            .iter()
            .map(|category| json!({"name": category.name, "cards": names(deck, category.cards)}));
        let players = setup.players().iter().map(|player| match player.plays {
            true => json!({"name": player.name, "cards": player.cards}),
            false => json!({"name": player.name, "cards": player.cards, "plays": false}),
        });
        let practice = self.practice.as_ref().map(|Practice { deal, opponents, seed }| {
            let deal: Value = deal.holdings.iter().map(|&cards| names(deck, cards)).collect();
            json!({"opponents": opponents, "seed": seed.to_string(), "deal": deal})
        });
        let fields = [
            ("version", Some(json!(VERSION))),
            (
                "edition",
                Some(deck.edition_name().map_or_else(
                    || json!({"categories": Value::from_iter(categories)}),
                    Value::from,
                )),
            ),
            ("players", Some(players.collect())),
            ("me", Some(json!(setup.me().map(|me| setup.name(me))))),
            ("face_up", (!setup.face_up().is_empty()).then(|| names(deck, setup.face_up()))),
            (
                "everyone_answers",
                (setup.everyone_answers() != deck.everyone_answers())
                    .then(|| json!(setup.everyone_answers())),
            ),
            ("practice", practice),
            ("note", self.note.as_deref().map(Value::from)),
        ];
        let head: String = fields
            .iter()
            .filter_map(|(key, value)| Some(format!("  \"{key}\": {},\n", value.as_ref()?)))
            .collect();
        let events: Vec<String> = self
            .entries()
            .iter()
            .map(|entry| format!("\n    {}", entry_json(entry, setup)))
            .collect();
        format!("{{\n{head}  \"events\": [{}\n  ]\n}}\n", events.join(","))
    }
}

fn names(deck: &Deck, cards: CardSet) -> Value {
    cards.iter().map(|card| deck.name(card)).collect()
}

fn entry_json(entry: &Entry, setup: &Setup) -> Value {
    let (deck, player) = (setup.deck(), setup.name(entry.event.player()));
    let cards = names(deck, entry.event.cards());
    let mut value = match &entry.event {
        Event::Hand { .. } => json!({"type": "hand", "player": player, "cards": cards}),
        Event::Accuse { correct, .. } => {
            json!({"type": "accuse", "player": player, "cards": cards, "correct": correct})
        }
        Event::Has { .. } => json!({"type": "has", "player": player, "card": cards[0]}),
        Event::Lacks { .. } => json!({"type": "lacks", "player": player, "card": cards[0]}),
        Event::Suggest { passed, showed, .. } => {
            let passed: Value = passed.iter().map(|&seat| setup.name(seat)).collect();
            let showed = showed.iter().map(|shown| match shown.card {
                Some(card) => json!({"player": setup.name(shown.player), "card": deck.name(card)}),
                None => json!({"player": setup.name(shown.player)}),
            });
            json!({"type": "suggest", "player": player, "cards": cards, "passed": passed, "showed": Value::from_iter(showed)})
        }
    };
    if entry.aside {
        value["aside"] = true.into();
    }
    if let Some(note) = &entry.note {
        value["note"] = note.as_str().into();
    }
    value
}
