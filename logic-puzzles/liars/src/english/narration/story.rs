//! Decides whether the words left over in a sentence are mere story.
//!
//! Story is skipped, so this errs the other way: any word that could bear on the answer gets the
//! sentence refused.

use std::ops::Range;

use casefile_io::Diagnostic;

use super::cover::is_telling;
use crate::english::dialogue::{Narration, Source};
use crate::english::layout::{Run, Token};
use crate::english::scene::lists;
use crate::english::{diagnosis, words};
use crate::forms;
use crate::model::{Member, Scene};

/// Beside the deed or the prize, these narrow down where it is.
const NARROWING: &str = "$negation|both|all|each|every|other|others|another|more|several|some|together|two|\
    three|four|adjacent|beside|between|left|right|middle|than|empty|older|younger|taller|shorter";

/// A sentence of narration, for the words in it that no construction covers.
pub struct Unparsed<'a> {
    pub scene: &'a Scene,
    pub narration: &'a Narration,
    /// For each token, whether it is in no piece.
    pub is_left: Vec<bool>,
    /// Where it states facts, which other words may limit.
    pub facts: Vec<Range<usize>>,
    pub has_question: bool,
    /// Those whom earlier sentences have named.
    pub known: &'a [Member],
}

impl Unparsed<'_> {
    pub fn tokens(&self) -> &[Token] {
        &self.narration.tokens
    }

    pub fn left(&self) -> impl Iterator<Item = (usize, &Token)> {
        self.tokens().iter().enumerate().filter(|&(at, _)| self.is_left[at])
    }

    /// Why the sentence cannot be skipped, if it cannot.
    pub fn objection(&self) -> Option<Diagnostic> {
        let word =
            self.telling_word().or_else(|| self.limiting_word()).or_else(|| self.narrowing_word());
        let cause = |token: &Token| match diagnosis::unknown_word(self.scene, self.tokens())
            .and_then(|token| self.scene.kinds.slip_for(token).map(|kind| (token, kind)))
        {
            Some((slip, kind)) => {
                Diagnostic::new(format!("the word `{}` is not known", slip.written))
                    .advise(format!("did you mean {kind}?"))
            }
            None => diagnosis::not_understood(format!(
                "`{}` may bear on the answer, and is not understood here",
                token.written
            )),
        };
        word.map(cause).or_else(|| self.miscount()).or_else(|| self.unread_remark())
    }

    fn telling_word(&self) -> Option<&Token> {
        let scene = self.scene;
        let tokens = self.tokens();
        let is_plain_role = |at: usize| {
            let is_called =
                tokens.is_before(at, ":|called|as|of") && forms::looks_plural(&tokens[at].word);
            (self.narration.defines || is_called || self.is_only_suspicion(at))
                && !tokens.is_before(at, "$be|both|all|no|more")
        };
        let is_counted = |at: usize| {
            let is_part = tokens.is_at(at + 1, "of")
                && tokens.is_at(at + 2, "them|these|those|the|us|whom|which");
            let is_all =
                |count| count == scene.cast.people().len() || count == scene.cast.places().len();
            is_part
                && forms::number(&tokens[at].word).is_some_and(|count| count > 1 && !is_all(count))
        };
        let tells = |&(at, token): &(usize, &Token)| match scene.kinds.role(token) {
            Some(_) => !is_plain_role(at),
            None if token.is("$telling") => {
                let is_task = token.is("trust|believe")
                    && tokens.is_before(at, "to")
                    && tokens.is_before(at - 1, "$wh");
                !(is_task || token.is("guilty|innocent") && self.is_only_suspicion(at))
            }
            None if token.is("right|wrong|correct") => tokens.is_before(at, "$be|not"),
            None if token.is("same|different|opposite|alike|distinct") => {
                tokens.is_at(at + 1, "$kind|thing|$statement")
                    && !tokens.is_at(at + 1, "kinds|types|tribes|species|races|groups")
                    || tokens.is_before(at, "$be")
                    || tokens.is_before(at.saturating_sub(1), "$be|$say|$belong")
            }
            None if token.is("yes") => {
                token.depth > 0
                    || self.narration.source != Source::Narrator
                    || tokens[..at].has("$say")
            }
            None if self.narration.source == Source::Hearsay => {
                let is_alarm = tokens.is_at(0, "someone|somebody");
                is_counted(at)
                    || tokens.trimmed().is_phrase("$no")
                    || (scene.is_about_case(token) || token.is("did")) && !is_alarm
            }
            None => is_counted(at) || self.is_unread_rule(at),
        };
        self.left().find(tells).map(|(_, token)| token)
    }

    /// "Find the guilty one" says nothing of who that is.
    fn is_only_suspicion(&self, at: usize) -> bool {
        let tokens = self.tokens();
        tokens.is_before(at, "the")
            && tokens.is_before(
                at - 1,
                "find|identify|identified|found|catch|name|determine|discover|unmask|expose",
            )
    }

    fn limiting_word(&self) -> Option<&Token> {
        let tokens = self.tokens();
        let lists = lists::lists(tokens);
        // A clause that "and" or a semicolon parts from the fact cannot limit it.
        let is_beside_rule = |at: usize| {
            let parts = |other: usize| self.is_left[other] && tokens[other].is(";|and|because");
            let is_joined =
                |fact: &Range<usize>| !(at.min(fact.end)..at.max(fact.start)).any(parts);
            self.narration.defines
                || tokens[at].is("if|or|either") && at < self.facts[0].start
                || self.facts.iter().any(is_joined)
        };
        let limits = |&(at, token): &(usize, &Token)| {
            let is_premise = token.is("if|when") && self.has_question;
            let opens_clause = at == 0 || tokens.is_before(at, "$pause");
            let phrase = tokens[at + 1..].iter().take_while(|token| !token.is("$pause"));
            let is_all = self.named().len() == self.scene.cast.len()
                || phrase.clone().any(|token| {
                    token.is("course|them|these|those|$statement|$folk")
                        || self.scene.cast.is_noun(&token.word)
                });
            let restricts = token.is("of|among|between") && opens_clause && !is_all;
            let is_in_list = lists.iter().any(|list| list.run.contains(&at));
            let is_proposal =
                token.is("claim|answer|solution|prove|proposition") && tokens.is_at(at + 1, ":|is");
            token.is("$exception")
                || is_proposal
                || (token.is("$limit") && !is_premise && !is_in_list || restricts)
                    && is_beside_rule(at)
        };
        let has_rule = self.narration.defines || !self.facts.is_empty();
        if has_rule { self.left().find(limits).map(|(_, token)| token) } else { None }
    }

    fn narrowing_word(&self) -> Option<&Token> {
        let tokens = self.tokens();
        let counts = lists::headcounts(tokens);
        let is_headcount = |at: usize| {
            counts.iter().any(|headcount| headcount.run.contains(&at))
                || tokens.is_before(at, "the|these|of") && words::is_number(&tokens[at].word)
        };
        let in_clause = |at: usize| {
            let is_break = |other: &usize| tokens[*other].is(",|;|:|and|but|because|when|while");
            let start = (0..at).rev().find(is_break).map_or(0, |pause| pause + 1);
            start..(at..tokens.len()).find(is_break).unwrap_or(tokens.len())
        };
        let narrows = |at: usize| {
            let is_object = self
                .scene
                .deed()
                .is_some_and(|deed| deed.is_object(&tokens[at].word) || deed.is_verb(&tokens[at]));
            let is_choice =
                tokens[at].is("right") && tokens.is_before(at, "the") && tokens.has("you");
            self.is_left[at]
                && (tokens[at].is(NARROWING) || tokens.phrase_at(at, "next_to").is_some())
                && !is_headcount(at)
                && !is_object
                && !is_choice
        };
        let about_case = self.left().filter(|(_, token)| self.scene.is_about_case(token));
        let mut doubtful =
            about_case.filter(|&(at, token)| token.is("empty") || in_clause(at).any(narrows));
        doubtful.next().map(|(_, token)| token)
    }

    /// A word in a question that slips in a premise, as "only" does in "who is the only liar?"
    pub fn hidden_premise(&self, question: &[Token]) -> Option<Diagnostic> {
        let counts = |at: usize| {
            question.is_at(at, "exactly|only|least|most")
                && question.get(at + 1).is_some_and(|token| {
                    words::is_number(&token.word) || is_telling(self.scene, token)
                })
        };
        let is_open = question.is_at(0, "$auxiliary") || question.has("whether|show|prove");
        let at = (0..question.len()).find(|&at| {
            counts(at) && !is_open && question.iter().any(|token| is_telling(self.scene, token))
        })?;
        Some(
            Diagnostic::new(format!(
                "`{}` may state a fact inside the question",
                question[at].written
            ))
            .advise("give the fact its own sentence"),
        )
    }
}
