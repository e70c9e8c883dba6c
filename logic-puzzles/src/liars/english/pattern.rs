//! The patterns in which the grammar is written.
//!
//! In a pattern, `a|b_c` is "a" or "b c", `$name` is a class of the lexicon, a final `?` makes an
//! item optional, and a capitalised item is a [`Category`].

use super::lexicon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    /// Clauses joined by commas.
    Claim,
    /// A conditional, or less.
    Clause,
    /// Simple claims joined by "and" or "or".
    Junction,
    Simple,
    /// Claims listed after "the following".
    Items,
    Question,
    /// A claim in quotes, spoken by the person just named.
    Quote,
    Subject,
    Quantity,
    Group,
    Names,
    Choices,
    Person,
    /// A verb phrase.
    Does,
    /// What follows "is".
    Trait,
    Role,
    Number,
    /// Any words, to be read later.
    Words,
}

pub enum Item {
    Phrases(Vec<Vec<&'static str>>),
    Hole(Category),
}

pub struct Pattern(pub Vec<Item>);

impl Pattern {
    pub fn new(pattern: &'static str) -> Pattern {
        use Category::*;
        let categories = [
            Claim, Clause, Junction, Simple, Items, Question, Quote, Subject, Quantity, Group,
            Names, Choices, Person, Does, Trait, Role, Number, Words,
        ]
        .map(|category| (format!("{category:?}"), category));
        let item = |item: &'static str| {
            if let Some((_, category)) = categories.iter().find(|(name, _)| name == item) {
                return Item::Hole(*category);
            }
            let members = item.trim_end_matches('?').split('|').flat_map(|member| {
                member.strip_prefix('$').map_or(vec![member], |name| lexicon::class(name).collect())
            });
            let phrases = members.map(|member| member.split('_').collect());
            Item::Phrases(phrases.chain(item.ends_with('?').then(Vec::new)).collect())
        };
        Pattern(pattern.split_whitespace().map(item).collect())
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().flat_map(|item| match item {
            Item::Phrases(phrases) => phrases.concat(),
            Item::Hole(_) => Vec::new(),
        })
    }
}
