//! Turns of phrase that give a clue, or withhold one, with no word of truth or lying in them.

use casefile_io::Diagnostic;

use super::story::Unparsed;
use crate::english::dialogue::Source;
use crate::english::layout::{Run, Token};
use crate::english::scene::lists;
use crate::english::words;
use crate::forms;
use crate::model::kinds::THIRD_KINDS;

impl Unparsed<'_> {
    /// A word that makes the fact at `start` somebody's claim or guess, and so no fact.
    pub fn reporter(&self, start: usize) -> Option<Diagnostic> {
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
        Some(
            Diagnostic::new(format!("`{}` may make this a claim, and not a fact", word.written))
                .advise("write `NAME says, \"...\"`, or state the fact alone"),
        )
    }

    /// "Exactly one of them is a foreigner" and "the joker may say anything" are rules of some sort.
    pub fn is_unread_rule(&self, at: usize) -> bool {
        let scene = self.scene;
        let tokens = self.tokens();
        let is_third = THIRD_KINDS.iter().any(|noun| forms::is_form_of(&tokens[at].word, noun))
            && !tokens[at].is_name;
        let is_free = tokens.is_at(at, "anything|whatever|randomly")
            && tokens[at.saturating_sub(2)..at].has("$say");
        if self.is_clue(at) {
            return true;
        }
        let is_count = (tokens.is_at(at, "exactly|least|most")
            || tokens.is_at(at, "only|just") && tokens.is_at(at + 2, "of|can|is|are"))
            && tokens.get(at + 1).is_some_and(|token| words::is_number(&token.word));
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
            || lists::headcounts(tokens).iter().any(|headcount| headcount.run.start == at + 1);
        let is_usual = is_of_case
            && (is_part || tokens.is_at(at + 1, "one") && tokens.is_at(at, "exactly|only|just"));
        let is_doing = is_part
            && tokens.get(at + 4).is_some_and(|token| {
                token.word.ends_with("ing") || token.is("named|called|$preposition")
            });
        is_free
            || is_third
                && scene.has_kinds()
                && tokens.is_before(at, "$article|are|is")
                && !scene.is_about_case(&tokens[at])
            || (is_count && !is_headcount || is_part && !is_doing) && !is_usual
    }

    /// Clues in everyday words: "so does Cy", "they come from rival tribes", "it may be an outsider".
    pub fn is_clue(&self, at: usize) -> bool {
        let scene = self.scene;
        let tokens = self.tokens();
        let is_echo = tokens.is_at(at, "so|as|neither|nor")
            && tokens.is_at(at + 1, "$do|$be")
            && tokens.get(at + 2).is_some_and(|token| token.is_name || token.is("the|he|she"))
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
                    && !tokens[at + length..].iter().take(4).any(|token| token.is_name)
            });
        let is_missing = is_unnamed
            && scene.has_kinds()
            && scene.cast.members().all(|member| scene.cast.is_named(member));
        is_echo || is_of_kinds || is_of_others || is_missing
    }

    /// A word that tells what somebody could work out.
    pub fn insight(&self) -> Option<&Token> {
        if self.narration.is_question() {
            return None;
        }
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
        tokens.iter().enumerate().find(is_insight).map(|(_, token)| token)
    }
}
