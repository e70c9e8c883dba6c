//! Whom a mention means, and the order in which the text has the cast.

use itertools::Itertools;

use crate::english::layout::Token;
use crate::english::mention;
use crate::model::{Cast, Key, Member, Mention};

impl Cast {
    /// Puts people who were not listed in the order in which the text, `all`, first has them, and numbered
    /// places in the order of their numbers.
    pub fn order_by_appearance(&mut self, all: &[Token]) {
        let is_listed = self.is_closed;
        let first = |mention: &Mention| match &mention.key {
            Key::Label(number) if mention.is_place => Some(*number),
            _ if mention.is_place || is_listed => None,
            Key::Trait(word) => all.iter().position(|token| token.word == *word),
            Key::Name(name) => all
                .iter()
                .position(|token| token.is_name && name.rsplit(' ').next() == Some(&token.word)),
            _ => None,
        };
        if self.mentions.iter().all(|mention| first(mention).is_some()) {
            self.mentions.sort_by_cached_key(first);
        }
    }

    /// Everyone whom `tokens` mention, in the cast's order.
    pub fn named_in(&self, tokens: &[Token]) -> Vec<Member> {
        let runs = (1..=mention::LONGEST).flat_map(|length| tokens.windows(length));
        let mut named: Vec<Member> =
            runs.filter_map(mention::read).filter_map(|mention| self.find(&mention)).collect();
        named.sort_unstable();
        named.dedup();
        named
    }

    /// Whom `mention` means, wherever it stands. `None` if it needs a speaker, or fits several.
    pub fn find(&self, mention: &Mention) -> Option<Member> {
        let only = |fits: &dyn Fn(&Mention) -> bool| {
            self.members().filter(|member| fits(&self.mentions[member.0])).exactly_one().ok()
        };
        let by_word = |word: &str| {
            let text = |other: &Mention| match &other.key {
                Key::Name(text) | Key::Trait(text) | Key::Companion(text) => text.clone(),
                _ => String::new(),
            };
            let is_part = |part: &str, whole: &str| {
                !part.is_empty()
                    && part.split(' ').all(|piece| whole.split(' ').any(|other| other == piece))
            };
            only(&|other| text(other) == word)
                .or_else(|| only(&|other| is_part(word, &text(other))))
                .or_else(|| only(&|other| word.rsplit(' ').next() == Some(&text(other))))
        };
        let has_places = mention.is_place && !self.places().is_empty() || self.people().is_empty();
        let row = if has_places { self.places() } else { self.people() };
        let is_in_row = |other: &Mention| other.is_place == has_places;
        let by_number = |number: usize| {
            only(&|other| {
                is_in_row(other) && [Key::Label(number), Key::Ordinal(number)].contains(&other.key)
            })
        };
        let is_numbered = self.mentions.iter().any(|mention| {
            is_in_row(mention) && matches!(mention.key, Key::Label(_) | Key::Ordinal(_))
        });
        match &mention.key {
            Key::Trait(word) if word == "middle" && row.len() == 3 => {
                by_word(word).or(Some(row[1]))
            }
            Key::Name(word) | Key::Trait(word) | Key::Companion(word) => by_word(word),
            Key::Label(number) => {
                by_number(*number).or_else(|| only(&|other| other.key == mention.key))
            }
            Key::Ordinal(number) if is_numbered && by_number(*number).is_some() => {
                by_number(*number)
            }
            Key::Ordinal(number) => {
                let member = row.get(number.checked_sub(1)?).copied()?;
                Some(member).filter(|found| {
                    !matches!(self.mentions[found.0].key, Key::Label(_) | Key::Ordinal(_))
                })
            }
            Key::Last => row.last().copied(),
            Key::Fresh | Key::Other | Key::Pronoun | Key::Everyone => None,
        }
    }
}
