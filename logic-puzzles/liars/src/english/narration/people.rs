//! What unparsed words say of the cast: how many they are, and anything about one by name.

use casefile_io::{Diagnostic, count_of};

use super::story::Unparsed;
use crate::english::dialogue::Source;
use crate::english::layout::{Run, Token};
use crate::english::scene::lists;
use crate::english::{diagnosis, mention};
use crate::model::Member;

impl Unparsed<'_> {
    /// A number of people, or of statements, that the puzzle does not bear out.
    pub fn miscount(&self) -> Option<Diagnostic> {
        let scene = self.scene;
        let tokens = self.tokens();
        for count in lists::headcounts(tokens)
            .into_iter()
            .filter(|headcount| self.is_left[headcount.run.start])
        {
            let present =
                if count.is_of_places { scene.cast.places() } else { scene.cast.people() };
            let is_object = scene.deed().is_some_and(|deed| deed.is_object(&count.noun));
            let is_counted = !present.is_empty()
                && !is_object
                && !scene
                    .things()
                    .is_some_and(|things| things.is_about(&tokens[count.run.end - 1]));
            if is_counted && count.count != present.len() {
                let named = count_of(present.len(), "name");
                return Some(
                    Diagnostic::new(format!(
                        "this counts {}, but the puzzle has {named}",
                        count.count
                    ))
                    .advise("list everyone here"),
                );
            }
        }
        let promised = super::statements_each(tokens)?;
        let mut speakers =
            scene.cast.members().map(|member| (member, scene.statements_of(member).len()));
        let (member, made) =
            speakers.find(|&(_, made)| made > 0 && made != promised && promised > 1)?;
        let name = scene.cast.name(member);
        let made = count_of(made, "statement");
        Some(
            Diagnostic::new(format!(
                "each is to make {promised} statements, but {name} makes {made}"
            ))
            .advise("give each its own sentence"),
        )
    }

    /// Whatever is told of someone by name may be a clue, unless it only introduces or moves them.
    pub fn unread_remark(&self) -> Option<Diagnostic> {
        let scene = self.scene;
        let tokens = self.tokens();
        let named = self.named();
        let is_introduction = !named.iter().any(|member| self.known.contains(member))
            && (scene.has_kinds() || named.len() > 1);
        let is_list = named.len() == scene.cast.len() && named.len() > 1;
        let is_denied = self.left().any(|(at, token)| {
            token.is("$negation") && !tokens[at.saturating_sub(2)..at].has("you|i|we")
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
        let is_moved =
            verb.is_some_and(|token| token.is_content() && token.is("$stage") && !token.is("$say"));
        if is_moved && named.len() == 1 && scene.candidates().is_empty() && !is_denied {
            return None;
        }
        let word = self
            .left()
            .find(|(_, token)| {
                !is_stage(token)
                    || is_denied && token.is("$negation")
                    || token.is("too|so|either") && !tokens.has_phrase("$unheard")
            })?
            .1;
        let name = scene.cast.name(named[0]);
        Some(diagnosis::not_understood(format!(
            "`{}` says something of {name} that is not understood",
            word.written
        )))
    }

    /// Those whom the unparsed words name.
    pub fn named(&self) -> Vec<Member> {
        let tokens = self.tokens();
        let runs = (1..=mention::LONGEST).flat_map(|length| {
            (0..tokens.len().saturating_sub(length - 1)).map(move |at| at..at + length)
        });
        let left = runs.filter(|run| self.is_left[run.clone()].iter().all(|&is_left| is_left));
        let mentions = left
            .filter_map(|run| mention::read(&tokens[run]))
            .filter(|mention| mention.is_named() || mention.is_place);
        let listed = lists::lists(tokens)
            .into_iter()
            .filter(|list| self.is_left[list.run.start])
            .flat_map(|list| list.mentions);
        let mut named: Vec<Member> =
            mentions.chain(listed).filter_map(|mention| self.scene.cast.find(&mention)).collect();
        named.sort_unstable();
        named.dedup();
        named
    }
}
