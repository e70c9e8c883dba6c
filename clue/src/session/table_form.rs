//! The form that sets up a table, or corrects one.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::format::as_list;
use crate::names::Fit;
use crate::{CardSet, Deck, Game, GameError, ParseError, Player, Setup, Strategy};

const NO_TOKEN: &str = "?";

/// A table as someone has filled it in so far. Any of it may still be missing or wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TableForm {
    /// The name of a built-in edition, or `None` for [`TableForm::deck`].
    pub edition: Option<String>,
    /// A deck of one's own: the text of its file, or its categories with semicolons between them.
    pub deck: String,
    /// In turn order.
    pub players: Vec<String>,
    /// My position among the players; `None` for a spectator.
    pub me: Option<usize>,
    /// Each player's number of cards, or none to deal them round.
    pub sizes: Vec<String>,
    /// The suspect whose token each player moves. It may stop short, and `?` is one not known.
    pub tokens: Vec<String>,
    /// The names of the cards that lie open.
    pub face_up: Vec<String>,
    /// How many cards lie aside unseen; empty for none.
    pub pile: String,
    /// Whether everyone who can answers; `None` for the edition's own rule.
    pub everyone_answers: Option<bool>,
    /// For practice, the name of the [`Strategy`] that the computer plays.
    pub opponents: Option<String>,
}

/// A line of the form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each stands for the field of `TableForm` with its name")]
pub enum Field {
    Edition,
    Deck,
    Players,
    #[strum(serialize = "You are")]
    Me,
    #[strum(serialize = "Hand sizes")]
    Sizes,
    Tokens,
    #[strum(serialize = "Face up")]
    FaceUp,
    #[strum(serialize = "Face-down pile")]
    Pile,
    #[strum(serialize = "Who answers")]
    Answers,
    Opponents,
}

/// What a form amounts to so far.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TableReview {
    /// What is still wrong, if anything.
    pub problem: Option<String>,
    /// Who holds how many cards, once nothing is wrong.
    pub summary: Option<String>,
    /// The players' hand sizes, once nothing is wrong.
    pub sizes: Vec<usize>,
}

impl Field {
    /// Its name on the form.
    pub fn label(self) -> &'static str {
        self.into()
    }

    /// What to put there.
    pub fn hint(self) -> &'static str {
        match self {
            Field::Edition => "The last choice is a deck of your own.",
            Field::Deck => "A deck's file, or its cards: who: Ada, Ben; where: Attic, Wine Cellar",
            Field::Players => "Their names in turn order, from who goes first: Ann, Bo, Cy",
            Field::Me => "Whose notepad this is.",
            Field::Sizes => "Count them: the extra cards may be at any seats. Type over to change.",
            Field::Tokens => {
                "Who plays which suspect, in turn order: Plum, ?, Green. With yours, advice keeps to the rooms near you."
            }
            Field::FaceUp => "Any cards that lie open on the table: Plum, Hall",
            Field::Pile => "How many cards lie aside unseen, as in a game of two.",
            Field::Answers => "Who shows a card after a suggestion.",
            Field::Opponents => "How the computer plays.",
        }
    }
}

impl Default for TableForm {
    fn default() -> TableForm {
        TableForm {
            edition: Deck::classic().edition_name().map(str::to_owned),
            deck: String::new(),
            players: Vec::new(),
            me: Some(0),
            sizes: Vec::new(),
            tokens: Vec::new(),
            face_up: Vec::new(),
            pile: String::new(),
            everyone_answers: None,
            opponents: None,
        }
    }
}

fn fault(cause: impl ToString) -> GameError {
    GameError::Setup(cause.to_string())
}

fn number_of_cards(word: &str) -> Result<usize, GameError> {
    word.trim().parse().map_err(|_| fault(format!("{word:?} is not a number of cards")))
}

impl TableForm {
    /// A table of four, ready for a game against the computer.
    pub fn for_practice() -> TableForm {
        TableForm {
            players: TableForm::split("Me, Ada, Ben, Cleo"),
            opponents: Some(Strategy::default().name().to_owned()),
            ..TableForm::default()
        }
    }

