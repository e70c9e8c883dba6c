//! A game typed as plain text, a line an event. docs/clue-files.md describes it.

use super::words::Words;
use crate::{CardSet, Deck, Entry, Event, Game, ParseError, Player, Seat, Setup, Shown};

type Parsed<T> = Result<T, ParseError>;

/// The lines that say something, without their comments.
fn lines(text: &str) -> impl Iterator<Item = Words<'_>> {
    text.lines().map(move |line| Words::new(text, line)).filter(|words| !words.is_done())
}

/// `rooms: Attic, Wine Cellar`, or with spaces between one-word names.
fn category<'a>(words: &mut Words<'a>) -> Parsed<(&'a str, Vec<&'a str>)> {
    let line = words.rest();
    let (name, cards) = line.split_once(':').ok_or_else(|| {
        words.error("expected a category and its cards, as in `rooms: Attic, Cellar`")
    })?;
    Ok((name, Words::names_in(cards)))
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
            return Err(line.error(format!("{left} cards do not go evenly among {sharing}; say who has how many, as in `Ann 5, Bo 4`")));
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
        let aside = words.keyword(&["doubtful"]);
        let event = event(&mut words, game.setup())?;
        words.end()?;
        line.check(game.push(Entry { aside, ..event.into() }))?;
    }
    Ok(game)
}

const SUGGESTS: &[&str] = &["suggests", "suggest", "suggested", "sug", "s", "asks", "ask", "asked"];
const ACCUSES: &[&str] = &["accuses", "accuse", "accused", "acc"];
const SHOWS: &[&str] = &["shows", "show", "showed", "refutes", "refuted"];

fn event(words: &mut Words, setup: &Setup) -> Parsed<Event> {
    let deck = setup.deck();
    if words.keyword(&["hand", "my hand", "my cards"]) {
        let player = setup.me().ok_or_else(|| {
            words.error("whose hand? Add a line such as `me Ann`, or write `Ann holds …`")
        })?;
        return Ok(Event::Hand { player, cards: words.all_cards(deck)? });
    }
    let player = words.player(setup)?;
    Ok(if words.keyword(&["holds", "hold", "hand"]) {
        Event::Hand { player, cards: words.all_cards(deck)? }
    } else if words.keyword(&["lacks", "lack", "has not", "has no", "does not have"]) {
        Event::Lacks { player, card: words.card(deck, deck.all())? }
    } else if words.keyword(&["has", "have"]) {
        Event::Has { player, card: words.card(deck, deck.all())? }
    } else if words.keyword(ACCUSES) {
        let cards = words.one_of_each(deck)?;
        let correct = words.keyword(&["right", "rightly", "correct"]);
        if !correct && !words.keyword(&["wrong", "wrongly", "incorrect"]) {
            return Err(words.error("expected `right` or `wrong` after an accusation"));
        }
        Event::Accuse { player, cards, correct }
    } else if words.after_colon() || words.keyword(SUGGESTS) {
        words.keyword(&SUGGESTS[..3]);
        let cards = words.one_of_each(deck)?;
        answers(words, setup, player, cards)?
    } else {
        return Err(
            words.error("expected `suggests` (or a colon), `accuses`, `holds`, `has` or `lacks`")
        );
    })
}

fn answers(words: &mut Words, setup: &Setup, player: Seat, cards: CardSet) -> Parsed<Event> {
    if words.is_done() {
        return Err(words.error(
            "who answered? Add `; Bo shows`, `; nobody`, or `; missed` if you do not know",
        ));
    }
    let (mut passed, mut skipped, mut showed) = (Vec::new(), Vec::new(), Vec::new());
    let (mut nobody, mut missed) = (false, false);
    while !words.is_done() {
        if words.keyword(&["nobody", "no one", "no-one", "none"]) {
            nobody = true;
            words.keyword(SHOWS);
            continue;
        } else if words.keyword(&["missed", "answer missed", "?"]) {
            missed = true;
            continue;
        }
        let (start, seat) = (words.clone(), words.player(setup)?);
        if words.keyword(&["passes", "pass", "passed"]) {
            passed.push(seat);
        } else if words.keyword(&["skipped", "not asked"]) {
            skipped.push(seat);
        } else if !setup.answerers(player).any(|other| other == seat) {
            return Err(start.error(format!("{} cannot answer this suggestion", setup.name(seat))));
        } else {
            // Without a verb, "Bo, Cy pass" would be read as Bo showing.
            if !words.keyword(SHOWS) && words.at_pause() && !words.at_clause_end() {
                return Err(start.error(format!(
                    "did {0} show or pass? Write `{0} shows` or `{0} passes`",
                    setup.name(seat)
                )));
            }
            words.keyword(&["me"]);
            let unseen = words.keyword(&["a card"]) || words.at_pause();
            showed.push(Shown {
                player: seat,
                card: if unseen { None } else { Some(words.card(setup.deck(), cards)?) },
            });
        }
    }
    if nobody && (missed || !showed.is_empty()) {
        return Err(words.error("`nobody` does not go with another answer"));
    }
    if (nobody || !showed.is_empty() && !missed)
        && let Event::Suggest { passed: inferred, .. } =
            Event::suggestion(setup, player, cards, showed.clone())
    {
        passed.retain(|seat| !inferred.contains(seat));
        passed.splice(..0, inferred.into_iter().filter(|seat| !skipped.contains(seat)));
    }
    Ok(Event::Suggest { player, cards, passed, showed })
}
