//! Who is in the puzzle, and whom a mention means.

use super::super::layout::{self, Token};
use super::super::mention::{self, Key, Mention};
use super::super::words::forms::{self, is_same_noun};

/// One of the [`Cast`]: a person, or a place that may bear a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Member(usize);

#[derive(Clone, Debug, Default)]
pub struct Cast {
    /// The first mention of each, in order of appearance.
    mentions: Vec<Mention>,
    /// The nouns that stand for the whole cast, as "trolls" does after "three trolls".
    pub nouns: Vec<String>,
    /// They were introduced by name, so any other name is a slip or an outsider's.
    pub is_closed: bool,
    /// They sit in a circle, in their order.
    pub is_ring: bool,
}

impl Cast {
    pub fn len(&self) -> usize {
        self.mentions.len()
    }

    pub fn members(&self) -> impl Iterator<Item = Member> + use<> {
        (0..self.len()).map(Member)
    }

    pub fn places(&self) -> Vec<Member> {
        self.members().filter(|&member| self.is_place(member)).collect()
    }

    pub fn people(&self) -> Vec<Member> {
        self.members().filter(|&member| !self.is_place(member)).collect()
    }

    /// The people if `member` is one, and else the places.
    pub fn peers(&self, member: Member) -> Vec<Member> {
        if self.is_place(member) { self.places() } else { self.people() }
    }

    pub fn name(&self, member: Member) -> &str {
        &self.mentions[member.0].name
    }

    /// The name as it stands in a sentence: "Ann", but "the butler" and "the second".
    pub fn called(&self, member: Member) -> String {
        let Mention { key, name, .. } = &self.mentions[member.0];
        let is_common =
            name.starts_with(char::is_lowercase) && !matches!(key, Key::Name(_) | Key::Label(_));
        match key {
            Key::Trait(_) if is_common && self.is_place(member) => format!("the {name} one"),
            _ if is_common => format!("the {name}"),
            _ => name.clone(),
        }
    }

    pub fn is_place(&self, member: Member) -> bool {
        self.mentions[member.0].is_place
    }

    pub fn is_named(&self, member: Member) -> bool {
        self.mentions[member.0].is_named()
    }

    pub fn is_noun(&self, word: &str) -> bool {
        self.nouns.iter().any(|noun| is_same_noun(word, noun))
    }

    /// The member `steps` seats further round the circle.
    pub fn neighbour(&self, member: Member, steps: isize) -> Option<Member> {
        let seat = (member.0 + self.len()).checked_add_signed(steps)? % self.len();
        self.is_ring.then_some(Member(seat))
    }

    pub fn add(&mut self, mut mention: Mention) -> Member {
        if self.mentions.iter().any(|other| other.name == mention.name) {
            mention.name = format!("{} {}", mention.name, self.len() + 1);
        }
        self.mentions.push(mention);
        Member(self.len() - 1)
    }

    /// Puts people who were not listed in the order in which the text, `all`, first has them, and numbered
    /// places in the order of their numbers.
    pub fn order_by_appearance(&mut self, all: &[Token]) {
        let is_listed = self.is_closed;
        let first = |mention: &Mention| match &mention.key {
            Key::Label(number) if mention.is_place => Some(*number),
            _ if mention.is_place || is_listed => None,
            Key::Trait(word) => all.iter().position(|token| token.word == *word),
            Key::Name(name) => {
                all.iter().position(|it| it.is_name && name.rsplit(' ').next() == Some(&it.word))
            }
            _ => None,
        };
        if self.mentions.iter().all(|mention| first(mention).is_some()) {
            self.mentions.sort_by_cached_key(first);
        }
    }

    /// Adds someone whom the formal notation declares.
    pub fn declare(&mut self, name: &str, is_place: bool) -> Member {
        let mention = layout::tokenize(name).ok().and_then(|tokens| mention::read(&tokens));
        let key = mention.map_or(Key::Name(name.to_lowercase()), |mention| mention.key);
        self.add(Mention { key, name: name.to_owned(), is_place })
    }

    /// The one whose name is exactly `name`.
    pub fn named(&self, name: &str) -> Option<Member> {
        self.members().find(|&member| self.name(member) == name)
    }

    /// Adds someone of whom nothing is known but their place in the order.
    pub fn add_unnamed(&mut self, is_place: bool) -> Member {
        let position = self.members().filter(|&it| self.is_place(it) == is_place).count() + 1;
        let labelled = self.mentions.iter().rfind(|it| it.is_place == is_place);
        let mention = match labelled
            .map(|it| (&it.key, it.name.trim_end_matches(|c: char| c.is_ascii_digit())))
        {
            Some((Key::Label(last), noun)) if noun.ends_with([' ', '#']) => {
                Mention { key: Key::Label(last + 1), name: format!("{noun}{}", last + 1), is_place }
            }
            _ => Mention {
                key: Key::Ordinal(position),
                name: forms::ordinal_name(position),
                is_place,
            },
        };
        self.add(mention)
    }

    /// Everyone whom `tokens` mention, in the cast's order.
    pub fn named_in(&self, tokens: &[Token]) -> Vec<Member> {
        let runs = (1..=mention::LONGEST).flat_map(|length| tokens.windows(length));
        let mut named: Vec<Member> =
            runs.filter_map(mention::read).filter_map(|it| self.find(&it)).collect();
        named.sort_unstable();
        named.dedup();
        named
    }

    /// Whom `mention` means, wherever it stands. `None` if it needs a speaker, or fits several.
    pub fn find(&self, mention: &Mention) -> Option<Member> {
        let only = |fits: &dyn Fn(&Mention) -> bool| {
            let mut found = self.members().filter(|member| fits(&self.mentions[member.0]));
            found.next().filter(|_| found.next().is_none())
        };
        let by_word = |word: &str| {
            let text = |other: &Mention| match &other.key {
                Key::Name(text) | Key::Trait(text) | Key::Companion(text) => text.clone(),
                _ => String::new(),
            };
            let is_part = |part: &str, whole: &str| {
                !part.is_empty()
                    && part.split(' ').all(|it| whole.split(' ').any(|other| other == it))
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
        let is_numbered = self
            .mentions
            .iter()
            .any(|it| is_in_row(it) && matches!(it.key, Key::Label(_) | Key::Ordinal(_)));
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
                Some(member).filter(|it| {
                    !matches!(self.mentions[it.0].key, Key::Label(_) | Key::Ordinal(_))
                })
            }
            Key::Last => row.last().copied(),
            Key::Fresh | Key::Other | Key::Pronoun | Key::Everyone => None,
        }
    }
}
