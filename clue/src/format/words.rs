//! Reading one line of a typed game, word by word. Names may be several words, or abbreviated.

use super::lists::{QUOTES, names_in};
use crate::names::{Directory, Fit, LINKING_WORDS, fold, is_title};
use crate::{Card, CardSet, Deck, ParseError, Seat, Setup};

const CLAUSE_ENDS: [char; 3] = [';', '>', '→'];
const MOST_WORDS_IN_A_NAME: usize = 8;

fn is_pause(c: char) -> bool {
    CLAUSE_ENDS.contains(&c) || matches!(c, ',' | ':')
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || is_pause(c) || QUOTES.contains(&c) || matches!(c, '(' | ')')
}

/// What is left of a line.
#[derive(Clone)]
pub(super) struct Words<'a> {
    document: &'a str,
    left: &'a str,
    /// What follows `left` on the line: closing punctuation, and the comment.
    tail: &'a str,
}

/// Where the comment of `line` starts: at a `#` that starts a word, outside quotes.
fn comment_start(line: &str) -> Option<usize> {
    line.match_indices('#').map(|(at, _)| at).find(|&at| {
        let (before, after) = line.split_at(at);
        let starts_word = before.chars().next_back().is_none_or(is_gap);
        let is_quoted = before.matches(QUOTES).count() % 2 == 1 && after.contains(QUOTES);
        starts_word && !is_quoted
    })
}

