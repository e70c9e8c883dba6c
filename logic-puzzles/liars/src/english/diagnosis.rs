//! Says why words were not understood, and what to do.

use std::fmt::Display;

use casefile_io::{Advice, Diagnostic, nearest};

use super::claims::is_grammar_word;
use super::layout::{Run, Token};
use super::{mention, words};
use crate::model::Scene;
use crate::model::kinds::THIRD_KINDS;

/// For words that the reader can make nothing of.
pub fn not_understood(cause: impl Display) -> Diagnostic {
    Diagnostic::new(cause)
        .advise("reword it, or give it as a formula")
        .advise(Advice::switch_on("draft", "writes the puzzle with a gap for that formula"))
}

/// Why a name is nobody's.
pub fn stranger(scene: &Scene, name: &str) -> Diagnostic {
    let names = scene.cast.members().map(|member| scene.cast.name(member));
    match nearest(name, names).first() {
        Some(meant) if name.len() > 2 => Diagnostic::new(format!("{name} was not introduced"))
            .advise(format!("did you mean {meant}?")),
        _ => Diagnostic::new(format!("`{name}` is not one of the people introduced"))
            .advise("add the name to their list"),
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
pub fn claim(scene: &Scene, tokens: &[Token]) -> Diagnostic {
    let is_stranger = |token: &&Token| {
        let is_victim = scene.deed().is_some_and(|deed| deed.is_object(&token.word));
        let found = mention::read(std::slice::from_ref(token))
            .and_then(|mention| scene.cast.find(&mention));
        token.is_name && found.is_none() && !is_victim
    };
    if scene.cast.is_closed
        && let Some(token) = tokens.iter().find(is_stranger)
    {
        return stranger(scene, &token.written);
    }
    if scene.cast.len() < 2
        && let Some(word) = tokens.iter().find(|token| token.is("we|us"))
    {
        return Diagnostic::new(format!("who is \"{}\"? Only one person is named", word.word))
            .advise("list everyone first, as in \"You meet Ann and Bo.\"");
    }
    if tokens.iter().any(|token| THIRD_KINDS.contains(&token.word.as_str()))
        && scene.kinds.third.is_none()
    {
        return Diagnostic::new("the rules name no third kind")
            .advise("add, say, \"Spies may lie or tell the truth.\"");
    }
    if let Some((token, kind)) = tokens
        .iter()
        .find_map(|token| Some((token, scene.kinds.slip_for(token)?)))
        .filter(|(token, _)| !words::is_known(&token.word) && scene.kinds.role(token).is_none())
    {
        return Diagnostic::new(format!("the word `{}` is not known", token.written))
            .advise(format!("did you mean {kind}?"));
    }
    match unknown_word(scene, tokens) {
        Some(token) => not_understood(format!("the word `{}` is not known", token.written)),
        None if tokens.has("he|she|they|him|her|them|that|it") => {
            not_understood("its words, or what its pronoun points to, are not understood")
        }
        None => not_understood("its words do not form a claim about those in the puzzle"),
    }
}
