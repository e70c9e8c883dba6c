//! The form that sets up a table, or corrects one.

use std::path::Path;

use casefile_clue::{Deck, Player, Setup, Strategy};
use crossterm::event::KeyCode;

use super::{Outcome, step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Edition,
    Deck,
    Players,
    Me,
    Sizes,
    FaceUp,
    Pile,
    Answers,
    Opponents,
}

impl Row {
    /// Its label, and a hint.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Row::Edition => ("Edition", "← → choose. The last choice is a deck of your own."),
            Row::Deck => {
                ("Deck", "A deck's file, or its cards: who: Ada, Ben; where: Attic, Wine Cellar")
            }
            Row::Players => {
                ("Players", "Their names in turn order, from who goes first: Ann, Bo, Cy")
            }
            Row::Me => ("You are", "← → choose, or type your first letter."),
            Row::Sizes => (
                "Hand sizes",
                "Count them: the extra cards may be at any seats. Type over to change.",
            ),
            Row::FaceUp => ("Face up", "Any cards that lie open on the table: Plum, Hall"),
            Row::Pile => {
                ("Face-down pile", "How many cards lie aside unseen, as in a game of two.")
            }
            Row::Answers => ("Who answers", "← → choose."),
            Row::Opponents => ("Opponents", "← → choose how the computer plays."),
        }
    }
}

pub struct SetupForm {
    pub row: Row,
    /// In the current row's text, in bytes.
    pub caret: usize,
    /// By row.
    texts: [String; 9],
    /// By row.
    choices: [usize; 9],
    /// The last deck that was read from the Deck row, which may name a file.
    custom: Result<Deck, String>,
    /// The table as it was, when it is being corrected.
    original: Option<Setup>,
    practice: bool,
    pub complaint: Option<String>,
}

fn names(text: &str) -> Vec<&str> {
    let names: Vec<&str> = if text.contains(',') {
        text.split(',').collect()
    } else {
        text.split_whitespace().collect()
    };
    names.into_iter().map(str::trim).filter(|name| !name.is_empty()).collect()
}

impl SetupForm {
    pub fn new() -> SetupForm {
        let custom = Err("name a deck's file, or type its cards".to_owned());
        SetupForm {
            row: Row::Players,
            caret: 0,
            texts: Default::default(),
            choices: [0; 9],
            custom,
            original: None,
            practice: false,
            complaint: None,
        }
    }

    pub fn for_practice() -> SetupForm {
        let mut form = SetupForm { practice: true, ..SetupForm::new() };
        form.texts[Row::Players as usize] = "Me, Ada, Ben, Cleo".to_owned();
        form.choices[Row::Opponents as usize] =
            Strategy::ALL.iter().position(|&strategy| strategy == Strategy::default()).unwrap_or(0);
        form.go_to(Row::Players);
        form
    }

    pub fn correcting(setup: &Setup) -> SetupForm {
        let (deck, mut form) = (setup.deck(), SetupForm::new());
        let players = || setup.players().iter().filter(|player| player.plays);
        let joined = |items: Vec<String>| items.join(", ");
        let categories = deck
            .categories()
            .iter()
            .map(|category| format!("{}: {}", category.name, deck.labels(category.cards)));
        let pile: usize =
            setup.players().iter().filter(|player| !player.plays).map(|pile| pile.cards).sum();
        for (row, text) in [
            (Row::Deck, categories.collect::<Vec<_>>().join("; ")),
            (Row::Players, joined(players().map(|player| player.name.clone()).collect())),
            (Row::Sizes, joined(players().map(|player| player.cards.to_string()).collect())),
            (Row::FaceUp, deck.labels(setup.face_up())),
            (Row::Pile, if pile == 0 { String::new() } else { pile.to_string() }),
        ] {
            form.texts[row as usize] = text;
        }
        form.choices[Row::Edition as usize] =
            Deck::editions().take_while(|edition| Some(edition.0) != deck.edition_name()).count();
        form.choices[Row::Me as usize] = setup
            .seats()
            .filter(|&seat| setup.plays(seat))
            .take_while(|&seat| Some(seat) != setup.me())
            .count();
        form.choices[Row::Answers as usize] = usize::from(setup.everyone_answers());
        form.go_to(Row::Players);
        SetupForm { custom: Ok(deck.clone()), original: Some(setup.clone()), ..form }
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut rows = vec![Row::Edition];
        rows.extend((self.choice(Row::Edition) == Deck::editions().count()).then_some(Row::Deck));
        rows.extend([Row::Players, Row::Me, Row::Sizes, Row::FaceUp, Row::Pile, Row::Answers]);
        rows.extend(self.practice.then_some(Row::Opponents));
        rows
    }