impl<'a> Words<'a> {
    /// `line` is a slice of `document`.
    pub fn new(document: &'a str, line: &'a str) -> Words<'a> {
        let content = &line[..comment_start(line).unwrap_or(line.len())];
        let left = content.trim_end_matches(|c| is_gap(c) && c != ')' || c == '.');
        Words { document, left, tail: &line[left.len()..] }
    }

    /// The unread text to the very end of the line, as free text has no comment.
    pub fn rest_with_comment(&self) -> &'a str {
        let end = self.tail.as_ptr() as usize - self.document.as_ptr() as usize + self.tail.len();
        &self.document[end - self.tail.len() - self.rest().len()..end]
    }

    /// In a list of new names, the `#2` of `Room #2` must not be dropped as a comment.
    pub fn refuse_numbered_name(&self) -> Result<(), ParseError> {
        match self.tail.trim_start().strip_prefix('#') {
            Some(comment) if comment.starts_with(|c: char| c.is_ascii_digit()) => {
                let message = "this could be part of a name, or a comment; \
                               put the name in quotes, or a space after the #";
                Err(ParseError::at(self.document, self.tail.trim(), message))
            }
            _ => Ok(()),
        }
    }

    /// The unread text, from its first word.
    pub fn rest(&self) -> &'a str {
        self.left.trim_start_matches(is_gap)
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    fn gap(&self) -> &'a str {
        &self.left[..self.left.len() - self.rest().len()]
    }

    pub fn at_pause(&self) -> bool {
        self.is_done() || self.gap().contains(is_pause)
    }

    pub fn at_clause_end(&self) -> bool {
        self.is_done() || self.gap().contains(CLAUSE_ENDS)
    }

    pub fn after_colon(&self) -> bool {
        self.gap().contains(':')
    }

    /// The next `count` words, if no pause parts them, and what follows.
    fn peek(&self, count: usize) -> Option<(&'a str, Words<'a>)> {
        let (start, mut after) = (self.rest(), self.clone());
        for taken in 0..count {
            if after.is_done() || taken > 0 && after.at_pause() {
                return None;
            }
            after.left = after.rest().trim_start_matches(|c| !is_gap(c));
        }
        Some((&start[..start.len() - after.left.len()], after))
    }

    /// An error at the next word.
    pub fn error(&self, message: impl ToString) -> ParseError {
        ParseError::at(self.document, self.peek(1).map_or(self.rest(), |(word, _)| word), message)
    }

    pub fn check<T>(&self, result: Result<T, impl ToString>) -> Result<T, ParseError> {
        result.map_err(|error| self.error(error))
    }

    pub fn end(&self) -> Result<(), ParseError> {
        if self.is_done() {
            Ok(())
        } else {
            Err(self.error("expected the end of the line; write one event on each"))
        }
    }

    /// Reads one of `phrases`, in any letter case, if it comes next.
    pub fn keyword(&mut self, phrases: &[&str]) -> bool {
        let after = phrases.iter().find_map(|phrase| {
            let (text, after) = self.peek(phrase.split(' ').count())?;
            let words = text.trim_end_matches('.').split_whitespace();
            words
                .zip(phrase.split(' '))
                .all(|(word, wanted)| word.eq_ignore_ascii_case(wanted))
                .then_some(after)
        });
        after.map(|after| *self = after).is_some()
    }

    /// Passes over a turn number such as `12.`, or a bullet.
    pub fn skip_number(&mut self) {
        let is_marker = |word: &str| {
            ["-", "*", "•"].contains(&word)
                || word.strip_suffix('.').is_some_and(|n| n.parse::<u32>().is_ok())
        };
        if let Some((_, after)) = self.peek(1).filter(|(word, _)| is_marker(word)) {
            *self = after;
        }
    }

    /// The longest run of words that is a whole name, or else the longest that starts one.
    fn longest<T: Copy>(
        &self,
        directory: &Directory<T>,
        worst: Fit,
    ) -> Option<(&'a str, Words<'a>)> {
        let runs = || (1..=MOST_WORDS_IN_A_NAME).rev().filter_map(|count| self.peek(count));
        let fits = |text: &str, worst: Fit| !directory.best(text, worst).is_empty();
        // A short last word could as well be the start of the next name, as "s" in "plum s".
        let ends_well = |text: &str| {
            !text.contains(' ') || text.rsplit(' ').next().is_some_and(|last| last.len() > 2)
        };
        let whole = runs().find(|(text, _)| fits(text, Fit::Folded));
        let begun = runs().find(|(text, _)| ends_well(text) && fits(text, worst));
        let longest = [begun, whole].into_iter().flatten().max_by_key(|(text, _)| text.len());
        longest.or_else(|| self.peek(1))
    }

    /// The thing whose whole name comes next, and what follows. It spares the cost of an error.
    pub fn whole_name<T: Copy>(&self, directory: &Directory<T>) -> Option<(T, Words<'a>)> {
        let (text, after) = self.longest(directory, Fit::Folded)?;
        let [(only, _)] = directory.best(text, Fit::Folded)[..] else { return None };
        Some((only, after))
    }

    pub fn name<T: Copy>(&mut self, directory: &Directory<T>, worst: Fit) -> Result<T, ParseError> {
        let (text, after) = self
            .longest(directory, worst)
            .ok_or_else(|| self.error(format!("expected a {}", directory.kind)))?;
        let found = self.check(directory.find(text, worst))?;
        *self = after;
        Ok(found)
    }

    pub fn player(&mut self, setup: &Setup) -> Result<Seat, ParseError> {
        let start = self.clone();
        let seat = self.name(&setup.directory(), Fit::Prefix)?;
        let typed = &start.rest()[..start.rest().len() - self.left.len()];
        // With no verb after it, `I` may as well be short for Ida, and `Me` for Meg.
        if self.at_pause()
            && ["i", "me"].contains(&fold(typed).as_str())
            && fold(setup.name(seat)) != fold(typed)
            && let Some(other) = setup.names_starting(typed).find(|&other| other != seat)
        {
            let names = [setup.name(seat), setup.name(other)].join(" or ");
            return Err(start.error(format!("this could be {names}; write the name")));
        }
        Ok(seat)
    }

    /// An abbreviation need only be clear among the cards that are `expected`.
    pub fn card(&mut self, deck: &Deck, expected: CardSet) -> Result<Card, ParseError> {
        let anywhere = deck.directory(deck.all());
        if self.whole_name(&anywhere).is_none() {
            while self.keyword(LINKING_WORDS) {}
        }
        self.refuse_wrong_title(deck)?;
        match self.whole_name(&anywhere) {
            Some((card, after)) if !expected.contains(card) => {
                *self = after;
                Ok(card)
            }
            _ => self
                .name(&deck.directory(expected), Fit::OtherPrefix)
                .or_else(|error| self.name(&anywhere, Fit::OtherPrefix).or(Err(error))),
        }
    }

    /// "Miss Peacock" must not be read as Miss Scarlet and then Peacock.
    fn refuse_wrong_title(&self, deck: &Deck) -> Result<(), ParseError> {
        let suspects = deck.directory(deck.suspects());
        if let Some((title, after)) = self.longest(&suspects, Fit::OtherPrefix)
            && is_title(title)
            && !after.at_pause()
            && self.whole_name(&suspects).is_none()
            && let Some((card, _)) = after.whole_name(&suspects)
        {
            let name = deck.label(card);
            return Err(self.error(format!("{title:?} is not {name}'s title; write just {name}")));
        }
        Ok(())
    }

    /// Cards to the end of the line.
    pub fn all_cards(&mut self, deck: &Deck) -> Result<CardSet, ParseError> {
        let mut cards = CardSet::EMPTY;
        while !self.is_done() {
            let (start, card) = (self.clone(), self.card(deck, deck.all())?);
            if cards.contains(card) {
                return Err(start.error(format!("{} is listed twice", deck.label(card))));
            }
            cards |= card;
        }
        Ok(cards)
    }

    /// Reads a word of question marks, if one comes next, and counts them.
    fn question_marks(&mut self) -> Option<usize> {
        let (word, after) = self.peek(1).filter(|(word, _)| word.chars().all(|c| c == '?'))?;
        *self = after;
        Some(word.len())
    }

    /// A card of each category, in any order, less those for which a `?` stands. `advice` says
    /// what to do if one is missing.
    pub fn one_of_each(&mut self, deck: &Deck, advice: &str) -> Result<CardSet, ParseError> {
        let (mut cards, mut expected) = (CardSet::EMPTY, deck.all());
        // `???` may stand for one card or for three.
        let (mut unheard, mut marks) = (0, 0);
        while cards.len() + unheard < deck.categories().len()
            && let Some(missing) =
                deck.categories().iter().find(|category| !category.cards.intersects(cards))
        {
            if self.is_done() || cards.len() + unheard > 0 && self.at_clause_end() {
                if cards.len() + marks >= deck.categories().len() {
                    break;
                }
                return Err(self.error(format!("one of the {} is missing; {advice}", missing.name)));
            }
            if self.whole_name(&deck.directory(expected)).is_none()
                && let Some(count) = self.question_marks()
            {
                unheard += 1;
                marks += count;
                continue;
            }
            let (start, card) = (self.clone(), self.card(deck, expected)?);
            let category = deck.category_of(card).unwrap_or(missing);
            if !expected.contains(card) {
                return Err(start.error(format!(
                    "{} is a second one of the {}",
                    deck.label(card),
                    category.name
                )));
            }
            cards |= card;
            expected -= category.cards;
        }
        Ok(cards)
    }

    /// The rest as names, each with the number that follows it, if one does.
    pub fn sized_names(&self) -> Vec<(&'a str, Option<usize>)> {
        let mut named: Vec<(&str, Option<usize>)> = Vec::new();
        for part in names_in(self.rest()) {
            let (name, last) = part.rsplit_once([' ', ':', '=']).unwrap_or(("", part));
            match (last.trim_matches(['(', ')']).parse().ok(), named.last_mut()) {
                (None, _) => named.push((part, None)),
                (size, Some((_, slot @ None))) if name.is_empty() => *slot = size,
                (size, _) => named.push((name.trim_matches(is_gap), size)),
            }
        }
        named
    }
}
