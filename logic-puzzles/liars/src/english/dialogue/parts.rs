//! Notices an exercise with several parts, each a puzzle of its own.

use std::ops::Range;

use super::{Act, Passage, Speech};
use crate::english::layout::{Marker, Run, Token};
use crate::forms;
use crate::model::Key;

/// Where a second puzzle starts: someone speaks again after a break that would end the first. `all` is
/// every token of the text.
pub fn second_puzzle(passages: &[Passage], all: &[Token]) -> Option<Range<usize>> {
    let marker = |speech: &Speech| {
        all.get(all.partition_point(|token| token.span.start < speech.span.start))?.marker
    };
    // Those who spoke before the last break, and since.
    let mut earlier: Vec<&Key> = Vec::new();
    let mut later: Vec<&Key> = Vec::new();
    let mut in_item = 0;
    for passage in passages {
        let is_break = match passage {
            Passage::Narration(narration) => {
                let tokens = &narration.tokens;
                let is_numbered = tokens.get(1).is_some_and(|token| {
                    forms::number(&token.word).is_some() || token.word.len() == 1 && token.is_word()
                });
                let is_heading = tokens
                    .is_at(0, "puzzle|problem|part|exercise|question|case|scenario|riddle")
                    && is_numbered;
                let is_item =
                    tokens.first().is_some_and(|token| token.marker.is_some()) && in_item > 1;
                is_heading
                    || is_item
                    || tokens.has("instead")
                    || narration.is_question() && tokens.has("$wh")
            }
            Passage::Speech(speech) => marker(speech).is_some_and(|found| {
                found == Marker::Letter || found == Marker::Number && in_item > 1
            }),
        };
        if is_break {
            earlier.append(&mut later);
        }
        let Passage::Speech(speech) = passage else { continue };
        in_item = if marker(speech).is_some() { 1 } else { in_item + usize::from(in_item > 0) };
        let speakers = speech
            .speakers
            .iter()
            .filter(|mention| speech.act != Act::Asks && mention.key != Key::Pronoun);
        if speakers.clone().any(|speaker| earlier.contains(&&speaker.key)) {
            return Some(speech.span.clone());
        }
        later.extend(speakers.map(|speaker| &speaker.key));
    }
    None
}