    pub fn text(&self, row: Row) -> &str {
        &self.texts[row as usize]
    }

    pub fn choice(&self, row: Row) -> usize {
        self.choices[row as usize].min(self.options(row).len().saturating_sub(1))
    }

    /// Empty for a row of text.
    pub fn options(&self, row: Row) -> Vec<String> {
        match row {
            Row::Edition => Deck::editions()
                .map(|edition| edition.1)
                .chain(["Your own deck"])
                .map(str::to_owned)
                .collect(),
            Row::Me => names(self.text(Row::Players))
                .into_iter()
                .chain(["(watching)"])
                .map(str::to_owned)
                .collect(),
            Row::Answers => vec!["the first who can".to_owned(), "everyone who can".to_owned()],
            Row::Opponents => Strategy::ALL
                .iter()
                .map(|strategy| format!("{strategy}: {}", strategy.summary()))
                .collect(),
            _ => Vec::new(),
        }
    }

    pub fn opponents(&self) -> Option<Strategy> {
        self.practice.then(|| Strategy::ALL[self.choice(Row::Opponents)])
    }

    fn deck(&self) -> Result<Deck, String> {
        let edition = Deck::editions().nth(self.choice(Row::Edition));
        edition.map_or_else(
            || self.custom.clone(),
            |(name, _)| Deck::edition(name).map_err(|error| error.to_string()),
        )
    }

    fn read_custom_deck(&mut self) {
        let text = self.text(Row::Deck).trim();
        let path = Path::new(text);
        let text = match path.is_file() || !text.contains(':') && text != "-" {
            true => casefile_io::read_text(path).map_err(|error| format!("{text}: {error}")),
            false => Ok(text.replace(';', "\n")),
        };
        self.custom = text.and_then(|text| {
            text.parse().map_err(|error: casefile_clue::ParseError| error.to_string())
        });
    }

    /// The table that the form describes, or what is still wrong.
    pub fn setup(&self) -> Result<Setup, String> {
        let (deck, names) = (self.deck()?, names(self.text(Row::Players)));
        let numbers = |row: Row| {
            let words = self.text(row).split([' ', ',']).filter(|word| !word.is_empty());
            words
                .map(|word| word.parse().map_err(|_| format!("{word:?} is not a number of cards")))
                .collect::<Result<Vec<usize>, _>>()
        };
        if names.len() < 2 {
            return Err("name at least two players".to_owned());
        }
        let face_up =
            deck.cards(self::names(self.text(Row::FaceUp))).map_err(|error| error.to_string())?;
        let (pile, mut sizes) =
            (numbers(Row::Pile)?.into_iter().fold(0, usize::saturating_add), numbers(Row::Sizes)?);
        if sizes.is_empty() {
            let dealt = (deck.all() - face_up)
                .len()
                .saturating_sub(deck.categories().len())
                .saturating_sub(pile);
            sizes = (0..names.len())
                .map(|index| (dealt + names.len() - 1 - index) / names.len())
                .collect();
        } else if sizes.len() != names.len() {
            return Err(format!("give {} hand sizes, or none to deal round", names.len()));
        }
        let mut players: Vec<Player> =
            names.iter().zip(sizes).map(|(&name, size)| Player::new(name, size)).collect();
        let old_piles =
            self.original.iter().flat_map(Setup::players).filter(|player| !player.plays);
        match old_piles.clone().next() {
            _ if pile == 0 => {}
            _ if old_piles.clone().map(|old| old.cards).sum::<usize>() == pile => {
                players.extend(old_piles.cloned())
            }
            old => players.push(Player::pile(old.map_or("pile", |old| &old.name), pile)),
        }
        let setup = Setup::new(deck, players, face_up).map_err(|error| error.to_string())?;
        let me = setup.seats().take(names.len()).nth(self.choice(Row::Me));
        setup
            .with_everyone_answering(self.choice(Row::Answers) == 1)
            .seen_by(me)
            .map_err(|error| error.to_string())
    }

