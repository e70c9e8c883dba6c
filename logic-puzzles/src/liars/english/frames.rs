//! The shapes of the sentences that give someone's words.

use std::sync::LazyLock;

use super::pattern::Pattern;

/// What a sentence does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Act {
    Says,
    /// `NAME: words`, where nothing marks the end of the words.
    Script,
    Reports,
    Denies,
    ClaimsToBe,
    Silent,
    Asks,
    AsksAndAnswers,
}

#[rustfmt::skip]
const FRAMES: &[(Act, &str)] = &[
    (Act::Says, "the? first|second|third? $folk? ,? Person ,? $adverb? $say $adverb? $hearer? that? ,|:|-? Words"),
    (Act::Says, "Words ,|-? Person $adverb? $say $hearer? $adverb?"),
    (Act::Says, "Words ,|-? $say Person"),
    (Act::Says, "Words - Person"),
    (Act::Says, "Words ,? according to Person"),
    (Act::Says, "according to Person ,|:? Words"),
    (Act::Says, "as Person put_it|puts_it|$say ,|:? Words"),
    (Act::Says, "in Person 's own? words|opinion|view ,|:? Words"),
    (Act::Says, "in the words|opinion of Person ,|:? Words"),
    (Act::Says, "in a statement by|from Person ,|:? Words"),
    (Act::Says, "Person 's statement|claim|words|reply is|was|are|were|: that|:|,? Words"),
    (Act::Script, "Person :|- Words"),
    (Act::Reports, "Names both|each|all $say $hearer? that? ,|:? Words"),
    (Act::Reports, "both? Person and Person $say $hearer? that? ,|:? Words"),
    (Act::Denies, "Person $adverb? $deny that Words"),
    (Act::ClaimsToBe, "Person $adverb? $say to be Trait"),
    (Act::Silent, "Names $silent"),
    (Act::Asks, "$asker $adverb? $ask Person ,|:? Words"),
    (Act::Asks, "Person is|was $adverb? asked ,|:? Words"),
    (Act::AsksAndAnswers, "when|on_being|upon_being? asked ,|:? Words ,? Person $say ,|:? Words"),
    (Act::AsksAndAnswers, "when? $asker $ask Person ,|:? Words ,? and? he|she $say ,|:? Words"),
    (Act::AsksAndAnswers, "when? Person is|was asked ,|:? Words ,? and? he|she? $say ,|:? Words"),
];

pub static PATTERNS: LazyLock<Vec<(Act, Pattern)>> =
    LazyLock::new(|| FRAMES.iter().map(|&(act, frame)| (act, Pattern::new(frame))).collect());
pub static ANSWER: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new("he|she|they $say ,|:? Words"));
pub static LEAD: LazyLock<Pattern> = LazyLock::new(|| Pattern::new("$lead ,? Words"));

pub fn patterns() -> impl Iterator<Item = &'static Pattern> {
    PATTERNS.iter().map(|(_, pattern)| pattern)
}
