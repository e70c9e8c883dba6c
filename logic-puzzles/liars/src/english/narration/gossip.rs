//! What leftover words say of the cast: how many they are, and anything about one by name.

use casefile_io::count_of;

use super::super::diagnosis::REWORD;
use super::super::dialogue::Source;
use super::super::layout::{Run, Token};
use super::super::mention;
use super::super::scene::{Member, lists};
use super::story::Leftovers;

impl Leftovers<'_> {
    /// A number of people, or of statements, that the puzzle does not bear out.
    pub fn miscount(&self) -> Option<String> {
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
    pub fn gossip(&self) -> Option<String> {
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
}