    pub(super) fn of(setup: &Setup) -> TableForm {
        let deck = setup.deck();
        let categories = deck.categories().iter();
        let labels = |cards: CardSet| as_list(cards.iter().map(|card| deck.label(card)));
        let mut categories =
            categories.map(|category| format!("{}: {}", category.name, labels(category.cards)));
        let seats: Vec<_> = setup.seats().filter(|&seat| setup.plays(seat)).collect();
        let players = || seats.iter().map(|seat| &setup.players()[seat.index()]);
        let piled: usize = piles(setup).map(|pile| pile.cards).sum();
        let mut tokens: Vec<String> = players()
            .map(|player| player.token.map_or(NO_TOKEN, |card| deck.label(card)).to_owned())
            .collect();
        while tokens.pop_if(|token| token == NO_TOKEN).is_some() {}
        TableForm {
            tokens,
            edition: deck.edition_name().map(str::to_owned),
            deck: categories.join("; "),
            players: players().map(|player| player.name.clone()).collect(),
            me: seats.iter().position(|&seat| Some(seat) == setup.me()),
            sizes: players().map(|player| player.cards.to_string()).collect(),
            face_up: setup.face_up().iter().map(|card| deck.label(card).to_owned()).collect(),
            pile: if piled == 0 { String::new() } else { piled.to_string() },
            everyone_answers: Some(setup.everyone_answers()),
            opponents: None,
        }
    }

    /// The names in a typed list.
    pub fn split(list: &str) -> Vec<String> {
        crate::format::names_in(list).into_iter().map(str::to_owned).collect()
    }

    /// A list that [`TableForm::split`] reads back as `names`.
    pub fn join(names: &[String]) -> String {
        as_list(names)
    }

