//! A game typed as plain text, a line an event. docs/clue-files.md describes it.

use itertools::Itertools;

use super::lines::{event, note};
use super::names_in;
use super::words::Words;
use crate::{Deck, Entry, Game, ParseError, Player, Setup};

type Parsed<T> = Result<T, ParseError>;

/// The lines that say something, without their comments.
fn lines(text: &str) -> impl Iterator<Item = Words<'_>> {
    text.lines().map(move |line| Words::new(text, line)).filter(|words| !words.is_done())
}

/// `rooms: Attic, Wine Cellar`, or with spaces between one-word names.
fn category<'a>(words: &mut Words<'a>) -> Parsed<(&'a str, Vec<&'a str>)> {
    words.refuse_numbered_name()?;
    let line = words.rest();
    let (name, cards) = line.split_once(':').ok_or_else(|| {
        words.error("expected a category and its cards, as in `rooms: Attic, Cellar`")
    })?;
    Ok((name, names_in(cards)))
}

pub(super) fn deck(text: &str) -> Parsed<Deck> {
    let categories = lines(text).map(|mut words| {
        words.keyword(&["category"]);
        category(&mut words)
    });
    Deck::custom(&categories.collect::<Parsed<Vec<_>>>()?)
        .map_err(|error| ParseError::at(text, &text[..0], error))
}

/// The lines before the first event.
#[derive(Default)]
struct Heading<'a> {
    edition: Option<Words<'a>>,
    categories: Vec<Words<'a>>,
    players: Option<Words<'a>>,
    pile: Option<Words<'a>>,
    me: Option<Words<'a>>,
    face_up: Option<Words<'a>>,
    everyone_answers: Option<Words<'a>>,
    tokens: Option<Words<'a>>,
}

impl<'a> Heading<'a> {
    /// False if the line is not about the set-up.
    fn take(&mut self, mut words: Words<'a>) -> Parsed<bool> {
        let line = words.clone();
        let slot = if words.keyword(&["category"]) {
            self.categories.push(words);
            return Ok(true);
        } else if words.keyword(&["edition"]) {
            &mut self.edition
        } else if words.keyword(&["players"]) {
            &mut self.players
        } else if words.keyword(&["face up", "faceup", "face-up", "face_up"]) {
            &mut self.face_up
        } else if words.keyword(&["everyone answers"]) {
            &mut self.everyone_answers
        } else if self.tokens.is_none() && words.keyword(&["tokens"]) {
            &mut self.tokens
        } else if self.pile.is_none() && words.keyword(&["pile"]) {
            &mut self.pile
        } else if self.me.is_none() && words.keyword(&["me", "i am"]) {
            &mut self.me
        } else {
            return Ok(false);
        };
        slot.replace(words)
            .map_or(Ok(true), |_| Err(line.error("this is said twice; keep one of the lines")))
    }

    fn deck(&mut self) -> Parsed<Deck> {
        let categories = self.categories.iter_mut().map(category).collect::<Parsed<Vec<_>>>()?;
        match (&self.edition, self.categories.last()) {
            (None, None) => Ok(Deck::classic()),
            (Some(words), None) => words.check(Deck::edition(words.rest())),
            (None, Some(words)) => words.check(Deck::custom(&categories)),
            (Some(words), Some(_)) => {
                Err(words.error("give either an edition or categories, not both"))
            }
        }
    }

    fn setup(mut self, first_event: Words) -> Parsed<Setup> {
        let deck = self.deck()?;
        let face_up =
            self.face_up.map(|mut words| words.all_cards(&deck)).transpose()?.unwrap_or_default();
        let line = self.players.ok_or_else(|| {
            first_event.error("expected the players first, as in `players Ann, Bo, Cy`")
        })?;
        line.refuse_numbered_name()?;
        let pile = self.pile.map(|words| match words.sized_names()[..] {
            [(name, Some(size))] => {
                Ok(Player::pile(if name.is_empty() { "pile" } else { name }, size))
            }
            _ => Err(words.error("expected the size of the pile, as in `pile 4`")),
        });
        let (pile, named) = (pile.transpose()?, line.sized_names());
        let given =
            named.iter().filter_map(|player| player.1).chain(pile.iter().map(|pile| pile.cards));
        let left = given.fold(
            (deck.all() - face_up).len().saturating_sub(deck.categories().len()),
            usize::saturating_sub,
        );
        let sharing = named.iter().filter(|player| player.1.is_none()).count().max(1);
        if !left.is_multiple_of(sharing) {
            // Who got the extra cards depends on the dealer, so it is only an example.
            let mut dealt = (0..sharing).map(|seat| (left + sharing - 1 - seat) / sharing);
            let sized = |&(name, size): &(&str, Option<usize>)| {
                format!("{name} {}", size.or_else(|| dealt.next()).unwrap_or_default())
            };
            let example = named.iter().map(sized).join(", ");
            return Err(line.error(format!(
                "{left} cards do not go evenly among {sharing} players; say who has how many, as in `players {example}`"
            )));
        }
        let players = named
            .iter()
            .map(|&(name, size)| Player::new(name, size.unwrap_or(left / sharing)))
            .chain(pile);
        let mut setup = line.check(Setup::new(deck, players.collect(), face_up))?;
        if let Some(mut words) = self.everyone_answers {
            let no = !words.keyword(&["yes"]) && words.keyword(&["no"]);
            words.end()?;
            setup = setup.with_everyone_answering(!no);
        }
        while let Some(words) = self.tokens.as_mut().filter(|words| !words.is_done()) {
            let (start, seat) = (words.clone(), words.player(&setup)?);
            let token = words.card(setup.deck(), setup.deck().suspects())?;
            setup = start.check(setup.with_token(seat, token))?;
            words.keyword(&["and"]);
        }
        match self.me {
            Some(words) => {
                words.check(setup.seat(words.rest()).and_then(|me| setup.seen_by(Some(me))))
            }
            None => Ok(setup),
        }
    }
}

pub(super) fn game(text: &str) -> Parsed<Game> {
    let (mut heading, mut lines) = (Heading::default(), lines(text).peekable());
    while let Some(words) = lines.peek()
        && heading.take(words.clone())?
    {
        lines.next();
    }
    let mut game =
        Game::new(heading.setup(lines.peek().cloned().unwrap_or(Words::new(text, &text[..0])))?);
    for line in lines {
        let mut words = line.clone();
        words.skip_number();
        if let Some((subject, text)) = note(&mut words, game.setup())? {
            let earlier = game.note_on(subject).map(|earlier| format!("{earlier};"));
            line.check(game.set_note(subject, &(earlier.unwrap_or_default() + " " + text)))?;
            continue;
        }
        let aside = words.keyword(&["doubtful"]);
        let event = event(&mut words, game.setup())?;
        words.end()?;
        line.check(game.push(Entry { aside, ..event.into() }))?;
    }
    Ok(game)
}