    /// The rows after the hand sizes are rarely needed, so Enter does not walk through them.
    pub fn enter_finishes(&self) -> bool {
        self.row as usize >= Row::Sizes as usize || self.original.is_some()
    }

    pub fn refuse(&mut self, cause: impl ToString) {
        self.complaint = Some(cause.to_string());
    }

    fn go_to(&mut self, row: Row) {
        (self.row, self.caret) = (row, self.text(row).len());
    }

    pub(super) fn press(&mut self, key: KeyCode) -> Outcome<Setup> {
        self.complaint = None;
        let (rows, options) = (self.rows(), self.options(self.row));
        let at = rows.iter().position(|&row| row == self.row).unwrap_or(0);
        match key {
            KeyCode::Esc => return Outcome::Cancelled,
            KeyCode::Enter if self.enter_finishes() => match self.setup() {
                Ok(setup) => return Outcome::Done(setup),
                Err(cause) => self.refuse(cause),
            },
            KeyCode::Enter => self.go_to(rows[step(at, rows.len(), KeyCode::Down)]),
            KeyCode::Up | KeyCode::Down => self.go_to(rows[step(at, rows.len(), key)]),
            _ if options.is_empty() => self.edit_text(key),
            _ => self.choose(&options, key),
        }
        Outcome::Open
    }

    fn choose(&mut self, options: &[String], key: KeyCode) {
        let current = self.choice(self.row);
        let mut after = (1..=options.len()).map(|offset| (current + offset) % options.len());
        self.choices[self.row as usize] = match key {
            KeyCode::Left => after.rev().nth(1),
            KeyCode::Right | KeyCode::Char(' ') => after.next(),
            KeyCode::Char(letter) => after.find(|&index| {
                options[index].to_lowercase().starts_with(&letter.to_lowercase().to_string())
            }),
            _ => None,
        }
        .unwrap_or(current);
        if self.row == Row::Edition {
            let table =
                self.deck().ok().and_then(|deck| Setup::dealt_evenly(deck, &["anyone"]).ok());
            self.choices[Row::Answers as usize] =
                usize::from(table.is_some_and(|table| table.everyone_answers()));
        }
    }

    fn edit_text(&mut self, key: KeyCode) {
        let text = &mut self.texts[self.row as usize];
        let (before, after) = (
            text.floor_char_boundary(self.caret.saturating_sub(1)),
            text.ceil_char_boundary((self.caret + 1).min(text.len())),
        );
        match key {
            KeyCode::Char(letter) if !letter.is_control() => {
                text.insert(self.caret, letter);
                self.caret += letter.len_utf8();
            }
            KeyCode::Backspace => {
                text.replace_range(before..std::mem::replace(&mut self.caret, before), "")
            }
            KeyCode::Delete => text.replace_range(self.caret..after, ""),
            KeyCode::Left => return self.caret = before,
            KeyCode::Right => return self.caret = after,
            KeyCode::Home => return self.caret = 0,
            KeyCode::End => return self.caret = text.len(),
            _ => return,
        }
        if self.row == Row::Deck {
            self.read_custom_deck();
        }
    }
}