    /// The lines that this form has, in order.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields = vec![Field::Edition];
        fields.extend(self.edition.is_none().then_some(Field::Deck));
        fields.extend([Field::Players, Field::Me, Field::Sizes]);
        fields.extend([Field::Tokens, Field::FaceUp, Field::Pile, Field::Answers]);
        fields.extend(self.opponents.is_some().then_some(Field::Opponents));
        fields
    }

    /// What can be chosen for `field`. It is empty where text is typed.
    pub fn options(&self, field: Field) -> Vec<String> {
        let strategy = |strategy: &Strategy| format!("{strategy}: {}", strategy.summary());
        match field {
            Field::Edition => {
                let summaries = Deck::editions().map(|(_, summary)| summary);
                summaries.chain(["Your own deck"]).map(str::to_owned).collect()
            }
            Field::Me => self.players.iter().cloned().chain(["(watching)".to_owned()]).collect(),
            Field::Answers => vec!["the first who can".to_owned(), "everyone who can".to_owned()],
            Field::Opponents => Strategy::ALL.iter().map(strategy).collect(),
            _ => Vec::new(),
        }
    }

    /// The position of what is chosen among the [options](TableForm::options).
    pub fn chosen(&self, field: Field) -> usize {
        match field {
            Field::Edition => {
                let is_other = |(name, _): &(&str, &str)| Some(*name) != self.edition.as_deref();
                Deck::editions().take_while(is_other).count()
            }
            Field::Me => self.me.unwrap_or(usize::MAX).min(self.players.len()),
            Field::Answers => {
                let by_edition = || self.chosen_deck().is_ok_and(|deck| deck.everyone_answers());
                usize::from(self.everyone_answers.unwrap_or_else(by_edition))
            }
            Field::Opponents => {
                let is_chosen = |it: &Strategy| Some(it.name()) == self.opponents.as_deref();
                Strategy::ALL.iter().position(is_chosen).unwrap_or(0)
            }
            _ => 0,
        }
    }

    /// Chooses the option at `position`.
    pub fn choose(&mut self, field: Field, position: usize) {
        match field {
            Field::Edition => {
                self.edition = Deck::editions().nth(position).map(|(name, _)| name.to_owned());
                self.everyone_answers = None;
            }
            // Before any name is typed the only option is to watch, which is then no choice.
            Field::Me if self.players.is_empty() => {}
            Field::Me => self.me = (position < self.players.len()).then_some(position),
            Field::Answers => self.everyone_answers = Some(position > 0),
            Field::Opponents => {
                let strategy = Strategy::ALL.get(position).copied().unwrap_or_default();
                self.opponents = Some(strategy.name().to_owned());
            }
            _ => {}
        }
    }

    /// What can stand in [`TableForm::tokens`]; nothing while the deck cannot be read.
    pub fn suspects(&self) -> Vec<String> {
        self.labels(Deck::suspects)
    }

    /// What can stand in [`TableForm::face_up`]; nothing while the deck cannot be read.
    pub fn cards(&self) -> Vec<String> {
        self.labels(Deck::all)
    }

    fn labels(&self, cards_of: fn(&Deck) -> CardSet) -> Vec<String> {
        let Ok(deck) = self.chosen_deck() else { return Vec::new() };
        cards_of(&deck).iter().map(|card| deck.label(card).to_owned()).collect()
    }

    /// What the form amounts to so far.
    pub fn review(&self) -> TableReview {
        let setup = match self.setup(None) {
            Ok(setup) => setup,
            Err(error) => {
                let problem = Some(error.to_string());
                return TableReview { problem, summary: None, sizes: Vec::new() };
            }
        };
        let players = setup.players().iter();
        let hands: Vec<String> =
            players.clone().map(|player| format!("{} {}", player.name, player.cards)).collect();
        TableReview {
            problem: None,
            summary: Some(format!("Cards: {}.", hands.join(", "))),
            sizes: players.filter(|player| player.plays).map(|player| player.cards).collect(),
        }
    }

    fn chosen_deck(&self) -> Result<Deck, GameError> {
        if let Some(name) = &self.edition {
            return Deck::edition(name);
        }
        let text = self.deck.trim();
        if text.is_empty() {
            return Err(fault("name a deck's file, or type its cards"));
        }
        let is_one_typed_line = !text.contains('\n') && !text.starts_with('{');
        let lines = if is_one_typed_line { text.replace(';', "\n") } else { text.to_owned() };
        lines.parse().map_err(|error: ParseError| fault(error))
    }

    fn hand_sizes(&self, dealt: usize) -> Result<Vec<usize>, GameError> {
        let count = self.players.len();
        if self.sizes.is_empty() {
            return Ok((0..count).map(|index| (dealt + count - 1 - index) / count).collect());
        }
        let sizes = self.sizes.iter().map(|size| number_of_cards(size));
        let sizes: Vec<usize> = sizes.collect::<Result<_, _>>()?;
        if sizes.len() != count {
            return Err(fault(format!("give {count} hand sizes, or none to deal round")));
        }
        Ok(sizes)
    }

    /// The table that the form describes. The piles of an `original` keep their names.
    pub(super) fn setup(&self, original: Option<&Setup>) -> Result<Setup, GameError> {
        let deck = self.chosen_deck()?;
        if self.players.len() < 2 {
            return Err(fault("name at least two players"));
        }
        let face_up: CardSet = deck.cards(&self.face_up)?;
        let piled = if self.pile.trim().is_empty() { 0 } else { number_of_cards(&self.pile)? };
        let hidden = (deck.all() - face_up).len();
        let dealt = hidden.saturating_sub(deck.categories().len()).saturating_sub(piled);
        let hands = self.players.iter().zip(self.hand_sizes(dealt)?);
        let mut players: Vec<Player> = hands.map(|(name, size)| Player::new(name, size)).collect();
        if self.tokens.len() > players.len() {
            return Err(fault("there are more tokens than players"));
        }
        for (player, token) in players.iter_mut().zip(&self.tokens) {
            let is_given = !["", NO_TOKEN].contains(&token.trim());
            let suspect = || deck.directory(deck.suspects()).find(token, Fit::OtherPrefix);
            player.token = is_given.then(suspect).transpose()?;
        }
        let old_piles: Vec<&Player> = original.into_iter().flat_map(piles).collect();
        if old_piles.iter().map(|pile| pile.cards).sum::<usize>() == piled {
            players.extend(old_piles.into_iter().cloned());
        } else if piled > 0 {
            players.push(Player::pile(old_piles.first().map_or("pile", |old| &old.name), piled));
        }
        let setup = Setup::new(deck, players, face_up)?;
        let me = self.me.and_then(|me| setup.seats().take(self.players.len()).nth(me));
        let everyone_answers = self.everyone_answers.unwrap_or(setup.everyone_answers());
        setup.with_everyone_answering(everyone_answers).seen_by(me)
    }

    pub(super) fn game(&self, seed: u64) -> Result<Game, GameError> {
        let setup = self.setup(None)?;
        match &self.opponents {
            Some(strategy) => Game::practice(setup, strategy.parse()?, seed),
            None => Ok(Game::new(setup)),
        }
    }
}

fn piles(setup: &Setup) -> impl Iterator<Item = &Player> {
    setup.players().iter().filter(|player| !player.plays)
}
