//! Says why words were not understood, and what to do.

use casefile_io::nearest;

use super::claims::is_grammar_word;
use super::layout::{Run, Token};
use super::mention;
use super::scene::Scene;
use super::words;

pub const REWORD: &str = "reword it, or mend its line in the formal notation (`--draft`)";

/// Why a name is nobody's.
pub fn stranger(scene: &Scene, name: &str) -> String {
    let names = scene.cast.members().map(|member| scene.cast.name(member));
    match nearest(name, names).first().filter(|_| name.len() > 2) {
        Some(meant) => format!("{name} was not introduced; did you mean {meant}?"),
        None => format!("`{name}` is not one of the people introduced; add the name to their list"),
    }
}

/// The first word that the reader knows nothing of.
pub fn unknown_word<'a>(scene: &Scene, tokens: &'a [Token]) -> Option<&'a Token> {
    let is_known = |token: &Token| {
        token.is_name
            || words::is_known(&token.word)
            || is_grammar_word(&token.word)
            || scene.kinds.role(token).is_some()
            || scene.is_about_case(token)
            || scene.cast.is_noun(&token.word)
            || scene.deed().is_some_and(|deed| deed.is_object(&token.word))
    };
    tokens.iter().find(|token| token.is_word() && !is_known(token))
}

/// Why `tokens` make no claim.
pub fn claim(scene: &Scene, tokens: &[Token]) -> String {
    let is_stranger = |token: &&Token| {
        let is_victim = scene.deed().is_some_and(|deed| deed.is_object(&token.word));
        let found = mention::read(std::slice::from_ref(token)).and_then(|it| scene.cast.find(&it));
        token.is_name && found.is_none() && !is_victim
    };
    if let Some(token) = tokens.iter().find(is_stranger).filter(|_| scene.cast.is_closed) {
        return stranger(scene, &token.written);
    }
    if let Some(word) = tokens.iter().find(|it| it.is("we|us")).filter(|_| scene.cast.len() < 2) {
        return format!(
            "who is \"{}\"? Only one person is named; list everyone first, as in \"You meet Ann and Bo.\"",
            word.word
        );
    }
    if tokens.iter().any(|it| words::lexicon::THIRD_KINDS.contains(&it.word.as_str()))
        && scene.kinds.third.is_none()
    {
        return "the rules name no third kind; add, say, \"Spies may lie or tell the truth.\""
            .to_owned();
    }
    if let Some((token, kind)) = tokens
        .iter()
        .find_map(|it| Some((it, scene.kinds.slip_for(it)?)))
        .filter(|it| !words::is_known(&it.0.word) && scene.kinds.role(it.0).is_none())
    {
        return format!("the word `{}` is not known; did you mean {kind}?", token.written);
    }
    match unknown_word(scene, tokens) {
        Some(token) => format!("the word `{}` is not known; {REWORD}", token.written),
        None if tokens.has("he|she|they|him|her|them|that|it") => {
            format!("its words, or what its pronoun points to, are not understood; {REWORD}")
        }
        None => format!("its words do not form a claim about those in the puzzle; {REWORD}"),
    }
}
