//! Decides whether the words left over in a sentence are mere story.
//!
//! Story is skipped, so this errs the other way: any word that could bear on the answer gets the
//! sentence refused.

use std::ops::Range;

use casefile_io::count_of;

use super::super::diagnosis::{self, REWORD};
use super::super::dialogue::{Narration, Source};
use super::super::layout::{Run, Token};
use super::super::mention;
use super::super::scene::{Member, Scene, lists};
use super::super::words::lexicon::THIRD_KINDS;
use super::super::words::{self, forms};
use super::cover::is_telling;

/// Beside the deed or the prize, these narrow down where it is.
const NARROWING: &str = "$negation|both|all|each|every|other|others|another|more|several|some|together|two|\
    three|four|adjacent|beside|between|left|right|middle|than|empty|older|younger|taller|shorter";

/// A sentence, and what has been made of it.
pub struct Leftovers<'a> {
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

impl Leftovers<'_> {
    fn tokens(&self) -> &[Token] {
        &self.narration.tokens
    }

    fn left(&self) -> impl Iterator<Item = (usize, &Token)> {
        self.tokens().iter().enumerate().filter(|&(at, _)| self.is_left[at])
    }

    /// Why the sentence cannot be skipped, if it cannot.
    pub fn objection(&self) -> Option<String> {
        let word =
            self.telling_word().or_else(|| self.limiting_word()).or_else(|| self.narrowing_word());
        let cause = |token: &Token| match diagnosis::unknown_word(self.scene, self.tokens())
            .and_then(|it| self.scene.kinds.slip_for(it).map(|kind| (it, kind)))
        {
            Some((slip, kind)) => {
                format!("the word `{}` is not known; did you mean {kind}?", slip.written)
            }
            None => format!(
                "`{}` may bear on the answer, and is not understood here; {REWORD}",
                token.written
            ),
        };
        word.map(cause).or_else(|| self.miscount()).or_else(|| self.gossip())
    }

    /// A word that makes the fact at `start` somebody's claim or guess, and so no fact.
    pub fn reporter(&self, start: usize) -> Option<String> {
        let tokens = self.tokens();
        let is_vouched_for = self.narration.source == Source::Authority
            || self.scene.cast.people().is_empty()
            || self.left().any(|(_, token)| token.is("$authority"));
        let reports = |&(at, token): &(usize, &Token)| {
            let is_noun = token.is("$statement")
                && (at == 0 || !tokens[at - 1].is_name && !tokens.is_before(at, "he|she|$someone"));
            let is_counted = tokens
                .get(at + 1)
                .is_some_and(|next| words::is_number(&next.word) || next.is("a|something"));
            let is_passive = tokens.is_before(at, "$be|been|'s|you|we|i|us");
            let is_doubted = at + 2 == start
                && tokens.is_at(at + 1, "that")
                && !token.is("$factive|$say|$hearer|$pause|and|but|$authority");
            is_doubted
                || token.is("$say") && !is_noun && !is_counted && !is_passive && !is_vouched_for
        };
        let (_, word) = self.left().find(reports)?;
        Some(format!(
            "`{}` may make this a claim, and not a fact; write `NAME says, \"...\"`, or state the fact alone",
            word.written
        ))
    }

    fn telling_word(&self) -> Option<&Token> {
        let (scene, tokens) = (self.scene, self.tokens());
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

    /// "Exactly one of them is a foreigner" and "the joker may say anything" are rules of some sort.
    fn is_unread_rule(&self, at: usize) -> bool {
        let (scene, tokens) = (self.scene, self.tokens());
        let is_third = THIRD_KINDS.iter().any(|noun| forms::is_form_of(&tokens[at].word, noun))
            && !tokens[at].is_name;
        let is_free = tokens.is_at(at, "anything|whatever|randomly")
            && tokens[at.saturating_sub(2)..at].has("$say");
        if self.is_clue(at) {
            return true;
        }
        let is_count = (tokens.is_at(at, "exactly|least|most")
            || tokens.is_at(at, "only|just") && tokens.is_at(at + 2, "of|can|is|are"))
            && tokens.get(at + 1).is_some_and(|it| words::is_number(&it.word));
        let is_part = tokens
            .phrase_at(
                at,
                "one_of_them|one_of_whom|one_of_these|some_of_them|none_of_them|most_of_them",
            )
            .is_some()
            && tokens.is_at(at + 3, "$be");
        let is_of_case = tokens.iter().any(|token| scene.is_about_case(token))
            || scene.deed().is_some() && tokens.is_before(at, "by");
        let is_headcount = tokens.is_at(at + 2, "$statement|question|questions")
            || lists::headcounts(tokens).iter().any(|it| it.run.start == at + 1);
        let is_usual = is_of_case
            && (is_part || tokens.is_at(at + 1, "one") && tokens.is_at(at, "exactly|only|just"));
        let is_doing = is_part
            && tokens
                .get(at + 4)
                .is_some_and(|it| it.word.ends_with("ing") || it.is("named|called|$preposition"));
        is_free
            || is_third
                && scene.has_kinds()
                && tokens.is_before(at, "$article|are|is")
                && !scene.is_about_case(&tokens[at])
            || (is_count && !is_headcount || is_part && !is_doing) && !is_usual
    }

    /// Clues in everyday words: "so does Cy", "they come from rival tribes", "it may be an outsider".
    fn is_clue(&self, at: usize) -> bool {
        let (scene, tokens) = (self.scene, self.tokens());
        let is_echo = tokens.is_at(at, "so|as|neither|nor")
            && tokens.is_at(at + 1, "$do|$be")
            && tokens.get(at + 2).is_some_and(|it| it.is_name || it.is("the|he|she"))
            || tokens.is_at(at, "so|opposite|same")
                && tokens[at.saturating_sub(2)..at].has("$say|$do")
                && !tokens.has("you");
        let is_of_kinds = tokens.is_at(at, "$kind")
            && tokens[at.saturating_sub(2)..at].has("both|all|one|own|rival|mixed|single|every|no")
            && !tokens.is_at(at + 1, "of")
            && !tokens.is_before(at, "of|the|two|three|these");
        let is_of_others = scene.deed().is_some()
            && tokens.phrase_at(at, "pair|outsider|someone_else|somebody_else|may_have|might_have|also_under|also_a_suspect|also_suspected").is_some();
        let is_unnamed = tokens
            .phrase_at(at, "another|a_third|a_fourth|a_fifth|and_their|and_his|and_her")
            .is_some_and(|length| {
                tokens.is_at(at + length, "$someone")
                    && !tokens[at + length..].iter().take(4).any(|it| it.is_name)
            });
        let is_missing = is_unnamed
            && scene.has_kinds()
            && scene.cast.members().all(|it| scene.cast.is_named(it));
        is_echo || is_of_kinds || is_of_others || is_missing
    }

    /// A word that tells what somebody could work out.
    pub fn insight(&self) -> Option<&Token> {
        let tokens = self.tokens();
        let is_insight = |&(at, token): &(usize, &Token)| {
            let is_idiom = tokens.is_before(at, "make|be|not|$article")
                || self.is_left.get(at + 1 + usize::from(tokens.is_at(at + 1, "that")))
                    == Some(&false)
                    && !tokens.is_at(at + 1, "$wh|whether");
            token.is("$insight")
                && !is_idiom
                && (!token.is("able") || tokens.is_before(at, "was|were"))
        };
        tokens
            .iter()
            .enumerate()
            .filter(|_| !self.narration.is_question())
            .find(is_insight)
            .map(|(_, token)| token)
    }

    /// "Find the guilty one" says nothing of who that is.
    fn is_only_suspicion(&self, at: usize) -> bool {
        let tokens = self.tokens();
        tokens.is_before(at, "the")
            && tokens.is_before(at - 1, "find|identify|catch|name|determine|discover|unmask|expose")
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
            let phrase = tokens[at + 1..].iter().take_while(|it| !it.is("$pause"));
            let is_all = self.named().len() == self.scene.cast.len()
                || phrase.clone().any(|it| {
                    it.is("course|them|these|those|$statement|$folk")
                        || self.scene.cast.is_noun(&it.word)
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
        self.left().filter(|_| has_rule).find(limits).map(|(_, token)| token)
    }

    fn narrowing_word(&self) -> Option<&Token> {
        let tokens = self.tokens();
        let counts = lists::headcounts(tokens);
        let is_headcount = |at: usize| {
            counts.iter().any(|it| it.run.contains(&at))
                || tokens.is_before(at, "the|these|of") && words::is_number(&tokens[at].word)
        };
        let in_clause = |at: usize| {
            let is_break = |other: &usize| tokens[*other].is(",|;|:|and|but|because|when|while");
            let start = (0..at).rev().find(is_break).map_or(0, |it| it + 1);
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

    /// A number of people, or of statements, that the puzzle does not bear out.
    fn miscount(&self) -> Option<String> {
        let (scene, tokens) = (self.scene, self.tokens());
        for count in lists::headcounts(tokens).into_iter().filter(|it| self.is_left[it.run.start]) {
            let present =
                if count.is_of_places { scene.cast.places() } else { scene.cast.people() };
            let is_object = scene.deed().is_some_and(|deed| deed.is_object(&count.noun));
            let is_counted = !present.is_empty()
                && !is_object
                && !scene.things().is_some_and(|it| it.is_about(&tokens[count.run.end - 1]));
            if is_counted && count.count != present.len() {
                let named = count_of(present.len(), "name");
                return Some(format!(
                    "this counts {}, but the puzzle has {named}; list everyone here",
                    count.count
                ));
            }
        }
        let promised = super::statements_each(tokens)?;
        let mut speakers =
            scene.cast.members().map(|member| (member, scene.statements_of(member).len()));
        let (member, made) =
            speakers.find(|&(_, made)| made > 0 && made != promised && promised > 1)?;
        let (name, made) = (scene.cast.name(member), count_of(made, "statement"));
        Some(format!(
            "each is to make {promised} statements, but {name} makes {made}; give each its own sentence"
        ))
    }

    /// Whatever is told of someone by name may be a clue, unless it only introduces or moves them.
    fn gossip(&self) -> Option<String> {
        let (scene, tokens) = (self.scene, self.tokens());
        let named = self.named();
        let is_introduction = !named.iter().any(|member| self.known.contains(member))
            && (scene.has_kinds() || named.len() > 1);
        let is_list = named.len() == scene.cast.len() && named.len() > 1;
        let is_denied = self.left().any(|(at, it)| {
            it.is("$negation") && !tokens[at.saturating_sub(2)..at].has("you|i|we")
        }) && !tokens.has_phrase("$unheard");
        let is_gesture = self.narration.source == Source::Aside && !tokens.has("who");
        if named.is_empty() || (is_introduction || is_list || is_gesture) && !is_denied {
            return None;
        }
        let is_stage = |token: &Token| {
            !token.is_content()
                || token.is_name
                || token.is("$stage|$inscribed")
                || scene.cast.is_noun(&token.word)
        };
        // Where nothing was done, it is enough that the first verb only moves them.
        let after_name = tokens.iter().skip_while(|token| !token.is_name);
        let verb = after_name
            .clone()
            .find(|token| !token.is_name && token.is_word() && !token.is("$adverb"));
        let is_moved = verb.is_some_and(|it| it.is_content() && it.is("$stage") && !it.is("$say"));
        if is_moved && named.len() == 1 && scene.candidates().is_empty() && !is_denied {
            return None;
        }
        let word = self
            .left()
            .find(|(_, it)| {
                !is_stage(it)
                    || is_denied && it.is("$negation")
                    || it.is("too|so|either") && !tokens.has_phrase("$unheard")
            })?
            .1;
        let name = scene.cast.name(named[0]);
        Some(format!(
            "`{}` says something of {name} that is not understood; {REWORD}",
            word.written
        ))
    }

    /// Those whom the leftover words name.
    pub fn named(&self) -> Vec<Member> {
        let tokens = self.tokens();
        let runs = (1..=mention::LONGEST).flat_map(|length| {
            (0..tokens.len().saturating_sub(length - 1)).map(move |at| at..at + length)
        });
        let left = runs.filter(|run| self.is_left[run.clone()].iter().all(|&is_left| is_left));
        let mentions = left
            .filter_map(|run| mention::read(&tokens[run]))
            .filter(|it| it.is_named() || it.is_place);
        let listed = lists::lists(tokens)
            .into_iter()
            .filter(|it| self.is_left[it.run.start])
            .flat_map(|it| it.mentions);
        let mut named: Vec<Member> =
            mentions.chain(listed).filter_map(|it| self.scene.cast.find(&it)).collect();
        named.sort_unstable();
        named.dedup();
        named
    }

    /// A word in a question that slips in a premise, as "only" does in "who is the only liar?"
    pub fn hidden_premise(&self, question: &[Token]) -> Option<String> {
        let counts = |at: usize| {
            question.is_at(at, "exactly|only|least|most")
                && question
                    .get(at + 1)
                    .is_some_and(|it| words::is_number(&it.word) || is_telling(self.scene, it))
        };
        let is_open = question.is_at(0, "$auxiliary") || question.has("whether|show|prove");
        let at = (0..question.len()).find(|&at| {
            counts(at) && !is_open && question.iter().any(|it| is_telling(self.scene, it))
        })?;
        Some(format!(
            "`{}` may state a fact inside the question; give the fact its own sentence",
            question[at].written
        ))
    }
}
